"""What a sentence goes on from: the answer just given, or the message that it quotes."""

from dataclasses import replace

from bot.chat import questions
from bot.chat.question import Question
from bot.chat.said import Said
from bot.chat.taps.booking import Calendar, Cancel, Choice, Hold, Move, Specialists
from bot.chat.turn import Turn
from core.bookings.model import Status
from core.chat.prompts import ANSWER_WITHIN, PromptState
from core.wishes.asking import says_another
from core.wishes.reader import Intent, Reading
from core.wishes.shared import shared_by
from core.wishes.wish import Wish
from storage.chat import prompts


async def where_it_goes_on(turn: Turn, said: Said) -> Turn:
    """The turn within the studio of the answer just given, which need not be the one that they opened last."""
    asked = None if said.quoted else _just_asked(turn)
    return await turn.at(asked.studio) if asked and asked.studio else turn


async def earlier(turn: Turn, said: Said) -> questions.Wished | None:
    """What a message adds to: the answer, booking or times that it quotes, or else the answer just given."""
    here, asked = turn.studio.number, _just_asked(turn)
    if asked and await _is_offered_since(turn, asked):
        asked = None
    if said.quoted:
        prompt = await prompts.on(turn.db, turn.chat, said.quoted.message)
        quoted = Question.of(prompt.asked) if prompt else None
        asked = quoted if isinstance(quoted, questions.Wished) else _on_screen(turn, said) or asked
    if not asked or asked.studio != here:
        return None
    shared = shared_by(asked.readings)
    if asked.move and says_another(said.text):
        return questions.Wished(studio=here, readings=(Reading(Intent.BOOK, shared.wish.but(times=())),))
    return asked.model_copy(update={"readings": (shared,)})


async def _is_offered_since(turn: Turn, asked: questions.Wished) -> bool:
    """Whether the studio has offered a new time for another visit since that answer, and so changed the subject."""
    if not turn.prompt or turn.prompt.state is not PromptState.OVERTAKEN or asked.staff:
        return False
    offers = (each for _, each in (await turn.plans()).booked if each.status is Status.HELD)
    return any(each.replaces not in (None, asked.move) and each.created_at >= turn.prompt.asked_at for each in offers)


def _just_asked(turn: Turn) -> questions.Wished | None:
    is_recent = turn.prompt and turn.prompt.state is not PromptState.LEFT
    is_recent = is_recent and turn.prompt and turn.now - turn.prompt.asked_at < ANSWER_WITHIN
    return turn.asked(questions.Wished) if is_recent else None


def _on_screen(turn: Turn, said: Said) -> questions.Wished | None:
    """The booking or the service that a quoted message's buttons are about."""
    taps = said.quoted.taps if said.quoted else ()
    picked = next((tap for tap in taps if isinstance(tap, Hold | Calendar | Specialists)), None)  # others change it
    for tap in taps:
        if isinstance(tap, Move | Cancel):
            return questions.Wished(studio=tap.studio, readings=(Reading(Intent.BOOK),), move=tap.booking)
        if isinstance(tap, Choice) and not tap.staff and tap.service == _only_service(said):
            shown = Wish(services=tuple(filter(None, map(turn.studio.id_of, tap.services))))
            if picked:
                shown = shown.but(specialist=turn.studio.id_of(picked.who), length=picked.length)
            reading = Reading(Intent.MOVE if tap.move else Intent.BOOK, shown)
            return questions.Wished(studio=tap.studio, readings=(reading,), move=tap.move)
    return None


def _only_service(said: Said) -> int | None:
    """The service of a quoted screen of times. A list of services has none."""
    services = {tap.service for tap in said.quoted.taps if isinstance(tap, Choice)} if said.quoted else set()
    return services.pop() if len(services) == 1 else None


def going_on(readings: list[Reading], asked: questions.Wished | None) -> list[Reading]:
    """With what they leave out taken from what was asked before."""
    return [_after(each, asked.readings[0]) for each in readings] if asked else readings


def _after(reading: Reading, before: Reading) -> Reading:
    """`saturday, then?` keeps the service that was asked for, and goes on with a move unless it names another."""
    if reading.intent not in (Intent.BOOK, Intent.PRICE):
        return reading
    names_one = reading.wish.services or reading.among
    wish = reading.wish.after(before.wish.but(services=()) if names_one else before.wish)
    is_same = not names_one or (not reading.among and reading.wish.services == before.wish.services)
    if (before.intent, reading.intent) == (Intent.MOVE, Intent.BOOK) and is_same:
        return replace(before, wish=wish)
    return replace(reading, wish=wish, among=reading.among or (() if wish.services else before.among))
