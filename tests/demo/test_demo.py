"""The demo behind its page: the command, the sample week, and whom it obeys."""

import asyncio
import base64
import os
import re
import socket
import sys
from asyncio.subprocess import PIPE
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import pytest
from aiohttp import ClientSession

from bot.demo import sample
from bot.demo.site import serve
from bot.demo.week import open_week
from bot.i18n import Words
from core.schedule.availability import Search
from core.times.spans import DAY
from storage.bookings import deals, queries
from storage.schedule import busy_times
from storage.studio import studios

MONDAY = date(2027, 1, 11)
"""The day of the page's tests too. Each other day, or language, is one more week to live through."""


async def launch(folder, *arguments, **settings):
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])} | settings
    command = sys.executable, "-m", "bot", "demo", *arguments
    return await asyncio.create_subprocess_exec(*command, cwd=folder, env=env, stdout=PIPE, stderr=PIPE)


async def test_the_demo_reads_no_settings_and_leaves_nothing_behind(tmp_path):
    (tmp_path / ".env").write_bytes(b"\xff not even text")
    settings = {"BOT_TOKEN": "no", "DATABASE_URL": "sqlite:///real.db", "TELEGRAM_API_URL": "no", "TMPDIR": tmp_path}
    demo = await launch(tmp_path, "--port", "0", **settings)
    try:
        async with asyncio.timeout(90), ClientSession() as session:
            url = re.search(r"http://127\.0\.0\.1:\d+/", (await demo.stdout.readuntil(b"stop.")).decode())[0]
            assert "<html" in await (await session.get(url)).text()
            assert await (await session.get(f"{url}frames")).content.readuntil(b"Lotus Studio")
    finally:
        demo.terminate()
        _, complaints = await demo.communicate()
    assert (demo.returncode, complaints) == (0, b"")
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


async def test_a_port_that_is_taken_is_refused_in_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        demo = await launch(tmp_path, "--port", str(port))
        _, complaint = await demo.communicate()
    assert demo.returncode == 1
    assert re.fullmatch(rf"Cannot listen on port {port}: .* in use\. Try another with --port\.\n", complaint.decode())


@pytest.mark.parametrize(("language", "day"), [("en", date(2027, 3, 28)), ("ru", date(2027, 12, 30))])
async def test_the_sample_week_is_partly_booked_whatever_the_day(language, day):
    """One is a Sunday on which the clocks change; the other has a weekend and a new year ahead."""
    async with open_week(sample.load(language), day) as stage:
        db, now = stage.app.db, stage.clock.now()
        studio = await studios.named(db, "lotus")
        bookings = await queries.bookings_where(db, studio, now)
        assert {booking.status for booking in bookings} == {"completed", "confirmed", "pending"}
        for each in (day + offset * DAY for offset in range(7)):
            assert sum(studio.day_of(booking.starts_at) == each for booking in bookings) >= 3
            for service in "haircut", "manicure":  # which the hints send people to
                free = await busy_times.availability(db, Search(studio, studio.service(service), now), each, each)
                assert len(free.on(each)) >= 3
        assert "🟡" in stage.group.messages[-1].text
        office = await studios.named(db, "riverside")
        board = await deals.holders(db, office, office.resources, now)
        assert Counter(holder.state for holder in board.values()) == {"reserved": 2, "booked": 2, "sold": 2}
        assert any(booking.paid_at for booking in bookings)
        assert stage.telegram.malformed == []


@pytest.mark.parametrize(("language", "day"), [("en", date(2027, 3, 28)), ("ru", date(2027, 12, 30))])
async def test_the_hints_about_regulars_come_true(language, day):
    async with open_week(found := sample.load(language), day) as stage:
        (_, tom), (_, adam, anna, *_), words = stage.visitors, stage.staff, Words(language)

        def buttons(chat):
            return [button.text for message in chat.messages for row in message.buttons for button in row]

        async with stage.running():
            tom.share_contact(found.visitors[1].phone)
            adam.say(f"/clients {found.clients[0].split()[0]}")
            await stage.settle()
            assert found.regulars.note in adam.chat.messages[-1].text
            assert found.regulars.nickname in adam.chat.messages[-1].text
            assert words.label("series-go-on") not in buttons(stage.group)
            assert words.label("opt-out") not in buttons(tom.chat)
            await stage.advance(DAY)
            assert words.label("series-go-on") in buttons(stage.group)
            assert words.label("opt-out") in buttons(tom.chat)
            assert words.label("add-note") in buttons(anna.chat)


