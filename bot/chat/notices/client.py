"""Notices to clients."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from bot import facts
from bot.chat.booking.hold import offer_ended
from bot.chat.booking.picking import times_near
from bot.chat.booking.requesting import drawn, passes_for, series_of, with_series
from bot.chat.booking.screens import home, mine
from bot.chat.notices.draft import Draft, Writer
from bot.chat.payments import receipts
from bot.chat.screen import Screen, attachments
from bot.chat.turn import Turn
from bot.i18n import Html, lines
from core.bookings.checkout import takes_card
from core.bookings.model import ACTIVE, OPEN, REQUESTED, Booking, Origin, Status
from core.errors import Refusal
from core.money.payments import Refund
from core.notices import Topic
from core.schedule.timetable import stand_in_at
from storage.views import account, own


def headed(key: str) -> Writer:
    """The booking as it stands, under this headline."""

    async def write(draft: Draft) -> Screen:
        turn = draft.turn
        return await drawn(turn, draft.booking, turn.words(key))

    return write


def if_it_stands(writer: Writer) -> Writer:
    """For news that would be untrue of a booking that has been displaced meanwhile."""

    async def write(draft: Draft) -> Screen | None:
        return None if draft.booking.rescue else await writer(draft)

    return write


async def status(draft: Draft) -> Screen:
    turn, booking = draft.turn, draft.booking
    headline = turn.words("series-rest-waits") if draft.data.get("apart") and not booking.rescue else None
    screen = (await drawn(turn, booking, headline)).above(await _new_price(turn, booking))
    if booking.origin is Origin.RESCUE and booking.status is Status.HELD and booking.replaces:
        return screen.above(await _closed_too(turn, booking, "series-displaced-too"))
    return (await with_series(turn, booking, screen)).above(await _closed_too(turn, booking))


async def _closed_too(turn: Turn, booking: Booking, key: str = "series-displaced-later") -> Html | None:
    """The news of a displaced visit, or of another time for it, names the later ones that have no time in view."""
    is_move = booking.forced and (booking.phase or booking.status) in OPEN
    visit = await own.booking(turn.viewer, booking.replaces) if is_move and booking.replaces else booking
    if not visit.rescue or not (where := await series_of(turn, visit)):
        return None
    named, words = () if is_move else where.along, turn.words.about(visit)
    closed = [
        words.dated(words.day_of(later.starts_at), "d MMM")
        for later in where.later
        if later.rescue and later not in named and not await own.open_move(turn.viewer, later.id)
    ]
    return words(key, count=len(closed), dates="; ".join(closed)) if closed else None


async def reinstated(draft: Draft) -> Screen:
    turn, booking = draft.turn, draft.booking
    has_stand_in = stand_in_at(turn.studio, booking.service, booking.starts_at) == booking.resources
    news = lines(turn.words("reinstated"), turn.words("new-teacher") if has_stand_in else None)
    screen = await drawn(turn, booking, news)
    return await with_series(turn, booking, screen)


async def reminder(draft: Draft) -> Screen | None:
    turn, booking = draft.turn, draft.booking
    stale_at = datetime.fromisoformat(draft.data["stale_at"])
    live = booking.status is Status.CONFIRMED and not booking.rescue
    if turn.now >= stale_at or not live:
        return None
    passes = await passes_for(turn, booking)
    return mine.reminder(turn.words, turn.studio, booking, passes, turn.now, is_last=stale_at == booking.starts_at)


async def hold_lapsed(draft: Draft) -> Screen | None:
    turn, hold = draft.turn, draft.booking
    if hold.origin is Origin.WAITLIST:
        return await offer_ended(turn, hold)
    latest = await account.latest_pick(turn.db, turn.account, turn.now)
    if hold.origin is Origin.CLIENT and not (latest and latest[1].id == hold.id):
        return None  # they have picked a time since
    headline = turn.words("hold-lapsed", when=hold.terms.unit or hold.starts_at)
    if hold.replaces:
        old = await own.booking(turn.viewer, hold.replaces)
        if old.status is Status.EXPIRED and old.awaits_client:
            return None  # the request has ended with it, and has its own news
        offer = await _offer_for(turn, old)
        if offer and Origin.CLIENT not in (hold.origin, offer.origin):
            return Screen(headline)  # the new offer comes as a message of its own
        return (await drawn(turn, offer or old)).under(headline).above(await _closed_too(turn, old))
    return (await times_near(turn, hold)).under(headline)


async def hold_over(draft: Draft) -> Screen | None:
    """What takes the place of an ended hold's buttons, unless a later pick has taken over its message."""
    turn, hold = draft.turn, draft.booking
    found = await account.latest_pick(turn.db, turn.account, turn.now)
    later = found[1] if found and found[1].id > hold.id else None
    renewed = later and later.shown_in is None and (later.service, later.resources) == (hold.service, hold.resources)
    if not hold.shown_in or renewed or (later and later.shown_in == hold.shown_in):
        return None
    return mine.dropped(turn.words, hold)


async def contract(draft: Draft) -> Screen | None:
    words, latest = draft.turn.words, await own.contract(draft.turn.viewer, draft.booking.id)
    if not latest or draft.booking.status not in REQUESTED:
        return None
    return Screen(words("your-contract", about=facts.brief_for_client(words, draft.booking)), files=attachments(latest))


