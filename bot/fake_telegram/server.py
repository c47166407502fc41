"""The HTTP side of the Bot API: checks the token, reads the call, and answers or fails as ordered."""

import json
from inspect import isawaitable

from aiohttp import web

from bot.fake_telegram.failures import Failure
from bot.fake_telegram.files import MEGABYTE
from bot.fake_telegram.methods import METHODS
from bot.fake_telegram.state import State
from bot.fake_telegram.wire import Json, Malformed, Params, Refusal, Upload

_SPELLINGS = {name.lower(): name for name in METHODS}  # Telegram ignores a method's case


class Server:
    def __init__(self, telegram: State) -> None:
        self._telegram = telegram
        app = web.Application(client_max_size=64 * MEGABYTE)
        app.router.add_route("*", "/bot{token}/{method}", self._call)
        app.router.add_get("/file/bot{token}/{path}", self._download)
        # A poll whose bot has gone must end with its connection, as it does at Telegram.
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)

    async def start(self) -> str:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        return f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self) -> None:
        await self._runner.cleanup()

    async def _call(self, request: web.Request) -> web.Response:
        telegram = self._telegram
        if request.match_info["token"] != telegram.token:
            return _refuse(Refusal(401, "Unauthorized"))
        method = _SPELLINGS.get(request.match_info["method"].lower())
        if not method:
            telegram.malformed.append(f"{request.match_info['method']}: Not Found")
            return _refuse(Refusal(404, "Not Found"))
        params = await _read(request)
        telegram.calls[method] += 1
        fault = await telegram.faults.meet(method, params.chat_id)
        if not fault:
            return await self._apply(method, params)
        if fault.failure is Failure.BAD_GATEWAY:
            return web.Response(status=502, text="<html><h1>502 Bad Gateway</h1></html>", content_type="text/html")
        if fault.failure is Failure.DROP_AFTER:
            await self._apply(method, params)
        if fault.failure in {Failure.DROP_BEFORE, Failure.DROP_AFTER}:
            if request.transport:
                request.transport.abort()
            return web.Response()
        chat = telegram.chats.get(params.chat_id or 0)
        return _refuse(fault.refusal(chat.type if chat else "group"))

    async def _apply(self, method: str, params: Params) -> web.Response:
        try:
            result = METHODS[method](self._telegram, params)
            return web.json_response({"ok": True, "result": await result if isawaitable(result) else result})
        except Refusal as refusal:
            if isinstance(refusal, Malformed):
                self._telegram.malformed.append(f"{method}: {refusal.description} in {params.fields!r:.600}")
            return _refuse(refusal)

    async def _download(self, request: web.Request) -> web.Response:
        file = self._telegram.files.get(request.match_info["path"])
        if not file or self._telegram.local_files or request.match_info["token"] != self._telegram.token:
            return _refuse(Refusal(404, "Not Found"))
        return web.Response(body=file.data)


async def _read(request: web.Request) -> Params:
    params = Params(dict(request.query), {})
    body = await request.json() if request.content_type == "application/json" else await request.post()
    for name, value in body.items():
        if isinstance(value, web.FileField):
            with value.file:
                params.uploads[name] = Upload(value.filename, value.file.read())
        elif value is not None:
            params.fields[name] = value if isinstance(value, str) else json.dumps(value)
    return params


def _refuse(refusal: Refusal) -> web.Response:
    body: Json = {"ok": False, "error_code": refusal.code, "description": refusal.description}
    if refusal.parameters:
        body["parameters"] = refusal.parameters
    return web.json_response(body, status=refusal.code)
