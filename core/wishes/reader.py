"""Reads what a message asks for, in English or Russian."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from itertools import dropwhile, pairwise

from core.parsing.grammar import MOST_READINGS, Cursor, passes
from core.parsing.vocabulary import Word
from core.wishes.asking import (
    asks_for_name,
    asks_from_now,
    asks_of_passes,
    cannot_come,
    is_from_now,
    is_small_talk,
    mark_reasons,
    wants_a_pass,
)
from core.wishes.choices import Choice, choices_of, to_whens, without
from core.wishes.context import Context
from core.wishes.days import Days
from core.wishes.hires import split_court, split_length
from core.wishes.kept import mark_kept
from core.wishes.mentions import Item, Mention, Stance, has, scan
from core.wishes.names import Named
from core.wishes.speech import tokens_of
from core.wishes.stances import gives_up, mark_stances
from core.wishes.wish import Wish
from core.wishes.words import Cue
from core.wishes.zones import split_zone

MOST_TOKENS, MOST_MENTIONS = 200, 24
"""A message with more words, or more days, times and names, is a letter for a person to read."""


class Intent(StrEnum):
    BOOK = auto()
    AGAIN = auto()
    """The same as last time."""
    MOVE = auto()
    CANCEL = auto()
    MISS = auto()
    """They cannot come on a day, which matters only if they are booked for it."""
    PRICE = auto()
    PASSES = auto()
    """To buy one, or what they cost."""
    WHERE = auto()
    HOURS = auto()


_INTENTS = {Cue.MOVE: Intent.MOVE, Cue.CANCEL: Intent.CANCEL, Cue.AGAIN: Intent.AGAIN, Cue.PRICE: Intent.PRICE}
_INTENTS |= {Cue.HOURS: Intent.HOURS, Cue.WHERE: Intent.WHERE}
"""Where a message has several, the first here wins."""


@dataclass(frozen=True)
class Reading:
    intent: Intent
    wish: Wish = field(default_factory=Wish)
    """What to book or to price, or when to move to."""
    about: Wish = field(default_factory=Wish)
    """Which booking to move or cancel, or the days whose hours are asked for. Beside a wish, the days given up."""
    among: tuple[str, ...] = ()
    """The services to choose from, where a category, `or` or half a name leaves several."""
    kept: Wish = field(default_factory=Wish)
    """Which booking not to move or cancel."""


def read_message(text: str, context: Context) -> list[Reading]:
    """No reading for a message that asks for none of these things, and several where only its writer can tell."""
    text, court = split_court(text, context)
    text, zone = split_zone(text, context)
    rest, length = split_length(text, context)
    found = _read(rest, context)
    if (
        length
        and re.search(r"(?i)\bна \d+ час", text)
        and not any(w.windows for each in found for w in each.wish.times)
    ):
        found, length = _read(text, context), None  # `на 2 часа` with no other hour is two o'clock
    if zone:
        found = [replace(each, wish=each.wish.on_clock(zone), about=each.about.on_clock(zone)) for each in found]
    hired = {name: value for name, value in (("specialist", court), ("length", length)) if value}
    return [replace(each, wish=each.wish.but(**hired)) for each in found] if hired else found


def _read(text: str, context: Context) -> list[Reading]:
    found: list[Reading] = []
    tokens = tokens_of(text)
    if len(tokens) > MOST_TOKENS:
        return []
    for cursor in passes(tokens):
        items = scan(cursor, context)
        if sum(isinstance(item, Mention) for item in items) > MOST_MENTIONS or _has_unread_number(items):
            return []
        mark_kept(items)
        kept = _kept(items, cursor, context)
        readings = (replace(each, kept=kept) for each in _readings(mark_stances(items), cursor, context))
        found += [each for each in readings if each not in found]
    if len(found) > 1:
        found = [reading for reading in found if reading.intent is not Intent.MISS]
    timed = [reading for reading in found if reading.wish.times]
    return (timed or found)[:MOST_READINGS]


def _kept(items: list[Item], cursor: Cursor, context: Context) -> Wish:
    kept = [item for item in items if isinstance(item, Mention) and item.stance is Stance.KEPT]
    times = to_whens(choices_of([each for each in kept if each.kind is not Named], cursor, context), context)
    return Wish(times=times) if times else Wish(services=_services(kept, items)[0], specialist=_specialists(kept)[0])


def _has_unread_number(items: list[Item]) -> bool:
    """`31 april at 5` is no wish for five o'clock on any day, nor `friday at 27` for all of Friday."""
    for before, item, after in zip([None, *items], items, [*items[1:], None], strict=False):
        if has(item, Word.NUMBER, Word.ORDINAL) and (has(before, Word.MONTH) or has(after, Word.MONTH)):
            return True
        is_led = has(before, Word.AT, Cue.AFTER, Cue.BEFORE, Cue.AROUND) and not has(before, Cue.ONTO)
        if is_led and not isinstance(item, Mention) and item.figures and not has(after, Cue.COUNTED, Word.UNIT):
            return True
    return False


