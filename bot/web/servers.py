"""The two web servers: the public one for Telegram and calendars, and a private one for metrics."""

import logging
import os
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from yarl import URL

from bot.app import App
from bot.config import WEBHOOK_PATH, CannotRun, Endpoint, Settings
from bot.web import feeds
from storage.db.database import Unavailable

log = logging.getLogger(__name__)

BODY_LIMIT = 1024**2
"""Many times the largest update: files come as ids."""


@asynccontextmanager
async def serving(app: App, settings: Settings) -> AsyncIterator[None]:
    """Listen wherever the settings ask, for as long as the block runs."""

    async def health(_: web.Request) -> web.Response:
        trouble = await app.trouble()
        return web.Response(status=503 if trouble else 200, text=f"{trouble or 'ok'}\n")

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(body=await app.metrics.report(), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    async with AsyncExitStack() as stack:
        if app.webhook and settings.public_url:
            public = [web.get("/healthz", health), web.post(WEBHOOK_PATH, app.webhook.receive)]
            public += feeds.routes(app.db, app.clock)
            # Some proxies pass PUBLIC_URL's path on, and some strip it.
            prefixes = {"", URL(settings.public_url).path.rstrip("/")}
            routes = [web.route(r.method, prefix + r.path, r.handler) for prefix in prefixes for r in public]
            await stack.enter_async_context(_listening("LISTEN", settings.listen, routes))
        if settings.metrics_listen:
            routes = [web.get("/healthz", health), web.get("/metrics", metrics)]
            await stack.enter_async_context(_listening("METRICS_LISTEN", settings.metrics_listen, routes))
        yield


@asynccontextmanager
async def _listening(setting: str, where: Endpoint, routes: Iterable[web.RouteDef]) -> AsyncIterator[None]:
    site = web.Application(client_max_size=BODY_LIMIT, middlewares=[_come_back_later])
    site.add_routes(routes)
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=1)  # a calendar's address is its password
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, *where).start()
        except OSError as error:
            why = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror or error
            raise CannotRun(f"{setting}: cannot listen on port {where.port} of {where.host}: {why}") from None
        yield
    finally:
        await runner.cleanup()


@web.middleware
async def _come_back_later(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Unavailable as error:
        log.warning("Answered 503, as the database is unavailable: %s", error)
        raise web.HTTPServiceUnavailable from None
    except ConnectionResetError:  # the caller hung up halfway through its request
        raise web.HTTPBadRequest from None
