"""A client's own words and files go to the desk, and the desk's go back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot import facts
from bot.chat import memory, questions
from bot.chat.booking.screens import home
from bot.chat.clients.screens import talk as screens
from bot.chat.clients.screens.client_cards import whom
from bot.chat.permissions import staff_viewer, with_right
from bot.chat.question import Question
from bot.chat.routes import Routes
from bot.chat.said import Content, Said
from bot.chat.screen import Screen, ask, back
from bot.chat.taps.booking import Services
from bot.chat.taps.clients import Answer, PassOn, WriteBack, WriteTo
from bot.chat.turn import Reply, Turn
from bot.i18n import Html, escape, lines
from core.access import Right
from core.bookings.model import Status
from core.chat.prompts import ANSWER_WITHIN, Prompt, PromptState
from core.chat.talk import Remark, text_of
from core.clients.erasure import unerased
from core.errors import Refusal
from core.studio.model import Studio
from core.wishes.context import Context
from core.wishes.leftovers import is_fully_read
from core.wishes.reader import Intent
from storage.actions import talk
from storage.chat import prompts
from storage.views import account, clients, money, own

visitor = Routes()
staff = Routes(in_groups=True)

_MOST_OPEN = 3


async def take_for_studio(turn: Turn, said: Said, unclear: Question | None, answer: Screen | None) -> Reply:
    """Take what nothing else wanted. In an open conversation it goes at once, and otherwise the client is asked.

    `unclear` is an open question that it may or may not answer, and `answer` is what the bot can say to it itself.
    """
    talking = await account.talking_to(turn.db, turn.account, turn.now)
    studios = _distinct([turn.known_studio, *talking])
    if not studios:
        return Reply(home.way_out(turn.words, None, turn.words("stray")), taken=False)
    turn, has_choice = turn.within(studios[0]), len(studios) > 1
    if not has_choice and not await _may_write(turn):
        refused = home.way_out(turn.words, turn.studio, turn.words("cannot-pass-on"))
        return Reply(await _with_open(turn, refused, answer), answer, taken=False)
    text_of([said.remark()])  # to refuse before asking, if it will
    earlier = await unsent_with(turn, said, questions.Unsent, questions.Wished)
    draft, in_sight = _draft(earlier, said, answer)
    remarks, headline = _with_room(turn, joined(earlier, said)), await _reminder(turn, said, answer)
    if not unclear and said.content is Content.TEXT and remarks[-1].text:
        unclear = await _still_unclear(turn, earlier, said)
    if not _fits(remarks):
        remarks, headline, in_sight = remarks_of(earlier), turn.words("pass-on-full"), None
    elif talking and not (has_choice or unclear or said.first_sent or await _may_mean_work(turn)):
        try:
            await _send(turn, await memory.unsent(turn, remarks))
            sent = Screen(turn.words("passed-on-too", studio=turn.studio.name))
            return Reply(await _with_open(turn, sent.under(headline), answer), answer, closes=draft)
        except Refusal as refusal:  # it is kept, for a tap to send later
            headline = escape(turn.words.refusal(refusal))
    screen = screens.offer(turn.words, await _with_their_own(turn, studios), remarks, unclear, answer)
    return Reply(await _with_open(turn, screen.under(headline), answer), onto=in_sight, closes=draft, taken=False)


async def offer_again(turn: Turn, remarks: tuple[Remark, ...], screen: Screen) -> Screen:
    """A screen that takes an offer's place, with the buttons that pass its messages on."""
    talking = await account.talking_to(turn.db, turn.account, turn.now)
    return screens.offer(turn.words, await _with_their_own(turn, [turn.studio, *talking]), remarks, None, screen)


async def _with_their_own(turn: Turn, studios: Sequence[Studio]) -> list[Studio]:
    """These studios, and any others where they are booked."""
    plans = await turn.plans()
    return _distinct([*studios, *(studio for studio, _ in plans.booked)])


