"""A booking's life: which step may be taken from where and by whom, and what follows from it."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypedDict, Unpack

from core.access import SYSTEM, Actor, Right, may, person_behind, require
from core.bookings.deadlines import deadline_for, rules_of, warnings
from core.bookings.model import REQUESTED, UNSERVED, Booking, History, Reason, Status
from core.bookings.options import REQUIREMENTS, Option, Requirement
from core.bookings.steps import Step, Transition
from core.bookings.terms import Terms
from core.errors import Refusal, RefusalCode
from core.money.closing import Closing
from core.money.passes import Credit
from core.money.payments import Payment
from core.notices import Notice, Topic, specialist_chats, to_client, to_staff
from core.studio.model import Studio

_RESTART_PAYING = (Step.CONTRACT, Step.RECEIPT, Step.DOUBT_RECEIPT)
"""These pass the turn between client and staff, and so start the wait anew."""


class StepFields(TypedDict, total=False):
    """All that a step may set besides the status and what follows from it."""

    reason: Reason | None
    reason_text: str
    phone: str | None
    deal: int | None
    agent: int | None
    cancel_asked: bool
    coming: bool
    running_late: bool
    moved_to: datetime
    awaits_client: bool
    rescue: int | None
    extensions: int
    released: bool
    has_contract: bool
    paid_at: datetime | None
    payment: Payment | None
    credits: tuple[Credit, ...]
    closing: Closing | None
    terms: Terms
    payable: bool
    ends_at: datetime
    off_hours: bool
    leader: int | None


@dataclass(frozen=True)
class Change:
    """One step, decided and not yet stored."""

    before: Booking
    after: Booking
    event: str
    by: Actor
    notices: list[Notice]


def options(studio: Studio, booking: Booking, actor: Actor, now: datetime) -> frozenset[Option]:
    """What the actor can do with a booking now."""
    theirs = (option for option, needs in REQUIREMENTS.items() if may(studio, actor, needs.right, booking))
    return frozenset(option for option in theirs if not _obstacle(REQUIREMENTS[option], booking, now))


def allow(option: Option, studio: Studio, booking: Booking, actor: Actor, now: datetime) -> None:
    """Refuse what is not among the actor's options, saying why."""
    require(studio, actor, REQUIREMENTS[option].right, booking)
    if code := _obstacle(REQUIREMENTS[option], booking, now):
        raise Refusal(code, status=booking.standing)


def check(step: Step, studio: Studio, booking: Booking, by: Actor) -> None:
    """Refuse a step that the actor may not take, or that the booking is past."""
    require(studio, by, step.value.right, booking)
    if booking.status not in step.value.sources:
        raise Refusal(_wrong_status(booking), status=booking.standing)


def take(
    step: Step, studio: Studio, booking: Booking, by: Actor, now: datetime, **changes: Unpack[StepFields]
) -> Change:
    """Decide a step. `changes` are the booking's fields that it sets along the way, such as a reason."""
    check(step, studio, booking, by)
    transition = step.value
    if step is Step.CANCEL and "reason" not in changes and booking.rescue:
        changes["reason"] = Reason.UNAVAILABLE
    if transition.target:
        changes.setdefault("leader", None)
    after = replace(booking, version=booking.version + 1, **changes)
    if transition.target:
        after = _enter(transition.target, after, now, _decider(step, booking, by))
    _check_outcome(booking, after)
    if (
        transition.target
        or step is Step.RESIZE
        or (step in _RESTART_PAYING and after.status is Status.AWAITING_PAYMENT)
    ):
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


def _obstacle(needs: Requirement, booking: Booking, now: datetime) -> RefusalCode | None:
    if booking.status not in needs.statuses:
        return _wrong_status(booking)
    return next((condition.otherwise for condition in needs.conditions if not condition.holds(booking, now)), None)


