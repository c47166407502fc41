"""The settings that are times: durations, hours, dates, rotas and reminders."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from pydantic import TypeAdapter, ValidationError

from bot.chat import readings
from bot.chat.readings import only
from bot.chat.settings.screens import values
from bot.chat.settings.screens.editors import Editor, Option, Spot
from bot.i18n import Words, clip
from core.errors import Refusal, RefusalCode
from core.parsing.clocks import read_clock
from core.parsing.dates import Dates, read_dates, read_rota
from core.parsing.durations import Likely, read_duration, read_durations
from core.parsing.grammar import says
from core.parsing.ranges import read_quiet
from core.parsing.vocabulary import Word
from core.parsing.weeks import read_timetable, read_week
from core.studio import fields
from core.times import durations, hours
from core.times.rota import split_rota

USUAL_WEEKS = {
    "mon-fri 9-18": {"mon-fri": "09:00-18:00"},
    "mon-sat 10-20": {"mon-sat": "10:00-20:00"},
    "daily 10-21": {"mon-sun": "10:00-21:00"},
}
"""By what tapping each types."""


def duration(*usual: str, likely: tuple[str, str]) -> Editor:
    """A number without a unit is whatever puts it in the `likely` range."""

    def read(spot: Spot, text: str) -> str:
        return durations.write_duration(_read_duration(spot.words, text, likely, example=usual[len(usual) // 2]))

    return Editor(show_duration, read, usual)


def show_duration(spot: Spot, value: str) -> str:
    return spot.words.duration(durations.read_duration(value))


def _read_duration(words: Words, text: str, likely: tuple[str, str], example: str) -> timedelta:
    with _giving_example(words, text, example):
        return only(read_duration(text, _between(*likely)), words.duration)


def _between(least: str, most: str) -> Likely:
    return durations.read_duration(least), durations.read_duration(most)


@contextmanager
def _giving_example(words: Words, text: str, *examples: str) -> Iterator[None]:
    """Refuse what is no duration with an example that suits the field."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code is not RefusalCode.BAD_DURATION:
            raise
        example = ", ".join(words.duration(durations.read_duration(each)) for each in examples)
        why = words.label("not-a-duration", text=clip(text, 100), example=example)
        raise Refusal(RefusalCode.DOES_NOT_FIT, why=why) from None


def read_length(words: Words, text: str) -> str:
    """A service's duration. Its limits are checked at once, since more questions come before it is saved."""
    length = durations.write_duration(_read_duration(words, text, ("1m", "8h"), example="1h30m"))
    try:
        TypeAdapter(fields.Length).validate_python(length)
    except ValidationError as error:
        raise error.errors()[0]["ctx"]["error"] from None
    return length


def read_hours(words: Words, text: str) -> dict[str, str]:
    """A week's hours. They too are checked at once."""
    tables = [hours.write_week(week, hours.write_ranges) for week in read_week(text)]
    table = only(tables, lambda table: readings.week(words, table))
    for ranges in table.values():
        hours.read_ranges(ranges)
    return table


def _read_timetable(spot: Spot, text: str) -> dict[str, str]:
    tables = [hours.write_week(week, fields.write_starts) for week in read_timetable(text, spot.studio.hours)]
    return only(tables, lambda table: readings.week(spot.words, table))


def _read_dates(spot: Spot, text: str) -> dict[str, str]:
    own = spot.studio.resources[spot.item].hours if spot.item in spot.studio.resources else None
    tables = map(_spelt, read_dates(text, spot.today, spot.studio.country, own or spot.studio.hours))
    return dict(sorted((spot.value | only(list(tables), lambda table: _show_dates(spot, table))).items()))


def _spelt(dates: Dates) -> dict[str, str]:
    return {str(day): hours.write_ranges(ranges) for day, ranges in dates.items()}


def _date_options(spot: Spot) -> list[Option]:
    return [
        (f"✕ {label}", {day: ranges for day, ranges in spot.value.items() if day not in run})
        for label, run in values.date_runs(spot.words, spot.value, spot.today)
    ]


def _show_dates(spot: Spot, table: dict[str, str]) -> str:
    return "; ".join(label for label, _ in values.date_runs(spot.words, table, spot.today)) or "—"


def _read_reminders(spot: Spot, text: str) -> list[str]:
    with _giving_example(spot.words, text, "2d", "3h"):
        found = read_durations(text, _between("30m", "3d"))
    lists = [list(map(durations.write_duration, leads)) for leads in found]
    return only(lists, lambda leads: _show_reminders(spot, leads))


def read_lengths(spot: Spot, text: str) -> list[str]:
    with _giving_example(spot.words, text, "1h", "1h30m", "2h"):
        found = [sorted(set(lengths)) for lengths in read_durations(text, _between("15m", "8h"))]
    return list(
        map(durations.write_duration, only(found, lambda lengths: ", ".join(map(spot.words.duration, lengths))))
    )


def _show_reminders(spot: Spot, leads: list[str]) -> str:
    return ", ".join(show_duration(spot, lead) for lead in leads) or spot.words.label("value-off")


def _show_quiet(spot: Spot, quiet: str) -> str:
    return spot.words.label("value-off") if quiet == "off" else readings.ranges(spot.words, quiet)


def _read_quiet(spot: Spot, text: str) -> str:
    found = [hours.write_ranges(quiet) if quiet else "off" for quiet in read_quiet(text)]
    return only(found, lambda quiet: _show_quiet(spot, quiet))


def _read_digest(_: Spot, text: str) -> str:
    if says(text, Word.NO):
        return "off"
    return only([hours.write_clock(minute) for minute in read_clock(text)], str)


def _read_rota(spot: Spot, text: str) -> str:
    return only(list(map(str, read_rota(text, spot.today, spot.studio.country))), lambda rota: _show_rota(spot, rota))


def _show_rota(spot: Spot, text: str) -> str:
    turns, start = split_rota(text)
    first = fields.read_date(start)
    shown = spot.words.label("rota", turns="/".join(map(str, turns)), start=first)
    return shown if abs(first - spot.today).days < 180 else f"{shown} {first.year}"


LENGTH = Editor(
    show_duration, lambda spot, text: read_length(spot.words, text), ("30m", "45m", "1h", "1h30m", "2h", "3h")
)
WEEK = Editor(
    lambda spot, week: readings.week(spot.words, week),
    lambda spot, text: read_hours(spot.words, text),
    usual=list(USUAL_WEEKS.values()),
    width=1,
)
TIMETABLE = Editor(WEEK.show, _read_timetable)
DATES = Editor(_show_dates, _read_dates, options=_date_options, width=1)
REMINDERS = Editor(_show_reminders, _read_reminders, (["24h", "2h"], ["24h"], ["2h"], []), width=2)
QUIET = Editor(_show_quiet, _read_quiet, ("22:00-08:00", "21:00-09:00", "off"))
ROTA = Editor(_show_rota, _read_rota)
DIGEST = Editor(
    lambda spot, at: spot.words.label("value-off") if at == "off" else at,
    _read_digest,
    ("07:00", "08:00", "09:00", "off"),
    width=4,
)
