"""The real bot on a real database, with people who use it as people do: by what they read and tap."""

import asyncio
import copy
import itertools
import re
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, date, datetime, timedelta

import pytest
from sqlalchemy import event

from bot.app import App
from bot.chat.taps import Filler
from bot.clock import Clock
from bot.fake_telegram import Telegram
from bot.telegram.session import build_bot
from core.access import SYSTEM
from core.bookings.model import ACTIVE
from core.studio.studio_file import read_document
from storage.actions import setup
from storage.actions.action import Call
from storage.bookings import queries
from storage.db.schema import open_database
from storage.exchange import event_log
from storage.studio import studios

START = datetime(2027, 1, 11, 9, tzinfo=UTC)
"""A Monday morning."""
DAY = date(2027, 1, 14)
"""The Thursday after it: the only day on which the default studio is open."""

FILLER = Filler(studio=0).pack()

LOTUS = {
    "name": "Lotus Studio",
    "timezone": "Europe/London",
    "country": "GB",
    "currency": "GBP",
    "address": "12 Mill Lane",
    "dates": {str(DAY): "10:00-15:00"},
    "resources": {"anna": {"name": "Anna"}},
    "services": {
        "haircut": {"name": "Haircut", "duration": "1h", "price": 35},
        "colour": {"name": "Colouring", "duration": "2h", "price": 80},
    },
}

on_both = pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)
"""For a test of a race or a constraint, or one that runs a statement that no other runs on PostgreSQL."""
on_postgres = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


def at(time, day=DAY):
    return datetime.fromisoformat(f"{day}T{time}+00:00")


class MovedClock(Clock):
    """Stands still until a test moves it. Pauses between retries pass at once.

    Setting `moment` moves both hands, as time that a running bot lives through.
    """

    def __init__(self, moment=START):
        self.moment = moment
        self._wrong_by = self._slept = timedelta()

    def now(self):
        return self.moment + self._wrong_by

    def monotonic(self):
        return (self.moment - START).total_seconds()

    def skipped(self):
        return self.moment - START - self._slept

    def jump(self, **duration):
        """Set the machine's wall clock, forward or back. No time passes."""
        self._wrong_by += timedelta(**duration)

    def suspend(self, **duration):
        """Let time pass in which the machine runs nothing."""
        self.moment += timedelta(**duration)
        self._slept += timedelta(**duration)

    async def sleep(self, seconds):
        await asyncio.sleep(0.005)


@asynccontextmanager
async def connected(database_url):
    """A database whose lock ends with its process. A task that is killed in a rollback would keep SQLite's."""
    writers = []
    try:
        async with open_database(database_url) as db:
            if db.is_sqlite:
                event.listen(db.writer.sync_engine, "connect", lambda made, _: writers.append(made.driver_connection))
            yield db
    finally:
        for writer in writers:
            with suppress(ValueError):  # it is closed, as it should be
                await writer.rollback()


class World:
    def __init__(self, database_url):
        self.database_url = database_url
        self.clock = MovedClock()
        self.telegram = Telegram(now=lambda: self.clock.moment)
        self.expected_crashes = 0
        self.serial = itertools.count(1)
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        await self._stack.enter_async_context(self.telegram)
        self.db = await self._stack.enter_async_context(open_database(self.database_url))  # the test's own
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()
        await self._stack.aclose()

    async def start(self):
        ready = asyncio.Event()
        self._process = asyncio.create_task(self._live(ready))
        await asyncio.wait([self._process, asyncio.create_task(ready.wait())], return_when="FIRST_COMPLETED")
        if self._process.done():
            self._process.result()
        await self.until_heard()

    async def until_heard(self):
        """Wait until the bot is back: only from then on does a move of the clock not count as an outage."""
        async with asyncio.timeout(30):
            while not (self.app.heartbeat.is_beating or self._process.done()):  # noqa: ASYNC110 - it gives no signal
                await asyncio.sleep(0.002)

    @asynccontextmanager
    async def built(self):
        """A bot that is connected, and not running yet."""
        async with connected(self.database_url) as db, build_bot(self.telegram.token, self.telegram.url) as bot:
            self.app = App(db, bot, self.clock, rate=100_000)
            await self.app.connect()
            yield self.app

    async def _live(self, ready):
        async with self.built() as app, app.sending():
            ready.set()
            await app.take_updates(asyncio.Event())

    async def kill(self):
        """Stop the bot wherever it is, finishing nothing."""
        self._process.cancel()
        await asyncio.wait([self._process])

    async def restart(self):
        await self.kill()
        await self.start()

    async def settle(self):
        """Wait until the bot has nothing left to do."""
        async with asyncio.timeout(30):
            await self.telegram.drained()
            await self.app.settle()

    async def advance(self, **duration):
        """Move the clock, and let one tick happen."""
        await self.move_to(self.clock.moment + timedelta(**duration))

    async def move_to(self, moment):
        self.clock.moment = moment
        await self.app.tick()
        await self.settle()

    async def move_unswept(self, moment):
        """Move the clock with the bot running, but stop short of the sweep."""
        self.clock.moment = moment
        await self.app.heartbeat.beat()

    def person(self, name, language="en", group=None):
        return Person(self, self.telegram.user(7_000_000_100 + next(self.serial), name, language), group)

    async def studio(self, **settings):
        studio = Studio(self, settings)
        await studio.save()
        return studio


