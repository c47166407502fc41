"""The command that says what is wrong with an installation, and what to do about it."""

import typer

from bot.cli.console import fail, settings, with_database
from bot.clock import Clock
from bot.telegram.fast_import import load_aiogram
from storage.db.database import Database

commands = typer.Typer()


@commands.command()
def doctor() -> None:
    """Check the token, webhook, staff chats, database, outbox and data."""
    load_aiogram()
    from bot.cli.checks import examine

    async def work(db: Database) -> int:
        problems = 0
        async for finding in examine(db, settings(), Clock().now()):
            typer.echo(f"{'PROBLEM' if finding.remedy else 'ok':9}{finding.subject}: {finding.fact}")
            if finding.remedy:
                problems += 1
                typer.echo(f"{'':9}{finding.remedy}")
        return problems

    if problems := with_database(work):
        fail(f"Problems found: {problems}.")
