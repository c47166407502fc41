"""An outside calendar's busy time: whom it blocks, when it is read, and what happens when it changes or fails."""

import asyncio
import io
from datetime import timedelta

import pytest
from aiohttp import web
from PIL import Image
from sqlalchemy import func, select

from bot.chat.taps.schedule import Picture
from bot.cli.checks import calendars as doctor
from bot.exports import ics
from bot.i18n import Words
from bot.outside.fetch import Network
from bot.outside.reader import CalendarReader
from core.access import SYSTEM
from core.errors import Refusal
from core.exchange.feeds import Scope
from core.studio.mistakes import BadStudioFile
from core.studio.studio_file import read_document, read_file, write_file
from core.times.spans import Span
from storage.actions import series, staff_booking, time_off
from storage.db import tables
from storage.db.schema import open_database
from storage.exchange import calendars
from storage.views import schedule
from storage.views.viewer import Viewer
from tests.calendars.outside import SECRET, STAMP, busy, connected, offered, read, serving
from tests.support.installation import slotkeeper
from tests.support.world import DAY, LOTUS, START, at, on_both

WEEKS = {"dates": {}, "hours": {"thu": "10:00-15:00"}}


async def test_clients_cannot_book_busy_time_or_let_a_buffer_run_into_it(world, feed):
    haircut = {"name": "Haircut", "duration": "45m", "buffer_after": "15m"}
    studio = await connected(world, feed, services=LOTUS["services"] | {"haircut": haircut})
    vera = await studio.visitor()
    await vera.tap("Haircut")
    feed.holds(busy("1050", "1100"), busy("1200", "1330"))
    await read(world, minutes=5)
    assert await offered(studio) == [11, 14]
    await vera.tap("12:00")
    assert await studio.active() == []


@on_both
async def test_an_unchanged_calendar_is_asked_for_conditionally_and_spoils_no_kept_page(world, feed):
    async def writes():
        return (await world.db.execute(select(tables.studios.c.writes))).scalar()

    feed.holds(busy("1000", "1100"))
    await connected(world, feed)
    before = await writes()
    await read(world, minutes=4)
    assert len(feed.requests) == 1
    await read(world, minutes=1)
    assert (len(feed.requests), feed.unchanged) == (2, 1)
    feed.holds(busy("1000", "1100", "DTSTAMP:20270111T091000Z"))
    await read(world, minutes=5)
    feed.holds(busy("1000", "1100", "SEQUENCE:2"))
    await read(world, minutes=5)
    assert (len(feed.requests), await writes()) == (4, before)
    await world.restart()
    await read(world)
    assert len(feed.requests) == 5


async def test_a_rule_is_followed_as_time_goes_on_though_the_calendar_never_changes(world, feed):
    feed.holds(busy("1000", "1100", "RRULE:FREQ=WEEKLY"))
    studio = await connected(world, feed, digest="off", **WEEKS)
    await read(world, weeks=150)
    assert await offered(studio) == [11, 12, 13, 14]


async def test_of_two_workers_one_reads_and_a_late_answer_is_not_believed(world, feed):
    studio = await connected(world, feed)
    async with open_database(world.database_url) as db:
        other = CalendarReader(db, world.clock)
        feed.holds(busy("1000", "1100"))
        feed.open.clear()
        await other.start_due()
        while len(feed.requests) < 2:  # noqa: ASYNC110 - the server gives no signal
            await asyncio.sleep(0.01)
        await read(world, minutes=1)
        assert len(feed.requests) == 2
        slow, feed.open = feed.open, asyncio.Event()
        feed.open.set()
        feed.holds(busy("1100", "1200"))
        await read(world, minutes=4)
        slow.set()
        await other.tasks.finish()
    assert await offered(studio) == [10, 12, 13, 14]