async def test_the_tutor_is_busy_when_the_calendar_that_the_demo_serves_says_so():
    tuesday = MONDAY + DAY
    async with open_week(sample.load("ru"), MONDAY) as stage:
        await stage.app.calendars.start_due()
        await stage.app.calendars.tasks.finish()
        studio = await studios.named(stage.app.db, "tutor")
        search = Search(studio, studio.service("lesson"), stage.clock.now())
        starts = (await busy_times.availability(stage.app.db, search, tuesday, tuesday)).on(tuesday)
        assert [start.astimezone(studio.zone).hour for start in starts] == [10, 11, 12, 14, 17, 18]


def test_both_languages_show_the_same_demo():
    def shape(language):
        found = sample.load(language)
        catalogs = [(list(studio["resources"]), list(studio["services"])) for studio in found.studios]
        return set(found.words), len(found.hints), len(found.owner_hints), [one.role for one in found.staff], catalogs

    assert shape("ru") == shape("en")


async def test_the_demo_obeys_only_its_own_page_and_only_sense():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        url = f"http://127.0.0.1:{port}"
        async with serve(listener, MONDAY) as show, ClientSession(url) as session:
            vera, own = show.stage.visitors[0], {"Origin": url}
            say = {"act": "say", "person": vera.id, "chat": vera.id, "text": "hello"}

            async def status(act, headers=own):
                return (await session.post("/act", json=act, headers=headers)).status

            renamed = {"Host": f"other.example:{port}", "Origin": f"http://other.example:{port}"}
            for headers in {}, {"Origin": "http://other.example"}, {"Origin": "null"}, renamed:
                assert await status(say, headers) == 403
            assert (await session.get("/frames", headers=renamed)).status == 403
            assert "frame-ancestors 'none'" in (await session.get("/")).headers["Content-Security-Policy"]

            for nonsense in {"text": " "}, {"text": "x" * 5000}, {"act": "dance"}:
                assert await status(say | nonsense) == 400
            assert await status(say | {"chat": show.stage.visitors[1].id}) == 410
            assert "hello" not in [message.text for message in vera.chat.messages]
            assert await status(say) == 200
            assert "hello" in [message.text for message in vera.chat.messages]

            page = {"name": "a.html", "mime": "text/html", "data": base64.b64encode(b"<h1>Hi</h1>").decode()}
            assert await status({"act": "document", "person": vera.id, "chat": vera.id} | page) == 200
            file = await session.get(f"/files/{next(m.file.id for m in vera.chat.messages if m.file)}")
            assert (await file.read(), file.content_type) == (b"<h1>Hi</h1>", "application/octet-stream")


@pytest.fixture
async def site():
    """A running demo, and a way to act in it as its page does for the first visitor."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with serve(listener, MONDAY) as show, ClientSession(url, headers={"Origin": url}) as session:
            vera = show.stage.visitors[0]

            async def act(name, **fields):
                body = {"act": name, "person": vera.id, "chat": vera.id} | fields
                return (await session.post("/act", json=body)).status

            yield show.stage, vera, act


async def test_only_ones_own_text_is_edited_and_an_album_has_two_to_ten_photos(site):
    _, vera, act = site
    screen, photo = vera.chat.messages[-1], base64.b64encode(b"photo").decode()
    assert [await act("album", photos=[photo] * count) for count in (1, 11, 2)] == [400, 400, 200]
    page, _ = [message for message in vera.chat.messages if message.media_group_id and not message.from_bot]
    typed = vera.chat.find(vera.say("Helo")["message"]["message_id"])
    assert [await act("edit", message=other, text="Hello") for other in (screen.id, page.id, 999)] == [410] * 3
    assert [await act("edit", message=typed.id, text=text) for text in (" ", "Helo ")] == [400, 200]
    assert "edit_date" not in typed.extra
    assert await act("edit", message=typed.id, text="Hello") == 200
    assert typed.text == "Hello"


async def test_the_clock_runs_and_the_bot_ticks_while_nobody_acts(site):
    stage, vera, act = site
    before_the_hold = stage.clock.now()
    for label in "Hair", "Haircut", r"^\d?\d:\d\d$":
        screen = vera.chat.messages[-1]
        button = next(button for row in screen.buttons for button in row if re.search(label, button.text))
        assert await act("tap", message=screen.id, data=button.data) == 200
    stage.clock.move_to(before_the_hold + timedelta(minutes=9, seconds=59))  # so only a running clock ends the hold
    async with asyncio.timeout(60):
        await stage.telegram.until(lambda: any("no longer holding" in text for text in vera.chat.shown))
    assert stage.clock.now() >= before_the_hold + timedelta(minutes=10)
