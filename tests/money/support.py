"""A studio with a deposit, a pass and perhaps a card provider, and the ways in which people pay it."""

from storage.actions import passes
from storage.db import tables
from tests.support.ledger import rows
from tests.support.world import LOTUS

TOKEN = "1234:TEST:c2VjcmV0"
TEN = {"name": "Ten haircuts", "visits": 10, "price": 300, "services": ["haircut"]}
DEPOSIT = {"name": "Deposit", "price": 20, "pay_to": "Account 12345"}


async def salon(world, ten=(), deposit=(), services=(), **settings):
    world.telegram.providers.add(TOKEN)
    haircut = LOTUS["services"]["haircut"] | {"programs": ["deposit"]}
    return await world.studio(
        services=LOTUS["services"] | {"haircut": haircut} | dict(services),
        programs={"deposit": DEPOSIT | dict(deposit)},
        **{"passes": {"ten": TEN | dict(ten)}} | settings,
    )


async def with_pass(studio, left=10, offer="ten", name="Vera", language="en"):
    """A visitor who has shared her phone, and has a pass."""
    vera = await studio.visitor(name, language)
    await vera.share_contact()
    await give(studio, vera, left, offer)
    return vera


async def give(studio, person, left=10, offer="ten"):
    await passes.give(studio.call(), offer, person.user.first_name, person.phone, left)
    await studio.world.settle()


async def book(studio, person, time="10:00", service="Haircut", approve=True):
    await person.say(f"/start {studio.id}")
    await person.tap(service, time, "Confirm")
    if approve:
        await studio.admin.tap("Approve")


async def left(studio):
    return [held.remaining for held in await rows(studio.world.db, tables.passes) if held.state == "active"]


def invoice_of(person):
    return next(message for message in reversed(person.chat.messages) if message.invoice)


async def check_out(person, invoice=None):
    return await person.does(person.user.check_out(invoice or invoice_of(person)))


async def pay(person, checkout=None):
    return await person.does(person.user.be_charged(checkout or await check_out(person)))


async def send_receipt(person, data=b"receipt"):
    await person.does(person.user.send_photo(data))


async def refunds(studio):
    await studio.admin.say("/refunds")
    return studio.admin.buttons
