"""Pages of free times, kept for as long as the database says that their days have not changed."""

import asyncio
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import lru_cache

from sqlalchemy import BindParameter, bindparam, exists, func, select

from core.bookings.model import Origin, Status
from core.schedule.availability import Search
from core.schedule.day_page import DayPage, day_page
from storage.db.database import Source
from storage.db.tables import bookings, studios
from storage.schedule.busy_times import survey, tally

KEPT = 1000
LOOKS = (timedelta(days=5), timedelta(days=21))
"""How far past the wanted day to read, before reading the whole horizon. The first is enough for a studio with room."""

_studio: BindParameter[int] = bindparam("studio")
_STATE = select(
    studios.c.writes,
    select(func.min(bookings.c.deadline))
    .where(bookings.c.studio == _studio, bookings.c.deadline > bindparam("now"))
    .scalar_subquery(),
    exists().where(
        bookings.c.person == bindparam("person"),
        bookings.c.studio == _studio,
        bookings.c.status == Status.HELD,
        bookings.c.origin == Origin.CLIENT,
    ),
).where(studios.c.number == _studio)


@dataclass
class _Kept:
    page: DayPage | None = None
    state: tuple[object, ...] = ()
    bounds: tuple[datetime, ...] = ()
    last: date = date.min
    claims: tuple[object, ...] | None = None
    """The tally of those up to the `last` day."""
    finding: asyncio.Lock = field(default_factory=asyncio.Lock)
    """A crowd that arrives together works the page out once."""


@lru_cache(maxsize=KEPT)
def _shelf(*key: object) -> _Kept:
    return _Kept()


async def browse(db: Source, search: Search, wanted: date | None, person: int | None) -> DayPage | None:
    """Every commit to a studio raises its `writes`, in whichever process, so a kept page never shows a taken time."""
    if search.wish or search.moving:  # nobody else is likely to ask the same
        return (await _find(db, search, wanted, person))[0]
    values = {"studio": search.studio.number, "now": search.now, "person": person}
    writes, next_deadline, holds_a_time = (await db.execute(_STATE, values)).one()
    if holds_a_time:  # which is free to them alone
        return (await _find(db, search, wanted, person))[0]
    service = search.service.id, search.service.duration
    kept = _shelf(search.studio.revision, service, search.resource, search.by_staff, search.client_zone, wanted)
    # Time frees and hides starts too: when a deadline passes, and as notice and horizon move over them.
    state, bounds = (writes, next_deadline), (_minute(search.earliest - timedelta.resolution), _minute(search.latest))
    async with kept.finding:
        if kept.bounds != bounds or (kept.state != state and await _is_touched(db, search, kept)):
            page, last = await _find(db, search, wanted, None)
            kept.claims = await _claims_behind(db, search, last, writes)
            kept.page, kept.last, kept.bounds = page, last, bounds
        kept.state = state
        return kept.page


async def _is_touched(db: Source, search: Search, kept: _Kept) -> bool:
    """Whether what has happened in the studio since may bear on the days that a page was worked out from."""
    return not kept.claims or kept.claims != (await tally(db, search, search.first_day, kept.last))[1]


async def _claims_behind(db: Source, search: Search, last: date, writes: int) -> tuple[object, ...] | None:
    """None where claims are not all that a page rests on, or a commit came while it was worked out."""
    if search.service.seats > 1 or search.studio.calendars:
        return None
    writes_now, claims = await tally(db, search, search.first_day, last)
    return claims if writes_now == writes else None


async def _find(db: Source, search: Search, wanted: date | None, person: int | None) -> tuple[DayPage | None, date]:
    """The page, and the last day that was read for it."""
    first, end, page = search.first_day, search.last_day, None
    if search.wish:  # its other days have nothing that suits, whatever is taken on them
        first = min(max(first, search.wish.first_day), end)
        end = max(min(end, search.wish.last_day), first)
    ends = {min(max(wanted or first, first) + look, end) for look in LOOKS} | {end}
    for last in sorted(ends):
        page = day_page(await survey(db, search, first, last, person), wanted, last)
        if page and page.later:
            break
    return page, last


def _minute(moment: datetime) -> datetime:
    return moment.replace(second=0, microsecond=0)
