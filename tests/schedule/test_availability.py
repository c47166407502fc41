"""Free starts: the cases that other systems got wrong, and a comparison with a naive minute-by-minute oracle."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.schedule.availability import Availability, Search
from core.schedule.busy_times import BusyTimes
from core.studio.model import Studio
from storage.actions import staff_booking
from storage.schedule import busy_times
from tests.support.world import DAY, START, at

MINUTE = timedelta(minutes=1)


def availability(now=START, claims=(), service=None, rules=None, **file):
    rules = {"step": 60, "notice": 0, "horizon": "400d"} | (rules or {})
    services = {"cut": {"name": "Cut", "duration": 60} | (service or {})}
    file = {"timezone": "UTC", "resources": {"anna": {"name": "Anna"}}} | file
    studio = Studio(number=1, revision="", id="lotus", name="Lotus", rules=rules, services=services, **file)
    return Availability(Search(studio, studio.service("cut"), now), BusyTimes(claims))


def clock(starts, zone="UTC"):
    return " ".join(f"{start.astimezone(ZoneInfo(zone)):%H:%M}" for start in starts)


def test_a_buffer_may_reach_outside_the_hours_and_the_visit_may_not():
    free = availability(
        hours={"daily": "12:00-16:00"},
        service={"buffer_before": 15, "buffer_after": 30},
        rules={"step": 5},
        claims=[("anna", at("12:50"), at("13:50"))],
    )
    assert free.on(DAY) == [at("14:05") + 5 * n * MINUTE for n in range(12)]
    assert free.on(date(2027, 1, 15))[0] == at("12:00", "2027-01-15")


def test_each_range_has_a_grid_of_its_own():
    free = availability(hours={"daily": "09:30-12:00, 12:40-14:00"}, rules={"step": 30})
    assert clock(free.on(DAY)) == "09:30 10:00 10:30 11:00 12:40"


def test_a_day_that_is_open_until_midnight_has_24_starts():
    assert availability(hours={"thu": "00:00-24:00"}).on(DAY) == [at(f"{hour:02}:00") for hour in range(24)]


def test_a_start_after_midnight_belongs_to_its_own_date():
    free = availability(hours={"wed": "22:00-02:00"})
    assert (clock(free.on(date(2027, 1, 13))), clock(free.on(DAY))) == ("22:00 23:00", "00:00 01:00")


def test_hours_follow_the_wall_clock_on_the_day_that_it_changes():
    free = availability(timezone="America/New_York", hours={"daily": "13:00-18:00"})
    assert clock(free.on(date(2027, 3, 13))) == "18:00 19:00 20:00 21:00 22:00"
    assert clock(free.on(date(2027, 3, 14))) == "17:00 18:00 19:00 20:00 21:00"


def test_the_repeated_hour_is_offered_twice():
    free = availability(at("00:00", "2026-10-01"), timezone="America/Chicago", hours={"daily": "00:00-06:00"})
    assert clock(free.on(date(2026, 11, 1))) == "05:00 06:00 07:00 08:00 09:00 10:00 11:00"


@pytest.mark.parametrize("notice", ["0d", "6d", 10080])
def test_a_notice_across_a_clock_change_does_not_shift_the_grid(notice):
    zone = "America/New_York"
    free = availability(at("16:00", "2027-10-31"), timezone=zone, hours={"daily": "9-17"}, rules={"notice": notice})
    assert clock(free.on(date(2027, 11, 8)), zone) == "09:00 10:00 11:00 12:00 13:00 14:00 15:00 16:00"


def test_a_notice_may_be_longer_than_what_is_left_of_today():
    free = availability(at("15:00", "2027-01-11"), hours={"daily": "09:00-18:00"}, rules={"notice": 1440})
    assert not free.has_free(date(2027, 1, 11))
    assert clock(free.on(date(2027, 1, 12))) == "15:00 16:00 17:00"


def test_an_override_is_for_the_local_date():
    free = availability(timezone="America/Los_Angeles", hours={"daily": "9-10"}, dates={"2027-07-23": "22:00-23:00"})
    assert [free.on(date(2027, 7, day)) for day in (22, 23, 24)] == [
        [at("16:00", "2027-07-22")],
        [at("05:00", "2027-07-24")],
        [at("16:00", "2027-07-24")],
    ]


def test_a_resources_own_dates_replace_its_week_within_the_studios_dates():
    anna = {"name": "Anna", "hours": {"daily": "8-10"}, "dates": {"2027-01-14": "12-15", "2027-01-15": "12-15"}}
    free = availability(
        hours={"daily": "9-10"}, dates={"2027-01-15": "14-18", "2027-01-16": "closed"}, resources={"anna": anna}
    )
    assert [clock(free.on(date(2027, 1, day))) for day in (13, 14, 15, 16)] == [
        "08:00 09:00",
        "12:00 13:00 14:00",
        "14:00",
        "",
    ]


@pytest.mark.parametrize(
    ("service", "start", "left"),
    [
        ({"duration": 60, "buffer_before": 60, "buffer_after": 60}, at("12:00"), "10:00 14:00"),
        ({"duration": "2d"}, at("11:30", "2027-01-12"), "12:00 13:00 14:00"),
        ({"duration": 60, "buffer_after": "12h"}, at("22:00", "2027-01-13"), "11:00 12:00 13:00 14:00"),
        ({"duration": 60, "buffer_before": "12h"}, at("01:00", "2027-01-15"), "10:00 11:00 12:00"),
    ],
)
async def test_a_stored_visit_blocks_its_buffers_too_also_from_another_day(world, studio, service, start, left):
    studio.file["services"]["other"] = {"name": "Other"} | service
    await studio.save()
    await staff_booking.enter(studio.call(), "other", start, "Kim")
    lotus = await studio.load()
    free = await busy_times.availability(world.db, Search(lotus, lotus.service("haircut"), START), DAY, DAY)
    assert clock(free.on(DAY)) == left


CHANGES = [
    ("Europe/London", date(2027, 3, 28)),
    ("Europe/London", date(2027, 10, 31)),
    ("America/New_York", date(2027, 11, 7)),
    ("America/Havana", date(2027, 3, 14)),  # midnight is skipped
    ("America/Havana", date(2027, 11, 7)),  # midnight comes twice
    ("America/Santiago", date(2027, 4, 3)),  # the day's last hour comes twice
    ("Australia/Lord_Howe", date(2027, 10, 3)),  # by half an hour
    ("Pacific/Chatham", date(2027, 4, 4)),  # at 03:45
    ("Asia/Kathmandu", date(2027, 6, 1)),
    ("Pacific/Kiritimati", date(2027, 6, 1)),
]


@st.composite
def daily_hours(draw):
    """One or two ranges, in minutes. The last may run overnight, and stops short of the next morning's."""
    opens = draw(st.integers(0, 95)) * 15
    marks = sorted(draw(st.sets(st.integers(1, 95), min_size=3, max_size=3)))
    pause, resumes, closes = (opens + 15 * mark for mark in marks)
    return [(opens, pause), (resumes, closes)] if resumes < 1440 and draw(st.booleans()) else [(opens, closes)]


