"""While a colour sets, its specialist is free and its room is not."""

import pytest

from core.errors import Refusal
from core.studio.studio_file import document_of
from core.times.spans import Span
from storage.actions import setup, staff_booking, time_off
from storage.maintenance.invariants import breaches
from tests.exchange.test_spreadsheets import bring, export
from tests.schedule.test_time_off import preview
from tests.support.world import at

SERVICES = {
    "trim": {"name": "Trim", "duration": "30m", "price": 15},
    "colour": {"name": "Colouring", "duration": "2h", "pause": {"after": "30m", "for": "1h"}},
}


@pytest.fixture
async def studio(world):
    yield await world.studio(services=SERVICES, rules={"step": "30m"})
    assert await breaches(world.db) == []


async def free(studio, *taps):
    visitor = await studio.visitor("Kim")
    await visitor.tap(*taps)
    return " ".join(visitor.times)


async def test_another_client_fits_into_the_pause_and_only_there(studio):
    await studio.confirmed("Vera", "10:00", "Colouring")
    assert await free(studio, "Trim") == "10:30 11:00 12:00 12:30 13:00 13:30 14:00 14:30"
    assert await free(studio, "Colouring") == "10:30 11:00 12:00 12:30 13:00"
    await studio.confirmed("Lee", "11:00", "Trim")
    with pytest.raises(Refusal, match="clash"):
        await staff_booking.enter(studio.call(), "trim", at("11:15"), "Max")
    await studio.admin.private.say("/figures")
    assert "30%" in studio.admin.private.text


async def test_a_room_stays_taken_also_one_that_the_service_gets_later(studio):
    await studio.confirmed("Vera", "10:00", "Colouring")
    studio.file["resources"]["chair"] = {"name": "Chair", "kind": "room"}
    studio.file["services"]["colour"]["needs"] = [["anna"], ["chair"]]
    await studio.save()
    assert (await free(studio, "Trim")).startswith("10:30")
    studio.file["services"]["trim"]["needs"] = [["anna"], ["chair"]]
    await studio.save()
    assert (await free(studio, "Trim")).startswith("12:00")


async def test_a_booking_keeps_its_own_pause_through_a_change_and_a_move(studio):
    await studio.confirmed("Vera", "10:00", "Colouring")
    studio.file["services"]["colour"] |= {"pause": {"after": "1h", "for": "15m"}, "buffer_after": "30m"}
    await studio.save()
    assert (await free(studio, "Trim")).startswith("10:30 11:00 12:30")
    await studio.admin.tap("Move", "12:00")
    assert await free(studio, "Trim") == "10:00 10:30 11:00 11:30 12:30 13:00 14:30"


async def test_joined_services_keep_each_pause_in_its_place(studio):
    vera = await studio.visitor()
    await vera.tap("Trim", "Add a service", "Colouring", "10:00")
    assert (await free(studio, "Trim")).startswith("11:00 11:30 12:30")


async def test_time_off_displaces_a_visit_only_where_its_specialist_works(studio):
    await studio.confirmed("Vera", "10:00", "Colouring")
    await time_off.block(studio.call(), "anna", Span(at("10:30"), at("11:30")))
    await studio.world.settle()
    assert "⚠️" not in studio.card("Vera").text
    await preview(studio.admin, "Anna", "14 jan 11:45-12:15")
    assert "Vera" in studio.admin.text


async def test_the_waitlist_is_offered_a_pause_that_comes_free(studio):
    studio.file["dates"] = {str(at("10:00").date()): "10:00-12:00"}
    await studio.save()
    await studio.confirmed("Vera", "10:00", "Colouring")
    lee = await studio.confirmed("Lee", "10:30", "Trim")
    await studio.confirmed("Max", "11:00", "Trim")
    kim = await studio.visitor("Kim")
    await kim.tap("Trim", "Waitlist")
    await lee.tap("Cancel", "Yes")
    assert ("Kim", "10:30", "held") in await studio.active()


async def test_with_a_slower_colleague_the_pause_comes_later(world):
    services = SERVICES | {"trim": SERVICES["trim"] | {"by": {"boris": {"duration": "1h"}}}}
    people = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}
    studio = await world.studio(services=services, resources=people)
    booked = await staff_booking.enter(studio.call(), "trim+colour", at("10:00"), "Vera", resource="anna")
    await staff_booking.move(studio.call(), booked.id, at("10:00"), "boris")
    with pytest.raises(Refusal, match="clash"):
        await staff_booking.enter(studio.call(), "trim", at("11:00"), "Kim", resource="boris")
    await staff_booking.enter(studio.call(), "trim", at("11:30"), "Kim", resource="boris")
    await world.settle()
    assert "⏸ free 11:30–12:30" in studio.card("Boris\nThu 14 Jan, 10:00").text


async def test_an_export_with_pauses_and_from_prices_comes_in_again(world, studio):
    studio.file["services"]["colour"]["price"] = "80-120"
    await studio.save()
    await studio.confirmed("Vera", "10:00", "Colouring")
    await studio.confirmed("Lee", "11:00", "Trim")
    other = await world.studio(services=SERVICES, rules={"step": "30m"})
    await bring(other, await export(studio))
    assert [b.terms for b in await other.bookings()] == [b.terms for b in await studio.bookings()]
    assert (await free(other, "Trim")).startswith("10:30 12:00")


async def test_a_longer_buffer_stops_at_the_work_before_a_pause(studio):
    await studio.confirmed("Lee", "10:00", "Trim")
    await studio.confirmed("Vera", "10:30", "Colouring")
    studio.file["services"]["trim"]["buffer_after"] = "15m"
    await studio.save()
    assert len((await studio.load()).cramped) == 1


async def test_both_sides_of_a_pause_keep_their_hour_in_a_new_zone(studio):
    await studio.confirmed("Vera", "10:00", "Colouring")
    await setup.edit(studio.call(), lambda old: document_of(old) | {"timezone": "Europe/Berlin"})
    assert (await free(studio, "Trim")).startswith("10:30 11:00 12:00")
