"""A studio with one of everything to act on, and a way to try something there and take it back."""

import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from types import SimpleNamespace

from aiogram.types import Update

from bot.chat.dispatcher import build_dispatcher
from bot.chat.taps.booking import Cancel
from bot.chat.taps.waitlist import Join
from bot.telegram.session import build_bot
from core.access import SYSTEM, Account
from core.bookings import stamps
from core.bookings.documents import BookingDocument
from core.bookings.model import Reason
from core.exchange.feeds import Scope
from core.exchange.ical.outcomes import Busy
from core.money.invoices import Charge, Order, Sum
from core.schedule.outside import Version
from core.studio.studio_file import document_of, read_document
from core.times.spans import Span
from storage.actions import (
    card_payments,
    feeds,
    outside,
    passes,
    payment,
    review,
    series,
    setup,
    staff_booking,
    time_off,
    units,
)
from storage.chat import cards
from storage.exchange import outside_calendars
from storage.schedule import waitlist
from tests.support.world import DAY, START, at

FRIDAY = DAY + timedelta(days=1)
VISITOR, BUYER = ("Vera", "+442079460999"), ("Bianca", "+442079460888")
AT_THE_DOOR = START + timedelta(minutes=15)
"""When a class starts whose people can be checked in already."""
CATALOG = {
    "dates": {str(DAY): "10:00-20:00", str(FRIDAY): "10:00-15:00"}
    | {str(day + timedelta(weeks=weeks)): "10:00-15:00" for day in (DAY, FRIDAY) for weeks in (1, 2)},
    "rules": {"waitlist": "staff", "cancel_until": "10d"},
    "programs": {"deposit": {"name": "Deposit", "price": 20}, "free": {"name": "Free"}},
    "passes": {
        "ten": {"name": "Ten", "visits": 10, "price": 300, "services": ["haircut"], "valid": "30d", "pay_to": "Us"}
    },
    "resources": {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}
    | {f"flat-{n}": {"name": f"Flat {n}", "kind": "unit"} for n in range(12)},
    "services": {
        "haircut": {"name": "Haircut", "duration": "1h", "needs": [["anna"]]},
        "colour": {"name": "Colouring", "duration": "1h", "needs": [["anna"]], "programs": ["deposit"]},
        "shave": {"name": "Shave", "duration": "1h", "needs": [["boris"]]},
        "yoga": {"name": "Yoga", "duration": "1h", "needs": [["anna"]], "seats": 8, "starts": {"thu": "19:00"}},
        "flats": {"name": "Flats", "programs": ["deposit", "free"]},
    },
}

CHAT_STATE = ("people", "presence")
"""Tables that only note where someone has been."""


async def build(world):
    """Every visit is with Anna and for a Vera. Every deal is Gia's and for a Bianca."""
    ours, theirs = await world.studio(**CATALOG), await world.studio(**CATALOG)
    cast = {"owner": ours.owner, "admin": ours.admin, "rival": theirs.owner}
    for name, role, resource in (
        ("Otto", "owner", None),
        ("Anna", "specialist", "anna"),
        ("Boris", "specialist", "boris"),
        ("Gia", "agent", None),
        ("Hal", "agent", None),
    ):
        cast[name.lower()] = await ours.hire(name, role, resource)
    cast["stranger"], cast["client"] = world.person("Eve", group=ours.group), await ours.request("Vera Lind", "10:00")
    for name in "stranger", "client", "rival":  # the owners are asked about each just once a day
        await cast[name].does(cast[name].user.press(ours.card(), ours.admin.find("Approve")[1]))
    studio = await ours.load()
    scene = SimpleNamespace(world=world, ours=ours, theirs=theirs, cast=cast, code=studio.code_of)
    await _add_visits(scene)
    await _add_deals(scene)
    await _add_money(scene)
    await _add_calendar(scene)
    scene.bookings = {booking.id: booking for booking in await ours.bookings()}
    scene.catalog = document_of(await ours.load())
    scene.feed = (await feeds.open_feed(ours.call(Account(ours.owner.id)), Scope())).id
    for person in cast.values():
        await person.private.say(f"/start {(theirs if person is theirs.owner else ours).id}")
    await theirs.owner.say("/help")  # a message to tap on
    scene.card = ours.group.find(await cards.message_of(world.db, scene.receipt, ours.group.id))
    return scene


