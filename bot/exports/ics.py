"""Bookings as iCalendar files: one for its client, or many for staff."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event, Timezone, TimezoneStandard, vText

from bot import facts
from bot.i18n import Words, dotted, join, lines
from core.bookings.meetings import link_of
from core.bookings.model import UNSERVED, Booking, Status
from core.exchange.calendars import Appointment
from core.exchange.feeds import Scope
from core.studio.model import Studio

REFRESH = timedelta(minutes=15)
_UNSETTLED = (Status.PENDING, Status.AWAITING_PAYMENT)
_END = b"END:VCALENDAR\r\n"
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


class _Text(vText):
    """Text as RFC 5545 has it, where the library differs.

    That lets control characters through, and takes a typed backslash before an N for a line break.
    """

    def to_ical(self) -> bytes:
        parts = re.split(r"(?<=\\)(?=N)", _CONTROLS.sub("", self))
        return b"".join(vText(part).to_ical() for part in parts)


def for_client(words: Words, studio: Studio, appointments: Sequence[Appointment], now: datetime) -> bytes:
    calendar = _calendar()
    for appointment in appointments:
        booking = appointment.booking
        title = dotted(_subject(words, studio, booking), studio.name).plain()
        note = _note(studio, booking) if booking.status is Status.CONFIRMED else None
        about = facts.what(words, studio, booking), link_of(studio, booking), note, booking.comment
        details = lines(*about).plain()
        calendar.add_component(_event(studio, appointment, title, details, now))
    return bytes(calendar.to_ical())


def for_staff(
    words: Words, studio: Studio, name: str, appointments: Sequence[Appointment], now: datetime
) -> Iterator[bytes]:
    """The file, an event at a time."""
    calendar = _calendar()
    calendar.add("name", _Text(name))
    calendar.add("x-wr-calname", _Text(name))
    calendar.add("refresh-interval", REFRESH, {"VALUE": "DURATION"})
    if not appointments:  # a calendar must have a component, and a zone is one that shows nowhere
        calendar.add_component(_utc())
    yield calendar.to_ical().removesuffix(_END)
    for appointment in appointments:
        booking = appointment.booking
        marked = booking.status in (*_UNSETTLED, Status.NO_SHOW)  # few calendars show an event's own status
        mark = words.label("status-mark", status=booking.status) if marked else None
        title = join(" ", [mark, dotted(booking.name, _subject(words, studio, booking))]).plain()
        what = dotted(f"#{booking.id}", facts.what(words, studio, booking))
        client = lines(facts.whom(booking), facts.comment(words, booking, write=str))
        details = lines(what, link_of(studio, booking), client, _note(studio, booking)).plain()
        yield _event(studio, appointment, title, details, now).to_ical()
    yield _END


def _subject(words: Words, studio: Studio, booking: Booking) -> str:
    if booking.is_unit:
        return words("calendar-deadline", unit=booking.terms.unit, status=booking.status)
    return facts.service(words, studio, booking)


def _note(studio: Studio, booking: Booking) -> str:
    service = studio.find_service(booking.service)
    return service.note if service else ""


def _calendar() -> Calendar:
    """A calendar with no METHOD: by RFC 5546, PUBLISH needs an organizer's address, which a studio does not have."""
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Slotkeeper//Slotkeeper//EN")
    return calendar


def _utc() -> Timezone:
    zone, always = Timezone(), TimezoneStandard()
    always.add("dtstart", datetime.fromisoformat("1970-01-01T00:00"))  # a zone's rules are in its local time
    always.add("tzoffsetfrom", timedelta())
    always.add("tzoffsetto", timedelta())
    zone.add("tzid", "UTC")
    zone.add_component(always)
    return zone


def _event(studio: Studio, appointment: Appointment, title: str, details: str, now: datetime) -> Event:
    """Its times are in UTC, which needs no zone rules and is never ambiguous."""
    booking, event = appointment.booking, Event()
    unsettled = booking.status in _UNSETTLED
    event.add("uid", appointment.uid)
    event.add("sequence", appointment.sequence)
    event.add("dtstamp", now.astimezone(UTC))
    event.add("status", "CANCELLED" if booking.status in UNSERVED else "TENTATIVE" if unsettled else "CONFIRMED")
    event.add("summary", _Text(title))
    event.add("description", _Text(details))
    link = link_of(studio, booking)
    event.add(
        "location", _Text((link or studio.name) if booking.terms.online else facts.location(studio, booking).plain())
    )
    if link:
        event.add("url", link)
    if booking.is_unit:  # a deadline is an instant, and keeps nobody busy
        event.add("dtstart", (booking.deadline or now).astimezone(UTC))
        event.add("transp", "TRANSPARENT")
    else:
        event.add("dtstart", booking.starts_at.astimezone(UTC))
        event.add("dtend", booking.ends_at.astimezone(UTC))
    return event


def feed_title(words: Words, studio: Studio, scope: Scope) -> str:
    """What a calendar app calls the feed."""
    return dotted(studio.name, whose_feed(words, studio, scope) if scope != Scope() else None).plain()


def whose_feed(words: Words, studio: Studio, scope: Scope) -> str:
    if scope.resource:
        return studio.resource(scope.resource).name
    return words.label("feed-own-deals" if scope.agent else "feed-studio")
