"""Deposits: nothing paid is confirmed unpaid, and slow staff never cost a client what they paid for."""

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from bot.chat.taps.payments import Paid
from tests.support.steps import receipts_of
from tests.support.world import DAY, LOTUS, at, on_both

DEPOSIT = {
    "name": "With a deposit",
    "price": 20,
    "reserve": "1h",
    "pay_to": "Account 12345",
    "refund_policy": "Refunded until noon.",
}


async def with_deposit(world, offered=("deposit",), settings=None, **terms):
    services = LOTUS["services"] | {"haircut": LOTUS["services"]["haircut"] | {"programs": list(offered)}}
    programs = {"deposit": DEPOSIT | terms, "free": {"name": "Pay there"}}
    return await world.studio(services=services, programs=programs, **(settings or {}))


async def send(person, data=b"receipt", **how):
    await person.does(person.user.send_photo(data, chat=person.chat, **how))


async def statuses(studio):
    return [booking.status for booking in await studio.bookings()]


@pytest.fixture
async def billed(world):
    studio = await with_deposit(world)
    return studio, await studio.confirmed()


@on_both
async def test_the_terms_come_first_then_approval_a_receipt_and_a_person_who_saw_the_money(world):
    studio = await with_deposit(world)
    vera = await studio.request()
    assert vera.saw("1 h to pay, or until the start if that is sooner.\n↩️ Refunded until noon.")
    studio.file["programs"]["deposit"] |= {"price": 99, "pay_to": "Elsewhere"}
    await studio.save()

    await studio.admin.tap("Approve")
    assert "Please pay £20 by Mon 11 Jan, 10:00.\nAccount 12345" in vera.text
    assert "Payment received" not in studio.admin.buttons
    await send(vera)
    assert studio.admin.last.file.data == b"receipt"
    assert studio.admin.last.reply_to == studio.card().id
    assert not vera.saw("confirmed")

    await studio.owner.tap("Payment received")
    assert "confirmed" in vera.text
    assert "Payment received by Olga, Mon 11 Jan, 09:00" in studio.card().text


async def test_a_choice_of_programs_shows_each_and_a_free_one_needs_no_payment(world):
    studio = await with_deposit(world, offered=("deposit", "free"))
    vera = await studio.visitor()
    await vera.tap("Haircut")
    assert "Refunded until noon." in vera.text
    await vera.tap("Pay there", "10:00")
    await vera.share_contact()
    await studio.admin.tap("Approve")
    assert await statuses(studio) == ["confirmed"]


async def test_an_unpaid_booking_is_nudged_then_expires_and_both_sides_hear_why(world, billed):
    studio, vera = billed
    await world.advance(minutes=30)
    assert "still waiting for your receipt" in vera.text
    await world.advance(minutes=30)
    assert "No receipt came in time" in vera.text
    assert "No receipt came in time" in studio.admin.text
    assert [(b.status, b.phase, b.refund) for b in await studio.bookings()] == [("expired", "awaiting_payment", None)]


async def test_after_a_receipt_the_deadline_only_nudges_staff(world, billed):
    studio, vera = billed
    await send(vera)
    await world.advance(days=2)
    assert "receipt is still waiting" in studio.admin.text
    assert not vera.saw("still waiting")
    await studio.admin.tap("Payment received")
    assert await statuses(studio) == ["confirmed"]


async def test_staff_ask_for_another_receipt_and_cannot_accept_the_old_one(billed):
    studio, vera = billed
    await send(vera)
    paid = studio.admin.find("Payment received")
    await studio.admin.tap("Ask for another", "amount is different")
    assert "Reason: The amount is different" in vera.text
    await studio.owner.tap(paid)
    assert await statuses(studio) == ["awaiting_payment"]
    await send(vera, b"second")
    await studio.admin.tap("Payment received")
    assert await statuses(studio) == ["confirmed"]


async def test_for_cash_staff_attach_the_receipt_and_a_stranger_cannot(world, billed):
    studio, _ = billed
    await send(world.person("Guest", group=studio.group), reply_to=studio.card())
    assert "right role" in studio.admin.text
    await send(studio.admin, reply_to=studio.card())
    await studio.admin.tap("Payment received")
    assert await statuses(studio) == ["confirmed"]


