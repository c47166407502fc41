"""Posts the event log to studios' webhooks, signed by the Standard Webhooks scheme. Each tick wakes it."""

import asyncio
import json
import logging
from datetime import datetime

import aiohttp
from standardwebhooks import Webhook as Signer

from bot.clock import Clock
from bot.rounds import Rounds
from core.access import SYSTEM
from storage.actions import webhook_health
from storage.actions.action import Call
from storage.db.database import Database, Unavailable
from storage.exchange import webhooks
from storage.exchange.webhooks import Delivery

log = logging.getLogger(__name__)

AT_ONCE = 64
"""Requests to sound receivers, and as many again to failing ones, which therefore never crowd the others out."""
TIMEOUT_SECONDS = 10
REST_SECONDS = 0.1
"""After a failure, so that a long queue for a dead receiver does not keep the database busy."""


class Publisher(Rounds):
    def __init__(self, db: Database, clock: Clock, timeout: float = TIMEOUT_SECONDS) -> None:
        super().__init__()
        self._db, self._clock, self._timeout = db, clock, timeout
        self._sound: set[int] = set()
        self._failing: set[int] = set()

    async def start_due(self) -> bool:
        """Begin one request to each receiver that has something due. Says whether there was any."""
        started = False
        for receiver, failing in await webhooks.waited_for(self._db, self._clock.now()):
            in_hand = self._failing if failing else self._sound
            if len(in_hand) < AT_ONCE and receiver not in self._sound and receiver not in self._failing:
                in_hand.add(receiver)
                self.tasks.start(self._serve(receiver, in_hand))
                started = True
        return started

    async def _serve(self, receiver: int, in_hand: set[int]) -> None:
        try:
            if delivery := await webhooks.lease(self._db, receiver, self._clock.now()):
                await self._deliver(delivery)
                self.wake()
        except Unavailable:
            pass  # nothing is recorded, so the event is sent again
        finally:
            in_hand.remove(receiver)

    async def _deliver(self, delivery: Delivery) -> None:
        failure = await _post(delivery, self._clock.now(), self._timeout)
        if await webhook_health.record_try(
            Call(self._db, delivery.event.studio, self._clock.now(), SYSTEM), delivery, failure
        ):
            studio, host = delivery.event.data["studio"], delivery.webhook.host
            log.warning("%s: the webhook at %s is failing (%s), and will be tried again", studio, host, failure)
        if failure:
            await self._clock.sleep(REST_SECONDS)


async def _post(delivery: Delivery, now: datetime, seconds: float) -> str | None:
    """None on success. Else a status or a word, never the error's own text, which quotes the URL."""
    event, webhook = delivery.event, delivery.webhook
    body = json.dumps(event.payload()).encode()
    name = f"evt_{event.id}_{int(event.at.timestamp())}"  # the id alone comes round again after restoring a backup
    headers = {
        "content-type": "application/json",
        "user-agent": "Slotkeeper",
        "webhook-id": name,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(webhook.secret).sign(name, now, body),
    }
    try:
        async with (
            asyncio.timeout(seconds),
            aiohttp.request("POST", webhook.url, data=body, headers=headers, allow_redirects=False) as response,
        ):
            return None if 200 <= response.status < 300 else f"HTTP {response.status}"  # its body is never read
    except TimeoutError:
        return "timeout"
    except aiohttp.ClientSSLError:
        return "tls"
    except (aiohttp.ClientError, OSError, ValueError):
        return "unreachable"
