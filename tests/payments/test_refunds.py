"""What is listed as a refund, and the three ways in which one ends."""

import pytest

DEPOSIT = {
    "services": {key: {"name": key.title(), "duration": "1h", "programs": ["deposit"]} for key in ("haircut", "trim")},
    "programs": {"deposit": {"name": "Deposit", "price": 20, "pay_to": "Account 12345"}},
}


async def pays(client, receipt=b"receipt"):
    return await client.does(client.user.send_photo(receipt))


@pytest.mark.parametrize(
    ("doubts", "listed"),
    [(["hasn’t arrived"], False), (["amount"], True), (["amount", "hasn’t arrived"], True)],
)
async def test_a_receipt_with_no_money_behind_it_is_no_refund(world, doubts, listed):
    studio = await world.studio(**DEPOSIT)
    vera = await studio.confirmed()
    for doubt in doubts:
        await pays(vera, doubt.encode())
        await studio.admin.tap("Ask for another", doubt)
    await world.advance(hours=13)
    assert "last receipt was refused" in studio.card().text
    await studio.admin.say("/refunds")
    assert ("to settle: 1" in studio.admin.text) == listed


async def test_a_new_receipt_is_not_called_sent_before_because_an_earlier_one_was(world):
    studio = await world.studio(**DEPOSIT)
    await pays(await studio.confirmed("Tom", "11:00"), b"old")
    vera = await studio.confirmed()
    await pays(vera, b"old")
    assert "sent before" in studio.admin.text
    await studio.admin.tap("Ask for another", "amount", near="Vera")
    await pays(vera, b"new")
    assert "sent before" not in studio.admin.text + studio.card("Vera").text


@pytest.mark.parametrize(
    ("button", "recorded", "told"),
    [
        ("Refund settled", "settled", "has refunded"),
        ("Keep the deposit", "kept", "keeping your deposit"),
        ("Nothing was paid", "unpaid", "found no payment"),
    ],
)
async def test_a_refund_ends_as_staff_say_and_the_client_hears(world, button, recorded, told):
    studio = await world.studio(**DEPOSIT)
    vera = await studio.confirmed()
    await pays(vera)
    await vera.tap("Cancel", "Yes")
    other = studio.admin.find("Refund settled")
    toast = await studio.admin.tap(button)
    assert await studio.owner.tap(other) == toast
    assert (await studio.events())[-1].data["refund"] == recorded
    assert told in vera.text
    await studio.admin.say("/refunds")
    assert "no refunds" in studio.admin.text
