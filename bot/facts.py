"""The lines that describe a booking, to clients and to staff alike."""

from collections.abc import Callable

from bot.i18n import Html, Words, bold, capital, dotted, join, lines
from core.bookings.meetings import link_of
from core.bookings.model import REQUESTED, UNSERVED, Booking, InSeries, Reason, Status
from core.parsing.phones import write_phone
from core.schedule.rescue import is_displaced
from core.studio.catalog import Kind
from core.studio.model import Studio
from core.times.spans import ahead_of


def names(studio: Studio, booking: Booking, kind: Kind) -> str:
    return ", ".join(resource.name for resource in studio.among(booking.resources, kind))


def service(words: Words, studio: Studio, booking: Booking) -> Html:
    name, who = bold(booking.terms.name), names(studio, booking, Kind.SPECIALIST)
    if booking.is_unit:
        return dotted(bold(booking.terms.unit or ""), booking.terms.name)
    return words("service-with", service=name, who=who) if who else name


def what(words: Words, studio: Studio, booking: Booking) -> Html:
    """Yoga with Anna · 2 seats · £24"""
    seats = words("seats", count=booking.seats) if booking.seats > 1 else None
    return dotted(service(words, studio, booking), seats, words.money(booking.total, booking.terms.currency))


def price_change(words: Words, old: Booking, new: Booking) -> Html | None:
    if old.total == new.total:
        return None
    before, after = (words.money(each.total, each.terms.currency) for each in (old, new))
    return words("price-changes", before=before, after=after)


def when(words: Words, booking: Booking) -> str:
    return "" if booking.is_unit else capital(words.span(booking.visit))


def pauses(words: Words, booking: Booking) -> Html | None:
    """For staff, who would otherwise take whoever comes in a pause for a double booking."""
    times = ", ".join(f"{words.time(start)}–{words.time(end)}" for start, end in booking.pauses)
    return words("line-pause", times=times) if times else None


def whom(booking: Booking) -> Html:
    return dotted(booking.name, booking.phone and write_phone(booking.phone))


def one_line(text: str) -> str:
    """A client's words without their line breaks, so that none can pass for a line of the card."""
    return " / ".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def comment(words: Words, booking: Booking, write: Callable[[str], str] = one_line) -> Html:
    """All that the client has written."""
    answers = (words("line-answer", question=asked, answer=write(answer)) for asked, answer in booking.answers)
    return lines(*answers, words("line-comment", text=write(booking.comment)) if booking.comment else None)


def reason(words: Words, booking: Booking) -> Html | None:
    if booking.reason is None:
        return None
    text = booking.reason_text if booking.reason is Reason.OTHER else words.label(f"reason-{booking.reason}")
    return words("line-reason", text=text)


def for_client(words: Words, studio: Studio, booking: Booking) -> Html:
    """What, who, when, where and the price."""
    words = words.about(booking)
    if booking.terms.online:
        where = words("line-online", studio=studio.name)
    else:
        where = words("line-where", location=location(studio, booking))
    return lines(
        what(words, studio, booking),
        None if booking.is_unit else words("line-when", when=when(words, booking), zone=words.zone_name()),
        _on_other_clock(words, words.at(None), booking, "line-studio-time"),
        where,
        link(words, studio, booking),
        words("line-guest", guest=whom(booking)) if booking.for_other else None,
    )


def location(studio: Studio, booking: Booking) -> Html:
    return join(", ", [studio.name, studio.address, names(studio, booking, Kind.ROOM)])


def link(words: Words, studio: Studio, booking: Booking) -> Html | None:
    return words("line-link", link=address) if (address := link_of(studio, booking)) else None


def clients_time(words: Words, booking: Booking) -> Html | None:
    """For staff: when an online visit begins for its client, if her clock reads otherwise."""
    return _on_other_clock(words, words.about(booking), booking, "line-client-time")


def _on_other_clock(words: Words, other: Words, booking: Booking, key: str) -> Html | None:
    """The day is named only where it differs too."""
    start = booking.starts_at
    if booking.is_unit or not ahead_of(words.zone, other.zone, start):
        return None
    is_same_day = words.day_of(start) == other.day_of(start)
    return words(key, when=other.time(start) if is_same_day else other.moment(start), zone=other.zone_name())


def in_brief(words: Words, booking: Booking) -> Html:
    """One line, for a list."""
    return dotted(booking.terms.unit or capital(words.moment(booking.starts_at)), booking.terms.name)


def brief_for_client(words: Words, booking: Booking) -> Html:
    """The same on its client's clock, which an online visit names."""
    words = words.about(booking)
    if booking.is_unit or not booking.terms.online:
        return in_brief(words, booking)
    start = words.label("in-zone", when=booking.starts_at, zone=words.zone_name())
    return dotted(capital(start), booking.terms.name)


def mark(words: Words, studio: Studio, booking: Booking) -> str:
    """A booking's status as a sign, or a warning that the studio cannot keep it."""
    if is_displaced(studio, booking):
        return words.label("mark-displaced")
    return words.label("status-mark", status=booking.status)


def series(words: Words, studio: Studio, booking: Booking, where: InSeries | None) -> Html | None:
    """The visits that share a booking's news, or else its place in its series."""

    def brief(visit: Booking) -> str:
        local, usual = (each.starts_at.astimezone(words.zone) for each in (visit, booking))
        is_usual = (local.weekday(), local.time()) == (usual.weekday(), usual.time())
        return words.dated(local.date(), "d MMM") if is_usual else words.moment(visit.starts_at)

    if not where:
        return None
    place = words("series-place", place=where.place, total=where.total) if where.place and where.total > 1 else None
    if where.along:
        others: dict[str, list[str]] = {}
        kind = Kind.SPECIALIST if names(studio, booking, Kind.SPECIALIST) else Kind.ROOM
        usual = names(studio, booking, kind)
        by_name: dict[str, list[str]] = {usual: []}
        for visit in where.along:
            by_name.setdefault(names(studio, visit, kind) or usual, []).append(brief(visit))
            if visit.status in REQUESTED and visit.total and visit.total != booking.total:
                others.setdefault(words.money(visit.total, visit.terms.currency), []).append(brief(visit))
        covered = sum(bool(visit.credits) for visit in (booking, *where.along) if visit.status in REQUESTED)
        unmoved = booking.moved_from and booking.status in UNSERVED and booking.phase is Status.PENDING
        heading = words("series-along-unmoved" if unmoved else "series-along", count=len(where.along))
        each = [
            words("series-with-other", kind=kind, who=who, dates="; ".join(dates)) if who else "; ".join(dates)
            for who, dates in by_name.items()
            if dates
        ]
        return lines(
            place if booking.rescue else None,  # closed time seldom takes the whole series
            lines(heading, *each) if len(by_name) > 1 else join(" ", [heading, "; ".join(by_name[usual])]),
            *(words("series-other-price", price=price, dates="; ".join(dates)) for price, dates in others.items()),
            words("series-on-pass", covered=covered, total=1 + len(where.along)) if covered else None,
        )
    return place
