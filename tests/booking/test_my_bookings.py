"""A client's own bookings: listing and cancelling them, their limit and their terms."""

import pytest

from tests.support.world import at, on_both


async def test_my_opens_a_lone_booking_lists_several_and_cancel_frees_the_time(studio):
    vera = await studio.confirmed()
    await vera.say("/my")
    assert "10:00–11:00" in vera.text
    await vera.tap("Book a time", "Colouring", "12:00", "Confirm")
    await vera.say("/my")
    assert vera.buttons[:2] == ["🟢 Thu 14 Jan, 10:00 · Haircut", "🟡 Thu 14 Jan, 12:00 · Colouring"]
    await vera.tap("10:00", "Cancel", "Back")
    assert len(await studio.active()) == 2
    await vera.tap("Cancel", "Yes")
    assert "is cancelled" in vera.text
    assert "Cancelled by the client" in studio.card("Haircut").text
    assert "The client has cancelled" in studio.group.sent[-1]
    assert (await studio.events())[-1].data["reason"] == "client_asked"
    await vera.tap("Pick another time")
    assert "10:00" in vera.times


@pytest.mark.parametrize(("utc", "status"), [("16:00", "cancelled"), ("19:30", "cancelled"), ("19:45", "confirmed")])
async def test_the_cut_off_is_counted_from_the_real_start_even_on_an_old_button(world, utc, status):
    studio = await world.studio(timezone="America/Chicago", rules={"cancel_until": "30m", "reminders": []})
    vera = await studio.confirmed(time="14:00")
    await vera.tap("Cancel")
    await world.move_to(at(utc))
    await vera.tap("Yes")
    assert [b.status for b in await studio.bookings()] == [status]


@pytest.mark.parametrize(("answer", "news"), [("Cancel it", "is cancelled"), ("Keep it", "your booking stands")])
async def test_a_late_cancellation_is_up_to_staff(world, studio, answer, news):
    vera = await studio.confirmed()
    await world.move_to(at("09:30"))
    await vera.tap("Cancel", "Yes, ask")
    assert "The booking stands until they answer" in vera.text
    assert "asks to cancel" in studio.group.sent[-1]
    await studio.admin.tap(answer)
    assert news in vera.sent[-1]
    assert "asks to cancel" not in studio.card().text


async def test_a_visit_that_has_begun_cannot_be_cancelled_by_its_client(world, studio):
    vera = await studio.confirmed()
    await vera.tap("Cancel")
    await world.move_to(at("10:00"))
    assert "already begun" in await vera.tap("Yes")
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


async def test_max_active_holds_until_a_booking_ends(world):
    studio = await world.studio(rules={"max_active": 1})
    vera = await studio.request()
    await vera.say("/start")
    await vera.tap("Haircut")
    noon = vera.find("12:00")
    await vera.tap(noon)
    assert "the most we take" in vera.text
    await vera.tap("My bookings", "Cancel", "Yes", noon, "Confirm")
    assert await studio.active() == [("Vera", "12:00", "pending")]


@on_both
async def test_a_booking_keeps_its_terms_when_the_service_changes_or_goes(studio):
    vera = await studio.confirmed()
    agreed = vera.text
    studio.file["services"] = {"colour": studio.file["services"]["colour"]}
    studio.file |= {"resources": {"boris": {"name": "Boris"}}, "currency": "EUR"}
    await studio.save()
    await vera.say("/my")
    assert vera.text == agreed


async def test_what_is_confirmed_at_once_is_not_called_a_request(world):
    studio = await world.studio(rules={"approval": "auto"})
    vera = await studio.request()
    await vera.tap("Move", "13:00")
    assert "Tap Confirm to finish" in vera.text
    await vera.tap("Confirm")
    assert await studio.active() == [("Vera", "13:00", "confirmed")]
    await vera.say(f"/start {studio.id}")
    await vera.tap("Haircut", "10:00")
    assert "Tap Confirm to finish" in vera.text
    assert not vera.saw("request")
