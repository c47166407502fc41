"""A client's bookings: the list, each one as it stands, and the news of it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from bot import facts, wish_facts
from bot.chat.booking.screens import hold, home, programs
from bot.chat.booking.screens import passes as pass_screens
from bot.chat.screen import Button, Row, Screen, back, button, button_for, paged
from bot.chat.taps.booking import Again, Cancel, Coming, Late, Mine, Move, Open, Profile
from bot.chat.taps.calendars import AddToCalendar
from bot.chat.taps.payments import FileFor, PayByCard
from bot.chat.taps.series import Repeat
from bot.chat.taps.waitlist import Join, Waiting
from bot.i18n import Html, Words, dotted, join, lines, paragraphs
from core.access import Account
from core.bookings import bills, lifecycle, stamps
from core.bookings.checkout import takes_card
from core.bookings.lifecycle import is_late
from core.bookings.model import OPEN, REQUESTED, UNSERVED, Booking, InSeries, Origin, Reason, Status
from core.bookings.options import Option
from core.bookings.series import most_to_add
from core.money.passes import Pass
from core.schedule.waitlist import WaitlistEntry
from core.studio.model import Studio

NEAR = timedelta(hours=2)
"""So long before a visit, it offers Running late wherever it is opened."""


def booking(
    words: Words,
    studio: Studio,
    booking: Booking,
    passes: Sequence[Pass],
    now: datetime,
    headline: Html | None = None,
    along: Sequence[Booking] = (),
    *,
    for_request: bool = False,
) -> Screen:
    """A booking in any status. The same screen announces a change and answers a tap. `passes` are its client's."""
    words = words.about(booking)
    if booking.status is Status.HELD and not booking.replaces and passes:
        booking = bills.with_credits(booking, bills.credits_for(studio, booking, passes))
    on_pass = pass_screens.of_booking(words, studio, booking, passes, now, along)
    if booking.status is Status.HELD and booking.origin is Origin.CLIENT:
        return hold.held(words, studio, booking, on_pass).under(headline)
    if booking.status is Status.HELD:
        return hold.offered(words, studio, booking, on_pass, for_request=for_request).under(headline)
    text = paragraphs(
        headline or _headline(words, studio, booking),
        words("client-displaced") if headline and booking.rescue and booking.status in REQUESTED else None,
        facts.for_client(words, studio, booking),
        on_pass,
        programs.outlook(words, studio, booking),
        _outlook(words, studio, booking),
    )
    rows = _choices(words, studio, booking, now) or [[home.book(words, studio), home.my_bookings(words, studio)]]
    return Screen(text, [[pass_screens.another(words, studio, booking, passes, now)], *rows])


def without_news(booking: Booking) -> Booking:
    """A settled move is news once. Whenever it is looked at afterwards, it is a booking like any other."""
    return replace(booking, moved_from=None) if booking.status is Status.CONFIRMED else booking


def reminder(
    words: Words, studio: Studio, mine: Booking, passes: Sequence[Pass], now: datetime, *, is_last: bool
) -> Screen:
    screen = booking(words, studio, mine, passes, now, words("reminder"))
    coming = button(words.label("coming"), Coming(studio=studio.number, booking=mine.id), "success")
    late = button(words.label("running-late"), Late(studio=studio.number, booking=mine.id))
    return Screen(screen.text, [[None if mine.coming else coming, late if is_last else None], screen.rows[-1]])


def with_way_on(words: Words, studio: Studio, mine: Booking, screen: Screen, now: datetime) -> Screen:
    """The screen of a live booking has buttons only for that booking, so this adds those that lead elsewhere."""
    live = mine.status in REQUESTED and _choices(words, studio, mine, now)
    return Screen(screen.text, [*screen.rows, _onward(words, studio)]) if live else screen


def sure(words: Words, studio: Studio, booking: Booking, now: datetime, where: InSeries | None) -> Screen:
    ref, words = {"studio": studio.number, "booking": booking.id}, words.about(booking)
    late = is_late(booking, now)
    if late:
        question = words("sure-late", lead=booking.terms.cancel_until)
    elif booking.is_unit:
        question = words("sure-cancel-unit")
    elif booking.asks_move:
        question = words("sure-withdraw-forced" if booking.forced else "sure-withdraw-move")
    else:
        question = words("sure-cancel")
    cancel = Cancel(**ref, sure=True, seen=stamps.of_withdrawal(booking, now))
    yes, way_back = button(words.label("yes-ask" if late else "yes-cancel"), cancel, "danger"), back(words, Open(**ref))
    rows: list[Row] = [[yes, way_back]]
    about_series = facts.series(words, studio, booking, where)
    if where and where.later and booking.status is not Status.PENDING:
        about_series = words("series-which-late" if late else "series-which-cancel", count=len(where.later))
        rest = button(words.label("series-rest", count=len(where.later)), cancel.but(following=True), "danger")
        rows = [[button(words.label("series-only-this"), cancel, "danger")], [rest], [way_back]]
    policy = booking.refund_policy if booking.may_have_paid else None
    unsettled = words("refund-if-cancelled") if booking.may_have_paid and not booking.asks_move else None
    at_stake = words("program-refunds", policy=policy) if policy else unsettled
    comes_back = "pass-all-come-back" if where and where.later else "pass-comes-back"
    on_pass = words("pass-at-stake" if late else comes_back) if booking.credits else None
    return Screen(paragraphs(question, facts.for_client(words, studio, booking), about_series, on_pass, at_stake), rows)


