"""The command that brings in bookings from a spreadsheet."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import StudioId, english, fail, warn, with_studio
from bot.clock import Clock
from bot.sheets import read_sheet
from core.access import SYSTEM
from core.exchange.spreadsheets.problems import BadRows, Line, Problem
from core.exchange.spreadsheets.sheet import SIZE_LIMIT
from core.exchange.spreadsheets.visits import read_visits
from core.studio.model import Studio
from storage.actions import spreadsheet
from storage.actions.action import Call
from storage.db.database import Database

commands = typer.Typer()


@commands.command()
def import_bookings(
    studio_id: StudioId,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV or XLSX, with date, time, service and name.")],
    encoding: Annotated[str | None, typer.Option(help="Of a CSV file that is not UTF-8, such as cp1251.")] = None,
) -> None:
    """Bring in bookings from a spreadsheet, all or none. Those that are here already are not added again."""
    try:
        with file.open("rb") as source:
            data = source.read(SIZE_LIMIT + 1)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}")

    async def work(db: Database, studio: Studio) -> None:
        words = english(studio)
        try:
            table = await read_sheet(studio, data, encoding)
            visits, unreadable = read_visits(table.rows, studio)
            done = await spreadsheet.bring_in(Call(db, studio.number, Clock().now(), SYSTEM), visits, unreadable)
        except Problem as problem:
            fail(*explain(studio, [problem]))
        except BadRows as bad:
            fail(*explain(studio, bad.problems))
        units = [str(line.number) for line in table.units]
        for key, names in (("import-unread", table.unread), ("import-skipped", table.skipped), ("import-units", units)):
            if names:
                warn(words.label(key, names=", ".join(dict.fromkeys(names))))
        typer.echo(words.label("import-done", **done._asdict()))

    with_studio(studio_id, work)


def explain(studio: Studio, problems: list[Problem]) -> list[str]:
    """A line for each problem, and one that says what came of the file."""
    words = english(studio)

    def write(value: object) -> object:
        if isinstance(value, Line):
            return words.label("import-line", sheet=value.sheet, named=len(value.sheet), number=str(value.number))
        return " ".join(value.split())[:200] if isinstance(value, str) else value

    def line(problem: Problem) -> str:
        text = words.label(problem.key, **{name: write(value) for name, value in problem.details.items()})
        return f"{write(problem.line)}: {text}" if problem.line else text

    return [*map(line, problems), words.label("import-nothing")]
