"""A client adds a booking to their calendar, and staff subscribe to theirs."""

from bot.chat.booking.requesting import series_of, shown
from bot.chat.calendars import outside
from bot.chat.calendars.screens import subscribe as screens
from bot.chat.permissions import for_command
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.taps.calendars import AddToCalendar, Feeds, OpenFeed, RevokeFeed
from bot.chat.turn import Reply, Turn
from core.bookings.model import Status
from core.errors import Refusal, RefusalCode
from core.exchange.feeds import Scope, scopes_for, url_of
from core.schedule.outside import looked_after_by
from storage.actions import feeds as actions
from storage.views import own, staff

routes, shared = Routes(), Routes(in_groups=True)


@routes.tap(AddToCalendar)
async def send_file(turn: Turn, tap: AddToCalendar) -> Reply:
    appointment = await own.appointment(turn.viewer, tap.booking)
    booking = appointment.booking
    was_cancelled = booking.status is Status.CANCELLED and booking.phase is Status.CONFIRMED
    if booking.status is not Status.CONFIRMED and not was_cancelled:
        return Reply(*await shown(turn, booking))
    where = await series_of(turn, booking)
    later = where.later_confirmed if where else []
    appointments = [appointment, *[await own.appointment(turn.viewer, visit.id) for visit in later]]
    return Reply(screens.file(turn.words, turn.studio, appointments, turn.now), fresh=True)


@shared.command("calendar")
async def open_feeds(turn: Turn, _: str) -> Reply:
    if not turn.in_private:
        return Reply(Screen(turn.words("feeds-in-private", bot=turn.bot_name)))
    turn = await for_command(turn, "calendar")
    if not turn.public_url and looked_after_by(turn.studio, turn.actor):
        return Reply((await outside.screen(turn)).above(turn.words("feeds-need-url")))
    return await show_feeds(turn, Feeds(studio=turn.studio.number))


@routes.tap(Feeds)
async def show_feeds(turn: Turn, tap: Feeds) -> Reply:
    scopes = _scopes(turn)
    if len(scopes) == 1 or not turn.public_url:
        return await _link(turn, scopes[0])
    live = {feed.scope for feed in await staff.own_feeds(turn.viewer)}
    return Reply(outside.leading_here(turn, screens.choice(turn.words, turn.studio, scopes, live, tap.page)))


@routes.tap(OpenFeed)
async def open_feed(turn: Turn, tap: OpenFeed) -> Reply:
    resource = turn.studio.id_of(tap.resource)
    return await _link(turn, Scope(resource) if resource else _scopes(turn)[0])


@routes.tap(RevokeFeed)
async def revoke(turn: Turn, tap: RevokeFeed) -> Reply:
    await actions.revoke_feed(turn.call, tap.feed)
    return Reply(screens.revoked(turn.words, turn.studio))


def _scopes(turn: Turn) -> list[Scope]:
    if scopes := scopes_for(turn.studio, turn.account):
        return scopes
    raise Refusal(RefusalCode.NOT_ALLOWED)


async def _link(turn: Turn, scope: Scope) -> Reply:
    has_choice = len(_scopes(turn)) > 1
    if not turn.public_url:
        return Reply(Screen(turn.words("feeds-need-url")))
    feed = await actions.open_feed(turn.call, scope)
    link = screens.link(turn.words, turn.studio, feed, url_of(turn.public_url, feed), has_choice=has_choice)
    return Reply(link if has_choice else outside.leading_here(turn, link))
