"""The lines that describe a booking, a wish or a time, to clients and to staff alike."""

from collections.abc import Callable
from datetime import date, datetime
from zoneinfo import ZoneInfo

from babel.dates import format_interval

from bot.i18n import Html, Words, bold, capital, clip, dotted, join, lines
from core.bookings.meetings import link_of
from core.bookings.model import REQUESTED, Booking, Client, History, InSeries, Reason, StaffNames
from core.money.payments import EarlierUse, Payment, ReceiptDoubt
from core.parsing.phones import write_phone
from core.schedule.rescue import is_displaced
from core.schedule.waitlist import Part, WaitlistEntry
from core.studio.catalog import Kind
from core.studio.model import Studio
from core.times.hours import A_MONDAY
from core.times.periods import Period
from core.times.spans import DAY, ahead_of, instant
from core.wishes.wish import NO_LAST_DAY, When, Wish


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


def doubt(words: Words, payment: Payment) -> str:
    """Why staff want another receipt."""
    code = payment.doubt.removeprefix("#")
    return words.label(f"doubt-{code}") if code in list(ReceiptDoubt) and code != payment.doubt else payment.doubt


def reuse(words: Words, reused: EarlierUse | None) -> Html | None:
    if reused is None:
        return None
    return words("card-receipt-reused", id=str(reused.booking)) if reused.booking else words("receipt-reused-for-pass")


def payment(words: Words, paid: Payment, staff: StaffNames) -> Html:
    """How a payment stands, for staff. A card is refunded at the provider, by its charge id."""
    return lines(
        words(f"card-paid-{paid.method}", who=staff[paid.paid_by], when=paid.paid_at) if paid.paid_at else None,
        reuse(words, paid.reused),
        words("card-receipt-refused", why=doubt(words, paid)) if paid.doubt and not paid.receipt_at else None,
        words(f"card-refund-{paid.refund}", who=staff[paid.refund_by]) if paid.refund else None,
        words("card-charge", charge=paid.provider_charge or paid.charge) if paid.charge and paid.refund else None,
    )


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


def history(words: Words, past: History) -> Html:
    if past.visits or past.no_shows:
        return words("card-history", visits=past.visits, no_shows=past.no_shows)
    return words("card-first-visit")


def wish(words: Words, studio: Studio, entry: WaitlistEntry) -> Html:
    """Haircut · Thu 14 Jan · morning · Anna"""
    service, words = studio.find_service(entry.service), words.at(entry.zone_in(studio))
    is_on_own_clock = entry.wish and entry.wish.timezone
    day = words.day(entry.day) if entry.day else words.label("wish-any-day")
    return dotted(
        service.name if service else words.label("wish-dropped"),
        words.duration(entry.length) if entry.length else None,
        words.moment(entry.session) if entry.session else times(words, entry.wish) if entry.wish else day,
        words.label(f"part-{entry.part}") if entry.part is not Part.ANY else None,
        words.zone_name() if words.is_off_studio_time(entry.created_at) and not is_on_own_clock else None,
        studio.resource(entry.specialist).name if entry.specialist else None,
    )


def times(words: Words, wish: Wish) -> str:
    """Fri 15 Jan, from 18:00 or Sat 16 Jan, before 12:00"""
    text = f" {words.label('wish-or')} ".join(_when(words, when) for when in wish.times)
    if wish.timezone and text:
        return words.label("in-zone", when=text, zone=words.at(ZoneInfo(wish.timezone)).zone_name())
    return text


def _when(words: Words, when: When) -> str:
    weekdays = "/".join(words.dated(A_MONDAY + day * DAY, "E") for day in when.weekdays)
    if when.weekdays == (0, 1, 2, 3, 4):
        weekdays = words.label("wish-weekdays")
    days = "; ".join(_days(words, *period) for period in when.days)
    windows = "; ".join(_window(words, *window) for window in when.windows)
    return ", ".join(filter(None, (weekdays, days, windows))) or words.label("wish-any-day")


def _days(words: Words, first: date, last: date) -> str:
    if last == NO_LAST_DAY:
        return words.label("wish-from-day", day=first)
    return " – ".join(map(words.day, sorted({first, last})))


def _window(words: Words, start: int, end: int) -> str:
    def clock(minute: int) -> str:
        return words.time(instant(A_MONDAY, minute, words.zone))

    if end == start + 1:
        return clock(start)
    if end >= 24 * 60:
        return words.label("wish-from", time=clock(start))
    last = end - 1 if end % 5 == 1 else end  # `until 3` takes in 3:00 itself
    return f"{clock(start)}–{clock(last)}" if start else words.label("wish-before", time=clock(last))


def mark(words: Words, studio: Studio, booking: Booking) -> str:
    """A booking's status as a sign, or a warning that the studio cannot keep it."""
    if is_displaced(studio, booking):
        return words.label("mark-displaced")
    return words.label("status-mark", status=booking.status)


def period_name(words: Words, period: Period) -> str:
    """11–17 Jan 2027"""
    return str(format_interval(period.first, period.last, "yMMMd", locale=words.locale))


def dated(words: Words, moment: datetime, now: datetime) -> str:
    """A moment that may lie years back: with its year, unless that is this one."""
    local = moment.astimezone(words.zone)
    if local.year == now.astimezone(words.zone).year:
        return capital(words.moment(moment))
    return f"{words.dated(local.date(), 'medium')}, {words.time(moment)}"


def client_label(words: Words, client: Client) -> Html:
    """A client on a button. Anyone can type a name and a phone into Telegram, so it says when that is all there is."""
    kind = words.label("client-mark", telegram=int(bool(client.person)), banned=int(client.banned))
    doubt = words.label("client-unproven-mark") if client.person and client.phone and not client.proven else None
    return dotted(f"{kind} {clip(client.name, 24)}", client.phone and write_phone(client.phone), doubt)


def dated_day(words: Words, moment: datetime, now: datetime) -> str:
    """A day that may be far off: with its year, if it is more than ten months away."""
    day = words.day_of(moment)
    return words.day(day) if abs(moment - now).days < 300 else f"{words.day(day)} {day.year}"


def series(words: Words, booking: Booking, where: InSeries | None) -> Html | None:
    """The visits that share a booking's news, or else its place in its series."""

    def brief(visit: Booking) -> str:
        local, usual = (each.starts_at.astimezone(words.zone) for each in (visit, booking))
        is_usual = (local.weekday(), local.time()) == (usual.weekday(), usual.time())
        return words.dated(local.date(), "d MMM") if is_usual else words.moment(visit.starts_at)

    if where and where.along:
        covered = sum(bool(visit.credits) for visit in (booking, *where.along) if visit.status in REQUESTED)
        return lines(
            words("series-along", count=len(where.along), dates="; ".join(map(brief, where.along))),
            words("series-on-pass", covered=covered, total=1 + len(where.along)) if covered else None,
        )
    return (
        words("series-place", place=where.place, total=where.total)
        if where and where.place and where.total > 1
        else None
    )
