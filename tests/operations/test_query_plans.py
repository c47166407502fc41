"""What people do every day costs the same in a studio's tenth year as in its first week."""

import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from tests.sales.test_units import office
from tests.schedule.test_time_off import preview
from tests.support.world import DAY, at, on_sqlite

GROWING = "bookings|events|claims|slots|cards|documents|idempotency_keys"
WALKS = re.compile(rf"SCAN ({GROWING})\b|SEARCH ({GROWING})\b.*\(studio=\?\)")


@pytest.fixture
def statements():
    seen = {}

    def note(_connection, _cursor, statement, values, _context, many):
        if statement.startswith(("SELECT", "UPDATE", "DELETE")) and not many:
            seen[statement] = values

    event.listen(Engine, "before_cursor_execute", note)
    yield seen
    event.remove(Engine, "before_cursor_execute", note)


@on_sqlite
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

    with closing(sqlite3.connect(world.db.file)) as db:
        db.create_function("REGEXP", 2, re.search)
        walks = [
            (step, statement.partition("FROM")[2])
            for statement, values in statements.items()
            for *_, step in db.execute(f"EXPLAIN QUERY PLAN {statement}", values)
            if WALKS.match(step)
        ]
    assert len(statements) > 50
    assert walks == []
