"""An owner writes to many clients, and a client opts out."""

from datetime import timedelta

from bot.chat import questions
from bot.chat.clients.screens import outreach as screens
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import Screen
from bot.chat.taps.clients import Mail, OptOut
from bot.chat.turn import Reply, Turn
from core.parsing.texts import read_text
from storage.actions import outreach as actions
from storage.views import outreach

routes = Routes()

TEXT_LIMIT = 3000
_AWAY = {0: None} | {months: timedelta(days=30 * months) for months in (1, 3, 6)}


@routes.tap(OptOut)
async def opt_out(turn: Turn, tap: OptOut) -> Reply:
    await actions.opt_out(turn.call, out=tap.out)
    return Reply(screens.opted(turn.words, turn.studio, out=tap.out), fresh=tap.out)


@routes.tap(Mail)
async def mail(turn: Turn, tap: Mail) -> Reply:
    if tap.months is None or tap.months not in _AWAY:
        counts = {months: await outreach.count(turn.viewer, away) for months, away in _AWAY.items()}
        return Reply(screens.to_whom(turn.words, turn.studio, counts))
    count, draft = await outreach.count(turn.viewer, _AWAY[tap.months]), turn.asked(questions.Mailing)
    if not tap.sure:
        return Reply(screens.ask_text(turn.words, questions.Mailing(studio=tap.studio, months=tap.months), count))
    if not (draft and draft.text):
        return Reply(toast=turn.words.label("question-closed"), alert=True)
    count = await actions.write_to_clients(turn.call, read_text(draft.text, TEXT_LIMIT), _AWAY[draft.months])
    return Reply(Screen(turn.words("mail-queued", count=count)))


@routes.answer(questions.Mailing)
async def take_text(turn: Turn, question: questions.Mailing, said: Said) -> Reply:
    draft = question.model_copy(update={"text": read_text(said.text, TEXT_LIMIT)})
    count = await outreach.count(turn.viewer, _AWAY[draft.months])
    return Reply(screens.preview(turn.words, turn.studio, draft, count))
