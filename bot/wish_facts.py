"""The words for a wish and for an entry on the waitlist, to clients and to staff alike."""

from datetime import date
from zoneinfo import ZoneInfo

from bot.i18n import Html, Words, dotted
from core.schedule.waitlist import Part, WaitlistEntry
from core.studio.model import Studio
from core.times.hours import A_MONDAY
from core.times.spans import DAY, instant
from core.wishes.wish import NO_LAST_DAY, When, Wish


def entry(words: Words, studio: Studio, waiting: WaitlistEntry) -> Html:
    """Haircut · Thu 14 Jan · morning · Anna"""
    service, words = studio.find_service(waiting.service), words.at(waiting.zone_in(studio))
    is_on_own_clock = waiting.wish and waiting.wish.timezone
    day = words.day(waiting.day) if waiting.day else words.label("wish-any-day")
    return dotted(
        service.name if service else words.label("wish-dropped"),
        words.duration(waiting.length) if waiting.length else None,
        words.moment(waiting.session) if waiting.session else times(words, waiting.wish) if waiting.wish else day,
        words.label(f"part-{waiting.part}") if waiting.part is not Part.ANY else None,
        words.zone_name() if words.is_off_studio_time(waiting.created_at) and not is_on_own_clock else None,
        studio.resource(waiting.specialist).name if waiting.specialist else None,
    )


def times(words: Words, wish: Wish) -> str:
    """Fri 15 Jan, from 18:00 or Sat 16 Jan, before 12:00"""
    text = f" {words.label('wish-or')} ".join(_when(words, when) for when in wish.times)
    if wish.timezone and text:
        return words.label("in-zone", when=text, zone=words.at(ZoneInfo(wish.timezone)).zone_name())
    return text


def _when(words: Words, when: When) -> str:
    weekdays = "/".join(words.dated(A_MONDAY + day * DAY, "E") for day in when.weekdays)
    if when.weekdays == (0, 1, 2, 3, 4):
        weekdays = words.label("wish-weekdays")
    days = "; ".join(_days(words, *period) for period in when.days)
    windows = "; ".join(_window(words, *window) for window in when.windows)
    return ", ".join(filter(None, (weekdays, days, windows))) or words.label("wish-any-day")


def _days(words: Words, first: date, last: date) -> str:
    if last == NO_LAST_DAY:
        return words.label("wish-from-day", day=first)
    return " – ".join(map(words.day, sorted({first, last})))


def _window(words: Words, start: int, end: int) -> str:
    def clock(minute: int) -> str:
        return words.time(instant(A_MONDAY, minute, words.zone))

    if end == start + 1:
        return clock(start)
    if end >= 24 * 60:
        return words.label("wish-from", time=clock(start))
    last = end - 1 if end % 5 == 1 else end  # `until 3` takes in 3:00 itself
    return f"{clock(start)}–{clock(last)}" if start else words.label("wish-before", time=clock(last))
