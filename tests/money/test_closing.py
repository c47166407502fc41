"""What a visit costs in the end, how long it really takes, and what the figures make of that."""

import csv
import io
from datetime import timedelta

import pytest

from storage.actions import staff_booking
from tests.money.support import TEN, refunds, salon, send_receipt
from tests.support.world import DAY, LOTUS, at

PAIR = {"anna": {"name": "Anna", "share": 40}, "boris": {"name": "Boris", "share": 50}}


async def charged(studio):
    return [event.data["charged"] for event in await studio.events() if event.booking][-1]


async def test_came_is_one_tap_and_then_the_sum_can_be_changed_in_three_ways(studio, world):
    await studio.confirmed()
    await world.move_to(at("11:00"))
    admin = studio.admin
    await admin.tap("Came")
    assert await charged(studio) == "35"
    await admin.tap("Discount", "10%")
    assert "Discount: £3.50\n💰 Charged: £31.50" in studio.card().text
    await admin.tap("Another service", "Colouring")
    as_well = admin.find("As well")
    await admin.tap(as_well, as_well)
    assert "Done as well: Colouring\nDiscount: £11.50\n💰 Charged: £103.50" in studio.card().text
    await admin.tap("Another sum")
    await admin.reply("£100")
    assert await charged(studio) == "100"
    await admin.tap("Another service", "Colouring", "Instead", "Discount", "Type it")
    await admin.reply("500")
    assert "between 0 and 80" in admin.text
    await admin.reply("5")
    assert await charged(studio) == "75"
    await admin.tap("As agreed")
    assert await charged(studio) == "35"


async def test_a_from_price_is_asked_for_and_the_deposit_is_taken_off(world):
    colour = {"name": "Colouring", "duration": "1h", "price": "from 80", "programs": ["deposit"]}
    studio = await salon(world, services={"colour": colour})
    await send_receipt(await studio.confirmed(service="Colouring"))
    await studio.admin.tap("Payment received")
    await world.move_to(at("11:00"))
    await studio.admin.tap("Came")
    assert (await charged(studio), "not set yet" in studio.card().text) == (None, True)
    await studio.admin.reply("95")
    assert "Charged: £95\nLeft to pay: £75" in studio.card().text
    await studio.admin.tap("Another sum")
    await studio.admin.reply("15")
    assert await refunds(studio) == ["Vera · £5 · Colouring"]
    await studio.admin.tap("Another sum")
    await studio.admin.reply("18")
    assert await refunds(studio) == ["Vera · £2 · Colouring"]
    await studio.admin.tap("£2", "Refund settled", "Another sum")
    await studio.admin.reply("30")
    assert (await refunds(studio), "Left to pay: £12" in studio.card().text) == ([], True)


async def test_a_visit_is_lengthened_unless_someone_is_in_the_way_and_shortening_serves_the_waitlist(world):
    trim = {"name": "Trim", "duration": "30m"}
    studio = await world.studio(
        services=LOTUS["services"] | {"trim": trim}, rules={"step": "30m"}, dates={"2027-01-14": "10:00-12:30"}
    )
    vera, admin = await studio.confirmed(), studio.admin
    await studio.confirmed("Wren", "11:30")
    await admin.tap("More", near="Vera")
    await admin.tap("Longer or shorter")
    assert "Haircut for Wren" in await admin.tap("+1 h")
    longer = admin.find("+30 min")
    await admin.tap(longer, longer)
    assert "10:00–11:30" in vera.text
    yan = await studio.visitor("Yan")
    await yan.tap("Trim", "Waitlist")
    await yan.share_contact()
    await admin.tap("More", near="Vera")
    await admin.tap("Longer or shorter", "−30 min")
    assert ("Yan", "11:00", "held") in await studio.active()


async def test_a_visit_that_runs_past_closing_is_not_stranded_and_a_hire_costs_more(world):
    court = {"name": "Court", "duration": "1h", "price": 20, "lengths": ["1h", "2h"]}
    studio = await world.studio(services={"court": court})
    await staff_booking.enter(studio.call(), "court", at("14:00"), "Yan")
    await world.move_to(at("14:50"))
    await studio.admin.tap("More", "Longer or shorter", "+30 min")
    assert "£30\nThu 14 Jan, 14:00–15:30" in studio.card().text
    assert "⚠️" not in studio.card().text


