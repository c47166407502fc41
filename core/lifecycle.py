"""A booking's life: which step may be taken from where and by whom, and what follows from it."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum
from typing import Any, NamedTuple

from core.access import SYSTEM, Actor, Right, require
from core.booking import REQUESTED, UNSERVED, Booking, History, Origin, Reason, Status
from core.catalog import Rules
from core.errors import Code, Refusal
from core.hours import add_waking_time
from core.notices import Notice, Topic, reminders, to_client, to_staff
from core.spans import DAY
from core.studio import Studio


class Transition(NamedTuple):
    event: str
    sources: tuple[Status, ...]
    target: Status | None
    """Unset where the status stays."""
    right: Right
    client_hears: Topic | None = None
    staff_hear: Topic | None = None
    """Besides the card, which every step of a request refreshes."""


_HELD, _PENDING, _CONFIRMED = (Status.HELD,), (Status.PENDING,), (Status.CONFIRMED,)
_CLIENT, _DESK = Right.OWN, Right.DECIDE


class Step(Enum):
    # A hold ends without a request: let go, run out, taken back with a word, or taken back quietly.
    RELEASE = Transition("hold.released", _HELD, Status.CANCELLED, _CLIENT)
    LAPSE = Transition("hold.expired", _HELD, Status.EXPIRED, _DESK, Topic.HOLD_LAPSED)
    REVOKE = Transition("hold.released", _HELD, Status.CANCELLED, _DESK, Topic.HOLD_LAPSED)
    DISCARD = Transition("hold.released", _HELD, Status.CANCELLED, _DESK)
    # A request is made and answered.
    REQUEST = Transition("booking.created", _HELD, Status.PENDING, _CLIENT, Topic.STATUS)
    ENTER = Transition("booking.created", _HELD, Status.PENDING, Right.ENTER)
    APPROVE = Transition("booking.confirmed", _PENDING, Status.CONFIRMED, _DESK, Topic.STATUS)
    REJECT = Transition("booking.rejected", _PENDING, Status.REJECTED, _DESK, Topic.STATUS)
    EXPIRE = Transition("booking.expired", _PENDING, Status.EXPIRED, _DESK, Topic.STATUS)
    # Plans change.
    CANCEL = Transition("booking.cancelled", REQUESTED, Status.CANCELLED, _DESK, Topic.STATUS)
    WITHDRAW = Transition(
        "booking.cancelled", REQUESTED, Status.CANCELLED, _CLIENT, Topic.STATUS, Topic.CLIENT_CANCELLED
    )
    ASK_CANCEL = Transition("booking.cancel_asked", _CONFIRMED, None, _CLIENT, None, Topic.CANCEL_ASKED)
    KEEP = Transition("booking.kept", _CONFIRMED, None, _DESK, Topic.KEPT)
    MOVE = Transition("booking.moved", REQUESTED, Status.CANCELLED, _DESK)
    SUPERSEDE = Transition("booking.cancelled", _PENDING, Status.CANCELLED, _DESK, Topic.STATUS)
    # The visit.
    COMING = Transition("booking.coming", _CONFIRMED, None, _CLIENT)
    COMPLETE = Transition("booking.completed", (Status.CONFIRMED, Status.NO_SHOW), Status.COMPLETED, Right.MARK)
    NO_SHOW = Transition("booking.no_show", (Status.CONFIRMED, Status.COMPLETED), Status.NO_SHOW, Right.MARK)
    # The studio cannot keep it, or can after all.
    DISPLACE = Transition("booking.displaced", REQUESTED, None, _DESK)
    REINSTATE = Transition("booking.reinstated", REQUESTED, None, _DESK, Topic.REINSTATED)


@dataclass(frozen=True)
class Change:
    """One step, decided and not yet stored."""

    before: Booking
    after: Booking
    event: str
    by: Actor
    notices: list[Notice]


def check(step: Step, studio: Studio, booking: Booking, by: Actor) -> None:
    """Refuse a step that the actor may not take, or that the booking is past."""
    require(studio, by, step.value.right, booking)
    if booking.status not in step.value.sources:
        code = Code.EXPIRED if booking.status is Status.EXPIRED else Code.WRONG_STATUS
        raise Refusal(code, status=booking.status.value)


def take(step: Step, studio: Studio, booking: Booking, by: Actor, now: datetime, **changes: Any) -> Change:
    """Decide a step. `changes` are the booking's fields that it sets along the way, such as a reason."""
    check(step, studio, booking, by)
    transition = step.value
    if step is Step.CANCEL and "reason" not in changes and booking.rescue:
        changes["reason"] = Reason.UNAVAILABLE
    after = replace(booking, version=booking.version + 1, **changes)
    if transition.target in (Status.REJECTED, Status.CANCELLED) and not _has_reason(after):
        raise Refusal(Code.NEEDS_REASON)
    notices = []
    if transition.target:
        after = _enter(transition.target, studio, after, now)
        after = replace(after, decided_by=None if transition.right is Right.OWN else by.name)
        notices += _plan(studio, after, now)
    if transition.client_hears:
        notices += to_client(transition.client_hears, after, status=after.status)
    if after.requested_at:
        notices += to_staff(Topic.CARD, studio, after)
    if transition.staff_hear:
        notices += to_staff(transition.staff_hear, studio, after)
    return Change(booking, after, transition.event, by, notices)


