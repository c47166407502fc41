"""What a worker counts, for Prometheus. No label names a person or a studio."""

from typing import Any

from aiogram import Bot
from aiogram.client.session.middlewares.base import NextRequestMiddlewareType
from aiogram.methods import Response, TelegramMethod
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from bot.clock import Clock
from storage.db.database import Database, Unavailable
from storage.maintenance import backlog

OUTCOMES = ("handled", "retried", "failed", "unreadable", "limited")


class Metrics:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        ours: dict[str, Any] = {"namespace": "slotkeeper", "registry": self._registry}
        self.updates = Counter("updates", "Updates, by what became of them.", ["outcome"], **ours)
        self.latency = Histogram("update_seconds", "From an update's arrival to its commit.", **ours)
        self.sender_failures = Counter("sender_failures", "Unexpected errors in sending notices.", **ours)
        self._calls = Counter("telegram_calls", "Bot API calls: ok, or their error.", ["method", "outcome"], **ours)
        self._due = Gauge("outbox_due", "Notices that are due and not yet sent.", **ours)
        self._age = Gauge("outbox_age_seconds", "How long the oldest of them has been due.", **ours)
        self._database_up = Gauge("database_up", "Whether the database answered this scrape.", **ours)
        for outcome in OUTCOMES:  # a series that appears only with its first failure hides that failure from rate()
            self.updates.labels(outcome)

    async def count_call(
        self, make_request: NextRequestMiddlewareType[Any], bot: Bot, method: TelegramMethod[Any]
    ) -> Response[Any]:
        """A middleware for the bot's session."""
        try:
            response = await make_request(bot, method)
        except Exception as error:
            self._calls.labels(method.__api_method__, type(error).__name__).inc()
            raise
        self._calls.labels(method.__api_method__, "ok").inc()
        return response

    async def report(self) -> bytes:
        now = self._clock.now()
        try:
            due, since = await backlog.notices(self._db, now)
        except Unavailable:
            self._database_up.set(0)
        else:
            self._database_up.set(1)
            self._due.set(due)
            self._age.set((now - (since or now)).total_seconds())
        return generate_latest(self._registry)
