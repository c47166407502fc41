"""The three steps of an import: read the file, preview it, and apply it."""

import pickle
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import datetime

from bot.offload import offload
from core.access import Right, require
from core.errors import Refusal
from core.exchange.spreadsheets.additions import Additions, catalog_with, document_with
from core.exchange.spreadsheets.choices import Choices, FileKind
from core.exchange.spreadsheets.preview import Preview
from core.exchange.spreadsheets.problems import Problem, in_order
from core.exchange.spreadsheets.reading import Reading, read_in_parts
from core.studio.document import Document
from core.studio.mistakes import BadStudioFile
from core.studio.model import Studio
from core.studio.studio_file import document_of, read_document
from storage.actions import setup, spreadsheet
from storage.actions.action import Call
from storage.actions.spreadsheet import Imported
from storage.pacing import paced

SIZE_LIMIT = 20 * 2**20
MOST_ROWS = 50_000
SECONDS, MEGABYTES = 60, 300


async def read(data: bytes, studio: Studio, choices: Choices, now: datetime) -> Reading:
    """Read a file that anyone may have made, under limits on its rows, time and memory."""
    if len(data) > SIZE_LIMIT:
        raise Problem("refusal-file_too_big", limit=SIZE_LIMIT // 2**20)
    try:
        reading, parts = await offload(
            read_in_parts,
            data,
            studio,
            choices,
            now,
            MOST_ROWS,
            studio=studio.number,
            seconds=SECONDS,
            megabytes=MEGABYTES,
        )
    except Refusal as refusal:
        raise Problem("import-too-heavy", None, **refusal.details) from None
    async for name, part in paced(parts):
        getattr(reading, name).extend(pickle.loads(part))
    return reading


async def preview(call: Call, studio: Studio, reading: Reading) -> Preview:
    """What a file would add, and which of its rows cannot come in. Nothing is written."""
    if reading.additions or reading.kind is FileKind.SERVICES:
        require(studio, call.by, Right.CONFIGURE)
    if reading.kind is FileKind.SERVICES:
        catalog_with(studio, reading.additions)
        return Preview(reading, studio, reading.additions.services, reading.offered, reading.problems)
    if reading.kind is FileKind.CLIENTS:
        joined = await spreadsheet.plan_clients(call, reading.clients)
        problems = in_order(reading.problems + joined.problems)
        return Preview(reading, studio, list(joined.new.values()), joined.present, problems, len(joined.noted))
    plan = await spreadsheet.plan_visits(call, reading.visits, reading.additions)
    problems, bad = reading.problems + plan.problems, {problem.line for problem in plan.problems}
    good = [each for each in reading.visits if each.line not in bad]
    if reading.additions and (needed := reading.additions.needed_by(good)) != reading.additions:
        return await preview(call, studio, replace(reading, visits=good, additions=needed, problems=problems))
    new = [booking for slot in plan.slots for booking in slot.bookings]
    return Preview(reading, plan.studio, new, plan.present, in_order(problems))


async def apply(call: Call, reading: Reading, skipped: list[Problem]) -> Imported:
    """Bring in all but the rows that a preview has found bad. Raises `BadRows` if any other is."""
    bad = {problem.line for problem in skipped}
    if reading.kind is FileKind.SERVICES:
        if reading.additions:
            await setup.edit(call, lambda studio: document_with(studio, reading.additions))
        return Imported(len(reading.additions.services), reading.offered)
    if reading.kind is FileKind.CLIENTS:
        return await spreadsheet.bring_clients(call, [each for each in reading.clients if each.line not in bad])
    async with _adding(call, reading.additions):
        return await spreadsheet.bring_in(call, [each for each in reading.visits if each.line not in bad])


@asynccontextmanager
async def _adding(call: Call, additions: Additions) -> AsyncIterator[None]:
    """Add what the visits need to the catalog, and take it out again if they fail and nobody has built on it."""
    before: Document = {}
    after: Document = {}

    def add(studio: Studio) -> Document:
        nonlocal before, after
        document = document_with(studio, additions)
        before, after = document_of(studio), document_of(read_document(document))
        return document

    def take_out(studio: Studio) -> Document:
        return before if (current := document_of(studio)) == after else current

    if additions:
        await setup.edit(call, add)
    try:
        yield
    except Exception:
        if additions:
            with suppress(Refusal, BadStudioFile, setup.TouchesBookings):
                await setup.edit(replace(call, key=None), take_out, seen=0)
        raise
