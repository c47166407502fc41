"""What a booking's card and its old buttons say once it has been paid for."""

import pytest

from tests.money.support import TOKEN, give, pay, salon, send_receipt


@pytest.mark.parametrize("how", ["card", "pass", "receipt"])
async def test_whoever_approved_is_still_named_after_the_payment(world, how):
    studio = await salon(world, payment_token=TOKEN)
    vera = await studio.confirmed()
    if how == "card":
        await pay(vera)
    elif how == "pass":
        await give(studio, vera)
    else:
        await send_receipt(vera)
        await studio.owner.tap("Payment received")
    assert "Confirmed" in studio.card().text
    assert "Approved by Adam" in studio.card().text


async def test_only_the_receipt_that_waits_is_to_be_checked_or_doubted(world):
    studio = await salon(world)
    vera, adam = await studio.confirmed(), studio.admin
    await send_receipt(vera, b"blurred")
    await adam.tap("Ask for another", "can’t be read")
    await send_receipt(vera, b"sharp")
    await adam.tap("Files")
    assert ["Please check" in message.text for message in adam.chat.messages[-2:]] == [False, True]

    doubt = adam.find("Ask for another")
    await adam.tap("Payment received", "Files")
    assert "A receipt for £20" in adam.text
    assert "Please check" not in adam.text
    assert "Approved by Adam" in await adam.tap(doubt)
