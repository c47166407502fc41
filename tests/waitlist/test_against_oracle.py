"""Whatever happens in a studio, nobody who could be offered a time is missed, or overtaken by a later entry."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest

from core.access import SYSTEM, Account
from core.bookings.model import Reason, Status
from core.errors import Refusal
from core.schedule.availability import Search
from core.schedule.waitlist import Part
from core.studio.studio_file import read_document
from core.times.spans import Span
from storage.actions import client_cards, hold, review, setup, staff_booking, sweep, time_off, waitlist
from storage.actions.action import Call
from storage.bookings import queries
from storage.clients import directory
from storage.schedule import busy_times
from storage.schedule.waitlist import waiting
from storage.studio import studios
from tests.support.world import DAY, START, at
from tests.waitlist.oracle import STEP, Oracle

OWNER, PEOPLE = Account(1, "Olga"), range(11, 25)
DAYS = [DAY, DAY + timedelta(days=1), DAY + timedelta(days=9)]
STAFF, ROOMS = ["anna", "boris", "carl"], ["red", "blue"]
SERVICES = {
    "cut": {"duration": 45, "buffer_after": 15, "needs": [STAFF], "by": {"boris": {"duration": 90}}},
    "spa": {"duration": 90, "buffer_before": 10, "needs": [STAFF[1:], ROOMS]},
    "duo": {"duration": 60, "needs": [STAFF, STAFF]},
    "trim": {"duration": 30, "needs": [STAFF[:2]]},
    "dye": {"duration": 60, "needs": [STAFF], "waitlist": "staff"},
    "yoga": {"duration": 60, "seats": 2, "starts": {"thu,sat": "11:00"}, "needs": [["anna"], ["red"]]},
    "circle": {"duration": 60, "seats": 2, "needs": [["carl"], ["blue"]]},
}
WISHES = [*SERVICES, "trim+cut"]


class Play:
    """A small studio that is nearly full, and what people do in it by chance."""

    def __init__(self, db, seed):
        self.db, self.luck, self.now = db, random.Random(seed), START
        resources = {key: {"name": key} for key in STAFF} | {key: {"name": key, "kind": "room"} for key in ROOMS}
        resources["carl"]["dates"] = {str(DAY): "11:00-13:00"}
        self.file = {
            "id": "lotus",
            "name": "Lotus",
            "timezone": "UTC",
            "staff": [{"id": OWNER.id, "role": "owner"}],
            "dates": {str(day): "10:00-13:00" for day in DAYS},
            "rules": {"quiet": "off", "approval": "auto", "max_active": 2, "horizon": "7d"},
            "resources": resources,
            "services": {key: {"name": key} | service for key, service in SERVICES.items()},
        }

    async def open(self):
        await self.save()
        for _ in range(40):
            await self.attempt(self.enter)
        for _ in range(25):
            await self.attempt(self.join)

    async def save(self):
        self.studio = await setup.import_studio(self.db, SYSTEM, self.now, read_document(self.file))

    async def attempt(self, act):
        with suppress(Refusal, IndexError):  # or there is nothing to pick
            await act()

    async def look(self):
        self.studio = await studios.load(self.db, self.studio.number)
        self.bookings = await queries.bookings_where(self.db, self.studio, self.now)
        self.queue = await waiting(self.db, self.studio, self.now)
        return Oracle(self.studio, DAYS, self.now, self.bookings)

    def call(self, by=OWNER):
        return Call(self.db, self.studio.number, self.now, Account(by, "Kim") if isinstance(by, int) else by)

    def start(self):
        return at("10:00", self.luck.choice(DAYS[:2])) + STEP * self.luck.randrange(6)

    def pick(self, status):
        return self.luck.choice([booking for booking in self.bookings if booking.status is status])

    async def enter(self):
        service, start = self.luck.choice(["cut", "spa", "duo", "trim"]), self.start()
        search = Search(self.studio, self.studio.service(service), self.now)
        if start in (await busy_times.availability(self.db, search, start.date(), start.date())).on(start.date()):
            await staff_booking.enter(self.call(), service, start, "Walk-in")

    async def join(self):
        luck = self.luck
        service, day, who = luck.choice(WISHES), luck.choice([None, None, *DAYS]), luck.choice([None, None, *STAFF])
        await waitlist.join(self.call(luck.choice(PEOPLE)), service, day, who)

    async def narrow(self):
        entry = self.luck.choice(self.queue)
        await waitlist.narrow(self.call(entry.person), entry.id, self.luck.choice(list(Part)), None)

    async def leave(self):
        entry = self.luck.choice(self.queue)
        await waitlist.leave(self.call(entry.person), entry.id)

    async def cancel(self):
        await review.cancel(self.call(), self.pick(Status.CONFIRMED).id, Reason.UNAVAILABLE)

    async def decline(self):
        held = self.pick(Status.HELD)
        await hold.release(self.call(held.person), held.id)

    async def accept(self):
        held = self.pick(Status.HELD)
        await hold.introduce(self.call(held.person), held.id, phone="+442079460000")
        await hold.request(self.call(held.person), held.id)

    async def let_offers_lapse(self):
        self.now += timedelta(minutes=31)
        await sweep.sweep(self.call(SYSTEM))

    async def block(self):
        start = self.start()
        await time_off.block(self.call(), self.luck.choice([None, *STAFF, *ROOMS]), Span(start, start + 2 * STEP))

    async def unblock(self):
        await time_off.unblock(self.call(), self.luck.choice(self.studio.time_off).id)

    async def ban_or_pardon(self):
        client = await directory.client(self.db, self.studio, self.luck.choice(self.queue).client)
        await client_cards.set_banned(self.call(), client.id, banned=not client.banned)

    async def open_more_while_others_join(self):
        self.file["dates"][str(self.luck.choice(DAYS))] = "10:00-13:00, 16:30-18:00"
        self.file["rules"]["horizon"] = self.luck.choice(["7d", "20d"])
        await asyncio.gather(self.save(), self.attempt(self.join), self.attempt(self.join))


ACTS = {"cancel": 6, "decline": 4, "join": 3, "accept": 2, "unblock": 2}
ACTS |= dict.fromkeys(
    ["narrow", "leave", "let_offers_lapse", "block", "ban_or_pardon", "open_more_while_others_join"], 1
)


async def check(play, before, reached):
    oracle = await play.look()
    offers = [b for b in play.bookings if b.entry and b.id not in before]
    changed = {b.person for b in play.bookings if before.get(b.id) != b.status}
    for offer in offers:
        without = replace(oracle, bookings=[b for b in play.bookings if b.id != offer.id])
        assert offer.starts_at in without.starts(play.studio.service(offer.service)), offer
        reached[offer.service] += 1
    for entry in play.queue:
        if (await directory.client(play.db, play.studio, entry.client)).banned:
            assert entry.id not in {offer.entry for offer in offers}
        elif entry.service == "dye":
            if oracle.fit(entry):
                assert entry.flagged_for, f"staff were not told of {entry}"
                reached["dye"] += 1
        else:
            assert oracle.fit(entry) is None, f"{entry} was missed"
            later = [offer for offer in offers if offer.entry > entry.id]
            if later and entry.person not in changed:  # whoever gives a time up is served once it has passed on
                assert replace(oracle, bookings=[b for b in play.bookings if b not in later]).fit(entry) is None, later
                reached["passed over"] += 1
    return oracle


async def play_out(db, seed, steps):
    play, reached = Play(db, seed), Counter()
    await play.open()
    oracle = await play.look()
    for act in play.luck.choices(list(ACTS), list(ACTS.values()), k=steps):
        before = {booking.id: booking.status for booking in play.bookings}
        await play.attempt(getattr(play, act))
        oracle = await check(play, before, reached)
    for key in WISHES:
        for who in (None, *STAFF):
            search = Search(play.studio, play.studio.service(key), play.now, who)
            free = await busy_times.availability(db, search, DAYS[0], DAYS[-1])
            assert [start for day in DAYS for start in free.on(day)] == list(oracle.starts(search.service, who))
    return reached


async def test_nobody_is_missed_or_overtaken(db):
    reached = await play_out(db, 0, 40)
    assert reached["passed over"]
    assert len(reached) > 4


@pytest.mark.parametrize("seed", range(1, 4))
async def test_nor_with_other_luck(db, seed):
    assert (await play_out(db, seed, 40))["passed over"]
