"""Days, times, hours and durations are read as people mean them. Where two meanings are likely, both come back."""

from datetime import UTC, date, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from core.errors import Refusal, RefusalCode
from core.parsing.clocks import read_clock
from core.parsing.dates import read_dates, read_day, read_rota
from core.parsing.durations import read_duration, read_durations
from core.parsing.moments import TimeContext, read_moment
from core.parsing.ranges import read_quiet
from core.parsing.stretches import read_stretch
from core.parsing.weeks import read_timetable, read_week
from core.studio.fields import write_starts
from core.times.durations import write_duration
from core.times.hours import on_day, write_ranges, write_week

LONDON = ZoneInfo("Europe/London")
TODAY = date(2027, 1, 12)
"""A Tuesday."""
OPEN = (((9 * 60, 20 * 60),),) * 7
AT_NINE = TimeContext(datetime(2027, 1, 12, 9, tzinfo=UTC), LONDON, "GB", lambda day: on_day(OPEN[0], day, LONDON))
A_VISIT = (timedelta(minutes=1), timedelta(hours=8))


def cases(table):
    """One case for each spelling. A meaning of several readings has `|` between them."""
    return pytest.mark.parametrize(
        ("text", "meant"), [(text, meant.split(" | ")) for meant, texts in table.items() for text in texts]
    )


def hours(ranges):
    return write_ranges(ranges).replace(":00", "")


def week(table, write=hours):
    return "; ".join(f"{days} {times}" for days, times in write_week(table, write).items())


@cases(
    {
        "mon-fri 09-17": [
            *("mon-fri 9-5", "Mon - Fri: 9am to 5pm", "M-F 9-5", "Mo-Fr 09:00-17:00", "weekdays 0900-1700"),
            *(
                "We are open Monday through Friday from nine to five.",
                "9-5, closed sat and sun",
                "пн-пт с 9-00 до 17-00",
            ),
            *("с понедельника по пятницу с 9 до 17", "по будням с 9 утра до 5 вечера", "🕘 Пн–Пт: 9.00 – 17.00"),
            *("Пн-Пт с 9 до 17, сб-вс — выходные", "9-17, выходные: сб, вс", "9-17, сб, вс выходной"),
        ],
        "mon-fri 14-18": ["mon-fri 2-6pm", "mon-fri 2-6", "mon-fri 2pm-6", "mon-fri between 2 and 6"],
        "mon-sat 10-20": ["daily except sunday 10-8", "10-20 daily except sunday", "ежедневно с 10 до 20, кроме вс"],
        "mon-sun 10-22": ["10-22 every day", "с 10 до 22 без выходных", "daily 10 A.M. - 10 P.M.", "daily 10-10"],
        "mon-sun 00-24": ["24/7", "круглосуточно", "daily 00:00-00:00", "every day, open 24 hours"],
        "mon-fri 09-13, 14-18": [
            *("mon-fri 9-13, 2-6", "пн-пт 9-18, обед 13-14", "пн-пт 9-18, 13-14 обед", "mon-fri 9-6 (lunch 1-2)"),
            *("mon-fri 9-6 with a lunch break from 1 to 2", "пн-пт с 9 до 18 с перерывом с 13 до 14"),
            "mon-fri 9-1; mon-fri 2-6",
        ],
        "mon-fri 09-18; sat-sun 10-16": [
            *("пн-пт 9-18, сб и вс 10-16", "будни 9-18, выходные 10-16", "weekdays 9-6 weekends 10-4"),
            *("9-18 mon-fri, sat, sun 10-16", "9-18 mon-fri 10-16 sat-sun", "daily 9-18, sat/sun 10-16"),
        ],
        "mon 09-13, 14-18; sat 10-13, 14-16": ["пн 9-18, сб 10-16, обед 13-14"],
        "mon 09-13, 14-18; sat 10-16": ["пн 9-18, обед 13-14, сб 10-16"],
        "mon 09-13, 14-18; wed 00-24; thu 11-24": [
            "Wednesday\tOpen 24 hours\nThursday\n11\u202fAM–12\u202fAM\nSunday\tClosed\n"
            "Monday\t9\u202fAM\u2009–\u20091\u202fPM\n2–6\u202fPM"
        ],
        "fri-sat 20-02": ["fri-sat 20-2", "fri, sat 8pm-2am", "пт и сб с 8 вечера до 2 ночи"],
        "mon-fri 09-18; sat 09-15": ["с пн по пт с 9 до 18, в субботу до 15", "mon-fri 9-6, sat until 3"],
        "mon 06-22": ["пн с 6 до 22"],
        "mon 12-24": ["mon noon to midnight", "пн с полудня до полуночи"],
        "mon 08-22 | mon 20-22": ["mon 8-10pm"],
        "mon-fri 09-17 | mon-sat 09-17 | mon-sun 09-17": ["9am to 5pm"],
    }
)
def test_a_weeks_hours(text, meant):
    assert list(map(week, read_week(text))) == meant


