"""The screen for one reading of a sentence. It only ever shows: holding, moving and cancelling each take a tap."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from bot.chat import questions
from bot.chat.booking.picking import choice_of
from bot.chat.booking.requesting import cancel_question, drawn, passes_for
from bot.chat.booking.screens import home, mine
from bot.chat.passes.buying import shop
from bot.chat.screen import Screen
from bot.chat.turn import Turn
from bot.chat.wishes import suiting
from bot.chat.wishes.screens import answers as screens
from core.bookings import lifecycle
from core.bookings.model import ACTIVE, REQUESTED, Booking, Status
from core.bookings.options import Option
from core.money.passes import on_sale
from core.studio.combos import JOIN
from core.studio.model import Studio
from core.wishes.reader import Intent, Reading
from core.wishes.wish import When, Wish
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
    if _is_another_time(reading, about):
        return await _moving(turn, as_move(reading, about), about)
    return await _booking(turn, reading)


async def as_moves(turn: Turn, readings: list[Reading]) -> list[Reading]:
    """`I can't come on monday, how about tuesday?` moves Monday's visit, if they have one and Tuesday is no offer."""
    moves = []
    for reading in readings:
        if reading.intent is not Intent.BOOK or not reading.about.times or reading.among:
            continue
        wish, visit = reading.wish, reading.about.but(services=reading.wish.services)
        booked = [each for each in await _theirs(turn, REQUESTED) if not each.asks_move]
        is_offered = wish.times and _meant(turn.studio, await _theirs(turn, [Status.HELD]), wish, 0)
        if _meant(turn.studio, booked, visit, 0) and not is_offered:
            moves.append(Reading(Intent.MOVE, wish.but(services=()), visit))
    return moves


async def in_place_of_visit(turn: Turn, readings: list[Reading]) -> list[Reading]:
    """`at 6 today instead` moves that day's visit, or their only one, unless a time is held or a move is awaited."""
    theirs = await _theirs(turn, ACTIVE)
    if await _held(turn) or any(each.status is Status.HELD or each.rescue for each in theirs):
        return []
    booked, moves = [each for each in await _theirs(turn, REQUESTED) if not each.asks_move], []
    for reading in readings:
        if reading.intent is not Intent.BOOK or not reading.wish.times or reading.about.times or reading.among:
            continue
        wish, any_day = reading.wish, Wish(services=reading.wish.services)
        that_day = any_day.but(times=tuple(When(days=when.days) for when in wish.times if when.days))
        if that_day.times and _meant(turn.studio, booked, that_day, 0):
            moves.append(Reading(Intent.MOVE, wish.but(services=()), that_day))
        elif len(_meant(turn.studio, booked, any_day, 0)) == 1:
            moves.append(Reading(Intent.MOVE, wish.but(services=()), any_day))
    return moves if len(moves) == len(readings) else []


async def of_their_visits(turn: Turn, readings: list[Reading]) -> list[Reading]:
    """The readings that would move a visit which they have."""
    booked = await _theirs(turn, REQUESTED)
    return [each for each in readings if each.intent is Intent.MOVE and _meant(turn.studio, booked, each.about, 0)]


async def or_cancelling(turn: Turn, readings: list[Reading], about: int) -> list[Reading]:
    """After `cancel saturday`, `no, wednesday` may name another visit to cancel, as well as a day to move to."""
    others = [each for each in await _theirs(turn, REQUESTED) if each.id != about]
    named = (each.wish for each in readings if _is_another_time(each, about))
    cancels = [Reading(Intent.CANCEL, about=wish) for wish in named if _meant(turn.studio, others, wish, 0)]
    return [*cancels, *(as_move(each, about) for each in readings)] if cancels else readings


async def awaits_another(turn: Turn, about: int) -> bool:
    """Whether the studio waits for them to move a visit other than this one."""
    awaited = await _to_be_replaced(turn, Wish())
    return awaited is not None and awaited.id != about


def as_move(reading: Reading, about: int) -> Reading:
    return replace(reading, intent=Intent.MOVE) if _is_another_time(reading, about) else reading


async def is_booked(turn: Turn, reading: Reading) -> bool:
    """Whether they already have what a reading would book, and have not been asked to move it."""
    if reading.intent is not Intent.BOOK or not reading.wish.times:
        return False
    return any(not each.rescue for each in _meant(turn.studio, await _theirs(turn, REQUESTED), reading.wish, 0))


