"""How long each status lasts, and who is warned before it runs out."""

from datetime import datetime, timedelta

from core.bookings.model import Booking, Origin, Status
from core.notices import Notice, Topic, reminders, renewal_time, starting, to_client, to_staff
from core.studio.catalog import Rules
from core.studio.model import Studio
from core.times.hours import add_waking_time
from core.times.spans import DAY, FOREVER


def rules_of(studio: Studio, booking: Booking) -> Rules:
    return studio.rules_of(studio.find_service(booking.service))


def deadline_for(studio: Studio, booking: Booking, now: datetime) -> datetime | None:
    """For a booking that enters its status now, or starts its wait anew. None for a final status."""
    if booking.status is Status.CONFIRMED:
        return now + booking.terms.keeps if booking.is_unit else booking.ends_at + DAY
    if booking.status is Status.AWAITING_PAYMENT and booking.receipt_at:
        return FOREVER  # slow staff never cost a client what they have paid for
    if booking.status is Status.HELD and booking.origin is Origin.CLIENT:
        return min(now + rules_of(studio, booking).hold, _latest(booking, now))
    if booking.follows:
        # It ends with its leader, which is earlier. One that staff enter for a past date has to last until then.
        return max(_latest(booking, now), now + timedelta.resolution)
    wait = _wait(studio, booking)
    return min(after_waking_time(studio, booking, now, wait), _latest(booking, now)) if wait else None


def warnings(studio: Studio, before: Booking, booking: Booking, now: datetime) -> list[Notice]:
    """The notices that lie ahead of a new deadline. Each is dropped unsent if the booking has moved on by then."""
    if booking.deadline is None or booking.follows:
        return []
    guard = {"status": booking.status, "deadline": booking.deadline.isoformat()}
    if booking.deadline == FOREVER:  # the client's deadline now only nudges staff
        due = before.deadline if before.deadline and before.deadline < FOREVER else now + booking.terms.reserve
        return to_staff(Topic.NUDGE, studio, booking, due, **guard)
    if booking.status is Status.CONFIRMED and booking.is_unit:
        due = booking.deadline - min(DAY, booking.terms.keeps / 2)
        return to_staff(Topic.NUDGE, studio, booking, due, **guard) + to_client(Topic.DUE_SOON, booking, due, **guard)
    if booking.status is Status.CONFIRMED:
        markable = to_staff(Topic.CARD, studio, booking, booking.starts_at, status=booking.status)
        notices = reminders(studio, booking, now) + starting(studio, booking, now)
        notices += markable if booking.starts_at > now else []
        if renewal := renewal_time(booking, now):
            notices += to_staff(Topic.SERIES_ENDS, studio, booking, renewal)
        return notices
    halfway = after_waking_time(studio, booking, now, _wait(studio, booking) / 2)
    if halfway >= booking.deadline:  # the start cuts the wait short
        halfway = now + (booking.deadline - now) / 2
    if booking.status is Status.AWAITING_PAYMENT and not booking.needs_contract:
        return to_client(Topic.DUE_SOON, booking, halfway, **guard)
    return to_staff(Topic.NUDGE, studio, booking, halfway, **guard)


def latest_deadline(booking: Booking) -> datetime:
    """How far the deadline that a waiting booking has may be pushed back."""
    assert booking.deadline
    return _latest(booking, booking.deadline - timedelta.resolution)


def _wait(studio: Studio, booking: Booking) -> timedelta:
    """How long whoever has to act next has for it, not counting quiet hours."""
    rules = rules_of(studio, booking)
    match booking.status:
        case Status.HELD:
            return rules.offer if booking.origin is Origin.WAITLIST else rules.decide_within
        case Status.PENDING:
            return booking.terms.reserve if booking.is_unit else rules.decide_within
        case Status.AWAITING_PAYMENT:
            return rules.decide_within if booking.needs_contract else booking.terms.reserve
    return timedelta()


def _latest(booking: Booking, now: datetime) -> datetime:
    """Nothing waits past the start, nor a move past the old start, when the client has to know where they stand."""
    if booking.is_unit:
        return FOREVER
    old = booking.moved_from if booking.status is Status.PENDING and not booking.forced else None
    return min(booking.starts_at, old) if old and old > now else booking.starts_at


def after_waking_time(studio: Studio, booking: Booking, since: datetime, wait: timedelta) -> datetime:
    """When a wait ends that stands still in the quiet hours, on the clock of whoever has to act."""
    is_clients_turn = booking.status is Status.HELD or (booking.awaits_receipt and not booking.needs_contract)
    zone = booking.zone_in(studio) if is_clients_turn else studio.zone
    return add_waking_time(since, wait, rules_of(studio, booking).quiet, zone)
