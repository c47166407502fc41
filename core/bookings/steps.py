"""Every step of a booking's life: from where to where, by whom, and who hears of it."""

from enum import Enum, unique
from typing import NamedTuple

from core.access import Right
from core.bookings.model import REQUESTED, UNSERVED, Status
from core.notices import Topic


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


_MARKED = (Status.COMPLETED, Status.NO_SHOW)
_CLIENT, _DESK, _NEWS = Right.OWN, Right.DECIDE, Topic.STATUS


@unique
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
    LATE_CHARGE = Transition("booking.paid_late", UNSERVED, None, _DESK, Topic.LATE_CHARGE, Topic.PAID_LATE)
    SETTLE = Transition("booking.refund_settled", UNSERVED + _COMPLETED, None, _DESK)
    COVER = Transition("booking.covered", (*REQUESTED, *_MARKED), None, Right.MARK)
    UNCOVER = Transition("booking.credits_returned", (*REQUESTED, *_MARKED, Status.CANCELLED), None, _DESK)
    CHARGE = Transition("booking.charged", _COMPLETED, None, Right.MARK)
    # Plans change.
    CANCEL = Transition("booking.cancelled", REQUESTED, Status.CANCELLED, Right.CANCEL, _NEWS)
    CALL_OFF = Transition("booking.cancelled", _MARKED, Status.CANCELLED, _DESK, _NEWS)
    """A seat that was marked at the door of a class which is then cancelled."""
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
    RUN_LATE = Transition("booking.running_late", _CONFIRMED, None, _CLIENT, None, Topic.RUNNING_LATE)
    RESIZE = Transition("booking.resized", _CONFIRMED + _COMPLETED, None, Right.ENTER)
    COMPLETE = Transition("booking.completed", (*_CONFIRMED, Status.NO_SHOW), Status.COMPLETED, Right.MARK)
    NO_SHOW = Transition("booking.no_show", _CONFIRMED + _COMPLETED, Status.NO_SHOW, Right.MARK)
    # A unit.
    EXTEND = Transition("booking.extended", _CONFIRMED, None, _DESK, Topic.EXTENDED)
    SELL = Transition("booking.completed", _CONFIRMED, Status.COMPLETED, _DESK, _NEWS)
    UNSELL = Transition("booking.unit_released", _COMPLETED, None, _DESK, _NEWS)
