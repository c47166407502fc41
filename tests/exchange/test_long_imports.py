"""An import holds up nobody until its one commit, and allows for whatever people have done in the meantime."""

import asyncio
from contextlib import contextmanager
from datetime import timedelta

import pytest
from sqlalchemy import Engine, event, text
from sqlalchemy.util import await_only

from bot.cli.spreadsheets import explain
from core.access import Account
from core.bookings.model import BLANK, Booking, Reason
from core.errors import Refusal
from core.exchange.spreadsheets.problems import BadRows, Problem
from storage.actions import forgetting, review, staff_booking
from storage.actions.action import Call
from storage.actions.spreadsheet import ATTEMPTS, Imported, bring_in
from storage.db.database import Unavailable
from storage.db.schema import open_database
from tests.exchange.test_spreadsheets import CLEAN, HEADER, TWO, YOGA, bring, read
from tests.operations.test_backup import everything
from tests.support.ledger import check_books
from tests.support.steps import counting_steps
from tests.support.world import DAY, at, on_both, on_postgres

STAGED = "CREATE TEMPORARY TABLE joined"
"""The last statement that makes an import's rows ready."""
PHONE = "+442079460123"
SEAT = HEADER + "2027-01-14,10:00,yoga,Pat\n"


@contextmanager
def meanwhile(*deeds, before=STAGED):
    """Do one of the deeds each time that an import reaches a statement. All must get done."""
    left, busy = list(deeds), []

    def interrupt(_connection, _cursor, statement, *_):
        if statement.strip().startswith(before) and left and not busy:
            busy.append(True)
            await_only(asyncio.wait_for(left.pop(0)(), 20))
            busy.clear()

    event.listen(Engine, "before_cursor_execute", interrupt)
    try:
        yield
    finally:
        event.remove(Engine, "before_cursor_execute", interrupt)
    assert not left


def entering(studio, clock, name, phone=None, service="haircut"):
    return lambda: staff_booking.enter(studio.call(), service, at(clock), name, phone)


async def visits_in(studio, sheet):
    return read(sheet, await studio.load()).visits


async def diary_rows(db):
    found = await everything(db)
    return [found[name] for name in ("slots", "claims", "clients", "bookings", "events", "deliveries")]


@on_both
async def test_another_process_sees_nothing_of_a_staged_import_and_books_beside_it(world, studio):
    before = await diary_rows(world.db)

    async def look_and_book():
        async with open_database(world.database_url) as db:
            assert await diary_rows(db) == before
            call = studio.call()
            await staff_booking.enter(Call(db, call.studio, call.now, call.by), "haircut", at("10:00"), "Vera")

    with meanwhile(look_and_book):
        assert await bring(studio, CLEAN) == (1, 0)
    assert await studio.active() == [("Vera", "10:00", "confirmed"), ("Zoë", "14:30", "confirmed")]
    await check_books(world.db)


@pytest.mark.parametrize("statement", [STAGED, "INSERT INTO claims", "INSERT INTO bookings", "INSERT INTO events"])
@on_both
async def test_an_import_that_is_cut_short_leaves_nothing_and_can_be_run_again(world, studio, statement):
    async def stop():
        raise InterruptedError

    before = await diary_rows(world.db)
    with meanwhile(stop, before=statement), pytest.raises(Unavailable):
        await bring(studio, CLEAN)
    assert await diary_rows(world.db) == before
    assert await bring(studio, CLEAN) == (1, 0)


@on_both
async def test_a_time_that_is_taken_meanwhile_keeps_the_whole_file_out(studio):
    with meanwhile(entering(studio, "14:00", "Vera")), pytest.raises(BadRows) as bad:
        await bring(studio, CLEAN + "2027-01-14,10:00,haircut,Kim\n")
    (vera,) = await studio.bookings()
    assert [(p.key, p.line.number, p.details["other"]) for p in bad.value.problems] == [
        ("import-clash", 2, f"#{vera.id}")
    ]


@on_postgres
async def test_on_postgresql_a_studio_takes_bookings_while_its_import_writes_rows(world, studio):
    with meanwhile(entering(studio, "10:00", "Vera"), before="INSERT INTO bookings"):
        assert await bring(studio, CLEAN) == (1, 0)
    assert [event.type for event in await studio.events()][-1] == "booking.imported"
    await check_books(world.db)


@on_postgres
@pytest.mark.parametrize("seconds", [0, 1.2], ids=["at once", "after the server's first look for a deadlock"])
async def test_on_postgresql_a_time_that_an_import_is_writing_is_sold_once(world, studio, seconds):
    rivals = []

    async def want_it():
        rivals.append(asyncio.create_task(entering(studio, "14:00", "Vera")()))
        while not (await world.db.execute(text("SELECT 1 FROM pg_locks WHERE NOT granted"))).first():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await asyncio.sleep(seconds)

    with meanwhile(want_it, before="INSERT INTO bookings"):
        (imported,) = await asyncio.gather(bring(studio, CLEAN), return_exceptions=True)
        (entered,) = await asyncio.gather(*rivals, return_exceptions=True)
    names = [booking.name for booking in await studio.bookings()]
    assert (names, type(imported), type(entered)) in [(["Zoë"], Imported, Unavailable), (["Vera"], BadRows, Booking)]
    await check_books(world.db)


