"""What somebody wants booked, and whether a start suits it."""

from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from core.studio.catalog import Value
from core.times.periods import Period
from core.times.spans import DAY

NO_LAST_DAY = date(2199, 12, 31)
"""The last day of a period that has no end."""


class Window(NamedTuple):
    """The starts from one minute of the day to just before another. An exact time is one minute long."""

    start: int
    end: int


class When(Value):
    """Some times on some days. What is left empty is no limit."""

    days: tuple[Period, ...] = ()
    weekdays: tuple[int, ...] = ()
    """Monday is 0. The reader sets them only where the days have no end."""
    windows: tuple[Window, ...] = ()

    def has_day(self, day: date) -> bool:
        in_period = not self.days or any(first <= day <= last for first, last in self.days)
        return in_period and (not self.weekdays or day.weekday() in self.weekdays)

    def filled_from(self, earlier: "When") -> "When":
        dated = self if self.days or self.weekdays or not self.windows else earlier
        return dated.model_copy(update={"windows": self.windows or (earlier.windows if self != When() else ())})

    def distance(self, local: datetime) -> timedelta:
        day, minute = local.date(), local.hour * 60 + local.minute
        closest = [min(max(day, first), last) for first, last in self.days] or [day]
        near = (each + shift * DAY for each in closest for shift in range(-6, 7))
        days_off = min((abs(each - day) for each in near if self.has_day(each)), default=NO_LAST_DAY - day)
        minutes_off = min((max(start - minute, minute - end + 1, 0) for start, end in self.windows), default=0)
        return days_off + timedelta(minutes=minutes_off)

    def suits(self, local: datetime) -> bool:
        minute = local.hour * 60 + local.minute
        in_window = not self.windows or any(start <= minute < end for start, end in self.windows)
        return in_window and self.has_day(local.date())


class Wish(Value):
    """Times, services and a specialist, any of which may be missing."""

    times: tuple[When, ...] = ()
    """Any one will do: `friday evening or saturday morning` is two."""
    services: tuple[str, ...] = ()
    """All of them, in one visit."""
    specialist: str | None = None
    """Or the court."""
    length: timedelta | None = None
    timezone: str | None = None
    """The clock that its writer said the times are on. Otherwise it is the one that they are shown times by."""

    @property
    def first_day(self) -> date:
        """The day before which nothing suits on any clock that it may be read by."""
        starts = (min((period.first for period in when.days), default=date.min) for when in self.times)
        return max(min(starts, default=date.min), date.min + DAY) - DAY * bool(self.timezone)

    @property
    def last_day(self) -> date:
        """The day after which nothing suits on any clock that it may be read by, or `NO_LAST_DAY`."""
        ends = (max((period.last for period in when.days), default=NO_LAST_DAY) for when in self.times)
        return min(max(ends, default=NO_LAST_DAY) + DAY * bool(self.timezone), NO_LAST_DAY)

    @property
    def only_day(self) -> date | None:
        days = {day for when in self.times for period in when.days for day in period}
        return days.pop() if len(days) == 1 and all(when.days for when in self.times) and not self.timezone else None

    @property
    def only_minute(self) -> int | None:
        """The time of day, if it is an exact one."""
        minutes = {minute for when in self.times for start, end in when.windows for minute in (start, end - 1)}
        return minutes.pop() if len(minutes) == 1 and all(when.windows for when in self.times) else None

    def but(self, **changes: object) -> "Wish":
        return self.model_copy(update=changes)

    def on_clock(self, timezone: str) -> "Wish":
        """Whole days stay the reader's own."""
        return self.but(timezone=timezone) if any(when.windows for when in self.times) else self

    def only_times(self) -> "Wish":
        return Wish(times=self.times, timezone=self.timezone)

    @classmethod
    def on(cls, *days: date) -> "Wish":
        """For any time on these days."""
        return cls(times=(When(days=tuple(Period(day, day) for day in days)),))

    def after(self, earlier: "Wish") -> "Wish":
        """With what it leaves out taken from an earlier wish: after `friday at 6`, both `at 7?` and `saturday?`."""
        filled = (new.filled_from(old) for new in self.times for old in earlier.times)
        times = tuple(dict.fromkeys(filled)) or self.times or earlier.times
        services, specialist = self.services or earlier.services, self.specialist or earlier.specialist
        timezone = self.timezone or earlier.timezone
        length = self.length or earlier.length
        return Wish(times=times, services=services, specialist=specialist, length=length, timezone=timezone)

    def by_default_on(self, *days: date) -> "Wish":
        """With these days for an hour that has none."""
        return self.after(Wish.on(*days)) if days and self.times else self

    def has_day(self, day: date) -> bool:
        """Whether anything could suit on this day of the reader's."""
        near = (day - DAY, day, day + DAY) if self.timezone else (day,)
        return not self.times or any(when.has_day(each) for when in self.times for each in near)

    def suits(self, start: datetime, zone: ZoneInfo) -> bool:
        return not self.times or any(when.suits(self._local(start, zone)) for when in self.times)

    def distance(self, start: datetime, zone: ZoneInfo) -> timedelta:
        """How far a start is from suiting: the days that it is off by, plus the time of day that it is off by.

        So for `friday at 6`, Saturday at 18:00 is nearer than Saturday at 9:00.
        """
        return min((when.distance(self._local(start, zone)) for when in self.times), default=timedelta())

    def _local(self, start: datetime, zone: ZoneInfo) -> datetime:
        return start.astimezone(ZoneInfo(self.timezone) if self.timezone else zone)
