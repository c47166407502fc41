"""Staff sell a pass, check its receipt, extend it or take it back, and put a visit on it."""

from collections.abc import Awaitable
from dataclasses import replace
from datetime import date

from bot.chat import private
from bot.chat.passes.screens import selling as screens
from bot.chat.permissions import allow, staff_viewer
from bot.chat.review.cards import decided
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.taps.passes import CancelPass, ExtendPass, OpenPass, PassDoubt, PassFiles, PassPaid, SellPass, UsePass
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.bookings import stamps
from core.clients.erasure import unerased
from core.errors import Refusal, RefusalCode
from storage.actions import passes
from storage.db.idempotency import Key
from storage.views import clients, money

routes = Routes(in_groups=True)


@routes.tap(SellPass)
async def sell(turn: Turn, tap: SellPass) -> Reply:
    private.allow_in_private(turn)
    studio, client = turn.studio, unerased(await clients.client(turn.viewer, tap.client))
    offer = studio.id_of(tap.offer) or ""
    if offer not in studio.passes and len(studio.passes) != 1:
        return Reply(screens.which(turn.words, studio, client, tap))
    if offer not in studio.passes:
        [offer] = studio.passes
        tap = tap.but(offer=studio.code_of(offer), seen=0)
    if not tap.seen:
        terms, theirs = studio.passes[offer], await money.passes_of(turn.viewer, client.id)
        screen = screens.sure_to_sell(turn.words, studio, client, terms, tap.but(seen=stamps.of_sale(terms, theirs)))
        has_receipt = any(held.waits_for_staff for held in theirs)
        return Reply(screen.above(turn.words("pass-sell-has-receipt") if has_receipt else None))
    # A double tap has two ids, and the second would sell another.
    once = replace(turn, key=Key(f"sale:{studio.number}:{client.id}-{tap.seen}"))
    sold = await passes.sell(once.call, client.id, offer, seen=tap.seen)
    return Reply((await card(turn, sold)).under(turn.words("pass-sold")))


@routes.tap(OpenPass)
async def show(turn: Turn, tap: OpenPass) -> Reply:
    return Reply(await card(turn, tap.pass_id), fresh=tap.fresh)


@routes.tap(PassPaid)
async def accept_payment(turn: Turn, tap: PassPaid) -> Reply:
    allow(turn, Right.DECIDE)
    return await _after(turn, tap.pass_id, passes.accept_payment(turn.call, tap.pass_id))


@routes.tap(PassDoubt)
async def doubt(turn: Turn, tap: PassDoubt) -> Reply:
    file = await money.pass_file(staff_viewer(turn), tap.pass_id)
    if tap.why is None:
        return Reply(screens.doubts(turn.words, turn.studio, file, turn.now, tap))
    return await _after(turn, tap.pass_id, passes.ask_another_receipt(turn.call, tap.pass_id, tap.why))


@routes.tap(PassFiles)
async def show_receipts(turn: Turn, tap: PassFiles) -> Reply:
    file, kept = await money.pass_file(staff_viewer(turn), tap.pass_id), await money.receipts(turn.viewer, tap.pass_id)
    if not kept:
        return Reply(toast=turn.words.label("files-erased"), alert=True)
    return Reply(*(screens.receipt(turn.words, file.held, file.client, pages) for pages in kept[-5:]), fresh=True)


@routes.tap(ExtendPass)
async def extend(turn: Turn, tap: ExtendPass) -> Reply:
    file = await money.pass_file(staff_viewer(turn), tap.pass_id)
    unerased(file.client)
    if tap.until is None:
        return Reply(screens.extensions(turn.words, turn.studio, file, turn.now, tap))
    return await _after(turn, tap.pass_id, passes.extend(turn.call, tap.pass_id, date.fromordinal(tap.until)))


@routes.tap(CancelPass)
async def cancel(turn: Turn, tap: CancelPass) -> Reply:
    file = await money.pass_file(staff_viewer(turn), tap.pass_id)
    if not tap.sure:
        return Reply(screens.sure_to_cancel(turn.words, turn.studio, file, turn.now, tap))
    return await _after(turn, tap.pass_id, passes.cancel(turn.call, tap.pass_id))


@routes.tap(UsePass)
async def use(turn: Turn, tap: UsePass) -> Reply:
    allow(turn, Right.MARK)
    action, toast = (passes.use, "toast-on-pass") if tap.use else (passes.return_credits, "toast-off-pass")
    return await decided(turn, tap.booking, action(turn.call, tap.booking), turn.words.label(toast))


async def _after(turn: Turn, pass_id: int, action: Awaitable[None]) -> Reply:
    """The slower of two people sees what the other has done."""
    try:
        await action
    except Refusal as refusal:
        if refusal.code is not RefusalCode.PASS_CHANGED:
            raise
        return Reply(await card(turn, pass_id), toast=turn.words.refusal(refusal))
    return Reply(await card(turn, pass_id))


async def card(turn: Turn, pass_id: int) -> Screen:
    file = await money.pass_file(staff_viewer(turn), pass_id)
    screen = screens.card(turn.words, turn.studio, file, turn.now)
    return replace(screen, rows=[*screen.rows, [private.client_button(turn, file.client.id)]])
