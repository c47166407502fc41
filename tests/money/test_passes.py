"""A pass pays for visits, and no credit is lost or counted twice."""

import asyncio
import json
from datetime import timedelta

import pytest
from sqlalchemy import update
from sqlalchemy.exc import IntegrityError

from core.access import Account
from storage.actions import hold, staff_booking
from storage.db import tables
from tests.money.support import TEN, book, give, left, salon, send_receipt, with_pass
from tests.support.installation import slotkeeper
from tests.support.ledger import rows
from tests.support.world import DAY, at, on_both

WEEKS = {"dates": {str(DAY + timedelta(weeks=n)): "10:00-15:00" for n in range(6)}}


async def test_a_request_takes_a_credit_and_needs_no_deposit(world):
    studio = await salon(world, ten={"valid": "141d"})
    vera = await with_pass(studio, 5)
    await vera.say(f"/start {studio.id}")
    await vera.tap("Haircut", "10:00")
    assert "Your pass pays for this" in vera.text
    assert "in advance" not in vera.text
    await vera.tap("Confirm")
    await studio.admin.tap("Approve")
    assert "confirmed" in vera.text
    assert "4 of 10, until 1 June" in vera.text
    assert "Paid with a pass" in studio.card().text
    assert not vera.saw("Account 12345")


@pytest.mark.parametrize("ending", ["client", "rejected", "expired", "studio", "hidden"])
async def test_a_visit_that_is_off_through_no_fault_of_hers_gives_the_credit_back(world, ending):
    studio = await salon(world)
    vera = await with_pass(studio, 3)
    await book(studio, vera, approve=ending not in ("rejected", "expired"))
    assert await left(studio) == [2]
    if ending == "client":
        await vera.tap("Cancel", "Yes")
    elif ending == "rejected":
        await studio.admin.tap("Reject", "available")
    elif ending == "expired":
        await world.advance(hours=25)
    else:
        await world.move_to(at("10:01" if ending == "hidden" else "09:30"))
        await studio.admin.tap(*(("Came", "More", "Hide", "Yes") if ending == "hidden" else ("Cancel", "away")))
    assert await left(studio) == [3]
    assert ending == "hidden" or "back on your pass.\n🎟 Left on “Ten haircuts”: 3 of 10" in vera.text


@pytest.mark.parametrize("ending", ["late", "no-show"])
async def test_a_late_cancel_or_a_no_show_uses_the_credit_until_staff_give_it_back(world, ending):
    studio = await salon(world)
    vera = await with_pass(studio, 3)
    await book(studio, vera)
    await world.move_to(at("09:30" if ending == "late" else "10:30"))
    if ending == "late":
        await vera.tap("Cancel")
        assert "used from your pass" in vera.text
        await vera.tap("Yes")
    await studio.admin.tap("Cancel" if ending == "late" else "No-show")
    assert await left(studio) == [2]
    give_back = studio.admin.find("Give the visit back")
    await studio.admin.tap(give_back, give_back)
    assert await left(studio) == [3]
    assert "back on your pass" in vera.text


async def test_a_move_keeps_its_credit_even_the_last(world):
    studio = await salon(world)
    vera = await with_pass(studio, 1)
    await book(studio, vera)
    await vera.tap("Move", "12:00", "Confirm")
    await studio.admin.tap("Approve")
    assert [(b.status, len(b.credits)) for b in await studio.bookings()] == [("cancelled", 0), ("confirmed", 1)]
    await vera.tap("Cancel", "Yes")
    assert await left(studio) == [1]


async def test_the_pass_that_ends_soonest_pays_first_for_each_seat_and_the_rest_need_a_deposit(world):
    yoga = {"name": "Yoga", "duration": "1h", "price": 12, "seats": 8, "programs": ["deposit"]}
    offers = {key: TEN | {"services": ["yoga"], "valid": valid} for key, valid in (("long", "90d"), ("short", "30d"))}
    studio = await salon(world, services={"yoga": yoga}, deposit={"price": 5}, passes=offers)
    vera = await with_pass(studio, 2, "long")
    await give(studio, vera, 1, "short")
    await book(studio, vera, "10:00", "Yoga")
    assert await left(studio) == [2, 0]
    await vera.say(f"/start {studio.id}")
    await vera.tap("Yoga", "12:00", "+", "+")
    assert "with 2 of its visits. The rest costs £12" in vera.text
    await vera.tap("Confirm")
    await studio.admin.tap("Approve")
    assert "Please pay £5 " in vera.text


async def test_each_service_of_a_visit_takes_a_credit_and_one_that_is_not_covered_is_left_to_pay(world):
    studio = await world.studio(passes={"ten": TEN})
    vera = await with_pass(studio, 5)
    call = studio.call()
    await staff_booking.enter(call, "haircut+haircut+colour", at("10:00"), "Vera", vera.phone)
    await world.move_to(at("14:00"))
    await studio.admin.tap("Came")
    assert await left(studio) == [3]
    assert "Charged: £140\nLeft to pay: £80" in studio.card().text


