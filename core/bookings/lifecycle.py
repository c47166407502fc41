"""A booking's life: which step may be taken from where and by whom, and what follows from it."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum
from typing import Any, NamedTuple

from core.access import SYSTEM, Actor, Right, require
from core.bookings.deadlines import deadline_for, rules_of, warnings
from core.bookings.model import REQUESTED, UNSERVED, Booking, History, Reason, Refund, Status
from core.errors import Refusal, RefusalCode
from core.notices import Notice, Topic, to_client, to_staff
from core.studio.model import Studio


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
_AWAITING, _COMPLETED = (Status.AWAITING_PAYMENT,), (Status.COMPLETED,)
_CLIENT, _DESK, _NEWS = Right.OWN, Right.DECIDE, Topic.STATUS


class Step(Enum):
    # A hold ends without a request: let go, run out, taken back with a word, or taken back quietly.
    RELEASE = Transition("hold.released", _HELD, Status.CANCELLED, _CLIENT)
    LAPSE = Transition("hold.expired", _HELD, Status.EXPIRED, _DESK, Topic.HOLD_LAPSED)
    REVOKE = Transition("hold.released", _HELD, Status.CANCELLED, _DESK, Topic.HOLD_LAPSED)
    DISCARD = Transition("hold.released", _HELD, Status.CANCELLED, _DESK)
    # A request is made and answered.
    REQUEST = Transition("booking.created", _HELD, Status.PENDING, _CLIENT, _NEWS)
    ENTER = Transition("booking.created", _HELD, Status.PENDING, Right.ENTER)
    RESERVE = Transition("booking.created", _HELD, Status.PENDING, Right.DEAL, _NEWS)
    APPROVE = Transition("booking.confirmed", _PENDING + _AWAITING, Status.CONFIRMED, _DESK, _NEWS)
    REJECT = Transition("booking.rejected", _PENDING, Status.REJECTED, _DESK, _NEWS)
    EXPIRE = Transition("booking.expired", _PENDING, Status.EXPIRED, _DESK, _NEWS)
    RUN_OUT = Transition("booking.expired", REQUESTED, Status.EXPIRED, _DESK, _NEWS, Topic.RAN_OUT)
    # Money.
    BILL = Transition("booking.approved", _PENDING, Status.AWAITING_PAYMENT, _DESK, _NEWS)
    CONTRACT = Transition("booking.contract_attached", REQUESTED, None, _DESK)
    SIGN = Transition("booking.contract_returned", REQUESTED, None, _CLIENT)
    RECEIPT = Transition("booking.receipt_attached", _AWAITING, None, Right.PAY, _NEWS)
    DOUBT_RECEIPT = Transition("booking.receipt_refused", _AWAITING, None, _DESK, _NEWS)
    PAY = Transition("booking.paid", _AWAITING, None, _DESK)
    LATE_RECEIPT = Transition("booking.receipt_attached", UNSERVED, None, Right.PAY, Topic.LATE_RECEIPT)
    SETTLE = Transition("booking.refund_settled", UNSERVED + _COMPLETED, None, _DESK)
    # Plans change.
    CANCEL = Transition("booking.cancelled", REQUESTED, Status.CANCELLED, Right.CANCEL, _NEWS)
    WITHDRAW = Transition("booking.cancelled", REQUESTED, Status.CANCELLED, _CLIENT, _NEWS, Topic.CLIENT_CANCELLED)
    ASK_CANCEL = Transition("booking.cancel_asked", _CONFIRMED, None, _CLIENT, None, Topic.CANCEL_ASKED)
    KEEP = Transition("booking.kept", _CONFIRMED, None, _DESK, Topic.KEPT)
    MOVE = Transition("booking.moved", REQUESTED, Status.CANCELLED, _DESK)
    SUPERSEDE = Transition("booking.cancelled", _PENDING, Status.CANCELLED, _DESK, _NEWS)
    # The studio cannot keep it, or can after all.
    DISPLACE = Transition("booking.displaced", REQUESTED, None, _DESK)
    REINSTATE = Transition("booking.reinstated", REQUESTED, None, _DESK, Topic.REINSTATED)
    # A visit.
    COMING = Transition("booking.coming", _CONFIRMED, None, _CLIENT)
    COMPLETE = Transition("booking.completed", (*_CONFIRMED, Status.NO_SHOW), Status.COMPLETED, Right.MARK)
    NO_SHOW = Transition("booking.no_show", _CONFIRMED + _COMPLETED, Status.NO_SHOW, Right.MARK)
    # A unit.
    EXTEND = Transition("booking.extended", _CONFIRMED, None, _DESK, Topic.EXTENDED)
    SELL = Transition("booking.completed", _CONFIRMED, Status.COMPLETED, _DESK, _NEWS)
    UNSELL = Transition("booking.unit_released", _COMPLETED, None, _DESK, _NEWS)


_RESTART_PAYING = (Step.CONTRACT, Step.RECEIPT, Step.DOUBT_RECEIPT)
"""These pass the turn between client and staff, and so start the wait anew."""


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
        code = RefusalCode.EXPIRED if booking.status is Status.EXPIRED else RefusalCode.WRONG_STATUS
        raise Refusal(code, status=booking.status.value)


def take(step: Step, studio: Studio, booking: Booking, by: Actor, now: datetime, **changes: Any) -> Change:
    """Decide a step. `changes` are the booking's fields that it sets along the way, such as a reason."""
    check(step, studio, booking, by)
    transition = step.value
    if step is Step.CANCEL and "reason" not in changes and booking.rescue:
        changes["reason"] = Reason.UNAVAILABLE
    after = replace(booking, version=booking.version + 1, **changes)
    if transition.target:
        after = _enter(transition.target, after, now, None if transition.right is Right.OWN else by.name)
    _check_outcome(after)
    if transition.target or (step in _RESTART_PAYING and after.status is Status.AWAITING_PAYMENT):
        after = replace(after, deadline=deadline_for(studio, after, now))
    elif step is Step.EXTEND and booking.deadline:
        after = replace(after, deadline=booking.deadline + booking.terms.keeps)
    return Change(booking, after, transition.event, by, _notices(transition, studio, booking, after, by, now))