class Studio:
    """Lotus Studio, with its owner Olga and its admin Adam in their staff group. Keywords replace keys of its file."""

    def __init__(self, world, settings):
        self.world = world
        number = next(world.serial)
        self.id = settings.get("id", f"studio{number}")
        chat = settings.get("staff_chat", -(10**12) - number)
        self.group = chat and world.telegram.group(chat)
        if self.group:
            self.group.bot_posted_last = True  # as in any group that has been in use, with no other bot in it
        self.owner, self.admin = world.person("Olga", group=self.group), world.person("Adam", group=self.group)
        self.owner.user.chat.started = self.admin.user.chat.started = True
        staff = [{"id": self.owner.id, "role": "owner"}, {"id": self.admin.id, "role": "admin"}]
        self.file = copy.deepcopy(LOTUS | {"id": self.id, "staff_chat": chat, "staff": staff} | settings)
        self.file["rules"] = {"step": "1h", "quiet": "off"} | settings.get("rules", {})

    async def save(self):
        """Import `self.file`."""
        document = {key: value for key, value in self.file.items() if value is not None}
        self.number = (
            await setup.import_studio(self.world.db, SYSTEM, self.world.clock.now(), read_document(document))
        ).number
        await self.world.settle()

    async def load(self):
        return await studios.load(self.world.db, self.number)

    async def hire(self, name, role, resource=None):
        person = self.world.person(name, group=self.group)
        person.user.chat.started = True
        self.file["staff"].append({"id": person.id, "role": role} | ({"resource": resource} if resource else {}))
        await self.save()
        return person

    def call(self, by=SYSTEM, **more):
        """For calling an action directly, as the command line does."""
        return Call(self.world.db, self.number, self.world.clock.now(), by, **more)

    async def bookings(self, *statuses):
        found = await queries.bookings_where(self.world.db, await self.load(), self.world.clock.now())
        return [booking for booking in found if not statuses or booking.status in statuses]

    async def active(self):
        """Who has what: (name, time, status)."""
        zone = (await self.load()).zone
        return [(b.name, f"{b.starts_at.astimezone(zone):%H:%M}", b.status) for b in await self.bookings(*ACTIVE)]

    async def events(self):
        return [event async for event in event_log.of_studio(self.world.db, await self.load())]

    def card(self, near=""):
        """The newest card in the group with `near` in its text."""
        cards = (m for m in reversed(self.group.messages) if m.from_bot and "· #" in m.text.partition("\n")[0])
        return next(message for message in cards if near in message.text)

    async def visitor(self, name="Vera", language="en"):
        """Someone who has opened the studio's link."""
        person = self.world.person(name, language)
        await person.say(f"/start {self.id}")
        return person

    async def request(self, name="Vera", time="10:00", service="Haircut"):
        person = await self.visitor(name)
        await person.tap(service, time)
        await person.share_contact()
        return person

    async def confirmed(self, name="Vera", time="10:00", service="Haircut"):
        person = await self.request(name, time, service)
        await self.admin.tap("Approve", near=name)
        return person


class Person:
    """Acts in one chat: their group if they have one, or else the private one. Each act waits for the bot."""

    def __init__(self, world, user, group=None):
        self.world, self.user, self.id = world, user, user.id
        self.chat = group or user.chat
        self.phone = f"+442079460{user.id % 1000:03}"

    @property
    def private(self):
        return Person(self.world, self.user)

    @property
    def last(self):
        """The bot's newest message."""
        return next(message for message in reversed(self.chat.messages) if message.from_bot)

    @property
    def text(self):
        return self.last.text

    @property
    def buttons(self):
        """The labels that lead somewhere on the bot's newest message."""
        return [button.text for row in self.last.buttons for button in row if button.data != FILLER]

    @property
    def times(self):
        """The starts on offer in the bot's newest message."""
        return [label for label in self.buttons if re.match(r"\d\d?:\d\d", label)]

    @property
    def sent(self):
        """The texts of the new messages, the ones that ring."""
        return list(self.chat.sent)

    def saw(self, words):
        return [text for text in self.chat.shown if words in text]

    def find(self, label, near=""):
        """The newest (message, button) with `label` in its label, on a message with `near` in its text."""
        for message in reversed(self.chat.messages):
            for button in itertools.chain(*message.buttons):
                if button.data and label in button.text and near in message.text:
                    return message, button
        raise AssertionError(f"no button {label!r}; the last message is {self.text!r} with {self.buttons}")

    def press(self, target, **how):
        """Tap what `find` found, without waiting. Returns the update."""
        return self.user.press(*target, **how)

    async def tap(self, *labels, near=""):
        """Tap each in turn, given by label or as `find` found it. Returns the last toast."""
        for label in labels:
            update = self.press(self.find(label, near) if isinstance(label, str) else label)
            await self.world.settle()
            toast = self.world.telegram.answers[update["callback_query"]["id"]].text
        return toast

    async def say(self, text, **how):
        return await self.does(self.user.say(text, self.chat, **how))

    async def pick(self, command, **how):
        """Choose a command from the menu. In a group, the app adds the bot's name to it."""
        if self.chat.private:
            return await self.say(command, **how)
        return await self.say(f"{command}@{self.world.telegram.username}", **how)

    async def reply(self, text):
        return await self.say(text, reply_to=self.last)

    async def share_contact(self):
        return await self.does(self.user.share_contact(self.phone[1:]))

    async def does(self, update):
        """Wait for the bot to deal with something done through `self.user`."""
        await self.world.settle()
        return update

    async def send_album(self, *files, **how):
        """Send the pages, and wait out the pause after which the bot takes the album for whole."""
        await self.does(pages := self.user.send_album(list(files), chat=self.chat, **how))
        await self.world.advance(seconds=1)
        return pages

    async def edit(self, message, text):
        return await self.does(self.user.edit(message, text))
