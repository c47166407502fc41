"""The commands that run the bot, and let its owners in."""

import asyncio
import gc
import signal
from datetime import datetime
from typing import Annotated

import typer

from bot.cli.console import settings, unknown, warn, with_database
from bot.cli.studios import no_staff
from bot.cli.token import ask_for_token, bot_name_of, save_token
from bot.clock import Clock
from bot.logs import start_logging
from bot.telegram.fast_import import load_aiogram
from bot.telegram.flood import Limit
from core.access import SYSTEM
from core.chat.links import url
from core.studio.invites import LIFETIME
from core.studio.model import Role
from storage.actions import setup
from storage.db.database import Database
from storage.studio import studios

commands = typer.Typer()


@commands.command()
def run() -> None:
    """Run the bot."""
    config = settings()
    token = config.bot_token.get_secret_value().strip() if config.bot_token else ask_for_token()
    start_logging()

    async def work(db: Database) -> None:
        load_aiogram()
        from bot.app import App
        from bot.i18n import load_languages
        from bot.telegram.session import build_bot, proxy_for
        from bot.web.servers import serving

        async with build_bot(token, config.telegram_api_url, proxy_for(config)) as bot:
            app = App(db, bot, Clock(), limit=Limit(), public_url=config.public_url, backups=config.backups)
            bot_name = await app.connect()
            if not config.bot_token:  # only now is it known to work
                save_token(token)
            async with serving(app, config):
                stop = stop_on_signals()
                await _introduce(db, bot_name, app.clock.now())
                load_languages()
                gc.freeze()  # what is loaded by now stays for good, and scanning it again and again causes pauses
                gc.set_threshold(10_000)  # so that a tap's objects are gone before any scan, and full scans are rare
                await app.run(stop)

    with_database(work)


@commands.command()
def invite(
    studio_id: Annotated[str | None, typer.Argument(metavar="[STUDIO]", help="Without it, a new studio.")] = None,
) -> None:
    """Print a one-time link that makes its opener an owner."""

    async def work(db: Database) -> str:
        if studio_id is None:
            return await setup.invite_owner(db, SYSTEM, Clock().now())
        studio = await studios.named(db, studio_id) or unknown("studio", studio_id, await studios.ids(db))
        return await setup.invite_owner(db, SYSTEM, Clock().now(), studio.number)

    code, bot_name = with_database(work), bot_name_of(settings())
    gain = f"becomes an owner of {studio_id}" if studio_id else "sets up a new studio as its owner"
    how = "opens this link" if bot_name else "sends this to the bot"
    warn(f"Whoever {how} {gain}. It works once, within {LIFETIME.days} days.")
    typer.echo(url(bot_name, code) if bot_name else f"/start {code}")


def stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def _introduce(db: Database, bot_name: str, now: datetime) -> None:
    typer.echo(f"Running as @{bot_name}. Press Ctrl+C to stop.")
    known = await studios.ids(db)
    if not known:
        link = url(bot_name, await setup.invite_owner(db, SYSTEM, now, only_first=True))
        typer.echo(
            f"There is no studio yet. Open this link to set one up. Whoever opens it is its owner:\n\n  {link}\n"
        )
    for studio_id in known[:10]:
        typer.echo(f"{studio_id}: clients book at t.me/{bot_name}?start={studio_id}")
    for studio_id in await studios.ids_without(db, Role.OWNER, Role.ADMIN):
        warn(no_staff(studio_id))
    for studio_id in await studios.ids_without(db, Role.OWNER):
        if studio := await studios.named(db, studio_id):
            link = url(bot_name, await setup.invite_owner(db, SYSTEM, now, studio.number, only_first=True))
            typer.echo(f"{studio_id}: has no owner. Whoever opens this link becomes one: {link}")
