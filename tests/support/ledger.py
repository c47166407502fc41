"""What has to be true of the rows after any commit, checked without the code that wrote them."""

from collections import Counter, defaultdict
from itertools import combinations, pairwise

from sqlalchemy import select

from core.bookings.model import BLANK
from core.times.spans import FOREVER
from storage.db import tables

GIVEN_BACK = ("rejected", "cancelled", "expired")
ACTIVE = ("held", "pending", "awaiting_payment", "confirmed")


async def rows(db, table):
    return (await db.execute(select(table).order_by(*table.primary_key))).all()


async def check_books(db):
    claims, slots = await rows(db, tables.claims), await rows(db, tables.slots)
    bookings, events = await rows(db, tables.bookings), await rows(db, tables.events)
    kept = [booking for booking in bookings if booking.status not in GIVEN_BACK and not booking.released]
    _claims_never_overlap(claims)
    _seats_add_up(slots, kept)
    _claims_are_those_of_kept_bookings(claims, kept)
    _only_a_move_overlaps_and_only_what_it_replaces(kept)
    _nothing_is_confirmed_unpaid(bookings, await rows(db, tables.documents), await rows(db, tables.payments))
    _no_payment_is_forgotten(bookings, await rows(db, tables.passes), await rows(db, tables.payments))
    _credits_add_up(await rows(db, tables.passes), await rows(db, tables.ledger), bookings)
    _followers_wait_with_their_leader(bookings)
    _deals_agree_with_their_bookings(await rows(db, tables.deals), bookings)
    logged = {event.booking: event.data["status"] for event in events if event.booking}
    assert logged == {booking.id: booking.status for booking in bookings}


def _claims_never_overlap(claims):
    for one, other in combinations(claims, 2):
        if (one.studio, one.resource) == (other.studio, other.resource) and one.family != other.family:
            assert one.ends_at <= other.starts_at or other.ends_at <= one.starts_at, (one, other)


def _only_a_move_overlaps_and_only_what_it_replaces(kept):
    """The database lets the claims of one family overlap, so this is the code's to keep."""
    for one, later in combinations(kept, 2):
        if later.replaces == one.id:
            assert later.status in ("held", "pending"), (one, later)
        elif one.studio == later.studio and one.slot != later.slot and set(one.resources) & set(later.resources):
            apart = one.ends_at <= later.starts_at or later.ends_at <= one.starts_at
            assert apart or _pauses(one) or _pauses(later), (one, later)


def _pauses(booking):
    return [(booking.starts_at + since, booking.starts_at + until) for since, until in booking.terms.pauses]


def _seats_add_up(slots, kept):
    seats = Counter()
    for booking in kept:
        seats[booking.slot] += booking.seats
    for slot in slots:
        assert slot.taken == seats[slot.id] <= slot.seats, slot


def _claims_are_those_of_kept_bookings(claims, kept):
    claimed = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: claim.starts_at):
        claimed[claim.slot, claim.resource].append(claim)
    assert set(claimed) == {(booking.slot, resource) for booking in kept for resource in booking.resources}
    for booking in kept:
        for own in (claimed[booking.slot, resource] for resource in booking.resources):
            assert own[0].starts_at <= booking.starts_at < booking.ends_at <= own[-1].ends_at
            assert [(one.ends_at, other.starts_at) for one, other in pairwise(own)] in ([], _pauses(booking))


def _nothing_is_confirmed_unpaid(bookings, documents, payments):
    with_receipt = {document.booking for document in documents if document.kind == "receipt"}
    with_receipt |= {payment.booking for payment in payments if payment.provider_charge and not payment.spare}
    for booking in bookings:
        if booking.payable and booking.status in ("confirmed", "completed", "no_show"):
            assert booking.paid_at, booking
        # Erasure takes the documents, and staff may have named the booking anew since.
        erased = booking.name == BLANK or (booking.person is None and booking.origin != "staff" and not booking.deal)
        if booking.paid_at and booking.status not in GIVEN_BACK and not erased:
            assert booking.id in with_receipt, booking


def _no_payment_is_forgotten(bookings, passes, payments):
    """Money pays for something that stands, or is on the list of refunds, or has gone on to another booking."""
    by_id, pass_by_id = {booking.id: booking for booking in bookings}, {held.id: held for held in passes}
    paid_for = {payment.booking for payment in payments if not payment.spare and payment.paid_at}
    for payment in payments:
        is_real = bool(payment.paid_at or payment.receipts > payment.void_receipts)
        if payment.spare:
            is_off = True
        elif payment.pass_id:
            held = pass_by_id[payment.pass_id]
            is_off = held.state == "cancelled" and bool(held.remaining or not payment.paid_at)
        else:
            booking = by_id[payment.booking]
            is_off = booking.status in GIVEN_BACK or bool(booking.released and booking.deal)
            assert not booking.moved_to, payment
        assert bool(payment.refund) == (is_real and is_off), payment
        if payment.refund == "rebooked" and not payment.spare:
            assert any(heir.replaces == payment.booking for heir in bookings), payment
    assert {booking.id for booking in bookings if booking.paid_at and not booking.moved_to} <= paid_for


def _credits_add_up(passes, ledger, bookings):
    """What a pass was sold with is left or lapsed, reserved by a live booking, or used by one that is over."""
    had = Counter(credit.pass_id for booking in bookings for credit in booking.credits)
    for held in passes:
        entries = [entry for entry in ledger if entry.pass_id == held.id]
        sold = sum(entry.change for entry in entries if not entry.booking)
        assert 0 <= held.remaining == sum(entry.change for entry in entries) == sold - had[held.id], held
        assert sold <= held.terms.visits
    client_of = {held.id: held.client for held in passes}
    for booking in bookings:
        assert all(client_of[credit.pass_id] == booking.client for credit in booking.credits), booking
        assert len(booking.credits) <= booking.seats * len(booking.service.split("+")), booking
        if booking.status in GIVEN_BACK and booking.credits:  # only a late cancel uses them up
            assert (booking.reason, booking.phase) == ("client_asked", "confirmed"), booking
            assert not booking.moved_to, booking


def _followers_wait_with_their_leader(bookings):
    """A request that has no card of its own is decided with one that has."""
    leaders = {(b.id, b.series, b.client) for b in bookings if b.status == "pending" and not b.leader}
    for booking in bookings:
        if booking.status == "pending" and booking.leader:
            assert (booking.leader, booking.series, booking.client) in leaders, booking


def _deals_agree_with_their_bookings(deals, bookings):
    open_for = Counter(deal.client for deal in deals if deal.stage not in ("completed", "cancelled"))
    assert set(open_for.values()) <= {1}, open_for
    for deal in deals:
        attempts = [booking for booking in bookings if booking.deal == deal.id]
        active = sum(booking.status in ACTIVE for booking in attempts)
        sold = sum(booking.status == "completed" and not booking.released for booking in attempts)
        assert active <= (deal.stage == "booking"), (deal, attempts)
        assert sold == (deal.stage in ("sale", "completed")), (deal, attempts)
        assert deal.stage == "cancelled" or bool(attempts) == (deal.stage != "application"), (deal, attempts)
    assert all(booking.deal for booking in bookings if booking.ends_at == FOREVER and booking.requested_at)
