"""The command that serves the browser demo."""

import asyncio
import errno
import os
import socket
from typing import Annotated

import typer

from bot.cli.console import fail
from bot.cli.serve import stop_on_signals
from bot.logs import start_logging
from bot.telegram.fast_import import load_aiogram

commands = typer.Typer()

USUAL_PORT = 8321

Port = Annotated[
    int | None, typer.Option(min=0, max=65535, metavar="N", help=f"By default {USUAL_PORT}, or else any free one.")
]


@commands.command()
def demo(port: Port = None) -> None:
    """Try the bot in a browser, with no token and no network."""
    with _listen(port) as listener:
        typer.echo("Setting up a sample studio…")
        start_logging()
        asyncio.run(_serve(listener))


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(0)
        fail(f"Cannot listen on port {port or USUAL_PORT}: {os.strerror(error.errno or 0)}. Try another with --port.")


async def _serve(listener: socket.socket) -> None:
    load_aiogram()
    from bot.demo.site import serve

    stop = stop_on_signals()
    async with serve(listener):
        typer.echo(f"Open http://127.0.0.1:{listener.getsockname()[1]}/ in a browser. Press Ctrl+C to stop.")
        await stop.wait()
