"""The bot's token: asking a newcomer for it, keeping it, and learning whose it is."""

import json
import re
import sys
from http.client import HTTPException
from pathlib import Path

import typer

from bot.cli.console import fail, warn
from bot.config import Settings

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
    """None without a token, or when Telegram does not answer. Asked directly, since aiogram takes seconds to load."""
    from urllib.request import urlopen

    if config.bot_token is None:
        return None
    server = (config.telegram_api_url or "https://api.telegram.org").rstrip("/")
    try:
        with urlopen(f"{server}/bot{config.bot_token.get_secret_value().strip()}/getMe", b"", timeout=5) as answer:
            return str(json.load(answer)["result"]["username"])
    except (OSError, HTTPException, ValueError, LookupError):
        return None
