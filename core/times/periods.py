"""Runs of calendar days, such as a week or a month."""

from calendar import monthrange
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from core.times.spans import DAY, Span, instant


class Period(NamedTuple):
    first: date
    last: date

    @classmethod
    def week(cls, day: date) -> "Period":
        monday = day - DAY * day.weekday()
        return cls(monday, monday + 6 * DAY)

    @classmethod
    def month(cls, day: date, ahead: int = 0) -> "Period":
        """The month of a day, or the one so many after it."""
        year, before = divmod(day.year * 12 + day.month - 1 + ahead, 12)
        return cls(date(year, before + 1, 1), date(year, before + 1, monthrange(year, before + 1)[1]))

    def span(self, zone: ZoneInfo) -> Span:
        return Span(instant(self.first, 0, zone), instant(self.last + DAY, 0, zone))