@cases(
    {
        "tue 17:00; thu 10:00, 17:00": ["tue 17:00; thu 10:00, 17:00", "tue 5, thu 10 and 5", "вт 17-00, чт 10 17"],
        "tue 19:00; thu 19:00": ["по вторникам и четвергам в 7 вечера", "7pm on tuesdays and thursdays"],
        "mon 10:00; tue 10:00, 18:30": ["mon-tue 10:00, tue half past six"],
    }
)
def test_a_timetable(text, meant):
    assert [week(table, write_starts) for table in read_timetable(text, OPEN)] == meant


@cases(
    {
        "21-23": ["9-11pm"],
        "22-08": ["10-8", "22-8", "10pm to 8", "с 10 вечера до 8 утра"],
        "13-15": ["13-15"],
        "closed": ["off", "нет"],
    }
)
def test_quiet_hours(text, meant):
    assert list(map(hours, read_quiet(text))) == meant


@cases(
    {
        "1h30m": [
            *("90", "1h30", "1:30", "1,5 ч", "1.5", "1½ h", "an hour and a half", "one and a half hours", "90-minute"),
            *("полтора часа", "час тридцать", "1 час 30 мин.", "1 hour and 30 minutes", "час с половиной"),
        ],
        "1h": ["an hour", "час", "01:00:00"],
        "30m": ["half an hour", "полчаса", "пол часа", ".5h"],
        "45m": ["forty-five minutes", "three quarters of an hour", "сорок пять минут"],
        "2h": ["часа два", "a couple of hours"],
        "60d": ["2 months", "два месяца"],
        "0m": ["0", "none"],
        "2m | 2h": ["2"],
        "1h18m | 1h30m": ["1.30 h", "1.30", "1,30 ч"],
    }
)
def test_a_duration(text, meant):
    assert list(map(write_duration, read_duration(text, A_VISIT))) == meant


@cases({"24h 2h": ["24h, 2h", "24h 2h", "за день и за 2 часа", "a day before and 2 hours before"], "": ["off"]})
def test_a_list_of_durations(text, meant):
    assert [" ".join(map(write_duration, each)) for each in read_durations(text, A_VISIT)] == meant


def dates(table):
    """The first and last day, how many there are, and each kind of hours."""
    return f"{min(table)} {max(table):%m-%d} {len(table)} {' & '.join(dict.fromkeys(map(hours, table.values())))}"