async def test_a_time_that_comes_free_is_offered_to_the_waitlist(world, feed):
    feed.holds(busy("1000", "1500"))
    studio = await connected(world, feed)
    vera = await studio.visitor()
    await vera.tap("Haircut", "🔔")
    await read(world, minutes=5)
    assert await studio.active() == []
    feed.holds(busy("1000", "1400"))
    await read(world, minutes=5)
    assert await studio.active() == [("Vera", "14:00", "held")]


async def test_a_move_a_series_and_a_rescue_keep_out_of_busy_time(world, feed):
    feed.holds(busy("1100", "1400"), f"DTSTART:{DAY + timedelta(weeks=1):%Y%m%d}T103000Z DURATION:PT5M")
    studio = await connected(world, feed, **WEEKS)
    vera = await studio.confirmed()
    await vera.tap("Move")
    assert vera.times == ["14:00"]
    await vera.say("/my")
    await vera.tap("Repeat")
    await vera.say("3")
    assert "21 Jan" in next(line for line in vera.text.splitlines() if "taken" in line)
    await time_off.block(studio.call(), "anna", Span(at("10:00"), at("11:00")), (studio.group.id, 0))
    assert [(b.starts_at, b.status) for b in await studio.bookings("held")] == [(at("14:00"), "held")]


async def test_staff_are_warned_and_may_book_or_move_anyway(world, feed):
    feed.holds(busy("1000", "1300"))
    studio = await connected(world, feed)
    adam = studio.admin
    await adam.say("/new")
    await adam.tap("Haircut")
    assert adam.times == ["13:00", "14:00"]
    await adam.tap("Type")
    await adam.reply("11:00")
    assert "Anna is busy in an outside calendar: Thu 14 Jan, 10:00–13:00" in adam.text
    assert await studio.active() == []
    await adam.tap("Book anyway")
    [booking] = await studio.bookings("confirmed")
    assert booking.starts_at == at("11:00")
    with pytest.raises(Refusal, match="outside_busy"):
        await staff_booking.move(studio.call(), booking.id, at("12:00"))
    with pytest.raises(Refusal, match=r"^clash"):
        await staff_booking.enter(studio.call(), "haircut", at("11:00"), "Yan", anyway=True)
    await staff_booking.move(studio.call(), booking.id, at("12:00"), anyway=True)
    await read(world, minutes=5)
    assert [time for _, time, _ in await studio.active()] == ["12:00"]
    assert not studio.owner.private.saw("outside calendar")


async def test_staff_get_a_colleague_who_is_free_and_a_whole_series_only_anyway(world, feed):
    feed.holds(busy("1000", "1300"))
    studio = await connected(world, feed, resources={"boris": {"name": "Boris"}}, **WEEKS)
    assert (await staff_booking.enter(studio.call(), "haircut", at("10:10"), "Yan", anyway=True)).resources == (
        "boris",
    )
    with pytest.raises(Refusal, match="dates_taken"):
        await series.enter(studio.call(), "haircut", at("12:00"), "Zoe", None, "anna", count=2)
    await series.enter(studio.call(), "haircut", at("12:00"), "Zoe", None, "anna", count=2, anyway=True)
    assert len(await studio.active()) == 3


async def test_a_busy_teacher_is_not_offered_for_an_empty_class_or_as_a_stand_in(world, feed):
    feed.holds(busy("1000", "1100"), busy("1400", "1500"))
    yoga = {"name": "Yoga", "duration": "1h", "seats": 5}
    classes = {
        "hers": yoga | {"needs": [["anna"]], "starts": {"thu": "10:00, 11:00"}},
        "his": yoga | {"name": "Boxing", "needs": [["boris"]], "starts": {"thu": "13:00, 14:00"}},
    }
    studio = await connected(world, feed, resources={"boris": {"name": "Boris"}}, services=classes)
    assert await offered(studio, "Yoga") == [11]
    desk = Viewer(world.db, await studio.load(), SYSTEM, START)
    assert [await schedule.stand_ins_for(desk, "his", at(time)) for time in ("13:00", "14:00")] == [["anna"], []]


