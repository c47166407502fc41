"""The commands that bring in bookings, clients and a price list from other programs' files."""

import shlex
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from bot.cli.console import StudioId, english, fail, warn, with_studio
from bot.clock import Clock
from core.access import SYSTEM
from core.exchange.spreadsheets.choices import LEAVE_OUT, Choices, FileKind, Order
from core.exchange.spreadsheets.columns import FIELDS, field_titled
from core.exchange.spreadsheets.problems import BadRows, Doubt, Problem
from core.parsing.folding import fold
from core.studio.model import Studio
from storage.actions.action import Call
from storage.db.database import Database

commands = typer.Typer()

File = Annotated[Path, typer.Argument(metavar="FILE", help="As another program exports it, or as you keep it.")]
Encoding = Annotated[str | None, typer.Option(help="Of a text file that is not UTF-8, such as cp1251.")]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=TITLE", help="What a column holds. The field `skip` leaves it out."),
]
Rows = Annotated[
    list[str] | None,
    typer.Option("--rows", metavar="MARK=WAY", help="What becomes of a workbook's struck-through or hidden rows."),
]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Bring in the good rows, and name the others.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would come in, and write nothing.")]


@commands.command()
def import_bookings(
    studio_id: StudioId,
    file: File,
    column: Columns = None,
    match: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD=ID", help="Which service, specialist or status a word is. `+` adds it."),
    ] = None,
    notes_stand: Annotated[
        bool, typer.Option("--notes-stand", help="A visit stands though its note may say that it is off.")
    ] = False,
    rows: Rows = None,
    dates: Annotated[Order | None, typer.Option(help="The order of day, month and year.")] = None,
    encoding: Encoding = None,
    skip_bad: SkipBad = False,
    dry_run: DryRun = False,
) -> None:
    """Bring in bookings from CSV, XLSX or ICS, all or none. Those that are here already are not added again."""
    pairs = [text.rpartition("=") for text in match or ()]
    if not all(sign and meant.strip() for _, sign, meant in pairs):
        fail('Write --match like "Men\'s cut=haircut".')
    more = Choices(dates=dates, notes_stand=notes_stand, matches={fold(word): to.strip() for word, _, to in pairs})
    _run(studio_id, file, _choices(FileKind.BOOKINGS, column, rows, encoding).plus(more), skip_bad, dry_run)


def _add_list_command(kind: FileKind, about: str) -> None:
    @commands.command(f"import-{kind}", help=about)
    def import_list(
        studio_id: StudioId,
        file: File,
        column: Columns = None,
        rows: Rows = None,
        encoding: Encoding = None,
        skip_bad: SkipBad = False,
        dry_run: DryRun = False,
    ) -> None:
        _run(studio_id, file, _choices(kind, column, rows, encoding), skip_bad, dry_run)


_add_list_command(
    FileKind.CLIENTS, "Bring in a list of clients from CSV or XLSX. Those who are here already only gain its notes."
)
_add_list_command(
    FileKind.SERVICES, "Bring in a price list from CSV or XLSX. Services that are here already stay as they are."
)


def _choices(kind: FileKind, columns: list[str] | None, rows: list[str] | None, encoding: str | None) -> Choices:
    told, known = {}, (*FIELDS[kind], LEAVE_OUT)
    for name, sign, title in (text.partition("=") for text in columns or ()):
        field = name.strip() if name.strip() in known else field_titled(name)
        if not sign or field is None or field not in known:
            fail(f"Write --column like FIELD=TITLE, where FIELD is one of: {', '.join(known)}.")
        told[title.strip()] = field
    marked = {mark: way for mark, _, way in (text.partition("=") for text in rows or ())}
    try:
        return Choices.model_validate({"kind": kind, "encoding": encoding, "columns": told, "marked": marked})
    except ValidationError:
        fail("Write --rows like MARK=WAY, where MARK is struck, partly or hidden, and WAY is cancelled, keep or skip.")


def _run(studio_id: str, file: Path, choices: Choices, skip_bad: bool, dry_run: bool) -> None:
    from bot.imports import steps, wording  # slow to load
    from core.exchange.spreadsheets.grids import is_plain
    from core.exchange.spreadsheets.reading import read_file

    try:
        data = file.read_bytes()
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}")

    async def work(db: Database, studio: Studio) -> None:
        words, call = english(studio), Call(db, studio.number, Clock().now(), SYSTEM)
        try:
            if is_plain(data):  # nobody waits for this process, so it needs no limits
                reading = read_file(data, studio, choices, call.now)
            else:
                reading = await steps.read(data, studio, choices, call.now)
            for note in reading.notes:
                warn(wording.say(words, note, longest_list=None))
            skipped, added, present = [], 0, 0
            if dry_run or skip_bad or reading.problems or reading.additions:  # otherwise applying it checks it
                seen = await steps.preview(call, studio, reading)
                reading, skipped, added, present = seen.reading, seen.problems, len(seen.new), seen.present
            if skipped and not skip_bad:
                raise BadRows(skipped)
            for problem in skipped:
                warn(wording.say(words, problem))
            if not dry_run:
                added, present = await steps.apply(call, reading, skipped)
        except Problem as problem:
            fail(*explain(studio, [problem]))
        except BadRows as bad:
            fail(*explain(studio, bad.problems))
        rest = f" Skipped: {len(skipped)}." if skipped else ""
        typer.echo(f"{'Would add' if dry_run else 'Added'}: {added}. Already here: {present}.{rest}")

    with_studio(studio_id, work)


def explain(studio: Studio, problems: list[Problem]) -> list[str]:
    """A line for each problem with the flags that would settle it, and one that says what came of the file."""
    from bot.imports import wording
    from core.exchange.spreadsheets.preview import MATCHABLE

    words, lines = english(studio), []
    for problem in problems:
        text = wording.say(words, problem)
        if isinstance(problem, Doubt):
            text += " Run it again with one of these:" + "".join(f"\n  {_flag(each)}" for each in problem.options)
        lines.append(text)
    last = "Nothing was imported."
    kinds = {MATCHABLE[problem.key] for problem in problems if problem.key in MATCHABLE}
    if "note" in kinds:
        last += ' --notes-stand says that all of these visits stand, and --match "NOTE=cancelled" that one is off.'
    if kinds - {"note"}:
        last += ' --match "WORD=ID" says what a word is, and --match "WORD=+" adds a service or a specialist.'
    if any(problem.line for problem in problems) and not any(p.key == "import-quotes" for p in problems):
        last += " --skip-bad brings in the other rows."
    return [*lines, last]


def _flag(option: Choices) -> str:
    for title, field in option.columns.items():
        return "--column " + shlex.quote(f"{field}={title}")
    for mark, way in option.marked.items():
        return f"--rows {mark}={way}"
    if option.kind:
        return f"the command import-{option.kind}"
    return f"--dates {option.dates}" if option.dates else f"--encoding {option.encoding}"
