"""The times that suit a wish, for clients and for staff."""

from dataclasses import replace
from datetime import date

from bot.chat import questions
from bot.chat.booking.picking import choice_for, choice_of, free_times, lacks_city, search_for, service_gone
from bot.chat.booking.screens import programs
from bot.chat.clients import talk
from bot.chat.permissions import allow
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.taps.booking import Choice, Times
from bot.chat.taps.wishes import Suiting, WaitFor, WhichService
from bot.chat.turn import Reply, Turn
from bot.chat.waitlist.join import joined
from bot.chat.wishes.screens import suiting as screens
from core.access import Right, own_resource
from core.bookings import lifecycle
from core.bookings.model import Booking
from core.bookings.options import Option
from core.errors import Refusal, RefusalCode
from core.schedule import near_misses
from core.schedule.availability import Search
from core.studio.catalog import Service
from core.studio.combos import JOIN
from core.studio.model import Studio
from core.wishes.reader import Intent, Reading
from core.wishes.wish import Wish
from storage.actions import waitlist
from storage.views import free

routes = Routes()
shared = Routes(in_groups=True)


async def for_reading(turn: Turn, reading: Reading, *, staff: bool = False) -> Screen | None:
    """Its times or, where it leaves several services, the question which. None if the studio has no such thing."""
    studio, wish = turn.studio, reading.wish
    joint = studio.find_service(JOIN.join(wish.services)) if wish.services and not reading.among else None
    offered = [joint] if joint and joint.is_bookable(by_staff=staff) else _on_offer(turn, reading, staff=staff)
    if staff and (own := own_resource(studio, turn.actor)):
        offered = [each for each in offered if any(own in need for need in studio.needs_of(each))]
        if not offered:
            return screens.not_theirs(turn.words, studio)
    if len(offered) == 1:
        choice = choice_for(studio, offered[0].id).but(who=studio.code_of(wish.specialist), staff=staff)
        return await times(turn, choice, reading)
    if not offered and joint and joint.bookable == "addon" and not staff:
        return screens.add_on(turn.words, studio, joint)
    tap = WhichService(studio=studio.number, staff=staff)
    return screens.which_service(turn.words, studio, offered, reading, tap) if offered else None


def _on_offer(turn: Turn, reading: Reading, *, staff: bool) -> list[Service]:
    studio, wish = turn.studio, reading.wish
    named = list(filter(None, map(studio.find_service, (*wish.services, *reading.among))))
    who = (staff and own_resource(studio, turn.actor)) or wish.specialist
    bookable = studio.on_offer(by_staff=staff)
    offered = (
        [each for each in named if each in bookable] if named else studio.on_offer(who, by_staff=staff) or bookable
    )
    return [each for each in offered if not (each.is_unit and (staff or (wish.times and not named)))]


async def times(turn: Turn, choice: Choice, reading: Reading, day: date | None = None, page: int = 0) -> Screen:
    """The free times that suit or, if none does, the nearest that do not."""
    if (asked := turn.asked(questions.Wished)) and not choice.program:
        choice = choice.but(program=asked.program)
    listed = turn.studio.services.get(turn.studio.id_of(choice.service) or "")
    if listed and (length := reading.wish.length) and length in listed.lengths and not choice.extra:
        choice = choice.lasting(length)
    if not (search := await search_for(turn, choice)):
        return await service_gone(turn)
    wish, tap = _times_for(search, reading.wish), choice.then(Suiting)
    if search.service.is_unit or not wish.times or lacks_city(search):
        same_day = search.day_of(search.moving.starts_at) if search.moving and reading.wish.specialist else None
        screen = await free_times(turn, choice.then(Times), same_day)
    elif len(search.service.programs) > 1 and not (search.program or choice.move or choice.staff):
        screen = programs.choose(turn.words, search, tap, page)
    else:
        screen = await _suiting(
            replace(turn, zone=search.client_zone), replace(search, wish=wish), wish, tap, day, page
        )
    shown = reading.wish.but(
        services=tuple(search.service.id.split(JOIN)), specialist=search.resource, length=search.picked_length
    )
    kept = Reading(Intent.MOVE if choice.move else Intent.BOOK, shown)
    asked = questions.Wished(
        studio=choice.studio,
        readings=(kept,),
        move=choice.move,
        program=choice.program,
        staff=choice.staff,
    )
    if isinstance(screen.question, questions.City):
        asked = questions.City(**dict(asked), then=screen.question.then)
    return screen.asking(asked).under(screens.caveat(turn.words, search, reading))


