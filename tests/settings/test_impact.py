"""A change of settings never sells a time twice, and is never silent about bookings."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import pytest

from core.access import Account
from core.bookings.model import Reason
from core.errors import Refusal, RefusalCode
from core.schedule.rescue import is_stranded
from core.times.spans import Span
from storage.actions import classes, review, staff_booking, time_off, waitlist
from storage.maintenance.invariants import breaches
from tests.settings.test_settings import own_file, send_file, settings
from tests.support.ledger import check_books
from tests.support.world import LOTUS, at, on_both

PEOPLE = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}
CHAIR = {"chair": {"name": "Chair", "kind": "room"}}
YOGA = {"yoga": {"name": "Yoga", "duration": "1h", "seats": 3, "starts": {"thu": "11:00"}}}
FLATS = {
    "resources": {"anna": {"name": "Anna"}} | {f"f{n}": {"name": f"Flat {n}", "kind": "unit"} for n in (12, 14)},
    "services": LOTUS["services"] | {"flats": {"name": "Reserve"}},
}


@pytest.fixture(autouse=True)
async def rows_stay_sound(world):
    yield
    assert await breaches(world.db) == []


async def free(studio, service="Haircut"):
    visitor = await studio.visitor("Passer-by")
    await visitor.tap(service)
    return [label[:5] for label in visitor.times]


async def teams(studio):
    return {booking.name: booking.resources for booking in await studio.bookings("pending", "confirmed")}


async def cancel(person):
    await person.say("/my")
    await person.tap("Cancel", "Yes")


async def test_bookings_take_the_room_that_their_service_is_given(world):
    studio = await world.studio(resources=PEOPLE | CHAIR)
    await studio.confirmed()
    owner = await settings(studio, "Services", "Haircut", "Room", "Chair")
    assert "• Thu 14 Jan, 10:00 · Haircut · Anna, Chair · Vera" in owner.text
    assert await teams(studio) == {"Vera": ("anna",)}
    yes = owner.find("Apply")
    await owner.tap(yes, yes)
    assert await teams(studio) == {"Vera": ("anna", "chair")}
    assert "10:00" not in await free(studio)
    assert (await studio.events())[-1].type == "booking.adjusted"

    await settings(studio, "Services", "Haircut", "Room", "✓ Chair", "Apply")
    assert await teams(studio) == {"Vera": ("anna",)}
    assert "10:00" in await free(studio)


async def test_one_who_gets_no_room_is_listed_and_takes_it_once_it_is_free(world):
    studio = await world.studio(resources=PEOPLE | CHAIR)
    vera, kim = await studio.confirmed("Vera"), await studio.confirmed("Kim")
    owner = await settings(studio, "Services", "Haircut", "Room", "Chair")
    assert "Can’t get the room or break they would need: 1" in owner.text
    await owner.tap("Apply")
    assert "Kim · no room or break" in owner.text
    await owner.tap("Offer them other times")
    assert ("Kim", "11:00", "held") in await studio.active()
    await world.restart()
    await cancel(vera)
    assert await teams(studio) == {"Kim": ("boris", "chair")}
    assert kim.saw("stands after all")
    assert await free(studio) == ["11:00", "12:00", "13:00", "14:00"]
    await studio.admin.say("/off")
    assert not [label for label in studio.admin.buttons if "closed time" in label]


async def test_no_part_of_a_room_that_a_booking_waits_for_is_sold(world):
    studio = await world.studio(resources=PEOPLE | CHAIR)
    studio.file["services"]["haircut"]["needs"] = [["boris"], ["chair"]]
    studio.file["services"]["colour"]["needs"] = [["anna"]]
    await studio.save()
    await studio.confirmed("Vera", "10:00")
    await studio.confirmed("Kim", "10:00", "Colouring")
    studio.file["services"]["colour"]["needs"] = [["anna"], ["chair"]]
    await studio.save()
    assert await free(studio) == ["12:00", "13:00", "14:00"]
    with pytest.raises(Refusal):
        await staff_booking.enter(studio.call(), "haircut", at("11:00"), "Lee")


async def test_bookings_take_a_longer_break_or_wait_for_it(studio):
    await studio.confirmed("Vera", "10:00")
    kim = await studio.confirmed("Kim", "11:00")
    owner = await settings(studio, "Services", "Haircut", "More options", "Break after", "15 min")
    assert "would need: 1" in owner.text
    assert "get the longer break: 1" in owner.text
    await owner.tap("Apply")
    assert await free(studio) == ["13:00", "14:00"]
    await cancel(kim)
    assert await free(studio) == ["12:00", "13:00", "14:00"]
    assert (await studio.load()).shortfalls == ()


async def test_a_class_that_cannot_get_its_room_takes_nobody_new(world):
    services = {"yoga": YOGA["yoga"] | {"needs": [["anna"]]}}
    services["haircut"] = LOTUS["services"]["haircut"] | {"needs": [["boris"], ["chair"]]}
    studio = await world.studio(resources=PEOPLE | CHAIR, services=services)
    await studio.confirmed("Ida", "11:00", "Yoga")
    vera = await studio.confirmed("Vera", "11:00")
    studio.file["services"]["yoga"]["needs"] = [["anna"], ["chair"]]
    await studio.save()
    assert await free(studio, "Yoga") == []
    await cancel(vera)
    assert await teams(studio) == {"Ida": ("anna", "chair")}
    assert await free(studio, "Yoga") == ["11:00"]


@on_both
async def test_a_specialist_under_a_new_id_keeps_her_bookings_and_her_time_off(studio):
    await studio.confirmed()
    await time_off.block(studio.call(), "anna", Span(at("12:00"), at("14:00")))
    studio.file["resources"] = {"anna-k": {"name": "Anna"}}
    await studio.save()
    assert await teams(studio) == {"Vera": ("anna-k",)}
    assert await free(studio) == ["11:00", "14:00"]


async def test_each_client_hears_once_of_a_new_address_and_not_of_a_new_comma(studio):
    vera = await studio.confirmed()
    await vera.say("/start")
    await vera.tap("Haircut", "13:00", "Confirm")
    owner = await settings(studio, "About the studio", "Address")
    await owner.say("12, Mill Lane")
    assert "Saved" in owner.text
    await owner.tap("Address")
    await owner.say("3 Quay Street")
    assert "Made before this address: 2" in owner.text
    await owner.tap("Apply")
    [news] = vera.saw("studio’s address: 3 Quay Street")
    assert "10:00" in news


async def test_new_reminders_reach_the_bookings_that_are_already_confirmed(world, studio):
    vera = await studio.confirmed()
    studio.file["rules"]["reminders"] = ["3h"]
    await studio.save()
    await world.move_to(at("06:59"))
    assert not vera.saw("reminder")
    await world.move_to(at("07:00"))
    await world.move_to(at("09:00"))
    assert len(vera.saw("reminder")) == 1


async def test_a_change_that_touches_no_booking_asks_nothing(studio):
    await studio.confirmed()
    for path, answer in (
        (("Haircut", "Price"), "40"),
        (("Haircut", "Duration"), "90"),
        (("Colouring", "More options", "Break after"), "15"),
    ):
        owner = await settings(studio, "Services", *path)
        await owner.say(answer)
        assert owner.text.startswith("✅ Saved")
    assert [(b.ends_at, b.terms.price) for b in await studio.bookings()] == [(at("11:00"), 35)]


async def test_a_yes_is_asked_again_once_more_bookings_are_touched(studio):
    await studio.confirmed("Vera", "10:00")
    owner = await settings(studio, "Services", "Haircut", "More options", "Break after", "15 min")
    await studio.confirmed("Kim", "13:00")
    await owner.tap("Apply")
    assert "Something has changed" in owner.text
    assert "Kim" in owner.text
    studio.file["address"] = "1 High Street"
    await studio.save()
    assert "has changed since" in await owner.tap("Apply")
    assert not (await studio.load()).services["haircut"].buffer_after


@pytest.mark.parametrize("sold", [False, True])
async def test_a_taken_unit_cannot_go_or_come_back_as_another(world, sold):
    studio = await world.studio(**FLATS)
    await studio.confirmed("Vera", "Flat 12", "Reserve")
    if sold:
        await studio.admin.tap("Complete", "Yes")
        assert [booking.status for booking in await studio.bookings()] == ["completed"]
    owner = await settings(studio, "Units", "Flat 12")
    assert "“Flat 12” is reserved, booked or sold" in await owner.tap("Remove")
    await send_file(owner, (await own_file(studio)).replace("resources.f12", "resources.flat-12"))
    assert "“Flat 12” is reserved, booked or sold" in owner.text
    await (await settings(studio, "Units", "Add")).say("flat 12")
    assert "Flat 12" in owner.text
    assert "price" not in owner.text.lower()
    flats = studio.file["resources"]
    for change in (
        {"f12": {"name": "Flat 12", "kind": "room"}},
        {"f12": {"name": "Old", "kind": "unit"}, "new": flats["f12"]},
    ):
        studio.file["resources"] = flats | change
        with pytest.raises(Refusal) as refused:
            await studio.save()
        assert refused.value.details == {"name": "Flat 12"}
    await settings(studio, "Units", "Flat 14", "Remove", "Yes")
    assert list((await studio.load()).resources) == ["anna", "f12"]


async def test_a_service_with_visits_cannot_become_one_of_units(world):
    studio = await world.studio(**FLATS)
    await studio.confirmed()
    del studio.file["services"]["haircut"]["duration"]
    with pytest.raises(Refusal) as refused:
        await studio.save()
    assert refused.value.code is RefusalCode.KIND_IN_USE


async def test_fewer_seats_than_are_taken_name_everyone_and_let_nobody_in(world):
    studio = await world.studio(services=LOTUS["services"] | YOGA)
    ida, *_ = [await studio.confirmed(name, "11:00", "Yoga") for name in ("Ida", "Tom", "Una")]
    owner = await settings(studio, "Services", "Yoga", "More options", "Seats")
    await owner.say("2")
    assert "more people than seats: 3" in owner.text
    assert "Thu 14 Jan, 11:00 · Yoga · Anna · Una" in owner.text
    await owner.tap("Apply")
    await cancel(ida)
    with pytest.raises(Refusal):
        await staff_booking.enter(studio.call(), "yoga", at("11:00"), "Lee")


@pytest.mark.parametrize(
    ("path", "typed", "said"),
    [
        (("Services", "Haircut", "Remove"), None, "their service would be gone: 1"),
        (("Specialists", "Anna", "Remove"), None, "closed time: 1"),
        (("Services", "Haircut", "Who does it", "✓ Anna"), None, "no longer have: 1"),
        (("Services", "Haircut", "More options", "Seats", "4"), None, "others could now join: 1"),
        (("Services", "Haircut", "More options", "Timetable"), "thu 12:00", "closed time: 1"),
        (("Services", "Colouring", "More options", "Timetable"), "thu 10:00", "In the way of a class: 1"),
        (("Deposits", "Deposit", "Where to pay"), "Account 777", "old payment details: 1"),
    ],
)
async def test_whatever_bears_on_a_booking_is_shown_first_and_cancels_nothing(world, path, typed, said):
    haircut = LOTUS["services"]["haircut"] | {"programs": ["deposit"]}
    studio = await world.studio(
        resources=PEOPLE,
        services=LOTUS["services"] | {"haircut": haircut},
        programs={"deposit": {"name": "Deposit", "price": 20, "pay_to": "Account 12345"}},
    )
    await studio.confirmed()
    before, bookings = await studio.load(), await studio.bookings()
    owner = await settings(studio, *path)
    if typed:
        await owner.say(typed)
    assert said in owner.text
    assert "Vera" in owner.text
    assert await studio.load() == before
    await owner.tap(owner.buttons[0])
    assert await studio.load() != before
    assert [replace(each, version=0) for each in await studio.bookings()] == [replace(bookings[0], version=0)]


@pytest.mark.parametrize(("choice", "hour"), [("Keep the hour", 10), ("Keep the moment", 11)])
async def test_in_a_new_zone_the_owner_chooses_and_clients_hear(studio, choice, hour):
    vera = await studio.confirmed("Vera", "10:00")
    await studio.request("Kim", "11:00")
    owner = await settings(studio, "About the studio", "Time zone")
    await owner.say("Berlin")
    assert "Thu 14 Jan, 10:00 → 11:00 · Haircut · Vera" in owner.text
    await owner.tap(choice)
    assert await studio.active() == [("Vera", f"{hour}:00", "confirmed"), ("Kim", f"{hour + 1}:00", "pending")]
    assert "changed its time zone" in vera.text
    assert f"{hour}:00–{hour + 1}:00" in vera.text
    await studio.world.advance(seconds=1)
    assert f"{hour}:00–{hour + 1}:00" in studio.card("Vera").text
    assert set(await free(studio)) == {f"{h}:00" for h in range(10, 15) if h not in (hour, hour + 1)}
    heard = len(vera.sent)
    await studio.world.move_to(at(f"{hour - 3:02}:00"))
    assert len(vera.sent) == heard + 1
    assert "A reminder" in vera.text


@on_both
async def test_a_booking_whose_hour_has_passed_in_the_new_zone_keeps_its_moment(studio):
    for name, time in (("Vera", "10:00"), ("Kim", "11:00"), ("Lee", "14:00")):
        await studio.confirmed(name, time)
    await studio.world.move_to(at("09:30"))
    owner = await settings(studio, "About the studio", "Time zone")
    await owner.say("Berlin")
    assert "Can’t keep their hour: 2" in owner.text
    await owner.tap("Keep the hour")
    assert [time for _, time, _ in await studio.active()] == ["11:00", "12:00", "14:00"]


async def test_a_cancelled_session_stays_cancelled_in_a_new_zone(world):
    studio = await world.studio(services=LOTUS["services"] | YOGA)
    await classes.cancel_session(studio.call(), "yoga", at("11:00"))
    studio.file["timezone"] = "Europe/Berlin"
    await studio.save()
    assert await free(studio, "Yoga") == []


async def test_a_file_shows_what_it_does_to_bookings_in_russian_too(world):
    studio = await world.studio(resources=PEOPLE | CHAIR)
    await studio.confirmed("Vera")
    await studio.confirmed("Kim")
    text = (await own_file(studio)).replace("London", "Berlin")
    owner = studio.owner.private
    owner.user.language = "ru"
    await send_file(owner, text.replace("price = 35", 'price = 35\nneeds = [["anna", "boris"], ["chair"]]'))
    assert "10:00 → 11:00" in owner.text
    assert "Не хватит кабинета или перерыва: 1" in owner.text
    await owner.tap("Оставить прежнее время")
    assert "Kim · нет кабинета или перерыва" in owner.text
    assert await teams(studio) == {"Vera": ("anna", "chair"), "Kim": ("boris",)}
    assert [time for _, time, _ in await studio.active()] == ["10:00", "10:00"]


async def test_a_deposit_needs_somewhere_to_pay_and_a_specialist_a_name_of_her_own(world):
    studio = await world.studio(programs={"old": {"name": "Old", "price": 5}, "free": {"name": "Basic"}})
    before = await studio.load()
    owner = await settings(studio, "Deposits", "Basic", "Deposit")
    await owner.say("20")
    assert "“Basic” would ask for a deposit without saying where to pay" in owner.text
    await settings(studio, "Specialists", "Add a specialist")
    await owner.say("anna")
    assert "Two specialists would be called" in owner.text
    assert await studio.load() == before
    await owner.say("Anna K")
    assert len((await studio.load()).resources) == 2


@pytest.mark.parametrize("seed", range(2))
async def test_whatever_changes_a_booking_has_all_that_it_needs_or_is_listed(world, seed):
    dice = random.Random(seed)
    studio = await world.studio(resources=PEOPLE | CHAIR | {"sofa": {"name": "Sofa", "kind": "room"}})
    for _ in range(70):
        key, live = dice.choice(["haircut", "colour"]), await studio.bookings("confirmed")
        match dice.choice(["book", "book", "book", "cancel", "change"]):
            case "book":
                with suppress(Refusal):
                    start = at(f"{dice.randint(10, 12)}:{dice.choice(['00', '30'])}")
                    await staff_booking.enter(studio.call(), key, start, "Lee")
            case "cancel" if live:
                await review.cancel(studio.call(), dice.choice(live).id, Reason.CLIENT_ASKED)
            case "change":
                rooms = dice.choice([[], [["chair"]], [["sofa"]], [["chair", "sofa"]], [["chair"], ["sofa"]]])
                buffer = {dice.choice(["buffer_before", "buffer_after"]): dice.choice(["0m", "15m", "30m"])}
                studio.file["services"][key] |= {"needs": [list(PEOPLE), *rooms]} | buffer
                await studio.save()
        now = await studio.load()
        sound = [booking for booking in await studio.bookings("confirmed") if not is_stranded(now, booking)]
        for booking in sound:
            assert set(booking.resources) in map(set, now.teams_of(now.service(booking.service)))
        for pair in combinations(sound, 2):
            one, other = (now.service(booking.service).padded(booking.visit) for booking in pair)
            assert not (one.overlaps(other) and set(pair[0].resources) & set(pair[1].resources))


@pytest.mark.parametrize("change", ["room", "hours"])
async def test_an_offer_that_could_no_longer_be_kept_is_named_and_withdrawn(world, change):
    studio = await world.studio(resources=PEOPLE | CHAIR)
    await studio.confirmed("Kim", "14:00")
    vera = await studio.request()
    await studio.admin.tap("Offer another time", "▾", "Any specialist", "14:00")
    accept = vera.find("Accept")
    if change == "room":
        owner = await settings(studio, "Services", "Haircut", "Room", "Chair")
        assert "Offers that would be withdrawn: 1" in owner.text
        await owner.tap("Apply")
    else:
        studio.file["dates"] = {"2027-01-14": "10:00-13:00"}
        await studio.save()
    await vera.tap(accept)
    assert await studio.active() == [("Vera", "10:00", "pending"), ("Kim", "14:00", "confirmed")]
    assert studio.admin.saw("The other time is withdrawn")
    assert not studio.admin.saw("didn’t take")


async def test_a_request_whose_room_is_taken_cannot_be_approved_anyway(world):
    studio = await world.studio(resources=PEOPLE | CHAIR)
    await studio.confirmed("Kim")
    await studio.request()
    await settings(studio, "Services", "Haircut", "Room", "Chair", "Apply")
    assert "Another booking has the room" in studio.card("Vera").text
    await studio.admin.tap("Approve")
    assert "another booking has the room" in studio.admin.text
    with pytest.raises(Refusal, match="closed_then"):
        await review.approve(studio.call(), (await studio.bookings("pending"))[0].id, anyway=True)


async def test_those_who_wait_are_counted_and_told_when_their_service_goes(world):
    studio = await world.studio(dates={"2027-01-14": "10:00-11:00"})
    await studio.confirmed("Kim")
    tom = await studio.visitor("Tom")
    await tom.tap("Haircut", "Waitlist")
    owner = await settings(studio, "Services", "Haircut", "Remove")
    assert "waitlist that would end: 1" in owner.text
    await owner.tap(owner.buttons[0])
    assert "Haircut time that you were waiting for is no longer on offer" in tom.text
    await tom.say("/my")
    assert "no upcoming" in tom.text


@pytest.mark.parametrize("road", ["unticked", "renamed", "both ids"])
@on_both
async def test_a_specialist_who_comes_back_by_any_road_is_not_sold_twice(world, road):
    studio = await world.studio(resources=PEOPLE)
    studio.file["services"]["haircut"]["needs"] = [["anna"]]
    await studio.save()
    await studio.confirmed()
    haircut = studio.file["services"].pop("haircut") | {"needs": [["boris"]]}
    studio.file["services"]["cut" if road == "both ids" else "haircut"] = haircut
    for name in {"unticked": [None, "Anna"], "renamed": ["Ana", "Anna"], "both ids": ["Anna"]}[road]:
        studio.file["resources"] = {"boris": PEOPLE["boris"]} | ({"anna-2": {"name": name}} if name else {})
        await studio.save()
    assert await teams(studio) == {"Vera": ("anna-2",)}


async def test_a_class_under_a_new_id_keeps_its_seats_and_its_cancelled_sessions(world):
    yoga = YOGA["yoga"] | {"starts": {"thu": "11:00, 13:00"}}
    studio = await world.studio(services=LOTUS["services"] | {"yoga": yoga})
    await studio.confirmed("Vera", "11:00", "Yoga")
    await classes.cancel_session(studio.call(), "yoga", at("13:00"))
    studio.file["services"]["hatha"] = studio.file["services"].pop("yoga")
    await studio.save()
    visitor = await studio.visitor("Kim")
    await visitor.tap("Yoga")
    assert visitor.times == ["11:00 · 2 seats"]


async def test_a_wait_follows_its_specialist_and_ends_with_its_day(world):
    studio = await world.studio(dates={"2027-01-14": "10:00-11:00"}, resources=PEOPLE)
    vera, _, wanda = await studio.confirmed("Vera"), await studio.confirmed("Kim"), await studio.visitor("Wanda")
    await waitlist.join(studio.call(Account(wanda.id, "Wanda")), "haircut", at("10:00").date(), "anna")
    await waitlist.join(studio.call(Account(wanda.id, "Wanda")), "haircut", None, "boris")
    studio.file["resources"] = {"anna-k": PEOPLE["anna"]}
    await studio.save()
    assert len(wanda.saw("no longer on offer")) == 1
    await cancel(vera)
    assert "Accept" in wanda.buttons


async def test_two_units_cannot_be_given_one_name(world):
    owner = await settings(await world.studio(**FLATS), "Units", "Add")
    await owner.say("flat 14")
    assert "Two units would be called" in owner.text


@pytest.mark.parametrize("is_blocked", [False, True])
@on_both
async def test_a_class_that_moves_by_half_an_hour_takes_its_people_along_unless_someone_is_in_the_way(
    world, is_blocked
):
    studio = await world.studio(services=LOTUS["services"] | YOGA)
    vera = await studio.confirmed("Vera", "11:00", "Yoga")
    await staff_booking.enter(studio.call(), "yoga", at("11:00"), "Lee", "+442079460999")
    if is_blocked:
        await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Kim")
    owner = await settings(studio, "Services", "Yoga", "More options", "Timetable")
    await owner.say("thu 10:30")
    assert ("Move with their class to its new time: 2" in owner.text) is not is_blocked
    await owner.tap("Apply")
    assert {time for name, time, _ in await studio.active() if name != "Kim"} == {"11:00" if is_blocked else "10:30"}
    if not is_blocked:
        assert "It was Thu 14 Jan, 11:00" in vera.text
        assert "10:30–11:30" in vera.text
        assert "Lee" in studio.admin.saw("class’s new time")[-1]
        assert await free(studio, "Yoga") == ["10:30"]
    await check_books(world.db)