async def rezoned(draft: Draft) -> Screen:
    turn = draft.turn
    news = turn.words("rezoned", zone=turn.words.at(None).zone_name())
    offer = await _offer_for(turn, draft.booking)
    if not offer and draft.booking.client_zone and (was := draft.data.get("was")):  # on their own clock, it has moved
        news = lines(news, turn.words.about(draft.booking)("rezoned-from", old=datetime.fromisoformat(was)))
    where = await series_of(turn, draft.booking)
    screen = (await _restated(turn, offer or draft.booking)).under(news)
    return screen.above(turn.words("series-later-too") if where and where.later else None)


async def retimed(draft: Draft) -> Screen | None:
    turn, booking = draft.turn, draft.booking
    if booking.status not in ACTIVE:
        return None
    old = datetime.fromisoformat(draft.data["was"])
    news = turn.words.about(booking)("retimed", old=old, later=draft.data["later"])
    return (await _restated(turn, booking)).under(news)


async def new_address(draft: Draft) -> Screen:
    turn = draft.turn
    news = turn.words("new-address", address=turn.studio.address)
    offer = await _offer_for(turn, draft.booking)
    return (await _restated(turn, offer or draft.booking)).under(news)


def of_next_visit(key: str) -> Writer:
    """News that a client gets once, with their next visit, though it may bear on their others too."""

    async def write(draft: Draft) -> Screen:
        turn = draft.turn
        others = len((await turn.plans()).booked) - 1
        return (await _restated(turn, draft.booking)).under(turn.words(key, others=max(others, 0)))

    return write


async def move_needed(draft: Draft) -> Screen:
    """Their request to move stands, and the time that they were leaving does not."""
    turn, move = draft.turn, draft.booking
    return await drawn(turn, move, turn.words("move-needed", old=move.moved_from))


async def due_soon(draft: Draft) -> Screen | None:
    if draft.booking.owes and (unnamed := await receipts.ask_again(draft.turn, draft.booking)):
        return unnamed
    if not draft.booking.owes:
        return await headed("ends-soon")(draft)
    return await headed("pay-soon-card" if takes_card(draft.turn.studio, draft.booking) else "pay-soon")(draft)


async def wait_ended(draft: Draft) -> Screen:
    turn = draft.turn
    return home.way_out(turn.words, turn.studio, turn.words("wait-ended", service=draft.data["service"]))


async def wait_moved(draft: Draft) -> Screen:
    turn, start = draft.turn, datetime.fromisoformat(draft.data["start"])
    words = turn.words.at(turn.own_zone if draft.data["online"] else None)
    news = words("wait-moved", service=draft.data["service"], when=start, zone=words.zone_name())
    return home.way_out(words, turn.studio, news)


async def not_yours(draft: Draft) -> Screen:
    turn, start = draft.turn, datetime.fromisoformat(draft.data["start"])
    words = turn.words.at(turn.own_zone if draft.data.get("online") else None)
    return home.way_out(words, turn.studio, words("not-yours", service=draft.data["service"], when=start))


async def refund(draft: Draft) -> Screen | None:
    """How the money of an ended booking was settled."""
    booking = draft.booking
    return None if booking.refund is Refund.DUE else await headed(f"client-refund-{booking.refund}")(draft)


async def resized(draft: Draft) -> Screen | None:
    is_latest = draft.booking.ends_at == datetime.fromisoformat(draft.data["end"])
    return await headed("resized")(draft) if is_latest and draft.booking.status is Status.CONFIRMED else None


async def _restated(turn: Turn, booking: Booking) -> Screen:
    """A booking under other news, which does not announce a settled move again."""
    is_settled = booking.status in (Status.CONFIRMED, Status.AWAITING_PAYMENT)
    return await drawn(turn, replace(booking, moved_from=None) if is_settled else booking)


async def _new_price(turn: Turn, move: Booking) -> str | None:
    """For a time that the studio picked. A client who picks one has been told already."""
    if move.replaces and move.origin is not Origin.CLIENT and move.status in ACTIVE:
        with suppress(Refusal):  # it was moved before it became theirs
            return facts.price_change(turn.words, await own.booking(turn.viewer, move.replaces), move)
    return None


async def _offer_for(turn: Turn, old: Booking) -> Booking | None:
    move = await own.open_move(turn.viewer, old.id)
    return move if move and move.status is Status.HELD else None


WRITERS: dict[Topic, Writer] = {
    Topic.STATUS: status,
    Topic.REINSTATED: if_it_stands(reinstated),
    Topic.REZONED: rezoned,
    Topic.RETIMED: retimed,
    Topic.NEW_ADDRESS: new_address,
    Topic.NEW_LINK: of_next_visit("new-link"),
    Topic.NEW_ROOM: of_next_visit("new-room"),
    Topic.MOVE_NEEDED: move_needed,
    Topic.CONTRACT: contract,
    Topic.DUE_SOON: if_it_stands(due_soon),
    Topic.LATE_RECEIPT: headed("receipt-too-late"),
    Topic.LATE_CHARGE: headed("charge-too-late"),
    Topic.RESIZED: resized,
    Topic.EXTENDED: headed("extended"),
    Topic.SOLD: headed("client-sold"),
    Topic.WAIT_ENDED: wait_ended,
    Topic.WAIT_MOVED: wait_moved,
    Topic.NOT_YOURS: not_yours,
    Topic.NEW_TEACHER: if_it_stands(headed("new-teacher")),
    Topic.REFUND: refund,
    Topic.KEPT: if_it_stands(headed("kept")),
    Topic.REMINDER: reminder,
    Topic.HOLD_LAPSED: hold_lapsed,
    Topic.HOLD_OVER: hold_over,
}