def spelt(ranges):
    def half_day(minute):  # with am and pm, no range is ambiguous
        return f"{(minute // 60 - 1) % 12 + 1}:{minute % 60:02}{'ap'[minute // 720 % 2]}m"

    return ", ".join(f"{half_day(start)}-{half_day(end)}" for start, end in ranges)


def oracle(zone, day, hours, teams, claims, length, before, after, step, window, pause):
    """Walks through every minute around `day`. All times but the result are minutes from its midnight in UTC."""
    zero, wall_zero = datetime.combine(day, time(), UTC), datetime.combine(day, time())
    minutes, reading, latest = range(-3 * 1440, 3 * 1440), {}, -(10**6)
    for minute in minutes:  # a clock that has gone back neither opens nor closes anything a second time
        wall = (zero + minute * MINUTE).astimezone(zone).replace(tzinfo=None)
        reading[minute] = latest = max(latest, (wall - wall_zero) // MINUTE)

    def open_minutes(ranges):
        readings = {1440 * d + m for d in range(-3, 3) for start, end in ranges for m in range(start, end)}
        return {minute for minute in minutes if reading[minute] in readings}

    def range_of(resource, minute):
        wall = reading[minute]
        return [(d, a) for d in range(-4, 4) for a, b in hours[resource] if a <= wall - 1440 * d < b]

    at_work = {resource: open_minutes(ranges) for resource, ranges in hours.items()}
    found = set()
    for team in teams:
        shared = set.intersection(*(at_work[resource] for resource in team))
        busy = {m for resource, start, end in claims if resource in team for m in range(start, end)}
        in_hall = {
            m for resource, start, end in claims if resource in team and resource == "hall" for m in range(start, end)
        }
        openings = {}
        for minute in sorted(m for m in shared if -1440 <= reading[m] < 1440):
            opened = openings.setdefault(str([range_of(resource, minute) for resource in team]), minute)
            if (
                (minute - opened) % step == 0
                and reading[minute] >= 0
                and window[0] <= minute <= window[1]
                and shared.issuperset(range(minute, minute + length))
                and busy.isdisjoint(minute + m for m in range(-before, length + after) if m not in pause)
                and in_hall.isdisjoint(minute + m for m in pause)
            ):
                found.add(zero + minute * MINUTE)
    return sorted(found)


@pytest.mark.parametrize(("zone", "day"), CHANGES)
@settings(max_examples=8)
@given(data=st.data())
def test_free_starts_are_those_that_a_naive_walk_finds(zone, day, data):
    draw, zero = data.draw, datetime.combine(day, time(), UTC)
    needs = draw(st.sampled_from([[["anna"]], [["anna", "boris"]], [["anna", "boris"], ["hall"]]]))
    hours = {resource: draw(daily_hours()) for options in needs for resource in options}
    visits = draw(
        st.lists(st.tuples(st.sampled_from(list(hours)), st.integers(-900, 2200), st.integers(1, 200)), max_size=6)
    )
    claims = [(resource, start, start + length) for resource, start, length in visits]
    length, step = draw(st.sampled_from([10, 45, 60, 135])), draw(st.sampled_from([15, 25, 60]))
    before, after = draw(st.sampled_from([0, 10, 90])), draw(st.sampled_from([0, 15, 90]))
    notice, horizon = draw(st.sampled_from([(0, 9000), (0, 9000), (3600, 9000), (60, 3720)]))
    pause = draw(st.sampled_from([range(0), range(2, length - 3), range(length // 3, length // 2)]))
    pausing = {"pause": {"after": pause.start, "for": len(pause)}} if pause else {}
    kinds = {"hall": {"kind": "room"}}
    free = availability(
        zero - 3000 * MINUTE,
        [(resource, zero + start * MINUTE, zero + end * MINUTE) for resource, start, end in claims],
        {"duration": length, "buffer_before": before, "buffer_after": after, "needs": needs} | pausing,
        {"step": step, "notice": notice, "horizon": horizon},
        timezone=zone,
        resources={
            key: {"name": key, "hours": {"daily": spelt(ranges)}} | kinds.get(key, {}) for key, ranges in hours.items()
        },
    )
    window = notice - 3000, horizon - 3000
    assert free.on(day) == oracle(
        ZoneInfo(zone), day, hours, product(*needs), claims, length, before, after, step, window, pause
    )
