"""Looking for a time."""

from dataclasses import replace
from datetime import date, timedelta

from bot.chat.booking.screens import home, times
from bot.chat.payments.screens import programs
from bot.chat.permissions import allow
from bot.chat.routes import Routes
from bot.chat.sales.board import board
from bot.chat.screen import Screen
from bot.chat.taps.booking import Additions, Calendar, Choice, Language, Services, Specialists, Times
from bot.chat.taps.sales import Board
from bot.chat.turn import Reply, Turn
from bot.i18n import bold
from core.access import Right, own_resource, require
from core.bookings import moves
from core.bookings.lifecycle import check_movable
from core.bookings.model import Booking
from core.chat.links import read_link
from core.errors import Refusal, RefusalCode
from core.schedule.availability import Search
from core.studio.catalog import Kind
from core.studio.combos import JOIN
from core.studio.model import Studio
from storage.actions import chats
from storage.bookings import queries
from storage.chat import people
from storage.schedule import busy_times, page_cache
from storage.studio import studios

routes = Routes()
shared = Routes(in_groups=True)
"""What staff use too, when they pick a time for a client."""


@routes.tap(Services)
async def show_services(turn: Turn, tap: Services) -> Reply:
    return Reply(await front_page(turn, tap.who, tap.page))


@shared.tap(Times)
async def show_times(turn: Turn, tap: Times) -> Reply:
    return Reply(await free_times(turn, tap, date.fromordinal(tap.day) if tap.day else None, tap.page))


@shared.tap(Calendar)
async def show_calendar(turn: Turn, tap: Calendar) -> Reply:
    if not (search := await search_for(turn, tap)):
        return Reply(await service_gone(turn))
    month = min(max(date.fromordinal(tap.day), search.first_day), search.last_day).replace(day=1)
    free = await busy_times.availability(turn.db, search, month, month + timedelta(days=30), turn.person.id)
    return Reply(times.calendar(turn.words, free, tap, month))


@shared.tap(Specialists)
async def show_specialists(turn: Turn, tap: Specialists) -> Reply:
    search = await search_for(turn, tap)
    return Reply(times.specialists(turn.words, search, tap) if search else await service_gone(turn))


@shared.tap(Additions)
async def show_additions(turn: Turn, tap: Additions) -> Reply:
    search = await search_for(turn, tap)
    return Reply(times.additions(turn.words, search, tap) if search and not tap.move else await service_gone(turn))


@routes.command("language")
async def offer_languages(turn: Turn, _: str) -> Reply:
    return Reply(home.languages(turn.words, turn.known_studio))


@routes.tap(Language)
async def switch_language(turn: Turn, tap: Language) -> Reply:
    await people.remember(turn.db, turn.person.id, chosen_language=tap.language)
    if employers := await studios.employing(turn.db, turn.person.id):
        await chats.renew_menu(turn.within(employers[0]).unkeyed, turn.person.id)
    return Reply(await front_page(replace(turn, person=replace(turn.person, chosen_language=tap.language))))


async def arrive(turn: Turn, payload: str) -> Reply | None:
    """Open a studio's link, which may name a service or a specialist. None if it is no such link."""
    studio_id, service, who = read_link(payload)
    studio = await studios.named(turn.db, studio_id) if studio_id.isprintable() else None
    if studio is None:
        return None
    if studio.number != turn.person.studio:
        await people.remember(turn.db, turn.person.id, studio=studio.number)
    turn = turn.within(studio)
    if service and studio.alert_chats:
        return Reply((await free_times(turn, Choice(studio=studio.number, service=service))).under(bold(studio.name)))
    return Reply(await front_page(turn, who))


async def front_page(turn: Turn, who: int = 0, page: int = 0) -> Screen:
    studio = turn.known_studio
    if studio is None:
        return home.no_studio(turn.words)
    if not studio.alert_chats:
        return Screen(home.heading(studio)).under(turn.words.refusal(Refusal(RefusalCode.NO_STAFF)))
    theirs = studio.services_by(studio.id_of(who))
    offered, who = (theirs, who) if theirs else (list(studio.services.values()), 0)
    if len(offered) > 1:
        again = None if who or page else await _again(turn)
        return home.services(turn.words, studio, offered, Services(studio=studio.number, who=who, page=page), again)
    only = Choice(studio=studio.number, service=studio.code_of(offered[0].id), who=who)
    return (await free_times(turn, only)).under(home.heading(studio))


async def free_times(turn: Turn, choice: Choice, day: date | None = None, page: int = 0) -> Screen:
    """What is free now: on `day` if anything is, or else on the nearest day."""
    if not (search := await search_for(turn, choice)):
        return await service_gone(turn)
    has_a_say = search.service.is_unit or not (choice.move or choice.staff)
    if has_a_say and len(search.service.programs) > 1 and not search.program:
        return programs.choose(turn.words, search, choice, page)
    if search.service.is_unit:
        return await board(turn, search, choice.then(Board, who=0))
    found = await page_cache.browse(turn.db, search, day, turn.person.id)
    if found is None:
        return times.nothing_free(turn.words, search, choice, day if day and day >= search.first_day else None)
    if day is None or found.day == day:
        return times.times(turn.words, search, choice, found, page)
    return times.times(turn.words, search, choice, found, 0).under(turn.words("nothing-on-day", day=day))


async def service_gone(turn: Turn) -> Screen:
    if not turn.in_private:
        raise Refusal(RefusalCode.SERVICE_GONE)
    return (await front_page(turn)).under(turn.words.refusal(Refusal(RefusalCode.SERVICE_GONE)))


async def search_for(turn: Turn, choice: Choice) -> Search | None:
    """None if the service has been dropped. A specialist who no longer does it counts as any."""
    studio, old = turn.studio, await turn.booking(choice.move) if choice.move else None
    found = studio.find_service(JOIN.join(studio.id_of(code) or "" for code in choice.services))
    if choice.staff:
        allow(turn, Right.DECIDE if old else Right.DEAL if found and found.is_unit else Right.ENTER, old)
    elif not turn.in_private:
        raise Refusal(RefusalCode.NOT_ALLOWED)
    elif old:
        require(studio, turn.actor, Right.OWN, old)
        check_movable(old, turn.now)
    if old:
        service = moves.service_for(studio, old, by_staff=choice.staff or bool(old.rescue))
    elif found:
        service = found
    else:
        return None
    who = (own_resource(studio, turn.actor) if choice.staff else None) or studio.id_of(choice.who)
    if not any(who in options for options in studio.needs_of(service)):
        who = None
    program = studio.id_of(choice.program)
    return Search(studio, service, turn.now, who, old, choice.staff, program if program in service.programs else None)


def choice_of(studio: Studio, booking: Booking) -> Choice:
    """The way back to the times of a booking's service, and to the move that it was going to be."""
    first, *others = (studio.code_of(key) for key in booking.service.split(JOIN))
    move = 0 if booking.requested_at else booking.replaces or 0
    return Choice(
        studio=studio.number,
        service=first,
        extra=".".join(map(str, others)),
        program=studio.code_of(booking.terms.program_id),
        move=move,
    )


async def _again(turn: Turn) -> tuple[Booking, Times] | None:
    """The last visit, and the way straight to its times, while its service lasts."""
    last = await queries.last_booked(turn.db, turn.studio, turn.person.id)
    if last is None or not turn.studio.find_service(last.service):
        return None
    specialists = turn.studio.among(last.resources, Kind.SPECIALIST)
    who = turn.studio.code_of(specialists[0].id) if specialists else 0
    return last, choice_of(turn.studio, last).then(Times, who=who)
