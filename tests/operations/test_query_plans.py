"""What people do every day costs the same in a studio's tenth year as in its first week."""

import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from storage.clients import erasure
from tests.money.support import TOKEN, pay
from tests.money.support import salon as salon_with_passes
from tests.sales.test_units import office
from tests.schedule.test_time_off import preview
from tests.support.world import DAY, at

GROWING = "bookings|events|claims|slots|cards|documents|idempotency_keys|payments|passes|ledger|outside_times"
SHORT = ("clients_kept_for_money", "passes_ordered", "payments_unapplied")
"""Partial indexes, which a row leaves once it has been dealt with."""


@pytest.fixture
def statements():
    seen = {}

    def note(_connection, _cursor, statement, values, _context, many):
        if statement.startswith(("SELECT", "UPDATE", "DELETE")) and not many:
            seen[statement] = values

    event.listen(Engine, "before_cursor_execute", note)
    yield seen
    event.remove(Engine, "before_cursor_execute", note)


async def test_no_everyday_query_walks_a_studios_history(world, statements):
    salon, flats = await world.studio(dates={str(DAY): "10:00-12:00"}), await office(world)
    statements.clear()

    vera, kim = await salon.confirmed("Vera", "10:00"), await salon.confirmed("Kim", "11:00")
    wes = await salon.visitor("Wes")
    await wes.tap("Haircut", "Waitlist")
    await kim.tap("Cancel", "Yes")
    await wes.tap("Decline")
    await vera.tap("Move", "11:00", "Confirm")
    await salon.admin.tap("Approve", "More")
    await vera.tap("calendar")
    await vera.say("/my")
    await vera.say("/forget")
    await preview(salon.admin)
    await salon.admin.tap("offer other times")
    for command in ("/today", "/requests", "/waitlist", "/refunds", "/figures", "/clients vera"):
        await salon.admin.private.say(command)

    buyer = await flats.visitor("Bea")
    await buyer.tap("Flat 12")
    await buyer.share_contact()
    await flats.admin.tap("Approve", "Deal")
    await world.move_to(at("13:00"))

    assert len(statements) > 50
    assert walks(world, statements) == []


async def test_nor_does_one_about_money(world, statements):
    studio = await salon_with_passes(world, payment_token=TOKEN)
    statements.clear()

    vera, kim = await studio.confirmed(), await studio.confirmed("Kim", "12:00")
    await pay(kim)
    await kim.tap("Cancel", "Yes")
    await vera.say(f"/start {studio.id}")
    await vera.tap("Passes", "Buy")
    await pay(vera)
    await world.move_to(at("11:00"))
    await studio.admin.tap("Came", "Cancel the pass", "Yes")
    for command in ("/requests", "/refunds", "/figures"):
        await studio.admin.private.say(command)
    await vera.say("/my")
    await vera.say("/forget")
    await vera.tap("Yes")

    assert walks(world, statements, of="payments|passes|ledger") == []


async def test_the_search_for_erasures_that_wait_reads_no_other_client(world, statements):
    statements.clear()
    await erasure.kept_for_money(world.db)
    assert walks(world, statements, of="clients") == []


def walks(world, statements, of=GROWING):
    """The steps of the statements' plans that read all of a table, or all of a studio's part of it."""
    walk = re.compile(rf"SCAN ({of})\b|SEARCH ({of})\b.*\(studio=\?\)")
    with closing(sqlite3.connect(world.db.file)) as db:
        db.create_function("REGEXP", 2, re.search)
        return [
            (step, statement.partition("FROM")[2])
            for statement, values in statements.items()
            for *_, step in db.execute(f"EXPLAIN QUERY PLAN {statement}", values)
            if walk.match(step) and not step.partition("INDEX ")[2].startswith(SHORT)
        ]
