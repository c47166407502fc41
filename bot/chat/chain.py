"""Decides what a message is. The first step that accepts it wins."""

import re
from datetime import datetime

from bot.chat import memory, questions, start
from bot.chat.answering import answer
from bot.chat.booking import contact
from bot.chat.booking.screens import home
from bot.chat.calendars import outside
from bot.chat.clients import strays, talk
from bot.chat.moving_in import uploads
from bot.chat.payments import receipts
from bot.chat.permissions import naming_studio
from bot.chat.question import Question
from bot.chat.review.screens.typed import as_answer
from bot.chat.routes import Routes
from bot.chat.said import Content, Quoted, Said
from bot.chat.screen import Screen
from bot.chat.settings import files, token
from bot.chat.taps.clients import Answer, WriteBack, WriteTo
from bot.chat.taps.review import More
from bot.chat.turn import Reply, Turn
from bot.chat.wishes import sentences, thread
from bot.i18n import escape
from core.chat.menu_commands import STAFF
from core.chat.prompts import ANSWER_WITHIN, Prompt, PromptState
from core.errors import Refusal
from core.studio.outside import holds_address
from core.studio.providers import TOKEN
from storage.chat import cards, prompts

_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(?:\s+(.*))?", re.ASCII | re.DOTALL)


async def take(routes: Routes, turn: Turn, said: Said) -> Reply:
    """Take what someone has said. Service messages never get here."""
    for step in (
        _secret,
        _calendar_address,
        _heard_before,
        _command,
        _reply,
        _open_question,
        _awaited,
        _for_the_studio,
    ):
        if reply := await step(routes, turn, said):
            return reply
    return Reply(taken=False)  # the staff are talking among themselves


async def _secret(routes: Routes, turn: Turn, said: Said) -> Reply | None:
    """A payment token answers the question for one, however long ago that was asked, and nothing else."""
    if (question := turn.asked(questions.WhichToken)) and turn.in_private and TOKEN.search(said.text):
        return await _answer_with_secret(routes, turn, question, said)
    return await token.take_stray(turn, said)


async def _calendar_address(routes: Routes, turn: Turn, said: Said) -> Reply | None:
    """A calendar's address is a secret too, and is passed on to nobody."""
    if not holds_address(said.text):
        return None
    prompt = await prompts.on(turn.db, turn.chat, said.quoted.message) if said.quoted else turn.prompt
    question = Question.of(prompt.asked) if prompt else None
    if isinstance(question, questions.WhichCalendar) and turn.in_private and question.takes(said):
        return await _answer_with_secret(routes, turn, question, said)
    waiting = _recent_question(turn)
    meant_for = question if said.quoted else waiting if waiting and waiting.takes(said) else None
    reply = await outside.take_stray(turn, said, is_for_another=bool(said.quoted or meant_for))
    if reply and meant_for and turn.in_private:  # so that it can be sent again without the link
        reply.screens = [screen.asking(meant_for) for screen in reply.screens]
    return reply


async def _answer_with_secret(routes: Routes, turn: Turn, question: Question, said: Said) -> Reply:
    """The message is deleted even if it is refused, as when its sender has lost their role."""
    try:
        return await answer(routes, turn, question, said)
    except Refusal as refusal:
        return Reply(Screen(escape(turn.words.refusal(refusal))), deletes=True, taken=False)


async def _heard_before(routes: Routes, turn: Turn, said: Said) -> Reply | None:
    """A message that is delivered again goes where it went before. So does an edit, if that repeats nothing."""
    before = turn.heard
    if said.first_sent:
        return await _edited(routes, turn, said, said.first_sent)
    if before is None:
        return None
    if before.answered:
        return await answer(routes, turn, Question.of(before.answered), said)
    if before.taken or await memory.is_asked_about(turn, said):
        return Reply()
    return await _unasked(routes, turn, said)  # its reply may have been lost


