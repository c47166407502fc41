"""Serves the demo's page on loopback, and obeys that page alone."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from datetime import date
from pathlib import Path
from socket import socket
from typing import Literal

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import TypeAdapter, ValidationError

from bot.demo.acts import Act, Gone
from bot.demo.show import Show
from bot.fake_telegram.files import DOWNLOAD_LIMIT
from core.studio.catalog import Value

_PAGE = Path(__file__).with_name("page")
_SHOW = web.AppKey("show", Show)
_ACT: TypeAdapter[Act] = TypeAdapter(Act)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

routes = web.RouteTableDef()
routes.static("/page", _PAGE)


class Restart(Value):
    language: Literal["en", "ru"]
    new_owner: bool = False


@asynccontextmanager
async def serve(listener: socket, day: date | None = None) -> AsyncIterator[Show]:
    """Run the demo for as long as the block does, beginning on `day` or else today."""
    show = Show(day)
    app = web.Application(middlewares=[_own_page_only, _refusals], client_max_size=2 * DOWNLOAD_LIMIT)
    app[_SHOW] = show
    app.add_routes(routes)
    app.on_response_prepare.append(_add_headers)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await show.begin("en")
        await web.SockSite(runner, listener).start()
        yield show
    finally:
        await runner.cleanup()
        await show.end()


@routes.get("/")
async def _index(_: web.Request) -> web.StreamResponse:
    return web.FileResponse(_PAGE / "index.html")


@routes.get("/frames")
async def _frames(request: web.Request) -> web.StreamResponse:
    """Server-sent events, which a browser reconnects to by itself."""
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    with suppress(ConnectionError):
        async with aclosing(request.app[_SHOW].frames()) as frames:
            async for frame in frames:
                await response.write(f"data: {json.dumps(frame)}\n\n".encode())
    return response


@routes.post("/act")
async def _act(request: web.Request) -> web.StreamResponse:
    return web.json_response(await request.app[_SHOW].perform(_ACT.validate_json(await request.read())))


@routes.post("/restart")
async def _restart(request: web.Request) -> web.StreamResponse:
    wish = Restart.model_validate_json(await request.read())
    await request.app[_SHOW].begin(wish.language, new_owner=wish.new_owner)
    return web.json_response({})


@routes.get("/files/{id}")
async def _file(request: web.Request) -> web.StreamResponse:
    file = request.app[_SHOW].stage.telegram.files.get(request.match_info["id"])
    if file is None:
        raise web.HTTPNotFound
    # Never its own type, or an uploaded page would run as ours. Browsers recognise pictures, sound and video.
    kind = "image/png" if file.kind == "photo" else "application/octet-stream"
    return web.Response(body=file.data, content_type=kind, headers={"Content-Disposition": "attachment"})


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site can post to loopback, or point its own name at it. It cannot forge either of these headers."""
    local = request.host.partition(":")[0] in ("127.0.0.1", "localhost")
    if not local or (request.method == "POST" and request.headers.get("Origin") != f"http://{request.host}"):
        raise web.HTTPForbidden(text="The demo answers only its own page, at 127.0.0.1 or localhost.")
    return await handler(request)


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Gone:
        raise web.HTTPGone(text=request.app[_SHOW].stage.sample.words["gone"]) from None
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors())
        raise web.HTTPBadRequest(text="\n".join(problems)) from None


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
