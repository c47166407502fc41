"""The screen for one reading of a sentence. It only ever shows: holding, moving and cancelling each take a tap."""

from dataclasses import replace

from bot.chat import questions
from bot.chat.booking.picking import choice_of
from bot.chat.booking.requesting import cancel_question, drawn
from bot.chat.booking.screens import home, mine
from bot.chat.passes.buying import shop
from bot.chat.screen import Screen
from bot.chat.turn import Turn
from bot.chat.wishes import suiting
from bot.chat.wishes.rereading import as_move, is_another_time
from bot.chat.wishes.screens import answers as screens
from bot.chat.wishes.visits import held_for_them, may, meant, not_kept, picked, their, to_be_replaced
from core.bookings.model import ACTIVE, REQUESTED, Booking, Origin, Status
from core.bookings.options import Option
from core.money.passes import on_sale
from core.studio.combos import JOIN
from core.studio.model import Studio
from core.wishes.reader import Intent, Reading
from core.wishes.wish import Wish
from storage.views import own


async def to(turn: Turn, reading: Reading, about: int) -> Screen | None:
    """`about` is the booking that the talk is of, if any."""
    match reading.intent:
        case Intent.WHERE:
            return await _where(turn)
        case Intent.HOURS:
            return screens.hours(turn.words, turn.studio, reading.about, turn.now, turn.own_zone)
        case Intent.CANCEL:
            return await _cancelling(turn, reading, about)
        case Intent.MISS:
            return await _missing(turn, reading)
        case Intent.MOVE:
            return await _moving(turn, reading, about)
        case Intent.AGAIN:
            return await _again(turn, reading)
        case Intent.PRICE:
            return await suiting.for_reading(turn, reading)
        case Intent.PASSES:
            return await shop(turn) if on_sale(turn.studio) else None
    if is_another_time(reading, about):
        return await _moving(turn, as_move(reading, about), about)
    return await _booking(turn, reading)


async def _where(turn: Turn) -> Screen:
    """Someone whose visits are all online is after the link."""
    theirs = await their(turn, REQUESTED) if turn.studio.has_online else []
    if theirs and all(each.terms.online for each in theirs):
        return await drawn(turn, theirs[0])
    return screens.where(turn.words, turn.studio)


async def _booking(turn: Turn, reading: Reading) -> Screen | None:
    """Without a service, it is the one that they hold a time for, or else their usual one."""
    for offer in await their(turn, [Status.HELD]) if reading.wish.times else ():
        if meant(turn.studio, [offer], reading.wish, 0):
            return (await drawn(turn, offer)).under(turn.words("wish-offer-open"))
    if reading.wish.times and not reading.among and (old := await to_be_replaced(turn, reading.wish)):
        return await _moving(turn, replace(reading, intent=Intent.MOVE), old.id)
    if not reading.among:
        holds = meant(turn.studio, await held_for_them(turn), Wish(services=reading.wish.services), 0)
        reading = _on_day_of(turn.studio, holds, reading)
    if reading.wish.services or reading.among or not reading.wish.times:
        return await suiting.for_reading(turn, reading)
    offers = (each for each in await their(turn, [Status.HELD]) if each.origin is Origin.WAITLIST)
    if held := await picked(turn) or next(offers, None):
        return await suiting.times(turn, choice_of(turn.studio, held), reading)
    usual = await own.usual(turn.viewer)
    return await suiting.for_reading(turn, _like(turn.studio, reading, usual, by_name=bool(usual and usual.by_choice)))


def _on_day_of(studio: Studio, holds: list[Booking], reading: Reading) -> Reading:
    """An hour with no day is on the day of the time that is held or offered."""
    days = sorted({each.starts_at.astimezone(each.zone_in(studio)).date() for each in holds})
    return replace(reading, wish=reading.wish.by_default_on(*days))


async def _again(turn: Turn, reading: Reading) -> Screen | None:
    last = await own.last_booked(turn.viewer)
    screen = await suiting.for_reading(turn, _like(turn.studio, reading, last, by_name=True))
    return screen and screen.under(None if last else turn.words("wish-no-last-time"))