def overdue(booking: Booking, now: datetime) -> Step | None:
    """The step that the booking's deadline calls for, once it has passed."""
    if booking.deadline is None or booking.deadline > now:
        return None
    if booking.status is Status.CONFIRMED and booking.rescue:
        return Step.CANCEL  # the client was told not to come, so this was no visit
    return {Status.HELD: Step.LAPSE, Status.CONFIRMED: Step.COMPLETE}.get(booking.status, Step.EXPIRE)


def as_of(studio: Studio, booking: Booking, now: datetime) -> Booking:
    """The booking as it stands, whether or not the sweep has caught up with its deadline."""
    step = overdue(booking, now)
    return take(step, studio, booking, SYSTEM, now).after if step else booking


def rules_of(studio: Studio, booking: Booking) -> Rules:
    return studio.rules_of(studio.find_service(booking.service))


def hold_deadline(studio: Studio, hold: Booking, now: datetime) -> datetime:
    """Someone who is choosing has minutes. Someone who gets an offer out of the blue has longer, and may sleep."""
    rules = rules_of(studio, hold)
    if hold.origin is Origin.CLIENT:
        return min(now + rules.hold, hold.starts_at)
    wait = rules.offer if hold.origin is Origin.WAITLIST else rules.decide_within
    return min(_after(wait, studio, hold, now), hold.starts_at)


def approves_itself(studio: Studio, booking: Booking, history: History) -> bool:
    approval = rules_of(studio, booking).approval
    return approval == "auto" or (approval == "returning" and history.visits > 0 and not history.no_shows)


def is_late(booking: Booking, now: datetime) -> bool:
    """Whether the start is so near that the client has to ask staff before changing anything."""
    near = booking.starts_at - now < booking.terms.cancel_until
    return near and booking.status is Status.CONFIRMED and not booking.rescue


def check_movable(booking: Booking, now: datetime) -> None:
    """A client may move a confirmed booking that lies ahead, and any that the studio cannot keep."""
    if booking.status in REQUESTED and booking.rescue:
        return
    if booking.status is not Status.CONFIRMED:
        raise Refusal(Code.WRONG_STATUS, status=booking.status.value)
    if booking.starts_at <= now:
        raise Refusal(Code.BEGUN)


def _has_reason(booking: Booking) -> bool:
    return bool(booking.reason_text.strip()) if booking.reason is Reason.OTHER else booking.reason is not None


def _enter(status: Status, studio: Studio, booking: Booking, now: datetime) -> Booking:
    """Put a booking in a status, with the deadline that goes with it."""
    deadline = None
    if status is Status.PENDING:
        booking = replace(booking, requested_at=now)
        deadline = min(_after(rules_of(studio, booking).decide_within, studio, booking, now), booking.starts_at)
        if (
            booking.moved_from and booking.moved_from > now and not booking.forced
        ):  # by then the client has to know which time to come at
            deadline = min(deadline, booking.moved_from)
    elif status is Status.CONFIRMED:
        deadline = booking.ends_at + DAY
    phase = booking.status if status in UNSERVED else None
    return replace(booking, status=status, deadline=deadline, phase=phase, cancel_asked=False)


def _plan(studio: Studio, booking: Booking, now: datetime) -> list[Notice]:
    """The notices that lie ahead in a status. Each is dropped unsent if the booking has moved on by then."""
    if booking.status is Status.CONFIRMED:
        markable = to_staff(Topic.CARD, studio, booking, booking.starts_at, status=booking.status)
        return reminders(studio, booking, now) + (markable if booking.starts_at > now else [])
    if booking.status is Status.PENDING and booking.deadline:
        halfway = _after(rules_of(studio, booking).decide_within / 2, studio, booking, now)
        if halfway >= booking.deadline:  # the start cuts the wait short
            halfway = now + (booking.deadline - now) / 2
        return to_staff(Topic.NUDGE, studio, booking, halfway, status=booking.status)
    return []


def _after(wait: timedelta, studio: Studio, booking: Booking, now: datetime) -> datetime:
    return add_waking_time(now, wait, rules_of(studio, booking).quiet, studio.zone)
