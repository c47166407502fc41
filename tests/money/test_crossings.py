"""A pass, met with a visit's other charges, its deposit and its client's other visits."""

from datetime import timedelta
from decimal import Decimal

import pytest

from core.access import SYSTEM
from core.bookings import bills
from core.bookings.model import Reason, Status
from core.errors import Refusal, RefusalCode
from core.parsing.quotes import Quote
from storage.actions import client_cards, closing, passes, payment, review, staff_booking
from storage.db import tables
from storage.views import money
from storage.views.viewer import Viewer
from tests.money.support import TOKEN, book, give, left, pay, refunds, salon, send_receipt, with_pass
from tests.schedule.test_time_off import preview
from tests.support.ledger import rows
from tests.support.world import DAY, LOTUS, at

WEEKS = {"dates": {str(DAY + timedelta(weeks=n)): "10:00-15:00" for n in range(6)}}


async def takings(studio):
    await studio.owner.private.say("/figures")
    return studio.owner.private.text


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
    await studio.admin.tap("More", "Give the visit back", near="Completed")
    await studio.admin.say("/refunds")
    assert "£30" in studio.admin.buttons[0]


async def test_a_refund_is_off_the_takings_from_when_it_is_due_until_the_money_is_kept(world):
    studio = await salon(world, services=LOTUS["services"])
    await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Vera", "+442079460101", "anna")
    admin = studio.admin.private
    await admin.say("/clients Vera")
    await admin.tap("Sell a pass", "Yes, paid")
    await world.move_to(at("11:00"))
    await studio.admin.tap("Came")
    assert "Takings: £300\n" in await takings(studio)
    await admin.tap("Cancel the pass", "Yes")
    assert "Takings: £30\n" in await takings(studio)
    await admin.tap("Settle the refund", "Keep the money")
    assert "Takings: £300\n" in await takings(studio)


async def test_a_file_sent_from_another_studios_page_is_not_taken_for_the_receipt_of_a_pass(world):
    studio, other = await salon(world, ten={"pay_to": "Account 777"}), await world.studio(name="Other")
    vera = await studio.visitor()
    await vera.tap("Passes", "Buy")
    await vera.say(f"/start {other.id}")
    await send_receipt(vera)
    assert not studio.admin.saw("receipt")
    assert any("Other" in label for label in vera.buttons)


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


async def test_another_pass_takes_over_from_one_that_is_cancelled(world):
    studio = await salon(world, **WEEKS)
    vera = await with_pass(studio, 2)
    await book(studio, vera, "10:00")
    await book(studio, vera, "14:00")
    await give(studio, vera, 5)
    await world.move_to(at("10:30"))
    await studio.admin.tap("No-show", near="10:00")
    await passes.cancel(studio.call(), 1)
    assert [[credit.pass_id for credit in visit.credits] for visit in await studio.bookings()] == [[1], [2]]


async def test_a_deposit_is_no_more_than_the_price(world):
    vera = await (await salon(world, deposit={"price": 50})).confirmed()
    assert "£35" in vera.text
    assert not vera.saw("£50")


async def test_the_number_of_visits_is_checked_before_the_next_question(world, studio):
    olga = studio.owner.private
    await olga.say("/settings")
    await olga.tap("More", "Passes", "Add a pass")
    for answer, reply in (("Five", "How many"), ("five", "in figures"), ("0", "1"), ("5 visits", "whole pass costs")):
        await olga.say(answer)
        assert reply in olga.text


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


@pytest.mark.parametrize("price", [12.345, 999_999_999_999])
async def test_a_sum_that_nobody_could_type_is_stored_and_read_back(world, price):
    studio = await world.studio(
        services={
            "haircut": {"name": "Haircut", "duration": "1h"},
            "wash": {"name": "Wash", "duration": "1h", "price": price},
        }
    )
    visit = await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Vera")
    await world.move_to(at("11:00"))
    await review.mark(studio.call(), visit.id, came=True)
    for service in ("wash", "haircut", "wash", "wash"):
        await closing.charge_for(studio.call(), visit.id, service)
    [visit] = await studio.bookings()
    assert bills.bill_of(visit).price == Quote(3 * Decimal(str(price)), None)


async def test_a_typed_sum_is_not_charged_on_top_of_the_pass_of_whoever_the_visit_turns_out_to_be_for(world):
    studio = await salon(world, services=LOTUS["services"])
    vera = await with_pass(studio)
    visit = await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Someone")
    await world.move_to(at("11:00"))
    await review.mark(studio.call(), visit.id, came=True)
    await closing.set_sum(studio.call(), visit.id, Decimal(40))
    visit = await staff_booking.name_client(studio.call(), visit.id, "Vera", vera.phone)
    assert (bills.bill_of(visit).price.least, await left(studio)) == (5, [9])
    visit = await staff_booking.name_client(studio.call(), visit.id, "Wren", "+442079460999")
    assert (bills.charged(visit), await left(studio)) == (40, [10])