async def test_only_a_photo_or_pdf_is_a_receipt(billed):
    studio, vera = billed
    await vera.does(vera.user.send_document("run.exe", b"MZ"))
    assert "photo or a PDF" in vera.text
    await vera.does(vera.user.send_document("bank.pdf", b"%PDF", "application/pdf"))
    assert [receipts_of(booking) for booking in await studio.bookings()] == [1]


async def test_the_contract_comes_first_and_can_be_returned_signed(world):
    studio = await with_deposit(world, contract=True)
    vera = await studio.confirmed()
    assert "preparing the contract" in vera.text
    await world.advance(hours=3)
    await studio.admin.does(studio.admin.user.send_document("c.pdf", b"contract", reply_to=studio.card()))
    assert [m.file.data for m in vera.chat.messages if m.file] == [b"contract"]
    assert "Please pay £20 by Mon 11 Jan, 13:00" in vera.text

    await vera.tap("Return the signed")
    await send(vera, b"signed")
    assert "signed contract" in studio.admin.text
    assert [receipts_of(booking) for booking in await studio.bookings()] == [0]
    await send(studio.admin, b"cash", reply_to=studio.card())
    await studio.admin.tap("A receipt", "Payment received")
    assert await statuses(studio) == ["confirmed"]


async def test_a_copy_of_a_card_takes_the_contract_that_it_asks_for(world):
    studio = await with_deposit(world, contract=True)
    vera, olga = await studio.confirmed(), studio.owner.private
    await olga.say("/requests")
    await olga.tap("Vera")
    await olga.does(olga.user.send_document("c.pdf", b"contract", reply_to=olga.last))
    assert [m.file.data for m in vera.chat.messages if m.file] == [b"contract"]


async def test_a_contract_for_a_booking_that_has_just_expired_is_not_taken_for_a_receipt(world):
    studio = await with_deposit(world, contract=True)
    await studio.confirmed()
    await world.advance(hours=25)
    await studio.admin.does(studio.admin.user.send_document("c.pdf", b"contract", reply_to=studio.card()))
    assert "A receipt" in " ".join(studio.admin.buttons)
    assert [(booking.status, receipts_of(booking)) for booking in await studio.bookings()] == [("expired", 0)]


@on_both
async def test_a_file_sent_in_reply_to_the_contract_is_the_signed_one_and_no_receipt(world):
    studio = await with_deposit(world, contract=True)
    vera = await studio.confirmed()
    assert "For cash" not in studio.card().text
    await studio.admin.does(studio.admin.user.send_document("c.pdf", b"contract", reply_to=studio.card()))
    await send(vera, b"signed", reply_to=next(message for message in vera.chat.messages if message.file))
    assert "signed contract" in studio.admin.text
    assert [receipts_of(booking) for booking in await studio.bookings()] == [0]


async def test_a_late_receipt_reaches_staff_even_if_the_client_has_asked_again(world, billed):
    studio, vera = billed
    await world.advance(minutes=61)
    await vera.say("/start")
    await vera.tap("Haircut", "11:00", "Confirm")
    await send(vera)
    assert "Rebook the client or refund them" in studio.admin.text


async def test_a_client_who_has_paid_is_answered_twice_and_sees_the_policy_before_cancelling(billed):
    _, vera = billed
    await send(vera)
    await send(vera)
    assert "already have this receipt" in vera.text
    await vera.tap("Cancel")
    assert vera.saw("Cancel this booking?")[-1].endswith("Refunded until noon.")


async def test_with_no_policy_a_client_who_has_paid_reads_who_settles_the_refund(world):
    vera = await (await with_deposit(world, refund_policy="")).confirmed()
    await send(vera)
    await vera.tap("Cancel")
    assert "the studio will settle what you have paid" in vera.text


async def test_a_late_receipt_never_takes_the_time_back_and_joins_the_refunds(world, billed):
    studio, vera = billed
    await world.advance(minutes=61)
    await studio.request("Quick", "10:00")
    await send(vera)
    assert await studio.active() == [("Quick", "10:00", "pending")]
    assert "had already ended" in vera.text
    assert "Rebook the client or refund them" in studio.admin.text
    await studio.admin.say("/refunds")
    await studio.admin.tap("Vera · £20", "Refund settled")
    await studio.admin.say("/refunds")
    assert "no refunds" in studio.admin.text


