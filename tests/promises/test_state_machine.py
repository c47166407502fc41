"""Any sequence of the real actions keeps the books straight.

A new action is one more rule that calls `self.attempt`. A new fact about the rows goes into `tests/support/ledger.py`.
"""

import asyncio
import os
from collections import Counter
from datetime import timedelta
from itertools import count

import pytest
from hypothesis import Phase, seed, settings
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

from core.access import SYSTEM, Account
from core.bookings.documents import BookingDocument
from core.bookings.model import ACTIVE, REQUESTED, UNSERVED, Reason, Status
from core.errors import Refusal, RefusalCode
from core.money.payments import Refund
from core.notices import Topic
from core.schedule.availability import Search
from core.studio.studio_file import read_document
from core.times.spans import Span
from storage.actions import (
    classes,
    hold,
    own_booking,
    payment,
    review,
    setup,
    staff_booking,
    sweep,
    time_off,
    units,
    waitlist,
)
from storage.actions.action import Call
from storage.bookings import queries
from storage.chat import outbox
from storage.db import tables
from storage.db.database import Database
from storage.db.idempotency import Key
from storage.schedule import busy_times
from storage.studio import studios
from tests.support.ledger import check_books, rows
from tests.support.world import DAY, at, on_both

OWNER, AGENT = 1, 2
FLATS = ["flat-1", "flat-2", "flat-3", "flat-4"]
STUDIO = {
    "id": "lotus",
    "name": "Lotus",
    "timezone": "UTC",
    "staff": [{"id": OWNER, "role": "owner"}, {"id": AGENT, "role": "agent"}],
    "dates": {str(DAY): "10:00-16:00"},
    "rules": {"decide_within": "1h", "quiet": "off", "max_active": 3},
    "resources": {
        "anna": {"name": "Anna"},
        "boris": {"name": "Boris"},
        "yana": {"name": "Yana"},
        "hall": {"name": "Hall", "kind": "room"},
    }
    | {flat: {"name": flat, "kind": "unit"} for flat in FLATS},
    "programs": {"deposit": {"name": "Deposit", "price": 20, "reserve": "1h", "keeps": "2h"}},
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
        "dye": {
            "name": "Dye",
            "duration": 60,
            "approval": "auto",
            "programs": ["deposit"],
            "needs": [["anna", "boris"]],
        },
        "flats": {"name": "Flats", "approval": "auto", "programs": ["deposit"]},
    },
}
RUNS = settings(max_examples=4, stateful_step_count=30, phases=[Phase.generate])  # shrinking takes minutes
EXTRA = int(os.environ.get("EXTRA_BATCHES", "0"))
"""Set it for a longer search."""

people = st.integers(11, 14)
services = st.sampled_from(["cut", "spa", "quick", "yoga", "circle"])
flats = st.sampled_from(FLATS)
starts = st.integers(0, 7).map(lambda n: at("10:00") + n * timedelta(minutes=30))
sessions = st.sampled_from([at("11:00"), at("13:00")])
picks = st.integers(0, 20)


def with_some(*statuses):
    return precondition(lambda self: self.having(*statuses))