async def days_of_move(turn: Turn, reading: Reading, about: int) -> list[date]:
    """The days of the visit that a reading would move, and of any time held in its place. Of several, the next."""
    if not reading.wish.times or reading.intent not in (Intent.BOOK, Intent.MOVE):
        return []
    theirs = await _theirs(turn, ACTIVE)
    if reading.intent is Intent.MOVE or _is_another_time(reading, about):
        movable = [each for each in theirs if _may(turn, Option.MOVE, each)]
        old = next(iter(_meant(turn.studio, movable, reading.about, about) or movable), None)
    else:
        old = None if reading.among else await _to_be_replaced(turn, reading.wish)
    both = (each for each in theirs if old and old.id in (each.id, each.replaces))
    return [each.starts_at.astimezone(each.zone_in(turn.studio)).date() for each in both]


def _is_another_time(reading: Reading, about: int) -> bool:
    """`could I come at 3 instead?`"""
    is_bare = reading.intent is Intent.BOOK and not (reading.wish.services or reading.among)
    return bool(about and reading.wish.times and is_bare)


async def _where(turn: Turn) -> Screen:
    """Someone whose visits are all online is after the link."""
    theirs = await _theirs(turn, REQUESTED) if turn.studio.has_online else []
    if theirs and all(each.terms.online for each in theirs):
        return await drawn(turn, theirs[0])
    return screens.where(turn.words, turn.studio)


async def _booking(turn: Turn, reading: Reading) -> Screen | None:
    """Without a service, it is the one that they hold a time for, or else their usual one."""
    for offer in await _theirs(turn, [Status.HELD]) if reading.wish.times else ():
        if _meant(turn.studio, [offer], reading.wish, 0):
            return (await drawn(turn, offer)).under(turn.words("wish-offer-open"))
    if reading.wish.times and not reading.among and (old := await _to_be_replaced(turn, reading.wish)):
        return await _moving(turn, replace(reading, intent=Intent.MOVE), old.id)
    if not reading.among:
        holds = _meant(turn.studio, await _holds(turn), Wish(services=reading.wish.services), 0)
        reading = _on_day_of(turn.studio, holds, reading)
    if reading.wish.services or reading.among or not reading.wish.times:
        return await suiting.for_reading(turn, reading)
    if held := await _held(turn):
        return await suiting.times(turn, choice_of(turn.studio, held), reading)
    usual = await own.usual(turn.viewer)
    return await suiting.for_reading(turn, _like(turn.studio, reading, usual, by_name=bool(usual and usual.by_choice)))


def _on_day_of(studio: Studio, holds: list[Booking], reading: Reading) -> Reading:
    """An hour with no day is on the day of the time that is held or offered."""
    days = sorted({each.starts_at.astimezone(each.zone_in(studio)).date() for each in holds})
    if not (days and reading.wish.times):
        return reading
    held = Wish.on(*days)
    return replace(reading, wish=reading.wish.after(held))


async def _to_be_replaced(turn: Turn, wish: Wish) -> Booking | None:
    """The visit that the studio has asked them to move. One with an open offer goes first.

    A time that they have picked goes before all, unless the offer came after it.
    """
    theirs, held = await _theirs(turn, ACTIVE), await _held(turn)
    offered = {each.replaces for each in theirs if each.status is Status.HELD and not (held and held.id >= each.id)}
    answered = {each.replaces for each in theirs if each.asks_move}
    found = [
        each
        for each in _meant(turn.studio, theirs, Wish(services=wish.services), 0)
        if (each.id in offered or (each.rescue and not held))
        and each.id not in answered
        and _may(turn, Option.MOVE, each)
    ]
    return min(found, key=lambda each: each.id not in offered, default=None)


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
    theirs = [each for each in await _theirs(turn, REQUESTED) if _may(turn, Option.WITHDRAW, each)]
    if reading.kept != Wish() and not (theirs := _not_kept(studio, theirs, reading)):
        return None
    found, held = _meant(studio, theirs, reading.about, about), await _held(turn)
    if held and not about and _meant(studio, _not_kept(studio, [held], reading), reading.about, 0):
        return screens.let_go(words, held, found)
    if len(found) == 1:
        asked = questions.Wished(studio=studio.number, readings=(reading,), move=found[0].id)
        return (await cancel_question(turn, found[0])).asking(asked)
    if not theirs:
        return home.way_out(words, studio, words("wish-nothing-booked", studio=studio.name))
    return screens.which_to_cancel(words, studio, found or theirs, is_match=bool(found))


