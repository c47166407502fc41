"""Boris's own calendar, which he keeps changing, and the checks that the bot follows it and sells nothing over it."""

from datetime import timedelta
from itertools import count

from aiohttp import web
from sqlalchemy import select

from storage.db import tables
from tests.simulation.audit import Broken
from tests.support.ledger import rows

SECRET = "boris-own-4f9"
_EVENT = "BEGIN:VEVENT\nUID:{}\nDTSTART:{:%Y%m%dT%H%M%SZ}\nDTEND:{:%Y%m%dT%H%M%SZ}\nEND:VEVENT\n"


class Outside:
    def __init__(self, run):
        self._run, self._serial = run, count()
        self._events, self._edited_at, self.status = {}, run.clock.now(), 200
        self._known, self._last_claim, self._leaks = set(), 0, []

    async def __aenter__(self):
        site = web.Application()
        site.router.add_get(f"/{SECRET}.ics", self._serve)
        self._runner = web.AppRunner(site, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/{SECRET}.ics"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _serve(self, _request):
        events = "".join(_EVENT.format(uid, *span) for uid, span in self._events.items())
        return web.Response(status=self.status, text=f"BEGIN:VCALENDAR\nVERSION:2.0\n{events}END:VCALENDAR\n")

    def edit(self):
        """Add an event within the salon's hours, or drop one."""
        random, now = self._run.random, self._run.clock.now()
        self._events, self._edited_at = {uid: span for uid, span in self._events.items() if span[1] > now}, now
        if self._events and random.random() < 0.4:
            return f"drops {self._events.pop(random.choice(list(self._events)))[0]}"
        weekday, hour = random.choice([(1, 10), (1, 11), (3, 16), (3, 17), (5, 23)])
        start = now.replace(hour=hour, minute=0, second=0) + timedelta(days=(weekday - now.weekday() - 1) % 7 + 1)
        self._events[next(self._serial)] = start, start + timedelta(minutes=random.choice([20, 90]))
        return f"adds {start}"

    def heal(self):
        self.status = 200

    def note_call(self, call):
        if SECRET in (getattr(call.method, "text", None) or ""):
            self._leaks.append(call.method.text)

    async def after_each_action(self):
        """Nobody but staff takes time that was known to be busy both before the action and after it."""
        if self._leaks:
            raise Broken("calendars", f"the address was shown:\n{self._leaks[0]}")
        before, self._known = self._known, await self._stored()
        claims, bookings = tables.claims.c, tables.bookings.c
        query = select(claims.id, claims.starts_at, claims.ends_at, bookings.origin, bookings.status)
        query = query.join(tables.bookings, bookings.slot == claims.slot)
        for claim in await self._run.db.execute(query.where(claims.id > self._last_claim, claims.resource == "boris")):
            self._last_claim = max(self._last_claim, claim.id)
            if claim.origin in ("client", "waitlist") and claim.status == "held" and before & self._known:
                if any(start < claim.ends_at and claim.starts_at < end for start, end in before & self._known):
                    raise Broken("calendars", f"{claim} was sold over one of {self._known}")
                self._run.audit.checked["holds beside busy times"] += 1

    async def when_calm(self):
        """A reading that came after the last edit has left just what the calendar holds."""
        now = self._run.clock.now()
        for calendar in await rows(self._run.db, tables.outside_calendars):
            if calendar.read_at and calendar.read_at > self._edited_at + timedelta(minutes=1):
                stored, served = (_minutes(spans, now) for spans in (await self._stored(), self._events.values()))
                if stored != served:
                    raise Broken("calendars", f"{await self._stored()} are stored, and {self._events} served")
                self._run.audit.checked["calendars"] += 1

    async def _stored(self):
        return {(row.starts_at, row.ends_at) for row in await rows(self._run.db, tables.outside_times)}


def _minutes(spans, now):
    every = (start + timedelta(minutes=n) for start, end in spans for n in range((end - start).seconds // 60))
    return {minute for minute in every if minute > now}
