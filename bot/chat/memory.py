"""What the chat remembers from one update to the next: its prompts, and what became of each message."""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from bot.chat.question import Question
from bot.chat.said import Content, Said
from bot.chat.screen import Screen
from bot.chat.turn import Reply, Turn
from core.bookings.stamps import stamp
from core.chat.prompts import ANSWER_WITHIN, Heard, Prompt, PromptState
from core.chat.talk import Remark
from storage.chat import cards, heard, prompts
from storage.chat.heard import Posting
from storage.db.database import Database

_PEOPLE_IN_MIND = 1000
T = TypeVar("T")


class _ByPerson(OrderedDict[int, T]):
    """Something about each of the people who were here last."""

    def note(self, person: int, value: T) -> None:
        self[person] = value
        self.move_to_end(person)
        if len(self) > _PEOPLE_IN_MIND:
            self.popitem(last=False)


class DoubleTaps:
    """Keeps each person's last tap that posted something: in memory, or in the database if workers have to share it."""

    def __init__(self, *, shared: bool) -> None:
        self._shared = shared
        self._last = _ByPerson[Posting]()

    def see(self, person: int, button: str | None) -> None:
        """The same tap with something else in between is no double tap, however quick. Only a lone worker can tell."""
        if (last := self._last.get(person)) and last.button != button:
            del self._last[person]

    async def is_double(self, turn: Turn, query: str, button: str) -> bool:
        """Note a tap that posts something. True if another tap on the same button has only just done so."""
        person, posting = turn.person.id, Posting(button, query, turn.now.timestamp())
        if self._shared:
            last = await heard.swap_posting(turn.db, turn.chat, person, posting, turn.now)
        else:
            last = self._last.get(person)
            self._last.note(person, posting)
        return bool(last and posting.doubles(last))


class Pickers:
    """Keeps what each person has picked on their last screen: in memory, or as a prompt if workers have to share it."""

    def __init__(self, *, shared: bool) -> None:
        self._shared = shared
        self._last = _ByPerson[tuple[Question, datetime]]()

    def see(self, turn: Turn, reply: Reply) -> None:
        """Note a reply before it is kept. Any other screen takes a picker's place."""
        if not (turn.in_private and reply.screens):
            return
        self._last.pop(turn.person.id, None)
        last = reply.screens[-1]
        if last.question or not last.so_far:
            return
        if self._shared:
            reply.screens[-1] = last.asking(last.so_far)
        else:
            self._last.note(turn.person.id, (last.so_far, turn.now))

    def prompt(self, turn: Turn, said: Said) -> Prompt | None:
        """The picker that a sentence is typed under, as if it were stored. Notices may have come since."""
        last = self._last.get(turn.person.id) if turn.in_private and said.content is Content.TEXT else None
        if not last or turn.now - last[1] >= ANSWER_WITHIN:
            return None
        asked, state = last[0].stored(), PromptState.OVERTAKEN
        return Prompt(chat=turn.chat, person=turn.person.id, asked=asked, state=state, asked_at=last[1])


async def tapped_prompt(turn: Turn) -> Prompt | None:
    if turn.message is None or (turn.in_private and not turn.person.is_asked):
        return None
    if prompt := await prompts.on(turn.db, turn.chat, turn.message):
        return prompt
    latest = await current_prompt(turn) if turn.in_private else None
    # Its message is not noted yet, or has been only since the first look.
    return latest if latest and latest.message in (None, turn.message) and turn.message >= latest.after else None


async def current_prompt(turn: Turn) -> Prompt | None:
    if turn.in_private and not turn.person.is_asked:
        return None
    return await prompts.current(turn.db, turn.chat, turn.person.id)


async def all_prompts(turn: Turn) -> list[Prompt]:
    """Newest first."""
    return [] if turn.in_private and not turn.person.is_asked else await prompts.in_chat(turn.db, turn.chat)


async def is_asked_about(turn: Turn, said: Said) -> bool:
    """Whether the chat has a question that this message led to. Then only its sender may say what it is."""
    return any(prompt.after == said.id and prompt.message for prompt in await all_prompts(turn))


