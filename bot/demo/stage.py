"""One run of the demo: a database, a Telegram with people in it, and the bot between them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from bot import scheduler
from bot.app import App
from bot.clock import Clock
from bot.demo.sample import Character, Sample
from bot.demo.snapshot import Snapshot
from bot.demo.tutor import serving_calendar
from bot.fake_telegram import Telegram, User
from bot.telegram.session import build_bot
from core.access import SYSTEM, Account
from core.chat import links
from core.parsing.phones import Phone
from core.studio.document import Document
from core.studio.model import Studio
from core.studio.studio_file import read_document
from storage.actions import setup
from storage.chat import people
from storage.db.schema import open_database
from storage.studio import studios

STAFF_CHAT = -1001234567890
MORNING = time(9)
"""Every run begins just before opening time, so that there is a whole day to play with."""


class MovableClock(Clock):
    """Runs like any other, from wherever it was last put."""

    def __init__(self, moment: datetime) -> None:
        self.move_to(moment)

    def move_to(self, moment: datetime) -> None:
        self._ahead = moment - super().now()

    def now(self) -> datetime:
        return super().now() + self._ahead

    def monotonic(self) -> float:
        return super().monotonic() + self._ahead.total_seconds()

    def skipped(self) -> timedelta:
        return self._ahead


class Stage:
    def __init__(self, sample: Sample, telegram: Telegram, app: App, clock: MovableClock, calendar_url: str) -> None:
        self.id = token_hex(8)
        self.sample, self.telegram, self.app, self.clock = sample, telegram, app, clock
        self.calendar_url = calendar_url
        self.zone = _zone_of(sample)
        self.owner_link: str | None = None
        """Set in a run that began with no studio."""
        self.cast: dict[User, Character] = {}
        self._ids = count(1001)
        self.visitors = [self._enlist(character) for character in sample.visitors]
        self.staff = [self._enlist(character) for character in sample.staff]
        telegram.providers.update(filter(None, (studio.get("payment_token") for studio in sample.studios)))
        self.group = telegram.group(STAFF_CHAT, sample.group)
        self.group.members = {user.id: "member" for user in self.staff if not self.cast[user].in_office}
        self.group.members[self.staff[0].id] = "creator"

    def person(self, name: str) -> User:
        first, _, last = name.partition(" ")
        return self.telegram.user(next(self._ids), first, self.sample.language, last or None)

    def client(self, number: int) -> tuple[Account, Phone]:
        """One of the sample's clients, new to Telegram, and their phone."""
        user = self.person(name := self.sample.clients[number])
        user.chat.started = True
        return Account(user.id, name), Phone(f"{self.sample.client_phones}{number * 37 % 100:02}")

    async def open_studio(self, document: Document, *, is_office: bool) -> Studio:
        staff = []
        for user in self.staff:
            character = self.cast[user]
            if character.role and character.in_office == is_office:
                user.chat.started = True
                await people.remember(self.app.db, user.id, name=character.name)
                staff.append({"id": user.id} | character.model_dump(include={"role", "resource"}, exclude_none=True))
        file = read_document(document | {"staff": staff} | ({} if is_office else {"staff_chat": self.group.id}))
        return await setup.import_studio(self.app.db, SYSTEM, self.clock.now(), file)

    def snapshot(self) -> Snapshot:
        return Snapshot(Path(self.app.db.url.database or ""), self.telegram)

    async def invite_owner(self) -> None:
        """Begin as a fresh install does: with no studio, a group that the bot is not in, and the owner's link."""
        self.group.bot_status = "left"
        self.owner_link = links.url(
            self.telegram.username, await setup.invite_owner(self.app.db, SYSTEM, self.clock.now())
        )

    async def settle(self) -> None:
        """Return once the bot has nothing left to do."""
        await self.telegram.drained()
        await self.app.settle()
        for studio_id in (await studios.ids(self.app.db))[:1] if self.owner_link else ():
            if studio := await studios.named(self.app.db, studio_id):
                self.zone = studio.zone  # the new owner may live anywhere

    async def move_to(self, moment: datetime) -> None:
        await self.app.settle()  # a notice that is under way would outlive its lease, and be sent twice
        self.clock.move_to(moment)
        await self.app.tick()
        await scheduler.invite_back(self.app.db, self.clock)  # which would otherwise wait for the chores
        await scheduler.look_after_money(self.app.db, self.clock)
        await self.app.settle()

    async def advance(self, duration: timedelta) -> None:
        await self.move_to(self.clock.now() + duration)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Run the bot just as `slotkeeper run` does."""
        stop = asyncio.Event()
        bot = asyncio.create_task(self.app.run(stop))
        try:
            yield
        finally:
            stop.set()
            await bot

    def _enlist(self, character: Character) -> User:
        user = self.person(character.name)
        self.cast[user] = character
        return user


@asynccontextmanager
async def open_stage(sample: Sample, start: datetime | Snapshot) -> AsyncIterator[Stage]:
    """A stage that is empty at this moment, or a copy of another. It reads no settings, and leaves nothing behind."""
    clock = MovableClock(start.moment if isinstance(start, Snapshot) else start)
    with TemporaryDirectory(prefix="slotkeeper-demo-") as folder:
        path, telegram = Path(folder, "demo.db"), Telegram(clock.now)
        if isinstance(start, Snapshot):
            start.restore(path, telegram)
        async with (
            telegram,
            open_database(f"sqlite:///{path}") as db,
            build_bot(telegram.token, telegram.url) as bot,
            serving_calendar() as calendar_url,
        ):
            app = App(db, bot, clock, rate=10_000)  # at Telegram's pace, a week's cards would keep the page waiting
            await app.connect()
            yield Stage(sample, telegram, app, clock, calendar_url)


def morning_of(sample: Sample, day: date | None) -> datetime:
    """When a run begins on `day`, or else today."""
    zone = _zone_of(sample)
    return datetime.combine(day or datetime.now(zone).date(), MORNING, zone).astimezone(UTC)


def _zone_of(sample: Sample) -> ZoneInfo:
    return ZoneInfo(sample.studios[0]["timezone"])
