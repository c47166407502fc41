"""What the bot prints reads back as just that, and reading takes work in proportion to the text."""

import sys
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat import readings
from bot.chat.settings.screens import time_editors
from bot.chat.settings.screens.editors import Spot
from bot.i18n import LANGUAGES, Words
from core.errors import Refusal
from core.parsing.clocks import read_clock
from core.parsing.dates import read_dates, read_day, read_rota
from core.parsing.durations import read_duration, read_durations
from core.parsing.grammar import LONGEST_FIELD
from core.parsing.moments import read_moment
from core.parsing.ranges import read_quiet
from core.parsing.stretches import read_stretch
from core.parsing.weeks import read_timetable, read_week
from core.studio.fields import write_starts
from core.studio.studio_file import read_document
from core.times.durations import write_duration
from core.times.hours import write_ranges, write_week
from core.times.spans import DAY, MINUTE, Span, instant
from tests.language.test_reader import A_VISIT, AT_NINE, LONDON, OPEN, TODAY
from tests.support.world import LOTUS

READERS = [
    read_week,
    read_quiet,
    read_clock,
    partial(read_timetable, opening=OPEN),
    partial(read_duration, likely=A_VISIT),
    partial(read_durations, likely=A_VISIT),
    partial(read_day, today=TODAY, country=None),
    partial(read_dates, today=TODAY, country="US", usual=OPEN),
    partial(read_rota, today=TODAY, country="GB"),
    partial(read_moment, context=AT_NINE, day=TODAY),
    partial(read_stretch, context=AT_NINE),
]
STUDIOS = [
    read_document(LOTUS | {"id": "lotus", "country": country, "hours": {"mon-sun": "09:00-20:00"}})
    for country in ("GB", "US", "RU", "CA", "DK")
]
SPOTS = [Spot(Words(code, studio), studio, AT_NINE.now, None, {}) for studio in STUDIOS for code in LANGUAGES]

spots = st.sampled_from(SPOTS)
minutes = st.integers(0, 287).map(lambda n: 5 * n)
days = st.dates(TODAY, date(2030, 12, 31))
night = st.tuples(st.integers(13 * 60, 1439), st.integers(1441, 1440 + 12 * 60)).map(lambda hours: (hours,))
ranges = night | st.sets(minutes, max_size=6).map(sorted).map(lambda at: tuple(zip(at[::2], at[1::2], strict=False)))
lengths = st.integers(1, 400 * 1440).map(lambda n: n * MINUTE) | st.integers(1, 999).map(lambda n: timedelta(0, n))


def weeks(day):
    return st.tuples(*[day] * 7).filter(any)


@pytest.mark.parametrize(
    ("editor", "values"),
    [
        (time_editors.WEEK, weeks(ranges).map(lambda week: write_week(week, write_ranges))),
        (
            time_editors.TIMETABLE,
            weeks(st.sets(minutes, max_size=4).map(sorted).map(tuple)).map(lambda w: write_week(w, write_starts)),
        ),
        (time_editors.DATES, st.dictionaries(days.map(str), ranges.map(write_ranges), min_size=1, max_size=5)),
        (time_editors.QUIET, ranges.map(lambda quiet: write_ranges(quiet) if quiet else "off")),
        (time_editors.DIGEST, minutes.map(lambda minute: write_starts((minute,)))),
        (time_editors.duration("1h", likely=("1m", "8h")), lengths.map(write_duration)),
        (time_editors.REMINDERS, st.lists(lengths.map(write_duration), max_size=5)),
        (time_editors.ROTA, st.dates(date(2023, 1, 1), date(2030, 1, 1)).map(lambda day: f"2/2/3/1 from {day}")),
    ],
    ids=["week", "timetable", "dates", "quiet", "digest", "duration", "reminders", "rota"],
)
@given(data=st.data())
def test_a_setting_reads_back_as_it_is_shown(editor, values, data):
    spot, value = data.draw(spots), data.draw(values)
    assert editor.read(spot, editor.show(spot, value)) == value


@given(spots, st.dates(date(2023, 1, 1), date(2030, 12, 31)))
def test_a_day_reads_back_as_it_is_offered(spot, day):
    assert read_day(readings.day(spot.words, TODAY, day), TODAY, spot.studio.country) == [day]


@given(spots, st.integers(-(10**5), 10**6) | st.integers(-30, 90))
def test_a_moment_reads_back_as_it_is_offered_even_as_the_clocks_go_back(spot, later):
    moment = datetime(2027, 10, 31, 0, 30, tzinfo=UTC) + later * MINUTE
    assert read_moment(readings.moment(spot.words, TODAY, moment), AT_NINE, TODAY) == [moment]


@given(spots, st.integers(1, 300), minutes)
def test_a_moment_reads_back_as_a_card_shows_it(spot, ahead, minute):
    moment = instant(TODAY + ahead * DAY, max(minute, 120), LONDON)
    assert read_moment(spot.words.moment(moment), AT_NINE, TODAY) == [moment]


@given(spots, st.integers(1, 900), minutes | st.just(0), st.integers(1, 3000) | st.sampled_from([288, 864]))
def test_a_stretch_reads_back_as_it_is_offered(spot, ahead, minute, length):
    span = Span(*(instant(TODAY + ahead * DAY, each, LONDON) for each in (minute, minute + 5 * length)))
    if span.start < span.end:
        assert read_stretch(readings.stretch(spot.words, TODAY, span), AT_NINE) == [span]


def test_a_text_too_long_to_read_quickly_is_refused_as_such():
    assert read_week("mon 9-5".ljust(LONGEST_FIELD))
    with pytest.raises(Refusal, match="too_long"):
        read_week("mon 9-5".ljust(LONGEST_FIELD + 1))


def calls_to_read(text):
    """How many functions every reader together calls: a measure of work that needs no clock."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        for read in READERS:
            with suppress(Refusal):
                read(text)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "piece",
    [
        "1, ",
        "9-5, ",
        "mon ",
        "mon 9-5 ",
        "9-5 mon, ",
        "mon 9-5 lunch 1-2 ",
        "5 jan, 7-9, ",
        "1h ",
        "в ",
        "выходные ",
        "-",
    ],
)
def test_reading_takes_work_in_proportion_to_the_text(piece):
    calls_to_read(piece)  # the first use builds the vocabulary
    assert calls_to_read(piece * 160) < 5 * calls_to_read(piece * 40)
