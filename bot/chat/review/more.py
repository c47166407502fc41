"""Behind a card's More: the timeline, the client's link, and hiding a booking."""

from bot.chat.clients import private
from bot.chat.permissions import allow, visible
from bot.chat.review.screens import timeline as screens
from bot.chat.routes import Routes
from bot.chat.screen import Button, Row, Screen, button
from bot.chat.taps.clients import ClientCard
from bot.chat.taps.review import ClientLink, Hide, More, NameClient
from bot.chat.turn import Reply, Turn
from bot.i18n import Words
from core.access import Right, may
from core.bookings.figures import can_hide
from core.bookings.model import Booking
from core.chat import links
from core.studio.invites import LIFETIME, Invite, can_attach
from storage.actions import client_cards
from storage.chat import people
from storage.exchange import event_log

routes = Routes(in_groups=True)


@routes.tap(More)
async def show_more(turn: Turn, tap: More) -> Reply:
    return Reply(await _more(turn, await visible(turn, tap.booking), tap.page))


@routes.tap(Hide)
async def hide(turn: Turn, tap: Hide) -> Reply:
    allow(turn, Right.DECIDE)
    if tap.hidden and not tap.sure:
        return Reply(screens.sure_to_hide(turn.words, await visible(turn, tap.booking), tap))
    return Reply(await _more(turn, await client_cards.set_hidden(turn.call, tap.booking, hidden=tap.hidden)))


@routes.tap(ClientLink)
async def make_link(turn: Turn, tap: ClientLink) -> Reply:
    booking = await visible(turn, tap.booking)
    code = await client_cards.invite_client(turn.unkeyed, booking.id)  # a key would keep the code in the database
    if code is None:
        return Reply(await _more(turn, booking), toast=turn.words.label("attach-needless"), alert=True)
    url = links.url(turn.bot_name, code)
    how = Screen(turn.words("attach-how", id=str(booking.id), lasts=LIFETIME))
    return Reply(how, screens.invitation(Words.of(None, turn.studio), booking, turn.studio.name, url), fresh=True)


async def attach(turn: Turn, invite: Invite) -> Reply | None:
    """Someone has opened a booking's link. The booking itself comes through the outbox."""
    if turn.person.id == invite.data["by"]:  # trying it out must not spend it
        return Reply(Screen(turn.words("attach-own")))
    if not await client_cards.attach(turn.call, invite, Words.of(None, turn.studio).label("walk-in")):
        return None
    await people.remember(turn.db, turn.person.id, studio=turn.studio.number)
    return Reply(Screen(turn.words("attached", studio=turn.studio.name)))


def client_button(turn: Turn, client: int) -> Button:
    if turn.in_private:
        return button(turn.words.label("open-client"), ClientCard(studio=turn.studio.number, client=client, fresh=True))
    return private.link(turn, "open-client", f"{private.CLIENT}{client}")


async def _more(turn: Turn, booking: Booking, page: int = 0) -> Screen:
    events = await event_log.of_booking(turn.db, turn.studio, booking, turn.now)
    return screens.timeline(turn.words, booking, events, turn.now, page, _choices(turn, booking))


def _choices(turn: Turn, booking: Booking) -> list[Row]:
    words, ref = turn.words, {"studio": booking.studio, "booking": booking.id}
    decides = may(turn.studio, turn.actor, Right.DECIDE)
    name = button(words.label("name-client"), NameClient(**ref))
    hiding = Hide(studio=booking.studio, booking=booking.id, hidden=not booking.hidden)
    renames = not (booking.person or booking.moved_to or booking.is_unit)
    return [
        [
            client_button(turn, booking.client) if decides else None,
            name if renames else None,
        ],
        [button(words.label("attach-link"), ClientLink(**ref)) if can_attach(booking, turn.now) else None],
        [button(words.label("hide" if hiding.hidden else "unhide"), hiding) if decides and can_hide(booking) else None],
    ]