async def _suiting(turn: Turn, search: Search, wish: Wish, tap: Suiting, day: date | None, page: int) -> Screen:
    ways_on = screens.ways_on(turn.words, search, tap, await _in_place_of(turn, search))
    if found := await free.page(turn.viewer, search, day):
        return screens.suiting(turn.words, search, tap, found, page, ways_on)
    anything = replace(search, wish=None)
    first, last = near_misses.days_near(anything, wish)
    near = near_misses.nearest(await free.between(turn.viewer, anything, first, last), wish, first, last)
    if not near and (later := await free.page(turn.viewer, anything, last)):
        near = later.starts[: near_misses.MOST]
    return screens.near_misses(turn.words, search, wish, tap, near, ways_on)


def _times_for(search: Search, wish: Wish) -> Wish:
    """Only the times, as the search has the rest. `move it to 5` keeps the day."""
    days = [search.day_of(search.moving.starts_at)] if search.moving else []
    return wish.only_times().by_default_on(*days)


async def _in_place_of(turn: Turn, search: Search) -> Booking | None:
    """Their next visit for this service, which they may mean to move rather than to book another."""
    if search.moving or search.by_staff:
        return None
    plans = await turn.plans()
    same = (b for studio, b in plans.booked if studio.number == turn.studio.number and b.service == search.service.id)
    return next((b for b in same if Option.MOVE in lifecycle.options(turn.studio, b, turn.actor, turn.now)), None)


def to_move(studio: Studio, booking: Booking, wish: Wish) -> Suiting:
    choice = choice_of(studio, booking)
    return choice.then(Suiting, move=booking.id, who=studio.code_of(wish.specialist) or choice.who)


async def going_on(turn: Turn, screen: Screen) -> Reply:
    """A screen in the place of an answer. The sentence can still be passed on from it."""
    asked = turn.asked(questions.Wished)
    return Reply(await talk.offer_again(turn, asked.remarks, screen) if asked and asked.remarks else screen)


@shared.tap(WhichService)
async def which_service(turn: Turn, tap: WhichService) -> Reply:
    if tap.staff:
        allow(turn, Right.ENTER)
    elif not turn.in_private:
        raise Refusal(RefusalCode.NOT_ALLOWED)
    asked = turn.asked(questions.Wished)
    reading = asked.readings[0] if asked else Reading(Intent.BOOK)
    if not reading.among:  # it is another service that they want
        reading = replace(reading, wish=reading.wish.but(services=(), specialist=None))
    offered = _on_offer(turn, reading, staff=tap.staff)
    return await going_on(turn, screens.which_service(turn.words, turn.studio, offered, reading, tap))


@shared.tap(Suiting)
async def show_suiting(turn: Turn, tap: Suiting) -> Reply:
    """Once the wish is forgotten, these are all the times."""
    asked, day = turn.asked(questions.Wished), date.fromordinal(tap.day) if tap.day else None
    if asked is None:
        return Reply(await free_times(turn, tap.then(Times), day))
    reading = replace(
        asked.readings[0],
        wish=asked.readings[0].wish.but(
            specialist=turn.studio.id_of(tap.who), length=tap.length or asked.readings[0].wish.length
        ),
    )
    return await going_on(turn, await times(turn, tap, reading, day, tap.page))


@routes.tap(WaitFor)
async def wait_for(turn: Turn, tap: WaitFor) -> Reply:
    if not (search := await search_for(turn, tap)):
        return Reply(await service_gone(turn))
    if not (asked := turn.asked(questions.Wished)):
        return Reply(toast=turn.words.label("question-closed"), alert=True)
    wish = _times_for(search, asked.readings[0].wish)
    entry = await waitlist.join(
        turn.call, search.service.id, wish.only_day, search.resource, None, search.program, wish, search.picked_length
    )
    return await joined(turn, entry)
