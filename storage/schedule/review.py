"""Serves the waitlist from the whole horizon, in short steps.

The search only reads, and holds up no writer. Each offer is then made in a transaction of its own, which looks again
and serves whoever has waited longer first. So it does no harm if the search is out of date, or another is under way.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, aclosing
from datetime import datetime

from sqlalchemy import ColumnElement

from core.bookings.model import Booking
from core.schedule.freed import Freed
from core.schedule.waitlist import is_automatic
from storage.db.database import Database
from storage.db.tables import entries
from storage.schedule import fits, offers
from storage.schedule.fits import Fit
from storage.studio import studios
from storage.transaction import Transaction

Begin = Callable[[], AbstractAsyncContextManager[Transaction]]

MOST_TRIES = 3
"""An entry whose time is taken from under it so often is left to the next review."""
FLAGS_AT_ONCE = 50


class Review:
    def __init__(self, db: Database, studio: int, now: datetime, begin: Begin) -> None:
        self._db, self._studio, self._now, self._begin = db, studio, now, begin
        self._tries = Counter[int]()
        self._staff_know = False
        self._due = Freed()

    async def run(self, due: Freed) -> None:
        """Serve the people who are due, or everyone, and then whoever comes due meanwhile."""
        while due:
            self._due = Freed()
            among = [] if due.anything else [entries.c.person.in_(due.people)]
            since: int | None = 0
            while since is not None:
                since = await self._pass(entries.c.id >= since, *among)
            due = self._due

    async def _pass(self, *among: ColumnElement[bool]) -> int | None:
        """Go down the queue. If the search proves out of date, returns the entry from which to search anew."""
        studio = await studios.load(self._db, self._studio)
        if not studio.alert_chats:
            return None
        matcher = await fits.anywhere(self._db, studio, self._now, *among)
        news: list[Fit] = []
        outdated = None
        async with aclosing(matcher.fits()) as found:
            async for fit in found:
                if not is_automatic(fit.search):
                    if fit.entry.flagged_for != fit.start:
                        news.append(fit)
                    continue
                made = await self._offer(fit)
                for offer in made:
                    matcher.note(offer)
                if not any(offer.entry == fit.entry.id for offer in made):
                    self._tries[fit.entry.id] += 1
                    outdated = fit.entry.id + (self._tries[fit.entry.id] >= MOST_TRIES)
                    break
        await self._flag(news)
        return outdated

    async def _offer(self, fit: Fit) -> list[Booking]:
        made = []
        async with self._begin() as tx:
            if tx.studio.revision == fit.search.studio.revision:
                made = await offers.serve_up_to(tx, fit.entry, fit.opening)
        self._due.include(tx.to_review)
        return made

    async def _flag(self, news: list[Fit]) -> None:
        for first in range(0, len(news), FLAGS_AT_ONCE):
            async with self._begin() as tx:
                if await offers.flag(tx, news[first : first + FLAGS_AT_ONCE]) and not self._staff_know:
                    await offers.tell_staff(tx)
                    self._staff_know = True
            self._due.include(tx.to_review)
