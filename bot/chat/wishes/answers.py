"""Answers a sentence with a screen. It only ever shows: holding, moving and cancelling each take a tap."""

from dataclasses import replace

from bot.chat import questions
from bot.chat.booking.picking import choice_of
from bot.chat.booking.requesting import series_of
from bot.chat.booking.screens import home, mine
from bot.chat.permissions import for_command
from bot.chat.review.staff_booking import pick_service
from bot.chat.routes import Routes
from bot.chat.said import Content, Said
from bot.chat.screen import Screen
from bot.chat.taps.booking import Cancel, Choice, Move
from bot.chat.taps.review import New
from bot.chat.taps.wishes import Meant
from bot.chat.turn import Reply, Turn
from bot.chat.wishes import suiting
from bot.chat.wishes.screens import answers as screens
from core.bookings import lifecycle
from core.bookings.model import REQUESTED, Booking, Origin, Status
from core.bookings.options import Option
from core.chat.prompts import ANSWER_WITHIN, PromptState
from core.studio.combos import JOIN
from core.studio.model import Studio
from core.wishes.context import Context
from core.wishes.reader import Intent, Reading, read_message
from core.wishes.wish import Wish
from storage.views import account, own

routes = Routes(in_groups=True)


async def to(turn: Turn, said: Said) -> Screen | None:
    """None for a message that asks for nothing that the bot can show."""
    if said.content is not Content.TEXT or not (turn.known_studio and turn.studio.alert_chats):
        return None
    readings = read_message(said.text, Context.of(turn.studio, turn.now))
    taps = [tap for tap in said.quoted.taps if tap.studio == turn.studio.number] if said.quoted else []
    about = next((tap.booking for tap in taps if isinstance(tap, Move | Cancel)), 0)
    if (earlier := _just_asked(turn, said)) and all(each.intent is Intent.BOOK for each in readings):
        readings, about = [_going_on(each, earlier.readings[0]) for each in readings], earlier.move
    elif picking := next((tap for tap in taps if isinstance(tap, Choice) and not tap.staff), None):
        shown = Wish(services=tuple(filter(None, map(turn.studio.id_of, picking.services))))
        on_screen = Reading(Intent.MOVE if picking.move else Intent.BOOK, shown)
        readings, about = [_going_on(each, on_screen) for each in readings], picking.move
    if len(readings) > 1:
        return screens.which_reading(turn.words, turn.studio, readings, about)
    return await _answer(turn, readings[0], about) if readings else None


@routes.command("new")
async def new(turn: Turn, typed: str) -> Reply:
    """`/new friday 18:30 haircut anna` goes straight to that time."""
    turn = await for_command(turn, "new")
    readings = read_message(typed, Context.of(turn.studio, turn.now))
    readings = [each for each in readings if each.intent is Intent.BOOK and each != Reading(Intent.BOOK)]
    if len(readings) > 1:
        return Reply(screens.which_reading(turn.words, turn.studio, readings, staff=True))
    if readings and (screen := await suiting.for_reading(turn, readings[0], staff=True)):
        return Reply(screen)
    listing = await pick_service(turn, New(studio=turn.studio.number))
    return listing.under(turn.words("wish-not-read")) if typed.strip() else listing


@routes.tap(Meant)
async def meant(turn: Turn, tap: Meant) -> Reply:
    asked, screen = turn.asked(questions.Wished), None
    if asked and tap.place < len(asked.readings):
        one = asked.readings[tap.place]
        screen = await (suiting.for_reading(turn, one, staff=True) if tap.staff else _answer(turn, one, asked.move))
    return suiting.going_on(turn, screen) if screen else Reply(toast=turn.words.label("question-closed"), alert=True)


def _just_asked(turn: Turn, said: Said) -> questions.Wished | None:
    """The wish that this message may be adding to. An edit takes the place of what it said before."""
    prompt, asked = turn.prompt, turn.asked(questions.Wished)
    if not (prompt and asked) or said.first_sent or asked.studio != turn.studio.number or len(asked.readings) > 1:
        return None
    return asked if prompt.state is not PromptState.LEFT and turn.now - prompt.asked_at < ANSWER_WITHIN else None


def _going_on(reading: Reading, earlier: Reading) -> Reading:
    """`saturday, then?` keeps the service that was asked for, and goes on with a move unless it names another."""
    if reading.intent is not Intent.BOOK:
        return reading
    wish = reading.wish.after(earlier.wish.but(services=()) if reading.among else earlier.wish)
    if earlier.intent is Intent.MOVE and reading.wish.services in ((), earlier.wish.services):
        return replace(earlier, wish=wish)
    return replace(reading, wish=wish, among=reading.among or (() if wish.services else earlier.among))


