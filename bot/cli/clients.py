"""The commands that list a studio's clients, and give one a pass."""

import codecs
import csv
import io
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from typing import Annotated, cast

import typer

from bot.cli.console import AsJson, StudioId, fail, json_list, operator, print_all, unknown, with_studio
from bot.clock import Clock
from core.access import SYSTEM
from core.exchange.spreadsheets.text_cells import guard
from core.money.passes import Pass
from core.parsing.phones import read_phone
from core.parsing.texts import read_name
from core.studio.model import Studio
from storage.actions import passes
from storage.actions.action import Call
from storage.db.database import Database
from storage.views import clients as views
from storage.views import money

commands = typer.Typer()

_COLUMNS = ("id", "name", "phone", "telegram", "visits", "note", "passes")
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
        theirs = defaultdict[int, list[Listed]](list)
        for held in await money.open_passes(operator(db, studio)):
            theirs[held.client].append(_pass(held))
        listed: AsyncIterator[Listed] = (
            dict(
                zip(
                    _COLUMNS, (c.id, c.name, c.phone, bool(c.person), visits, c.note, theirs.get(c.id, [])), strict=True
                )
            )
            async for c, visits in await views.everyone(operator(db, studio))
        )
        if as_json:
            await print_all(json_list(listed))
        elif as_csv:
            await print_all(_spreadsheet(listed))
        else:
            await print_all(_line(each) async for each in listed)

    with_studio(studio_id, work)


@commands.command("give-pass")
def give_pass(
    studio_id: StudioId,
    offer: Annotated[str, typer.Argument(metavar="PASS", help="The pass's id in the studio file.")],
    name: Annotated[str, typer.Option(help="The client's name.")],
    phone: Annotated[str, typer.Option(help="The client's phone.")],
    left: Annotated[int | None, typer.Option(metavar="N", help="How many visits it still has; all by default.")] = None,
) -> None:
    """Give a client a pass that is already paid for. Its money is not counted in the figures."""

    async def work(db: Database, studio: Studio) -> None:
        if offer not in studio.passes:
            unknown("pass", offer, list(studio.passes))
        call = Call(db, studio.number, Clock().now(), SYSTEM)
        given = await passes.give(call, offer, read_name(name), read_phone(phone, studio.country), left)
        file = await money.pass_file(operator(db, studio), given)
        until = f", until {file.held.until}" if file.held.until else ""
        typer.echo(f"Client #{file.client.id} has {offer}: {file.held.remaining} left{until}")

    with_studio(studio_id, work)


def _pass(held: Pass) -> Listed:
    return {"pass": held.offer, "left": held.remaining, "until": held.until and held.until.isoformat()}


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
        theirs = cast("list[Listed]", client["passes"])
        cells["passes"] = "; ".join(" ".join(str(part) for part in held.values() if part) for held in theirs)
        yield _row(guard(cell) if isinstance(cell, str) else cell for cell in cells.values())


def _row(cells: Iterable[object]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue().encode()
