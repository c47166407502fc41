"""What all commands share: opening the database, reading arguments, and refusing in one line."""

import asyncio
import json
import sys
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable
from datetime import date, datetime
from difflib import get_close_matches
from typing import TYPE_CHECKING, Annotated, NoReturn, TypeVar

import typer
from pydantic import ValidationError

from bot.clock import Clock
from bot.config import CannotRun, Settings
from core.access import SYSTEM
from core.errors import Refusal
from core.studio import fields
from core.studio.model import Studio
from core.times.spans import to_utc
from storage.actions import sweep
from storage.actions.action import Call
from storage.db.database import BadDatabase, Database, Unavailable
from storage.db.schema import open_database
from storage.maintenance import heartbeat
from storage.maintenance.backup.backup_file import BadBackup
from storage.studio import studios
from storage.views.viewer import Viewer

if TYPE_CHECKING:
    from bot.i18n import Words

T = TypeVar("T")

StudioId = Annotated[str, typer.Argument(metavar="STUDIO", help="The id in the studio file.")]
ServiceId = Annotated[str, typer.Argument(metavar="SERVICE", help="The service's id in the studio file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def warn(text: str) -> None:
    typer.echo(text, err=True)


def fail(*lines: str) -> NoReturn:
    warn("\n".join(lines))
    raise typer.Exit(1)


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, ensure_ascii=False, indent=2).encode())


async def json_list(items: AsyncIterable[object]) -> AsyncIterator[bytes]:
    """What `print_json` prints for a list, an item at a time."""
    before = b"[\n"
    async for item in items:
        yield before + json.dumps([item], ensure_ascii=False, indent=2)[2:-2].encode()
        before = b",\n"
    yield b"[]\n" if before == b"[\n" else b"\n]\n"


async def print_all(parts: AsyncIterable[bytes]) -> None:
    async for part in parts:
        sys.stdout.buffer.write(part)
    sys.stdout.buffer.flush()


def english(studio: Studio | None = None) -> "Words":
    from bot.i18n import Words  # slow to load, and most runs have nothing to explain

    return Words("en", studio)


def settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fail(*(f"{str(problem['loc'][0]).upper()}: {problem['msg']}" for problem in error.errors()))
    except (OSError, UnicodeDecodeError) as error:
        fail(f"Cannot read .env, which has to be UTF-8 text: {type(error).__name__}")


def with_database(work: Callable[[Database], Awaitable[T]]) -> T:
    async def run(url: str) -> T:
        async with open_database(url) as db:
            return await work(db)

    try:
        return asyncio.run(run(settings().database_url))
    except Unavailable as error:
        fail(f"Cannot use the database in DATABASE_URL: {error}")
    except (BadBackup, BadDatabase, CannotRun) as error:
        fail(str(error))
    except Refusal as refusal:
        fail(english().refusal(refusal))


def with_studio(studio_id: str, work: Callable[[Database, Studio], Awaitable[T]]) -> T:
    async def run(db: Database) -> T:
        studio = await studios.named(db, studio_id) or unknown("studio", studio_id, await studios.ids(db))
        try:
            await allow_for_absence(db, studio)
            return await work(db, studio)
        except Refusal as refusal:
            fail(english(studio).refusal(refusal))

    return with_database(run)


async def allow_for_absence(db: Database, studio: Studio) -> None:
    """While the bot is away, a command that only reads must not show as expired what is going to be kept."""
    now = Clock().now()
    if await heartbeat.has_missed_deadline(db, studio.number, now):
        await sweep.sweep(Call(db, studio.number, now, SYSTEM))


def operator(db: Database, studio: Studio) -> Viewer:
    """Whoever runs a command, who may see everything."""
    return Viewer(db, studio, SYSTEM, Clock().now())


def unknown(kind: str, text: str, known: list[str]) -> NoReturn:
    near = get_close_matches(text, known, n=1)
    choices = f"Known: {', '.join(known[:20])}." if known else "There is none yet."
    fail(f"There is no {kind} “{text}”. " + (f"Did you mean “{near[0]}”?" if near else choices))


def read_instant(text: str, studio: Studio) -> datetime:
    try:
        typed = datetime.fromisoformat(text.strip())
    except ValueError:
        typed = None
    if typed is None or typed.year not in fields.WRITTEN_YEARS or len(text.strip()) <= len(str(date.min)):
        fail(f"“{text}” is not a date and time. Write it like 2027-01-12T14:30.")
    return to_utc(typed, studio.zone)
