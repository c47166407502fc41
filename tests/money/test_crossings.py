"""A pass, met with a visit's other charges, its deposit and its client's other visits."""

from datetime import timedelta

from core.bookings import bills
from core.bookings.model import Status
from storage.actions import passes
from tests.money.support import TOKEN, book, give, left, pay, salon, with_pass
from tests.support.world import DAY, LOTUS, at, on_sqlite

WEEKS = {"dates": {str(DAY + timedelta(weeks=n)): "10:00-15:00" for n in range(6)}}


async def takings(studio):
    await studio.owner.private.say("/figures")
    return studio.owner.private.text


@on_sqlite
async def test_other_services_and_a_discount_stay_when_a_visit_goes_on_a_pass_and_off_it(world):
    studio = await salon(world, services=LOTUS["services"])
    vera = await studio.confirmed()
    await world.move_to(at("11:00"))
    await studio.admin.tap("Came", "Another service", "Colouring", "As well", "Discount", "10")
    await give(studio, vera)
    await studio.admin.tap("Use the pass")
    assert "Charged: £102" in studio.card().text
    await studio.admin.tap("Another sum")
    await studio.admin.reply("70")
    await studio.admin.tap("More", "Give the visit back", near="#")
    [visit] = await studio.bookings()
    assert (bills.charged(visit), visit.closing.extras) == (105, ("Colouring",))


async def test_a_deposit_is_owed_back_once_a_pass_pays_in_its_place(world):
    studio = await salon(world, payment_token=TOKEN)
    vera = await studio.confirmed()
    await pay(vera)
    await give(studio, vera)
    await studio.admin.tap("Use the pass")
    assert vera.saw("£20 is not needed")
    await studio.admin.say("/refunds")
    assert any("£20" in label for label in studio.admin.buttons)
    await vera.tap("Cancel", "Yes")
    await studio.admin.say("/refunds")
    assert len(studio.admin.buttons) == 1
    assert await left(studio) == [10]


@on_sqlite
async def test_only_the_unused_visits_of_a_cancelled_pass_are_refunded(world):
    studio = await salon(world, payment_token=TOKEN, services=LOTUS["services"])
    vera = await studio.visitor()
    await vera.tap("Passes", "Buy")
    assert vera.saw("whose pass it is")
    await vera.say(vera.phone)
    await pay(vera)
    await book(studio, vera)
    await world.move_to(at("11:00"))
    await studio.admin.tap("Came", "Cancel the pass", "Yes", "Settle the refund")
    assert "£270 is left on a pass" in studio.admin.saw("is left on")[-1]
    await studio.admin.tap("Refund settled")
    assert "has refunded £270" in vera.text
    assert "Takings: £30" in await takings(studio)


async def test_a_credit_that_comes_back_goes_to_the_next_visit_without_one(world):
    studio = await salon(world, **WEEKS)
    vera = await with_pass(studio, 2)
    await book(studio, vera)
    first = vera.find("Cancel")
    await vera.tap("Repeat", "4 visits", "Ask for")
    await studio.admin.tap("Approve")
    await vera.tap(first)
    await vera.tap("Only this")
    assert [len(visit.credits) for visit in await studio.bookings(Status.CONFIRMED)] == [1, 1, 0]
    assert "Thu 28 Jan" in vera.saw("About your pass")[-1]


@on_sqlite
async def test_a_new_pass_covers_the_seats_that_the_last_one_could_not(world):
    yoga = {"name": "Yoga", "duration": "1h", "price": 12, "seats": 5, "programs": ["deposit"]}
    studio = await salon(world, ten={"services": ["yoga"]}, services={"yoga": yoga})
    vera = await with_pass(studio, 1)
    await vera.say(f"/start {studio.id}")
    await vera.tap("Yoga", "10:00", "+", "+", "Confirm")
    await studio.admin.tap("Approve")
    assert "Partly paid with a pass: 1 visit" in studio.card().text
    await give(studio, vera)
    assert await studio.active() == [("Vera", "10:00", "confirmed")]
    assert await left(studio) == [0, 8]


@on_sqlite
async def test_a_visit_cannot_go_back_on_a_pass_that_is_cancelled_and_another_pass_takes_over(world):
    studio = await salon(world, **WEEKS)
    vera = await with_pass(studio, 2)
    await book(studio, vera, "10:00")
    await book(studio, vera, "14:00")
    await give(studio, vera, 5)
    await world.move_to(at("10:30"))
    await studio.admin.tap("No-show", near="10:00")
    await passes.cancel(studio.call(), 1)
    assert "cancelled" in await studio.admin.tap("Give the visit back")
    assert [[credit.pass_id for credit in visit.credits] for visit in await studio.bookings()] == [[1], [2]]


@on_sqlite
async def test_a_deposit_is_no_more_than_the_price(world):
    vera = await (await salon(world, deposit={"price": 50})).confirmed()
    assert "£35" in vera.text
    assert not vera.saw("£50")


@on_sqlite
async def test_the_number_of_visits_is_checked_before_the_next_question(world, studio):
    olga = studio.owner.private
    await olga.say("/settings")
    await olga.tap("More", "Passes", "Add a pass")
    for answer, reply in (("Five", "How many"), ("five", "in figures"), ("0", "1"), ("5 visits", "whole pass costs")):
        await olga.say(answer)
        assert reply in olga.text


@on_sqlite
async def test_what_was_charged_comes_in_again_from_an_export(world, studio):
    await studio.confirmed()
    await world.move_to(at("11:00"))
    await studio.admin.tap("Came", "Discount", "20")
    await studio.owner.private.say("/export")
    other = await world.studio()
    await other.owner.private.does(other.owner.user.send_document("old.csv", studio.owner.private.last.file.data))
    await other.owner.private.tap("Apply")
    [visit] = await other.bookings()
    assert (visit.terms.price, bills.charged(visit)) == (35, 28)
