"""Whose clock a sentence is read by: the studio's or, for what is online, its writer's own."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat import questions
from bot.chat.turn import Turn
from core.studio.combos import JOIN
from core.wishes.context import Context
from core.wishes.reader import Intent, Reading, read_message


async def context_for(turn: Turn, text: str, earlier: questions.Wished | None) -> Context:
    return _context(turn, text, await _services_of_talk(turn, earlier))


def on_own_clock(turn: Turn, asked: questions.Wished) -> Reading:
    """A wish that was read before its writer's zone was known, whose `tomorrow` may not be the studio's."""
    [reading] = asked.readings
    texts = (remark.text or "" for remark in reversed(asked.remarks))
    anew = next(filter(None, (read_message(text, _context(turn, text, reading.wish.services)) for text in texts)), [])
    if len(anew) == 1 and anew[0].wish.times:
        return replace(reading, wish=anew[0].wish.only_times().after(reading.wish))
    return reading


def _context(turn: Turn, text: str, of_talk: Sequence[str]) -> Context:
    """On the writer's own clock, unless it is about visits in person: those that it names, or else those `of_talk`."""
    studio = turn.studio
    if studio.has_online and turn.own_zone:
        own = Context.of(studio, turn.now, turn.own_zone)
        readings = read_message(text, own)
        named = [key for each in readings for key in (*each.wish.services, *each.about.services, *each.among)]
        services = [studio.services[key] for key in named or of_talk if key in studio.services]
        asks_hours = any(each.intent is Intent.HOURS for each in readings)
        if studio.is_only_online or (not asks_hours and (not services or any(each.online for each in services))):
            return own
    return Context.of(studio, turn.now)


async def _services_of_talk(turn: Turn, earlier: questions.Wished | None) -> Sequence[str]:
    """Those that were just asked for, or else those that they have booked here. Only a second clock makes it matter."""
    if earlier and earlier.readings[0].wish.services:
        return earlier.readings[0].wish.services
    if not (turn.studio.has_online and turn.person.timezone):
        return ()
    booked = (each for _, each in (await turn.plans()).booked)
    return [key for each in booked if each.studio == turn.studio.number for key in each.service.split(JOIN)]