async def test_the_command_line_books_over_busy_time_only_anyway(world, feed):
    feed.holds(busy("1000", "1300"))
    studio = await connected(world, feed)
    await world.kill()
    book = "book", studio.id, "haircut", "--at", f"{DAY}T12:00", "--name", "Yan"
    assert "busy in an outside calendar" in (await slotkeeper(world.database_url, *book)).output
    assert (await slotkeeper(world.database_url, *book, "--anyway")).exit_code == 0


@on_both
async def test_a_new_event_over_a_booking_cancels_nothing_and_tells_the_specialist_once(world, feed):
    studio = await connected(world, feed)
    anna = (await studio.hire("Anna", "specialist", "anna")).private
    vera = await studio.confirmed()
    heard = vera.sent
    for events in [busy("1100", "1200")], [busy("1030", "1200")], [busy("1015", "1200"), busy("1000", "1010")]:
        feed.holds(*events)
        await read(world, minutes=5)
    [news] = anna.saw("outside calendar")
    assert "Thu 14 Jan, 10:00 · Haircut · Vera" in news
    assert (await studio.active(), vera.sent) == ([("Vera", "10:00", "confirmed")], heard)
    assert not studio.owner.saw("outside calendar") + studio.owner.private.saw("outside calendar")


@on_both
async def test_the_studios_own_feed_blocks_nothing_and_another_studios_does(world, feed):
    studio, other = await connected(world, feed), await world.studio()

    async def feed_of(source):
        loaded = await source.load()
        shown = await calendars.in_feed(world.db, loaded, Scope(), START)
        return b"".join(ics.for_staff(Words("en", loaded), loaded, "Bookings", shown, START))

    booking = await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Yan")
    feed.body = await feed_of(studio)
    await read(world, minutes=5)
    await staff_booking.move(studio.call(), booking.id, at("14:00"))
    assert await offered(studio) == [10, 11, 12, 13]
    assert not studio.owner.private.saw("outside calendar")
    await staff_booking.enter(other.call(), "haircut", at("11:00"), "Zoe")
    feed.body = await feed_of(other)
    await read(world, minutes=5)
    assert await offered(studio) == [10, 12, 13]


@on_both
async def test_a_calendar_that_fails_keeps_its_copy_and_is_reported_once_after_an_hour(world, feed, caplog):
    feed.holds(busy("1000", "1100"))
    studio = await connected(world, feed)
    owner, feed.answer = studio.owner.private, lambda: web.Response(status=403)
    for minutes, told in (5, 0), (55, 0), (5, 1), (5, 1), (120, 1):
        await read(world, minutes=minutes)
        assert len(owner.saw("haven’t been able to read")) == told
    assert "doesn’t accept the address" in owner.text
    assert await offered(studio) == [11, 12, 13, 14]
    [finding] = [each async for each in doctor.examine(world.db)]
    assert finding.remedy
    assert "calendar 1 of anna has failed since 2027-01-11 09:05 UTC" in finding.fact
    assert caplog.text.count("cannot be read (denied)") == 1
    assert SECRET not in str([caplog.text, finding, owner.sent, await studio.events(), await studio.load()])
    feed.answer = None
    await read(world, minutes=5)
    assert "Found 1 busy time" in owner.text
    assert [each.remedy async for each in doctor.examine(world.db)] == [None]


@pytest.mark.parametrize("trouble", ["page", "cut", "silence", "loop", "endless", "huge"])
async def test_no_kind_of_failure_frees_or_fills_the_diary(world, feed, trouble):
    feed.holds(busy("1000", "1100"))
    studio = await connected(world, feed)
    match trouble:
        case "page":
            feed.body, cause = b"<html>Sign in</html>", "such as a web page"
        case "cut":
            feed.body, cause = b"BEGIN:VCALENDAR\r\nVERSION:2.0\r\n", "cut short"
        case "silence":
            feed.open.clear()
            world.app.calendars.network, cause = Network(seconds=0.05), "too long"
        case "loop":
            feed.answer, cause = lambda: web.Response(status=302, headers={"Location": "/again"}), "redirected"
        case "endless":
            feed.holds(f"DTSTART:{STAMP}T000000Z DURATION:PT1S RRULE:FREQ=SECONDLY")
            cause = "repeats too often"
        case _:
            feed.body, cause = b"BEGIN:VCALENDAR\r\nX:" + b"x" * 51 * 2**20, "too large"
    await read(world, minutes=5)
    assert await offered(studio) == [11, 12, 13, 14]
    assert [cause in each.fact async for each in doctor.examine(world.db)] == [True]