@pytest.mark.parametrize("mistake", ["hidden", "another service"])
async def test_a_visit_that_could_not_be_put_on_a_pass_takes_no_credit_when_it_changes_hands(world, mistake):
    studio = await salon(world, services=LOTUS["services"])
    vera = await with_pass(studio)
    visit = await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Someone")
    await world.move_to(at("11:00"))
    await review.mark(studio.call(), visit.id, came=True)
    if mistake == "hidden":
        await client_cards.set_hidden(studio.call(), visit.id, hidden=True)
    else:
        await closing.charge_for(studio.call(), visit.id, "colour", instead=True)
    await staff_booking.name_client(studio.call(), visit.id, "Vera", vera.phone)
    assert await left(studio) == [10]


async def test_a_second_receipt_is_for_the_deposit_that_is_asked_by_then(world):
    yoga = {"name": "Yoga", "duration": "1h", "price": 25, "seats": 5, "programs": ["deposit"]}
    studio = await salon(world, ten={"services": ["yoga"]}, services={"yoga": yoga})
    vera = await studio.visitor()
    await vera.tap("Yoga", "10:00", "+")
    await vera.share_contact()
    await studio.admin.tap("Approve")
    await send_receipt(vera)
    await studio.admin.tap("Ask for another", "arrived")
    await give(studio, vera, 1)
    await send_receipt(vera, b"another")
    await studio.admin.tap("Payment received")
    [visit] = await studio.bookings()
    assert (visit.amount, bills.bill_of(visit).deposit) == (20, 20)


async def used_once(world, **ten):
    """A studio whose one client has bought a pass at the desk, and has come once."""
    studio = await salon(world, ten=ten, services=LOTUS["services"])
    await studio.confirmed()
    [visit] = await studio.bookings()
    await passes.sell(studio.call(), visit.client, "ten")
    await world.move_to(at("10:30"))
    return studio, visit


async def owed(studio):
    viewer = Viewer(studio.world.db, await studio.load(), SYSTEM, studio.world.clock.now())
    return [each.amount for each in await money.owed_back(viewer)]


async def test_the_event_of_a_settled_pass_has_the_sum_that_was_paid_back(world):
    studio, _ = await used_once(world)
    await passes.cancel(studio.call(), 1)
    await payment.settle_spare(studio.call(), 1)
    assert [event.data["amount"] for event in await studio.events() if event.type == "payment.settled"] == ["270"]


@pytest.mark.parametrize(("visits", "is_hidden"), [(10, True), (10, False), (1, False)])
async def test_a_credit_that_comes_back_to_a_cancelled_pass_is_owed_as_money(world, visits, is_hidden):
    studio, visit = await used_once(world, visits=visits, price=30 * visits)
    await passes.cancel(studio.call(), 1)
    await payment.settle_spare(studio.call(), 1)
    assert await owed(studio) == []
    if is_hidden:
        await review.mark(studio.call(), visit.id, came=True)
        await client_cards.set_hidden(studio.call(), visit.id, hidden=True)
    else:
        await review.cancel(studio.call(), visit.id, Reason.UNAVAILABLE)
    await world.settle()
    assert await owed(studio) == [30]


async def test_a_deposit_counts_again_once_the_visit_is_taken_off_the_pass(world):
    studio = await salon(world, payment_token=TOKEN)
    vera = await studio.confirmed()
    await pay(vera)
    await give(studio, vera)
    await studio.admin.tap("Use the pass")
    await studio.admin.tap("More", "Give the visit back", near="#")
    assert vera.saw("£20 of what you paid counts towards your visit")
    assert studio.admin.saw("Please don’t refund it")
    [visit] = await studio.bookings()
    assert (await refunds(studio), bills.bill_of(visit).deposit) == ([], 20)


async def test_a_sum_that_was_asked_for_beside_a_credit_is_asked_again_without_it(world):
    studio = await salon(world, services=LOTUS["services"])
    await give(studio, await studio.confirmed())
    await world.move_to(at("11:00"))
    await studio.admin.tap("Came", "Another sum")
    prompt = studio.admin.last
    await studio.admin.tap("More", "Give the visit back", near="#")
    await studio.admin.say("5", reply_to=prompt)
    assert "Something has changed" in studio.admin.text
    await studio.admin.reply("40")
    assert [bills.charged(visit) for visit in await studio.bookings()] == [40]


async def test_a_visit_that_is_given_back_says_what_is_left_and_what_is_due(world):
    studio = await salon(world, payment_token=TOKEN)
    vera = await studio.confirmed()
    await pay(vera)
    await give(studio, vera)
    await world.move_to(at("11:00"))
    await studio.admin.tap("Came", "Use the pass")
    await studio.admin.tap("More", "Give the visit back", near="Completed")
    assert "back on your pass.\n🎟 Left on “Ten haircuts”: 10 of 10\nLeft to pay: £15" in vera.saw("About your")[-1]


