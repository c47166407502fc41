"""A time is never sold twice, twice is once, and nobody reaches what is not theirs. Crashes have their own file."""

import asyncio
import copy
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import text, update
from sqlalchemy.exc import IntegrityError

from bot.chat.taps.booking import Again, Cancel, Confirm, Detail, ForMe, Open, Release
from bot.chat.taps.review import Approve, Card, End, Keep, Requests
from core.access import SYSTEM, Account
from core.bookings.model import Reason
from core.errors import Refusal, RefusalCode
from storage.actions import hold, own_booking, review, staff_booking, sweep
from storage.db import tables
from storage.db.database import Database
from tests.support.ledger import check_books, rows
from tests.support.world import START, at, on_both


@pytest.fixture
async def rival(studio):
    """Makes calls that share no connection and no lock in memory, as if each came from a process of its own."""
    async with AsyncExitStack() as stack:

        def call(person=None, now=START):
            db = Database(studio.world.database_url)
            stack.push_async_callback(db.close)
            return replace(studio.call(by=Account(person, f"Person {person}") if person else SYSTEM), db=db, now=now)

        yield call
    await check_books(studio.world.db)


async def race(*actions):
    """What each came to: its result, or the code of its refusal."""

    async def outcome(action):
        try:
            return await action
        except Refusal as refusal:
            return refusal.code

    return await asyncio.gather(*map(outcome, actions))


@on_both
async def test_of_ten_connections_that_want_overlapping_times_one_wins(studio, rival):
    wishes = [("haircut", at("11:00")), ("colour", at("10:00")), ("colour", at("11:00"))]
    outcomes = await race(*(hold.hold(rival(n + 1), *wishes[n % 3]) for n in range(10)))
    assert outcomes.count(RefusalCode.TAKEN) == 9
    assert len(await studio.active()) == 1


@on_both
async def test_a_race_for_any_specialist_fills_each_once(studio, rival):
    studio.file["resources"]["boris"] = {"name": "Boris"}
    await studio.save()
    holds = [hold.hold(rival(n + 1), "haircut", at("10:00")) for n in range(3)]
    await race(*holds, *(staff_booking.enter(rival(), "haircut", at("10:30"), "Walk-in") for _ in range(2)))
    assert sorted(b.resources for b in await studio.bookings()) == [("anna",), ("boris",)]


@on_both
async def test_of_ten_visitors_who_tap_one_time_nine_are_told_that_it_is_taken(world, studio):
    visitors = [await studio.visitor(f"Visitor {n}") for n in range(10)]
    for visitor in visitors:
        await visitor.tap("Haircut")
    for visitor in visitors:
        visitor.press(visitor.find("10:00"))
        visitor.user.share_contact(visitor.phone)
    await world.settle()
    outcomes = [(bool(v.saw("has just been taken")), bool(v.saw("Request received"))) for v in visitors]
    assert sorted(outcomes) == [(False, True)] + [(True, False)] * 9
    assert len(await studio.bookings()) == 1


@on_both
async def test_two_approvals_at_once_confirm_once_and_a_request_blocks_its_time(world, studio, rival):
    vera = await studio.request()
    *approvals, other = await race(
        review.approve(rival(studio.owner.id), 1),
        review.approve(rival(studio.admin.id), 1),
        hold.hold(rival(5), "haircut", at("10:00")),
    )
    await world.advance()
    assert (approvals.count(RefusalCode.WRONG_STATUS), other) == (1, RefusalCode.TAKEN)
    assert len(vera.saw("is confirmed")) == 1


@pytest.mark.parametrize("order", [1, -1])
@on_both
async def test_approve_against_cancel_always_ends_cancelled(world, studio, rival, order):
    vera = await studio.request()
    await race(*[review.approve(rival(studio.admin.id), 1), own_booking.cancel(rival(vera.id), 1)][::order])
    await world.advance(days=2, hours=2)
    assert [b.status for b in await studio.bookings()] == ["cancelled"]
    assert "is cancelled" in vera.text
    assert "Cancelled by the client" in studio.card().text


@pytest.mark.parametrize("order", [1, -1])
@on_both
async def test_approve_against_expiry_has_one_outcome_and_the_client_hears_that_one(world, studio, rival, order):
    vera = await studio.request()
    deadline = START + timedelta(hours=24)
    approval = review.approve(rival(studio.admin.id, deadline - timedelta(seconds=1)), 1)
    await race(*[approval, sweep.sweep(rival(now=deadline)), sweep.sweep(rival(now=deadline))][::order])
    await world.move_to(deadline)
    [ending] = [event.type for event in await studio.events()][2:]
    heard = len(vera.saw("is confirmed")), len(vera.saw("didn’t answer in time"))
    assert heard == {"booking.confirmed": (1, 0), "booking.expired": (0, 1)}[ending]


@on_both
async def test_a_request_past_its_deadline_cannot_be_approved_even_before_the_sweep(world, studio):
    vera = await studio.request()
    world.clock.moment += timedelta(hours=24)
    assert "Nobody answered in time" in await studio.admin.tap("Approve")
    await world.advance()
    assert "didn’t answer in time" in vera.text