def _readings(items: list[Item], cursor: Cursor, context: Context) -> list[Reading]:
    mark_reasons(items)
    cues = {cue for item in items if not isinstance(item, Mention) for cue in item.meanings}
    intent = next((intent for cue, intent in _INTENTS.items() if cue in cues), Intent.BOOK)
    if (intent is Intent.PRICE and asks_of_passes(items)) or wants_a_pass(items, cursor.tokens):
        return [Reading(Intent.PASSES)]
    mentions = [m for m in items if isinstance(m, Mention) and m.stance not in (Stance.WITHDRAWN, Stance.KEPT)]
    if not asks_from_now(items, mentions):
        mentions = [mention for mention in mentions if not is_from_now(mention)]
    times = [mention for mention in mentions if mention.kind is not Named]
    if intent is Intent.CANCEL and (rebooked := _after_booking_word(items)):
        intent, old = Intent.MOVE, [mention for mention in times if mention not in rebooked]
    elif intent is Intent.MOVE:
        old = _moved_from(_without_reasons_hour(times, items))
    elif intent is Intent.HOURS and times and (Cue.BOOK in cues or len(mentions) > len(times)):
        intent, old = Intent.BOOK, []
    else:
        old = times if intent in (Intent.CANCEL, Intent.HOURS, Intent.WHERE) else []

    wished = choices_of([m for m in times if m.stance is Stance.WISHED and m not in old], cursor, context)
    refused = choices_of([m for m in times if m.stance is Stance.REFUSED], cursor, context)
    if cannot_come(items, cursor.tokens) and (missed := to_whens(refused, context)):
        return [Reading(Intent.MISS, about=Wish(times=missed, services=_services(mentions, items)[0]))]
    if intent is Intent.AGAIN and refused and gives_up(items):
        return []  # `as usual` may then be said of another visit, which is to stay
    former = choices_of(old, cursor, context)
    if not wished and refused and not old and not cues.isdisjoint((Cue.EXCEPT, Cue.ANY, Cue.BOOK)):
        wished = [Choice()]
    told = choices_of([m for m in times if m.stance is Stance.TOLD], cursor, context)
    wished = _on_same_day(wished, former + [each for each in refused if each.minutes] + told)
    whens = to_whens(without(wished, refused), context)

    names = [m for m in mentions if m.kind is Named and (m.stance is Stance.WISHED or old)]
    services, among = _services(names, items)
    if intent in (Intent.BOOK, Intent.PRICE) and not (services or among):
        services = _called_a_visit(items, context)
    is_asked = Cue.BOOK in cues or (bool(names) and not times and asks_for_name(items))
    if intent is Intent.BOOK and not whens and (not is_asked or wished or Cue.TOLD in cues):
        return []
    if intent is Intent.BOOK and is_small_talk(items, mentions):
        return []
    if intent is Intent.BOOK and gives_up(items):
        former = [each for each in refused if each.days]
    readings = []
    for specialist in _specialists(names):
        named = Wish(services=services, specialist=specialist)
        wish, about = named, Wish()
        if intent in (Intent.MOVE, Intent.CANCEL):
            wish, about = about, named
        readings.append(Reading(intent, wish.but(times=whens), about.but(times=to_whens(former, context)), among))
    return readings