async def test_a_cancelled_pass_names_only_the_visits_that_it_leaves_unpaid_and_an_order_none(world):
    studio = await salon(world, ten={"pay_to": "Account 777"}, services=LOTUS["services"])
    vera = await with_pass(studio, 2)
    await book(studio, vera, "10:00")
    await book(studio, vera, "14:00")
    await vera.tap("Get another pass", "Buy")
    await send_receipt(vera)
    await studio.admin.tap("Cancel the pass", "Yes")
    assert ("cancelled your order" in vera.text, "usual price" in vera.text) == (True, False)
    await give(studio, vera, 1)
    await passes.cancel(studio.call(), 1)
    await world.settle()
    assert "This visit is still booked, at its usual price:\nThu 14 Jan, 14:00" in vera.saw("cancelled your pass")[-1]


async def test_news_of_a_pass_does_not_show_a_displaced_visit_as_standing(world):
    studio = await salon(world, services=LOTUS["services"])
    vera = await studio.confirmed()
    await preview(studio.admin, "Anna", "14 jan")
    await studio.admin.tap("offer other times")
    await give(studio, vera)
    assert "this visit:\nThu 14 Jan, 10:00 · Haircut · ⚠️ needs another time" in vera.text
    await passes.return_credits(studio.call(), 1)
    await passes.use(studio.call(), 1)
    await world.settle()
    assert "we can’t keep this booking" in vera.saw("About your pass")[-1]


async def test_the_ended_pass_of_an_erased_client_is_not_extended(world):
    studio = await salon(world, ten={"valid": "7d"})
    vera = await with_pass(studio)
    await world.advance(days=9)
    await vera.say("/forget")
    await vera.tap("Yes")
    with pytest.raises(Refusal) as refused:
        await passes.extend(studio.call(), 1, DAY + timedelta(days=30))
    assert refused.value.code is RefusalCode.ERASED


@pytest.mark.parametrize("by_staff", [False, True])
@pytest.mark.parametrize("has_ended", [False, True])
async def test_erasure_promises_to_keep_a_name_only_if_the_credit_comes_back_to_a_live_pass(world, has_ended, by_staff):
    studio = await salon(world, ten={"valid": "4d"}, **WEEKS)
    vera = await with_pass(studio, 1)
    await book(studio, vera)
    await preview(studio.admin, "Anna", "14 jan")
    await studio.admin.tap("offer other times")
    await vera.tap("Accept")
    await world.advance(days=6 if has_ended else 1)
    asker = studio.admin.private if by_staff else vera
    await asker.say("/clients Vera" if by_staff else "/forget")
    if by_staff:
        await asker.tap("Erase data")
    question = asker.last
    assert "21 Jan" in question.text
    assert ("name and phone stay" in question.text) != has_ended
    await asker.tap("Yes")
    assert ("name and phone stay" in asker.saw("data is erased")[-1]) != has_ended
    [client] = await rows(world.db, tables.clients)
    assert (client.name == "Vera") != has_ended
    assert "asked to cancel" not in studio.card("Cancelled").text


async def test_a_refund_that_erasure_itself_brings_about_keeps_its_name(world):
    studio = await salon(world, ten={"visits": 1, "price": 30})
    vera = await studio.visitor()
    await vera.share_contact()
    [client] = await rows(world.db, tables.clients)
    await passes.sell(studio.call(), client.id, "ten")
    await book(studio, vera)
    await preview(studio.admin, "Anna", "14 jan")
    await studio.admin.tap("offer other times")
    await world.move_to(at("10:10"))
    await passes.cancel(studio.call(), 1)
    await world.settle()
    assert await owed(studio) == []
    await vera.say("/forget")
    question = vera.text
    await vera.tap("Yes")
    assert "Vera · £30" in str(await refunds(studio))
    assert "name and phone stay" in question
    await studio.admin.tap("Vera", "Refund settled")
    assert [client.phone for client in await rows(world.db, tables.clients)] == [None]


async def test_a_file_that_is_no_receipt_for_a_pass_is_answered_below_and_says_so(world):
    studio = await salon(world, ten={"pay_to": "Account 12345"})
    vera = await studio.visitor()
    await vera.share_contact()
    await vera.say("how much is a pass")
    await vera.say("how much is a pass for my sister")
    await vera.tap("Buy")
    await vera.does(vera.user.send_document("paid.csv", b"a", "text/csv"))
    assert vera.chat.messages[-1].from_bot
    assert "wasn’t taken as your receipt" in vera.text
    assert vera.saw("You wrote: how much is a pass\nhow much is a pass for my sister")


@pytest.mark.parametrize("has_pass", [False, True])
async def test_the_deposit_of_an_erased_client_pays_for_no_new_booking(world, has_pass):
    studio = await salon(world)
    vera = await studio.confirmed()
    await send_receipt(vera)
    await studio.admin.tap("Payment received", "Cancel", "away")
    rebook = studio.admin.find("Rebook instead")
    if has_pass:
        await give(studio, vera, 3, "ten")
    await vera.say("/forget")
    await vera.tap("Yes")
    assert "Rebook instead" not in [button.text for row in studio.card().buttons for button in row]
    assert "has been erased" in await studio.admin.tap(rebook, "12:00")
    assert await studio.active() == []
    await studio.admin.pick("/refunds")
    assert "Vera" in studio.admin.text + str(studio.admin.buttons)