async def test_a_credit_pays_for_the_usual_length_of_a_hire(world):
    court = {"name": "Court", "duration": "1h", "price": 20, "lengths": ["1h", "2h"]}
    studio = await world.studio(services={"haircut": court}, passes={"ten": TEN})
    vera = await with_pass(studio)
    await vera.say(f"/start {studio.id}")
    await vera.tap("2 h", "10:00")
    assert "The rest costs £20" in vera.text


async def test_a_visit_after_the_passs_last_day_is_not_covered_and_she_is_told_why(world):
    studio = await salon(world, ten={"valid": "2d"})
    vera = await with_pass(studio)
    await book(studio, vera)
    assert vera.saw("The last day of “Ten haircuts” is 13 January, so it doesn’t cover this visit")
    assert "Account 12345" in vera.text

    admin = studio.admin.private
    await admin.say("/clients Vera")
    await admin.tap("Ten haircuts", "Extend", "20 January")
    assert vera.saw("9 of 10, until 20 January")
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


async def test_a_series_takes_what_there_is_and_a_new_pass_covers_the_rest(world):
    studio = await salon(world, ten={"pay_to": "Account 777"}, **WEEKS)
    vera = await with_pass(studio, 3)
    await book(studio, vera)
    await vera.tap("Repeat", "5 visits")
    assert "On the pass: 2 of these 4" in vera.text
    await vera.tap("Ask for")
    await studio.admin.tap("Approve")
    assert "On the pass: 2 of these 4" in vera.text
    await vera.tap("Get another pass", "Buy")
    await send_receipt(vera)
    await studio.admin.tap("Payment received")
    assert "already pays for 2 visits" in vera.text
    assert await left(studio) == [0, 8]


async def test_several_visits_that_go_back_on_a_pass_are_spoken_of_as_several(world):
    studio = await salon(world, **WEEKS)
    vera = await with_pass(studio, 5)
    await book(studio, vera)
    await vera.tap("Repeat", "5 visits", "Ask for")
    await studio.admin.tap("Approve")
    await vera.tap("Cancel")
    assert "visits that your pass paid for will go back" in vera.text
    await vera.tap("all that follow")
    assert "visits are back on your pass" in vera.text


@on_both
async def test_two_requests_that_race_for_the_last_credit_get_one(world):
    studio = await salon(world)
    vera = await with_pass(studio, 1)
    hers = studio.call(Account(vera.id, "Vera"))
    held = await hold.hold(hers, "haircut", at("10:00"))
    entered = (staff_booking.enter(studio.call(), "haircut", at(f"{h}:00"), "Vera", vera.phone) for h in (11, 12, 13))
    made = await asyncio.gather(hold.request(hers, held.id), *entered)
    assert sorted(len(booking.credits) for booking in made) == [0, 0, 0, 1]
    with pytest.raises(IntegrityError):
        async with world.db.writing() as connection:
            await connection.execute(update(tables.passes).values(remaining=tables.passes.c.remaining - 1))


async def test_staff_sell_a_pass_once_however_they_tap_and_it_confirms_what_waited_for_a_deposit(world):
    studio = await salon(world)
    vera, admin = await studio.confirmed(), studio.admin.private
    await admin.say("/clients Vera")
    await admin.tap("Sell a pass")
    yes = admin.find("Yes, paid")
    await admin.tap(yes, yes)
    assert await left(studio) == [9]
    assert await studio.active() == [("Vera", "10:00", "confirmed")]
    await vera.say("/my")
    assert "9 of 10" in vera.text


async def test_a_receipt_for_a_pass_waits_in_the_requests_and_can_be_refused_and_sent_again(world):
    studio = await salon(world, ten={"pay_to": "Account 777"})
    vera = await studio.visitor(language="ru")
    await vera.tap("Абонементы", "Купить")
    assert vera.saw("Account 777")
    await send_receipt(vera, b"blurred")
    await studio.admin.pick("/requests")
    await studio.admin.tap("Ten haircuts · Vera", "Ask for another", "can’t be read")
    assert "Чек не читается" in vera.text
    await send_receipt(vera, b"sharp")
    assert await left(studio) == []
    paid = studio.admin.find("Payment received")
    await studio.admin.tap(paid, paid)
    assert await left(studio) == [10]
    assert "10 из 10" in vera.text

    await vera.tap("Записаться", "Абонементы", "Купить")
    await send_receipt(vera, b"sharp")
    assert "This receipt was sent before, for a pass" in studio.admin.text


async def test_a_photo_days_after_an_order_is_asked_about(world):
    studio = await salon(world, ten={"pay_to": "Account 777"})
    vera = await studio.visitor()
    await vera.tap("Passes", "Buy")
    await world.advance(days=2)
    await send_receipt(vera)
    assert await rows(world.db, tables.payments) == []
    await vera.tap("Receipt: Ten haircuts")
    assert "waiting to be checked" in studio.admin.text


async def test_a_cancelled_pass_leaves_the_visits_standing_and_its_money_owed_back(world):
    studio = await world.studio(passes={"ten": TEN})
    vera, admin = await studio.confirmed(), studio.admin.private
    await admin.say("/clients Vera")
    await admin.tap("Sell a pass", "Yes, paid", "Cancel the pass", "Yes")
    assert [(b.status, b.credits) for b in await studio.bookings()] == [("confirmed", ())]
    await admin.say("/refunds")
    await admin.tap("Vera · £300", "Refund settled")
    assert "has refunded £300" in vera.text


