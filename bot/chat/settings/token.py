"""The payment provider's token. It is never shown, and a message that holds one is deleted."""

from itertools import islice

from bot.chat import questions
from bot.chat.permissions import allow, owned
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import Row, Screen, back, button
from bot.chat.settings.screens import settings as screens
from bot.chat.settings.screens import values
from bot.chat.settings.screens.page import Page
from bot.chat.taps.payments import PaymentToken
from bot.chat.taps.settings import OpenPage
from bot.chat.turn import Reply, Turn
from bot.i18n import lines
from core.access import Right
from core.errors import Refusal, RefusalCode
from core.studio.providers import TOKEN
from core.studio.slips import slips
from storage.actions import setup

routes = Routes()


@routes.tap(PaymentToken)
async def ask_or_remove(turn: Turn, tap: PaymentToken) -> Reply:
    allow(turn, Right.CONFIGURE)
    if tap.remove:
        await setup.set_payment_token(turn.call, "")
        had = slips(turn.studio, takes_cards=True)
        warnings = (
            values.mistake(turn.words, slip) for slip in slips(turn.studio, takes_cards=False) if slip not in had
        )
        return Reply((await _saved(turn)).above(lines(*islice(warnings, 5))))
    return Reply(_question(turn))


@routes.answer(questions.WhichToken)
async def take_token(turn: Turn, _: questions.WhichToken, said: Said) -> Reply:
    """It may come inside @BotFather's whole message. What is no payment token may still be the bot's own."""
    allow(turn, Right.CONFIGURE)
    try:
        if len(found := set(TOKEN.findall(said.text))) != 1:
            raise Refusal(RefusalCode.BAD_TOKEN)
        await setup.set_payment_token(turn.call, found.pop())
    except Refusal as refusal:
        return Reply(_question(turn).under(turn.words.refusal(refusal)), deletes=True, taken=False)
    return Reply(await _saved(turn), deletes=True)


async def take_stray(turn: Turn, said: Said) -> Reply | None:
    """A token where none was asked for. Whoever has sent it, it must reach no other chat, note or setting."""
    if not TOKEN.search(said.text):
        return None
    theirs = await owned(turn) if turn.in_private else []
    rows = [
        [button(turn.words.label("token-for", studio=each.name), PaymentToken(studio=each.number))]
        for each in theirs[:10]
    ]
    return Reply(Screen(turn.words("token-stray"), rows), deletes=True)


def _question(turn: Turn) -> Screen:
    words, number = turn.words, turn.studio.number
    remove = button(words.label("token-remove"), PaymentToken(studio=number, remove=True), "danger")
    rows: list[Row] = [
        [remove if turn.studio.payment_token else None],
        [back(words, OpenPage(studio=number, section="cards"))],
    ]
    return Screen(words("token-how"), rows, question=questions.WhichToken(studio=number))


async def _saved(turn: Turn) -> Screen:
    page = Page(turn.words, (await turn.reloaded()).studio, turn.now, "cards")
    return screens.overview(page).under(turn.words("settings-saved"))