@cases(
    {
        "2027-12-25 12-25 1 closed": ["25 dec", "December 25th", "25.12", "25/12/27", "25-го декабря 2027 г. выходной"],
        "2027-12-24 01-02 10 closed": ["Dec 24th – Jan 2", "24.12-2.01", "2027-12-24 - 2028-01-02"],
        "2027-03-01 03-07 7 closed": ["с 1 по 7 марта", "1-7 mar", "mar 1-7", "отпуск с 1 марта на неделю", "1-7.03"],
        "2028-01-01 01-08 3 closed": ["1, 7, 8 jan", "jan 1, 7 and 8", "1, 7-8 января", "1 jan; 7 jan\n8 jan"],
        "2027-12-31 01-02 3 closed": ["31 dec, 1, 2 jan"],
        "2027-01-12 01-14 3 closed": ["1-14 jan", "until thursday", "today - 14 jan"],
        "2027-01-13 01-13 1 closed": ["завтра", "wednesday"],
        "2027-02-02 02-02 1 closed": ["через 3 недели", "in three weeks"],
        "2027-01-18 01-24 7 closed": ["next week", "на следующей неделе"],
        "2027-08-01 08-31 31 closed": ["весь август", "all of August"],
        "2028-02-29 02-29 1 closed": ["29 feb"],
        "2027-12-31 12-31 1 10-15": ["31.12 с 10 до 15", "31.12, 10-15", "dec 31 10-3"],
        "2027-12-31 12-31 1 09-15": ["31 декабря до 15", "dec 31 until 3pm"],
        "2027-12-31 12-31 1 10-13, 14-16": ["31.12, 10:00-13:00, 14-16"],
        "2027-12-31 01-08 9 10-15 & closed": ["31.12 10-15, 1-8 января"],
        "2027-02-05 02-15 7 closed | 2027-02-05 02-05 1 10-15": ["5 feb, 10-15"],
    }
)
def test_days_off(text, meant):
    assert list(map(dates, read_dates(text, TODAY, "GB", OPEN))) == meant


@cases(
    {
        "2027-01-15": ["friday", "в пятницу", "this fri", "15", "the 15th", "Fri 15 Jan"],
        "2027-01-22": ["friday next week", "на следующей неделе в пятницу"],
        "2027-01-12": ["tuesday", "Today"],
        "2027-01-18": ["next monday", "next week"],
        "2027-01-08": ["last friday", "8 jan"],
        "2026-12-28": ["28 дек"],
        "2025-01-05": ["5.1.2025"],
        "2027-03-12": ["in 2 months"],
        "2027-01-15 | 2027-01-22": ["next friday"],
        "2027-01-14 | 2027-01-15": ["fri 14 jan"],
    }
)
def test_a_day_to_look_at(text, meant):
    assert list(map(str, read_day(text, TODAY, "GB"))) == meant


@pytest.mark.parametrize(("country", "meant"), [("GB", ["03-02"]), ("US", ["02-03"]), (None, ["03-02", "02-03"])])
def test_the_country_says_which_figure_is_the_month(country, meant):
    assert [f"{day:%m-%d}" for day in read_day("2/3", TODAY, country)] == meant


@cases(
    {
        "2/2 from 2027-01-04": ["2/2 from 4 jan", "2 on, 2 off, from Jan 4", "два через два с 4-го", "2x2 с 4.01"],
        "1/3 from 2027-01-18": ["сутки через трое с понедельника"],
        "7/7 from 2027-01-13": ["week on week off starting tomorrow"],
    }
)
def test_a_rota(text, meant):
    assert list(map(str, read_rota(text, TODAY, "GB"))) == meant


@cases(
    {
        "2027-01-12 14:30": [
            "2:30",
            "230",
            "half two",
            "14.30",
            "half past two",
            "today at 2:30 p.m.",
            "14h30",
            "в 14-30",
        ],
        "2027-01-12 02:30": ["02:30", "2:30 am", "в 2:30 ночи"],
        "2027-01-12 12:00": ["noon", "12", "в полдень", "через 3 часа"],
        "2027-01-13 19:00": ["tomorrow 7", "7pm tomorrow", "завтра в 7 вечера", "завтра вечером в семь", "13.01 19:00"],
        "2027-01-15 18:30": ["пятница 18:30", "on friday at 6:30", "Fri, Jan 15, 6:30\u202fPM"],
        "2026-12-30 14:00": ["30 dec 14:00"],
        "2027-01-13 00:00": ["midnight"],
        "2027-01-12 07:00 | 2027-01-19 07:00": ["tue 7am"],
        "2027-10-31 00:30 | 2027-10-31 01:30": ["31 oct 01:30"],
        "2027-10-31 01:30": ["31 oct 01:30 UTC+00:00"],
    }
)
def test_a_moment(text, meant):
    assert [f"{moment:%Y-%m-%d %H:%M}" for moment in read_moment(text, AT_NINE, TODAY)] == meant


