"""The command that lists a studio's clients."""

import codecs
import csv
import io
from collections.abc import AsyncIterator, Iterable
from typing import Annotated

import typer

from bot.cli.console import AsJson, StudioId, fail, json_list, operator, print_all, with_studio
from core.exchange.spreadsheets.text_cells import guard
from core.studio.model import Studio
from storage.db.database import Database
from storage.views import clients as views

commands = typer.Typer()

_COLUMNS = ("id", "name", "phone", "telegram", "visits", "note")
Listed = dict[str, object]


@commands.command()
def clients(
    studio_id: StudioId,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a spreadsheet.")] = False,
) -> None:
    """List each client once, oldest first."""
    if as_json and as_csv:
        fail("Choose either --json or --csv.")

    async def work(db: Database, studio: Studio) -> None:
        listed: AsyncIterator[Listed] = (
            dict(zip(_COLUMNS, (c.id, c.name, c.phone, bool(c.person), visits, c.note), strict=True))
            async for c, visits in await views.everyone(operator(db, studio))
        )
        if as_json:
            await print_all(json_list(listed))
        elif as_csv:
            await print_all(_spreadsheet(listed))
        else:
            await print_all(_line(each) async for each in listed)

    with_studio(studio_id, work)


def _line(client: Listed) -> bytes:
    cells = (
        client["id"],
        client["name"],
        client["phone"] or "",
        "telegram" if client["telegram"] else "",
        client["visits"],
    )
    return "\t".join(map(str, cells)).encode() + b"\n"


async def _spreadsheet(listed: AsyncIterator[Listed]) -> AsyncIterator[bytes]:
    yield codecs.BOM_UTF8 + _row(_COLUMNS)
    async for client in listed:
        cells = client | {"telegram": str(client["telegram"]).lower(), "phone": client["phone"] or ""}
        yield _row(guard(cell) if isinstance(cell, str) else cell for cell in cells.values())


def _row(cells: Iterable[object]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue().encode()