def _like(studio: Studio, reading: Reading, visit: Booking | None, *, by_name: bool) -> Reading:
    """With an earlier visit's service and specialist, unless the sentence names others."""
    if visit is None or not (service := studio.find_service(visit.service)) or not service.is_bookable():
        return reading
    if reading.wish.specialist and not any(reading.wish.specialist in need for need in studio.needs_of(service)):
        return reading
    who = studio.id_of(studio.picked_code(visit.resources)) if by_name and not reading.wish.services else None
    return replace(reading, wish=reading.wish.after(Wish(services=tuple(visit.service.split(JOIN)), specialist=who)))


async def _cancelling(turn: Turn, reading: Reading, about: int) -> Screen | None:
    words, studio = turn.words, turn.studio
    theirs = [each for each in await their(turn, REQUESTED) if may(turn, Option.WITHDRAW, each)]
    if reading.kept != Wish() and not (theirs := not_kept(studio, theirs, reading)):
        return None
    found, held = meant(studio, theirs, reading.about, about), await picked(turn)
    if held and not about and meant(studio, not_kept(studio, [held], reading), reading.about, 0):
        return screens.let_go(words, held, found)
    if len(found) == 1:
        asked = questions.Wished(studio=studio.number, readings=(reading,), move=found[0].id)
        return (await cancel_question(turn, found[0])).asking(asked)
    if not theirs:
        return home.way_out(words, studio, words("wish-nothing-booked", studio=studio.name))
    return screens.which_to_cancel(words, studio, found or theirs, is_match=bool(found))


async def _missing(turn: Turn, reading: Reading) -> Screen | None:
    """Only where all that they have on that day is a visit, and not a time on offer or one to move to."""
    found = meant(turn.studio, await their(turn, ACTIVE), reading.about, 0)
    if found and all(b.status in REQUESTED and not b.asks_move and may(turn, Option.WITHDRAW, b) for b in found):
        return await _cancelling(turn, replace(reading, intent=Intent.CANCEL), 0)
    return None


async def _moving(turn: Turn, reading: Reading, about: int) -> Screen | None:
    words, studio, theirs = turn.words, turn.studio, await their(turn, REQUESTED)
    theirs = [each for each in theirs if not each.asks_move]
    if reading.kept != Wish() and not (theirs := not_kept(studio, theirs, reading)):
        return None
    if reading.about.specialist and not meant(studio, theirs, reading.about, about):  # `move my haircut to Boris`
        wish = reading.wish.but(specialist=reading.about.specialist)
        reading = replace(reading, wish=wish, about=reading.about.but(specialist=None))
    found = meant(studio, theirs, reading.about, about)
    movable = [each for each in found or theirs if may(turn, Option.MOVE, each)]
    if len(movable) == 1 and found:
        reading = _on_day_of(
            studio, [each for each in await held_for_them(turn) if each.replaces == movable[0].id], reading
        )
        tap = suiting.to_move(studio, movable[0], reading.wish)
        if not reading.wish.specialist and _is_open_to_anyone(turn, tap.move):
            tap = tap.but(who=0)
        return await suiting.times(turn, tap, reading)
    if movable:
        moves = [(each, suiting.to_move(studio, each, reading.wish)) for each in movable]
        return screens.which_to_move(words, studio, moves, reading, is_match=bool(found))
    for stuck in found or theirs:
        screen = mine.with_way_on(words, studio, stuck, await drawn(turn, mine.without_news(stuck)), turn.now)
        return screen.under(words("wish-cannot-move", status=stuck.status))
    afresh = Reading(Intent.BOOK, reading.wish.after(reading.about.but(times=())), among=reading.among)
    times = await _booking(turn, afresh)
    return times and times.under(None if await picked(turn) else words("wish-nothing-to-move", studio=studio.name))


def _is_open_to_anyone(turn: Turn, move: int) -> bool:
    """Whether the times just shown for this move were any specialist's."""
    asked = turn.asked(questions.Wished)
    if not asked or asked.move != move or len(asked.readings) > 1:
        return False
    return asked.readings[0].intent is Intent.MOVE and not asked.readings[0].wish.specialist
