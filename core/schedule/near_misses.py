"""What to offer when no free time suits a wish."""

from dataclasses import replace
from datetime import date, datetime
from itertools import islice

from core.schedule.availability import Availability, Search
from core.schedule.busy_times import BusyTimes
from core.times.spans import DAY, days
from core.wishes.wish import Wish

MOST = 6
_DAYS_TRIED = 60


def days_near(search: Search, wish: Wish) -> tuple[date, date]:
    """The days around the first that is wished for, as far as they can be booked."""
    first = min((when.days[0].first if when.days else search.first_day for when in wish.times), default=date.min)
    first = min(max(first, search.first_day), search.last_day)
    return max(first - 3 * DAY, search.first_day), min(first + 7 * DAY, search.last_day)


def nearest(free: Availability, wish: Wish, first: date, last: date) -> list[datetime]:
    starts = (start for day in days(first, last) for start in free.on(day))
    return sorted(sorted(starts, key=lambda start: wish.distance(start, free.search.zone))[:MOST])


def could_come_free(search: Search, wish: Wish) -> bool:
    """Whether any start that suits is on offer at all, so that it is worth waiting for."""
    empty = Availability(replace(search, wish=wish), BusyTimes())
    wished = filter(wish.has_day, days(search.first_day, search.last_day))
    return any(map(empty.is_open, islice(wished, _DAYS_TRIED)))