def _wrong_status(booking: Booking) -> RefusalCode:
    return RefusalCode.EXPIRED if booking.status is Status.EXPIRED else RefusalCode.WRONG_STATUS


def _decider(step: Step, booking: Booking, by: Actor) -> int | None:
    """A booking that waited for its money was approved before that, and its payment says who saw the money."""
    if step is Step.APPROVE and booking.status is Status.AWAITING_PAYMENT:
        return booking.decided_by
    return None if step.value.right is Right.OWN else person_behind(by)


def _enter(status: Status, booking: Booking, now: datetime, decided_by: int | None) -> Booking:
    unserved, payment = status in UNSERVED, booking.payment
    is_off = unserved and not booking.moved_to
    uses_credits = booking.reason is Reason.CLIENT_ASKED and is_late(booking, now)
    return replace(
        booking,
        status=status,
        decided_by=decided_by,
        requested_at=now if status is Status.PENDING else booking.requested_at,
        phase=booking.status if unserved else None,
        payment=payment.owed_back() if payment and is_off else payment,
        credits=() if is_off and not uses_credits else booking.credits,
        awaits_client=booking.awaits_client and status is Status.EXPIRED,
        cancel_asked=False,
    )


def _check_outcome(before: Booking, booking: Booking) -> None:
    has_reason = bool(booking.reason_text.strip()) if booking.reason is Reason.OTHER else booking.reason is not None
    if booking.status in (Status.REJECTED, Status.CANCELLED) and not has_reason:
        raise Refusal(RefusalCode.NEEDS_REASON)
    if booking.paid_at and not before.paid_at and not (booking.payment and booking.payment.paid_at):
        raise Refusal(RefusalCode.NO_RECEIPT)
    if booking.paid_at and booking.needs_contract:
        raise Refusal(RefusalCode.NO_CONTRACT)
    if booking.status is Status.CONFIRMED and booking.owes:
        raise Refusal(RefusalCode.UNPAID)


def _notices(
    transition: Transition, studio: Studio, before: Booking, after: Booking, by: Actor, now: datetime
) -> list[Notice]:
    moved_on = (after.status, after.deadline) != (before.status, before.deadline)
    notices = warnings(studio, before, after, now) if moved_on and after.ends_at == before.ends_at else []
    approved = before.status is Status.PENDING and after.status in REQUESTED and transition.target
    if approved and after.has_contract and not after.moved_from:
        notices += to_client(Topic.CONTRACT, after)
    if before.status is Status.HELD and after.status in UNSERVED and transition.right is not Right.OWN:
        notices += to_client(Topic.HOLD_OVER, after)
    if transition.client_hears:
        notices += to_client(transition.client_hears, after, status=after.status)
    if studio.takes_cards and after.is_asked_to_pay and not before.is_asked_to_pay and not before.receipt_at:
        notices += to_client(Topic.INVOICE, after)
    if after.agent and (transition.target or transition is Step.EXTEND.value) and person_behind(by) != after.agent:
        notices.append(Notice(Topic.DEAL_NEWS, after.agent, data={"booking": after.id, "was": after.status}))
    is_new_or_off = (before.status is Status.CONFIRMED, after.status) in (
        (False, Status.CONFIRMED),
        (True, Status.CANCELLED),
    )
    with_its_class = after.reason is Reason.SESSION_CANCELLED  # of which its teacher hears once
    if is_new_or_off and not (after.is_unit or with_its_class) and after.ends_at > now:
        theirs = specialist_chats(studio, after.resources, but=person_behind(by))
        notices += [Notice(Topic.OWN_VISIT, chat, after.id, data={"status": after.status}) for chat in theirs]
    if after.requested_at:
        cards = to_staff(Topic.CARD, studio, after)
        notices += cards if before.requested_at else [replace(card, rank=0) for card in cards]  # ahead of mere news
    if transition.staff_hear:
        notices += to_staff(transition.staff_hear, studio, after)
    return notices
