"""Looks an installation over, changing nothing and sending nothing."""

from collections.abc import AsyncIterator
from datetime import datetime

from bot.cli.checks import calendars, data, telegram
from bot.cli.checks.finding import Finding
from bot.config import Settings
from storage.db.database import Database


async def examine(db: Database, config: Settings, now: datetime) -> AsyncIterator[Finding]:
    async for finding in telegram.examine(db, config):
        yield finding
    async for finding in calendars.examine(db):
        yield finding
    async for finding in data.examine(db, now):
        yield finding
