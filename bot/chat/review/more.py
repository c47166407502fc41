"""Behind a card's More: the timeline, the client's link, and hiding a booking."""

from functools import partial

from bot.chat.permissions import allow, staff_viewer
from bot.chat.private import client_button
from bot.chat.review.screens import timeline as screens
from bot.chat.routes import Routes
from bot.chat.screen import Row, Screen, button_for
from bot.chat.taps.clients import Brief
from bot.chat.taps.passes import UsePass
from bot.chat.taps.review import ClientLink, Hide, More, NameClient, Resize
from bot.chat.taps.series import Repeat
from bot.chat.turn import Reply, Turn
from bot.i18n import Words
from core.access import Right
from core.bookings import lifecycle
from core.bookings.model import Booking
from core.bookings.options import Option
from core.chat import links
from core.studio.invites import LIFETIME, Invite
from storage.actions import client_cards
from storage.chat import people
from storage.views import bookings

routes = Routes(in_groups=True)


@routes.tap(More)
async def show_more(turn: Turn, tap: More) -> Reply:
    return Reply(await _more(turn, tap.booking, tap.page))


@routes.tap(Hide)
async def hide(turn: Turn, tap: Hide) -> Reply:
    allow(turn, Right.DECIDE)
    if tap.hidden and not tap.sure:
        return Reply(screens.sure_to_hide(turn.words, await bookings.booking(staff_viewer(turn), tap.booking), tap))
    await client_cards.set_hidden(turn.call, tap.booking, hidden=tap.hidden)
    return Reply(await _more(turn, tap.booking))


@routes.tap(ClientLink)
async def make_link(turn: Turn, tap: ClientLink) -> Reply:
    booking = await bookings.booking(staff_viewer(turn), tap.booking)
    code = await client_cards.invite_client(turn.call, booking.id)
    if code is None:
        return Reply(await _more(turn, booking.id), toast=turn.words.label("attach-needless"), alert=True)
    url = links.url(turn.bot_name, code)
    how = Screen(turn.words("attach-how", id=str(booking.id), lasts=LIFETIME))
    return Reply(how, screens.invitation(Words.of(None, turn.studio), booking, turn.studio.name, url), fresh=True)


async def attach(turn: Turn, invite: Invite, code: str) -> Reply | None:
    """Someone has opened a booking's link. The booking itself comes through the outbox."""
    if turn.person.id == invite.data["by"]:  # trying it out must not spend it
        return Reply(Screen(turn.words("attach-own")))
    if not await client_cards.attach(turn.call, code, Words.of(None, turn.studio).label("walk-in")):
        return None
    await people.remember(turn.db, turn.person.id, studio=turn.studio.number)
    return Reply(Screen(turn.words("attached", studio=turn.studio.name)))


async def _more(turn: Turn, booking_id: int, page: int = 0) -> Screen:
    timeline = await bookings.timeline(staff_viewer(turn), booking_id)
    return screens.timeline(turn.words, timeline, turn.now, page, _choices(turn, timeline.booking))


def _choices(turn: Turn, booking: Booking) -> list[Row]:
    ref = {"studio": booking.studio, "booking": booking.id}
    offer = partial(button_for, turn.words, lifecycle.options(turn.studio, booking, turn.actor, turn.now))
    client = client_button(turn, booking.client) if turn.viewer.may(Right.DECIDE) else None
    if turn.in_private and not client:
        client = offer(Option.ADD_NOTE, "open-client", Brief(**ref))
    hiding = Hide(studio=booking.studio, booking=booking.id, hidden=not booking.hidden)
    service, resize = turn.studio.find_service(booking.service), offer(Option.RESIZE, "resize", Resize(**ref))
    is_class = service and service.is_class
    return [
        [client, None if booking.moved_to else offer(Option.NAME_CLIENT, "name-client", NameClient(**ref))],
        [offer(Option.REPEAT, "repeat", Repeat(**ref, fresh=True)), None if is_class else resize],
        [offer(Option.RETURN_CREDITS, "return-credit", UsePass(**ref, use=False))],
        [offer(Option.LINK_CLIENT, "attach-link", ClientLink(**ref))],
        [offer(Option.HIDE, "hide" if hiding.hidden else "unhide", hiding)],
    ]