async def _edited(routes: Routes, turn: Turn, said: Said, first_sent: datetime) -> Reply | None:
    before, recent = turn.heard, turn.now - first_sent < ANSWER_WITHIN
    if before is None:
        return None if recent else Reply()
    if said.checksum == before.content or not (said.content is Content.TEXT or said.files):
        return Reply(taken=before.taken)  # Telegram also reports changes that are none of the sender's
    if before.correction and recent:
        return await answer(routes, turn, Question.of(before.correction), said)
    if not before.taken and not before.answered:
        return await _unasked(routes, turn, said)
    if not before.taken and before.answered and await prompts.asking(turn.db, turn.chat, before.answered):
        return await answer(routes, turn, Question.of(before.answered), said)
    return Reply(Screen(turn.words("edit-not-taken"), quotes=said.id))


async def _unasked(routes: Routes, turn: Turn, said: Said) -> Reply:
    for step in (_command, _awaited, _for_the_studio):
        if reply := await step(routes, turn, said):
            return reply
    return Reply(taken=False)


async def _command(routes: Routes, turn: Turn, said: Said) -> Reply | None:
    if not (command := said.content is Content.TEXT and _COMMAND.fullmatch(said.text.strip())):
        return None
    name, addressee, rest = command.groups("")
    if addressee.lower() not in ("", turn.bot_name.lower()):
        return Reply(taken=False)
    if handler := routes.commands.get(name.lower()):
        reply, for_staff = await handler(turn, rest), STAFF.get(name.lower())
        if for_staff and name.lower() != "link":  # which in private is about no one studio
            return await naming_studio(turn, for_staff.right, reply)
        return reply
    unknown = home.way_out(turn.words, turn.known_studio, turn.words("unknown-command"))
    return Reply(unknown if turn.in_private else None, taken=False)


async def _reply(routes: Routes, turn: Turn, said: Said) -> Reply | None:
    """A reply to one of the bot's messages belongs to that message, whatever else is open."""
    if not said.quoted:
        return None
    prompt = await prompts.on(turn.db, turn.chat, said.quoted.message)
    question = Question.of(prompt.asked) if prompt else await _question_on(turn, said.quoted)
    shown = next(((tap.studio, tap.booking) for tap in said.quoted.taps if isinstance(tap, More)), None)
    if shown:  # a card, or a copy of one, has been drawn over whatever it asked
        question = None
    for_colleague = prompt and prompt.was_opened and prompt.person != turn.person.id and not turn.anonymous
    if prompt and for_colleague and said.content is Content.TEXT and question and question.takes(said):
        return _is_it_the_answer(turn, prompt, said, "asked-a-colleague")
    if question and question.takes(said):
        return await _answer_unless_awaited(routes, turn, question, said)
    if card := shown or await cards.booking_at(turn.db, turn.chat, said.quoted.message):
        return await receipts.reply_to_card(await turn.at(card[0]), card[1], said)
    if reply := await receipts.reply_to_contract(turn, said) or await _awaited(routes, turn, said):
        return reply
    if question and question.accepts:
        return await answer(routes, turn, question, said)  # which says what it needs
    if not turn.in_private:
        return Reply(Screen(turn.words("reply-not-taken")), taken=False)
    about = next((tap.studio for tap in said.quoted.taps if tap.studio), None)
    return await _for_the_studio(routes, await turn.at(about) if about else turn, said)


async def _open_question(routes: Routes, turn: Turn, said: Said) -> Reply | None:
    """The question just asked, if it is the latest thing said, and this could be its answer."""
    question, is_latest = _recent_question(turn), turn.prompt and turn.prompt.state is PromptState.LATEST
    if question and (question.expects(said) if is_latest else question.recognises(said)):
        return await _answer_unless_awaited(routes, turn, question, said)
    return None


async def _awaited(_: Routes, turn: Turn, said: Said) -> Reply | None:
    """A file or a contact that something waits for."""
    if not turn.in_private:
        return uploads.in_group(turn, said)
    return (
        await files.take_upload(turn, said)
        or await uploads.take_upload(turn, said)
        or await receipts.take_receipt(turn, said)
        or await contact.take_phone(turn, said)
    )


