"""What one of the staff types in private, in answer to nothing. It goes nowhere until they say where."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from bot.chat import memory, questions
from bot.chat.clients import talk
from bot.chat.clients.screens import talk as screens
from bot.chat.permissions import sent_nowhere
from bot.chat.question import Question
from bot.chat.routes import Routes
from bot.chat.said import Content, Said
from bot.chat.taps.clients import SendTo
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.bookings.model import Client
from core.chat.prompts import ANSWER_WITHIN, Prompt, PromptState
from core.chat.talk import text_of
from core.errors import Refusal
from storage.chat import prompts
from storage.views import account, clients

routes = Routes()

_IN_MIND = timedelta(days=1)
"""For how long a prompt that they have not moved on from is offered."""
_MOST_CLIENTS = 3


async def take(turn: Turn, said: Said) -> Reply:
    """Offer whatever it could be for: a question that they had open, a client, or a studio that they write to."""
    earlier = await talk.unsent_with(turn, said, questions.Stray)
    if earlier and earlier.state is not PromptState.LATEST and not said.first_sent:
        earlier = None  # something has come in between, which this line may be about
    remarks, draft = talk.joined(earlier, said), Question.of(earlier.asked) if earlier else None
    text_of(remarks)  # to refuse before asking, if it will
    meant = await _in_mind(turn, draft.prompts if isinstance(draft, questions.Stray) else ())
    asked = next((prompt for prompt in meant if _could_answer(prompt, said)), None)
    people = await _clients(turn, meant)
    studios = [
        each for each in await account.talking_to(turn.db, turn.account, turn.now) if not each.member(turn.person.id)
    ]
    if not (asked or people or studios):
        formats = turn.words("import-formats") if said.document and turn.viewer.may(Right.DECIDE) else None
        return Reply(sent_nowhere(turn).under(formats), taken=False)
    unsent = questions.Stray(
        studio=turn.studio.number,
        remarks=remarks,
        or_answer=asked.asked if asked else None,
        prompts=tuple(prompt.message for prompt in meant if prompt.message),
    )
    screen = screens.stray(turn.words, unsent, asked.message if asked else None, people, studios)
    in_sight = earlier.message if earlier and earlier.state is PromptState.LATEST else None
    return Reply(screen, onto=in_sight, closes=draft, taken=False)


@routes.tap(SendTo)
async def send_to(turn: Turn, tap: SendTo) -> Reply:
    if not (draft := turn.asked(questions.Stray)):
        return Reply(toast=turn.words.label("pass-on-gone"), alert=True)
    if not tap.client:
        return Reply(sent_nowhere(turn), closes=draft)
    screen = await talk.send_answer(turn, tap.client, draft.remarks)
    await memory.mark_taken(turn, draft.remarks)
    return Reply(screen, closes=draft)


async def _in_mind(turn: Turn, offered: Sequence[int]) -> list[Prompt]:
    """The prompts that a line could answer, newest first. `offered` are those that the line before it could."""

    def is_open(prompt: Prompt) -> bool:
        age = turn.now - prompt.asked_at
        if prompt.state is PromptState.LEFT:
            return prompt.message in offered or (age < ANSWER_WITHIN and not Question.of(prompt.asked).stays)
        return age < _IN_MIND

    return list(filter(is_open, await prompts.in_chat(turn.db, turn.chat)))


def _could_answer(prompt: Prompt, said: Said) -> bool:
    question = Question.of(prompt.asked)
    is_talk = isinstance(question, questions.ForClient | questions.ForStudio)
    return said.content is Content.TEXT and question.takes(said) and not is_talk


async def _clients(turn: Turn, meant: Sequence[Prompt]) -> list[Client]:
    """Those whom they were about to answer come before those who have written since."""
    asked = (Question.of(prompt.asked) for prompt in sorted(meant, key=lambda prompt: not prompt.was_opened))
    wanted = dict.fromkeys((each.studio, each.client) for each in asked if isinstance(each, questions.ForClient))
    found = []
    for studio, client in list(wanted)[:_MOST_CLIENTS]:
        with suppress(Refusal):  # they have lost their role since
            found.append(await clients.client((await turn.at(studio or 0)).viewer, client))
    return [client for client in found if client.person]