def sent(words: Words, booking: Booking) -> Screen:
    if booking.origin in (Origin.PROPOSAL, Origin.RESCUE):
        return Screen(words("offer-accepted"))
    return Screen(words("request-done" if booking.status is Status.CONFIRMED else "request-sent"))


def offer_ended(words: Words, studio: Studio, offer: Booking, again: Join | None, *, waits: bool) -> Screen:
    """The end of an offer from the waitlist, and whether its client still `waits`."""
    words = words.about(offer)
    ending = words("offer-declined" if offer.reason is Reason.CLIENT_ASKED else "offer-lapsed", when=offer.starts_at)
    place = words("still-waiting" if offer.was_revoked else "still-waiting-for-others")
    screen = home.way_out(words, studio, join(" ", [ending, place if waits else words("no-longer-waiting")]))
    if not again:
        return screen
    label = (
        words.label("waitlist-day", day=date.fromordinal(again.day)) if again.day else words.label("waitlist-any-day")
    )
    return Screen(screen.text, [[button(label, again)], *screen.rows])


def struck_out(words: Words, booking: Booking) -> Screen:
    return Screen(Html(f"<s>{facts.brief_for_client(words, booking)}</s>"))


def dropped(words: Words, hold: Booking) -> Screen:
    """What is left of a hold or an offer that never became a request."""
    unsent = "move-not-sent" if hold.replaces else "hold-not-sent"
    untaken = "offer-not-needed" if hold.was_revoked or hold.reason is Reason.SUPERSEDED else "offer-not-accepted"
    ending = words(unsent if hold.origin is Origin.CLIENT else untaken)
    return Screen(lines(struck_out(words, hold).text, ending))


def listing(
    words: Words,
    studio: Studio,
    mine: Sequence[tuple[Studio, Booking | WaitlistEntry]],
    passes: Sequence[tuple[Studio, Pass]],
    now: datetime,
    page: int,
) -> Screen:
    shown, arrows = paged(words, mine, page, 8, lambda n: Mine(studio=studio.number, page=n))
    several = len({each.number for each, _ in mine}) > 1
    rows: list[Row] = [[_item(Words(words.language, each), each, item, named=several)] for each, item in shown]
    balances = (
        dotted(pass_screens.balance(words, held, each.day_of(now)), each.name if each.number != studio.number else None)
        for each, held in passes[-10:]
    )
    text = paragraphs(lines(*balances), words("my-list" if mine else "my-none"))
    return Screen(text, [*rows, arrows, [pass_screens.shop(words, studio)], _onward(words, studio)])


def _item(words: Words, studio: Studio, item: Booking | WaitlistEntry, *, named: bool) -> Button:
    where = studio.name if named else None
    if isinstance(item, WaitlistEntry):
        label = words("my-entry", wish=dotted(wish_facts.entry(words, studio, item), where))
        return button(label, Waiting(studio=studio.number, entry=item.id))
    mark = words.label("mark-displaced") if item.rescue else words.label("status-mark", status=item.status)
    return button(
        f"{mark} {dotted(facts.brief_for_client(words, item), where).plain()}",
        Open(studio=studio.number, booking=item.id),
    )


def _onward(words: Words, studio: Studio) -> Row:
    return [home.book(words, studio), button(words.label("my-details"), Profile(studio=studio.number))]


