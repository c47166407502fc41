"""What columns are called, in our own exports, in other programs' and in the sheets that people keep."""

import re
from functools import lru_cache

from core.exchange.spreadsheets.choices import FileKind
from core.parsing.folding import fold

_TITLES = {
    "date": "date, day, start date, date time, date and time, datetime, start date time, start date and time, when, "
    "дата, день, дата начала, дата и время, дата время, дата и время начала",
    "time": "time, start, start time, starts, starts at, start at, slot, time slot, время, начало, время начала",
    "end": "end, end time, ends, ends at, end at, finish, finish time, end date time, end date and time, "
    "конец, окончание, время окончания, время завершения, дата и время окончания",
    "end_date": "end date, дата окончания, дата завершения",
    "zone": "time zone, timezone, tz, часовой пояс",
    "am_pm": "am pm, am or pm",
    "all_day": "all day, all day event, целый день, весь день",
    "duration": "minutes, mins, duration, length, минут, минуты, длительность, продолжительность",
    "hours": "duration hours, duration h, duration hrs, длительность ч, длительность в часах",
    "service": "service, services, service name, treatment, treatment name, class, service class event, "
    "event type, event type name, услуга, услуги, название услуги, наименование услуги, процедура, занятие",
    "name": "name, full name, client, customer, invitee, patient, student, имя, фио, ф и о, клиент, пациент, ученик",
    "first_name": "first name, firstname, given name",
    "last_name": "last name, lastname, surname, family name, фамилия",
    "phone": "phone, phone number, phone no, telephone, tel, mobile, mobile phone, mobile number, cell, cell phone, "
    "text reminder number, телефон, тел, номер телефона, мобильный, мобильный номер, мобильный телефон",
    "country_code": "country code, dial code, phone code, код страны",
    "specialist": "specialist, master, staff, staff member, staff name, team member, stylist, employee, teacher, "
    "provider, therapist, practitioner, специалист, мастер, сотрудник, имя сотрудника, врач, тренер",
    "room": "room, кабинет, зал, помещение",
    "unit": "unit, объект",
    "comment": "comment, comments, note, notes, комментарий, комментарии, примечание, примечания, заметка, заметки",
    "status": "status, time status, attendance, статус",
    "label": "label, метка",
    "series": "event series",
    "cancelled": "cancelled, canceled, is cancelled, is canceled, cancelled date, canceled date, cancelled at, "
    "canceled at, date cancelled, date canceled, cancellation date, deleted, отменена, отменено, отменен, отмена, "
    "дата отмены, удалена",
    "no_show": "no show, noshow, marked as no show, no show guests, неявка",
    "came": "came, attended, arrived, showed, showed up, turned up, пришел, пришла, пришли, явка",
    "seats": "seats, мест, места",
    "price": "price, cost, retail price, цена, стоимость",
    "sales": "net sales, gross sales",
    "charged": "charged, итого",
    "least": "price from, from price, min price, minimum price, цена от, стоимость от, минимальная цена",
    "price_from": "price is a minimum, price type, цена минимальная, тип цены",
    "price_to": "price up to, price to, max price, maximum price, цена до, стоимость до, максимальная цена",
    "currency": "currency, payment currency, валюта",
    "category": "category, category name, group, категория, группа, раздел",
}
_VAGUE_TITLES = {
    "title": "subject, summary, title, event, event name, appointment, тема, событие, название, наименование",
    "guest": "attendee, attendees, required attendees, guest, обязательные участники",
    "specialist": "calendar, host, user name, user username, календарь",
    "service": "type",
    "comment": "description, описание",
}
"""These count only where no other column is the field."""

_PERSON = ("name", "first_name", "last_name", "phone", "country_code", "comment")
_MONEY = ("price", "least", "price_from", "price_to", "currency")
FIELDS = {
    FileKind.BOOKINGS: (*(field for field in _TITLES if field != "category"), "title", "guest"),
    FileKind.CLIENTS: _PERSON,
    FileKind.SERVICES: ("service", "category", "duration", "hours", *_MONEY, "comment"),
}
IN_PRICE_LISTS = {"name": "service", "title": "service", "time": "duration"}
"""What some titles mean there."""
SEVERAL = ("phone", "comment", "status", "cancelled", "no_show")
"""The fields that can be spread over more than one column."""