@on_both
async def test_a_row_for_anyone_goes_to_whoever_is_still_free(world):
    studio = await world.studio(resources=TWO)
    with meanwhile(entering(studio, "10:00", "Vera")):
        await bring(studio, HEADER + "2027-01-14,10:00,haircut,Kim\n")
    assert {(b.name, b.resources) for b in await studio.bookings()} == {("Vera", ("anna",)), ("Kim", ("boris",))}


@on_both
async def test_a_row_that_another_import_has_added_meanwhile_is_not_added_again(studio):
    sheet = "date,time,service,name,status\n2027-01-14,10:00,haircut,Kim,cancelled\n"  # which claims no time
    with meanwhile(lambda: bring(studio, sheet)):
        assert await bring(studio, sheet) == (0, 1)


@on_both
async def test_a_class_that_fills_meanwhile_is_not_overfilled(world):
    studio = await world.studio(services=YOGA)
    for name in "AB":
        await entering(studio, "10:00", name, service="yoga")()
    with meanwhile(entering(studio, "10:00", "C", service="yoga")), pytest.raises(BadRows) as bad:
        await bring(studio, SEAT)
    assert [problem.key for problem in bad.value.problems] == ["import-full"]


@on_both
async def test_a_class_that_empties_meanwhile_has_its_time_claimed_anew(world):
    studio = await world.studio(services=YOGA)
    only = await entering(studio, "10:00", "Vera", service="yoga")()
    with meanwhile(lambda: review.cancel(studio.call(), only.id, Reason.CLIENT_ASKED)):
        assert await bring(studio, SEAT) == (1, 0)
    await check_books(world.db)


@on_both
async def test_a_client_whom_staff_enter_meanwhile_gets_no_second_record(studio):
    with meanwhile(entering(studio, "10:00", "zoe", PHONE)):
        await bring(studio, CLEAN)
    entered, imported = await studio.bookings()
    assert entered.client == imported.client


@on_both
async def test_a_client_who_is_erased_meanwhile_gets_no_booking(studio):
    old = await entering(studio, "10:00", "Zoë", PHONE)()
    with meanwhile(lambda: forgetting.erase_client(studio.call(), old.client, old.id)):
        await bring(studio, CLEAN)
    assert [(b.name, b.client == old.client) for b in await studio.bookings()] == [(BLANK, True), ("Zoë", False)]


async def test_settings_that_change_meanwhile_are_obeyed(studio):
    studio.file["services"]["haircut"]["duration"] = "20m"
    with meanwhile(studio.save):
        await bring(studio, CLEAN)
    assert [booking.ends_at for booking in await studio.bookings()] == [at("14:50")]


async def test_an_owner_who_is_replaced_meanwhile_imports_nothing(world, studio):
    call = studio.call(Account(studio.owner.id))
    visits = await visits_in(studio, CLEAN)
    studio.file["staff"] = [{"id": world.person("Heir").id, "role": "owner"}]
    with meanwhile(studio.save), pytest.raises(Refusal, match="not_allowed"):
        await bring_in(call, visits)
    assert await studio.bookings() == []


async def test_an_import_that_is_overtaken_again_and_again_says_so(world):
    studio = await world.studio(services={"yoga": YOGA["yoga"] | {"seats": 20}})
    arrivals = [entering(studio, "10:00", f"Guest {n}", service="yoga") for n in range(ATTEMPTS)]
    with meanwhile(*arrivals), pytest.raises(Problem) as problem:
        await bring(studio, SEAT)
    assert "Try again" in explain(await studio.load(), [problem.value])[0]
    assert len(await studio.bookings()) == ATTEMPTS


def years_ago(years, count):
    """A sheet of visits on days in a row, each with a client of its own."""
    first = DAY - timedelta(days=365 * years)
    rows = (f"{first + timedelta(n // 8)},{9 + n % 8}:00,haircut,Kim,+4474{years:02}12{n:04}\n" for n in range(count))
    return "".join(rows)


async def test_an_import_costs_the_same_however_much_lies_between_and_after_its_rows(world, studio):
    await world.kill()

    async def steps(first, last):
        visits = await visits_in(studio, HEADER + years_ago(first, 50) + years_ago(last, 50))
        with counting_steps() as hundreds:
            assert await bring_in(studio.call(), visits) == (100, 0)
        return len(hundreds)

    alone = await steps(9, 2)
    await bring_in(studio.call(), await visits_in(studio, HEADER + years_ago(5, 2000)))
    assert 0 < await steps(8, 1) < alone * 1.1