def _choices(words: Words, studio: Studio, booking: Booking, now: datetime) -> list[Row]:
    ref = {"studio": studio.number, "booking": booking.id}
    if booking.status in UNSERVED:
        settled = booking.moved_from and booking.phase in OPEN
        if settled and booking.forced and booking.reason is not Reason.SUPERSEDED:
            return [[button(words.label("another-time"), Move(studio=studio.number, booking=booking.replaces))]]
        again = button(words.label("another-unit" if booking.is_unit else "another-time"), Again(**ref))
        return [] if settled or booking.moved_to else [[again]]
    options = lifecycle.options(studio, booking, Account(booking.person), now) if booking.person else ()
    if Option.WITHDRAW not in options or (booking.cancel_asked and not booking.rescue):
        return []
    move = (
        button(words.label("another-time" if booking.rescue else "move"), Move(**ref))
        if Option.MOVE in options
        else None
    )
    if booking.rescue:
        return [[move], [button(words.label("cancel"), Cancel(**ref))]]
    sign = button(words.label("return-signed"), FileFor(**ref, kind="signed"))
    to_calendar = button(words.label("add-to-calendar"), AddToCalendar(**ref))
    late = button(words.label("running-late"), Late(**ref))
    repeat = button(words.label("repeat"), Repeat(**ref, fresh=True))
    may_repeat = Option.ASK_TO_REPEAT in options and most_to_add(studio, booking, by_staff=False)
    is_near = Option.SAY_LATE in options and not booking.running_late and booking.starts_at - now <= NEAR
    pay = button_for(words, options, Option.PAY_BY_CARD, "pay-by-card", PayByCard(**ref), "primary")
    return [
        [pay if takes_card(studio, booking) else None],
        [late if is_near else None],
        [hold.questions(words, studio, booking)],
        [sign if Option.SIGN in options and booking.has_contract and booking.status is not Status.PENDING else None],
        [to_calendar if booking.status is Status.CONFIRMED else None, repeat if may_repeat else None],
        [move, button(words.label("cancel"), Cancel(**ref))],
    ]


def _headline(words: Words, studio: Studio, booking: Booking) -> Html:
    if not booking.requested_at:
        return words("hold-over" if booking.origin is Origin.CLIENT else "offer-over")
    if booking.moved_to:
        return words("client-moved-away", when=booking.moved_to)
    if booking.rescue and booking.status in REQUESTED:
        return words("client-displaced")
    if booking.status is Status.EXPIRED and booking.awaits_client:
        return words("client-offer-not-taken")
    if booking.was_left_displaced:
        return words("client-displaced-ended")
    if booking.moved_from and Status.PENDING in (booking.status, booking.phase):
        return words("move-pending" if booking.status is Status.PENDING else "move-failed", status=booking.status)
    if booking.moved_from and booking.status is Status.CONFIRMED:
        return words(
            "move-same-time" if booking.moved_from == booking.starts_at else "move-confirmed", old=booking.moved_from
        )
    if (
        booking.origin is Origin.STAFF
        and booking.status is Status.CONFIRMED
        and not (booking.is_unit or booking.replaces)
    ):
        return words("client-entered")
    if booking.status is Status.AWAITING_PAYMENT:
        return programs.headline(words, booking)
    if booking.status is Status.EXPIRED and booking.phase is not Status.PENDING:
        phase = "card" if booking.phase is Status.AWAITING_PAYMENT and takes_card(studio, booking) else booking.phase
        return words("client-ran-out", phase="contract" if booking.owes and booking.needs_contract else phase)
    if booking.status is Status.COMPLETED and booking.is_unit:
        return words("client-unsold" if booking.released else "client-on-sale")
    if booking.is_unit and booking.status in (Status.CONFIRMED, Status.CANCELLED):
        return words(f"client-unit-{booking.status}")
    return words(f"client-{booking.status}")


def _outlook(words: Words, studio: Studio, booking: Booking) -> Html | None:
    if booking.rescue and booking.status in REQUESTED:
        return None
    if booking.status is Status.PENDING and booking.awaits_client:
        return words("answer-is-yours", deadline=booking.deadline)
    if booking.status is Status.PENDING:
        stays = words("move-old-stays", old=booking.moved_from) if booking.moved_from and not booking.forced else None
        return lines(words("answer-follows", deadline=booking.deadline), stays)
    if booking.cancel_asked:
        return words("cancel-asked")
    if booking.status is Status.CONFIRMED:
        service = studio.find_service(booking.service)
        kept = words("kept-until", deadline=booking.deadline) if booking.is_unit else None
        if booking.running_late:
            return words("told-late")
        return paragraphs(kept, service.note if service else None, words("see-you") if booking.coming else None)
    if booking.status in UNSERVED and booking.requested_at:
        told = booking.reason not in (Reason.CLIENT_ASKED, Reason.MOVED, Reason.SUPERSEDED)
        told = told and not booking.was_left_displaced
        unchanged = booking.moved_from and booking.phase is Status.PENDING and booking.reason is not Reason.SUPERSEDED
        return lines(
            facts.reason(words, booking) if told else None,
            words("move-still-off" if booking.forced else "move-nothing-changed", old=booking.moved_from)
            if unchanged
            else None,
        )
    return None