@cases(
    {
        "01-12 14:00, 01-12 16:00": ["14-16", "2-4", "tue 14-16", "с 14.00 до 16", "from 2 for two hours"],
        "01-13 14:00, 01-13 16:00": ["tomorrow 2-4 pm", "14-16 завтра", "13 jan 14-16"],
        "01-13 19:00, 01-13 21:00": ["tomorrow 7-9"],
        "01-13 00:00, 01-14 00:00": ["завтра", "tomorrow all day", "tomorrow off"],
        "01-13 15:00, 01-14 00:00": ["tomorrow after 3", "завтра с 15"],
        "01-13 00:00, 01-13 12:00": ["завтра до 12", "tomorrow morning"],
        "01-13 10:00, 01-13 13:00": ["завтра с 10 до обеда"],
        "01-20 00:00, 01-23 00:00": ["20-22 jan", "20.01-22.01", "20, 21, 22 января"],
        "01-15 18:00, 01-18 09:00": ["fri 18:00 - mon 9:00", "с пятницы 18:00 до понедельника 9 утра"],
        "01-19 07:00, 01-19 08:00": ["tue 07:00-08:00"],
        "01-12 10:10, 01-12 12:10 | 10-10 00:00, 10-13 00:00": ["10.10-12.10"],
    }
)
def test_a_stretch_of_time(text, meant):
    found = read_stretch(text, AT_NINE)
    assert [", ".join(f"{end.astimezone(LONDON):%m-%d %H:%M}" for end in span) for span in found] == meant


@pytest.mark.parametrize(
    ("read", "code", "texts"),
    [
        (read_week, RefusalCode.BAD_WEEK, ["", "mon-fri", "someday 9-18", "mon 25-26", "mon 9-12, lunch 13-14"]),
        (read_week, RefusalCode.OVERLAPPING_HOURS, ["mon 9-13, 12-18", "mon 9-1, 12-6"]),
        (read_week, RefusalCode.REPEATED_DAY, ["mon-wed 9-18, wed-fri 9-14"]),
        (read_week, RefusalCode.TOO_VAGUE, ["mon 7-9, tue 7-10"]),
        (partial(read_timetable, opening=OPEN), RefusalCode.BAD_TIMETABLE, ["tue 10-12", "tue"]),
        (read_quiet, RefusalCode.BAD_QUIET, ["at night", "22"]),
        (read_clock, RefusalCode.BAD_CLOCK, ["early", "14 am", "9:60"]),
        (partial(read_duration, likely=A_VISIT), RefusalCode.BAD_DURATION, ["-5", "30m1h", "30-40", "99999d", "£5"]),
        (
            partial(read_dates, today=TODAY, country="GB", usual=OPEN),
            RefusalCode.BAD_DAYS_OFF,
            ["30 feb", "1.1.2026", "10-5 may", "10-15", "tomorrowish", "25 dec - "],
        ),
        (partial(read_rota, today=TODAY, country="GB"), RefusalCode.BAD_ROTA, ["2/2", "2 from mon", "0/2 from mon"]),
        (partial(read_moment, context=AT_NINE, day=TODAY), RefusalCode.BAD_TIME, ["tomorrow", "14.01", "10-12"]),
        (partial(read_moment, context=AT_NINE, day=TODAY), RefusalCode.SKIPPED_TIME, ["28 mar 01:30"]),
        (partial(read_stretch, context=AT_NINE), RefusalCode.ONE_STRETCH, ["mon-wed 14-16", "10-12, 14-16"]),
        (partial(read_stretch, context=AT_NINE), RefusalCode.IN_THE_PAST, ["yesterday", "10 jan", "07:00-08:00"]),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(read, code, texts):
    for text in texts:
        with pytest.raises(Refusal, match=f"^{code}$"):
            read(text)
