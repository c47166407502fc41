"""Class sessions and their rosters."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from bot import facts
from bot.chat.screen import Row, Screen, back, button, grid, paged
from bot.chat.taps.schedule import AddToClass, CancelSession, CheckIn, HandOver, Roster, Sessions, WriteToClass
from bot.i18n import Html, Words, capital, clip, dotted, join, lines, paragraphs
from core.access import SYSTEM
from core.bookings import lifecycle, stamps
from core.bookings.model import REQUESTED, Booking, Status
from core.bookings.options import Option
from core.schedule.rescue import is_session_off
from core.schedule.timetable import session_at
from core.studio.catalog import Kind, Service
from core.studio.model import Studio


def sessions(
    words: Words, studio: Studio, taken: Mapping[tuple[datetime, str], Sequence[Booking]], page: int
) -> Screen:
    shown, arrows = paged(words, sorted(taken), page, 8, lambda n: Sessions(studio=studio.number, page=n))
    rows: list[Row] = []
    for start, key in shown:
        service, seats = studio.service(key), sum(seat.seats for seat in taken[start, key])
        label = dotted(
            words.label("class-off-mark") if is_session_off(studio, service, start, taken[start, key]) else None,
            capital(words.moment(start)),
            service.name,
            f"{seats}/{service.seats}",
            words.label("mark-displaced") if seats > service.seats else None,
        )
        rows.append(
            [button(label, Roster(studio=studio.number, service=studio.code_of(key), start=int(start.timestamp())))]
        )
    return Screen(words("sessions", count=len(taken)), [*rows, arrows])


def roster(
    words: Words,
    studio: Studio,
    service: Service,
    start: datetime,
    seated: Sequence[Booking],
    page: int,
    now: datetime,
    *,
    decides: bool,
) -> Screen:
    ref = {"studio": studio.number, "service": studio.code_of(service.id), "start": int(start.timestamp())}
    shown, arrows = paged(words, seated, page, 20, lambda n: Roster(**ref, page=n))
    session = session_at(studio, service.id, start)
    teachers = studio.among(seated[0].resources if seated else session.team if session else (), Kind.SPECIALIST)
    heading = words("roster", service=service.name, when=start, taken=sum(b.seats for b in seated), seats=service.seats)
    people = (
        join(" ", [facts.mark(words, studio, b), facts.whom(b), f"+{b.seats - 1}" if b.seats > 1 else None])
        for b in shown
    )
    is_on = decides and not studio.is_cancelled(service.id, start) and start + service.duration > now
    is_off = is_session_off(studio, service, start, seated)
    has_room = sum(b.seats for b in seated) < service.seats and not (is_off or studio.is_cancelled(service.id, start))
    can_hand_over = is_on and teachers and sum(each.kind is Kind.SPECIALIST for each in studio.resources.values()) > 1
    rows: list[Row] = [
        *_checking_in(words, studio, shown, seated, CheckIn(**ref, page=page), now),
        arrows,
        [
            button(words.label("class-add"), AddToClass(**ref)) if has_room else None,
            button(words.label("class-write"), WriteToClass(**ref)) if any(b.person for b in seated) else None,
        ],
        [button(words.label("class-hand-over"), HandOver(**ref)) if can_hand_over else None],
        [
            back(words, Sessions(studio=studio.number)),
            button(words.label("cancel-session"), CancelSession(**ref)) if is_on else None,
        ],
    ]
    taught = words("class-teacher", names=", ".join(each.name for each in teachers)) if teachers else None
    state = _why_off(words, seated, now) if is_off else None
    if studio.is_cancelled(service.id, start):
        state = words("class-cancelled")
    return Screen(paragraphs(lines(heading, taught, state), lines(*people)), rows)


def stand_ins(
    words: Words, studio: Studio, service: Service, start: datetime, free: Sequence[str], tap: HandOver
) -> Screen:
    shown, arrows = paged(words, free, tap.page, 12, lambda n: tap.but(page=n))
    teachers = (button(studio.resource(key).name, tap.but(who=studio.code_of(key))) for key in shown)
    way_back = back(words, Roster(studio=tap.studio, service=tap.service, start=tap.start))
    text = words("class-whom" if free else "class-nobody-free", service=service.name, when=start)
    return Screen(text, [*grid(teachers, 2), arrows, [way_back]])


def written(words: Words, seated: Sequence[Booking]) -> Screen:
    off_telegram = [facts.whom(seat) for seat in seated if not seat.person]
    sent = words("class-written", count=len({seat.person for seat in seated} - {None}))
    return Screen(paragraphs(sent, lines(words("class-to-phone"), *off_telegram) if off_telegram else None))


def sure(words: Words, service: Service, start: datetime, seated: Sequence[Booking], tap: CancelSession) -> Screen:
    yes = button(words.label("yes-cancel"), tap.but(sure=True, seen=stamps.of_affected(seated)), "danger")
    way_back = back(words, Roster(studio=tap.studio, service=tap.service, start=tap.start))
    return Screen(
        paragraphs(
            words("sure-cancel-session", service=service.name, when=start), words("session-booked", count=len(seated))
        ),
        [[yes, way_back]],
    )


def cancelled(words: Words, studio: Studio, service: Service, start: datetime, bookings: int) -> Screen:
    text = words("session-cancelled", service=service.name, when=start, count=bookings)
    return Screen(text, [[back(words, Sessions(studio=studio.number))]])


def _why_off(words: Words, seated: Sequence[Booking], now: datetime) -> Html:
    untold = any(seat.status in REQUESTED and not seat.rescue and seat.ends_at > now for seat in seated)
    return lines(words("class-off"), words("class-off-untold") if untold else None)


def _checking_in(
    words: Words, studio: Studio, shown: Sequence[Booking], seated: Sequence[Booking], tap: CheckIn, now: datetime
) -> list[Row]:
    """From shortly before the start: a button for each person, which a second tap turns into a no-show."""
    people = []
    for seat in shown:
        options = lifecycle.options(studio, seat, SYSTEM, now)
        if Option.CHECK_IN in options or Option.MARK_NO_SHOW in options:
            label = words.label("class-person", status=seat.status, name=clip(seat.name, 20))
            people.append(button(label, tap.but(booking=seat.id, came=Option.CHECK_IN in options)))
    unmarked = people and sum(seat.status is Status.CONFIRMED for seat in seated) > 1
    return [*grid(people, 2), [button(words.label("class-all-came"), tap, "success") if unmarked else None]]
