"""Reads a spreadsheet that anyone may have made, under limits on time and memory."""

from bot.offload import offload
from core.errors import Refusal
from core.exchange.spreadsheets.problems import Problem
from core.exchange.spreadsheets.sheet import Table, read_table
from core.studio.model import Studio

MEGABYTES = 200


async def read_sheet(studio: Studio, data: bytes, encoding: str | None = None) -> Table:
    try:
        return await offload(read_table, data, encoding, studio=studio.number, megabytes=MEGABYTES)
    except Refusal as refusal:
        raise Problem("import-too-heavy", None, **refusal.details) from None
