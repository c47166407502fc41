"""A long history is read a few rows at a time, and comes out whole and in order."""

import json

import pytest

from bot.exports import spreadsheet
from bot.i18n import Words
from core.access import SYSTEM
from core.errors import Refusal
from storage.views import bookings
from storage.views.viewer import Viewer
from tests.exchange.test_spreadsheets import bring, export, records
from tests.support.installation import slotkeeper
from tests.support.world import START, on_both

VISITS = [(f"2026-0{3 - n % 3}-02", f"Клиент {n}") for n in range(520)]
"""Many share a start, and those that are stored later begin earlier."""


def sheet(visits):
    return "date,time,service,name,status\n" + "".join(f"{day},10:00,Haircut,{who},cancelled\n" for day, who in visits)


@on_both
async def test_every_listing_has_every_row_once_and_in_order(database_url, studio):
    async def printed(command, *options):
        return (await slotkeeper(database_url, command, studio.id, *options)).stdout_bytes

    assert await printed("bookings", "--json") == b"[]\n"
    await bring(studio, sheet(VISITS))
    names = [booking.name for booking in sorted(await studio.bookings(), key=lambda b: (b.starts_at, b.id))]
    assert len(names) == len(VISITS)

    data = await export(studio)
    assert [row["Name"] for row in records(data)] == names
    assert await printed("bookings", "--csv") == data
    assert [line.split("\t")[4] for line in (await printed("bookings")).decode().splitlines()] == names
    text = (await printed("bookings", "--json")).decode()
    assert [row["name"] for row in json.loads(text)] == names
    assert text == json.dumps(json.loads(text), ensure_ascii=False, indent=2) + "\n"
    ids = [event["id"] for event in json.loads(await printed("events", "--json"))]
    assert ids == sorted(set(ids))
    assert len(ids) == len(VISITS)


async def test_an_export_that_is_too_large_to_send_says_how_else_to_get_it(world, studio):
    await bring(studio, sheet(VISITS[:30]))
    viewer = Viewer(world.db, await studio.load(), SYSTEM, START)
    with pytest.raises(Refusal) as refused:
        await spreadsheet.whole(Words("en"), viewer.studio, await bookings.everything(viewer), limit=1000)
    assert f"slotkeeper bookings {studio.id} --csv" in Words("en").refusal(refused.value)
