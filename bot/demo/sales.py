"""Takes some of the sales office's flats each a different part of the way to a sale."""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.demo.stage import Stage
from bot.fake_telegram.files import File
from core.access import Account
from core.bookings.deals import UnitState
from core.bookings.documents import BookingDocument, Pages
from core.bookings.model import Booking
from core.parsing.texts import read_name
from core.studio.model import Role, Studio
from storage.actions import hold, payment, review, units
from storage.actions.action import Call

TAKEN = {
    0: UnitState.SOLD,
    2: UnitState.BOOKED,
    5: UnitState.SOLD,
    6: UnitState.BOOKED,
    11: UnitState.RESERVED,
    3: UnitState.RESERVED,
}
"""By place on the board. Those at even places are the agent's deals."""


async def fill(stage: Stage, office: Studio) -> None:
    def call(by: Account) -> Call:
        return Call(stage.app.db, office.number, stage.clock.now(), by)

    staff = {stage.cast[user].role: Account(user.id, user.first_name) for user in stage.staff if office.member(user.id)}
    manager, agent, [service] = staff[Role.OWNER], staff[Role.AGENT], office.services.values()
    for place, state in TAKEN.items():
        flat, (client, phone) = office.units_of(service)[place].id, stage.client(-1 - place)
        if place % 2:
            await hold.introduce(call(client), phone=phone)
            held = await hold.hold(call(client), service.id, stage.clock.now(), flat)
            booking = await hold.request(call(client), held.id)
        else:
            deal = await units.open_deal(call(agent), read_name(client.name), phone)
            booking = await units.reserve(call(agent), deal, service.id, flat)
        if state is not UnitState.RESERVED:
            await review.approve(call(manager), booking.id)
            await payment.attach_receipt(call(manager), booking.id, receipt(stage, booking))
            await payment.accept_payment(call(manager), booking.id)
        if state is UnitState.SOLD and booking.deal:
            await units.complete(call(manager), booking.id)
            await units.complete_deal(call(manager), booking.deal)


def receipt(stage: Stage, booking: Booking) -> Pages:
    """A picture of a transfer, put where the bot will look for it."""
    picture, data = Image.new("RGB", (480, 200), "#f1f7f2"), BytesIO()
    pen = ImageDraw.Draw(picture)
    pen.text((240, 85), f"{booking.amount} {booking.terms.currency}", "#2c8a4b", anchor="mm", font_size=56)
    pen.text((240, 145), f"#{booking.id}", "#5b6875", anchor="mm", font_size=24)
    picture.save(data, "png")
    file = File("photo", "receipt.png", data.getvalue(), "image/png")
    stage.telegram.files[file.id] = file
    return (BookingDocument(file.id, file.unique_id, is_photo=True),)