async def _answer(turn: Turn, reading: Reading, about: int) -> Screen | None:
    """`about` is the booking that the talk is of, if any."""
    match reading.intent:
        case Intent.WHERE:
            return screens.where(turn.words, turn.studio)
        case Intent.HOURS:
            return screens.hours(turn.words, turn.studio, reading.about, turn.studio.day_of(turn.now))
        case Intent.CANCEL:
            return await _cancelling(turn, reading, about)
        case Intent.MOVE:
            return await _moving(turn, reading, about)
        case Intent.AGAIN:
            return await _again(turn, reading)
        case Intent.PRICE:
            return await suiting.for_reading(turn, reading)
    return await _booking(turn, reading)


async def _booking(turn: Turn, reading: Reading) -> Screen | None:
    """Without a service, it is the one that they hold a time for, or else their usual one."""
    if reading.wish.services or reading.among or not reading.wish.times:
        return await suiting.for_reading(turn, reading)
    pick = await account.latest_pick(turn.db, turn.account, turn.now)
    held = pick[1] if pick and pick[1].studio == turn.studio.number else None
    if held and held.status is Status.HELD and held.origin is Origin.CLIENT:
        return await suiting.times(turn, choice_of(turn.studio, held), reading)
    usual = await own.usual(turn.viewer)
    return await suiting.for_reading(turn, _like(turn.studio, reading, usual, by_name=bool(usual and usual.by_choice)))


async def _again(turn: Turn, reading: Reading) -> Screen | None:
    last = await own.last_booked(turn.viewer)
    screen = await suiting.for_reading(turn, _like(turn.studio, reading, last, by_name=True))
    return screen and screen.under(None if last else turn.words("wish-no-last-time"))


def _like(studio: Studio, reading: Reading, visit: Booking | None, *, by_name: bool) -> Reading:
    """With an earlier visit's service and specialist, unless the sentence names others."""
    if visit is None or not (service := studio.find_service(visit.service)):
        return reading
    if reading.wish.specialist and not any(reading.wish.specialist in need for need in studio.needs_of(service)):
        return reading
    who = studio.id_of(studio.specialist_code(visit.resources)) if by_name and not reading.wish.services else None
    return replace(reading, wish=reading.wish.after(Wish(services=tuple(visit.service.split(JOIN)), specialist=who)))


async def _cancelling(turn: Turn, reading: Reading, about: int) -> Screen:
    theirs = await _with_option(turn, Option.WITHDRAW)
    found = _meant(turn.studio, theirs, reading.about, about)
    if len(found) == 1:
        return mine.sure(turn.words, turn.studio, found[0], turn.now, await series_of(turn, found[0]))
    if not theirs:
        return home.way_out(turn.words, turn.studio, turn.words("wish-nothing-booked"))
    return screens.which_to_cancel(turn.words, turn.studio, found or theirs, is_match=bool(found))


async def _moving(turn: Turn, reading: Reading, about: int) -> Screen | None:
    theirs = await _with_option(turn, Option.MOVE)
    found = _meant(turn.studio, theirs, reading.about, about)
    if len(found) == 1:
        return await suiting.times(turn, suiting.to_move(turn.studio, found[0], reading.wish), reading)
    if theirs:
        moves = [(each, suiting.to_move(turn.studio, each, reading.wish)) for each in found or theirs]
        return screens.which_to_move(turn.words, turn.studio, moves, reading, is_match=bool(found))
    afresh = Reading(Intent.BOOK, reading.wish.after(reading.about.but(times=())), among=reading.among)
    screen = await _booking(turn, afresh)
    return screen and screen.under(turn.words("wish-nothing-to-move"))


async def _with_option(turn: Turn, option: Option) -> list[Booking]:
    plans = await account.plans(turn.db, turn.account, turn.now)
    here = [each for _, each in plans.booked if each.studio == turn.studio.number and each.status in REQUESTED]
    return [each for each in here if option in lifecycle.options(turn.studio, each, turn.actor, turn.now)]


def _meant(studio: Studio, bookings: list[Booking], named: Wish, about: int) -> list[Booking]:
    """The bookings that a sentence names. The one that the talk is of goes before the others."""
    found = [
        each
        for each in bookings
        if named.suits(each.starts_at, studio.zone)
        and set(named.services) <= set(each.service.split(JOIN))
        and named.specialist in (None, *each.resources)
    ]
    return [each for each in found if each.id == about] or found