@on_both
async def test_the_database_itself_refuses_an_overlap_an_empty_claim_and_a_seat_too_many(world, studio):
    await studio.request("Vera", "10:00")
    await studio.request("Kim", "11:00")
    claims = tables.claims
    forbidden = [
        ("claims_never_overlap", update(claims).where(claims.c.slot == 2).values(starts_at=at("10:59"))),
        (
            "claims_never_overlap",
            text(
                "INSERT INTO claims (studio, slot, family, resource, starts_at, ends_at) "
                "SELECT studio, 2, 2, resource, starts_at, ends_at FROM claims WHERE slot = 1"
            ),
        ),
        ("claims_take_time", text("UPDATE claims SET ends_at = starts_at")),
        ("seats_add_up", text("UPDATE slots SET taken = seats + 1")),
        ("seats_add_up", text("UPDATE slots SET taken = -1")),
        ("endings_have_reasons", text("UPDATE bookings SET status = 'cancelled', deadline = NULL")),
        ("(?i)foreign key", text("DELETE FROM slots")),
    ]
    for guard, statement in forbidden:
        with pytest.raises(IntegrityError, match=guard):
            async with world.db.writing() as connection:
                await connection.execute(statement)
    await check_books(world.db)


@on_both
async def test_redelivered_updates_do_nothing_more_even_after_a_restart(world, studio):
    vera = await studio.visitor()
    await vera.tap("Haircut")
    updates = [await vera.does(vera.press(vera.find("10:00")))]
    updates += [await vera.does(vera.press(vera.find("Comment"))), await vera.say("Fringe"), await vera.share_contact()]
    updates += [await vera.does(studio.admin.press(studio.admin.find("Approve")))]
    await vera.tap("Cancel", "Yes", "Pick another time", "12:00", "Change name")
    before = await studio.bookings(), await studio.events(), list(studio.group.sent)

    await world.restart()
    for again in updates:
        await vera.does(world.telegram.push(again))
    assert (await studio.bookings(), await studio.events(), studio.group.sent) == before


@on_both
async def test_the_same_tap_id_with_other_data_is_refused(world, studio):
    vera = await studio.visitor()
    await vera.tap("Haircut")
    _, noon = vera.find("12:00")
    again = copy.deepcopy(await vera.does(vera.press(vera.find("10:00"))))
    again["callback_query"]["data"] = noon.data
    await vera.does(world.telegram.push(again))
    assert "tap again" in world.telegram.answers[again["callback_query"]["id"]].text
    assert await studio.active() == [("Vera", "10:00", "held")]


@on_both
async def test_every_double_tap_is_one_step(world, studio):
    async def twice(person, label):
        target = person.find(label)
        person.press(target)
        await person.does(person.press(target))

    vera = await studio.visitor()
    await twice(vera, "Haircut")
    await twice(vera, "10:00")
    vera.user.share_contact(vera.phone)
    await vera.share_contact()
    await twice(studio.admin, "Approve")
    await twice(vera, "Cancel")
    await twice(vera, "Yes")
    steps = ["hold.placed", "booking.created", "booking.confirmed", "booking.cancelled"]
    assert [event.type for event in await studio.events()] == steps
    assert sum("is confirmed" in text for text in vera.sent) == 1
    assert len(studio.group.sent) == 2
    assert world.telegram.unanswered == set()


async def test_two_people_with_one_phone_are_not_duplicates(studio):
    for name, time in ("Vera", "10:00"), ("Kim", "11:00"):
        visitor = await studio.visitor(name)
        await visitor.tap("Haircut", time)
        await visitor.say("020 7946 0123")
    assert await studio.active() == [("Vera", "10:00", "pending"), ("Kim", "11:00", "pending")]


@on_both
async def test_no_button_shows_or_changes_a_booking_of_someone_else(world, studio):
    other = await world.studio()
    await studio.request("Vera", "10:00")
    await (await studio.visitor("Vera")).tap("Haircut", "12:00")
    before = await rows(world.db, tables.bookings)
    stranger = other.owner.private
    await stranger.say(f"/start {studio.id}")
    taps = [Requests(studio=studio.number)]
    for number, booking_id in (studio.number, 1), (studio.number, 2), (other.number, 1), (999, 1):
        ref = {"studio": number, "booking": booking_id}
        taps += [kind(**ref) for kind in (Open, Release, Confirm, ForMe, Again, Card, Approve, Keep)]
        taps += [Cancel(**ref, sure=True), Detail(**ref, field="comment"), End(**ref, how="reject")]
        taps += [End(**ref, how="cancel", reason=Reason.UNAVAILABLE)]
    queries = [stranger.user.press(stranger.last, tap.pack())["callback_query"]["id"] for tap in taps]
    await world.settle()
    assert all(world.telegram.answers[query].alert for query in queries)
    assert not stranger.saw("Vera")
    assert await rows(world.db, tables.bookings) == before


async def test_a_card_is_not_shown_in_another_group_even_to_staff(world, studio):
    await studio.request()
    elsewhere = world.telegram.group(-600)
    await studio.admin.does(studio.admin.user.say(f"/help@{world.telegram.username}", elsewhere))
    for tap in Card(studio=studio.number, booking=1), Requests(studio=studio.number):
        await studio.admin.does(studio.admin.user.press(elsewhere.messages[-1], tap.pack()))
    assert len(elsewhere.shown) == 1


@on_both
async def test_studios_share_neither_times_nor_clients(world, studio):
    other = await world.studio(name="Birch Barbers")
    vera = await studio.request()
    await vera.say(f"/start {other.id}")
    await vera.tap("Haircut", "10:00")
    assert "share your phone" in vera.text
    await vera.share_contact()
    assert await studio.active() == await other.active() == [("Vera", "10:00", "pending")]
    assert len(studio.group.sent) == len(other.group.sent) == 1
