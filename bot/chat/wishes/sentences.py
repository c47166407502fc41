"""Reads a sentence against what was said just before it, and keeps whatever in it is meant for a person."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bot.chat import questions
from bot.chat.clients import talk
from bot.chat.permissions import for_command
from bot.chat.question import Question
from bot.chat.review.staff_booking import pick_service
from bot.chat.routes import Routes
from bot.chat.said import Content, Said
from bot.chat.screen import Screen
from bot.chat.taps.booking import Calendar, Cancel, Choice, Hold, Move, Specialists
from bot.chat.taps.review import New
from bot.chat.taps.wishes import Meant
from bot.chat.turn import Reply, Turn
from bot.chat.wishes import answers, rereading, suiting
from bot.chat.wishes.screens import answers as screens
from core.bookings.model import Status
from core.chat.prompts import ANSWER_WITHIN, PromptState
from core.parsing.moments import weeks_around
from core.studio.combos import JOIN
from core.times.spans import DAY
from core.wishes.asking import says_instead, tells_of_coming
from core.wishes.context import Context
from core.wishes.leftovers import is_fully_read, may_name_a_visit, unread_words
from core.wishes.reader import Intent, Reading, read_message
from core.wishes.shared import shared_by
from core.wishes.speech import with_dates
from core.wishes.wish import Wish
from storage.chat import prompts

routes = Routes(in_groups=True)


async def answer(turn: Turn, said: Said) -> Screen | None:
    """None for a message that asks for nothing that the bot can show."""
    if said.content is not Content.TEXT or not (turn.known_studio and turn.studio.alert_chats):
        return None
    earlier = await _earlier(turn, said)
    about, staff = (earlier.move, earlier.staff) if earlier else (0, False)
    context = Context.of(turn.studio, turn.now)
    if not staff:
        context = _context(turn, said.text, await _services_of_talk(turn, earlier))

    found = read_message(said.text, context)
    moves = [] if staff else await rereading.as_moves(turn, found)
    if not (moves or earlier) and says_instead(said.text):
        moves = await rereading.in_place_of_visit(turn, found)

    def in_talk(readings: list[Reading]) -> list[Reading]:
        return [_going_on(each, earlier.readings[0]) for each in readings] if earlier and not moves else readings

    if not (readings := moves or in_talk(_without_days_given_up(found))):
        return None
    if earlier and about and await _is_in_doubt(turn, said, earlier, readings[-1], context):
        readings, about = [rereading.as_move(each, about) for each in readings], 0
    last = readings[-1]
    is_news = not staff and last.intent is Intent.BOOK and tells_of_coming(said.text)
    if is_news and await rereading.is_booked(turn, found[-1]):
        return None
    for by_visit in _counted_from([] if staff else await rereading.days_of_move(turn, last, about), context):
        for each in in_talk(read_message(said.text, by_visit)):
            if each.wish.times and all(each.wish.times != known.wish.times for known in readings):
                readings.append(replace(last, wish=last.wish.but(times=each.wish.times)))
    if not staff and (dated := with_dates(said.text)):
        by_date = await rereading.of_their_visits(turn, read_message(dated, context))
        readings = list(dict.fromkeys([*by_date, *readings]))
    if earlier and earlier.readings[0].intent is Intent.CANCEL:
        readings = await rereading.or_cancelling(turn, readings, about)
    screen = await _screen(turn, readings, about, staff=staff)
    return screen and screen.under(screens.far_year(turn.words, readings, context.today))


async def _is_in_doubt(turn: Turn, said: Said, earlier: questions.Wished, reading: Reading, context: Context) -> bool:
    """Whether a sentence may be about another visit than the one last spoken of, so that they are asked which."""
    is_about_visit = any(each.intent in (Intent.CANCEL, Intent.MOVE) for each in read_message(said.text, context))
    if is_about_visit and may_name_a_visit(said.text, context):
        return True
    was_cancelling = earlier.readings[0].intent is Intent.CANCEL and not said.quoted
    return was_cancelling and bool(reading.wish.times) and await rereading.awaits_another(turn, earlier.move)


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


def on_own_clock(turn: Turn, asked: questions.Wished) -> Reading:
    """A wish that was read before its writer's zone was known, whose `tomorrow` may not be the studio's."""
    [reading] = asked.readings
    anew = next(
        filter(None, (_read(turn, remark.text or "", reading.wish.services) for remark in reversed(asked.remarks))), []
    )
    if len(anew) == 1 and anew[0].wish.times:
        return replace(reading, wish=anew[0].wish.only_times().after(reading.wish))
    return reading


def _read(turn: Turn, text: str, of_talk: Sequence[str]) -> list[Reading]:
    return read_message(text, _context(turn, text, of_talk))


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


async def where_it_goes_on(turn: Turn, said: Said) -> Turn:
    """The turn within the studio of the answer just given, which need not be the one that they opened last."""
    asked = None if said.quoted else _just_asked(turn)
    return await turn.at(asked.studio) if asked and asked.studio else turn


async def keep_unsent(turn: Turn, reply: Reply) -> Reply:
    """A tap leads on from an answer. If its sentence said more than a wish, the offer to pass that on stays."""
    draft = turn.asked(questions.Unsent)
    if not draft or not draft.remarks or type(draft) not in (questions.Unsent, questions.Wished, questions.City):
        return reply
    if reply.closes or reply.fresh or any(map(_keeps_unsent, reply.screens)):
        return reply
    turn = await turn.at(draft.studio or 0)
    context = Context.of(turn.studio, turn.now)
    fresh = await talk.not_quoted_yet(turn, draft.remarks)
    left = tuple(each for each in fresh if each.files or not is_fully_read(each.text or "", context))
    said = [remark.text for remark in left if remark.text]
    if reply.screens and any(unread_words(text, context) for text in said):
        reply.screens.insert(0, await talk.offer_again(turn, left, screens.not_passed_on(turn.words, said)))
    return reply


def _keeps_unsent(screen: Screen) -> bool:
    """The times for a move keep its wish, but not the sentence."""
    asked = screen.question
    return isinstance(asked, questions.Unsent) and (bool(asked.remarks) or type(asked) is not questions.Wished)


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


async def _earlier(turn: Turn, said: Said) -> questions.Wished | None:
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
    return asked.model_copy(update={"readings": (shared_by(asked.readings),)})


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


def _going_on(reading: Reading, earlier: Reading) -> Reading:
    """`saturday, then?` keeps the service that was asked for, and goes on with a move unless it names another."""
    if reading.intent not in (Intent.BOOK, Intent.PRICE):
        return reading
    names_one = reading.wish.services or reading.among
    wish = reading.wish.after(earlier.wish.but(services=()) if names_one else earlier.wish)
    is_same = not names_one or (not reading.among and reading.wish.services == earlier.wish.services)
    if (earlier.intent, reading.intent) == (Intent.MOVE, Intent.BOOK) and is_same:
        return replace(earlier, wish=wish)
    return replace(reading, wish=wish, among=reading.among or (() if wish.services else earlier.among))
