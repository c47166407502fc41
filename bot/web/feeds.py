"""Serves calendar feeds. The token in the URL is the only key, since calendar apps cannot sign in."""

import asyncio

from aiohttp import web

from bot.clock import Clock
from bot.exports import ics
from bot.i18n import Words
from core.access import Account
from core.exchange.feeds import Feed
from storage.chat import people
from storage.db.database import Database
from storage.pacing import paced
from storage.studio import studios
from storage.views import staff
from storage.views.viewer import Viewer

_PRIVATE = {"Cache-Control": "private, no-store", "X-Robots-Tag": "noindex"}


def routes(db: Database, clock: Clock) -> list[web.RouteDef]:
    one_at_a_time = asyncio.Lock()  # however often feeds are fetched, the bot keeps its share of the processor

    async def serve(request: web.Request) -> web.Response:
        if not (feed := await staff.feed(db, request.match_info["token"])):
            raise web.HTTPNotFound
        async with one_at_a_time:
            body = await _write(db, clock, feed)
        return web.Response(body=body, content_type="text/calendar", charset="utf-8", headers=_PRIVATE)

    return [web.get("/calendar/{token:[0-9a-f]+}.ics", serve)]


async def _write(db: Database, clock: Clock, feed: Feed) -> bytes:
    studio, now = await studios.load(db, feed.studio), clock.now()
    words = Words.of(await people.find(db, feed.person), studio)
    found = await staff.appointments(Viewer(db, studio, Account(feed.person), now), feed.scope)
    parts = ics.for_staff(words, studio, ics.feed_title(words, studio, feed.scope), found, now)
    return b"".join([part async for part in paced(parts)])
