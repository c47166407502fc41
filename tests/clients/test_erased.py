"""What is erased is gone from SQLite's live files too, and erasure does not go by a client's name."""

import asyncio
import gzip
import subprocess
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from core.access import Account
from storage.actions import forgetting, staff_booking
from storage.db import tables
from storage.db.schema import open_database
from tests.clients.test_privacy import forget, traces
from tests.payments.test_payment import send, with_deposit
from tests.support.ledger import rows
from tests.support.world import at

READER = """
import sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute(sys.argv[2])
print(db.execute("SELECT count(*) FROM clients").fetchall(), flush=True)
sys.stdin.read()
"""


def readable(world, *secrets):
    """Which of these are in the files. Another process reads them: closing one here would drop SQLite's locks."""
    files = [str(path) for path in world.db.file.parent.glob(f"{world.db.file.name}*")]
    script = "import sys; sys.stdout.buffer.write(b''.join(open(name, 'rb').read() for name in sys.argv[1:]))"
    data = subprocess.run([sys.executable, "-c", script, *files], capture_output=True, check=True).stdout
    return [secret for secret in secrets if secret.encode() in data]


@asynccontextmanager
async def opened_elsewhere(world, statement):
    reader = await asyncio.create_subprocess_exec(
        sys.executable, "-c", READER, world.db.file, statement, stdin=PIPE, stdout=PIPE
    )
    try:
        assert await reader.stdout.readline()
        yield
    finally:
        await reader.communicate(b"")


async def erase(studio, person):
    await studio.admin.private.say(f"/clients {person.phone}")
    await studio.admin.private.tap("Erase data", "Yes")


@pytest.mark.parametrize("by_desk", [False, True])
async def test_no_live_file_keeps_a_name_or_phone_though_another_process_has_it_open(world, studio, by_desk):
    zelda = await studio.confirmed("Zelda")
    secrets = ["Zelda", zelda.phone[1:]]
    async with opened_elsewhere(world, "SELECT 1"):
        assert readable(world, *secrets) == secrets
        await (erase(studio, zelda) if by_desk else forget(zelda))
        assert readable(world, *secrets) == []


async def test_a_long_read_elsewhere_holds_up_nobody_and_the_files_are_clean_once_it_ends(world, studio):
    zelda = await studio.confirmed("Zelda")
    async with opened_elsewhere(world, "BEGIN"):
        await forget(zelda)
        await world.advance(seconds=1)
        await studio.confirmed("Kim")
        assert readable(world, "Zelda")
    await world.advance(seconds=1)
    assert readable(world, "Zelda", zelda.phone[1:]) == []


async def test_the_bot_cleans_up_after_an_erasure_whose_process_could_not(world, studio):
    zelda = await studio.confirmed("Zelda")
    await world.kill()
    async with opened_elsewhere(world, "BEGIN"):
        await forgetting.forget(world.db, Account(zelda.id), world.clock.now())
    await world.start()
    assert readable(world, "Zelda")
    await world.app.chores()
    assert readable(world, "Zelda") == []


@pytest.mark.parametrize("name", ["Zelda", "—"])
async def test_what_was_kept_for_a_refund_goes_when_it_is_settled(world, name):
    studio = await with_deposit(world)
    client = await studio.request(name)
    await studio.admin.tap("Approve")
    await send(client)
    await studio.admin.tap("Payment received")
    await forget(client)
    assert await traces(world, client.phone[1:]) == {"bookings.phone"}
    await studio.admin.tap("Refund settled")
    assert await traces(world, client.phone[1:]) == set()
    if world.db.file:
        assert readable(world, client.phone[1:]) == []


async def test_a_client_named_like_an_erased_one_can_be_erased_once(world):
    studio = await world.studio(staff_chat=None)
    await staff_booking.enter(studio.call(), "haircut", at("10:00"), "—", None)
    await world.settle()
    adam = studio.owner
    await adam.tap("More")
    card = adam.find("👤 Client")
    await adam.tap(card, "Erase data", "Yes")
    assert await studio.active() == []
    assert [event.type for event in await studio.events()].count("client.erased") == 1
    await adam.tap(card)
    assert adam.buttons
    assert not [label for label in adam.buttons if "Erase" in label]


async def test_clients_whom_the_first_release_erased_stay_erased(tmp_path):
    released = Path(__file__).parents[1] / "operations/format_1/slotkeeper.db.gz"
    (tmp_path / "old.db").write_bytes(gzip.decompress(released.read_bytes()))
    async with open_database(f"sqlite:///{tmp_path}/old.db") as db:
        assert [client.id for client in await rows(db, tables.clients) if client.erased] == [1, 3, 30]


async def test_old_buttons_about_an_erased_client_say_so_and_ask_nothing(studio):
    anna, adam = (await studio.hire("Anna", "specialist", "anna")).private, studio.admin.private
    vera = await studio.confirmed()
    await adam.say("/clients Vera")
    old = [(anna, anna.find("Add a note")), *((adam, adam.find(label)) for label in ("Book", "Merge", "Write"))]
    await forget(vera)
    for person, button in old:
        assert "has been erased" in await person.tap(button)
