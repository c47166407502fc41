"""Hours, dates, time zones and mistakes, in an owner's words."""

import re
from collections.abc import Mapping
from datetime import date, datetime
from itertools import groupby
from zoneinfo import ZoneInfo

from bot.chat.readings import ranges
from bot.i18n import Words, clip, dotted
from core.errors import Refusal, RefusalCode
from core.parsing.folding import fold
from core.parsing.time_zones import city_of, find_zones
from core.studio.mistakes import Mistake


def zone(words: Words, name: str, now: datetime) -> str:
    """London · 14:30"""
    return dotted(city_of(name, words.locale), f"{now.astimezone(ZoneInfo(name)):%H:%M}").plain()


def country(words: Words, code: str) -> str:
    return str(words.locale.territories.get(code, code))


def zones_at(words: Words, location: str) -> list[str]:
    try:
        return find_zones(location)
    except Refusal:
        why = words.label("unknown-location", text=clip(location, 100))
        raise Refusal(RefusalCode.DOES_NOT_FIT, why=why) from None


def date_runs(words: Words, table: Mapping[str, str], since: date) -> list[tuple[str, list[str]]]:
    """Each run of like days in a row: how it reads, and its keys."""
    days = [day for day in sorted(map(date.fromisoformat, table)) if day >= since]
    runs = []
    for (_, hours), group in groupby(enumerate(days), lambda at: (at[1].toordinal() - at[0], table[str(at[1])])):
        run = [day for _, day in group]
        ends = (words.dated(day, "d MMM" if day.year == since.year else "d MMM y") for day in sorted({run[0], run[-1]}))
        runs.append((f"{' – '.join(ends)} {ranges(words, hours)}", list(map(str, run))))
    return runs


def named(names: Mapping[str, str], text: str) -> list[str]:
    """The keys of the names that have every word of `text`. Whole words, so that 12 does not find 120."""

    def words_of(name: str) -> set[str]:
        return set(re.findall(r"\d+|[^\W\d]+", fold(name)))

    wanted = words_of(text)
    return [key for key, name in names.items() if wanted and wanted <= words_of(name)]


def mistake(words: Words, problem: Mistake) -> str:
    return words.label(problem.message, **problem.details)
