"""Looking for a time."""

from dataclasses import replace
from datetime import date, timedelta

from bot.chat.booking.picking import free_times, front_page, search_for, service_gone
from bot.chat.booking.screens import home, times, timetable
from bot.chat.routes import Routes
from bot.chat.taps.booking import Additions, Calendar, Choice, Language, Services, Specialists, Times, Timetable
from bot.chat.turn import Reply, Turn
from bot.i18n import bold
from core.chat.links import read_link
from core.times.spans import DAY
from storage.actions import chats
from storage.chat import people
from storage.studio import studios
from storage.views import free

MOST_SESSIONS = 30

routes = Routes()
shared = Routes(in_groups=True)
"""What staff use too, when they pick a time for a client."""


@routes.tap(Services)
async def show_services(turn: Turn, tap: Services) -> Reply:
    return Reply(await front_page(turn, tap.who, tap.page, tap.category))


@shared.tap(Times)
async def show_times(turn: Turn, tap: Times) -> Reply:
    return Reply(await free_times(turn, tap, date.fromordinal(tap.day) if tap.day else None, tap.page))


@shared.tap(Calendar)
async def show_calendar(turn: Turn, tap: Calendar) -> Reply:
    if not (search := await search_for(turn, tap)):
        return Reply(await service_gone(turn))
    month = min(max(date.fromordinal(tap.day), search.first_day), search.last_day).replace(day=1)
    days = await free.between(turn.viewer, search, month, month + timedelta(days=30))
    return Reply(times.calendar(turn.words, days, tap, month))


@shared.tap(Specialists)
async def show_specialists(turn: Turn, tap: Specialists) -> Reply:
    search = await search_for(turn, tap)
    return Reply(times.specialists(turn.words, search, tap) if search else await service_gone(turn))


@shared.tap(Additions)
async def show_additions(turn: Turn, tap: Additions) -> Reply:
    search = await search_for(turn, tap)
    return Reply(times.additions(turn.words, search, tap) if search and not tap.move else await service_gone(turn))


@routes.tap(Timetable)
async def show_timetable(turn: Turn, tap: Timetable) -> Reply:
    """A busy week is shown a few days at a time. Where every class is online, they are the visitor's own days."""
    is_online = all(service.online for service in turn.studio.on_offer() if service.starts)
    zone = turn.own_zone if is_online else None
    words = turn.words.at(zone)
    today = words.day_of(turn.now)
    first = max(date.fromordinal(tap.day), today) if tap.day else today
    last = first + 6 * DAY
    sessions = await free.timetable(turn.viewer, first, last, zone)
    if len(sessions) > MOST_SESSIONS:
        last = max(words.day_of(sessions[MOST_SESSIONS].session.visit.start) - DAY, first)
        sessions = [each for each in sessions[: 2 * MOST_SESSIONS] if words.day_of(each.session.visit.start) <= last]
    return Reply(timetable.week(words, turn.studio, sessions, tap, (first, last), today, turn.own_zone))


@routes.command("language")
async def offer_languages(turn: Turn, _: str) -> Reply:
    return Reply(home.languages(turn.words, turn.known_studio))


@routes.tap(Language)
async def switch_language(turn: Turn, tap: Language) -> Reply:
    await people.remember(turn.db, turn.person.id, chosen_language=tap.language)
    if employers := await studios.employing(turn.db, turn.person.id):
        await chats.renew_menu(turn.within(employers[0]).call)
    return Reply(await front_page(replace(turn, person=replace(turn.person, chosen_language=tap.language))))


async def arrive(turn: Turn, payload: str) -> Reply | None:
    """Open a studio's link, which may name a service, a specialist or a category. None if it is no such link."""
    studio_id, (service, who, category) = read_link(payload)
    studio = await studios.named(turn.db, studio_id) if studio_id.isprintable() else None
    if studio is None:
        return None
    if studio.number != turn.person.studio:
        await people.remember(turn.db, turn.person.id, studio=studio.number)
    turn = turn.within(studio)
    if service and studio.alert_chats:
        choice = Choice(studio=studio.number, service=service)
        if not await search_for(turn, choice):
            return Reply(await service_gone(turn))
        return Reply((await free_times(turn, choice)).under(bold(studio.name)))
    return Reply(await front_page(turn, who, category=category))
