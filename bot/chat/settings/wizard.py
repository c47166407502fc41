"""From an owner's link to a studio that takes bookings."""

from dataclasses import replace

from bot.chat import questions
from bot.chat.permissions import as_staff
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.settings.screens import values
from bot.chat.settings.screens import wizard as screens
from bot.chat.settings.screens.wizard import STEPS
from bot.chat.staffing.screens import group as group_screens
from bot.chat.taps.settings import Wizard
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.chat.links import url
from core.parsing.grammar import says
from core.parsing.texts import read_text
from core.parsing.vocabulary import Word
from core.studio.invites import Answers, Invite
from core.studio.studio_file import read_document
from storage.actions import new_studio, staffing
from storage.views import account

routes = Routes()


async def begin(turn: Turn, _: Invite, code: str) -> Reply | None:
    answers = await new_studio.begin(turn.db, turn.account, turn.now, code)
    return None if answers is None else await _go_on(turn, answers)


async def resume(turn: Turn) -> Reply | None:
    """The open question, if this person has a studio half set up."""
    answers = await account.wizard_answers(turn.db, turn.account, turn.now)
    return None if answers is None else await _go_on(turn, answers)


@routes.tap(Wizard)
async def on_tap(turn: Turn, tap: Wizard) -> Reply:
    return await _take(turn, tap.step or "", tap.answer)


@routes.answer(questions.WizardStep)
async def on_answer(turn: Turn, question: questions.WizardStep, said: Said) -> Reply:
    return await _take(turn, question.step, read_text(said.text))


async def _take(turn: Turn, step: str, text: str | None) -> Reply:
    """Keep an answer, or without one forget it, and ask what is still missing."""
    answers = await account.wizard_answers(turn.db, turn.account, turn.now)
    if answers is None:  # a second tap on the last step, or an old button
        return await _offer_group(turn)
    turn = replace(turn, known_studio=None)
    answers.pop(step, None)
    if step == "zone":
        answers.pop("money", None)
        if text and (reply := _narrow_down(turn, text)):
            return reply
    if step == "money" and text and says(text, Word.NO):
        await new_studio.keep_answers(turn.db, turn.account, answers)
        return Reply(screens.what_to_change(turn.words).asking(questions.WizardStep(studio=None, step=step)))
    if text and step in STEPS:
        answers[step] = screens.read(turn.words, step, text, answers, turn.now)
    await new_studio.keep_answers(turn.db, turn.account, answers)
    return await _go_on(turn, answers)


def _narrow_down(turn: Turn, location: str) -> Reply | None:
    zones = values.zones_at(turn.words, location)
    if len(zones) == 1:
        return None
    return Reply(screens.zones(turn.words, zones, turn.now).asking(questions.WizardStep(studio=None, step="zone")))


async def _go_on(turn: Turn, answers: Answers) -> Reply:
    turn = replace(turn, known_studio=None)  # any studio that they have visited has nothing to do with this one
    if step := next((step for step in STEPS if step not in answers), None):
        return Reply(
            screens.question(turn.words, step, answers, turn.now).asking(questions.WizardStep(studio=None, step=step))
        )
    owner = turn.person.name.strip() or answers["name"]
    catalog = read_document(screens.studio_file(answers, owner, turn.words.language, turn.now))
    studio = await new_studio.finish(turn.db, turn.account, turn.now, catalog)
    turn = replace(turn, known_studio=studio)
    return await _offer_group(turn, screens.summary(turn.words, answers, turn.now))


async def _offer_group(turn: Turn, summary: str | None = None) -> Reply:
    turn = await as_staff(turn, Right.CONFIGURE)
    link = url(turn.bot_name, await staffing.invite_chat(turn.call), to_group=True)
    return Reply(group_screens.first_offer(turn.words, turn.studio, link).under(summary))
