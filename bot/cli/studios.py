"""Commands that bring studio files in and out."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import StudioId, english, fail, operator, warn, with_database, with_studio
from bot.clock import Clock
from core.access import SYSTEM
from core.bookings.model import Booking
from core.errors import Refusal
from core.schedule.impact import Effect
from core.studio.mistakes import BadStudioFile
from core.studio.model import Studio
from core.studio.slips import doubts, slips
from core.studio.studio_file import SIZE_LIMIT, StudioFile, read_file, write_file
from storage.actions import setup
from storage.db.database import Database
from storage.studio import studios
from storage.views import schedule, staff

commands = typer.Typer()

_EFFECTS = {
    Effect.STRANDED: "kept, but stranded by the new hours or resources",
    Effect.CRAMPED: "kept, but stranded until the room or buffer that it now needs is free",
    Effect.OVERFULL: "kept, in a session with more seats taken than it now has",
    Effect.SHARED: "kept, and others can now join it",
    Effect.IN_SESSION: "kept, in the way of a class on the new timetable",
    Effect.UNLISTED: "kept, with a specialist or unit that its service no longer lists",
    Effect.DROPPED: "kept, though its service is gone",
    Effect.OLD_PAY_TO: "unpaid, and keeps the old payment details",
    Effect.OTHER_HOUR: "keeps its instant, which is another hour in the new zone",
    Effect.NEW_TIME: "moves with its session; a client on Telegram is told",
    Effect.NEW_ADDRESS: "was made for the old address; a client on Telegram is told the new one",
    Effect.NEW_LINK: "takes the new `link` and `online`; a client on Telegram is told",
    Effect.WITHDRAWN: "an offer, which is withdrawn",
    Effect.NEW_TEAM: "takes other resources",
    Effect.LONGER: "takes the longer buffers",
}


@commands.command("import")
def import_files(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE.toml...")],
    force: Annotated[bool, typer.Option("--force", help="Import even where that undoes edits made in chat.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list what it would do to bookings.")] = False,
) -> None:
    """Create or update studios. A mistake in any file changes nothing."""
    files = _read_all(paths)

    async def work(db: Database) -> None:
        if not force:
            await _check_edits(db, files)
        named = [await _announce(db, file) for file in files]
        if dry_run:
            typer.echo("Nothing was imported. Without --dry-run, it would be.")
            return
        for file, listed in zip(files, named, strict=True):
            now = Clock().now()
            studio = await setup.import_studio(db, SYSTEM, now, file, force=force)
            typer.echo(f"{studio.id}: imported. Its link ends in ?start={studio.id}")
            if not studio.alert_chats:
                warn(no_staff(studio.id))
            for booking in await schedule.stranded(operator(db, studio)):
                if booking.requested_at and booking.id not in listed:
                    warn(f"{studio.id}: {_EFFECTS[Effect.STRANDED]}: {_about(studio, booking)}")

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


async def _announce(db: Database, file: StudioFile) -> set[int]:
    """List a file's slips and what it will do to bookings, or fail if it is refused. Returns the stranded ones' ids."""
    studio = await studios.named(db, file.id)
    token = studio.payment_token if studio and file.payment_token is None else file.payment_token
    for slip in slips(file, takes_cards=bool(token)) + doubts(file):
        warn(f"{file.id}: {slip.key}: {english().label(slip.message, **slip.details)}")
    for other in await studios.with_token(db, token) if token else ():
        if other.id != file.id:
            warn(f"{file.id}: payment_token is also that of {other.id}, so their money goes to one account.")
    if studio is None:
        return set()
    try:
        impact = await staff.impact_of(operator(db, studio), file)
    except Refusal as refusal:
        fail(f"{file.id}: {english().refusal(refusal)}", "Nothing was imported.")
    if impact.waits_ended:
        warn(
            f"{file.id}: places on the waitlist that end with their service or its waitlist: {len(impact.waits_ended)}"
        )
    for effect, group in impact.named.items():
        for each in group:
            line = f"{file.id}: {_EFFECTS[effect]}: {_about(impact.studio, each.after)}"
            if effect in (Effect.OTHER_HOUR, Effect.NEW_TIME):
                line += f" (was {english(studio).span(each.before.visit)})"
            if effect is Effect.NEW_TEAM:
                line += f" (now {', '.join(each.after.resources)})"
            warn(line)
    return {each.after.id for effect in (Effect.STRANDED, Effect.CRAMPED) for each in impact.named.get(effect, ())}


def _about(studio: Studio, booking: Booking) -> str:
    when = booking.terms.unit or english(studio).span(booking.visit)
    return f"#{booking.id}, {when}, {booking.terms.name}, {booking.name}"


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
            if bad.more:
                problems.append(f"{path}: {english().label('file-more', count=bad.more)}")
    problems += [f"Two files have the id “{key}”." for key, n in Counter(file.id for file in files).items() if n > 1]
    if problems:
        fail(*problems, "Nothing was imported.")
    return files
