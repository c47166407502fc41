"""The waitlist is fair: a freed time goes to the longest-waiting person whom it suits, and to one at a time."""

import pytest

from storage.db import tables
from tests.support.ledger import rows
from tests.support.world import DAY, at, on_both

ONE_HOUR = {str(DAY): "10:00-11:00"}


async def waiter(studio, name, *narrowing):
    person = await studio.visitor(name)
    await person.tap("Haircut", "Waitlist", *narrowing)
    await person.share_contact()
    return person


def has_offer(person):
    return "Accept" in person.buttons


@pytest.fixture
async def full(world):
    """A studio whose only time is Vera's, with First and Second waiting for it."""
    studio = await world.studio(dates=ONE_HOUR)
    return studio, await studio.confirmed("Vera"), await waiter(studio, "First"), await waiter(studio, "Second")


async def test_a_freed_time_is_held_for_the_first_and_no_passer_by_sees_it(full):
    studio, vera, first, second = full
    await vera.tap("Cancel", "Yes")
    assert has_offer(first)
    assert not has_offer(second)
    assert "yours" not in first.text
    passer_by = await studio.visitor("Yan")
    await passer_by.tap("Haircut")
    assert "nothing is free" in passer_by.text

    await first.tap("Accept")
    assert await studio.active() == [("First", "10:00", "pending")]
    assert "From the waitlist" in studio.card("First").text


async def test_a_declined_time_passes_on_and_never_comes_back(full):
    studio, vera, first, second = full
    await vera.tap("Cancel", "Yes")
    stale = first.find("Accept")
    await first.tap("Decline")
    await second.tap("Decline")
    await first.tap(stale)
    assert await studio.active() == []

    studio.file["dates"] = {str(DAY): "10:00-12:00"}
    await studio.save()
    assert await studio.active() == [("First", "11:00", "held")]


@on_both
async def test_a_tap_that_runs_into_a_lapsed_offer_finds_it_passed_on_before_any_sweep(world, full):
    studio, vera, first, _ = full
    await vera.tap("Cancel", "Yes")
    world.clock.moment = at("09:31").replace(day=11)
    await first.tap("Accept")
    assert first.saw("no longer open")
    await world.advance(seconds=1)
    assert await studio.active() == [("Second", "10:00", "held")]


@pytest.mark.parametrize("cause", ["rejection", "expiry", "lapsed hold", "move"])
async def test_every_way_of_freeing_a_time_makes_an_offer(world, cause):
    studio = await world.studio(dates=ONE_HOUR, rules={"offer": "2d"})
    vera = await studio.visitor()
    await vera.tap("Haircut", "10:00")
    if cause != "lapsed hold":
        await vera.share_contact()
    first = await waiter(studio, "First", "Before noon")
    if cause == "rejection":
        await studio.admin.tap("Reject", "no longer available")
    elif cause == "move":
        studio.file["dates"] = {str(DAY): "10:00-11:00, 15:00-16:00"}
        await studio.save()
        await studio.admin.tap("Approve", "Move", "15:00")
    else:
        await world.advance(hours=25)
    assert has_offer(first)
    assert "10:00–11:00" in first.text


async def test_someone_whom_the_time_does_not_suit_is_passed_over(world):
    studio = await world.studio(dates=ONE_HOUR)
    vera = await studio.confirmed()
    evening, anyone = await waiter(studio, "Eve", "After five"), await waiter(studio, "Ann")
    await vera.tap("Cancel", "Yes")
    assert (has_offer(evening), has_offer(anyone)) == (False, True)


@pytest.mark.parametrize("known", [True, False])
async def test_someone_who_blocked_the_bot_is_skipped(world, full, known):
    _, vera, first, second = full
    if known:
        await first.does(first.user.block())
    else:
        first.chat.bot_status = "kicked"
    await vera.tap("Cancel", "Yes")
    assert has_offer(second)


async def test_no_offer_is_made_inside_the_notice(world, full):
    studio, *_ = full
    await world.move_to(at("09:15"))
    await studio.admin.tap("Cancel", "specialist is away")
    assert await studio.active() == []


async def test_an_offer_sleeps_through_quiet_hours_and_never_outlives_the_start(world):
    studio = await world.studio(dates=ONE_HOUR, rules={"quiet": "22:00-09:45", "notice": 0})
    vera, first = await studio.confirmed(), await waiter(studio, "First")
    await world.move_to(at("23:00").replace(day=13))
    await vera.tap("Cancel", "Yes")
    [offer] = await studio.bookings("held")
    assert offer.deadline == at("10:00")
    assert first.last.silent


async def test_a_person_has_one_open_offer_and_loses_their_place_after_two_unanswered(world, full):
    studio, _, first, _ = full
    studio.file["dates"] = {str(DAY): "10:00-16:00"}
    await studio.save()
    assert [name for name, _, status in await studio.active() if status == "held"] == ["First", "Second"]
    await world.advance(minutes=31)
    assert has_offer(first)
    await world.advance(minutes=31)
    assert "no longer on the waitlist" in first.text
    assert await studio.bookings("held") == []


