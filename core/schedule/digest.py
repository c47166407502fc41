"""When the day's list goes to the staff chat by itself."""

from datetime import datetime, timedelta

from core.studio.catalog import Catalog
from core.times.spans import DAY, FOREVER, instant

STALE_AFTER = timedelta(hours=2)
"""A digest that is this late, because the bot was down, is left out."""


def next_digest(studio: Catalog, after: datetime) -> datetime:
    if studio.digest is None:
        return FOREVER
    day = studio.day_of(after)
    todays = instant(day, studio.digest, studio.zone)
    return todays if todays > after else instant(day + DAY, studio.digest, studio.zone)
