"""Notices about invoices, passes and money that is owed back."""

from contextlib import suppress

from bot.chat.booking.requesting import drawn
from bot.chat.booking.screens import home, mine, passes
from bot.chat.notices.draft import Draft, Writer
from bot.chat.passes.screens import buying, selling
from bot.chat.passes.selling import card
from bot.chat.payments.screens import cards, refunds
from bot.chat.screen import Screen
from core.bookings.checkout import takes_card
from core.errors import Refusal
from core.money.passes import Pass, PassState
from core.notices import Topic
from storage.views import money, own


async def invoice(draft: Draft) -> Screen | None:
    words, studio = draft.turn.words, draft.turn.studio
    if draft.about:
        is_due = draft.booking.is_asked_to_pay and takes_card(studio, draft.booking)
        return cards.for_booking(words, studio, draft.booking) if is_due else None
    order = await _own_pass(draft)
    is_due = order.state is PassState.ORDERED and not order.waits_for_staff and studio.takes_cards
    return cards.for_pass(words, studio, order) if is_due else None


async def invoice_failed(draft: Draft) -> Screen:
    return home.way_out(draft.turn.words, draft.turn.studio, draft.turn.words("invoice-failed"))


async def cards_refused(draft: Draft) -> Screen:
    return Screen(draft.turn.words("cards-refused", studio=draft.turn.studio.name, error=draft.data["error"]))


async def pass_news(draft: Draft) -> Screen | None:
    turn, held, news = draft.turn, await _own_pass(draft), draft.data["news"]
    if news == "doubted":
        is_open = held.state is PassState.ORDERED and not held.waits_for_staff
        return buying.order(turn.words, turn.studio, held) if is_open else None
    if news not in ("cancelled", "refused") and held.state is PassState.CANCELLED:
        return None
    visits = []
    for booking_id in draft.data.get("visits", ()):
        with suppress(Refusal):  # it has turned out to be someone else's
            visits.append(await own.booking(turn.viewer, booking_id))
    return buying.news(turn.words, turn.studio, held, turn.now, news, visits)


async def covered(draft: Draft) -> Screen:
    """A visit has gone on a pass, or its credits have gone back."""
    turn, booking, headline = draft.turn, draft.booking, draft.turn.words("pass-news")
    if booking.credits or "back_on" not in draft.data:
        return await drawn(turn, booking, headline)
    theirs = [held for held in await money.own_passes(turn.viewer) if held.id in draft.data["back_on"]]
    screen = mine.booking(turn.words, turn.studio, booking, (), turn.now, headline)
    return screen.above(passes.given_back(turn.words, turn.studio, booking, theirs, turn.now))


async def pass_ends(draft: Draft) -> Screen | None:
    turn, held = draft.turn, await _own_pass(draft)
    is_news = held.is_open(turn.studio.day_of(turn.now)) and not held.warn_at
    return (
        buying.ending(turn.words, turn.studio, held, await money.own_passes(turn.viewer), turn.now) if is_news else None
    )


async def pass_receipt(draft: Draft) -> Screen | None:
    turn, pass_id = draft.turn, draft.data["pass_id"]
    kept = (await money.receipts(turn.viewer, pass_id))[draft.data["place"] :]
    file = await money.pass_file(turn.viewer, pass_id)
    return selling.receipt(turn.words, file.held, file.client, kept[0], draft.data["text"]) if kept else None


async def pass_card(draft: Draft) -> Screen:
    return await card(draft.turn, draft.data["pass_id"])


async def spare(draft: Draft) -> Screen:
    turn, payment_id, why = draft.turn, draft.data["payment"], draft.data.get("why") or ""
    if draft.for_staff:
        return refunds.owed(turn.words, await money.owed(turn.viewer, payment_id), why)
    return home.way_out(
        turn.words, turn.studio, refunds.for_client(turn.words, *await money.own_payment(turn.viewer, payment_id), why)
    )


async def _own_pass(draft: Draft) -> Pass:
    return await money.own_pass(draft.turn.viewer, draft.data["pass"])


WRITERS: dict[Topic, Writer] = {
    Topic.INVOICE: invoice,
    Topic.INVOICE_FAILED: invoice_failed,
    Topic.CARDS_REFUSED: cards_refused,
    Topic.COVERED: covered,
    Topic.PASS_NEWS: pass_news,
    Topic.PASS_ENDS: pass_ends,
    Topic.PASS_RECEIPT: pass_receipt,
    Topic.PASS_CARD: pass_card,
    Topic.SPARE: spare,
}
