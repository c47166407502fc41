"""What a change of settings would do to bookings, shown before it is applied."""

from collections.abc import Mapping, Sequence

from bot import facts
from bot.chat.screen import Row, button
from bot.chat.taps.settings import Agree
from bot.i18n import Html, Words, capital, clip, dotted, lines, paragraphs
from core.schedule.impact import Effect, Impact, Touched

LINES = 18
"""Of bookings, in all. With every headline, they still fit one message."""
_HOURS = (Effect.SAME_HOUR, Effect.OTHER_HOUR, Effect.NEW_TIME)


def consequences(words: Words, same_hour: Impact, same_moment: Impact) -> Html:
    """What the change does. Where the zone changes, also what each of the two choices would do."""
    waits = words("impact-waits", count=len(same_hour.waits_ended)) if same_hour.waits_ended else None
    if not is_a_choice(same_hour, same_moment):
        return paragraphs(*_groups(words, same_hour, same_hour.named, LINES), waits)
    moved = same_moment.named[Effect.OTHER_HOUR]
    kept = dict(same_hour.named)
    del kept[Effect.SAME_HOUR]
    stranded = sum(
        each.is_stranded and not each.after.rescue for each in same_moment.touched if each.after.requested_at
    )
    return paragraphs(
        lines(words("impact-zone", count=len(moved)), _listed(words, same_moment, Effect.OTHER_HOUR, moved, 6)),
        words("impact-zone-moment", stranded=stranded),
        words("impact-zone-hour"),
        *_groups(words, same_hour, kept, LINES - 6),
        waits,
    )


def choices(words: Words, same_hour: Impact, same_moment: Impact, agree: Agree, label: str) -> list[Row]:
    keep = agree.but(seen=same_hour.stamp, keep_hour=True)
    if not is_a_choice(same_hour, same_moment):
        return [[button(words.label(label), keep, "success")]]
    return [
        [button(words.label("impact-keep-hour"), keep, "primary")],
        [button(words.label("impact-keep-moment"), agree.but(seen=same_moment.stamp, keep_hour=False))],
    ]


def is_a_choice(same_hour: Impact, same_moment: Impact) -> bool:
    return Effect.SAME_HOUR in same_hour.named and Effect.OTHER_HOUR in same_moment.named


def _groups(words: Words, impact: Impact, named: Mapping[Effect, Sequence[Touched]], room: int) -> list[Html]:
    each = min(max(room // max(len(named), 1), 1), 10)
    return [
        lines(words(f"impact-{effect}", count=len(group)), _listed(words, impact, effect, group, each))
        for effect, group in named.items()
    ]


def _listed(words: Words, impact: Impact, effect: Effect, group: Sequence[Touched], most: int) -> Html:
    more = words("file-more", count=len(group) - most) if len(group) > most else None
    return lines(*(f"• {clip(_line(words, impact, effect, each), 110)}" for each in group[:most]), more)


def _line(words: Words, impact: Impact, effect: Effect, touched: Touched) -> str:
    before, after, studio = touched.before, touched.after, impact.studio
    if effect in _HOURS:
        when = f"{capital(words.moment(before.starts_at))} → {Words(words.language, studio).time(after.starts_at)}"
        return dotted(when, before.terms.name, before.name).plain()
    team = None if before.is_unit else ", ".join(studio.resource(key).name for key in after.resources)
    return dotted(facts.in_brief(words, before), team, before.name).plain()