class Bookings(RuleBasedStateMachine):
    """What can happen to any booking. Each subclass keeps to a few more rules, so that a short run combines them."""

    REACHES = "booking.created booking.confirmed booking.cancelled booking.expired"
    """The events, and origins of bookings, that the runs have to reach, or they have shown nothing."""

    def __init__(self, run, db, reached):
        super().__init__()
        self.run, self.db, self.reached = run, db, reached
        self.now, self.serial, self.last, self.bookings = at("06:00"), count(), None, []
        run(self._empty())
        self.studio = run(setup.import_studio(db, SYSTEM, self.now, read_document(STUDIO)))

    async def _empty(self):
        async with self.db.writing() as connection:
            for table in reversed(tables.metadata.sorted_tables):
                await connection.execute(delete(table))

    def teardown(self):
        self.reached.update(b.origin for b in self.bookings)
        self.reached.update(event.type for event in self.run(rows(self.db, tables.events)))

    def attempt(self, action, person, *args, **kwargs):
        """Carry out an action as a person. Returns its result, or the code of its refusal."""
        key = Key(str(next(self.serial)))

        def deliver():
            return self.run(
                action(
                    Call(self.db, self.studio.number, self.now, Account(person, "Kim") if person else SYSTEM, key),
                    *args,
                    **kwargs,
                )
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

    @with_some(Status.HELD, Status.EXPIRED)
    @rule(n=picks)
    def request(self, n):
        self._send(self.pick(n, Status.HELD, Status.EXPIRED))

    def _send(self, held):
        """Send a request, or accept an offer."""
        self.attempt(hold.introduce, held.person, phone="+442079460123")
        self.attempt(hold.request, held.person, held.id)

    @with_some(*ACTIVE)
    @rule(n=picks, action=st.sampled_from([own_booking.cancel, hold.release]))
    def withdraw(self, n, action):
        mine = self.pick(n, *ACTIVE)
        self.attempt(action, mine.person, mine.id)

    @with_some(Status.PENDING, Status.EXPIRED)
    @rule(n=picks, yes=st.booleans())
    def decide(self, n, yes):
        asked = self.pick(n, Status.PENDING, Status.EXPIRED)
        action, *reason = (review.approve,) if yes else (review.reject, Reason.UNAVAILABLE)
        refused = isinstance(self.attempt(action, OWNER, asked.id, *reason), RefusalCode)
        assert refused == (asked.status is Status.EXPIRED)

    @with_some(*Status)
    @rule(n=picks)
    def cancel_as_staff(self, n):
        self.attempt(review.cancel, OWNER, self.pick(n, *Status).id, Reason.SPECIALIST_AWAY)

    @rule(minutes=st.sampled_from([5, 10, 60, 60]), swept=st.booleans())
    def wait(self, minutes, swept):
        if minutes:
            self.run(self.send_notices())
        self.now += timedelta(minutes=minutes)
        if swept:
            self.run(sweep.sweep(Call(self.db, self.studio.number, self.now, SYSTEM)))

    async def send_notices(self):
        """As the sender would: a request does not expire before its card has gone out."""
        while notices := await outbox.lease(self.db, self.now, 100):
            for notice in notices:
                if notice.topic is Topic.CARD:
                    await outbox.remove_drawn(self.db, notice, message=notice.booking, version=0)
                else:
                    await outbox.remove(self.db, notice)

    @precondition(lambda self: self.last)
    @rule()
    def redeliver(self):
        self.wait(0, swept=True)  # which any delivery would do
        before = self.read()
        self.last()
        assert self.read() == before

    @invariant()
    def the_books_are_straight_and_endings_are_final(self):
        self.run(check_books(self.db))
        self.studio = self.run(studios.load(self.db, self.studio.number))
        ended = {b.id: b.status for b in self.bookings if b.status not in ACTIVE}
        paid = {b.id for b in self.having(Status.AWAITING_PAYMENT) if b.receipt_at}  # and waiting for staff
        self.bookings = self.read()
        assert ended.items() <= {b.id: b.status for b in self.bookings}.items()
        assert not [b for b in self.bookings if b.status is Status.EXPIRED and b.id in paid]


class BusyTimes(Bookings):
    """What happens to visits, paid for or not."""

    @with_some(Status.CONFIRMED)
    @rule(n=picks, start=starts | sessions, send=st.booleans())
    def move(self, n, start, send):
        old = self.pick(n, Status.CONFIRMED)
        if (
            old.person
            and not isinstance(held := self.attempt(hold.hold_move, old.person, old.id, start), RefusalCode)
            and send
        ):
            self._send(held)

    @with_some(*REQUESTED)
    @rule(n=picks, start=starts | sessions, resource=st.sampled_from([None, "anna", "boris"]))
    def move_as_staff(self, n, start, resource):
        self.attempt(staff_booking.move, OWNER, self.pick(n, *REQUESTED).id, start, resource)

    @rule(resource=st.sampled_from([None, "anna", "anna", "boris"]), start=starts, hours=st.integers(1, 3))
    def fall_ill(self, resource, start, hours):
        span = Span(start, start + timedelta(hours=hours))
        self.attempt(time_off.block, OWNER, resource, span, (OWNER, next(self.serial)))
        caught = [b for b in self.read() if b.status in ACTIVE and b.visit.overlaps(span) and b.ends_at > self.now]
        assert all(b.rescue for b in caught if resource in (None, *b.resources))

    @precondition(lambda self: self.studio.time_off)
    @rule(n=picks)
    def reopen(self, n):
        self.attempt(time_off.unblock, OWNER, self.studio.time_off[n % len(self.studio.time_off)].id)


class Salon(BusyTimes):
    REACHES = "session.cancelled booking.moved booking.rejected hold.expired waitlist"

    @initialize()
    def begin_with_a_request_a_booking_and_seats(self):
        self.hold_a_time(11, "cut", at("10:00"), send=True)
        self.hold_a_time(12, "quick", at("12:00"), send=True)
        self.take_seats(13, at("11:00"), 2, send=True)

    @rule(person=people, service=services, start=starts, send=st.booleans())
    def hold_a_time(self, person, service, start, send):
        search = Search(self.studio, self.studio.service(service), self.now)
        listed = start in self.run(busy_times.availability(self.db, search, DAY, DAY, person)).on(DAY)
        held = self.attempt(hold.hold, person, service, start)
        if listed:
            assert held not in (RefusalCode.TAKEN, RefusalCode.NOT_OFFERED)
        if not isinstance(held, RefusalCode):
            assert listed or held in self.bookings
            if send:
                self._send(held)

    @rule(person=people, start=sessions, seats=st.integers(1, 4), send=st.booleans())
    def take_seats(self, person, start, seats, send):
        held = self.attempt(hold.hold, person, "yoga", start, another_seat=True)
        if not isinstance(held, RefusalCode):
            self.attempt(hold.set_seats, person, held.id, seats)
            if send:
                self._send(held)

    @rule(person=people, service=services, session=sessions, leave=st.sampled_from([False, False, True]))
    def join_waitlist(self, person, service, session, leave):
        place = self.attempt(waitlist.join, person, service, DAY, session=session if service == "yoga" else None)
        if leave and not isinstance(place, RefusalCode):
            self.attempt(waitlist.leave, person, place)

    @rule(start=sessions)
    def cancel_session(self, start):
        self.attempt(classes.cancel_session, OWNER, "yoga", start)
        assert not [b for b in self.read() if (b.service, b.starts_at) == ("yoga", start) and b.status in ACTIVE]

    @rule(service=services, start=starts, late=st.sampled_from([0, 7]))
    def enter(self, service, start, late):
        self.attempt(staff_booking.enter, OWNER, service, start + timedelta(minutes=late), "Walk-in")


class Money(Bookings):
    @with_some(Status.AWAITING_PAYMENT, *UNSERVED)
    @rule(n=picks, file=st.integers(0, 5), cash=st.booleans(), seen=st.booleans())
    def pay(self, n, file, cash, seen):
        billed = self.pick(n, Status.AWAITING_PAYMENT, *UNSERVED)
        if billed.requested_at:
            self._pay(billed, OWNER if cash else billed.person, file, seen=seen)

    def _pay(self, billed, payer, file, *, seen):
        self.attempt(payment.attach_receipt, payer, billed.id, (BookingDocument("file", str(file), is_photo=True),))
        if seen:
            self.attempt(payment.accept_payment, OWNER, billed.id)

    @with_some(Status.AWAITING_PAYMENT)
    @rule(n=picks, step=st.sampled_from(["accept", "doubt", "approve"]))
    def check_receipt(self, n, step):
        billed = self.pick(n, Status.AWAITING_PAYMENT)
        action, *why = {
            "accept": (payment.accept_payment,),
            "doubt": (payment.ask_another_receipt, "Blurred"),
            "approve": (review.approve,),
        }[step]
        refused = isinstance(self.attempt(action, OWNER, billed.id, *why), RefusalCode)
        assert refused == (step == "approve" or not billed.receipt_at)

    @precondition(lambda self: self.refunds())
    @rule(n=picks, start=starts, rebook=st.booleans())
    def refund_or_rebook(self, n, start, rebook):
        due = self.refunds()[n % len(self.refunds())]
        if not rebook:
            assert self.attempt(payment.settle_refund, OWNER, due.id).refund is Refund.SETTLED
        elif due.is_unit:
            self.attempt(units.rebook, OWNER, due.id)
        else:
            self.attempt(staff_booking.move, OWNER, due.id, start)

    def refunds(self):
        return [b for b in self.bookings if b.refund is Refund.DUE]

    def _bill(self, person, service, unit=None, start=None):
        held = self.attempt(hold.hold, person, service, start or self.now, unit)
        if not isinstance(held, RefusalCode):
            self._send(held)
        return held


class Deposits(BusyTimes, Money):
    REACHES = "booking.moved booking.displaced booking.refund_settled rescue"

    @initialize()
    def begin_with_one_paid_one_unchecked_and_one_unpaid(self):
        for person, time in (11, "10:00"), (12, "11:00"):
            self._pay(self._bill(person, "dye", start=at(time)), person, person, seen=person == 11)
        self._bill(13, "dye", start=at("12:00"))

    @rule(person=people, start=starts)
    def ask(self, person, start):
        self._bill(person, "dye", start=start)


class Sales(Money):
    REACHES = "booking.extended booking.unit_released deal.completed deal.cancelled"

    @initialize()
    def begin_with_one_booked_one_in_sale_and_one_reserved(self):
        for person, flat in zip((11, 12), FLATS, strict=False):
            self._pay(booked := self._bill(person, "flats", flat), person, person, seen=True)
        self.attempt(units.complete, OWNER, booked.id)
        self.reserve_for_a_buyer(AGENT, 1, FLATS[2])

    @rule(person=people, flat=flats)
    def reserve(self, person, flat):
        taken = any(flat in b.resources and not b.gave_back for b in self.bookings)
        held = self._bill(person, "flats", flat)
        assert isinstance(held, RefusalCode) if taken else held is not RefusalCode.UNIT_TAKEN

    @rule(person=st.sampled_from([OWNER, AGENT]), buyer=st.integers(1, 2), flat=flats)
    def reserve_for_a_buyer(self, person, buyer, flat):
        if not isinstance(deal := self.attempt(units.open_deal, person, "Buyer", f"+44207946000{buyer}"), RefusalCode):
            self.attempt(units.reserve, person, deal, "flats", flat)

    @with_some(Status.CONFIRMED)
    @rule(n=picks, complete=st.booleans())
    def extend_or_complete(self, n, complete):
        kept = self.pick(n, Status.CONFIRMED, Status.EXPIRED)
        action, *seen = (units.complete,) if complete else (units.extend, kept.extensions)
        assert self.attempt(action, AGENT, kept.id, *seen) is RefusalCode.NOT_ALLOWED
        assert isinstance(self.attempt(action, OWNER, kept.id, *seen), RefusalCode) == (kept.status is Status.EXPIRED)

    @with_some(Status.COMPLETED)
    @rule(n=picks, action=st.sampled_from([units.complete_deal, units.cancel_deal]))
    def close_sale(self, n, action):
        self.attempt(action, OWNER, self.pick(n, Status.COMPLETED).deal)

    @rule(n=picks, action=st.sampled_from([units.cancel_deal, units.complete_deal]))
    def close_any_deal(self, n, action):
        opened = sorted({b.deal for b in self.bookings if b.deal})
        self.attempt(action, OWNER, opened[n % len(opened)])


@pytest.mark.parametrize("machine", [Salon, Deposits, Sales])
@on_both
def test_the_books_stay_straight_whatever_is_done(database_url, machine):
    """Hypothesis leaves out some rules in each run, so runs go on until they have reached all that they should."""
    reached, wanted = Counter(), {*Bookings.REACHES.split(), *machine.REACHES.split()}
    with asyncio.Runner() as runner:
        db = Database(database_url)
        try:
            for batch in range(12 + EXTRA):
                run_state_machine_as_test(seed(batch)(lambda: machine(runner.run, db, reached)), settings=RUNS)
                if batch >= EXTRA and wanted <= set(reached):
                    break
        finally:
            runner.run(db.close())
    assert wanted <= set(reached)
