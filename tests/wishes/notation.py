"""A studio to read messages against, and a short way to write readings down.

Today is Tuesday 9 March 2027. `12 18-24` is the 12th from 18:00, `@15` is 15:00 exactly, `21-` is from the 21st on, and
`2apr` is a day of another month. `+cut` is a service, `=anna` a specialist, `?cut` one of the services to choose from,
and brackets hold what it is about or gives up. `/` parts the choices of one wish, and `|` parts readings.
"""

from datetime import datetime
from zoneinfo import ZoneInfo

from core.wishes.context import Context
from core.wishes.names import Names
from core.wishes.reader import Intent, read_message
from core.wishes.wish import NO_LAST_DAY

ZONE = ZoneInfo("Europe/London")
NOW = datetime(2027, 3, 9, 8, tzinfo=ZONE)
IDS = ["cut", "colour", "mani", "pedi", "massage"]
SERVICES = {
    "en": ["Haircut", "Colouring", "Manicure", "Pedicure", "Massage"],
    "ru": ["Стрижка", "Окрашивание", "Маникюр", "Педикюр", "Массаж"],
}
SPECIALISTS = {"en": {"anna": "Anna", "boris": "Boris"}, "ru": {"anna": "Анна", "boris": "Борис"}}


def salon(language="en", opens=9, closes=21, now=NOW, names=None):
    names = names or Names(dict(zip(IDS, SERVICES[language], strict=True)), SPECIALISTS[language])
    return Context(now, (((opens * 60, closes * 60),),) * 7, names, "GB")


def understood(text, context):
    return " | ".join(map(_reading, read_message(text, context))) or "none"


def _reading(reading):
    is_plain = reading.intent is Intent.BOOK and reading.wish.times
    about = _wish(reading.about)
    parts = ["" if is_plain else reading.intent, _wish(reading.wish), about and f"[{about}]"]
    return _joined(*parts, *(f"?{key}" for key in reading.among))


def _wish(wish):
    names = [f"+{key}" for key in wish.services] + [wish.specialist and f"={wish.specialist}"]
    return _joined(" / ".join(map(_when, wish.times)), *names)


def _when(when):
    days = [_day(first) + (f"-{_day(last)}" if last > first else "") for first, last in when.days]
    weekdays = [["mo", "tu", "we", "th", "fr", "sa", "su"][day] for day in when.weekdays]
    windows = [f"@{_clock(a)}" if b == a + 1 else f"{_clock(a)}-{_clock(b)}" for a, b in when.windows]
    return _joined(*map(",".join, (days, weekdays, windows)))


def _day(day):
    if day == NO_LAST_DAY:
        return ""
    return str(day.day) + ("" if day.month == 3 else f"{day:%b}".lower())


def _clock(minute):
    return f"{minute // 60}:{minute % 60:02}".removesuffix(":00")


def _joined(*parts):
    return " ".join(filter(None, parts))
