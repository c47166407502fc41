"""Commands that bring studio files in and out."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import StudioId, english, fail, operator, warn, with_database, with_studio
from bot.clock import Clock
from core.access import SYSTEM
from core.studio.model import Studio
from core.studio.studio_file import SIZE_LIMIT, BadStudioFile, StudioFile, read_file, write_file
from storage.actions import setup
from storage.db.database import Database
from storage.studio import studios
from storage.views import schedule, staff

commands = typer.Typer()


@commands.command("import")
def import_files(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE.toml...")],
    force: Annotated[bool, typer.Option("--force", help="Import even where that undoes edits made in chat.")] = False,
) -> None:
    """Create or update studios. A mistake in any file changes nothing."""
    files = _read_all(paths)

    async def work(db: Database) -> None:
        if not force:
            await _check_edits(db, files)
        for file in files:
            now = Clock().now()
            studio = await setup.import_studio(db, SYSTEM, now, file, force=force)
            typer.echo(f"{studio.id}: imported. Its link ends in ?start={studio.id}")
            if not studio.alert_chats:
                warn(no_staff(studio.id))
            for booking in [b for b in await schedule.stranded(operator(db, studio)) if b.requested_at]:
                about = f"#{booking.id}, {english(studio).span(booking.visit)}, {booking.terms.name}, {booking.name}"
                warn(f"{studio.id}: kept, but stranded by the new hours or resources: {about}")

    try:
        with_database(work)
    except setup.WouldUndo as undo:
        fail(
            f"{undo.studio}: not imported, as that would undo these edits made in chat:",
            *(f"  {'.'.join(e.path)}: now {_spelt(e.before)}, in the file {_spelt(e.after)}" for e in undo.edits),
            f"To keep them, start from `slotkeeper export {undo.studio}`. To undo them, add --force.",
        )


@commands.command("export")
def export(studio_id: StudioId) -> None:
    """Print a studio's file."""

    async def work(_: Database, studio: Studio) -> None:
        typer.echo(write_file(studio).encode(), nl=False)

    with_studio(studio_id, work)


def no_staff(studio_id: str) -> str:
    return f"{studio_id}: takes no requests, because its staff has no owner or admin who would see them."


async def _check_edits(db: Database, files: list[StudioFile]) -> None:
    for file in files:
        studio = await studios.named(db, file.id)
        if studio and (edits := await staff.undone_by(operator(db, studio), file)):
            raise setup.WouldUndo(studio.id, edits)


def _spelt(value: object) -> str:
    return "absent" if value is None else json.dumps(value, ensure_ascii=False)


def _read_all(paths: list[Path]) -> list[StudioFile]:
    files, problems = [], []
    for path in paths:
        try:
            with path.open("rb") as stream:
                files.append(read_file(stream.read(SIZE_LIMIT + 1)))
        except OSError as error:
            problems.append(f"{path}: {error.strerror}")
        except BadStudioFile as bad:
            for mistake in bad.mistakes:
                parts = (str(path), mistake.key, english().label(mistake.message, **mistake.details))
                problems.append(": ".join(part for part in parts if part))
    problems += [f"Two files have the id “{key}”." for key, n in Counter(file.id for file in files).items() if n > 1]
    if problems:
        fail(*problems, "Nothing was imported.")
    return files