def _after_booking_word(items: list[Item]) -> list[Mention]:
    """The second day of `cancel friday and book saturday`."""
    found: list[Mention] = []
    is_cancelling = is_booking = False
    for item in items:
        is_booking = is_booking or (is_cancelling and has(item, Cue.BOOK))
        is_cancelling = is_cancelling or has(item, Cue.CANCEL)
        if is_booking and isinstance(item, Mention) and item.kind is not Named:
            found.append(item)
    return found


def _without_reasons_hour(times: list[Mention], items: list[Item]) -> list[Mention]:
    """In `I have the dentist on friday at 3, move my haircut`, only the day is the visit's."""
    after_verb = dropwhile(lambda item: not has(item, Cue.MOVE), items)
    names_visit = any(has(item, Cue.VISIT) or (isinstance(item, Mention) and item.kind is Named) for item in after_verb)
    told = [mention for mention in times if mention.stance is Stance.TOLD]
    if not (names_visit and any(mention.kind is Days for mention in told)):
        return times
    return [mention for mention in times if mention.kind is Days or mention not in told]


def _moved_from(times: list[Mention]) -> list[Mention]:
    """The mentions that say which booking is to move: all before the `to`, or those that are marked as its own."""
    wished = [mention for mention in times if mention.stance is Stance.WISHED]
    others = [mention for mention in times if mention not in wished]
    targets = [place for place, mention in enumerate(wished) if mention.is_target and not mention.is_other]
    for place in targets:
        repeats = any(earlier.kind is wished[place].kind for earlier in wished[:place])
        if place and (place == targets[0] or (repeats and wished[place].kind is Days)):
            return others + wished[:place]
    sources = [mention for mention in wished if mention.is_source]
    if sources and not targets and len({mention.kind for mention in wished}) == len(wished):
        return others + wished
    first_wish = min((mention.at for mention in wished), default=None)
    return [mention for mention in others if first_wish is None or mention.at < first_wish] + sources


def _on_same_day(wished: list[Choice], others: list[Choice]) -> list[Choice]:
    """In `not tomorrow morning, the evening` the day stays, as it does in `move friday at 3 to 5`."""
    days = next((other.days for other in others if other.days), None)
    return [choice if choice.days or not choice.minutes else replace(choice, days=days) for choice in wished]


def _services(names: list[Mention], items: list[Item]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The services that are wanted, and those to choose from."""
    named = [m.what.ids for m in names if isinstance(m.what, Named) and not m.what.is_specialist]
    after_or = [later for earlier, later in pairwise(items) if has(earlier, Cue.OR) and later in names]
    if len(named) > 1 and after_or:
        return (), tuple(dict.fromkeys(key for ids in named for key in ids))
    sure = tuple(dict.fromkeys(ids[0] for ids in named if len(ids) == 1))
    unsure = [ids for ids in named if len(ids) > 1 and not set(ids) & set(sure)]
    return sure, tuple(dict.fromkeys(key for ids in unsure for key in ids))


def _called_a_visit(items: list[Item], context: Context) -> tuple[str, ...]:
    """`lesson` may be said of any visit, but with no other service named it is the one that is called just that."""
    said = (item.text for item in items if not isinstance(item, Mention) and has(item, Cue.VISIT))
    names = (name for word in said for name in context.names.having(word))
    return next((name.ids for name in names if len(name.words) == len(name.ids) == 1 and not name.is_specialist), ())


def _specialists(names: list[Mention]) -> list[str | None]:
    named = [m.what.ids for m in names if isinstance(m.what, Named) and m.what.is_specialist]
    keys: list[str | None] = list(dict.fromkeys(key for ids in named for key in ids))
    return keys[:MOST_READINGS] or [None]
