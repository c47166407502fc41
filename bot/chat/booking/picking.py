"""Chooses the screen on which a service, a time or a unit is picked next, for visitors and for staff."""

from dataclasses import replace
from datetime import date

from bot.chat import questions
from bot.chat.booking.screens import board, city, home, passes, programs, times
from bot.chat.permissions import staff_viewer
from bot.chat.screen import Screen
from bot.chat.taps.booking import Choice, Services, Times
from bot.chat.taps.sales import Board
from bot.chat.turn import Turn
from bot.i18n import Html
from core.bookings.model import Booking
from core.errors import Refusal, RefusalCode
from core.schedule.availability import Search
from core.studio import categories
from core.studio.combos import JOIN
from core.studio.model import Studio
from storage.views import clients, free, own


async def front_page(turn: Turn, who: int = 0, page: int = 0, category: int = 0) -> Screen:
    studio = turn.known_studio
    if studio is None:
        return home.no_studio(turn.words)
    if not studio.alert_chats:
        return Screen(home.heading(studio)).under(turn.words.refusal(Refusal(RefusalCode.NO_STAFF)))
    theirs = studio.on_offer(studio.id_of(who)) if studio.id_of(who) else []
    offered, who = (theirs, who) if theirs else (studio.on_offer(), 0)
    if not offered:
        return home.by_staff_only(turn.words, studio)
    within = categories.find(offered, category)
    offered = within.services if within else offered
    if len(offered) > 1:
        tap = Services(studio=studio.number, who=who, page=page, category=category if within else 0)
        return home.services(turn.words, studio, offered, tap, None if who or page or within else await _again(turn))
    only = choice_for(studio, offered[0].id).but(who=who)
    return (await free_times(turn, only)).under(home.heading(studio))


async def free_times(turn: Turn, choice: Choice, day: date | None = None, page: int = 0) -> Screen:
    """What is free now: on `day` if anything is, or else on the nearest day."""
    return (await _free_times(turn, choice, day, page)).under(await for_whom(turn, choice.for_client))


async def times_near(turn: Turn, hold: Booking) -> Screen:
    """The times that a client picked a hold from."""
    return await free_times(turn, choice_of(turn.studio, hold), turn.words.about(hold).day_of(hold.starts_at))


async def for_whom(turn: Turn, client_id: int) -> Html | None:
    """The heading of the screens on which staff book for a client."""
    if not client_id:
        return None
    return turn.words("booking-for", name=(await clients.client(staff_viewer(turn), client_id)).name)


async def _free_times(turn: Turn, choice: Choice, day: date | None, page: int) -> Screen:
    if not (search := await search_for(turn, choice)):
        return await service_gone(turn)
    if lacks_city(search):
        way_out = times.way_out(turn.words, search, choice.then(Times), None)
        shop = None if choice.move else passes.shop(turn.words, turn.studio)
        return city.ask(turn.words, turn.studio, questions.City.before(turn.studio, choice), [[shop], *way_out[-1:]])
    has_a_say = search.service.is_unit or not (choice.move or choice.staff)
    if has_a_say and len(search.service.programs) > 1 and not search.program:
        return programs.choose(turn.words, search, choice, page)
    if search.service.is_unit:
        return board.board(turn.words, search, choice.then(Board, who=0), await free.units(turn.viewer, search))
    words, found = turn.words.at(search.client_zone), await free.page(turn.viewer, search, day)
    if found is None:
        return times.nothing_free(words, search, choice, day if day and day >= search.first_day else None)
    if day is None or found.day == day:
        return times.times(words, search, choice, found, page)
    is_own_day = search.moving and words.day_of(search.moving.starts_at) == day
    why = words("nothing-else-on-day" if is_own_day else "nothing-on-day", day=day)
    return times.times(words, search, choice, found, 0).under(why)


def lacks_city(search: Search) -> bool:
    """Whether it is a client's search for an online service, and their own clock is not known yet."""
    return search.service.online and not (search.by_staff or search.client_zone or search.service.is_unit)


async def service_gone(turn: Turn) -> Screen:
    if not turn.in_private:
        raise Refusal(RefusalCode.SERVICE_GONE)
    return (await front_page(turn)).under(turn.words.refusal(Refusal(RefusalCode.SERVICE_GONE)))


async def search_for(turn: Turn, choice: Choice) -> Search | None:
    """What a button asks for. None if its service has been dropped."""
    if not choice.staff and not turn.in_private:
        raise Refusal(RefusalCode.NOT_ALLOWED)
    viewer, id_of = staff_viewer(turn) if choice.staff else turn.viewer, turn.studio.id_of
    service = JOIN.join(id_of(code) or "" for code in choice.services)
    who, program = id_of(choice.who), id_of(choice.program)
    search = await free.search(
        viewer, service, who, program, move=choice.move, length=choice.length, by_staff=choice.staff
    )
    if search and search.service.online and not choice.staff:
        return replace(search, client_zone=turn.own_zone)
    return search


def choice_for(studio: Studio, service: str) -> Choice:
    """A service, or several that are joined, as a button has it."""
    first, *others = (studio.code_of(key) for key in service.split(JOIN))
    return Choice(studio=studio.number, service=first, extra=".".join(map(str, others)))


def choice_of(studio: Studio, booking: Booking) -> Choice:
    """The way back to the times of a booking's service, and to the move that it was going to be."""
    choice = choice_for(studio, booking.service).but(
        who=studio.picked_code(booking.resources) if booking.by_choice and not booking.rescue else 0,
        program=studio.code_of(booking.terms.program_id),
        move=0 if booking.requested_at else booking.replaces or 0,
    )
    service = studio.services.get(booking.service)
    return choice.lasting(booking.terms.duration) if service and booking.terms.duration in service.lengths else choice


async def _again(turn: Turn) -> tuple[Booking, Times] | None:
    """The last visit, and the way straight to its times, while its service lasts."""
    last = await own.last_booked(turn.viewer)
    service = last and turn.studio.find_service(last.service)
    if not (last and service and service.is_bookable()):
        return None
    return last, choice_of(turn.studio, last).then(Times, who=turn.studio.picked_code(last.resources))
