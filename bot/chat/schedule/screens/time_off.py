"""Blocking time: whose, when, who is in the way, and how their rescue is going."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from bot import facts
from bot.chat import questions, readings
from bot.chat.screen import Row, Screen, back, button, grid, paged
from bot.chat.taps import Tap
from bot.chat.taps.review import Card
from bot.chat.taps.schedule import Block, Stranded, Tally, TimeOff, Unblock, When, Whose
from bot.i18n import Html, Words, capital, dotted, lines, paragraphs
from core.bookings import stamps
from core.bookings.model import Booking, Origin, Status
from core.parsing.weekly_off import WeeklyOff
from core.schedule.rescue import Rescued, RescueOutcome
from core.studio import model as core
from core.studio.catalog import Kind, Resource
from core.studio.model import Studio
from core.times.spans import DAY, Span, whole_day

PAGE = 12


def listing(
    words: Words, studio: Studio, blocked: Sequence[core.TimeOff], in_closed_time: Sequence[Booking], page: int
) -> Screen:
    number, stranded = studio.number, sum(not booking.rescue for booking in in_closed_time)
    shown, arrows = paged(words, blocked, page, 8, lambda n: TimeOff(studio=number, page=n))
    rows: list[Row] = [
        [button(words.label("block-time"), Whose(studio=number), "primary")],
        [button(words.label("see-stranded", count=stranded), Stranded(studio=number)) if stranded else None],
        *_unsettled(words, studio, in_closed_time)[:8],
        *(
            [button(words("unblock", what=_about(words, studio, off)), Unblock(studio=number, off=off.id))]
            for off in shown
        ),
        arrows,
    ]
    return Screen(words("time-off", count=len(blocked)), rows)


def whose(words: Words, studio: Studio, resources: Sequence[Resource], page: int) -> Screen:
    shown, arrows = paged(words, resources, page, PAGE, lambda n: Whose(studio=studio.number, page=n))
    named = (button(one.name, When(studio=studio.number, who=studio.code_of(one.id))) for one in shown)
    everyone = button(words.label("whole-studio"), When(studio=studio.number, who=0))
    return Screen(
        words("block-whose"), [*grid(named, 2), arrows, [everyone], [back(words, TimeOff(studio=studio.number))]]
    )


def presets(studio: Studio, now: datetime) -> dict[str, Span]:
    today, minute = studio.day_of(now), now.replace(second=0, microsecond=0)
    return {
        "hour": Span(minute, minute + timedelta(hours=1)),
        "today": Span(minute, whole_day(today, studio.zone).end),
        "tomorrow": whole_day(today + DAY, studio.zone),
    }


def when(words: Words, studio: Studio, tap: When, now: datetime) -> Screen:
    choices = [
        button(words.label(f"block-{key}"), block_tap(studio, tap.who, span).but(preset=key))
        for key, span in presets(studio, now).items()
    ]
    typed = button(words.label("block-type"), tap.but(typing=True))
    text = words("block-when", who=_who(words, studio, studio.id_of(tap.who)))
    rows = [*grid([*choices, typed], 2), [back(words, TimeOff(studio=studio.number))]]
    return Screen(text, rows, question=questions.WhenOff(studio=tap.studio, who=tap.who))


def block_tap(studio: Studio, who: int, span: Span) -> Block:
    return Block(studio=studio.number, who=who, start=int(span.start.timestamp()), end=int(span.end.timestamp()))


def preview(words: Words, studio: Studio, off: core.TimeOff, in_the_way: Sequence[Booking], tap: Block) -> Screen:
    listed, arrows = _affected(words, studio, in_the_way, tap.page, lambda n: tap.but(page=n))
    booked = _has_bookings(in_the_way)
    sure = tap.but(sure=True, seen=stamps.of_affected(in_the_way))
    rescue = button(words.label("block-and-rescue"), sure.but(rescue=True), "primary")
    only = button(words.label("block-only" if booked else "block"), sure.but(rescue=False))
    closed = studio.resource(off.resource).kind if off.resource else "time"
    text = paragraphs(
        words("block-preview", what=_about(words, studio, off), count=len(in_the_way)),
        listed,
        words("rescue-explained", instead=closed) if booked else None,
        words("rescue-classes") if closed == Kind.SPECIALIST and any(_is_seat(studio, b) for b in in_the_way) else None,
    )
    return Screen(
        text, [arrows, [rescue if booked else None], [only], [back(words, When(studio=tap.studio, who=tap.who))]]
    )


def stranded(words: Words, studio: Studio, bookings: Sequence[Booking], page: int) -> Screen:
    listed, arrows = _affected(words, studio, bookings, page, lambda n: Stranded(studio=studio.number, page=n))
    booked = _has_bookings(bookings)
    rescue = (
        button(
            words.label("rescue" if booked else "turn-down"),
            Stranded(studio=studio.number, sure=True, seen=stamps.of_affected(bookings)),
            "primary",
        )
        if bookings
        else None
    )
    instead = Kind.SPECIALIST if any(facts.names(studio, each, Kind.SPECIALIST) for each in bookings) else Kind.ROOM
    text = paragraphs(
        words("left-stranded", count=len(bookings)),
        listed,
        words("rescue-explained", instead=instead) if booked else None,
    )
    return Screen(text, [arrows, [rescue], [back(words, TimeOff(studio=studio.number))]])


def tally(words: Words, studio: Studio, rescue: int, outcomes: Sequence[Rescued], page: int) -> Screen:
    """Those who still need something come first, and open their cards."""
    if not outcomes:
        return Screen(words("tally-empty"))
    order = [
        RescueOutcome.TO_PHONE,
        RescueOutcome.SILENT,
        RescueOutcome.MOVED,
        RescueOutcome.CAME,
        RescueOutcome.CANCELLED,
    ]
    ranked = sorted(outcomes, key=lambda each: order.index(each.outcome))
    shown, arrows = paged(words, ranked, page, PAGE, lambda n: Tally(studio=studio.number, rescue=rescue, page=n))
    counts = Counter(each.outcome for each in outcomes)
    listed = (_tally_line(words, studio, each) for each in shown)
    to_phone = (
        button(f"📞 {b.name}", Card(studio=studio.number, booking=b.id, fresh=True))
        for b, outcome, _ in shown
        if outcome is RescueOutcome.TO_PHONE
    )
    text = paragraphs(words("tally", **{outcome.value: counts[outcome] for outcome in RescueOutcome}), lines(*listed))
    return Screen(text, [*grid(to_phone, 2), arrows])


def _unsettled(words: Words, studio: Studio, in_closed_time: Sequence[Booking]) -> list[Row]:
    """A button for each rescue. Several are told apart by the first visit in each."""
    rescues: dict[int, list[Booking]] = {}
    for booking in in_closed_time:
        if booking.rescue:
            rescues.setdefault(booking.rescue, []).append(booking)
    rows: list[Row] = []
    for rescue, (first, *others) in rescues.items():
        label = words.label("see-unsettled", count=1 + len(others))
        if len(rescues) > 1:
            label = words.label("see-unsettled-of", when=first.starts_at, name=first.name, more=len(others))
        rows.append([button(label, Tally(studio=studio.number, rescue=rescue))])
    return rows


def _has_bookings(in_the_way: Sequence[Booking]) -> bool:
    """Holds, offers and requests to move simply end, and get no other time."""
    return any(booking.requested_at and not booking.asks_move for booking in in_the_way)


def _is_seat(studio: Studio, booking: Booking) -> bool:
    service = studio.find_service(booking.service)
    return service is not None and service.seats > 1


def _tally_line(words: Words, studio: Studio, rescued: Rescued) -> Html:
    old, outcome, new = rescued
    before, after = (facts.names(studio, each, Kind.SPECIALIST) for each in (old, new))
    when = words.moment(new.starts_at) if new.starts_at != old.starts_at else None
    change = dotted(when, after if after != before else None) or facts.names(studio, new, Kind.ROOM)
    return words("tally-line", outcome=outcome, who=facts.whom(old), old=old.starts_at, new=change)


def _affected(
    words: Words, studio: Studio, bookings: Sequence[Booking], page: int, turn: Callable[[int], Tap]
) -> tuple[Html, Row]:
    def line(booking: Booking) -> Html:
        kind = "move" if booking.asks_move else "booking"
        if booking.status is Status.HELD:
            kind = "hold" if booking.origin is Origin.CLIENT else "offer"
        about = dotted(facts.in_brief(words, booking), facts.names(studio, booking, Kind.SPECIALIST), booking.name)
        about = dotted(about, words.label("cramped") if booking.slot in studio.cramped else None)
        return words("in-the-way", mark=words.label("status-mark", status=booking.status), about=about, kind=kind)

    shown, arrows = paged(words, bookings, page, 8, turn)
    return lines(*map(line, shown)), arrows


def _who(words: Words, studio: Studio, resource: str | None) -> str:
    return studio.resource(resource).name if resource else words.label("whole-studio")


def _about(words: Words, studio: Studio, off: core.TimeOff) -> Html:
    if off.service:
        service = studio.find_service(off.service)
        return dotted(service.name if service else off.service, words.moment(off.span.start))
    if off.weekly:
        return dotted(_who(words, studio, off.resource), readings.weekly_off(words, WeeklyOff(off.weekly, off.label)))
    first, last = studio.day_of(off.span.start), studio.day_of(off.span.end - timedelta(seconds=1))
    whole = off.span == Span(whole_day(first, studio.zone).start, whole_day(last, studio.zone).end)
    days = "–".join(dict.fromkeys([words.day(first), words.day(last)]))
    return dotted(_who(words, studio, off.resource), capital(days if whole else words.span(off.span)))