@pytest.mark.parametrize("ending", ["leaves", "books", "30 days"])
async def test_an_entry_ends(world, ending):
    studio = await world.studio(dates={"2027-02-20": "10:00-11:00"})
    vera, first = await studio.confirmed(), await waiter(studio, "First")
    await first.say("/my")
    if ending == "leaves":
        await first.tap("Haircut · any day", "Stop waiting")
    elif ending == "books":
        studio.file["dates"] |= ONE_HOUR
        await studio.save()
        await first.tap("Accept")
    else:
        await world.advance(days=30)
    await vera.say("/my")
    await vera.tap("Cancel", "Yes")
    assert await studio.bookings("held") == []


async def test_a_full_day_has_a_waitlist_beside_the_nearest_free_one_and_the_entry_ends_with_it(world):
    studio = await world.studio(dates=ONE_HOUR | {"2027-01-15": "10:00-11:00"})
    await studio.confirmed()
    first = await studio.visitor("First")
    await first.tap("Haircut")
    assert "Friday 15 January" in first.text
    await first.tap("Calendar", "14×", "Waitlist for Thu 14 Jan")
    await first.say("/my")
    assert first.buttons[0] == "🔔 Haircut · Thu 14 Jan"
    await world.move_to(at("00:00").replace(day=15))
    await first.say("/my")
    assert "no upcoming" in first.text


async def test_accepting_asks_for_a_phone_that_is_still_unknown(world):
    studio = await world.studio(dates=ONE_HOUR)
    vera, first = await studio.confirmed(), await studio.visitor("First")
    await first.tap("Haircut", "Waitlist")
    await vera.tap("Cancel", "Yes")
    await first.tap("Accept")
    await first.say("020 7946 0555")
    [booking] = await studio.bookings("pending")
    assert booking.phone == "+442079460555"


@on_both
async def test_where_staff_choose_they_are_told_who_fits_and_see_every_offer(world):
    studio = await world.studio(dates=ONE_HOUR, rules={"waitlist": "staff"})
    vera, first, second = await studio.confirmed(), await waiter(studio, "First"), await waiter(studio, "Second")
    await vera.tap("Cancel", "Yes")
    assert await studio.active() == []
    assert "suits someone" in studio.admin.text
    await studio.admin.tap("Offer Second")
    assert (has_offer(first), has_offer(second)) == (False, True)
    await second.tap("Decline")
    await studio.admin.say("/waitlist")
    await studio.admin.tap("Past offers")
    assert "Second · Thu 14 Jan, 10:00 · Haircut\nOffered Mon 11 Jan, 09:00: declined" in studio.admin.text


async def test_a_studio_can_do_without_a_waitlist(world):
    studio = await world.studio(dates=ONE_HOUR, rules={"waitlist": "off"})
    await studio.confirmed()
    yan = await studio.visitor("Yan")
    await yan.tap("Haircut")
    assert not any("Waitlist" in label for label in yan.buttons)


@on_both
async def test_a_wait_for_one_exact_time_ends_with_its_offer_which_a_shared_phone_does_not_hide(world):
    studio = await world.studio()
    vera, xena = await studio.confirmed(), await studio.visitor("Xena")
    await xena.say("haircut on thursday at 10:00")
    await xena.tap("Tell me")
    await vera.tap("Cancel", "Yes")
    await xena.share_contact()
    assert has_offer(xena)
    assert "haven’t accepted" in xena.text
    await xena.tap("Decline")
    assert "no longer on the waitlist" in xena.text
    await xena.tap("Waitlist for Thu")
    assert xena.saw("on the waitlist\nHaircut · Thu 14 Jan\n")


async def test_a_phone_goes_to_the_studio_that_asked_for_it_and_not_the_one_opened_last(world):
    studio, other = await world.studio(dates=ONE_HOUR), await world.studio(name="Other")
    await studio.confirmed("Vera")
    wendy = await studio.visitor("Wendy")
    await wendy.tap("Haircut")
    wait = wendy.find("Waitlist")
    await wendy.say(f"/start {other.id}")
    await wendy.tap(wait)
    await wendy.say(wendy.phone)
    clients = await rows(world.db, tables.clients)
    assert [row.studio for row in clients if row.phone == wendy.phone] == [studio.number]


async def test_an_offer_that_time_off_took_back_is_made_again_when_the_time_reopens(full):
    studio, vera, first, second = full
    await vera.tap("Cancel", "Yes")
    await studio.admin.say("/off")
    await studio.admin.tap("Block time", "Anna", "Type it")
    await studio.admin.reply("14 jan")
    await studio.admin.tap("Block")
    assert first.saw("no longer applies")
    assert first.text.endswith("You keep your place on the waitlist.")
    await studio.admin.say("/off")
    await studio.admin.tap("✕")
    assert (has_offer(first), has_offer(second)) == (True, False)
