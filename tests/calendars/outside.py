"""A calendar's server on loopback, and the bot's next look at it."""

import asyncio
import re
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.world import DAY

SECRET = "private-0f3c9a"
STAMP = f"{DAY:%Y%m%d}"


def calendar(*events, head=""):
    """Each event is its lines, with spaces between them. It gets a UID if it has none."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", *head.splitlines()]
    for number, event in enumerate(events):
        own = re.split(r" (?=[A-Z-]{3,}[:;])", event if "UID:" in event else f"UID:event-{number} {event}")
        lines += ["BEGIN:VEVENT", "SUMMARY:Dentist", *own, "END:VEVENT"]
    return "\r\n".join([*lines, "END:VCALENDAR", ""]).encode()


def busy(start, end, more=""):
    """An event on the studio's one open day, from `1000` to `1100`."""
    return f"DTSTART:{STAMP}T{start}00Z DTEND:{STAMP}T{end}00Z {more}".strip()


class Feed:
    """Answers with `body` and its ETag, or with whatever `answer` makes."""

    def __init__(self):
        self.body, self.answer, self.has_etag = calendar(), None, True
        self.requests, self.unchanged = [], 0
        self.open = asyncio.Event()
        self.open.set()

    def holds(self, *events):
        self.body = calendar(*events)

    async def handle(self, request):
        self.requests.append(request.raw_path)
        body = self.body
        await self.open.wait()
        if self.answer:
            return self.answer()
        etag = f'"{hash(body)}"'
        if request.headers.get("If-None-Match") == etag:
            self.unchanged += 1
            return web.Response(status=304)
        return web.Response(body=body, headers={"ETag": etag} if self.has_etag else {})


@asynccontextmanager
async def serving(host="127.0.0.1", tls=None):
    feed, app = Feed(), web.Application()
    app.router.add_get("/{path:.*}", feed.handle)
    server = TestServer(app, host=host)
    await server.start_server(ssl=tls, access_log=None)
    feed.port = server.port
    feed.url = str(server.make_url(f"/{SECRET}/basic.ics"))
    try:
        yield feed
    finally:
        feed.open.set()
        await server.close()


async def read(world, **later):
    """Let time pass, and wait until every calendar that is due has been read."""
    await world.advance(**later)
    await world.app.calendars.start_due()
    await world.app.calendars.tasks.finish()
    await world.settle()


async def connected(world, feed, **settings):
    """A studio whose operator has given Anna this calendar."""
    resources = {"anna": {"name": "Anna", "calendars": [feed.url]}} | settings.pop("resources", {})
    studio = await world.studio(resources=resources, **settings)
    await read(world)
    return studio


async def offered(studio, service="Haircut"):
    visitor = await studio.visitor("Looker")
    await visitor.tap(service)
    return [int(time[:2]) for time in visitor.times]
