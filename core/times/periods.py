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
    def month(cls, day: date) -> "Period":
        return cls(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))

    def span(self, zone: ZoneInfo) -> Span:
        return Span(instant(self.first, 0, zone), instant(self.last + DAY, 0, zone))