ASIDE = re.compile(
    r"\b(creat\w+|updated?|modified|added|booked (on|at|via)|date (re)?scheduled|reminder|birth\w*|dob|"
    r"(booked|scheduled|cancell?ed|referred|made) by|regist\w+|joined|since|\w*регистр\w+|"
    r"last|first|e ?mail|id|uid|uuid|ref|count|reason|paid|payments?|marketing|sms|question|response|answers|problem|"
    r"show time as|no show host|(start|end) time (date|time)|(invitee|client|customer|attendee)( s)? time ?zone|"
    r"on a pass|share|по абонементу|доля|leave it out|не загружать|"
    r"staff phone|созда\w+|измен\w+|добав\w+|рожден\w+|послед\w+|перв\w+|причина|оплат\w*|оплач\w+|напомин\w+|"
    r"оповещ\w+|ответы|ошибка|телефон (сотрудника|мастера))\b"
)
"""Titles of what has no bearing on a visit, whatever its values look like."""
TERMS = re.compile(r"\b(agree\w*|polic(y|ies)|consent|terms|link|url|соглас(ен|на|ие)|правил\w*|политик\w*|ссылка)\b")
"""Titles that speak of the rules for cancelling or the way to do it, and not of what became of a visit."""
TELLING = {
    "no_show": re.compile(r"\bno ?show|missed|absent|неявк|\bне (приш|яви)"),
    "came": re.compile(r"\b(attend(ed)?|show(ed)?|arrived|came|come)\b|явк|приш"),
    "cancelled": re.compile(r"cancel|delet|\bvoid|отмен|удал"),
    "status": re.compile(r"status|\b(active|confirmed|outcome|resched\w+|moved|postponed)\b|стату|перен[ео]с"),
    "end": re.compile(
        r"\b(end|until|till|finish\w*|start|time|date|repeats?|recurr\w+|время|дата|оконч\w+|повтор\w*)\b"
        r"|^(to|до|по)$"
    ),
    "duration": re.compile(r"duration|length|\b(h|hrs?|hours?|mins?|minutes|ч|час(а|ы|ов)?|мин)\b|длительн|продолжит"),
    "zone": re.compile(r"zone|\butc\b|offset|пояс"),
    "specialist": re.compile(
        r"staff|\b(team|with|who|by|host|resource)\b|assign|organi[sz]|specialist|professional|employee|provider|"
        r"stylist|barber|artist|technician|therapist|doctor|coach|trainer|instructor|teacher|tutor|"
        r"hairdresser|beautician|парикмахер|барбер|стилист|косметолог|массажист|мастер|исполнит|специалист|сотрудник|преподават"
    ),
    "name": re.compile(r"attendee \d"),
}
"""Titles that look as if they change when, who or whether, each with the likeliest field."""

ZONE_IN_TITLE = re.compile(
    r"\b(?:(?:utc|gmt|msk|мск)(?: ?[+-][0-9:]{1,5})?|(?:[ecmp][sd]?t|bst|ces?t|ist)(?=\)|$)|"
    r"(?:africa|america|asia|atlantic|australia|europe|pacific)/[\w/]+)\b",
    re.IGNORECASE,
)

_OF_CLIENT = re.compile(r"^(client|customer|invitee|attendee|patient|student)( s)? | (клиента|пациента)$")
_OF_VISIT = re.compile(
    r"^(appointment|appt|booking|visit|event|session|meeting|service|scheduled) | (визита|(к )?записи|приема|услуги?)$"
)
_MEASURE = re.compile(r"( in| в)? (1|mins?|minutes|мин|минут|минутах|руб|р|rub|gbp|usd|eur)$")


def _by_title(table: dict[str, str]) -> dict[str, str]:
    return {fold(title): field for field, titles in table.items() for title in titles.split(", ")}


_FIELDS, _VAGUE_FIELDS = _by_title(_TITLES), _by_title(_VAGUE_TITLES)


def title_for(field: str) -> str:
    """A title that is read as this field."""
    return (_TITLES | {"title": _VAGUE_TITLES["title"], "guest": _VAGUE_TITLES["guest"]})[field].partition(", ")[0]


def words_of(title: str) -> str:
    """A title as plain words: `startTime` is `start time`."""
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", title[:200]))


@lru_cache(maxsize=4096)
def field_titled(title: str, *, vaguely: bool = False) -> str | None:
    """The field that a title names, with or without a word for whose it is and a unit."""
    fields, words = _VAGUE_FIELDS if vaguely else _FIELDS, words_of(ZONE_IN_TITLE.sub("", title[:200]))
    bare = _MEASURE.sub("", words)
    if field := fields.get(words) or fields.get(bare):
        return field
    if (field := fields.get(_OF_CLIENT.sub("", bare))) in _PERSON:
        return field
    field = fields.get(_OF_VISIT.sub("", bare))
    return None if field == "name" else field


def says_minutes(title: str) -> bool:
    return bool(re.search("min|мин", words_of(title)))
