"""Any sequence of the real actions keeps the books straight.

A new action is one more rule that calls `self.attempt`. A new fact about the rows goes into `tests/ledger.py`.
"""

import asyncio
from collections import Counter
from datetime import timedelta
from itertools import count

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import delete

from core.access import Actor
from core.availability import Search
from core.booking import ACTIVE, Origin, Reason, Status
from core.errors import Code, Refusal
from core.studio_file import read_document
from storage import diary, queries, studios, tables
from storage.actions import booking, classes, entry, hold, review, setup, sweep, waitlist
from storage.actions.action import Call
from storage.database import Database
from storage.keys import Key
from tests.ledger import check_books
from tests.world import DAY, at

OWNER = 1
STUDIO = {
    "id": "lotus",
    "name": "Lotus",
    "timezone": "UTC",
    "staff": [{"id": OWNER, "role": "owner"}],
    "dates": {str(DAY): "10:00-16:00"},
    "rules": {"decide_within": "1h", "quiet": "off", "max_active": 3},
    "resources": {
        "anna": {"name": "Anna"},
        "boris": {"name": "Boris"},
        "yana": {"name": "Yana"},
        "hall": {"name": "Hall", "kind": "room"},
    },
    "services": {
        "cut": {
            "name": "Cut",
            "duration": 45,
            "buffer_after": 15,
            "needs": [["anna", "boris"]],
            "by": {"boris": {"duration": 60}},
        },
        "spa": {"name": "Spa", "duration": 90, "buffer_before": 10, "needs": [["anna", "boris"], ["hall"]]},
        "quick": {"name": "Quick", "duration": 30, "approval": "auto", "needs": [["anna"]]},
        "yoga": {
            "name": "Yoga",
            "duration": 60,
            "seats": 3,
            "starts": {"thu": "11:00, 13:00"},
            "needs": [["yana"], ["hall"]],
        },
        "circle": {"name": "Circle", "duration": 60, "seats": 2, "approval": "auto", "needs": [["anna", "boris"]]},
    },
}
EXPECTED = {"hold.placed", "hold.released", "hold.expired"}
EXPECTED |= {f"booking.{step}" for step in ("created", "confirmed", "rejected", "cancelled", "expired", "moved")}
EXPECTED |= {"waitlist.joined", "session.cancelled", "offer", "companions"}
"""The events, and kinds of booking, that a run has to reach, or it has shown nothing."""

RUNS = settings(max_examples=20, stateful_step_count=30, phases=[Phase.generate])  # shrinking takes minutes

people = st.integers(11, 14)
services = st.sampled_from(list(STUDIO["services"]))
starts = st.integers(0, 7).map(lambda n: at("10:00") + n * timedelta(minutes=30))
sessions = st.sampled_from([at("11:00"), at("13:00")])
picks = st.integers(0, 20)


def with_some(*statuses):
    return precondition(lambda self: self.having(*statuses))


