"""Telegram's side of a webhook, behind the turnstile: any worker may get the next update of any queue."""

import asyncio
import json
from contextlib import suppress
from types import SimpleNamespace

from bot.fake_telegram.webhook import Webhook, queue_of
from bot.telegram.webhook import SECRET_HEADER
from storage.db.database import Unavailable


class Deliveries(Webhook):
    def __init__(self, updates, random):
        super().__init__(updates)
        self._random, self._under_way = random, set()

    def start(self, url, secret, max_connections):
        self.url, self.secret = url, secret

    async def serve(self, receive, step):
        """Hand updates to one worker until it dies. Those that it had in hand then come again."""
        async with asyncio.TaskGroup() as posts:
            while True:
                async with step(self._next_in_line):
                    update = self._random.choice(self._next_in_line())
                    self._under_way.add(queue := queue_of(update))
                    post = posts.create_task(self._hand_over(receive, update))
                    post.add_done_callback(lambda _, queue=queue: self._under_way.remove(queue))

    def _next_in_line(self):
        first = {}
        for update_id, pending in list(self._updates.pending.items() if self.url else ()):
            if (queue := queue_of(pending.update)) in self._under_way:
                continue
            if self._updates.expired(pending):
                self._updates.remove(update_id)
            else:
                first.setdefault(queue, pending.update)
        return list(first.values())

    async def _hand_over(self, receive, update):
        async def read():
            return json.dumps(update).encode()

        with suppress(Unavailable):  # which the server answers with 503
            await receive(SimpleNamespace(headers={SECRET_HEADER: self.secret}, read=read))
            self._updates.remove(update["update_id"])
