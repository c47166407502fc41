"""The command that runs the bot."""

import asyncio
import gc
import signal

import typer

from bot.cli.console import fail, settings, warn, with_database
from bot.cli.studios import no_staff
from bot.clock import Clock
from bot.logs import start_logging
from core.studio import Role
from storage import studios
from storage.database import Database

commands = typer.Typer()


@commands.command()
def run() -> None:
    """Run the bot."""
    config = settings()
    if config.bot_token is None:
        fail("BOT_TOKEN is not set. Get a token from @BotFather in Telegram, and put BOT_TOKEN=… in a .env file here.")
    token = config.bot_token.get_secret_value().strip()
    start_logging()

    async def work(db: Database) -> None:
        from bot.app import App, build_bot

        async with build_bot(token, config.telegram_api_url) as bot:
            app = App(db, bot, Clock())
            await _introduce(db, await app.connect())
            gc.freeze()  # what is loaded by now stays for good, and scanning it again and again causes pauses
            await app.run(stop_on_signals())

    with_database(work)


def stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def _introduce(db: Database, bot_name: str) -> None:
    typer.echo(f"Running as @{bot_name}. Press Ctrl+C to stop.")
    known = await studios.ids(db)
    if not known:
        warn("There is no studio yet. Add one with: slotkeeper import FILE.toml")
    for studio_id in known[:10]:
        typer.echo(f"{studio_id}: clients book at t.me/{bot_name}?start={studio_id}")
    for studio_id in await studios.ids_without(db, Role.OWNER, Role.ADMIN):
        warn(no_staff(studio_id))