async def test_an_apology_sells_no_pass(world):
    studio = await salon(world, ten={"pay_to": "Account 777"})
    vera = await with_pass(studio, 1)
    await book(studio, vera)
    assert "🎟 Get another pass" in vera.buttons
    await studio.admin.say("/off")
    await studio.admin.tap("Block time", "Anna", "Type it")
    await studio.admin.reply("14 jan")
    await studio.admin.tap("offer other times")
    assert "sorry" in vera.text
    assert "🎟 Get another pass" not in vera.buttons


async def test_an_end_that_is_near_offers_another_once(world):
    studio = await salon(world, ten={"valid": "60d", "pay_to": "Account 777"})
    vera = await with_pass(studio)
    for days in (50, 5, 1):
        await world.advance(days=days)
        await world.app.chores()
        await world.settle()
    assert len(vera.saw("Your pass ends soon")) == 1
    assert "🎟 Get another pass" in vera.buttons


async def test_a_visit_that_was_entered_for_the_wrong_client_changes_passes_with_her(world):
    studio = await salon(world)
    vera, wren = await with_pass(studio, 3), await with_pass(studio, 5, name="Wren")
    entered = await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Vera", vera.phone)
    await staff_booking.name_client(studio.call(), entered.id, "Wren", wren.phone)
    assert await left(studio) == [3, 4]


async def test_a_typed_phone_does_not_reach_someone_elses_pass(world):
    studio = await salon(world)
    vera = await studio.visitor()
    await give(studio, vera)
    await vera.tap("Haircut", "10:00")
    await vera.say(vera.phone)
    assert await left(studio) == [10]
    await vera.share_contact()
    await studio.admin.tap("Approve")
    assert await left(studio) == [9]
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


@on_both
async def test_erasure_keeps_a_name_for_an_open_pass_says_so_and_finishes_when_it_ends(world):
    studio = await salon(world, ten={"valid": "30d"})
    vera = await with_pass(studio, 1)
    await book(studio, vera)
    await vera.say("/forget")
    assert "You have a pass" in vera.text
    await vera.tap("Yes")
    [client] = await rows(world.db, tables.clients)
    assert (client.name, client.phone, client.person, await left(studio)) == ("Vera", vera.phone, None, [1])
    await studio.owner.private.say("/clients Vera")
    assert "1 of " in studio.owner.private.text
    assert "Cancellations" not in studio.owner.private.text
    await world.advance(days=32)
    await world.app.chores()
    [client] = await rows(world.db, tables.clients)
    assert (client.name, client.phone, client.kept_for_money) == ("—", None, False)


async def test_the_command_line_gives_a_pass_and_lists_what_is_left(world, database_url):
    studio = await salon(world)
    given = ("give-pass", studio.id, "ten", "--name", "Ida", "--phone", "020 7946 0101")
    assert "between 1 and 10" in (await slotkeeper(database_url, *given, "--left", 11)).stderr
    assert (await slotkeeper(database_url, *given, "--left", 4)).exit_code == 0
    [ida] = json.loads((await slotkeeper(database_url, "clients", studio.id, "--json")).stdout)
    assert ida["passes"] == [{"pass": "ten", "left": 4, "until": None}]


async def test_an_owner_adds_a_pass_from_a_phone_and_its_service_cannot_vanish(world):
    studio = await world.studio()
    owner = studio.owner.private
    await owner.say("/settings")
    await owner.tap("More", "Passes", "Add a pass")
    for answer in ("Five cuts", "5", "150"):
        await owner.say(answer)
    await owner.tap("Haircut")
    assert "Only staff can sell it" in owner.text
    await owner.tap("Services", "Colouring")
    assert (await studio.load()).passes["five-cuts"].services == ("haircut", "colour")
    await owner.tap("✓ Colouring")
    assert "at least one service" in await owner.tap("✓ Haircut")
    await owner.say("/settings")
    assert "is only for this service" in await owner.tap("Services", "Haircut", "Remove")


async def test_a_studio_with_one_service_offers_its_pass_on_the_front_page(world):
    lesson = {"name": "Haircut", "duration": "1h", "price": 35}
    studio = await world.studio(services={"haircut": lesson}, passes={"ten": TEN | {"pay_to": "Account 12345"}})
    vera = await studio.visitor()
    assert "🎟 Passes" in vera.buttons
    await vera.tap("Passes", "Buy")
    assert vera.saw("Account 12345")


async def test_a_used_up_pass_is_shown_while_it_pays_for_visits_to_come(world):
    studio = await salon(world, ten={"pay_to": "Account 12345"})
    vera = await with_pass(studio, 1)
    await book(studio, vera)
    await vera.say(f"/start {studio.id}")
    await vera.tap("Haircut", "12:00", "Confirm")
    await vera.say("/my")
    assert "0 of 10" in vera.text
    await vera.tap("Passes")
    assert "0 of 10" in vera.text
