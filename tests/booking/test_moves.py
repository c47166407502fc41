"""Moving a booking: by its client, by staff, and by an offer of another time."""

import pytest

from tests.support.world import DAY, at, on_both

TWO = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}


async def times_for(studio, name="Yan"):
    visitor = await studio.visitor(name)
    await visitor.tap("Haircut")
    return [label for label in visitor.buttons if ":" in label]


async def test_the_old_time_stays_until_the_new_one_is_approved_and_the_two_may_overlap(world):
    studio = await world.studio(rules={"step": "15m"}, dates={str(DAY): "11:00-14:00"})
    vera = await studio.confirmed("Vera", "11:30")
    await vera.tap("Move")
    assert "12:00" in vera.buttons
    assert "11:30" not in vera.buttons
    assert "12:00" not in await times_for(studio)

    await vera.tap("12:00", "Confirm")
    assert "Thu 14 Jan, 11:30 stays yours" in vera.text
    assert await studio.active() == [("Vera", "11:30", "confirmed"), ("Vera", "12:00", "pending")]
    assert "The client asks to move it to Thu 14 Jan, 12:00" in studio.card("11:30–12:30").text

    await studio.admin.tap("Approve")
    assert "moved and confirmed" in vera.text
    assert not vera.saw("cancelled")
    assert "Moved to Thu 14 Jan, 12:00" in studio.card("11:30–12:30").text
    await studio.request("Yan", "11:00")
    assert await studio.active() == [("Yan", "11:00", "pending"), ("Vera", "12:00", "confirmed")]
    types = [event.type for event in await studio.events()]
    assert "booking.moved" in types
    assert "booking.cancelled" not in types


@pytest.mark.parametrize("fate", ["rejected", "lapsed", "unsent", "withdrawn"])
async def test_a_move_that_falls_through_changes_nothing(world, studio, fate):
    vera = await studio.confirmed("Vera", "10:00")
    await vera.tap("Move", "13:00")
    if fate != "unsent":
        await vera.tap("Confirm")
    if fate == "rejected":
        await studio.admin.tap("Reject", "no longer available")
    elif fate == "withdrawn":
        await vera.tap("Cancel", "Yes")
    else:
        await world.advance(hours=1 if fate == "unsent" else 25)
    assert "10:00" in vera.text
    assert await studio.active() == [("Vera", "10:00", "confirmed")]
    assert await times_for(studio) == ["11:00", "12:00", "13:00", "14:00"]
    assert "move it" not in studio.card("10:00–11:00").text


@on_both
async def test_a_move_that_loses_a_race_shows_what_is_free(studio):
    vera = await studio.confirmed("Vera", "10:00")
    await vera.tap("Move")
    await studio.request("Quick", "13:00")
    await vera.tap("13:00")
    assert "just been taken" in vera.text
    assert "Moving your visit" in vera.text
    assert await studio.active() == [("Vera", "10:00", "confirmed"), ("Quick", "13:00", "pending")]


async def test_reminders_follow_a_move(world):
    studio = await world.studio(hours={"mon-sun": "10:00-15:00"}, rules={"approval": "auto", "reminders": ["24h"]})
    vera = await studio.visitor()
    await vera.tap("Haircut", "Wed 13", "11:00")
    await vera.share_contact()
    await vera.tap("Move", "Thu 14", "12:00", "Confirm")
    await world.move_to(at("11:00").replace(day=12))
    assert not vera.saw("reminder")
    await world.move_to(at("12:00").replace(day=13))
    [reminder] = vera.saw("reminder")
    assert "Thu 14 Jan, 12:00" in reminder


async def test_a_move_keeps_the_agreed_terms_and_does_not_count_towards_the_limit(world):
    studio = await world.studio(rules={"max_active": 1, "approval": "auto"})
    vera = await studio.request("Vera", "10:00")
    studio.file["services"]["haircut"] |= {"price": 50, "duration": "2h"}
    await studio.save()
    await vera.tap("Move", "14:00", "Confirm")
    assert "£35" in vera.text
    assert "14:00–15:00" in vera.text


