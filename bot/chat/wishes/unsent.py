"""Keeps whatever in a sentence is meant for a person, after a tap has led on from its answer."""

from collections.abc import Sequence

from bot.chat import memory, questions
from bot.chat.clients import talk
from bot.chat.screen import Screen
from bot.chat.turn import Reply, Turn
from bot.chat.wishes.screens import answers as screens
from core.chat.talk import Remark
from core.wishes.context import Context
from core.wishes.leftovers import is_fully_read, unread_words
from core.wishes.reader import Intent, read_message


async def keep(turn: Turn, reply: Reply) -> Reply:
    """If the sentence said more than a wish, the offer to pass that on stays, above the reply."""
    draft = turn.asked(questions.Unsent)
    if not draft or not draft.remarks or type(draft) not in (questions.Unsent, questions.Wished, questions.City):
        return reply
    if not reply.screens or reply.closes or reply.fresh or any(map(_keeps_it, reply.screens)):
        return reply
    turn = await turn.at(draft.studio or 0)
    context = Context.of(turn.studio, turn.now)
    left = _for_a_person(draft.remarks, context)
    left = left and await _not_quoted_yet(turn, left)
    said = [remark.text for remark in left if remark.text]
    if any(unread_words(text, context) for text in said):
        reply.screens.insert(0, await talk.offer_again(turn, tuple(left), screens.not_passed_on(turn.words, said)))
    return reply


def _for_a_person(remarks: Sequence[Remark], context: Context) -> list[Remark]:
    """Those that say more than a wish, and any later word of cancelling or moving, which may correct them."""
    left: list[Remark] = []
    for remark in remarks:
        text = remark.text or ""
        if remark.files or not is_fully_read(text, context) or (left and _changes_a_visit(text, context)):
            left.append(remark)
    return left


def _changes_a_visit(text: str, context: Context) -> bool:
    return any(each.intent in (Intent.CANCEL, Intent.MISS, Intent.MOVE) for each in read_message(text, context))


def _keeps_it(screen: Screen) -> bool:
    """The times for a move keep its wish, but not the sentence."""
    asked = screen.question
    return isinstance(asked, questions.Unsent) and (bool(asked.remarks) or type(asked) is not questions.Wished)


async def _not_quoted_yet(turn: Turn, remarks: list[Remark]) -> list[Remark]:
    """Those of the messages that no other offer quotes. A quote is drawn over the answer that was tapped."""
    others = (each for each in await memory.all_prompts(turn) if not turn.prompt or each.id != turn.prompt.id)
    quotes = (each for each in others if each.asked.kind == questions.Unsent.kind and each.message == each.after)
    quoted = [remark for each in quotes for remark in talk.remarks_of(each)]
    return [remark for remark in remarks if remark not in quoted]
