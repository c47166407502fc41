"""Outside calendars: whose they are, how each is doing, and the bookings that one has come to overlap."""

from collections.abc import Sequence

from bot import facts
from bot.chat.questions import WhichCalendar
from bot.chat.screen import Row, Screen, back, button, paged
from bot.chat.taps.calendars import Disconnect, Outside
from bot.chat.taps.review import Card
from bot.i18n import Html, Words, bold, clip, dotted, lines, paragraphs
from core.bookings.model import Booking
from core.schedule.outside import CalendarState, horizon_of
from core.studio.catalog import Resource
from core.studio.model import Studio
from core.studio.outside import MOST_EACH, OutsideCalendar

MOST_TIMES, MOST_CLASHES = 3, 8


def choice(words: Words, studio: Studio, resources: Sequence[Resource], page: int) -> Screen:
    shown, arrows = paged(words, resources, page, 8, lambda n: Outside(studio=studio.number, page=n))
    rows = [
        [button(f"🔗 {each.name}" if studio.calendars_of(each.id) else each.name, _way_to(studio, each.id))]
        for each in shown
    ]
    return Screen(paragraphs(words("outside-about"), words("outside-whose", studio=studio.name)), [*rows, arrows])


def calendars(
    words: Words, studio: Studio, resource: str, states: Sequence[CalendarState], *, has_choice: bool
) -> Screen:
    """It asks for an address."""
    rows: list[Row] = [
        [
            button(
                words.label("outside-disconnect", name=_name(words, studio, each)),
                Disconnect(studio=studio.number, calendar=each.id),
            )
        ]
        for each in studio.calendars_of(resource)
    ]
    if states:
        rows.insert(0, [button(words.label("outside-read-now"), _way_to(studio, resource).but(read=True))])
    text = paragraphs(
        bold(dotted(studio.resource(resource).name, studio.name)),
        words("outside-about"),
        *(lines(bold(_name(words, studio, each.calendar)), _state(words, studio, each)) for each in states),
        words("outside-how", connected=len(states)) if len(states) < MOST_EACH else None,
    )
    rows.append([back(words, Outside(studio=studio.number)) if has_choice else None])
    return Screen(text, rows, question=WhichCalendar(studio=studio.number, resource=resource))


def sure_to_disconnect(words: Words, studio: Studio, calendar: OutsideCalendar) -> Screen:
    sure = Disconnect(studio=studio.number, calendar=calendar.id, sure=True)
    row = [
        button(words.label("outside-disconnect-yes"), sure, "danger"),
        back(words, _way_to(studio, calendar.resource)),
    ]
    return Screen(lines(_title(words, studio, calendar), words("outside-disconnect-sure")), [row])


def news(words: Words, studio: Studio, state: CalendarState) -> Screen:
    """How a calendar's last reading went."""
    nearest = lines(*(f"• {words.span(span)}" for span in state.ahead[:MOST_TIMES]))
    text = paragraphs(
        lines(_title(words, studio, state.calendar), _state(words, studio, state)),
        None if state.failure else nearest,
        None if state.failure else words("outside-kept-up"),
    )
    return Screen(
        text, [[button(words.label("outside-settings"), _way_to(studio, state.calendar.resource, fresh=True))]]
    )


def refused(words: Words, studio: Studio, resource: str, failure: str) -> Screen:
    text = lines(words("outside-refused", name=studio.resource(resource).name), words("outside-cause", failure=failure))
    return Screen(text, [[button(words.label("outside-try-again"), _way_to(studio, resource, fresh=True))]])


def clashes(words: Words, studio: Studio, resource: str, bookings: Sequence[Booking]) -> Screen:
    shown, hidden = bookings[:MOST_CLASHES], len(bookings[MOST_CLASHES:])
    listed = (
        dotted(f"• {facts.in_brief(words, each).plain()}", each.name if each.requested_at else words("outside-held"))
        for each in shown
    )
    text = paragraphs(
        words("outside-clash", name=studio.resource(resource).name, count=len(bookings)),
        lines(*listed, words("file-more", count=hidden) if hidden else None),
        words("outside-clash-stays"),
    )
    rows = [
        [
            button(
                clip(f"{words.moment(each.starts_at)} · {each.name}", 60),
                Card(studio=studio.number, booking=each.id, fresh=True),
            )
        ]
        for each in shown
        if each.requested_at
    ]
    return Screen(text, rows)


def _state(words: Words, studio: Studio, state: CalendarState) -> Html:
    if state.failing_since:
        stands = words("outside-stands", when=state.read_at) if state.read_at else words("outside-never-read")
        cause = words("outside-cause", failure=state.failure)
        return lines(words("outside-failing", since=state.failing_since), cause, stands)
    if not state.read_at:
        return words("outside-reading")
    found = words("outside-found", count=len(state.ahead), days=max(horizon_of(studio).days, 1))
    return lines(found, words("outside-skipped", count=state.skipped) if state.skipped else None)


def _title(words: Words, studio: Studio, calendar: OutsideCalendar) -> Html:
    return bold(dotted(studio.resource(calendar.resource).name, _name(words, studio, calendar)))


def _name(words: Words, studio: Studio, calendar: OutsideCalendar) -> str:
    """By its provider, and by its place if there are several."""
    name, theirs = (
        words.label("outside-name", provider=calendar.provider or "none"),
        studio.calendars_of(calendar.resource),
    )
    return f"{name} {theirs.index(calendar) + 1}" if calendar in theirs and len(theirs) > 1 else name


def _way_to(studio: Studio, resource: str, *, fresh: bool = False) -> Outside:
    return Outside(studio=studio.number, resource=studio.code_of(resource), fresh=fresh)
