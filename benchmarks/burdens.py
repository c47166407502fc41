"""The heavy things that the large studio does. Each fails unless it has really happened."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import islice

from sqlalchemy import insert, select

from benchmarks import large
from benchmarks.probe import Probe, shows, tap, until
from benchmarks.rig import Rig
from benchmarks.salon import HOUR, OPEN_HOURS
from bot.chat.taps.booking import Additions, Calendar, Hold, Release, Times
from bot.chat.taps.clients import ClientCard
from bot.chat.taps.schedule import Block, CancelSession, Figures, Picture
from bot.chat.taps.settings import Edit
from bot.chat.taps.waitlist import Join, Offers
from bot.fake_telegram import User
from core.bookings import stamps
from core.schedule.waitlist import MOST_ENTRIES, Part
from core.studio.model import Studio
from core.times.spans import DAY
from storage.db import tables
from storage.db.database import Database
from storage.studio import studios

HOLDS, OLDER_ROWS, OTHERS = 20, 2000, 120

_HEAD = 'id = "large"\nname = "Large"\ntimezone = "UTC"\n[resources.anna]\nname = "Anna"\n'
_SERVICE = '[services.odd]\nname = "Odd"\n'
_UNITS = "".join(f'[resources.flat-{n}]\nname = "Flat {n}"\nkind = "unit"\n' for n in range(1000))


@dataclass
class Scene:
    bot: Rig
    probe: Probe
    db: Database
    url: str
    studio: Studio
    owner: User

    async def visitor(self) -> User:
        return (await self.bot.visitors(1, self.studio.id))[0]

    def times(self, service: str) -> Times:
        return Times(studio=self.studio.number, service=self.studio.code_of(service))

    async def answered(self, person: User, act: Callable[[], object], sign: str) -> None:
        """Do something, and wait for a new message with `sign` in it."""
        before = person.chat.last_id
        act()
        await until(self.bot, person, lambda: shows(person, sign, before))

    async def command(self, *arguments: str) -> bytes:
        """Run one of the command line's beside the bot. Returns the end of what it printed."""
        path = self.bot.folder / "command.out"
        with path.open("w") as output:
            process = self.probe.command = self.bot.spawn(("bot", *arguments), output, DATABASE_URL=self.url)
        status = await asyncio.to_thread(process.wait)
        self.probe.command = None
        with path.open("rb") as output:
            output.seek(max(path.stat().st_size - 2000, 0))
            printed = output.read()
        assert status == 0, printed
        return printed


def _at(hour: int, days_ahead: int) -> datetime:
    return datetime.now(UTC).replace(hour=hour, minute=0, second=0, microsecond=0) + days_ahead * DAY


def _seconds(hour: int, days_ahead: int) -> int:
    return int(_at(hour, days_ahead).timestamp())


async def nothing(_: Scene) -> None:
    await asyncio.sleep(3)


async def nested_styles(scene: Scene) -> None:
    person = await scene.visitor()
    for styles in (5, 10, 16):
        await scene.answered(person, partial(person.send_rich, "Hello", styles), "")


async def bad_file(text: str, scene: Scene) -> None:
    send = partial(scene.owner.send_document, "studio.toml", (_HEAD + text).encode())
    await scene.answered(scene.owner, send, "Nothing has changed")