async def _add_visits(scene):
    world, ours, call = scene.world, scene.ours, scene.ours.call()

    async def enter(start, service="haircut"):
        return (await staff_booking.enter(call, service, start, *VISITOR)).id

    async def with_receipt(name, time):
        await ours.confirmed(name, time, "Colouring")
        booking = max(booking.id for booking in await ours.bookings())
        await payment.attach_receipt(call, booking, (BookingDocument(name, name, is_photo=True),))
        return booking

    moss = await ours.confirmed("Vera Moss", "11:00")
    pending, asked = await ours.bookings()
    scene.pending, scene.client, scene.cancel_asked = pending.id, pending.client, asked.id
    await moss.tap(
        (
            moss.last,
            Cancel(studio=ours.number, booking=asked.id, sure=True, seen=stamps.of_withdrawal(asked, START)).pack(),
        )
    )
    await moss.tap((moss.last, Join(studio=ours.number, service=scene.code("haircut"), day=FRIDAY.toordinal()).pack()))
    scene.entry = (await waitlist.waiting(world.db, await ours.load(), START))[0].id
    await moss.say("Is there parking?")
    await moss.tap("Send it")
    scene.receipt, scene.refund = await with_receipt("Vera Nash", "12:00"), await with_receipt("Vera Orr", "13:00")
    await review.cancel(call, scene.refund, Reason.CLIENT_ASKED)
    scene.walk_in, scene.begun = await enter(at("14:00")), await enter(START - timedelta(hours=1))
    scene.over = (await review.mark(call, await enter(START - timedelta(hours=2)), came=True)).id
    await enter(at("19:00"), "yoga")
    scene.at_the_door = await enter(AT_THE_DOOR, "yoga")
    scene.standing = (await series.enter(call, "haircut", at("14:00", FRIDAY), *VISITOR, count=2)).id
    await enter(at("15:00"))
    await enter(at("16:00"))
    scene.rescue = await time_off.block(call, "anna", Span(at("15:00"), at("16:00")), (ours.group.id, 0))
    await time_off.block(call, "anna", Span(at("16:00"), at("17:00")))
    scene.off = (await ours.load()).time_off[0].id
    scene.walk_in_client = next(booking.client for booking in await ours.bookings() if booking.id == scene.walk_in)
    scene.phones = {booking.phone for booking in await ours.bookings()}


async def _add_money(scene):
    """The walk-in has a pass. The client has ordered one and sent its receipt, and has been charged for nothing."""
    ours, client = scene.ours, scene.cast["client"]
    hers = ours.call(Account(client.id, "Vera Lind"))
    scene.sold = await passes.give(ours.call(), "ten", *VISITOR)
    scene.order = await passes.order(hers, "ten")
    await passes.attach_receipt(hers, scene.order, (BookingDocument("pass", "pass", is_photo=True),))
    charge = Charge("tg-1", "ch-1", client.id, Order("pass", ours.number, scene.order, 0).payload, Sum(100, "GBP"))
    scene.spare = (await card_payments.keep_charge(scene.world.db, SYSTEM, START, charge)).id
    await card_payments.apply_charge(ours.call(), scene.spare)


async def _add_calendar(scene):
    """Anna has an outside calendar, which is busy on Friday evening and is not due again while the clock stands."""
    ours, db = scene.ours, scene.world.db
    resources = ours.file["resources"] | {"anna": {"name": "Anna", "calendars": [f"{scene.world.telegram.url}/a.ics"]}}
    await setup.import_studio(db, SYSTEM, START, read_document(ours.file | {"resources": resources}))
    scene.calendar = (await ours.load()).calendars[0].id
    scene.lease = await outside_calendars.lease(db, scene.calendar, START)
    evening = Busy(frozenset({Span(at("20:00", FRIDAY), at("21:00", FRIDAY))}), 0)
    await outside.record_reading(ours.call(), scene.lease, Version("", ""), evening)


