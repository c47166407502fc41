"""A specialist hears of her own visits in private, with what is known of each client, and of nobody else's."""

import pytest

from core.bookings.model import Reason
from storage.actions import client_cards, review, staff_booking
from tests.support.world import START, at

PHONE = "+442079460321"


@pytest.fixture
async def salon(world):
    studio = await world.studio(resources={"anna": {"name": "Anna"}, "boris": {"name": "Boris"}})
    studio.anna, studio.boris = [
        (await studio.hire(key.title(), "specialist", key)).private for key in ("anna", "boris")
    ]
    return studio


async def book(salon, start, name="Ida Marsh", who="anna"):
    booking = await staff_booking.enter(salon.call(), "haircut", start, name, PHONE, who)
    await salon.world.settle()
    return booking


async def test_she_hears_once_of_each_new_moved_and_cancelled_visit(world, salon):
    anna, boris, booking = salon.anna, salon.boris, await book(salon, at("10:00"))
    for start, who in (at("11:00"), "anna"), (at("11:00"), "boris"):
        booking = await staff_booking.move(salon.call(), booking.id, start, who)
        await world.settle()
    await review.cancel(salon.call(), booking.id, Reason.UNAVAILABLE)
    await world.settle()
    headlines = [[text.partition("\n")[0][2:] for text in each.saw("Ida Marsh")] for each in (anna, boris)]
    assert headlines == [
        [
            "A new visit for you",
            "A visit has moved here, from Thu 14 Jan, 10:00",
            "This visit of yours has moved to a colleague",
        ],
        ["A new visit for you", "A visit of yours is cancelled"],
    ]


async def test_her_morning_list_has_the_note_and_the_last_visit_and_she_can_add_to_it(world, salon):
    earlier = await book(salon, START.replace(day=4), who="boris")
    await client_cards.set_note(salon.call(), earlier.client, "Likes tea")
    await book(salon, at("10:00"))
    await book(salon, at("10:00"), "Not Hers", "boris")
    await world.move_to(at("08:00"))
    anna = salon.anna
    assert "10:00 Ida Marsh · Haircut\nLast visit: 4 Jan 2027, Haircut\n📝 Likes tea" in anna.text
    assert not anna.saw("Not Hers")
    await anna.tap("Ida Marsh", "Add a note")
    await anna.say("Shade 7.1")
    await salon.admin.private.say("/clients ida")
    assert "Likes tea\n2027-01-14: Shade 7.1" in salon.admin.private.text


async def test_she_learns_who_a_walk_in_is(salon):
    await book(salon, at("10:00"))
    await salon.admin.pick("/new")
    await salon.admin.tap("Haircut", "Any specialist", "Boris", "12:00", "Name and phone")
    await salon.admin.reply(f"Ida {PHONE}")
    assert "Now we know whom this visit is for" in salon.boris.text
    assert "Ida" in salon.boris.text


async def test_a_guest_is_not_taken_for_whoever_booked(world, salon):
    vera = await salon.confirmed()
    [hers] = await salon.bookings()
    await client_cards.set_note(salon.call(), hers.client, "No ammonia")
    await world.move_to(at("11:30"))
    await vera.say(f"/start {salon.id}")
    await vera.tap("Haircut", "Any specialist", "Anna", "14:00", "For someone else")
    await vera.say("Mia")
    await vera.tap("Confirm")
    await salon.admin.tap("Approve")
    assert "No visits yet\nBooked by Vera, whose record says: No ammonia" in salon.anna.text
    await salon.anna.tap("Add a note")
    await salon.anna.say("Shy")
    assert "(Mia): Shy" in salon.anna.text


async def test_a_solo_master_gets_her_list_too_on_a_day_with_notes(world):
    studio = await world.studio(staff_chat=None)
    studio.file["staff"] = [{"id": studio.owner.id, "role": "owner", "resource": "anna"}]
    await studio.save()
    await client_cards.set_note(studio.call(), (await book(studio, at("10:00"))).client, "Likes tea")
    await world.move_to(at("08:00"))
    assert "Likes tea" in studio.owner.text
