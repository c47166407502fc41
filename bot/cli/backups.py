"""Commands that copy everything into a file, and back."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import with_database
from storage.maintenance.backup.restore import restore
from storage.maintenance.backup.save import back_up

commands = typer.Typer()

File = Annotated[Path, typer.Argument(metavar="FILE", readable=False)]


@commands.command("backup")
def make_backup(path: File) -> None:
    """Copy everything into a file. The bot may be running."""
    rows = with_database(lambda db: back_up(db, path))
    typer.echo(f"Saved {rows:,} rows to {path}. It holds clients' names and phones, so keep it private.")


@commands.command("restore")
def restore_backup(path: File) -> None:
    """Fill an empty database, of either kind, from a backup."""
    rows = with_database(lambda db: restore(db, path))
    typer.echo(f"Restored {rows:,} rows from {path}.")