async def freed_holds(scene: Scene) -> None:
    """A visitor holds one evening after another, each in place of the last, and lets go of the final one."""
    person = await scene.visitor()
    await large.add_client(scene.db, scene.studio, person.id)
    for n in range(HOLDS):
        start = _at(large.FREE_HOURS[n % 2], 2 + n // 2)
        hold = scene.times("massage").then(Hold, start=int(start.timestamp()))
        await tap(scene.bot, person, hold, f"{start:%H:%M}–")
    keys = (key.data or "" for message in person.chat.messages for row in message.buttons for key in row)
    release = next(Release.unpack(data) for data in keys if data.startswith(f"{Release.__prefix__}:"))
    await tap(scene.bot, person, release, "Pick a time")


async def review(scene: Scene) -> None:
    """A cancelled class calls for the same review as the clock does. It has to find the very last in the queue."""
    person, studio, now = await scene.visitor(), scene.studio, datetime.now(UTC)
    own = {"studio": studio.number, "person": person.id, "client": await large.add_client(scene.db, studio, person.id)}
    wish = {"service": "haircut", "day": _at(0, 40).date(), "part": Part.ANY, "missed": 0}
    async with scene.db.writing() as connection:
        await connection.execute(insert(tables.entries), own | wish | {"created_at": now, "ends_at": now + DAY})
    session = CancelSession(
        studio=studio.number,
        service=studio.code_of("class"),
        start=_seconds(7, 3),
        sure=True,
        seen=stamps.of_affected([]),
    )
    await tap(scene.bot, scene.owner, session, "")
    await until(scene.bot, person, lambda: shows(person, "come free"))


async def ten_entries(scene: Scene) -> None:
    """Each is for any day, and for a service that has nothing free, so that the whole horizon is searched."""
    person, studio = await scene.visitor(), scene.studio
    await large.add_client(scene.db, studio, person.id)
    full = (each for each in studio.services.values() if large.SPECIALISTS[-1] not in studio.needs_of(each)[0])
    for service in islice(full, MOST_ENTRIES):
        await tap(scene.bot, person, scene.times(service.id).then(Join), f"on the waitlist\n{service.name} ")


async def queue(scene: Scene) -> None:
    await scene.answered(scene.owner, partial(scene.owner.say, "/waitlist"), "On the waitlist: 2")
    await tap(scene.bot, scene.owner, Offers(studio=scene.studio.number), "ffer")


async def export(scene: Scene) -> None:
    await scene.answered(scene.owner, partial(scene.owner.say, "/export"), "share it with care")
    file = scene.owner.chat.messages[-1].file
    assert file
    assert file.data.count(b"\n") > large.BOOKINGS


async def events(scene: Scene) -> None:
    assert (await scene.command("events", scene.studio.id, "--json")).rstrip().endswith(b"]")
    assert (scene.bot.folder / "command.out").stat().st_size > large.BOOKINGS * 300


async def older_rows(scene: Scene) -> None:
    """They lie before every booking and all the time off."""
    rows = ["date,time,service,name,specialist"]
    for n in range(OLDER_ROWS):
        hours, who = divmod(n, len(large.SPECIALISTS))
        days, hour = divmod(hours, len(OPEN_HOURS))
        rows.append(f"{_at(OPEN_HOURS[hour], days - 400):%Y-%m-%d,%H:%M},Haircut,Old Client,Specialist {who}")
    (scene.bot.folder / "older.csv").write_text("\n".join(rows))
    printed = await scene.command("import-bookings", scene.studio.id, "older.csv")
    assert f"Added: {OLDER_ROWS}.".encode() in printed.replace(b",", b""), printed


async def past_time_off(scene: Scene) -> None:
    """A visitor looks at one day after another."""
    assert len(scene.studio.time_off) >= large.TIME_OFF
    person = await scene.visitor()
    for n in range(2, 22):
        day = _at(0, n).date()
        await tap(scene.bot, person, scene.times("haircut").then(Times, day=day.toordinal()), f"{day.day} {day:%B}")


async def new_time_off(scene: Scene) -> None:
    start = _at(large.FREE_HOURS[0], 50)
    block = Block(
        studio=scene.studio.number,
        who=scene.studio.code_of(large.SPECIALISTS[-1]),
        start=int(start.timestamp()),
        end=int((start + HOUR).timestamp()),
        sure=True,
        seen=stamps.of_affected([]),
    )
    await tap(scene.bot, scene.owner, block, "")
    added = select(tables.time_off).where(tables.time_off.c.starts_at == start)
    assert (await scene.db.execute(added)).first()


async def settings(scene: Scene) -> None:
    """The studio closes for a day, and then opens an hour later every day. Each is shown first, and then applied."""
    owner, studio = scene.owner, scene.studio.number
    await scene.answered(owner, partial(owner.say, "/settings"), "")
    edits = ("dates", "Days off\nNow", f"{_at(0, 30):%Y-%m-%d} closed"), ("hours", "ours\nNow", "mon-sun 10:00-21:00")
    for field, asked, text in edits:
        await tap(scene.bot, owner, Edit(studio=studio, section="home", field=field), asked)
        await scene.answered(owner, partial(owner.say, text), "Would fall in closed time")
        question = owner.chat.messages[-1]
        await scene.answered(owner, partial(owner.press, question, question.buttons[0][0].data or ""), "closed time")
    changed = await studios.load(scene.db, studio)
    assert changed.dates
    assert changed.hours != scene.studio.hours


async def slow_update(scene: Scene) -> None:
    """More updates than one poll can carry arrive while the waitlist is being searched for its screen."""
    slow = asyncio.create_task(scene.answered(scene.owner, partial(scene.owner.say, "/waitlist"), "On the waitlist"))
    async with asyncio.TaskGroup() as others:
        for _ in range(OTHERS):
            await asyncio.sleep(0.015)
            others.create_task(scene.probe.read())
        assert not slow.done(), "It was too quick to be a slow update"
    await slow


async def pictures(scene: Scene) -> None:
    for week in (False, True):
        before = scene.owner.chat.last_id
        await tap(scene.bot, scene.owner, Picture(studio=scene.studio.number, day=_at(0, 7).toordinal(), week=week), "")
        await until(scene.bot, scene.owner, partial(shows, scene.owner, " of 70", before))
        assert scene.owner.chat.messages[-1].file


async def figures(scene: Scene) -> None:
    await scene.answered(scene.owner, partial(scene.owner.say, "/figures"), "Working time booked")
    month = _at(0, -40)
    ask = Figures(studio=scene.studio.number, period="month", day=month.toordinal())
    await tap(scene.bot, scene.owner, ask, f"{month:%B %Y}")


async def clients(scene: Scene) -> None:
    for text, sign in ("zzz", "Nobody matches"), ("иванова ол", "who match"), ("a", "who match"):
        await scene.answered(scene.owner, partial(scene.owner.say, f"/clients {text}"), sign)
    await scene.answered(scene.owner, partial(scene.owner.say, "/clients 447400054321"), "")
    await tap(scene.bot, scene.owner, ClientCard(studio=scene.studio.number, client=54322), "054321")


async def free_times(scene: Scene) -> None:
    """Of a service with 1,000 teams, and of one that has nothing free."""
    person, massage = await scene.visitor(), scene.times("massage")
    await tap(scene.bot, person, massage, "Pick a time")
    await tap(scene.bot, person, massage.then(Calendar, day=_at(0, 31).toordinal()), "Pick a day")
    await tap(scene.bot, person, massage.then(Additions), "like to add")
    await tap(scene.bot, person, scene.times("service3"), "nothing is free")


BURDENS: dict[str, Callable[[Scene], Awaitable[None]]] = {
    "nothing": nothing,
    "nested-styles": nested_styles,
    "file-number": partial(bad_file, f'{_SERVICE}duration = "1h"\nseats = 1e99999999'),
    "file-key": partial(bad_file, f"{_SERVICE}{'.'.join('a' * 30_000)} = 1"),
    "file-typo": partial(bad_file, f"{_UNITS}{_SERVICE}needs = [{[f'flta-{n}' for n in range(1000)]}]"),
    "freed-holds": freed_holds,
    "review": review,
    "ten-entries": ten_entries,
    "queue": queue,
    "export": export,
    "events": events,
    "older-rows": older_rows,
    "past-time-off": past_time_off,
    "slow-update": slow_update,
    "pictures": pictures,
    "figures": figures,
    "clients": clients,
    "free-times": free_times,
    "new-time-off": new_time_off,
    "settings": settings,
}
