"""What statuses are called, in our own exports and in other programs'."""

import re
from enum import Enum

from core.bookings.model import Booking, Reason, Status
from core.parsing.folding import fold


class ImportedStatus(Enum):
    """What a row says became of its booking: the status that it comes in with, why, and the words for it."""

    CONFIRMED = (
        Status.CONFIRMED,
        None,
        "confirmed, booked, active, new, scheduled, accepted, approved, upcoming, uncompleted, arrived, checked in, "
        "started, in progress, running late, paid, подтверждена, подтверждено, подтвержден, подтвердил, подтвердила, "
        "клиент подтвердил, записан, записана, новая, активна, ожидание, ожидание клиента, ожидается, оплачено",
    )
    PENDING = (
        Status.PENDING,
        None,
        "pending, waiting, awaiting payment, unconfirmed, not confirmed, requested, tentative, awaiting host, "
        "ждет ответа, ждет оплаты, ожидает, ожидает подтверждения, не подтверждена, не подтверждено",
    )
    COMPLETED = (
        Status.COMPLETED,
        None,
        "completed, complete, done, finished, came, attended, checked out, состоялась, состоялся, завершена, "
        "завершено, завершен, выполнена, выполнено, пришел, пришла, клиент пришел",
    )
    NO_SHOW = (
        Status.NO_SHOW,
        None,
        "no show, noshow, did not show, did not attend, missed, неявка, не пришел, не пришла, клиент не пришел, "
        "не явился, не явилась",
    )
    CANCELLED = Status.CANCELLED, Reason.OTHER, "cancelled, canceled, deleted, void, отменена, удалена, удалено, удален"
    REJECTED = Status.REJECTED, Reason.OTHER, "rejected, declined, отклонена, отклонено"
    EXPIRED = Status.EXPIRED, None, "expired, истекла"
    MOVED = Status.CANCELLED, Reason.MOVED, "moved, rescheduled, перенесена, перенесено"
    # It makes sense only beside the booking that it would replace, and that one keeps its time.
    MOVE_ASKED = Status.CANCELLED, Reason.SUPERSEDED, "move requested, запрошен перенос"

    def __init__(self, status: Status, reason: Reason | None, words: str) -> None:
        self.becomes, self.reason, self.words = status, reason, words.split(", ")


_STATUSES = {fold(word): status for status in ImportedStatus for word in status.words}
_CANCELLED = re.compile(
    r"(late |early |client |клиент )?(cancel(l?ed|lation)?|отмен(а|ен|ена|ено|ил|ила))( late| by \w+( \w+)?| \w+ом)?"
)
_TELLING = ("MOVE_ASKED", "MOVED", "REJECTED", "EXPIRED", "NO_SHOW", "CANCELLED", "COMPLETED", "PENDING", "CONFIRMED")
"""Where a row says several things, the first of these holds: a no-show may also be marked as cancelled."""


def status_of(text: str) -> ImportedStatus | None:
    words = fold(text)
    return ImportedStatus.CANCELLED if _CANCELLED.fullmatch(words) else _STATUSES.get(words)


def most_telling(statuses: list[ImportedStatus]) -> ImportedStatus:
    return min(statuses, key=lambda status: _TELLING.index(status.name), default=ImportedStatus.CONFIRMED)


def status_key(booking: Booking) -> str:
    if booking.reason is Reason.MOVED:
        return "moved"
    if booking.released and booking.is_unit:
        return Status.CANCELLED.value
    return "move_asked" if booking.asks_move else booking.status.value
