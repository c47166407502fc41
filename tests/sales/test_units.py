"""Units and deals. The first part names each rule with its refusal; the second walks the chat."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from core.access import Account
from core.bookings.documents import BookingDocument
from core.bookings.model import Reason
from core.errors import Refusal, RefusalCode
from core.studio.mistakes import BadStudioFile
from core.studio.studio_file import read_document
from storage.actions import payment, review, sweep, units
from storage.bookings import deals
from storage.db.schema import open_database
from tests.support.world import LOTUS, START, on_both

RECEIPT = (BookingDocument("file", "fingerprint", is_photo=True),)


async def office(world, flats=(12, 14), **terms):
    return await world.studio(
        dates=None,
        resources={
            f"flat-{n}": {"name": f"Flat {n}", "kind": "unit", "price": 1000 * n, "description": "Sunny"} for n in flats
        },
        services={"flats": {"name": "Reserve a flat", "programs": ["standard"]}},
        programs={"standard": {"name": "Standard"} | terms},
    )


async def reserve(studio, unit="flat-12", deal=None, call=None):
    deal = deal or await units.open_deal(studio.call(), "Buyer", None)
    return await units.reserve(call or studio.call(), deal, "flats", unit)


async def booked(studio):
    return await review.approve(studio.call(), (await reserve(studio)).id)


async def refusal(action):
    with pytest.raises(Refusal) as refused:
        await action
    return refused.value.code


async def stage(studio, booking):
    return (await deals.find(studio.world.db, await studio.load(), booking.deal)).stage


async def test_a_free_unit_is_reserved_with_its_terms_and_one_event(world):
    studio = await office(world, price=500, reserve="2h")
    booking = await reserve(studio)
    assert (booking.status, booking.amount, booking.terms.price) == ("pending", 500, 12000)
    assert booking.deadline == START + timedelta(hours=2)
    [event] = [event for event in await studio.events() if event.booking]
    assert (event.type, event.data["start"], event.data["started_by"]) == ("booking.created", None, "staff")
    assert await stage(studio, booking) == "booking"


async def test_a_busy_unit_is_refused(world):
    studio = await office(world)
    await reserve(studio)
    assert await refusal(reserve(studio)) is RefusalCode.UNIT_TAKEN


@on_both
async def test_a_deal_with_an_active_booking_is_refused(world):
    studio = await office(world)
    first, other = await reserve(studio), await reserve(studio, "flat-14")
    await review.cancel(studio.call(), other.id, Reason.CLIENT_ASKED)
    assert await refusal(reserve(studio, "flat-14", first.deal)) is RefusalCode.DEAL_BUSY
    third = await reserve(studio, "flat-14")
    with pytest.raises(IntegrityError):
        async with world.db.writing() as connection:
            await connection.execute(text(f"UPDATE bookings SET deal = {first.deal} WHERE id = {third.id}"))


async def test_a_deal_in_the_wrong_stage_is_refused(world):
    studio = await office(world)
    booking = await units.complete(studio.call(), (await booked(studio)).id)
    assert await stage(studio, booking) == "sale"
    assert await refusal(reserve(studio, "flat-14", booking.deal)) is RefusalCode.WRONG_STAGE


async def test_confirming_unpaid_is_refused(world):
    studio = await office(world, price=500)
    booking = await booked(studio)
    await payment.attach_receipt(studio.call(), booking.id, RECEIPT)
    assert await refusal(review.approve(studio.call(), booking.id)) is RefusalCode.UNPAID


async def test_payment_without_a_receipt_is_refused(world):
    studio = await office(world, price=500)
    assert await refusal(payment.accept_payment(studio.call(), (await booked(studio)).id)) is RefusalCode.NO_RECEIPT


async def test_confirming_after_expiry_is_refused(world):
    studio = await office(world)
    booking = await reserve(studio)
    await world.settle()
    await world.move_unswept(booking.deadline)
    assert await refusal(review.approve(studio.call(), booking.id)) is RefusalCode.EXPIRED


@on_both
async def test_two_at_once_give_one_reservation(world):
    studio = await office(world)
    ours, theirs = [await units.open_deal(studio.call(), name, None) for name in "AB"]
    async with open_database(world.database_url) as other:
        both = reserve(studio, deal=ours), reserve(studio, deal=theirs, call=replace(studio.call(), db=other))
        results = await asyncio.gather(*both, return_exceptions=True)
    assert [result.code for result in results if isinstance(result, Exception)] == [RefusalCode.UNIT_TAKEN]
    assert len(await studio.active()) == 1


async def test_a_second_sweep_changes_nothing_and_adds_no_event(world):
    studio = await office(world)
    await world.move_unswept((await booked(studio)).deadline)
    await sweep.sweep(studio.call())
    once = await studio.bookings(), await studio.events()
    await sweep.sweep(studio.call())
    assert (await studio.bookings(), await studio.events()) == once
    assert (once[1][-1].type, once[1][-1].data["phase"]) == ("booking.expired", "confirmed")


async def test_cancelling_needs_a_reason_and_frees_the_unit(world):
    studio = await office(world)
    booking = await booked(studio)
    assert await refusal(review.cancel(studio.call(), booking.id, Reason.OTHER, " ")) is RefusalCode.NEEDS_REASON
    await review.cancel(studio.call(), booking.id, Reason.OTHER, "Changed their mind")
    assert (await reserve(studio, deal=booking.deal)).status == "pending"


@pytest.mark.parametrize("extend_first", [True, False])
@on_both
async def test_extend_racing_expiry_has_one_winner(world, extend_first):
    studio = await office(world)
    booking = await booked(studio)
    async with open_database(world.database_url) as other:
        extending = units.extend(replace(studio.call(), now=booking.deadline - timedelta(seconds=1)), booking.id, 0)
        expiring = sweep.sweep(replace(studio.call(), db=other, now=booking.deadline))
        results = await asyncio.gather(
            *((extending, expiring) if extend_first else (expiring, extending)), return_exceptions=True
        )
    outcomes = [event.type for event in await studio.events() if event.type in ("booking.extended", "booking.expired")]
    codes = [result.code for result in results if isinstance(result, Exception)]
    assert (outcomes, codes) in ((["booking.extended"], []), (["booking.expired"], [RefusalCode.EXPIRED]))


async def test_cancelling_a_deal_in_sale_frees_the_unit_and_owes_the_deposit_back(world):
    studio = await office(world, price=500)
    booking = await booked(studio)
    await payment.attach_receipt(studio.call(), booking.id, RECEIPT)
    await payment.accept_payment(studio.call(), booking.id)
    await units.complete(studio.call(), booking.id)
    assert await refusal(reserve(studio)) is RefusalCode.UNIT_TAKEN
    await units.cancel_deal(studio.call(), booking.deal)
    await reserve(studio)
    assert [(b.status, b.refund) for b in await studio.bookings()] == [("completed", "due"), ("pending", None)]


async def take(studio, name="Vera", flat="Flat 12"):
    person = await studio.visitor(name)
    await person.tap(flat)
    await person.share_contact()
    return person


async def test_the_board_shows_each_state_and_never_by_whom(world):
    studio = await office(world, flats=(1, 2, 3, 4))
    await take(studio, "Sold", "Flat 1")
    await studio.admin.tap("Approve", "Complete", "Yes", "Deal", "Mark as sold", "Yes")
    await take(studio, "Booked", "Flat 2")
    await studio.admin.tap("Approve")
    await take(studio, "Pending", "Flat 3")
    yan = await studio.visitor("Yan")
    states = [line for line in yan.text.splitlines() if line.startswith("Flat")]
    assert states == [
        "Flat 1 · £1,000 · sold",
        "Flat 2 · £2,000 · booked",
        "Flat 3 · £3,000 · reserved",
        "Flat 4 · £4,000 · available",
    ]
    assert [label for label in yan.buttons if "Flat" in label] == ["Flat 4"]
    await studio.admin.say("/units")
    assert "Flat 2 · £2,000 · booked · Booked" in studio.admin.text
    assert "right role" in await yan.tap((yan.last, studio.admin.find("Flat 4")[1]))


@on_both
async def test_a_thousand_units_are_leapt_through_and_searched(world):
    studio = await office(world, flats=range(1, 1001))
    vera = await studio.visitor()
    await vera.tap("»", "›")
    assert "Flat 111" in vera.buttons
    await vera.tap("Find")
    await vera.say("flat 77")
    assert vera.buttons[0] == "Flat 77"
    await vera.tap("Flat 77")
    assert [booking.resources for booking in await studio.bookings("held")] == [("flat-77",)]


async def test_both_sides_are_warned_and_a_double_tap_extends_once(world):
    studio = await office(world)
    vera = await take(studio)
    await studio.admin.tap("Approve")
    assert "kept for you until Thu 21 Jan, 09:00" in vera.text
    await world.advance(days=9)
    assert "ends soon" in vera.text
    assert "Extend or complete it" in studio.admin.text
    extend = studio.admin.find("Extend")
    await studio.admin.tap(extend, extend)
    assert "Kept until Sun 31 Jan, 09:00, extended once" in studio.card().text
    await world.advance(days=11)
    assert "Your booking has run out" in vera.text
    assert "term ran out" in studio.admin.text


async def test_a_visitor_has_one_deal_whose_timeline_spans_its_attempts(world):
    studio = await office(world)
    vera = await take(studio)
    cancel = vera.find("Cancel")
    await vera.say("/start")
    await vera.tap("Flat 14")
    assert "one at a time" in vera.text
    await vera.tap(cancel, "Yes", "See what’s available", "Flat 14", "Confirm")
    assert len({booking.deal for booking in await studio.bookings()}) == 1
    await studio.admin.tap("Deal")
    assert [line.partition(" · ")[2] for line in studio.admin.text.splitlines()[-4:]] == [
        "reserved · Flat 14",
        "cancelled · Flat 12",
        "reserved · Flat 12",
        "deal opened",
    ]


async def test_an_agent_reserves_and_cancels_their_own_in_private_and_decides_nothing(world):
    studio = await office(world)
    in_group, rival = await studio.hire("Agnes", "agent"), (await studio.hire("Rex", "agent")).private
    agnes = in_group.private
    await agnes.say("/units")
    await agnes.tap("Flat 12", "new client")
    await agnes.reply("Kim Lee 020 7946 0555")
    [booking] = await studio.bookings()
    assert (booking.origin, booking.name, booking.status) == ("agent", "Kim Lee", "pending")

    await in_group.say("/deals")
    assert "right role" in in_group.text
    assert "right role" in await in_group.tap("Approve")
    assert await refusal(units.cancel_deal(studio.call(by=Account(agnes.id)), booking.deal)) is RefusalCode.NOT_ALLOWED
    await rival.say("/units")
    assert "right role" in await rival.tap((rival.last, agnes.find("Cancel the reservation")[1]))
    assert not rival.saw("Kim")

    await studio.admin.tap("Approve")
    assert "Kept until" in agnes.sent[-1]
    await agnes.tap("Cancel the reservation", "client asked")
    assert await studio.active() == []


@pytest.mark.parametrize("close", [units.complete_deal, units.cancel_deal])
async def test_an_agent_hears_of_an_extension_and_of_how_the_sale_ends(world, close):
    studio = await office(world)
    agnes = (await studio.hire("Agnes", "agent")).private
    call = studio.call(by=Account(agnes.id))
    booking = await reserve(studio, deal=await units.open_deal(call, "Buyer", None), call=call)
    await review.approve(studio.call(), booking.id)
    await world.settle()
    for act, args in ((units.extend, (booking.id, 0)), (units.complete, (booking.id,)), (close, (booking.deal,))):
        before = len(agnes.sent)
        await act(studio.call(), *args)
        await world.settle()
        assert len(agnes.sent) == before + 1


async def test_a_late_payer_is_rebooked_into_the_same_unit_if_it_is_still_free(world):
    studio = await office(world, price=500)
    vera = await take(studio)
    await studio.admin.tap("Approve")
    await world.advance(minutes=61)
    await vera.does(vera.user.send_photo(b"receipt"))
    await studio.admin.tap("Rebook", "Payment received")
    assert [booking.status for booking in await studio.bookings()] == ["expired", "confirmed"]


@pytest.mark.parametrize(
    ("service", "key"),
    [
        ({"needs": [["anna"]]}, "duration"),
        ({"duration": "1h", "needs": [["flat"]]}, "duration"),
        ({"needs": [["flat"], ["anna"]]}, "needs"),
        ({"seats": 3}, "seats"),
        ({"programs": ["standrd"]}, "programs"),
    ],
)
def test_a_service_that_is_half_a_unit_is_a_mistake_in_the_file(service, key):
    resources = {"flat": {"name": "Flat", "kind": "unit"}, "anna": {"name": "Anna"}}
    with pytest.raises(BadStudioFile) as bad:
        read_document(LOTUS | {"id": "a", "resources": resources, "services": {"s": {"name": "S"} | service}})
    assert [mistake.key for mistake in bad.value.mistakes] == [f"services.s.{key}"]


async def test_a_sales_office_hears_nothing_of_visits_times_or_specialists(world):
    studio = await office(world)
    await reserve(studio)
    await world.settle()
    assert "visits" not in studio.card().text
    await studio.admin.tap("Reject")
    assert not [label for label in studio.admin.buttons if "specialist" in label or "time" in label]
    await studio.admin.say("/new")
    assert "/units" in studio.admin.text