async def _missing(turn: Turn, reading: Reading) -> Screen | None:
    """Only where all that they have on that day is a visit, and not a time on offer or one to move to."""
    found = _meant(turn.studio, await _theirs(turn, ACTIVE), reading.about, 0)
    if found and all(b.status in REQUESTED and not b.asks_move and _may(turn, Option.WITHDRAW, b) for b in found):
        return await _cancelling(turn, replace(reading, intent=Intent.CANCEL), 0)
    return None


async def _moving(turn: Turn, reading: Reading, about: int) -> Screen | None:
    words, studio, theirs = turn.words, turn.studio, await _theirs(turn, REQUESTED)
    theirs = [each for each in theirs if not each.asks_move]
    if reading.kept != Wish() and not (theirs := _not_kept(studio, theirs, reading)):
        return None
    if reading.about.specialist and not _meant(studio, theirs, reading.about, about):  # `move my haircut to Boris`
        wish = reading.wish.but(specialist=reading.about.specialist)
        reading = replace(reading, wish=wish, about=reading.about.but(specialist=None))
    found = _meant(studio, theirs, reading.about, about)
    movable = [each for each in found or theirs if _may(turn, Option.MOVE, each)]
    if len(movable) == 1 and found:
        reading = _on_day_of(studio, [each for each in await _holds(turn) if each.replaces == movable[0].id], reading)
        tap = suiting.to_move(studio, movable[0], reading.wish)
        if not reading.wish.specialist and _is_open_to_anyone(turn, tap.move):
            tap = tap.but(who=0)
        return await suiting.times(turn, tap, reading)
    if movable:
        moves = [(each, suiting.to_move(studio, each, reading.wish)) for each in movable]
        return screens.which_to_move(words, studio, moves, reading, is_match=bool(found))
    for stuck in found or theirs:
        why = words("wish-cannot-move", status=stuck.status)
        return mine.opened(words, studio, stuck, await passes_for(turn, stuck), turn.now).under(why)
    afresh = Reading(Intent.BOOK, reading.wish.after(reading.about.but(times=())), among=reading.among)
    screen = await _booking(turn, afresh)
    return screen and screen.under(None if await _held(turn) else words("wish-nothing-to-move", studio=studio.name))


def _is_open_to_anyone(turn: Turn, move: int) -> bool:
    """Whether the times just shown for this move were any specialist's."""
    asked = turn.asked(questions.Wished)
    if not asked or asked.move != move or len(asked.readings) > 1:
        return False
    return asked.readings[0].intent is Intent.MOVE and not asked.readings[0].wish.specialist


async def _theirs(turn: Turn, statuses: Collection[Status]) -> list[Booking]:
    plans = await turn.plans()
    return [each for _, each in plans.booked if each.studio == turn.studio.number and each.status in statuses]


async def _held(turn: Turn) -> Booking | None:
    """The time that they have picked here, and not sent yet."""
    return next((each for _, each in (await turn.plans()).picked if each.studio == turn.studio.number), None)


async def _holds(turn: Turn) -> list[Booking]:
    """The time that they have picked, or else those on offer to them."""
    held = await _held(turn)
    return [held] if held else await _theirs(turn, [Status.HELD])


def _not_kept(studio: Studio, bookings: list[Booking], reading: Reading) -> list[Booking]:
    kept = _meant(studio, bookings, reading.kept, 0) if reading.kept != Wish() else []
    return [each for each in bookings if each not in kept]


def _may(turn: Turn, option: Option, booking: Booking) -> bool:
    return option in lifecycle.options(turn.studio, booking, turn.actor, turn.now)


def _meant(studio: Studio, bookings: list[Booking], named: Wish, about: int) -> list[Booking]:
    """The bookings that a sentence names. The one that the talk is of goes before the others."""
    found = [
        each
        for each in bookings
        if named.suits(each.starts_at, each.zone_in(studio))
        and set(named.services) <= set(each.service.split(JOIN))
        and named.specialist in (None, *each.resources)
    ]
    return [each for each in found if each.id == about] or found
