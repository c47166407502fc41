"""Every charge is stored once, and either pays for something or is owed back."""

import asyncio
import logging
from itertools import count

import pytest

from bot.telegram.flood import Limit, RateLimiter
from storage.db import tables
from tests.money.support import TOKEN, check_out, invoice_of, left, pay, salon, send_receipt
from tests.promises.test_crashes import dies_during
from tests.support.installation import slotkeeper
from tests.support.ledger import rows
from tests.support.world import on_both


async def invoiced(world, **settings):
    studio = await salon(world, payment_token=TOKEN, **settings)
    return studio, await studio.confirmed()


async def charges(world):
    return [(p.spare, p.refund) for p in await rows(world.db, tables.payments) if p.charge]


async def test_a_payment_confirms_once_and_a_second_is_owed_back_with_its_charge_id(world):
    studio, vera = await invoiced(world)
    assert vera.saw("Account 12345")
    first, second = await check_out(vera), await check_out(vera)
    assert (first.order["total_amount"], await studio.active()) == (2000, [("Vera", "10:00", "awaiting_payment")])
    paid = await pay(vera, first)
    await vera.does(world.telegram.push({"message": paid["message"]}))
    assert "confirmed" in vera.text
    assert "Paid by card" in studio.card().text
    assert "paid for already" in (await check_out(vera)).error

    again = await pay(vera, second)
    assert await charges(world) == [(False, None), (True, "due")]
    assert "is not needed: this was already paid for." in vera.text
    await studio.admin.pick("/refunds")
    await studio.admin.tap("Vera · £20")
    assert again["message"]["successful_payment"]["provider_payment_charge_id"] in studio.admin.text
    await studio.admin.tap("Refund settled")
    assert await charges(world) == [(False, None), (True, "settled")]
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


async def test_money_that_comes_too_late_overbooks_nobody_and_can_go_to_another_time(world):
    studio, vera = await invoiced(world, deposit={"reserve": "1h"})
    checkout = await check_out(vera)
    await world.advance(hours=2)
    assert "is over" in (await check_out(vera)).error
    await studio.request("Wren")
    await pay(vera, checkout)
    assert "came after this booking had ended" in vera.text
    assert "Charge id at the provider: ch-" in studio.card("Vera").text
    assert await studio.admin.tap("Rebook instead", "12:00") == "Rebooked as #3."
    assert await studio.active() == [("Wren", "10:00", "pending"), ("Vera", "12:00", "confirmed")]
    assert await charges(world) == [(False, None)]


async def test_an_invoice_of_a_booking_that_has_moved_is_refused_and_money_under_way_follows_it(world):
    studio, vera = await invoiced(world)
    old, checkout = invoice_of(vera), await check_out(vera)
    await studio.admin.tap("Move", "12:00")
    assert "has changed" in (await check_out(vera, old)).error
    await pay(vera, checkout)
    assert await studio.active() == [("Vera", "12:00", "confirmed")]


async def test_a_receipt_stops_the_checkout_and_a_card_that_pays_anyway_leaves_the_receipt_to_settle(world):
    studio, vera = await invoiced(world)
    checkout = await check_out(vera)
    await send_receipt(vera)
    assert "checking your receipt" in (await check_out(vera)).error
    await pay(vera, checkout)
    assert await studio.active() == [("Vera", "10:00", "confirmed")]
    await studio.admin.tap("Nothing was paid")
    assert "found no payment" in vera.text


async def test_a_pass_is_bought_by_card_and_its_invoice_pays_only_once(world):
    studio = await salon(world, payment_token=TOKEN)
    vera = await studio.visitor()
    await vera.tap("Passes", "Buy")
    first, second = await check_out(vera), await check_out(vera)
    await pay(vera, first)
    await pay(vera, second)
    assert (await left(studio), await charges(world)) == ([10], [(False, None), (True, "due")])


async def test_a_checkout_is_refused_once_the_price_or_the_token_has_changed(world):
    studio, vera = await invoiced(world)
    deposit = invoice_of(vera)
    await vera.say(f"/start {studio.id}")
    await vera.tap("Passes", "Buy")
    studio.file["passes"]["ten"]["price"] = 350
    await studio.save()
    assert ((await check_out(vera)).ok, (await check_out(vera, deposit)).ok) == (False, True)
    studio.file["payment_token"] = "1234:LIVE:other"
    await studio.save()
    assert not (await check_out(vera, deposit)).ok


@on_both
async def test_a_checkout_is_answered_while_her_tap_waits_for_a_locked_studio(world):
    studio, vera = await invoiced(world)
    cancel = vera.find("Pay by card")
    async with world.db.writing(studio.number) as connection:
        await connection.execute(tables.studios.update().values(writes=tables.studios.c.writes + 1))
        vera.press(cancel)
        checkout = vera.user.check_out(invoice_of(vera))
        async with asyncio.timeout(20):
            await world.telegram.until(lambda: checkout.ok is not None)
    assert checkout.ok
    await world.settle()


