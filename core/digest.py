"""When the day's list goes to the staff chat by itself."""

from datetime import UTC, datetime, timedelta

from core.catalog import Catalog
from core.spans import DAY, instant

STALE_AFTER = timedelta(hours=2)
"""A digest that is this late, because the bot was down, is left out."""

_NEVER = datetime(9000, 1, 1, tzinfo=UTC)


def next_digest(studio: Catalog, after: datetime) -> datetime:
    if studio.digest is None:
        return _NEVER
    day = studio.day_of(after)
    todays = instant(day, studio.digest, studio.zone)
    return todays if todays > after else instant(day + DAY, studio.digest, studio.zone)
