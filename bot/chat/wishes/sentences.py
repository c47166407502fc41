"""Finds the readings of a sentence, a client's or that of staff after `/new`, and answers it."""

from dataclasses import replace
from datetime import date

from bot.chat import questions
from bot.chat.permissions import for_command
from bot.chat.review.staff_booking import pick_service
from bot.chat.routes import Routes
from bot.chat.said import Content, Said
from bot.chat.screen import Screen
from bot.chat.taps.review import New
from bot.chat.taps.wishes import Meant
from bot.chat.turn import Reply, Turn
from bot.chat.wishes import answers, clocks, rereading, suiting, thread
from bot.chat.wishes.screens import answers as screens
from core.parsing.moments import weeks_around
from core.times.spans import DAY
from core.wishes.asking import says_instead, tells_of_coming
from core.wishes.context import Context
from core.wishes.leftovers import may_name_a_visit
from core.wishes.reader import Intent, Reading, read_message
from core.wishes.speech import with_dates
from core.wishes.wish import Wish

routes = Routes(in_groups=True)


async def answer(turn: Turn, said: Said) -> Screen | None:
    """None for a message that asks for nothing that the bot can show."""
    if said.content is not Content.TEXT or not (turn.known_studio and turn.studio.alert_chats):
        return None
    earlier = await thread.earlier(turn, said)
    staff = bool(earlier and earlier.staff)
    if staff:
        context = Context.of(turn.studio, turn.now)
        readings, about = thread.going_on(_without_days_given_up(read_message(said.text, context)), earlier), 0
    else:
        context = await clocks.context_for(turn, said.text, earlier)
        readings, about = await _from_client(turn, said, context, earlier)
    screen = await _screen(turn, readings, about, staff=staff) if readings else None
    return screen and screen.under(screens.far_year(turn.words, readings, context.today))


async def _from_client(
    turn: Turn, said: Said, context: Context, earlier: questions.Wished | None
) -> tuple[list[Reading], int]:
    """What they may mean, given what they have booked, and the booking that the talk is still of."""
    found, about = read_message(said.text, context), earlier.move if earlier else 0
    moves = await rereading.as_moves(turn, found)
    if not (moves or earlier) and says_instead(said.text):
        moves = await rereading.in_place_of_visit(turn, found)
    adds_to = None if moves else earlier
    if not (readings := moves or thread.going_on(_without_days_given_up(found), adds_to)):
        return [], 0

    was_cancelling = bool(earlier and earlier.readings[0].intent is Intent.CANCEL)
    follows_cancel = was_cancelling and not said.quoted and bool(readings[-1].wish.times)
    if about and (
        _may_name_another(said.text, found, context) or (follows_cancel and await rereading.awaits_another(turn, about))
    ):
        readings, about = [rereading.as_move(each, about) for each in readings], 0  # so that they are asked which
    if readings[-1].intent is Intent.BOOK and tells_of_coming(said.text) and await rereading.is_booked(turn, found[-1]):
        return [], 0

    for by_visit in _counted_from(await rereading.days_of_move(turn, readings[-1], about), context):
        readings = _with_times_of(thread.going_on(read_message(said.text, by_visit), adds_to), readings)
    if dated := with_dates(said.text):
        by_date = await rereading.of_their_visits(turn, read_message(dated, context))
        readings = list(dict.fromkeys([*by_date, *readings]))
    return await rereading.or_cancelling(turn, readings, about) if was_cancelling else readings, about


def _may_name_another(text: str, found: list[Reading], context: Context) -> bool:
    """Whether it may cancel or move another visit than the one last spoken of."""
    return any(each.intent in (Intent.CANCEL, Intent.MOVE) for each in found) and may_name_a_visit(text, context)


def _with_times_of(others: list[Reading], readings: list[Reading]) -> list[Reading]:
    """The readings, and the last of them once more for any new times among the others."""
    last, known = readings[-1], {(), *(each.wish.times for each in readings)}
    new = dict.fromkeys(each.wish.times for each in others if each.wish.times not in known)
    return [*readings, *(replace(last, wish=last.wish.but(times=times)) for times in new)]


def _without_days_given_up(readings: list[Reading]) -> list[Reading]:
    """With no visit on those days, a wish is only a wish."""
    return list(dict.fromkeys(replace(each, about=Wish()) if each.intent is Intent.BOOK else each for each in readings))


def _counted_from(days: list[date], context: Context) -> list[Context]:
    """The other ways to count `friday` and `the 2nd`, for someone who is moving a visit on one of these days."""
    weeks = {first for day in days for first in weeks_around(day, context.today)}
    months = {first for day in days for first in (day.replace(day=1), day - 7 * DAY) if first > context.today}
    return [
        *(replace(context, weekdays_from=first) for first in sorted(weeks)),
        *(replace(context, dates_from=first) for first in sorted(months)),
    ]


@routes.command("new")
async def new(turn: Turn, typed: str) -> Reply:
    """`/new friday 18:30 haircut anna` goes straight to that time."""
    turn = await for_command(turn, "new")
    context = Context.of(turn.studio, turn.now)
    asking = f"book {typed}"  # which the command has said
    readings = [each for each in _without_days_given_up(read_message(asking, context)) if each.intent is Intent.BOOK]
    if readings not in ([], [Reading(Intent.BOOK)]) and (screen := await _screen(turn, readings, 0, staff=True)):
        return Reply(screen.above(turn.words("wish-client-later")))
    listing = await pick_service(turn, New(studio=turn.studio.number))
    return listing.under(turn.words("wish-not-read")) if typed.strip() else listing


@routes.tap(Meant)
async def meant(turn: Turn, tap: Meant) -> Reply:
    asked = turn.asked(questions.Wished)
    chosen = list(asked.readings[tap.place : tap.place + 1]) if asked else []
    if asked and chosen and (screen := await _screen(turn, chosen, asked.move, staff=asked.staff)):
        return await suiting.going_on(turn, screen)
    return Reply(toast=turn.words.label("question-closed"), alert=True)


async def _screen(turn: Turn, readings: list[Reading], about: int, *, staff: bool) -> Screen | None:
    if len(readings) > 1:
        return screens.which_reading(turn.words, turn.studio, readings, about, staff=staff)
    return await (suiting.for_reading(turn, readings[0], staff=True) if staff else answers.to(turn, readings[0], about))
