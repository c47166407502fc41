"""Posts updates to the bot's webhook, in order within each queue, and never beyond loopback."""

import asyncio
import re
from collections import deque
from datetime import datetime
from ipaddress import ip_address
from itertools import count

from aiohttp import ClientError, ClientSession, ClientTimeout, TCPConnector
from yarl import URL

from bot.fake_telegram.updates import Updates, kind_of
from bot.fake_telegram.wire import Json, Malformed

_SECOND = 0.01  # Telegram's pauses between retries, a hundred times faster
_LONGEST_PAUSE = 60


def is_loopback(url: URL) -> bool:
    try:
        return url.host == "localhost" or ip_address(url.host or "").is_loopback
    except ValueError:
        return False


def check_webhook(address: str, secret: str) -> None:
    try:
        url = URL(address)
    except ValueError:
        raise Malformed("invalid webhook URL specified") from None
    if not is_loopback(url):  # on loopback anything goes, as with a self-hosted Bot API server
        if url.scheme != "https":
            raise Malformed("bad webhook: An HTTPS URL must be provided for webhook")
        if url.port not in {80, 88, 443, 8443}:
            raise Malformed("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443")
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", secret):
        raise Malformed("secret token contains unallowed characters")


def queue_of(update: Json) -> tuple[str, int]:
    """Telegram keeps order only among one chat's messages, and among one person's taps."""
    kind = kind_of(update)
    return kind, update[kind].get("chat", update[kind].get("from", {})).get("id", 0)


class Webhook:
    def __init__(self, updates: Updates) -> None:
        self.url = ""
        self.secret = ""
        self.max_connections = 40
        self.last_error = ""
        self.last_error_at: datetime | None = None
        self.backends: list[str] = []
        self._updates = updates
        self._turns = count()
        self._queues: dict[tuple[str, int], deque[int]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._session: ClientSession | None = None

    def start(self, url: str, secret: str, max_connections: int) -> None:
        """Deliver from now on. Setting it again, as each worker does, leaves deliveries under way alone."""
        self.url, self.secret = url, secret
        if not self._session:
            self.max_connections = max(1, min(max_connections, 100))
            connector = TCPConnector(limit=self.max_connections)
            self._session = ClientSession(connector=connector, timeout=ClientTimeout(sock_read=60))
            for pending in self._updates.pending.values():
                self.offer(pending.update)

    async def stop(self) -> None:
        session, self._session, self.url = self._session, None, ""
        self._queues = {}
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if session:
            await session.close()

    def offer(self, update: Json) -> None:
        if not self._session:
            return
        key = queue_of(update)
        if key not in self._queues:
            self._queues[key] = deque()
            task = asyncio.create_task(self._work_through(self._session, key))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._queues[key].append(update["update_id"])

    async def _work_through(self, session: ClientSession, key: tuple[str, int]) -> None:
        queue = self._queues[key]
        while queue:
            await self._deliver(session, queue.popleft())
        del self._queues[key]

    async def _deliver(self, session: ClientSession, update_id: int) -> None:
        pause = 0
        while (pending := self._updates.pending.get(update_id)) and not self._updates.expired(pending):
            asked_pause = await self._post(session, pending.update)
            if asked_pause is None:
                break
            self.last_error_at = self._updates.now()
            await asyncio.sleep(max(pause, asked_pause) * _SECOND)
            pause = min(pause * 2 or 2, _LONGEST_PAUSE)
        self._updates.remove(update_id)

    async def _post(self, session: ClientSession, update: Json) -> int | None:
        """None once the update is accepted, or else the pause that the receiver asked for."""
        url = URL(self.url)
        if self.backends:
            url = URL(self.backends[next(self._turns) % len(self.backends)]).with_path(url.path).with_query(url.query)
        if not is_loopback(url):
            self.last_error = "The sandbox delivers only to loopback"
            return _LONGEST_PAUSE
        headers = {"X-Telegram-Bot-Api-Secret-Token": self.secret} if self.secret else {}
        try:
            async with session.post(url, json=update, headers=headers, allow_redirects=False) as response:
                await response.read()
        except (ClientError, TimeoutError) as error:
            self.last_error = f"Connection failed: {type(error).__name__}"
            return 0
        if 200 <= response.status < 300:
            return None
        self.last_error = f"Wrong response from the webhook: {response.status} {response.reason}"
        retry_after = response.headers.get("Retry-After", "")
        return int(retry_after) if retry_after.isdecimal() else 0
