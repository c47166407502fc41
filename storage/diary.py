"""Loads what is taken, for `core` to find what is free."""

from datetime import date, datetime

from sqlalchemy import BindParameter, bindparam, select, union_all

from core.availability import Availability, Search
from core.booking import Origin, Status
from core.browsing import DayPage, day_page
from core.diary import Diary
from core.spans import DAY, Span
from core.studio import Studio
from storage.database import Source
from storage.tables import bookings, claims

_studio: BindParameter[int] = bindparam("studio")
_LAPSED = select(bookings.c.slot).where(
    bookings.c.studio == _studio, bookings.c.deadline <= bindparam("now"), bookings.c.status != Status.CONFIRMED
)
_OWN_HOLD = select(bookings.c.slot).where(
    bookings.c.person == bindparam("person"),
    bookings.c.studio == _studio,
    bookings.c.status == Status.HELD,
    bookings.c.origin == Origin.CLIENT,
)
_CLAIMS = select(claims.c.resource, claims.c.starts_at, claims.c.ends_at).where(
    claims.c.studio == _studio,
    claims.c.resource.in_(bindparam("resources", expanding=True)),
    claims.c.ends_at > bindparam("start"),
    claims.c.starts_at < bindparam("end"),
    claims.c.slot.not_in(union_all(_LAPSED, _OWN_HOLD)),
)


async def load(
    db: Source, studio: Studio, resources: set[str], span: Span, now: datetime, person: int | None = None
) -> Diary:
    """What stands in a person's way: neither what has lapsed, swept or not, nor their own hold."""
    values = {"studio": studio.number, "resources": list(resources), "now": now, "person": person}
    return Diary(await db.execute(_CLAIMS, values | span._asdict()))


async def availability(db: Source, search: Search, first: date, last: date, person: int | None = None) -> Availability:
    """The free starts from `first` to `last`. Other days must not be asked of the result."""
    resources = {key for options in search.studio.needs_of(search.service) for key in options}
    diary = await load(db, search.studio, resources, search.reach(first, last), search.now, person)
    return Availability(search, diary)


async def browse(db: Source, search: Search, wanted: date | None, person: int | None = None) -> DayPage | None:
    """A page of times. Two weeks usually fill it; only when they do not is the whole horizon read."""
    near = min(max(wanted or search.first_day, search.first_day) + 14 * DAY, search.last_day)
    page = day_page(await availability(db, search, search.first_day, near, person), wanted, near)
    if near == search.last_day or (page and page.later):
        return page
    return day_page(await availability(db, search, search.first_day, search.last_day, person), wanted, search.last_day)
