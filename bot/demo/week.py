"""Opens the sample studios and books part of their week, through the same actions as any client or admin."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date, datetime, timedelta
from itertools import cycle
from random import Random

from bot.demo import regulars, sales, tutor
from bot.demo.sample import Sample
from bot.demo.snapshot import Snapshot
from bot.demo.stage import Stage, morning_of, open_stage
from core.access import SYSTEM, Account
from core.bookings.model import Booking, Status
from core.parsing.phones import Phone
from core.parsing.texts import read_name
from core.schedule.availability import Search
from core.studio.catalog import Service
from core.studio.model import Studio
from core.times.spans import DAY
from storage.actions import hold, payment, review, staff_booking
from storage.actions.action import Call
from storage.views import free
from storage.views.viewer import Viewer

PAST = {-3: 3, -2: 3}
AHEAD = {0: 9, 1: 8, 2: 6, 3: 5, 4: 4, 5: 3, 6: 3}
"""Visits by days from today. As in life, the nearest days are the fullest."""
SEATS_LEFT = {0: 3, 1: 1}
"""In each class, by days from today. Tomorrow's last seat is there to be taken, and then waited for."""
BY_PHONE = 0.3
"""The share of visits that staff enter themselves."""
ROOM = 8
"""A service with fewer free starts than this on a day is left alone, so that visitors have a choice."""

_lived: dict[tuple[str, datetime], Snapshot] = {}
"""By language and morning. Living through the days takes seconds, which starting afresh need not take again."""


@asynccontextmanager
async def open_week(sample: Sample, day: date | None = None) -> AsyncIterator[Stage]:
    """A stage on the morning of `day`, or of today, with the sample week booked."""
    now = morning_of(sample, day)
    if (sample.language, now) not in _lived:
        async with open_stage(sample, now - 5 * DAY) as past:
            await _live_until(past, now)
            _lived[sample.language, now] = past.snapshot()
    async with open_stage(sample, _lived[sample.language, now]) as stage:
        salon, *_, lessons = sample.studios
        # Each stage serves the tutor's calendar at an address of its own.
        await stage.open_studio(tutor.with_calendar(lessons, stage.calendar_url), is_office=True)
        await stage.move_to(now)
        for visitor in stage.visitors:
            visitor.say(f"/start {salon['id']}")
        yield stage


async def _live_until(stage: Stage, now: datetime) -> None:
    """Live through the last few days, and stop just short of `now` with one request waiting for an answer."""
    salon, office, courts, _ = stage.sample.studios
    studio = await stage.open_studio(salon, is_office=False)
    clients = [stage.client(number) for number in range(len(stage.sample.clients))]
    await regulars.fill(stage, studio, now, clients[0])
    week, today = _Week(stage, studio, clients), studio.day_of(now)
    for since, visits in ((5 * DAY, PAST), (DAY, AHEAD)):
        await stage.move_to(now - since)
        for offset, count in visits.items():
            for _ in range(count):
                await week.book(today + offset * DAY)
    for offset, seats in SEATS_LEFT.items():
        await week.fill_classes(today + offset * DAY, leaving=seats)
    await stage.move_to(now - timedelta(minutes=30))
    await sales.fill(stage, await stage.open_studio(office, is_office=True))
    await stage.open_studio(courts, is_office=True)
    await stage.move_to(now - timedelta(minutes=12))
    await week.book(today + len(AHEAD) * DAY, answered=False)
    await stage.app.settle()


class _Week:
    def __init__(self, stage: Stage, studio: Studio, clients: list[tuple[Account, Phone]]) -> None:
        self._stage, self._studio = stage, studio
        self._random = Random(7)
        self._admin = Account(stage.staff[1].id, stage.staff[1].first_name)
        self._services = cycle(studio.on_offer())
        self._clients = cycle(clients)

    async def book(self, day: date, *, answered: bool = True) -> None:
        """Book the next service that has room on this day, for the next client."""
        for _ in self._studio.services:
            service = next(self._services)
            starts = await self._free_starts(service, day)
            if len(starts) >= ROOM:
                return await self._take(service, self._random.choice(starts), answered=answered)
        return None

    async def fill_classes(self, day: date, *, leaving: int) -> None:
        for service in self._studio.services.values():
            for start in await self._free_starts(service, day) if service.is_class else ():
                for _ in range(service.seats - leaving):
                    await self._take(service, start, answered=True)

    async def _free_starts(self, service: Service, day: date) -> list[datetime]:
        search = Search(self._studio, service, self._stage.clock.now())
        return (await free.between(Viewer(self._stage.app.db, self._studio, SYSTEM, search.now), search, day, day)).on(
            day
        )

    async def _take(self, service: Service, start: datetime, *, answered: bool) -> None:
        if answered:
            await self._stage.advance(timedelta(minutes=self._random.randint(3, 20)))
        client, phone = next(self._clients)
        if answered and self._random.random() < BY_PHONE:
            await staff_booking.enter(self._call(self._admin), service.id, start, read_name(client.name), phone)
            return
        request = await self._request(client, phone, service, start)
        if answered and request.status is Status.PENDING:
            request = await review.approve(self._call(self._admin), request.id)
        if answered and request.owes:
            await payment.attach_receipt(self._call(client), request.id, sales.receipt(self._stage, request))
            await payment.accept_payment(self._call(self._admin), request.id)

    async def _request(self, client: Account, phone: Phone, service: Service, start: datetime) -> Booking:
        await hold.introduce(self._call(client), phone=phone, is_shared=True)
        held = await hold.hold(self._call(client), service.id, start)
        return await hold.request(self._call(client), held.id)

    def _call(self, by: Account) -> Call:
        return Call(self._stage.app.db, self._studio.number, self._stage.clock.now(), by)
