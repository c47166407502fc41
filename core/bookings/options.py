"""What people can ask for on a booking, and what stands in the way of each. Actions and keyboards both go by it."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta
from enum import Enum, auto, unique
from typing import NamedTuple

from core.access import Right
from core.bookings.model import BLANK, REQUESTED, UNSERVED, Booking, Origin, Status, can_hide
from core.bookings.steps import Step
from core.errors import RefusalCode
from core.money.payments import Refund
from core.studio.combos import JOIN

DOORS_OPEN = timedelta(minutes=30)
OVERRUN = timedelta(hours=1)
"""For so long after its end, a visit may still be going on."""


@unique
class Option(Enum):
    # Its client's
    WITHDRAW = auto()
    """Cancel it or, close to its start, ask staff to."""
    MOVE = auto()
    SAY_COMING = auto()
    SAY_LATE = auto()
    SIGN = auto()
    PAY_BY_CARD = auto()
    ASK_TO_REPEAT = auto()
    # The staff's
    APPROVE = auto()
    REJECT = auto()
    CANCEL = auto()
    KEEP = auto()
    RESCHEDULE = auto()
    REPEAT = auto()
    ADD_NOTE = auto()
    CHECK_IN = auto()
    """Mark it as come at the door of its class, a little before the start."""
    MARK_CAME = auto()
    MARK_NO_SHOW = auto()
    RESIZE = auto()
    CHARGE = auto()
    USE_PASS = auto()
    RETURN_CREDITS = auto()
    ACCEPT_PAYMENT = auto()
    DOUBT_RECEIPT = auto()
    SEE_DOCUMENTS = auto()
    SETTLE_REFUND = auto()
    REBOOK_UNIT = auto()
    EXTEND = auto()
    SELL = auto()
    NAME_CLIENT = auto()
    LINK_CLIENT = auto()
    HIDE = auto()


class Condition(NamedTuple):
    holds: Callable[[Booking, datetime], object]
    otherwise: RefusalCode = RefusalCode.WRONG_STATUS


class Requirement(NamedTuple):
    right: Right
    statuses: Collection[Status]
    conditions: Sequence[Condition] = ()


def _like(step: Step, *conditions: Condition) -> Requirement:
    return Requirement(step.value.right, step.value.sources, conditions)


_ANY = tuple(Status)
_REQUESTED = Condition(lambda b, _: b.requested_at, RefusalCode.NOT_FOUND)
_VISIT = Condition(lambda b, _: not b.is_unit, RefusalCode.CANNOT_MOVE)
_UNIT = Condition(lambda b, _: b.is_unit, RefusalCode.NOT_FOUND)
_MARKED = (Status.COMPLETED, Status.NO_SHOW)
_MARKABLE = Condition(lambda b, now: b.has_begun(now) or (b.status in _MARKED and not b.is_unit), RefusalCode.NOT_BEGUN)
"""A mark that was made at the door of a class can be corrected before its start."""
_AHEAD = Condition(lambda b, now: b.rescue or not b.has_begun(now), RefusalCode.BEGUN)
_ITS_OWN = Condition(lambda b, _: not b.follows, RefusalCode.PART_OF_REQUEST)
_KEPT = (Status.CONFIRMED, Status.COMPLETED, Status.NO_SHOW)
_IN_SIGHT = Condition(lambda b, _: not b.hidden, RefusalCode.HIDDEN)
_IN_PLACE = Condition(lambda b, _: not b.rescue, RefusalCode.DISPLACED)
_NOT_OVER = Condition(lambda b, now: b.ends_at > now, RefusalCode.VISIT_OVER)
_REPEATABLE = (_VISIT, _IN_PLACE, _IN_SIGHT)
_PART_BARE = Condition(lambda b, _: len(b.credits) < b.seats * len(b.service.split(JOIN)), RefusalCode.ON_PASS)
_AS_BOOKED = Condition(lambda b, _: not (b.closing and b.closing.instead), RefusalCode.NOT_AS_BOOKED)
_RECEIPT = Condition(lambda b, _: b.receipt_at, RefusalCode.NO_RECEIPT)
_REFUND = Condition(lambda b, _: b.refund is Refund.DUE, RefusalCode.NO_REFUND_DUE)
_WALK_IN = Condition(lambda b, _: not b.person and not b.deal, RefusalCode.NOT_ALLOWED)
_ENTERED = Condition(
    lambda b, _: not b.deal and (not b.person or (b.origin is Origin.STAFF and not b.replaces)), RefusalCode.THEIR_OWN
)

REQUIREMENTS = {
    Option.WITHDRAW: _like(Step.WITHDRAW, _AHEAD, _ITS_OWN),
    Option.MOVE: Requirement(
        Right.OWN, REQUESTED, (_VISIT, Condition(lambda b, _: b.rescue or b.status is Status.CONFIRMED), _AHEAD)
    ),
    Option.SAY_COMING: _like(Step.COMING),
    Option.SAY_LATE: _like(Step.RUN_LATE, _VISIT, _NOT_OVER, _IN_PLACE),
    Option.SIGN: _like(Step.SIGN, Condition(lambda b, _: b.has_contract, RefusalCode.NO_FILE_NEEDED)),
    Option.PAY_BY_CARD: Requirement(
        Right.OWN,
        (Status.AWAITING_PAYMENT,),
        (
            _IN_PLACE,
            Condition(lambda b, _: not b.receipt_at, RefusalCode.RECEIPT_SENT),
            Condition(lambda b, _: b.is_asked_to_pay),
        ),
    ),
    Option.APPROVE: _like(
        Step.APPROVE, _ITS_OWN, Condition(lambda b, _: b.status is Status.PENDING or not b.owes, RefusalCode.UNPAID)
    ),
    Option.REJECT: _like(Step.REJECT, _ITS_OWN),
    Option.CANCEL: _like(Step.CANCEL, _ITS_OWN),
    Option.KEEP: _like(Step.KEEP, Condition(lambda b, _: b.cancel_asked)),
    # One that has ended with money on it is booked anew, in place of a refund.
    Option.RESCHEDULE: Requirement(
        Right.DECIDE,
        (*REQUESTED, *UNSERVED),
        (
            Condition(lambda b, _: b.status in REQUESTED or b.refund is Refund.DUE),
            _VISIT,
            _ITS_OWN,
            Condition(lambda b, _: not b.asks_move, RefusalCode.CANNOT_MOVE),
        ),
    ),
    Option.ASK_TO_REPEAT: Requirement(Right.OWN, _KEPT, _REPEATABLE),
    Option.REPEAT: Requirement(Right.ENTER, _KEPT, _REPEATABLE),
    Option.ADD_NOTE: Requirement(
        Right.SEE, _ANY, (_REQUESTED, _VISIT, Condition(lambda b, _: b.name != BLANK, RefusalCode.ERASED))
    ),
    Option.CHECK_IN: _like(
        Step.COMPLETE, _VISIT, Condition(lambda b, now: b.has_begun(now + DOORS_OPEN), RefusalCode.NOT_BEGUN)
    ),
    Option.MARK_CAME: _like(Step.COMPLETE, _MARKABLE),
    Option.MARK_NO_SHOW: _like(
        Step.NO_SHOW, _MARKABLE, Condition(lambda b, _: not b.rescue, RefusalCode.TOLD_NOT_TO_COME)
    ),
    Option.RESIZE: _like(
        Step.RESIZE,
        _VISIT,
        _IN_SIGHT,
        Condition(lambda b, _: not b.rescue, RefusalCode.TOLD_NOT_TO_COME),
        Condition(lambda b, now: now < b.ends_at + OVERRUN, RefusalCode.VISIT_OVER),
    ),
    Option.CHARGE: _like(Step.CHARGE, _VISIT, _IN_SIGHT),
    Option.USE_PASS: Requirement(Right.MARK, _KEPT, (_VISIT, _IN_SIGHT, _PART_BARE, _AS_BOOKED)),
    Option.RETURN_CREDITS: Requirement(
        Right.DECIDE, (*_KEPT, Status.CANCELLED), (Condition(lambda b, _: b.credits, RefusalCode.NOT_ON_PASS),)
    ),
    Option.ACCEPT_PAYMENT: _like(
        Step.PAY, _RECEIPT, Condition(lambda b, _: not b.needs_contract, RefusalCode.NO_CONTRACT)
    ),
    Option.DOUBT_RECEIPT: _like(Step.DOUBT_RECEIPT, _RECEIPT),
    Option.SEE_DOCUMENTS: Requirement(Right.DECIDE, _ANY, (_REQUESTED,)),
    Option.SETTLE_REFUND: _like(Step.SETTLE, _REFUND),
    Option.REBOOK_UNIT: _like(Step.SETTLE, _REFUND, Condition(lambda b, _: b.deal and not b.released)),
    Option.EXTEND: _like(Step.EXTEND, _UNIT),
    Option.SELL: _like(Step.SELL, _UNIT),
    Option.NAME_CLIENT: Requirement(Right.ENTER, _ANY, (_REQUESTED, _ENTERED)),
    Option.LINK_CLIENT: Requirement(Right.ENTER, (Status.CONFIRMED,), (_WALK_IN, _NOT_OVER)),
    Option.HIDE: Requirement(Right.DECIDE, _ANY, (_REQUESTED, Condition(lambda b, _: can_hide(b)))),
}
