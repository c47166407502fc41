"""A pass's card and its receipt follow what becomes of the pass and of its client."""

from storage.actions import client_cards, passes
from storage.db import tables
from tests.clients.test_privacy import forget
from tests.money.support import book, salon, send_receipt
from tests.support.ledger import rows
from tests.support.world import on_both


async def ordered(world):
    """The studio, a client whose receipt waits, and a way to read the card of her pass."""
    studio = await salon(world, ten={"pay_to": "Account 777"})
    vera = await studio.visitor()
    await vera.tap("Passes", "Buy")
    await vera.share_contact()
    await send_receipt(vera)
    posted = studio.admin.last.id
    return studio, vera, lambda: next(message for message in studio.group.messages if message.id == posted)


@on_both
async def test_a_card_follows_decisions_made_elsewhere_visits_and_erasure(world):
    studio, vera, card = await ordered(world)
    adam = studio.admin.private
    await adam.say("/requests")
    await adam.tap("Ten haircuts", "Payment received")
    assert "10 of 10" in card().text
    await book(studio, vera)
    assert "9 of 10" in card().text
    await adam.tap("Cancel the pass", "Yes")
    assert "cancelled" in card().text

    await forget(vera)
    assert "Vera" in card().text
    assert len(await rows(world.db, tables.documents)) == 1  # which the refund needs
    await adam.say("/refunds")
    await adam.tap("Vera", "Refund settled")
    assert "Vera" not in card().text
    assert [button.text for row in card().buttons for button in row if button.data] == ["📎 Files"]
    assert await rows(world.db, tables.documents) == []


async def test_a_card_follows_a_merge(world):
    studio, vera, card = await ordered(world)
    await studio.admin.tap("Payment received")
    await forget(vera)
    nika = await studio.visitor("Nika")
    await nika.share_contact()
    await client_cards.merge(studio.call(), *(client.id for client in await rows(world.db, tables.clients)))
    await world.settle()
    assert "Nika" in card().text


async def test_erasure_takes_an_accepted_receipt_and_her_phone_brings_the_pass_back(world):
    studio, vera, _ = await ordered(world)
    await studio.admin.tap("Payment received")
    await forget(vera)
    assert await rows(world.db, tables.documents) == []
    assert "erased" in await studio.admin.tap("Files")

    await vera.say(f"/start {studio.id}")
    await vera.share_contact()
    assert vera.saw("we found your pass.")
    assert "10 of 10" in vera.text


async def test_a_receipt_that_waits_at_erasure_goes_once_it_is_accepted(world):
    studio, vera, card = await ordered(world)
    await forget(vera)
    assert len(await rows(world.db, tables.documents)) == 1
    await studio.admin.tap("Payment received")
    assert await rows(world.db, tables.documents) == []
    assert "Vera" in card().text
    assert [client.kept_for_money for client in await rows(world.db, tables.clients)] == [True]


async def test_a_phone_that_sends_a_request_says_what_it_has_brought(world):
    studio = await salon(world)
    vera = await studio.visitor(language="ru")
    await passes.give(studio.call(), "ten", "Vera", vera.phone)
    await vera.tap("Haircut", "10:00")
    await vera.share_contact()
    assert vera.saw("мы нашли ваш абонемент.")