class Bookings(RuleBasedStateMachine):
    def __init__(self, run, db, reached):
        super().__init__()
        self.run, self.db, self.reached = run, db, reached
        self.now, self.serial, self.last, self.bookings = at("06:00"), count(), None, []
        run(self._empty())
        self.studio = run(setup.import_studio(db, read_document(STUDIO), self.now))

    async def _empty(self):
        async with self.db.writing() as connection:
            for table in reversed(tables.metadata.sorted_tables):
                await connection.execute(delete(table))

    def teardown(self):
        self.reached.update("offer" for b in self.bookings if b.origin is Origin.WAITLIST)
        self.reached.update("companions" for b in self.bookings if b.seats > 1)
        self.reached.update(event.type for event in self.run(queries.event_log(self.db, self.studio)))

    def attempt(self, action, person, *args, **kwargs):
        """Carry out an action as a person. Returns its result, or the code of its refusal."""
        key = Key(str(next(self.serial)))

        def deliver():
            return self.run(
                action(Call(self.db, self.studio.number, self.now, Actor(person, "Kim"), key), *args, **kwargs)
            )

        try:
            result = deliver()
        except Refusal as refusal:
            return refusal.code
        self.last = deliver
        return result

    def having(self, *statuses):
        return [b for b in self.bookings if b.status in statuses]

    def pick(self, n, *statuses):
        found = self.having(*statuses)
        return found[n % len(found)]

    def read(self):
        return self.run(queries.bookings_where(self.db, self.studio, self.now))

    @initialize()
    def begin_with_a_request_a_booking_and_seats(self):
        self.hold_a_time(11, "cut", at("10:00"), send=True)
        self.hold_a_time(12, "quick", at("12:00"), send=True)
        self.take_seats(13, at("11:00"), 2, send=True)

    @rule(person=people, service=services, start=starts, send=st.booleans())
    def hold_a_time(self, person, service, start, send):
        search = Search(self.studio, self.studio.service(service), self.now)
        listed = start in self.run(diary.availability(self.db, search, DAY, DAY, person)).on(DAY)
        held = self.attempt(hold.hold, person, service, start)
        if listed:
            assert held not in (Code.TAKEN, Code.NOT_OFFERED)
        if not isinstance(held, Code):
            assert listed or held in self.bookings
            if send:
                self._send(held)

    @rule(person=people, start=sessions, seats=st.integers(1, 4), send=st.booleans())
    def take_seats(self, person, start, seats, send):
        held = self.attempt(hold.hold, person, "yoga", start, another_seat=True)
        if not isinstance(held, Code):
            self.attempt(hold.set_seats, person, held.id, seats)
            if send:
                self._send(held)

    @with_some(Status.CONFIRMED)
    @rule(n=picks, start=starts | sessions, send=st.booleans())
    def move(self, n, start, send):
        old = self.pick(n, Status.CONFIRMED)
        if (
            old.person
            and not isinstance(held := self.attempt(hold.hold_move, old.person, old.id, start), Code)
            and send
        ):
            self._send(held)

    @with_some(Status.PENDING, Status.CONFIRMED)
    @rule(n=picks, start=starts | sessions, resource=st.sampled_from([None, "anna", "boris"]))
    def move_as_staff(self, n, start, resource):
        self.attempt(entry.move, OWNER, self.pick(n, Status.PENDING, Status.CONFIRMED).id, start, resource)

    @rule(person=people, service=services, session=sessions, leave=st.sampled_from([False, False, True]))
    def join_waitlist(self, person, service, session, leave):
        place = self.attempt(waitlist.join, person, service, DAY, session=session if service == "yoga" else None)
        if leave and not isinstance(place, Code):
            self.attempt(waitlist.leave, person, place)

    @rule(start=sessions)
    def cancel_session(self, start):
        self.attempt(classes.cancel_session, OWNER, "yoga", start)
        assert not [b for b in self.read() if (b.service, b.starts_at) == ("yoga", start) and b.status in ACTIVE]

    @with_some(Status.HELD, Status.EXPIRED)
    @rule(n=picks)
    def request(self, n):
        self._send(self.pick(n, Status.HELD, Status.EXPIRED))

    def _send(self, held):
        """Send a request, or accept an offer."""
        self.attempt(hold.introduce, held.person, phone="+442079460123")
        self.attempt(hold.request, held.person, held.id)

    @with_some(*ACTIVE)
    @rule(n=picks, action=st.sampled_from([booking.cancel, hold.release]))
    def withdraw(self, n, action):
        mine = self.pick(n, *ACTIVE)
        self.attempt(action, mine.person, mine.id)

    @with_some(Status.PENDING, Status.EXPIRED)
    @rule(n=picks, yes=st.booleans())
    def decide(self, n, yes):
        asked = self.pick(n, Status.PENDING, Status.EXPIRED)
        action, *reason = (review.approve,) if yes else (review.reject, Reason.UNAVAILABLE)
        refused = isinstance(self.attempt(action, OWNER, asked.id, *reason), Code)
        assert refused == (asked.status is Status.EXPIRED)

    @with_some(*Status)
    @rule(n=picks)
    def cancel_as_staff(self, n):
        self.attempt(review.cancel, OWNER, self.pick(n, *Status).id, Reason.SPECIALIST_AWAY)

    @rule(service=services, start=starts, late=st.sampled_from([0, 7]))
    def enter(self, service, start, late):
        self.attempt(entry.enter, OWNER, service, start + timedelta(minutes=late), "Walk-in")

    @rule(minutes=st.sampled_from([5, 10, 60]), swept=st.booleans())
    def wait(self, minutes, swept):
        self.now += timedelta(minutes=minutes)
        if swept:
            self.run(sweep.sweep(Call(self.db, self.studio.number, self.now)))

    @precondition(lambda self: self.last)
    @rule()
    def redeliver(self):
        self.last()
        assert self.read() == self.bookings

    @invariant()
    def the_books_are_straight_and_endings_are_final(self):
        self.run(check_books(self.db))
        self.studio = self.run(studios.load(self.db, self.studio.number))
        ended = {b.id: b.status for b in self.bookings if b.status not in ACTIVE}
        self.bookings = self.read()
        assert ended.items() <= {b.id: b.status for b in self.bookings}.items()


def test_claims_never_overlap_and_seats_add_up(database_url):
    reached = Counter()
    with asyncio.Runner() as runner:
        db = Database(database_url)
        try:
            run_state_machine_as_test(lambda: Bookings(runner.run, db, reached), settings=RUNS)
        finally:
            runner.run(db.close())
    assert set(reached) >= EXPECTED
