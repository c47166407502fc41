"""Serves the tutor's own calendar on loopback, so that the bot reads it as it would read Google's."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files

from aiohttp import web

from core.studio.document import Document


@asynccontextmanager
async def serving_calendar() -> AsyncIterator[str]:
    """Gives its address."""
    body = (files(__package__) / "samples" / "tutor.ics").read_bytes()

    async def send(_: web.Request) -> web.Response:
        return web.Response(body=body, content_type="text/calendar")

    app = web.Application()
    app.router.add_get("/tutor.ics", send)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/tutor.ics"
    finally:
        await runner.cleanup()


def with_calendar(studio: Document, address: str) -> Document:
    return studio | {"resources": {key: each | {"calendars": [address]} for key, each in studio["resources"].items()}}
