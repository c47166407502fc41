"""Reads each outside calendar when it is due, under a lease and outside any transaction. Each tick wakes it."""

import asyncio
import logging
from collections import Counter

from bot.clock import Clock
from bot.offload import offload
from bot.outside.fetch import Network, Validators, fetch
from bot.rounds import Rounds
from core.access import SYSTEM
from core.errors import Refusal
from core.exchange.ical.busy import read_busy
from core.exchange.ical.outcomes import Busy, Failure, Unreadable
from core.exchange.ical.sieve import Sieve
from core.schedule.outside import Version, window
from core.studio.model import Studio
from core.times.spans import Span
from storage.actions import outside
from storage.actions.action import Call
from storage.db.database import Database, Unavailable
from storage.exchange import calendars, outside_calendars
from storage.exchange.outside_calendars import Lease
from storage.schedule import outside_times
from storage.studio import studios

log = logging.getLogger(__name__)

AT_ONCE, AT_ONCE_IN_STUDIO = 12, 3
SECONDS, MEGABYTES = 20, 400
"""For working out one calendar's busy times."""


class CalendarReader(Rounds):
    def __init__(self, db: Database, clock: Clock) -> None:
        super().__init__()
        self._db, self._clock = db, clock
        self.network = Network()
        self._in_hand: dict[int, int] = {}
        self._has_begun, self._beginning = False, asyncio.Lock()
        self._expanding = asyncio.Lock()  # one at a time, which leaves a process for the pictures that people wait for

    async def start_due(self) -> None:
        """Begin on those that are due, as far as there is room. At a start, all are."""
        async with self._beginning:
            if not self._has_begun:
                await outside_calendars.make_all_due(self._db, self._clock.now())
                self._has_begun = True
        due = await outside_calendars.due(self._db, self._clock.now())
        in_studio = Counter(self._in_hand.values())
        for calendar, studio in due:
            if calendar not in self._in_hand and len(self._in_hand) < AT_ONCE and in_studio[studio] < AT_ONCE_IN_STUDIO:
                self._in_hand[calendar] = studio
                in_studio[studio] += 1
                self.tasks.start(self._serve(calendar))

    async def _serve(self, calendar: int) -> None:
        try:
            if lease := await outside_calendars.lease(self._db, calendar, self._clock.now()):
                studio = await studios.load(self._db, lease.studio)
                try:
                    await self._record(lease, *await self._read(studio, lease))
                except Unreadable as unreadable:
                    await self._record_failure(studio, lease, unreadable.failure)
                self.wake()
        except Unavailable:
            pass  # it is read again when its lease has run out
        except Exception:
            log.exception("Outside calendar %d could not be dealt with", calendar)
        finally:
            del self._in_hand[calendar]

    async def _read(self, studio: Studio, lease: Lease) -> tuple[Version, Busy | None]:
        """A calendar's version, and its busy times unless its events are as they were.

        No copy of the file is kept. So each day it is asked for unconditionally, to follow its rules a day further.
        """
        span = window(studio, self._clock.now())
        basis, sieve = f"{studio.timezone} {span.start.isoformat()}", Sieve(span.start.date())
        known = lease.version if lease.version and lease.version.basis == basis else Version(basis, "")
        validators = await fetch(self.network, lease.calendar, Validators(known.etag, known.modified), sieve)
        if validators is None:
            return known, None
        ours = await calendars.own_among(self._db, studio, sieve.uids)
        version = Version(basis, sieve.digest(without=ours), *validators)
        if version.digest == known.digest:
            return version, None
        return version, await self._expand(studio, sieve.text(without=ours), span)

    async def _expand(self, studio: Studio, text: bytes, span: Span) -> Busy:
        try:
            async with self._expanding:
                return await offload(
                    read_busy, text, studio.zone, span, studio=studio.number, seconds=SECONDS, megabytes=MEGABYTES
                )
        except Refusal:
            raise Unreadable(Failure.TOO_MANY) from None

    async def _record(self, lease: Lease, version: Version, busy: Busy | None) -> None:
        """What changes nothing for the studio is noted without its lock, which would spoil its kept pages."""
        has_changed = busy and busy.spans != (await outside_times.of(self._db, lease.calendar.id)).keys()
        if has_changed or lease.asked_by or lease.told:
            await outside.record_reading(self._call(lease), lease, version, busy)
        else:
            async with self._db.writing() as connection:
                skipped = busy.skipped if busy else None
                await outside_calendars.note_reading(connection, lease, version, skipped, self._clock.now())

    async def _record_failure(self, studio: Studio, lease: Lease, failure: Failure) -> None:
        if not lease.failing_since:
            log.warning("%s: outside calendar %d cannot be read (%s)", studio.id, lease.calendar.id, failure)
        call = self._call(lease)
        if lease.asked_by or lease.is_time_to_tell(call.now):
            await outside.record_failure(call, lease, failure)
        else:
            async with self._db.writing() as connection:
                await outside_calendars.note_failure(connection, lease, failure, call.now)

    def _call(self, lease: Lease) -> Call:
        return Call(self._db, lease.studio, self._clock.now(), SYSTEM)
