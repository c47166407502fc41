"""Looks an installation over, changing nothing and sending nothing."""

from collections.abc import AsyncIterator
from datetime import datetime

from bot.config import Settings
from bot.doctor import data, telegram
from bot.doctor.finding import Finding
from storage.database import Database


async def examine(db: Database, config: Settings, now: datetime) -> AsyncIterator[Finding]:
    async for finding in telegram.examine(db, config):
        yield finding
    async for finding in data.examine(db, now):
        yield finding
