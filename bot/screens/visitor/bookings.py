"""A client's bookings: the list, each one as it stands, and the news of it."""

from collections.abc import Sequence
from datetime import datetime

from bot.i18n import Html, Words, dotted, lines, paragraphs
from bot.screens import Row, Screen, back, button, facts, paged
from bot.screens.visitor import home
from bot.screens.visitor.hold import held
from bot.taps.visitor import Again, Cancel, Mine, Open, Profile
from core.booking import REQUESTED, UNSERVED, Booking, Reason, Status
from core.lifecycle import is_late
from core.studio import Studio


def booking(words: Words, studio: Studio, booking: Booking, now: datetime, headline: Html | None = None) -> Screen:
    """A booking in any status. The same screen announces a change and answers a tap."""
    if booking.status is Status.HELD:
        return held(words, studio, booking).under(headline)
    ref = {"studio": studio.number, "booking": booking.id}
    rows: list[Row] = []
    if booking.status in REQUESTED and booking.starts_at > now and not booking.cancel_asked:
        rows = [[button(words.label("cancel"), Cancel(**ref))]]
    elif booking.status in UNSERVED:
        rows = [[button(words.label("another-time"), Again(**ref))]]
    text = paragraphs(
        headline or _headline(words, booking), facts.for_client(words, studio, booking), _outlook(words, booking)
    )
    return Screen(text, rows or [[home.book(words, studio), home.my_bookings(words, studio)]])


def opened(words: Words, studio: Studio, mine: Booking, now: datetime) -> Screen:
    """A booking as `/my` shows it, with the way on to everything else."""
    screen = booking(words, studio, mine, now)
    if mine.status not in REQUESTED or mine.starts_at <= now or mine.cancel_asked:
        return screen
    return Screen(screen.text, [*screen.rows, _onward(words, studio)])


def sure(words: Words, studio: Studio, booking: Booking, now: datetime) -> Screen:
    ref = {"studio": studio.number, "booking": booking.id}
    late = is_late(booking, now)
    question = words("sure-late", lead=booking.terms.cancel_until) if late else words("sure-cancel")
    yes = button(words.label("yes-ask" if late else "yes-cancel"), Cancel(**ref, sure=True), "danger")
    return Screen(paragraphs(question, facts.for_client(words, studio, booking)), [[yes, back(words, Open(**ref))]])


def struck_out(words: Words, booking: Booking) -> Screen:
    return Screen(Html(f"<s>{facts.in_brief(words, booking)}</s>"))


def listing(words: Words, studio: Studio, mine: Sequence[tuple[Studio, Booking]], page: int) -> Screen:
    shown, arrows = paged(words, mine, page, 8, lambda n: Mine(studio=studio.number, page=n))
    several = len({place.number for place, _ in mine}) > 1
    rows: list[Row] = []
    for place, booking in shown:
        label = dotted(facts.in_brief(Words(words.language, place), booking), place.name if several else None)
        mark = words.label("status-mark", status=booking.status)
        rows.append([button(f"{mark} {label.plain()}", Open(studio=place.number, booking=booking.id))])
    return Screen(words("my-list" if mine else "my-none"), [*rows, arrows, _onward(words, studio)])


def _onward(words: Words, studio: Studio) -> Row:
    return [home.book(words, studio), button(words.label("my-details"), Profile(studio=studio.number))]


def _headline(words: Words, booking: Booking) -> Html:
    if not booking.requested_at:
        return words("hold-over")
    return words(f"client-{booking.status}")


def _outlook(words: Words, booking: Booking) -> Html | None:
    if booking.status is Status.PENDING:
        return words("answer-follows", deadline=booking.deadline)
    if booking.cancel_asked:
        return words("cancel-asked")
    if booking.status in UNSERVED and booking.reason is not Reason.CLIENT_ASKED:
        return lines(facts.reason(words, booking))
    return None
