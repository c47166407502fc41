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
        "completed, complete, done, finished, came, attended, showed, showed up, checked out, "
        "состоялась, состоялся, завершена, "
        "завершено, завершен, выполнена, выполнено, пришел, пришла, клиент пришел",
    )
    NO_SHOW = (
        Status.NO_SHOW,
        None,
        "no show, no shows, noshow, неявки, "
        "did not show, did not attend, missed, неявка, не пришел, не пришла, клиент не пришел, "
        "не явился, не явилась, no call no show, didn t show, didn t come, did not come",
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
    r"(late |early |client |клиент )?(cancel(l?ed|lations?)?|canx|cxl|отмен(а|ы|ен|ена|ено|енные|ил|ила))"
    r"( late| by \w+( \w+)?| \w+ом)?"
)
_FILLER = re.compile(r"\b(?:appointments?|bookings?|visits?|запись|записи|визиты?)\b")
_MENTION = re.compile(
    r"[❌❎✖✗🚫⛔]\ufe0f?|\b(?:(?:not|не) )?(?:cancell?ed|cancellations|canx|cxl|rescheduled|postponed|"
    r"(?:no call,? )?no.?shows?|did(?: not|n.?t) (?:show|come|attend)|wait(?:ing)?.?list|"
    r"отмен(?:[аы]|[её]н\w*|ил\w*)|неявк[аи]|не (?:приш[её]?л|прид[её]т|явил)\w*|перен[ео]с(?:[ы]|ен\w*|л[аи])?|"
    r"лист ожидания)\b",
    re.IGNORECASE,
)
_LINK = re.compile(r"(?:https?://|www\.)\S+")
_TELLING = ("MOVE_ASKED", "MOVED", "REJECTED", "EXPIRED", "NO_SHOW", "CANCELLED", "COMPLETED", "PENDING", "CONFIRMED")
"""Where a row says several things, the first of these holds: a no-show may also be marked as cancelled."""


def status_of(text: str) -> ImportedStatus | None:
    words = " ".join(_FILLER.sub("", fold(text)).split())
    return ImportedStatus.CANCELLED if _CANCELLED.fullmatch(words) else _STATUSES.get(words)


def mention_in(text: str) -> re.Match[str] | None:
    """A word or a sign, anywhere in a text, that says that a visit may not stand. A link says nothing."""
    return _MENTION.search(_LINK.sub(lambda link: " " * len(link[0]), text))


def take_mentions(text: str) -> tuple[str, list[str]]:
    """A name or a title without such words, and the words. A move may be to this time, so it stays a question."""
    if not (found := _MENTION.findall(text)):
        return text, []
    found = [text if status_of(word) is ImportedStatus.MOVED else word for word in found]
    return " ".join(re.sub(r"[(\[]\W*[)\]]", " ", _MENTION.sub(" ", text)).split()).strip(" -–—,:!"), found


def most_telling(statuses: list[ImportedStatus]) -> ImportedStatus:
    return min(statuses, key=lambda status: _TELLING.index(status.name), default=ImportedStatus.CONFIRMED)


def status_key(booking: Booking) -> str:
    if booking.reason is Reason.MOVED:
        return "moved"
    if booking.released and booking.is_unit:
        return Status.CANCELLED.value
    return "move_asked" if booking.asks_move else booking.status.value