async def test_neither_an_open_question_nor_a_flood_drops_a_payment(world):
    studio, vera = await invoiced(world)
    checkout = await check_out(vera)
    await vera.say("/my")
    await vera.tap("My details", "name")
    world.app.intake._limiter = RateLimiter(Limit(burst=1), world.clock)
    for _ in range(3):
        vera.user.say("/help")
    await pay(vera, checkout)
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


@pytest.mark.parametrize("what", ["deposit", "pass"])
@on_both
async def test_a_charge_is_applied_exactly_once_wherever_the_bot_dies(world, what):
    for steps in count():
        studio = await salon(world, payment_token=TOKEN)
        vera = await (studio.confirmed() if what == "deposit" else studio.visitor())
        if what == "pass":
            await vera.tap("Passes", "Buy")
        checkout = await check_out(vera)
        died = await dies_during(world, steps, lambda vera=vera, checkout=checkout: vera.user.be_charged(checkout))
        assert await charges(world) == [(False, None)] * (steps + 1)
        assert vera.saw("confirmed" if what == "deposit" else "Your pass is ready")
        if not died:
            break
    assert steps > 5


async def test_each_studios_invoice_has_its_own_token_and_one_without_sends_none(world):
    world.telegram.providers.add("99:LIVE:other")
    ours, theirs, cash = [await salon(world, payment_token=token) for token in (TOKEN, "99:LIVE:other", None)]
    people = [await studio.confirmed() for studio in (ours, theirs, cash)]
    tokens = [[m.invoice["provider_token"] for m in person.chat.messages if m.invoice] for person in people]
    assert tokens == [[TOKEN], ["99:LIVE:other"], []]


async def test_with_no_other_way_to_pay_a_photo_is_no_receipt(world):
    _, vera = await invoiced(world, deposit={"pay_to": ""})
    assert not vera.saw("receipt")
    await send_receipt(vera)
    assert await rows(world.db, tables.payments) == []


async def test_an_invoice_that_telegram_refuses_is_explained_to_both_sides(world):
    studio, vera = await invoiced(world, deposit={"price": 0.1})
    assert "paying by card isn’t working" in vera.text
    assert "CURRENCY_TOTAL_AMOUNT_INVALID" in studio.owner.private.text


async def test_the_token_is_set_from_a_phone_and_is_then_nowhere_to_be_read(world, caplog):
    caplog.set_level(logging.INFO)
    studio = await salon(world)
    owner = studio.owner.private
    await owner.say("/settings")
    await owner.tap("More", "Cards and terms", "Payment token")
    await owner.say("1234:the-bots-own-token")
    assert "not a payment token" in owner.text
    await owner.say(f"Stripe Test connected: {TOKEN} 2027-01-11 09:00")
    assert (await studio.load()).payment_token == TOKEN
    await owner.tap("Fiscal receipts", "YooKassa", "Terms")
    await owner.say("No refunds on <b>Mondays</b>")
    await owner.say("/settings")
    await owner.tap("More", "file")
    await owner.say(f"Here it is again: {TOKEN}")
    await owner.does(owner.user.send_document("lotus.toml", f'payment_token = "{TOKEN}"'.encode()))

    vera = await studio.confirmed()
    [item] = invoice_of(vera).invoice["provider_data"]["receipt"]["items"]
    assert (item["description"], item["amount"]) == ("Haircut", {"value": "20.00", "currency": "GBP"})
    await pay(vera)
    await vera.say("/terms")
    assert "No refunds on <b>Mondays</b>" in vera.text
    seen = [(m.text, m.file and m.file.data) for chat in world.telegram.chats.values() for m in chat.messages]
    everything = (
        f"{seen}{caplog.text}{await studio.events()}{await studio.load()!r}{await rows(world.db, tables.prompts)}"
    )
    assert TOKEN not in everything
    assert "the-bots-own-token" not in everything


async def test_the_operators_file_keeps_a_token_that_it_does_not_mention(world, database_url):
    studio = await salon(world, payment_token=TOKEN)
    del studio.file["payment_token"]
    await studio.save()
    assert f'payment_token = "{TOKEN}"' in (await slotkeeper(database_url, "export", studio.id)).stdout


@pytest.mark.parametrize(("currency", "units"), [("GBP", 150000), ("JPY", 1500), ("HUF", 150000), ("IQD", 1500000)])
async def test_an_invoice_counts_in_telegrams_smallest_units(world, currency, units):
    haircut = {"name": "Haircut", "duration": "1h", "price": 2000, "programs": ["deposit"]}
    studio, vera = await invoiced(world, currency=currency, deposit={"price": 1500}, services={"haircut": haircut})
    assert invoice_of(vera).invoice["total_amount"] == units
    await pay(vera)
    assert [booking.payment.amount for booking in await studio.bookings("confirmed")] == [1500]


async def test_a_checkout_is_refused_in_the_language_that_the_chat_speaks(world):
    studio = await salon(world, payment_token=TOKEN, language="ru")
    olena = await studio.visitor("Olena", "uk")
    await olena.tap("Абонементы", "Купить")
    await pay(olena)
    assert "оплач" in (await check_out(olena)).error.lower()
