"""What is offered on a booking is what can be done with it."""

from datetime import timedelta
from decimal import Decimal
from itertools import product

from bot.chat.taps import read_tap
from bot.chat.taps.clients import Brief
from bot.chat.taps.review import Card, ClientLink, Mark, More, NameClient
from bot.chat.taps.schedule import Roster
from bot.chat.taps.series import Repeat
from core.bookings import lifecycle
from core.bookings.model import Reason
from core.bookings.options import Option
from core.errors import RefusalCode
from core.money.payments import ReceiptDoubt
from core.schedule.series import SeriesWish
from storage.actions import (
    card_payments,
    classes,
    client_cards,
    closing,
    hold,
    length,
    own_booking,
    passes,
    payment,
    review,
    series,
    staff_booking,
    units,
)
from storage.bookings import queries
from storage.studio import studios
from storage.views import bookings
from tests.boundary.stage import AT_HOME, CONTRACT, RECEIPT
from tests.boundary.table import NOON, PHONE
from tests.support.world import START, at


async def repeat(call, booking_id):
    return await series.carry_out(call, SeriesWish(booking_id, weeks=3, count=1))


async def check_in(call, booking_id):
    seat = await queries.booking(call.db, await studios.load(call.db, call.studio), booking_id, call.now)
    await classes.check_in(call, seat.service, seat.starts_at, seat.id)


CALLS = {
    Option.ASK_TO_REPEAT: (repeat, {}),
    Option.REPEAT: (repeat, {}),
    Option.ADD_NOTE: (client_cards.add_note, {"text": "Likes tea"}),
    Option.CHECK_IN: (check_in, {}),
    Option.WITHDRAW: (own_booking.cancel, {}),
    Option.MOVE: (hold.hold_move, {"start": NOON}),
    Option.SAY_LATE: (own_booking.say_late, {}),
    Option.SAY_COMING: (own_booking.say_coming, {}),
    Option.SIGN: (payment.return_contract, {"pages": CONTRACT}),
    Option.APPROVE: (review.approve, {}),
    Option.REJECT: (review.reject, {"reason": Reason.UNAVAILABLE}),
    Option.CANCEL: (review.cancel, {"reason": Reason.UNAVAILABLE}),
    Option.KEEP: (review.keep, {}),
    Option.RESCHEDULE: (staff_booking.move, {"start": NOON}),
    Option.MARK_CAME: (review.mark, {"came": True}),
    Option.MARK_NO_SHOW: (review.mark, {"came": False}),
    Option.ACCEPT_PAYMENT: (payment.accept_payment, {}),
    Option.DOUBT_RECEIPT: (payment.ask_another_receipt, {"why": ReceiptDoubt.AMOUNT}),
    Option.SEE_DOCUMENTS: (bookings.files, {}),
    Option.SETTLE_REFUND: (payment.settle_refund, {}),
    Option.REBOOK_UNIT: (units.rebook, {}),
    Option.EXTEND: (units.extend, {"seen": 0}),
    Option.SELL: (units.complete, {}),
    Option.NAME_CLIENT: (staff_booking.name_client, {"name": "Yan", "phone": PHONE}),
    Option.LINK_CLIENT: (client_cards.invite_client, {}),
    Option.PAY_BY_CARD: (card_payments.ask_for_invoice, {}),
    Option.RESIZE: (length.resize, {"length": timedelta(minutes=45)}),
    Option.CHARGE: (closing.set_sum, {"amount": Decimal(40)}),
    Option.USE_PASS: (passes.use, {}),
    Option.RETURN_CREDITS: (passes.return_credits, {}),
    Option.HIDE: (client_cards.set_hidden, {"hidden": True}),
}
REPEATING = {Option.ASK_TO_REPEAT, Option.REPEAT}
"""The client and staff have one action between them."""
QUIET = (Option.SETTLE_REFUND, Option.LINK_CLIENT, Option.CHECK_IN)
"""Where these come too late, they do nothing instead of refusing."""
OTHER_GROUNDS = (RefusalCode.BANNED, RefusalCode.NOT_OFFERED, RefusalCode.ONE_SERIES, RefusalCode.ASK_AGAIN)
OTHER_GROUNDS += (RefusalCode.NO_PASS, RefusalCode.CANNOT_RESIZE)
"""Refusals that are about the client, the service or the time picked, which the booking cannot tell."""


def is_possible(option, outcome):
    if outcome.refusal:
        return outcome.refusal.code in OTHER_GROUNDS
    return outcome.changed or option not in QUIET


async def test_an_option_is_offered_exactly_when_its_action_goes_through(stage):
    scene, faults, ever_offered = stage.scene, [], set()
    for role, option in product(sorted(scene.actors.keys() - {AT_HOME}), Option):
        if (role, option) == ("system", Option.MOVE):  # a hold is a person's
            continue
        function, arguments = CALLS[option]
        outcome = await stage.attempt(role, function, (10**6,), arguments)
        # Whoever is turned away before the booking is even looked for gets the same answer for each.
        turned_away = outcome.refusal.code is RefusalCode.NOT_ALLOWED
        for booking in scene.bookings:
            if not turned_away:
                outcome = await stage.attempt(role, function, (booking.id,), arguments)
            offered = lifecycle.options(scene.studio, booking, scene.actors[role], START)
            ever_offered |= offered
            if is_possible(option, outcome) != bool(offered & (REPEATING if option in REPEATING else {option})):
                faults.append(f"{role}, {option} on {booking.status} #{booking.id}: {outcome.refusal or 'done'}")
    assert not faults, "\n".join(faults)
    assert ever_offered == set(Option)


async def test_a_specialists_private_card_has_no_button_that_would_be_refused(world):
    yoga = {"name": "Yoga", "duration": "1h", "seats": 8, "starts": {"thu": "14:00"}}
    deposit = {"name": "Colouring", "duration": "1h", "programs": ["deposit"]}
    studio = await world.studio(
        programs={"deposit": {"name": "Deposit", "price": 20}},
        services={"haircut": {"name": "Haircut", "duration": "1h"}, "yoga": yoga, "colour": deposit},
    )
    anna, desk = (await studio.hire("Anna", "specialist", "anna")).private, studio.call()
    await studio.request("Vera", "10:00")
    await studio.confirmed("Wren", "11:00", "Colouring")
    await payment.attach_receipt(desk, (await studio.bookings())[-1].id, RECEIPT)
    await staff_booking.enter(desk, "yoga", at("14:00"), "Yan")
    await staff_booking.enter(desk, "haircut", START - timedelta(hours=1), "Zoe")
    await anna.say("/help")
    message, tapped = anna.last, set()
    for booking in await studio.bookings():
        for opener in Card, More:
            await anna.tap((message, opener(studio=studio.number, booking=booking.id).pack()))
            assert f"#{booking.id}" in message.text
            for button in [button for row in message.buttons for button in row]:
                update = await anna.does(anna.press((message, button.data)))
                answer = world.telegram.answers[update["callback_query"]["id"]]
                assert not answer.alert, (booking.name, button.text, answer.text)
                tapped.add(type(read_tap(button.data)))
    assert tapped == {Card, More, Mark, Roster, NameClient, ClientLink, Repeat, Brief}