async def _add_deals(scene):
    desk, gia = scene.ours.call(), scene.ours.call(by=Account(scene.cast["gia"].id, "Gia"))
    scene.deal = await units.open_deal(gia, f"{BUYER[0]} A", BUYER[1])
    scene.idle_deal, lapsed = [await units.open_deal(gia, f"{BUYER[0]} {n}", None) for n in "BC"]
    scene.unit = (await review.approve(desk, (await units.reserve(gia, scene.deal, "flats", "flat-0", "free")).id)).id
    scene.paid_late = (await units.reserve(gia, lapsed, "flats", "flat-1", "deposit")).id
    await review.approve(desk, scene.paid_late)
    await payment.attach_receipt(desk, scene.paid_late, (BookingDocument("late", "late", is_photo=True),))
    await review.cancel(desk, scene.paid_late, Reason.CLIENT_ASKED)


@dataclass
class Outcome:
    reply: object = None
    changed: bool = False
    """Any row of our studio."""
    copied: str = ""
    """The other studio's rows, if anything was written."""

    @property
    def words(self):
        return "\n".join([self.reply.toast, *(screen.text.plain() for screen in self.reply.screens)]).strip()

    @property
    def shown(self):
        """All that the person gets, without the spaces that a phone is written with."""
        screens = self.reply.screens
        labels = [button.text for screen in screens for row in screen.rows for button in row if button]
        files = [str(file.content) for screen in screens for file in screen.files if file.kind == "document"]
        return "|".join([self.words, *labels, *files, self.copied]).replace(" ", "")


class Tape:
    """A SQLite file as it stood when the tape was made: what has changed since, and the way back."""

    def __init__(self, live, saved):
        self._live, self._saved = live, saved
        live.backup(saved)
        tables = [name for (name,) in live.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        self._tables = [name for name in tables if "studio" in self._columns(name) and name not in CHAT_STATE]

    def version(self):
        """A value that changes with every commit."""
        return self._live.execute("PRAGMA data_version").fetchone()

    def rows(self, studio):
        queries = ["SELECT catalog, staff_chat, revision FROM studios WHERE number = ?"]
        queries += [f"SELECT * FROM {table} WHERE studio = ?" for table in self._tables]
        return [self._live.execute(query, [studio]).fetchall() for query in queries]

    def rewind(self):
        self._saved.backup(self._live)

    def _columns(self, table):
        return [column[1] for column in self._live.execute(f"PRAGMA table_info({table})")]


@contextmanager
def taping(path):
    with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(":memory:")) as saved:
        live.execute("PRAGMA synchronous = OFF")
        yield Tape(live, saved)


class Rehearsal:
    """Feeds updates to the real dispatcher one by one, with nothing else running, and rewinds the database."""

    def __init__(self, scene, bot, tape):
        self._scene, self._bot, self._tape = scene, bot, tape
        self._rows = tape.rows(scene.ours.number)
        self._dispatcher = build_dispatcher(scene.world.db, scene.world.clock)
        self._dispatcher.workflow_data |= {
            "bot_name": scene.world.telegram.username,
            "public_url": "https://bot.example",
        }

    async def feed(self, update):
        return await self._dispatcher.feed_update(self._bot, Update.model_validate(update, context={"bot": self._bot}))

    async def attempt(self, update, *, prepared=False):
        """`prepared` says that the database has been changed since the scene was set."""
        tape, ours, version = self._tape, self._scene.ours.number, self._tape.version()
        before = tape.rows(ours) if prepared else self._rows
        outcome = Outcome(await self.feed(update))
        if prepared or tape.version() != version:
            outcome.changed = tape.rows(ours) != before
            outcome.copied = str(tape.rows(self._scene.theirs.number))
            tape.rewind()
        return outcome


@asynccontextmanager
async def rehearsing(scene):
    world = scene.world
    await world.kill()
    with taping(world.database_url.removeprefix("sqlite:///")) as tape:
        async with build_bot(world.telegram.token, world.telegram.url) as bot:
            yield Rehearsal(scene, bot, tape)
