"""What columns and statuses are called, in our own exports and in the sheets that people keep."""

from enum import Enum

from core.bookings.model import Booking, Reason, Status
from core.parsing.folding import fold

REQUIRED = ("date", "time", "service", "name")

_TITLES = {
    "date": "date, day, visit date, booking date, appointment date, start date, дата, день, дата визита, дата записи",
    "time": "time, start, start time, visit time, appointment time, время, начало, время начала, время визита, "
    "время записи",
    "service": "service, services, service name, treatment, class, услуга, услуги, название услуги, процедура, занятие",
    "name": "name, full name, client, client name, customer, customer name, имя, фио, ф и о, клиент, имя клиента, "
    "фио клиента",
    "phone": "phone, phone number, phone no, telephone, tel, mobile, mobile phone, mobile number, client phone, "
    "customer phone, телефон, тел, номер телефона, телефон клиента, мобильный",
    "specialist": "specialist, master, staff, stylist, employee, teacher, специалист, мастер, сотрудник, врач, тренер",
    "room": "room, кабинет, зал, помещение",
    "unit": "unit, объект",
    "comment": "comment, comments, note, notes, комментарий, комментарии, примечание, примечания, заметка, заметки",
    "status": "status, статус",
    "duration": "minutes, duration, duration min, минут, минуты, длительность, длительность мин",
    "seats": "seats, мест, места",
    "price": "price, цена, стоимость",
    "price_from": "price is a minimum, цена минимальная",
    "price_to": "price up to, цена до",
    "currency": "currency, валюта",
}


class ImportedStatus(Enum):
    """What a row says became of its booking: the status that it comes in with, why, and the words for it."""

    CONFIRMED = Status.CONFIRMED, None, "confirmed, booked, active, подтверждена, подтверждено, записан, записана"
    PENDING = Status.PENDING, None, "pending, waiting, awaiting payment, ждет ответа, ждет оплаты, ожидает"
    COMPLETED = Status.COMPLETED, None, "completed, done, came, состоялась, завершена, завершено, пришел, пришла"
    NO_SHOW = Status.NO_SHOW, None, "no show, noshow, неявка, не пришел, не пришла"
    CANCELLED = Status.CANCELLED, Reason.OTHER, "cancelled, canceled, отменена, отменено, отменен, отмена"
    REJECTED = Status.REJECTED, Reason.OTHER, "rejected, declined, отклонена, отклонено"
    EXPIRED = Status.EXPIRED, None, "expired, истекла"
    MOVED = Status.CANCELLED, Reason.MOVED, "moved, rescheduled, перенесена, перенесено"
    # It makes sense only beside the booking that it would replace, and that one keeps its time.
    MOVE_ASKED = Status.CANCELLED, Reason.SUPERSEDED, "move requested, запрошен перенос"

    def __init__(self, status: Status, reason: Reason | None, words: str) -> None:
        self.becomes, self.reason, self.words = status, reason, words.split(", ")


COLUMNS = {fold(title): column for column, titles in _TITLES.items() for title in titles.split(", ")}
STATUSES = {fold(word): status for status in ImportedStatus for word in status.words}


def status_key(booking: Booking) -> str:
    if booking.reason is Reason.MOVED:
        return "moved"
    if booking.released and booking.is_unit:
        return Status.CANCELLED.value
    return "move_asked" if booking.asks_move else booking.status.value