def _draft(earlier: Prompt | None, said: Said, answer: Screen | None) -> tuple[Question | None, int | None]:
    """The earlier offer that a new one closes, and its message if it can be redrawn. An answer's buttons stay."""
    draft = Question.of(earlier.asked) if earlier else None
    if not earlier or (isinstance(draft, questions.Wished) and not said.first_sent):
        return None, None
    in_sight = earlier.state is PromptState.LATEST and (said.first_sent or not answer)
    return draft if in_sight or not answer else None, earlier.message if in_sight else None


async def _still_unclear(turn: Turn, earlier: Prompt | None, said: Said) -> Question | None:
    """The open question that the message before this one may have answered, as this one may."""
    draft = Question.of(earlier.asked) if earlier else None
    asked = draft.or_answer if isinstance(draft, questions.Unsent) else None
    if asked and Question.of(asked).takes(said) and await prompts.asking(turn.db, turn.chat, asked):
        return Question.of(asked)
    return None


def _with_room(turn: Turn, remarks: tuple[Remark, ...]) -> tuple[Remark, ...]:
    """Where there are too many to pass on, the oldest sentences that the bot has read in full make way."""
    if _fits(remarks):
        return remarks
    kept, context = list(remarks), Context.of(turn.studio, turn.now)
    for remark in remarks[:-1]:
        if not (_fits(kept) or remark.files) and is_fully_read(remark.text or "", context):
            kept.remove(remark)
    return tuple(kept)


def _fits(remarks: Sequence[Remark]) -> bool:
    try:
        text_of(remarks)
    except Refusal:
        return False
    return True


@visitor.tap(PassOn)
async def pass_on(turn: Turn, tap: PassOn) -> Reply:
    draft = turn.asked(questions.Unsent)
    if not draft or all(remark.message != tap.message for remark in draft.remarks):
        return Reply(toast=turn.words.label("pass-on-gone"), alert=True)
    if unsent := await memory.unsent(turn, draft.remarks):  # a later offer may have had them too
        await _send(turn, unsent)
    more = questions.MoreFiles(studio=tap.studio) if isinstance(draft, questions.WhichFile) else None
    sent = home.way_out(turn.words, turn.studio, turn.words("passed-on")).asking(more)
    return Reply(await _with_open(turn, sent), closes=draft)


@visitor.tap(WriteBack)
async def write_back(turn: Turn, tap: WriteBack) -> Reply:
    if not await _may_write(turn):
        return Reply(toast=turn.words.label("cannot-write"), alert=True)
    text, way_back = turn.words("type-question", studio=turn.studio.name), back(turn.words, Services(studio=tap.studio))
    return Reply(Screen(text, [[way_back]], question=questions.ForStudio(studio=tap.studio)), fresh=True)


@visitor.answer(questions.ForStudio)
async def take_question(turn: Turn, _: questions.ForStudio, said: Said) -> Reply:
    was_open = turn.studio.number in [each.number for each in await account.talking_to(turn.db, turn.account, turn.now)]
    await talk.ask(turn.call, [said.remark()])
    sent = Screen(turn.words("passed-on-too" if was_open else "passed-on", studio=turn.studio.name))
    return Reply(await _with_open(turn, sent))


@staff.tap(WriteTo)
@staff.tap(Answer)
async def ask_for_answer(turn: Turn, tap: Answer) -> Reply:
    client = unerased(await clients.client(staff_viewer(turn), tap.client))
    if not await clients.is_reachable(turn.viewer, client.id):
        return Reply(Screen(turn.words("cannot-write-to", whom=whom(turn.words, client))), fresh=True)
    text = lines(turn.words("type-answer"), whom(turn.words, client))
    return Reply(ask(turn.account, text, questions.ForClient(studio=tap.studio, client=client.id)), fresh=True)


@staff.answer(questions.ForClient)
async def take_answer(turn: Turn, question: questions.ForClient, said: Said) -> Reply:
    return Reply(await send_answer(turn, question.client, [said.remark()]))


