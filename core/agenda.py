"""What a day holds for staff."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from core.booking import Booking
from core.errors import Code, Refusal
from core.spans import DAY
from core.typed_dates import read_dates
from core.typed_times import spell_out


@dataclass(frozen=True)
class Agenda:
    day: date
    visits: list[Booking]
    to_phone: list[Booking]
    """Those of the visits still to come whose clients the bot cannot remind."""
    waiting: int
    """Requests without an answer, for whichever day."""


def read_day(text: str, today: date, country: str | None) -> date:
    """A day to look at, which may be past. Without a year, the nearest such day is meant."""
    for days_back in (182, 5 * 365):  # dates are read forwards from a day, for up to five years
        with suppress(Refusal):
            if found := read_dates(spell_out(text, today), today - DAY * days_back, country):
                return min(found)
    raise Refusal(Code.BAD_DATE, text=text)
