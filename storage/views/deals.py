"""Deals: all of them for the desk, and their own for an agent."""

from collections.abc import Sequence

from core.access import Right
from core.bookings.deals import RESERVING, Deal, may_handle
from core.bookings.model import Booking
from core.errors import Refusal, RefusalCode
from core.exchange.histories import DealStory
from core.parsing.bounds import check_bounds
from storage.bookings import deals, queries
from storage.clients import directory
from storage.exchange import event_log
from storage.studio import staff_names
from storage.views.viewer import Viewer


async def all_open(viewer: Viewer) -> Sequence[tuple[Deal, str]]:
    """The open deals, newest first, each with its client's name."""
    viewer.require(Right.DEAL)
    everyones = await deals.all_open(viewer.db, viewer.studio)
    return [(deal, name) for deal, name in everyones if may_handle(viewer.studio, viewer.actor, deal.agent)]


async def ready(viewer: Viewer) -> Sequence[tuple[Deal, str]]:
    """The open deals that can take a reservation."""
    theirs = await all_open(viewer)
    busy = {booking.deal for booking in await queries.alive(viewer.db, viewer.studio, viewer.now)}
    return [(deal, name) for deal, name in theirs if deal.stage in RESERVING and deal.id not in busy]


async def story(viewer: Viewer, deal_id: int) -> DealStory:
    viewer.require(Right.DEAL)
    check_bounds(deal_id)
    db, studio = viewer.db, viewer.studio
    deal = await deals.find(db, studio, deal_id)
    if not may_handle(studio, viewer.actor, deal.agent):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    client = await directory.client(db, studio, deal.client)
    attempts, events = await deals.attempts(db, studio, deal, viewer.now), await event_log.of_deal(db, deal)
    return DealStory(deal, client.name, client.phone, attempts, events, await staff_names.of(db, studio))


async def reservation(viewer: Viewer, booking_id: int) -> Booking:
    return await viewer.booking(Right.DEAL, booking_id)
