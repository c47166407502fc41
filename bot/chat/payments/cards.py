"""What a client asks for before paying by card. Checkout and the charge itself are `bot.telegram.till`'s."""

from bot.chat.booking.requesting import shown
from bot.chat.booking.screens import home
from bot.chat.payments.screens import cards as screens
from bot.chat.routes import Routes
from bot.chat.taps.payments import PayByCard
from bot.chat.turn import Reply, Turn
from core.bookings.checkout import takes_card
from storage.actions import card_payments
from storage.views import own

routes = Routes()


@routes.tap(PayByCard)
async def send_invoice(turn: Turn, tap: PayByCard) -> Reply:
    booking = await own.booking(turn.viewer, tap.booking)
    if not (booking.is_asked_to_pay and takes_card(turn.studio, booking)):
        return Reply(*await shown(turn, booking), toast=turn.words.label("old-button"))
    await card_payments.ask_for_invoice(turn.call, booking.id)
    return Reply()


@routes.command("terms")
async def show_terms(turn: Turn, _: str) -> Reply:
    return Reply(screens.terms(turn.words, turn.studio) if turn.known_studio else home.no_studio(turn.words))