async def test_a_calendar_that_hangs_holds_up_no_other(world, feed):
    async with serving() as silent:
        silent.open.clear()
        hanging = [f"{silent.url}?{n}" for n in range(5)]
        await world.studio(resources={f"r{n}": {"name": "R", "calendars": hanging} for n in range(4)})
        studio = await world.studio(resources={"anna": {"name": "Anna", "calendars": [feed.url]}})
        await world.advance(seconds=1)
        async with asyncio.timeout(30):
            while not feed.requests:  # noqa: ASYNC110 - the server gives no signal
                await asyncio.sleep(0.01)
        assert len(silent.requests) <= 3
        assert await offered(studio)
        await world.kill()


async def test_the_picture_shows_busy_time(world, feed):
    async def colours():
        await studio.admin.tap((studio.admin.last, Picture(studio=studio.number, day=DAY.toordinal()).pack()))
        picture = Image.open(io.BytesIO(studio.admin.last.file.data)).convert("RGB")
        return {colour: count for count, colour in picture.getcolors(2**24)}

    studio = await connected(world, feed)
    await studio.admin.say("/today")
    before = await colours()
    feed.holds(busy("1000", "1100"))
    await read(world, minutes=5)
    assert sum(count for colour, count in (await colours()).items() if colour not in before) > 100_000


@on_both
async def test_a_file_leaves_calendars_as_they_are_unless_it_lists_them(world, feed):
    async def rows():
        kept = tables.outside_calendars, tables.outside_times
        return [(await world.db.execute(select(func.count()).select_from(table))).scalar() for table in kept]

    feed.holds(busy("1000", "1100"))
    studio = await connected(world, feed, resources={"room": {"name": "Room", "kind": "room", "calendars": [feed.url]}})
    assert read_file(write_file(await studio.load()).encode()).calendars == {"anna": (feed.url,), "room": (feed.url,)}
    await studio.save()
    del studio.file["resources"]["anna"]["calendars"]
    await studio.save()
    assert await rows() == [2, 2]
    del studio.file["resources"]["room"]
    await studio.save()
    assert await rows() == [1, 1]
    studio.file["resources"]["anna"]["calendars"] = []
    await studio.save()
    assert await rows() == [0, 0]
    assert await offered(studio) == [10, 11, 12, 13, 14]


@pytest.mark.parametrize(
    ("resource", "key"),
    [
        ({"calendars": f"https://calendar.example/{SECRET}"}, "resources.x.calendars"),
        ({"calendars": [f"ftp://calendar.example/{SECRET}"]}, "resources.x.calendars[1]"),
        ({"calendars": [7]}, "resources.x.calendars[1]"),
        ({"calendars": [f"https://calendar.example/{n}" for n in range(6)]}, "resources.x.calendars"),
        ({"calendars": [f"https://calendar.example/{SECRET}"], "kind": "unit"}, "resources.x.calendars"),
        ({"calendar": [f"https://calendar.example/{SECRET}"]}, "resources.x.calendar"),
    ],
)
def test_a_mistake_in_the_file_is_named_and_quotes_no_address(resource, key):
    with pytest.raises(BadStudioFile) as bad:
        read_document(LOTUS | {"id": "lotus", "resources": LOTUS["resources"] | {"x": {"name": "X"} | resource}})
    [mistake] = bad.value.mistakes
    assert mistake.key == key
    assert SECRET not in Words("en").label(mistake.message, **mistake.details)