async def send_answer(turn: Turn, client_id: int, remarks: Sequence[Remark]) -> Screen:
    client = await clients.client(staff_viewer(turn), client_id)
    if not await clients.is_reachable(turn.viewer, client.id):
        return Screen(turn.words("answer-unreachable", whom=whom(turn.words, client)))
    await talk.answer(turn.call, client.id, remarks)
    more = questions.ForClient(studio=client.studio, client=client.id, sent=True)
    return Screen(turn.words("answer-sent", name=client.name), question=more)


async def _send(turn: Turn, remarks: Sequence[Remark]) -> None:
    await talk.ask(turn.call, remarks)
    await memory.mark_taken(turn, remarks)


async def unsent_with(turn: Turn, said: Said, *kinds: type[questions.Unsent]) -> Prompt | None:
    """The unanswered offer that a message belongs with: the one that has it already, or the one just made."""
    for prompt in await memory.all_prompts(turn):
        if all(prompt.asked.kind != kind.kind for kind in kinds) or not remarks_of(prompt):
            continue
        in_a_row = prompt.state is not PromptState.LEFT and turn.now - prompt.asked_at < ANSWER_WITHIN
        if in_a_row or said.id in [remark.message for remark in remarks_of(prompt)]:
            return prompt
    return None


def remarks_of(prompt: Prompt | None) -> tuple[Remark, ...]:
    question = Question.of(prompt.asked) if prompt else None
    return question.remarks if isinstance(question, questions.Unsent) else ()


def joined(earlier: Prompt | None, said: Said) -> tuple[Remark, ...]:
    """An edit takes the place of its message's text. It brings only one of an album's pages, so those stay."""
    remarks = {remark.message: remark for remark in remarks_of(earlier)}
    new = said.remark()
    remarks[said.id] = replace(remarks[said.id], text=new.text) if said.id in remarks else new
    return tuple(remarks.values())


async def _reminder(turn: Turn, said: Said, answer: Screen | None) -> Html | None:
    """What the client may believe that the message has done."""
    if not said.files:
        return None if answer else await _not_cancelled(turn)
    billed = await account.billed(turn.db, turn.account, turn.now)
    passes = await money.in_hand(turn.db, turn.account, turn.now)
    has_order = any(held.takes_receipt and not held.waits_for_staff for _, held in passes)
    return turn.words("no-receipt-yet") if has_order or any(each.awaits_receipt for _, each in billed) else None


async def _not_cancelled(turn: Turn) -> Html | None:
    """For a `yes` under the question whether to cancel, which only its button answers."""
    asked = turn.asked(questions.Wished)
    if not asked or any(each.intent is not Intent.CANCEL for each in asked.readings):
        return None
    for studio, each in (await turn.plans()).booked:
        if each.id == asked.move:
            words = turn.within(studio).words.about(each)
            return words("not-cancelled-yet", what=facts.brief_for_client(words, each))
    return None


async def _with_open(turn: Turn, screen: Screen, answer: Screen | None = None) -> Screen:
    """A screen under whatever runs out unless the client taps it, since no message accepts anything."""
    plans = await turn.plans()
    held = [(studio, each) for studio, each in (*plans.booked, *plans.picked) if each.status is Status.HELD]
    for studio, each in reversed(held[:_MOST_OPEN]):
        if not (answer and answer.hold and answer.hold.id == each.id):
            screen = screens.still_open(turn.within(studio).words, each, screen, is_answered=bool(answer))
    return screen


async def _may_write(turn: Turn) -> bool:
    return bool(turn.studio.alert_chats) and not (await own.profile(turn.viewer)).banned


async def _may_mean_work(turn: Turn) -> bool:
    """Someone who is staff elsewhere is asked each time, unless this studio has only just written to them."""
    return turn.just_wrote != turn.studio.number and bool(await with_right(turn, Right.BELONG))


def _distinct(studios: Iterable[Studio | None]) -> list[Studio]:
    return list({studio.number: studio for studio in studios if studio}.values())
