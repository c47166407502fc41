"""Gives one session of a class to another teacher, with everyone who has a seat in it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import delete, insert, update

from core.bookings.model import REQUESTED, Booking
from core.errors import Refusal, RefusalCode
from core.notices import Notice, Topic, specialist_chats, starting, to_client, to_phone, to_staff
from core.schedule.open_hours import is_open_for, is_shut
from core.schedule.series import WEEK
from core.schedule.timetable import is_on_timetable, session_at, sessions_within
from core.studio.catalog import Kind, Service, Team
from core.studio.model import Studio
from core.times.spans import Span
from storage.bookings import queries
from storage.db.database import Source
from storage.db.tables import claims, stand_ins
from storage.schedule import outside_times
from storage.transaction import Transaction


@dataclass(frozen=True)
class Lesson:
    """One session, as it is staffed now."""

    service: Service
    visit: Span
    team: Team
    teacher: str
    seated: Sequence[Booking]

    def taught_by(self, teacher: str) -> Team:
        return tuple(teacher if key == self.teacher else key for key in self.team)


async def lesson(db: Source, studio: Studio, service: Service, start: datetime, now: datetime) -> Lesson:
    seated, session = await queries.roster(db, studio, service.id, start, now), session_at(studio, service.id, start)
    planned = (seated[0].resources, seated[0].visit) if seated else session and (session.team, session.visit)
    if not planned or not (teachers := studio.among(planned[0], Kind.SPECIALIST)):
        raise Refusal(RefusalCode.NOT_FOUND)
    team, visit = planned
    return Lesson(service, visit, team, teachers[0].id, [seat for seat in seated if seat.resources == team])


def check_can_be_held(studio: Studio, lesson: Lesson) -> None:
    """Refuse a session that no teacher could bring back, unless staff have put it there on purpose."""
    if lesson.seated and all(seat.off_hours for seat in lesson.seated):
        return
    if is_shut(studio, lesson.visit) or not is_on_timetable(studio, lesson.service, lesson.visit.start):
        raise Refusal(RefusalCode.CLASS_OFF)


async def free_teachers(db: Source, studio: Studio, lesson: Lesson, now: datetime) -> list[str]:
    """The specialists who have nothing else then, at work or not."""
    claim, own = lesson.service.padded(lesson.visit), (lesson.service.id, lesson.visit.start)
    others = tuple(
        key for key, each in studio.resources.items() if each.kind is Kind.SPECIALIST and key not in lesson.team
    )
    busy = {key for booking in await queries.in_the_way(db, studio, others, claim, now) for key in booking.resources}
    busy.update(key for s in sessions_within(studio, claim) if (s.service, s.visit.start) != own for key in s.team)
    busy.update(lack.resource for lack in studio.shortfalls if lack.span.overlaps(claim))
    busy.update(await outside_times.within(db, studio, others, claim))
    return [key for key in others if key not in busy and not studio.is_off((key,), lesson.visit)]


async def hand_over(tx: Transaction, lesson: Lesson, teacher: str, tell_at: datetime | None = None) -> None:
    """The teacher has to be free. Clients are told at once, or from `tell_at` on."""
    service, team, local = lesson.service, lesson.taught_by(teacher), lesson.visit.start.astimezone(tx.studio.zone)
    which = {
        "studio": tx.studio.number,
        "service": service.id,
        "day": local.date(),
        "minute": local.hour * 60 + local.minute,
    }
    await tx.execute(delete(stand_ins).filter_by(**which))
    await tx.execute(insert(stand_ins), which | {"team": team})
    await tx.revise()
    start, end = service.padded(lesson.visit)
    held = claims.c.slot.in_({seat.slot for seat in lesson.seated}), claims.c.resource == lesson.teacher
    await tx.execute(update(claims).where(*held).values(resource=teacher, starts_at=start, ends_at=end))
    off_hours = not service.starts and not is_open_for(tx.studio, team, lesson.visit)
    for seat in lesson.seated:
        booking = await tx.amend(seat, replace(seat, resources=team, off_hours=seat.off_hours or off_hours))
        if booking.status in REQUESTED:
            await tx.log("booking.adjusted", booking, stand_in=teacher)
            await tx.redraw_card(booking)
            await tx.notify(starting(tx.studio, booking, tx.now))  # the link may have gone to the other teacher
            if tell_at or not booking.rescue:  # else the news that it stands again will say so
                await tx.notify(to_client(Topic.NEW_TEACHER, booking, tell_at, status=booking.status))
    await tx.log(
        "session.handed_over", None, service=service.id, start=lesson.visit.start.isoformat(), resource=teacher
    )


async def store(tx: Transaction, new: Studio) -> None:
    """Write the stand-ins as a change of the catalog leaves them. The caller revises the studio."""
    were, are, number = tx.studio.stand_ins.items(), new.stand_ins.items(), tx.studio.number
    for (service, day, minute), _ in were - are:
        await tx.execute(delete(stand_ins).filter_by(studio=number, service=service, day=day, minute=minute))
    for (service, day, minute), team in sorted(are - were):
        await tx.execute(insert(stand_ins).values(studio=number, service=service, day=day, minute=minute, team=team))


async def announce(tx: Transaction, lessons: Sequence[Lesson], teacher: str, later: int = 0) -> None:
    """Tell the desk and both teachers, once for all these sessions of one class. Clients hear of some `later`."""
    lesson, start = lessons[0], lessons[0].visit.start.isoformat()
    about: dict[str, Any] = {
        "service": lesson.service.id,
        "start": start,
        "resource": teacher,
        "more": len(lessons) - 1,
        "later": later,
        "has_clients": any(seat.person and seat.requested_at for each in lessons for seat in each.seated),
    }
    teachers = specialist_chats(tx.studio, (lesson.teacher, teacher), but=tx.signer)
    await tx.notify(
        to_staff(Topic.STAND_IN, tx.studio, **about) + [Notice(Topic.STAND_IN, chat, data=about) for chat in teachers]
    )
    await tx.notify(to_phone(Topic.NEW_TEACHER, tx.studio, (seat for each in lessons for seat in each.seated)))


async def find_for(tx: Transaction, stranded: Sequence[Booking]) -> list[Booking]:
    """Give each class among these to another of its teachers who is at work and free. Returns who is still stranded."""
    taken_over: defaultdict[tuple[str, str], list[Lesson]] = defaultdict(list)
    for seat in {booking.slot: booking for booking in stranded}.values():
        studio, service = tx.studio, tx.studio.find_service(seat.service)
        if not (service and service.seats > 1 and studio.among(seat.resources, Kind.SPECIALIST)):
            continue
        if seat.slot in studio.cramped or (service.starts and not session_at(studio, service.id, seat.starts_at)):
            continue
        taught = await lesson(tx, studio, service, seat.starts_at, tx.now)
        listed = studio.resources_of(service)
        for teacher in await free_teachers(tx, studio, taught, tx.now):
            team = taught.taught_by(teacher)
            if teacher in listed and is_open_for(studio, team, taught.visit) and not studio.is_off(team, taught.visit):
                await hand_over(tx, taught, teacher, _week_before(taught, tx.now))
                taken_over[service.id, teacher].append(taught)
                break
    for (_, teacher), lessons in taken_over.items():
        # Whoever was displaced hears at once, with the news that their seat stands.
        untold = (each for each in lessons if not all(seat.rescue for seat in each.seated))
        await announce(tx, lessons, teacher, sum(bool(_week_before(each, tx.now)) for each in untold))
    saved = {seat.id for lessons in taken_over.values() for each in lessons for seat in each.seated}
    return [booking for booking in stranded if booking.id not in saved]


def _week_before(lesson: Lesson, now: datetime) -> datetime | None:
    """When clients hear of a session that is far off, or weekly time off would bring months of news at once."""
    moment = lesson.visit.start - WEEK
    return moment if moment > now else None