async def _for_the_studio(routes: Routes, turn: Turn, said: Said) -> Reply | None:
    """Anything else from a client, with the bot's answer if it is a wish. Staff are asked what they meant."""
    if not turn.in_private:
        return None
    turn = await thread.where_it_goes_on(turn, said)
    unfinished, question = await start.unfinished(turn), None if said.quoted else _recent_question(turn)
    could_be = question and said.content is Content.TEXT and question.takes(said)
    if not unfinished and not (turn.known_studio and turn.studio.member(turn.person.id)):
        turn, unclear = await turn.with_plans(), could_be and not isinstance(question, questions.ForStudio)
        return await talk.take_for_studio(turn, said, question if unclear else None, await sentences.answer(turn, said))
    if question and question.accepts and not question.takes(said):
        return await answer(routes, turn, question, said)  # which says what it needs
    if not unfinished:
        return await _from_staff(turn, said)
    if turn.prompt and could_be:
        return _is_it_the_answer(turn, turn.prompt, said, "is-it-the-answer")
    return Reply(*unfinished.screens, taken=False)


async def _from_staff(turn: Turn, said: Said) -> Reply:
    """A wish goes on with their `/new`. Otherwise it is an owner trying out what clients would write."""
    answered = await sentences.answer(turn, said)
    if answered and isinstance(answered.question, questions.Wished) and answered.question.staff:
        return Reply(answered, taken=False)
    reply = await strays.take(turn, said)
    if answered and not reply.screens[0].question:
        reply.screens.append(answered.under(turn.words("wish-as-client")))
    return reply


async def _answer_unless_awaited(routes: Routes, turn: Turn, question: Question, said: Said) -> Reply:
    """What a client sends to a studio in so many words may still be the receipt, or the contact, that it waits for."""
    awaited = None
    if isinstance(question, questions.ForStudio) and said.content is Content.FILE:
        awaited = await receipts.take_receipt(turn, said, addressed_to=question.studio)
    elif isinstance(question, questions.ForStudio) and said.is_own_card:
        awaited = await contact.take_phone(turn, said)
    reply = awaited or await answer(routes, turn, question, said)
    if isinstance(question, questions.ForStudio) and reply.taken and question.studio:
        reply.screens += filter(None, [await sentences.answer(await turn.at(question.studio), said)])
    return reply


def _recent_question(turn: Turn) -> Question | None:
    if turn.in_private and turn.prompt and turn.now - turn.prompt.asked_at < ANSWER_WITHIN:
        return turn.asked(Question)
    return None


async def _question_on(turn: Turn, quoted: Quoted) -> Question | None:
    """The question on a message that has no prompt."""
    match quoted.taps[:1]:  # a message between a client and the studio can be answered for as long as it is there
        case [Answer() as tap] if not isinstance(tap, WriteTo):
            return questions.ForClient(studio=tap.studio, client=tap.client)
        case [WriteBack() as tap]:
            return questions.ForStudio(studio=tap.studio)
    # The bot may have stopped between sending a prompt and noting which message that became.
    unnoted = turn.prompt if turn.prompt and not turn.prompt.message and quoted.message > turn.prompt.after else None
    if not unnoted or turn.now - unnoted.asked_at >= ANSWER_WITHIN:
        return None
    is_card = await cards.booking_at(turn.db, turn.chat, quoted.message)
    return None if is_card else Question.of(unnoted.asked)


def _is_it_the_answer(turn: Turn, prompt: Prompt, said: Said, why_ask: str) -> Reply:
    draft = questions.Unsent(studio=prompt.asked.studio, remarks=(said.remark(),), or_answer=prompt.asked)
    screen = Screen(turn.words(why_ask), quotes=prompt.message, question=draft)
    return Reply(screen.offering({as_answer(turn.words, draft.picked()): said.text}), taken=False)