async def test_close_to_the_start_a_move_is_up_to_staff_even_where_approval_is_automatic(world):
    studio = await world.studio(rules={"approval": "auto", "cancel_until": "30m"})
    vera = await studio.request("Vera", "10:00")
    await world.move_to(at("09:45"))
    await vera.tap("Move", "13:00", "Confirm")
    assert await studio.active() == [("Vera", "10:00", "confirmed"), ("Vera", "13:00", "pending")]
    await world.move_to(at("10:00"))
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


async def test_cancelling_a_booking_ends_its_open_move(studio):
    vera = await studio.confirmed("Vera", "10:00")
    cancel = vera.find("Cancel")
    await vera.tap("Move", "13:00", "Confirm", cancel)
    await vera.tap("Yes")
    assert await studio.active() == []


async def test_a_second_move_replaces_the_first(studio):
    vera = await studio.confirmed("Vera", "10:00")
    move = vera.find("Move")
    await vera.tap(move, "13:00", "Confirm", move, "14:00", "Confirm")
    assert await studio.active() == [("Vera", "10:00", "confirmed"), ("Vera", "14:00", "pending")]


async def test_nobody_moves_a_booking_of_someone_else(studio):
    vera = await studio.confirmed("Vera", "10:00")
    await vera.tap("Move")
    _, time = vera.find("13:00")
    await studio.admin.tap("Move")
    _, staff_time = studio.admin.find("13:00")
    mallory = await studio.visitor("Mallory")
    for stolen in (time, staff_time):
        assert await mallory.tap((mallory.last, stolen))
    assert await studio.active() == [("Vera", "10:00", "confirmed")]
    assert not mallory.saw("Vera")


@on_both
async def test_staff_move_a_booking_at_once_and_may_hand_it_to_a_colleague(world):
    studio = await world.studio(resources=TWO)
    vera = await studio.confirmed("Vera", "10:00")
    await studio.admin.tap("Move", "Anna", "Boris", "10:00")
    [booking] = await studio.bookings("confirmed")
    assert (booking.resources, booking.starts_at) == (("boris",), at("10:00"))
    assert "Haircut with Boris" in vera.sent[-1]


async def test_a_double_tap_of_staff_moves_once(world, studio):
    await studio.confirmed("Vera", "10:00")
    await studio.admin.tap("Move")
    time = studio.admin.find("13:00")
    await studio.admin.tap(time, time)
    assert await studio.active() == [("Vera", "13:00", "confirmed")]
    assert "Moved" in studio.card("10:00–11:00").text


async def test_an_accepted_offer_of_another_time_needs_no_second_approval(studio):
    vera = await studio.request("Vera", "10:00")
    await studio.admin.tap("Offer another time", "13:00")
    assert "suggests another time" in vera.text
    assert not vera.saw("confirmed")
    await vera.tap("Accept")
    assert await studio.active() == [("Vera", "13:00", "confirmed")]
    assert "Approved by Adam" in studio.card("13:00–14:00").text


async def test_a_declined_offer_leaves_the_request_with_staff(studio):
    vera = await studio.request("Vera", "10:00")
    await studio.admin.tap("Offer another time", "13:00")
    await vera.tap("Decline")
    assert await studio.active() == [("Vera", "10:00", "pending")]
    assert "didn’t take the other time" in studio.admin.text


async def test_approving_the_request_after_all_withdraws_the_offer(studio):
    vera = await studio.request("Vera", "10:00")
    await studio.admin.tap("Offer another time", "13:00")
    accept = vera.find("Accept")
    await studio.admin.tap("Approve")
    await vera.tap(accept)
    assert await studio.active() == [("Vera", "10:00", "confirmed")]
