"""The bot's token: asking a newcomer for it, keeping it, and learning whose it is."""

import asyncio
import re
import sys
from pathlib import Path

import typer

from bot.cli.console import fail, warn
from bot.config import CannotRun, Settings
from bot.telegram.fast_import import load_aiogram

_HOW = """Slotkeeper needs a bot of its own, which takes a minute to make:

  1. Open https://t.me/BotFather in Telegram.
  2. Send /newbot, and choose a name and a username.
  3. Copy the token from the answer.
"""


def ask_for_token() -> str:
    if not sys.stdin.isatty():
        fail("BOT_TOKEN is not set. Get a token from @BotFather in Telegram, and put BOT_TOKEN=… in a .env file here.")
    typer.echo(_HOW)
    while not (
        token := re.search(r"[0-9]+:[\w-]+", typer.prompt("Paste the token (it stays hidden)", hide_input=True))
    ):
        warn("That is not a token. One has digits, a colon, and then about 35 letters and digits.")
    return token[0]


def save_token(token: str) -> None:
    """Add it to `.env`, where the last line with a name wins, and let nobody else read that file."""
    path = Path(".env")
    try:
        path.touch(0o600)
        path.chmod(0o600)
        with path.open("a", encoding="utf-8") as file:
            file.write(("\n" if file.tell() else "") + f"BOT_TOKEN={token}\n")
    except OSError as error:
        warn(f"Cannot save the token to .env, so it will be asked for again: {error.strerror}")
    else:
        typer.echo("The token is saved in .env, which only you can read.")


def bot_name_of(config: Settings) -> str | None:
    """Ask Telegram for the bot's username. None without a token that works, or when Telegram does not answer."""
    if config.bot_token is None:
        return None
    return asyncio.run(_ask_for_name(config.bot_token.get_secret_value().strip(), config))


async def _ask_for_name(token: str, config: Settings) -> str | None:
    load_aiogram()
    from aiogram.methods import GetMe

    from bot.telegram.probe import NoAnswer, Refused, ask, connect

    try:
        async with connect(token, config, seconds=5) as bot:
            return (await ask(bot, GetMe())).username
    except CannotRun as error:
        warn(str(error))
        return None
    except (NoAnswer, Refused):
        return None