async def keep(turn: Turn, reply: Reply, said: Said | None = None) -> None:
    """Store, in one commit, the questions that a reply asks and closes, and what became of the message."""
    asks = any(screen.question for screen in reply.screens)
    moves_on = bool(reply.screens) and (turn.person.is_asked if turn.in_private else asks)
    replaced = turn.prompt if reply.onto else None
    outcome = _outcome(turn, reply, said) if said else None
    if not (asks or moves_on or replaced or outcome or reply.closes):
        return
    async with turn.db.writing() as tx:
        if replaced:
            await prompts.drop(tx, replaced.id)
        if reply.closes:
            await prompts.close(tx, turn.chat, reply.closes.stored())
        if moves_on:
            await prompts.leave(tx, turn.chat, turn.person.id)
        for place, screen in enumerate(reply.screens):
            if screen.question:
                prompt = _prompt(turn, screen.question, screen)
                if reply.screens[place + 1 :] and not screen.question.accepts:  # so that no answer is drawn over it
                    prompt = replace(prompt, state=PromptState.OVERTAKEN)
                reply.prompts[place] = await prompts.add(tx, prompt)
        if said and outcome:
            await heard.keep(turn.db, tx, turn.chat, said.id, outcome, turn.now)
            for page in said.ids[1:]:
                await heard.keep(turn.db, tx, turn.chat, page, Heard(taken=True, content=stamp("")), turn.now)


async def mark_taken(turn: Turn, remarks: Iterable[Remark]) -> None:
    """A button has dealt with these messages, so neither an edit nor a second delivery may do it again."""
    async with turn.db.writing() as tx:
        for remark in remarks:
            before = await heard.of(tx, turn.chat, remark.message) or Heard(taken=False)
            await heard.keep(
                turn.db, tx, turn.chat, remark.message, replace(before, taken=True, passed_on=True), turn.now
            )


async def unsent(turn: Turn, remarks: Iterable[Remark]) -> list[Remark]:
    """Those of the messages that no offer has passed on yet."""
    outcomes = [(remark, await heard.of(turn.db, turn.chat, remark.message)) for remark in remarks]
    return [remark for remark, before in outcomes if not (before and before.passed_on)]


async def message_asking(db: Database, chat: int, question: Question) -> int | None:
    prompt = await prompts.asking(db, chat, question.stored())
    return prompt.message if prompt else None


async def note_reply(db: Database, screen: Screen, prompt: int | None, message: int) -> None:
    """Note which message one of a reply's screens has become."""
    hold = screen.hold if screen.hold and screen.hold.shown_in != message else None
    if prompt or hold:
        async with db.writing() as tx:
            if prompt:
                await prompts.bind(tx, prompt, message)
            if hold:
                await cards.note_hold(tx, hold.id, message)


async def note_notice(turn: Turn, screen: Screen, messages: Sequence[int]) -> None:
    """Note a notice that has been posted. It may be replied to, but the next message is never taken for its answer."""
    if not (screen.question or screen.hold or (turn.in_private and turn.person.is_asked)):
        return
    async with turn.db.writing() as tx:
        await prompts.overtake(tx, turn.chat)
        if screen.hold:
            await cards.note_hold(tx, screen.hold.id, messages[0])
        if screen.question:
            prompt = replace(_prompt(turn, screen.question, screen), state=PromptState.NOTICE)
            for message in messages:
                await prompts.add(tx, replace(prompt, message=message))


def _prompt(turn: Turn, question: Question, screen: Screen) -> Prompt:
    person, after = turn.person.id or None, turn.message or 0
    return Prompt(
        chat=turn.chat, after=after, person=person, asked=question.stored(), choices=screen.choices, asked_at=turn.now
    )


def _outcome(turn: Turn, reply: Reply, said: Said) -> Heard | None:
    """None where there is nothing to add: for a command, which can be repeated, and for what had no answer."""
    redelivered = turn.heard and not said.first_sent
    silent = not reply.screens and (turn.heard or not (turn.in_private or reply.answered))
    if redelivered or silent or (said.text.startswith("/") and reply.taken and not (reply.answered or turn.heard)):
        return None
    answered, correction = (each.stored() if each else None for each in (reply.answered, reply.correction))
    if turn.heard and turn.heard.taken:  # an edit, which undoes nothing
        return replace(turn.heard, content=said.checksum)
    return Heard(reply.taken, said.checksum, answered, correction)