async def test_staff_can_rebook_a_late_payer_instead_of_refunding(world, billed):
    studio, vera = billed
    await world.advance(minutes=61)
    await send(vera)
    await studio.admin.tap("Rebook", "10:00", "Payment received")
    assert [(b.status, b.refund) for b in await studio.bookings()] == [("expired", "rebooked"), ("confirmed", None)]
    assert "Your booking is confirmed" in vera.text


@pytest.mark.parametrize("accepted", [True, False])
async def test_a_cancelled_booking_with_money_or_a_receipt_is_a_refund_to_settle(billed, accepted):
    studio, vera = billed
    await send(vera)
    if accepted:
        await studio.admin.tap("Payment received")
    await vera.tap("Cancel", "Yes")
    assert "in touch about your payment" in vera.text
    assert "A refund to settle" in studio.card().text


async def test_a_deposit_follows_a_move_and_a_move_that_fails_owes_nothing(billed):
    studio, vera = billed
    await send(vera)
    await studio.admin.tap("Payment received")
    move = vera.find("Move")
    await vera.tap(move, "12:00", "Confirm")
    await studio.admin.tap("Reject", "no longer available")
    await vera.tap(move, "13:00", "Confirm")
    await studio.admin.tap("Approve")
    assert "Paid in advance: £20" in vera.text
    assert [(b.status, b.refund) for b in await studio.bookings()] == [
        ("cancelled", None),
        ("rejected", None),
        ("confirmed", None),
    ]
    await studio.admin.tap("Files")
    assert studio.admin.last.file.data == b"receipt"


async def test_a_receipt_used_twice_is_flagged_and_two_bills_ask_which_it_is_for(billed):
    studio, vera = billed
    await vera.say("/start")
    await vera.tap("Haircut", "13:00", "Confirm")
    await studio.admin.tap("Approve")
    for time in ("13:00", "13:00", "10:00"):
        await send(vera)
        await vera.tap(f"{time} · Haircut")
    assert "sent before" not in studio.card("13:00").text
    assert "This receipt was sent before, for #2" in studio.card("10:00–").text


async def test_a_waitlist_offer_shows_the_deposit_and_asks_for_it(world):
    studio = await with_deposit(world, settings={"dates": {str(DAY): "10:00-11:00"}, "rules": {"approval": "auto"}})
    await studio.request()
    wes = await studio.visitor("Wes")
    await wes.tap("Haircut", "Waitlist")
    await wes.share_contact()
    await world.move_to(at("10:00").replace(day=11))
    assert "£20 in advance" in wes.text
    await wes.tap("Accept")
    assert await studio.active() == [("Wes", "10:00", "awaiting_payment")]


@pytest.mark.parametrize(
    "change", ["bookings SET status = 'confirmed'", "payments SET paid_at = receipt_at, receipt_at = NULL"]
)
@on_both
async def test_the_database_itself_refuses_unpaid_confirmations_and_payments_without_receipts(world, billed, change):
    await send(billed[1])
    with pytest.raises(IntegrityError):
        async with world.db.writing() as connection:
            await connection.execute(text(f"UPDATE {change}"))


async def test_a_booking_is_not_confirmed_without_its_contract_even_if_the_receipt_comes_first(world):
    studio = await with_deposit(world, contract=True)
    await send(await studio.confirmed())
    assert "Payment received" not in [button.text for row in studio.card().buttons for button in row]
    assert "contract comes first" in await studio.admin.tap(
        (studio.card(), Paid(studio=studio.number, booking=1).pack())
    )
    await studio.admin.does(studio.admin.user.send_document("c.pdf", b"contract", reply_to=studio.card()))
    await studio.admin.tap("Payment received")
    assert await statuses(studio) == ["confirmed"]


async def test_a_waitlist_offer_keeps_the_program_that_was_chosen(world):
    studio = await with_deposit(world, ("deposit", "free"), {"dates": {str(DAY): "10:00-11:00"}})
    vera, wes = await studio.visitor(), await studio.visitor("Wes")
    await vera.tap("Haircut", "Pay there", "10:00")
    await wes.tap("Haircut", "Pay there", "Waitlist")
    await vera.tap("Back", near="holding")
    assert [booking.terms.program_id for booking in await studio.bookings("held")] == ["free"]
