"""Nothing is promised before it is committed, and nothing committed goes unannounced, wherever the bot dies."""

import asyncio
from itertools import count

import pytest
from sqlalchemy import event, select, update

from storage.db import tables
from tests.support.ledger import check_books
from tests.support.world import on_both


class Fuse:
    """Cuts a bot off for good at its n-th write, commit or Bot API call: from there on, nothing leaves it."""

    def __init__(self, app, steps):
        self.steps, self.blown = steps, asyncio.Event()
        event.listen(app.db.writer.sync_engine, "before_cursor_execute", self._statement)
        event.listen(app.db.writer.sync_engine, "commit", self._write)
        app.bot.session.middleware(self._call)

    def _burn(self):
        self.steps -= 1
        if self.steps < 0:
            self.blown.set()
        return self.steps < 0

    def _statement(self, connection, cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):  # dying at a read is dying at the next write
            self._write()

    def _write(self, *_):
        if self._burn():
            raise ConnectionAbortedError

    async def _call(self, send, bot, method):
        if self._burn():
            await asyncio.Future()
        return await send(bot, method)


async def dies_during(world, steps, act):
    """Do something, kill the bot so many steps into it, and let a new one finish. False if there were fewer steps."""
    fuse = Fuse(world.app, steps)
    act()
    waits = [asyncio.create_task(fuse.blown.wait()), asyncio.create_task(world.advance())]
    await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
    for task in waits:
        task.cancel()
    await asyncio.gather(*waits, return_exceptions=True)
    await world.kill()
    await check_books(world.db)
    await world.start()
    await world.settle()
    await world.advance(seconds=20)
    return fuse.blown.is_set()


async def holding(studio):
    vera = await studio.visitor()
    await vera.tap("Haircut")
    return vera, lambda: vera.press(vera.find("10:00"))


async def requesting(studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "10:00")
    return vera, lambda: vera.user.share_contact(vera.phone)


async def approving(studio):
    return await studio.request(), lambda: studio.admin.press(studio.admin.find("Approve"))


@pytest.mark.parametrize(
    ("database_url", "prepare", "events", "news", "card"),
    [
        ("sqlite", requesting, ["booking.created"], "Request received", "New request"),
        ("postgresql", approving, ["booking.created", "booking.confirmed"], "is confirmed", "Approved by Adam"),
    ],
    ids=["sqlite-request", "postgresql-approval"],
    indirect=["database_url"],
)
async def test_a_kill_at_any_step_loses_nothing_and_does_nothing_twice(world, prepare, events, news, card):
    for steps in count():
        studio = await world.studio()
        vera, act = await prepare(studio)
        died = await dies_during(world, steps, act)
        assert [e.type for e in await studio.events()] == ["hold.placed", *events], steps
        assert 1 <= sum(news in text for text in vera.sent) <= 2, steps
        assert card in studio.card().text, steps
        if not died:
            break
    assert steps > 10


async def test_a_kill_at_any_step_of_a_hold_leaves_one_hold(world):
    for steps in count():
        studio = await world.studio()
        _, act = await holding(studio)
        died = await dies_during(world, steps, act)
        assert [(b.name, b.status) for b in await studio.bookings()] == [("Vera", "held")], steps
        if not died:
            break
    assert steps > 5


@on_both
async def test_an_update_that_meets_a_locked_database_is_kept_and_retried_and_its_sender_told(world, studio, caplog):
    vera = await studio.request()
    impatience = "PRAGMA busy_timeout = 1" if world.db.is_sqlite else "SET LOCAL lock_timeout = 1"
    retried, tries = asyncio.Event(), count(1)

    @event.listens_for(world.app.db.writer.sync_engine, "before_cursor_execute")
    def give_up_at_once(connection, cursor, statement, *_):
        if statement.startswith("BEGIN" if world.db.is_sqlite else "UPDATE studios"):
            cursor.execute(impatience)
            if next(tries) == 3:
                retried.set()

    async with world.db.writing() as connection:
        await connection.execute(update(tables.studios).values(writes=0))
        tap = studio.admin.press(studio.admin.find("Approve"))
        await asyncio.wait_for(retried.wait(), 20)
        stored = (await world.db.execute(select(tables.inbox.c.id))).scalars()
        assert tap["update_id"] in {*world.telegram.updates.pending, *stored}
        await world.telegram.until(lambda: tap["callback_query"]["id"] in world.telegram.answers)
        assert "It isn’t lost" in world.telegram.answers[tap["callback_query"]["id"]].text
        assert not vera.saw("confirmed")
    await world.settle()
    assert len(vera.saw("is confirmed")) == 1
    assert caplog.text.count("The database is unavailable") == 1


@on_both
async def test_an_update_that_can_never_succeed_is_apologised_for_and_skipped(world, studio):
    await studio.request()
    async with world.db.writing() as connection:
        await connection.exec_driver_sql("ALTER TABLE events RENAME TO mislaid")
    world.expected_crashes = 1
    assert "something went wrong" in await studio.admin.tap("Approve")
    assert await studio.active() == [("Vera", "10:00", "pending")]
    assert "Lotus Studio" in (await studio.visitor("Kim")).text
