"""Reads a day, a moment or a stretch of time as staff type it: `14:20`, `tomorrow 10-12`, `12-15 jan`."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from core.errors import Refusal, RefusalCode
from core.parsing.dates import read_dates
from core.times.hours import on_day, read_clock, read_ranges, tidy
from core.times.spans import DAY, MINUTE, Span, merge, to_utc, whole_day

_RELATIVE = {"today": 0, "сегодня": 0, "tomorrow": 1, "завтра": 1, "послезавтра": 2}
_ONLY_HOURS = r"(?:с |from )?([0-9]{1,2}(?::[0-9]{2}|\.[03]0|\.[14]5)? ?(?:[ap]m)?-[0-9:. apm]+(?:, ?[0-9:. apm-]+)*)"


def read_spans(text: str, now: datetime, zone: ZoneInfo, country: str | None) -> list[Span]:
    """Hours alone mean today's, and days alone mean the whole of them."""
    today = now.astimezone(zone).date()
    if hours := re.fullmatch(_ONLY_HOURS, tidy(text)):
        days = {today: read_ranges(hours[1])}
    else:
        days = read_dates(spell_out(text, today), today, country)
    return merge(span for day, ranges in days.items() for span in on_day(ranges, day, zone) or [whole_day(day, zone)])


def read_moment(text: str, now: datetime, zone: ZoneInfo, country: str | None, day: date) -> datetime:
    """A time alone is on `day`."""
    match = re.fullmatch(r"(?:(.*?),? )?(?:at |в )?([0-9]{1,2}(?:[:.][0-9]{2})? ?(?:[ap]m)?)", tidy(text))
    try:
        minute = read_clock(match[2] if match else "")
    except Refusal:
        raise Refusal(RefusalCode.BAD_TIME, text=text) from None
    if match and match[1] and match[1] not in ("at", "в"):
        today = now.astimezone(zone).date()
        day = min(read_dates(spell_out(match[1], today), today, country))
    return to_utc(datetime.combine(day, time()) + minute * MINUTE, zone)


def read_day(text: str, today: date, country: str | None) -> date:
    """A day to look at, which may be past. Without a year, the nearest such day is meant."""
    for days_back in (182, 5 * 365):  # dates are read forwards from a day, for up to five years
        with suppress(Refusal):
            if found := read_dates(spell_out(text, today), today - DAY * days_back, country):
                return min(found)
    raise Refusal(RefusalCode.BAD_DATE, text=text)


def spell_out(text: str, today: date) -> str:
    return re.sub(rf"\b({'|'.join(_RELATIVE)})\b", lambda word: str(today + DAY * _RELATIVE[word[1]]), text.lower())