def overdue(booking: Booking, now: datetime) -> Step | None:
    """The step that the booking's deadline calls for, once it has passed."""
    if booking.deadline is None or booking.deadline > now:
        return None
    if booking.status is Status.HELD:
        return Step.LAPSE
    if booking.is_unit or booking.status is Status.AWAITING_PAYMENT:
        return Step.RUN_OUT
    if booking.status is Status.CONFIRMED:
        return Step.CANCEL if booking.rescue else Step.COMPLETE  # a client who was told not to come made no visit
    return Step.EXPIRE


def as_of(studio: Studio, booking: Booking, now: datetime) -> Booking:
    """The booking as it stands, whether or not the sweep has caught up with its deadline."""
    step = overdue(booking, now)
    return take(step, studio, booking, SYSTEM, now).after if step else booking


def approves_itself(studio: Studio, booking: Booking, history: History) -> bool:
    approval = rules_of(studio, booking).approval
    return approval == "auto" or (approval == "returning" and history.visits > 0 and not history.no_shows)


def is_late(booking: Booking, now: datetime) -> bool:
    """Whether the start is so near that the client has to ask staff before changing anything."""
    near = not booking.is_unit and booking.starts_at - now < booking.terms.cancel_until
    return near and booking.status is Status.CONFIRMED and not booking.rescue


def check_movable(booking: Booking, now: datetime) -> None:
    """A client may move a confirmed visit that lies ahead, and any that the studio cannot keep."""
    if booking.is_unit:
        raise Refusal(RefusalCode.CANNOT_MOVE)
    if booking.status in REQUESTED and booking.rescue:
        return
    if booking.status is not Status.CONFIRMED:
        raise Refusal(RefusalCode.WRONG_STATUS, status=booking.status.value)
    if booking.has_begun(now):
        raise Refusal(RefusalCode.BEGUN)


def _enter(status: Status, booking: Booking, now: datetime, decided_by: str | None) -> Booking:
    unserved = status in UNSERVED
    return replace(
        booking,
        status=status,
        decided_by=decided_by,
        requested_at=now if status is Status.PENDING else booking.requested_at,
        phase=booking.status if unserved else None,
        refund=Refund.DUE if unserved and booking.receipts and not booking.moved_to else None,
        cancel_asked=False,
    )


def _check_outcome(booking: Booking) -> None:
    has_reason = bool(booking.reason_text.strip()) if booking.reason is Reason.OTHER else booking.reason is not None
    if booking.status in (Status.REJECTED, Status.CANCELLED) and not has_reason:
        raise Refusal(RefusalCode.NEEDS_REASON)
    if booking.paid_at and not booking.receipt_at:
        raise Refusal(RefusalCode.NO_RECEIPT)
    if booking.paid_at and booking.needs_contract:
        raise Refusal(RefusalCode.NO_CONTRACT)
    if booking.status is Status.CONFIRMED and booking.owes:
        raise Refusal(RefusalCode.UNPAID)


def _notices(
    transition: Transition, studio: Studio, before: Booking, after: Booking, by: Actor, now: datetime
) -> list[Notice]:
    moved_on = (after.status, after.deadline) != (before.status, before.deadline)
    notices = warnings(studio, before, after, now) if moved_on else []
    if before.status is Status.PENDING and after.status in REQUESTED and transition.target:
        notices += to_client(Topic.CONTRACT, after) if after.has_contract and not after.replaces else []
    if transition.client_hears:
        notices += to_client(transition.client_hears, after, status=after.status)
    if after.agent and transition.target and by.id != after.agent:
        notices.append(Notice(Topic.DEAL_NEWS, after.agent, data={"booking": after.id, "was": after.status}))
    if after.requested_at:
        notices += to_staff(Topic.CARD, studio, after)
    if transition.staff_hear:
        notices += to_staff(transition.staff_hear, studio, after)
    return notices
