"""Whoever is promised an offer can get one, and keeps the places that they have."""

import pytest

from core.access import Account
from storage.actions import waitlist
from storage.schedule.offers import MOST_OFFERS, MOST_OPENINGS

YOGA = {"yoga": {"name": "Yoga", "duration": "1h", "seats": 2, "starts": {"thu,fri": "11:00"}}}
AUTO = {"approval": "auto"}
TWO_DAYS = {"2027-01-14": "11:00-12:00", "2027-01-15": "11:00-12:00"}


async def seated(studio, name):
    person = await studio.visitor(name)
    await person.tap("11:00 ·")
    await person.share_contact()
    return person


async def waiting(studio, name, *taps):
    person = await studio.visitor(name)
    await person.tap(*taps, "Waitlist")
    await person.share_contact()
    return person


async def test_booking_one_day_keeps_the_place_for_another(world):
    studio = await world.studio(dates=TWO_DAYS, rules=AUTO)
    vera, tom = await studio.request(time="11:00"), await waiting(studio, "Tom", "Haircut")
    await tom.say("/start")
    await tom.tap("Haircut", "11:00", "Confirm")
    await vera.tap("Cancel", "Yes")
    assert "come free" in tom.text


async def test_someone_with_a_seat_is_offered_the_second_that_they_wait_for(world):
    studio = await world.studio(services=YOGA, dates=TWO_DAYS, rules=AUTO)
    vera, tom = await seated(studio, "Vera"), await seated(studio, "Tom")
    await tom.say("/start")
    await tom.tap("Waitlist")
    await vera.tap("Cancel", "Yes")
    await tom.tap("Accept")
    assert await studio.active() == [("Tom", "11:00", "confirmed")] * 2


async def test_a_missed_seat_ends_the_wait_in_so_many_words_and_joining_again_brings_the_next(world):
    studio = await world.studio(services=YOGA, dates=TWO_DAYS, rules=AUTO)
    vera, una, tom = await seated(studio, "Vera"), await seated(studio, "Una"), await waiting(studio, "Tom")
    await vera.tap("Cancel", "Yes")
    decline = tom.find("Decline")
    await world.advance(minutes=31)
    assert "no longer on the waitlist" in tom.text
    await tom.tap(decline)
    assert not tom.saw("keep your place")
    await seated(studio, "Ida")
    await tom.say("/start")
    await tom.tap("Waitlist")
    await una.tap("Cancel", "Yes")
    assert "come free" in tom.text


async def test_asking_again_for_a_day_forgets_the_offer_that_was_missed(world):
    studio = await world.studio(dates=TWO_DAYS, rules=AUTO)
    vera, tom = await studio.request(time="11:00"), await waiting(studio, "Tom", "Haircut")
    await vera.tap("Cancel", "Yes")
    await world.advance(minutes=31)
    una = await studio.request("Una", "11:00")
    await tom.say("/start")
    await tom.tap("Haircut", "Waitlist")
    await una.tap("Cancel", "Yes")
    assert "come free" in tom.text


async def test_someone_at_the_limit_on_bookings_is_refused_on_joining(world):
    studio = await world.studio(dates=TWO_DAYS, rules=AUTO | {"max_active": 1})
    vera = await studio.request(time="11:00")
    await vera.say("/start")
    assert "the most we take" in await vera.tap("Haircut ·", "Waitlist")
    assert not vera.saw("on the waitlist")


async def test_a_second_seat_is_offered_to_one_who_waits_for_any_day(world):
    studio = await world.studio(services=YOGA, rules=AUTO)
    vera, tom = await seated(studio, "Vera"), await seated(studio, "Tom")
    await tom.say("/start")
    await tom.tap("any day")
    await vera.tap("Cancel", "Yes")
    assert "come free" in tom.text


async def test_an_entry_says_so_while_the_limit_on_bookings_keeps_offers_away(world):
    studio = await world.studio(dates=TWO_DAYS, rules=AUTO | {"max_active": 1})
    await studio.request(time="11:00")
    tom = await waiting(studio, "Tom", "Haircut")
    await tom.say("/start")
    await tom.tap("Haircut", "11:00", "Confirm")
    await tom.say("/my")
    await tom.tap("🔔")
    assert "no offer can come" in tom.text


async def test_a_newcomer_does_not_overtake_someone_whom_no_review_has_reached_yet(world):
    studio = await world.studio(dates={"2027-01-14": "11:00-12:00"}, rules=AUTO)
    vera, tom = await studio.request(time="11:00"), await waiting(studio, "Tom", "Haircut")
    una = await studio.visitor("Una")
    await una.tap("Haircut")
    await tom.does(tom.user.block())
    await vera.tap("Cancel", "Yes")
    await tom.does(tom.user.unblock())
    await una.tap("Waitlist")
    assert await studio.active() == [("Tom", "11:00", "held")]


@pytest.mark.parametrize("seats", [MOST_OFFERS + 2, MOST_OPENINGS + 2])
async def test_more_than_one_transaction_takes_on_is_still_passed_on_in_order(world, seats):
    """All the first offers lapse at once."""
    chairs = {f"chair{n}": {"name": f"Chair {n}"} for n in range(seats)}
    studio = await world.studio(resources=chairs, dates={"2027-01-14": "closed"})
    people = range(100, 100 + 2 * seats + 1)
    for person in people:
        world.telegram.user(person, "Kim").chat.started = True
        await waitlist.join(studio.call(Account(person, "Kim")), "haircut", None)
    studio.file["dates"] = {"2027-01-14": "11:00-12:00"}
    await studio.save()
    assert [offer.person for offer in await studio.bookings("held")] == list(people[:seats])
    await world.advance(minutes=31)
    assert [offer.person for offer in await studio.bookings("held")] == list(people[seats:-1])


async def test_staff_hear_of_a_later_time_only_once_the_one_that_they_know_of_has_gone(world):
    studio = await world.studio(dates={"2027-01-14": "11:00-14:00"}, rules=AUTO | {"waitlist": "staff"})
    vera, una, ida = [await studio.request(name, f"{11 + n}:00") for n, name in enumerate(["Vera", "Una", "Ida"])]
    await waiting(studio, "Tom", "Haircut")
    await vera.tap("Cancel", "Yes")
    await una.tap("Cancel", "Yes")
    assert len(studio.admin.saw("suits someone")) == 1
    await studio.request("Yan", "11:00")
    await ida.tap("Cancel", "Yes")
    assert len(studio.admin.saw("suits someone")) == 2
    assert any("12:00" in label for label in studio.admin.buttons)
