"""From a tapped time, or an offer, to a sent request."""

from dataclasses import replace
from datetime import UTC, datetime

from bot import facts
from bot.chat.booking.picking import choice_of, search_for, service_gone, times_near
from bot.chat.booking.requesting import drawn, instead, send, series_of, shown
from bot.chat.booking.screens import hold as hold_screens
from bot.chat.booking.screens import mine
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.taps.booking import Confirm, Hold, Release, Seats
from bot.chat.taps.waitlist import Join
from bot.chat.turn import Reply, Turn
from bot.i18n import lines
from core.bookings.model import REQUESTED, Booking, Origin, Reason, Status
from core.errors import Refusal
from core.schedule.waitlist import keeps_waitlist
from storage.actions import hold as actions
from storage.views import own

routes = Routes()


@routes.tap(Hold)
async def hold(turn: Turn, tap: Hold) -> Reply:
    start = datetime.fromtimestamp(tap.start, UTC)
    if not (search := await search_for(turn, tap)):
        return Reply(await service_gone(turn))
    try:
        if tap.move:
            booking = await actions.hold_move(turn.call, tap.move, start, search.resource)
        else:
            booking = await actions.hold(
                turn.call,
                search.service.id,
                start,
                search.resource,
                program=search.program,
                length=search.picked_length,
                another_seat=tap.again,
                shown_in=turn.message,
            )
    except Refusal as refusal:
        return Reply(await instead(replace(turn, zone=search.client_zone), refusal, tap, start))
    old = search.moving if booking.status is Status.HELD else None
    new_price = facts.price_change(turn.words, old, booking) if old else None
    if old and old.status is Status.CONFIRMED and (where := await series_of(turn, old)) and where.later_confirmed:
        which = hold_screens.held_in_series(turn.words, turn.studio, booking, len(where.later_confirmed), tap.who)
        return Reply(which.under(new_price))
    may_clash = booking.phone and not booking.for_other and not tap.again  # with no phone, they have booked nothing
    other = await own.at_the_same_time(turn.viewer, booking.id) if may_clash else None
    warning = turn.words("same-time", other=facts.brief_for_client(turn.words, other)) if other else None
    return Reply(*await shown(turn, booking, lines(warning, new_price) or None))


@routes.tap(Seats)
async def set_seats(turn: Turn, tap: Seats) -> Reply:
    booking = await actions.set_seats(turn.call, tap.booking, tap.seats)
    return Reply(await drawn(turn, booking))


@routes.tap(Release)
async def release(turn: Turn, tap: Release) -> Reply:
    """Back from one's own hold, or Decline on an offer."""
    booking = await actions.release(turn.call, tap.booking)
    if booking.requested_at:
        return Reply(*await shown(turn, booking))
    declined = booking.reason is Reason.CLIENT_ASKED
    if booking.origin is Origin.WAITLIST:
        return Reply(await offer_ended(turn, booking))
    if booking.origin is Origin.PROPOSAL and booking.replaces:
        headline = turn.words("proposal-declined" if declined else "offer-over")
        return Reply(*await shown(turn, await own.booking(turn.viewer, booking.replaces), headline))
    if booking.origin is Origin.RESCUE and booking.replaces:
        old = await own.booking(turn.viewer, booking.replaces)
        if not (old.rescue and old.status in REQUESTED):  # it needs no other time any more
            return Reply(*await shown(turn, booking))
    return Reply(await times_near(turn, booking))


async def offer_ended(turn: Turn, offer: Booking) -> Screen:
    """The end of an offer from the waitlist. If its entry has ended too, they can wait for more."""
    waits = any(entry.id == offer.entry for entry in await own.entries(turn.viewer))
    service, again = turn.studio.find_service(offer.service), None
    if not waits and service and keeps_waitlist(turn.studio, service):
        day = None if service.is_class else turn.words.about(offer).day_of(offer.starts_at).toordinal()
        again = choice_of(turn.studio, offer).then(Join, day=day)
    return mine.offer_ended(turn.words, turn.studio, offer, again, waits=waits)


@routes.tap(Confirm)
async def confirm(turn: Turn, tap: Confirm) -> Reply:
    """Confirm on one's own hold, or Accept on an offer."""
    held = await own.booking(turn.viewer, tap.booking)
    if held.requested_at:
        return Reply(*await shown(turn, held))
    return await send(turn, held, thanks=True)