@pytest.mark.parametrize("today", [60, 5])
async def test_a_hire_is_lengthened_and_shortened_at_the_price_that_was_agreed(world, today):
    studio = await world.studio(services={"court": {"name": "Court", "duration": "1h", "price": 20, "lengths": ["2h"]}})
    await staff_booking.enter(studio.call(), "court", at("10:00"), "Yan")
    studio.file["services"]["court"]["price"] = today
    await studio.save()
    for step, price in ("−15 min", 15), ("+15 min", 20), ("+30 min", 30), ("−30 min", 20):
        await studio.admin.tap("More", "Longer or shorter", step)
        assert f"£{price}\n" in studio.card().text


async def test_figures_and_the_export_use_what_was_charged_and_count_a_pass_once(world):
    studio = await world.studio(resources=PAIR, passes={"ten": TEN})
    anna = (await studio.hire("Anna", "specialist", "anna")).private
    admin, call = studio.admin.private, studio.call()
    await staff_booking.enter(call, "haircut", at("10:00"), "Vera", "+442079460101", "anna")
    await staff_booking.enter(call, "colour", at("11:00"), "Wren", None, "anna")
    await staff_booking.enter(call, "haircut", at("10:00"), "Yan", None, "boris")
    await admin.say("/clients Vera")
    await admin.tap("Sell a pass", "Yes, paid")
    await world.move_to(at("14:00"))
    for name in ("Vera", "Wren", "Yan"):
        await studio.admin.tap("Came", near=name)
    await studio.admin.tap("Discount", "25%", near="Wren")

    await admin.say("/figures")
    assert "Takings: £395\nOf that, passes sold: £300" in admin.text
    assert "£90 · share, 40%: £36" in admin.text
    await anna.say("/figures")
    assert "£90 · share, 40%: £36" in anna.text
    assert not any(word in anna.text for word in ("Boris", "Takings", "£35"))
    await admin.say("/export")
    table = csv.DictReader(io.StringIO(admin.last.file.data.decode("utf-8-sig")))
    assert [(row["Charged"], row["On a pass"], row["Share"]) for row in table] == [
        ("30", "30", "12"),
        ("35", "", "17.50"),
        ("60", "", "24"),
    ]


@pytest.mark.parametrize("is_kept", [False, True])
async def test_all_of_a_deposit_counts_when_the_sum_is_corrected(world, is_kept):
    studio = await salon(world)
    vera, admin = await studio.confirmed(), studio.admin
    await send_receipt(vera)
    await admin.tap("Payment received")
    await world.move_to(at("11:00"))
    await admin.tap("Came", "Another sum")
    await admin.reply("15")
    assert "Your deposit was £5 more than there was to pay. The" in vera.text
    if is_kept:
        await admin.tap("Keep the money")
        assert "Please refund" not in admin.saw("Money kept")[-1]
        told = vera.sent
        await admin.tap("No-show", "Came")
        assert (vera.sent, await refunds(studio)) == (told, [])
        await admin.tap("Another sum")
        await admin.reply("18")
        assert ("keeping £2 of what you paid" in vera.text, await refunds(studio)) == (True, [])
    await admin.tap("Another sum")
    assert "Include the £20" in admin.text
    await admin.reply("100")
    assert admin.saw("#1 · Vera\n💰 Charged: £100\nLeft to pay: £80")
    await admin.private.say("/figures")
    assert "Takings: £100\n" in admin.private.text


async def test_a_changed_share_counts_from_its_day_and_a_first_one_for_all_the_past(world):
    studio = await world.studio(dates={"2027-01-14": "10:00-15:00", "2027-01-16": "10:00-15:00"})
    for day in (DAY, DAY + timedelta(days=2)):
        await staff_booking.enter(studio.call(), "colour", at("10:00", day), "Vera")
    for days, percents in ((1, (4, 40)), (2, (5, 50))):
        await world.move_to(at("09:00", DAY + timedelta(days=days)))
        for percent in percents:
            studio.file["resources"]["anna"]["share"] = percent
            await studio.save()
    await world.advance(hours=30)
    admin = studio.admin.private
    await admin.say("/figures")
    assert "£160 · share, 40–50%: £72" in admin.text
    await admin.say("/export")
    assert [row["Share"] for row in csv.DictReader(io.StringIO(admin.last.file.data.decode()))] == ["32", "40"]
