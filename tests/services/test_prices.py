"""Prices as lists give them, lengths that the client picks, and prices by time."""

from decimal import Decimal

import pytest

from core.access import Account
from core.errors import Refusal
from core.exchange.events import describe
from core.parsing.price_lists import read_rates
from core.parsing.quotes import read_quote, write_quote
from core.times.hours import write_ranges, write_week
from storage.actions import hold, staff_booking
from tests.schedule.test_time_off import preview
from tests.support.world import DAY, LOTUS, at

COURTS = {"one": {"name": "Court 1", "kind": "room"}, "two": {"name": "Court 2", "kind": "room"}}
PADEL = {
    "name": "Padel",
    "duration": "1h",
    "price": 20,
    "lengths": ["1h", "1h30m", "2h"],
    "rates": [{"hours": {"mon-fri": "18:00-22:00"}, "price": 30}],
    "needs": [["one", "two"]],
}


@pytest.fixture
async def club(world):
    return await world.studio(resources=COURTS, services={"padel": PADEL}, dates={str(DAY): "16:00-20:00"})


async def play(club, *taps, name="Vera"):
    player = await club.visitor(name)
    await player.tap(*taps)
    await player.share_contact()
    await club.admin.tap("Approve", near=name)
    return player


@pytest.mark.parametrize(
    ("text", "spelt"),
    [
        ("£35.50", 35.5),
        ("From 1 500", "from 1500"),
        ("от 1500 руб.", "from 1500"),
        ("80+", "from 80"),
        ("1500-2500", "1500-2500"),
        ("£80 – £120", "80-120"),
        ("от 1500 до 2500 ₽", "1500-2500"),
    ],
)
def test_a_price_is_read_as_a_list_gives_it(text, spelt):
    assert write_quote(read_quote(text)) == spelt
    assert read_quote(str(spelt)) == read_quote(text)


@pytest.mark.parametrize("text", ["from", "120-80", "from 1,500", "-5", "1-2-3"])
def test_an_unclear_price_is_refused(text):
    with pytest.raises(Refusal):
        read_quote(text)


async def test_a_from_price_stays_one_in_totals_cards_figures_and_events(world):
    services = {key: dict(service) for key, service in LOTUS["services"].items()}
    services["colour"]["price"], services["haircut"]["price"] = "от 80", "30-40"
    studio = await world.studio(services=services)
    vera = await studio.visitor()
    assert vera.buttons[:2] == ["Haircut · 1 h · £30–£40", "Colouring · 2 h · from £80"]
    await vera.tap("Haircut", "Add a service", "Colouring", "10:00")
    await vera.share_contact()
    await studio.admin.tap("Approve")
    await studio.admin.private.say("/figures")
    assert all("from £110" in text for text in (vera.text, studio.card().text, studio.admin.private.text))
    facts = describe(await studio.load(), *await studio.bookings())
    assert (facts["price"], facts["price_from"], facts["price_to"]) == ("110", True, None)


async def test_each_time_shows_its_price_and_a_boundary_is_paid_in_parts(club):
    vera = await club.visitor()
    assert vera.times == ["16:00 · £20", "17:00 · £20", "18:00 · £30", "19:00 · £30"]
    await vera.tap("1 h 30 min", "Any that is free", "Court 2")
    assert vera.times == ["16:00 · £30", "17:00 · £35", "18:00 · £45"]
    await vera.tap("17:00")
    await vera.share_contact()
    [game] = await club.bookings("pending")
    assert (game.ends_at, game.terms.price, game.resources) == (at("18:30"), Decimal(35), ("two",))


async def test_another_length_at_the_same_time_is_another_hold(club):
    vera = await club.visitor()
    first = vera.find("17:00")
    await vera.tap(first)
    await vera.say(f"/start {club.id}")
    await vera.tap("2 h", "17:00")
    assert [booking.ends_at for booking in await club.bookings("held")] == [at("19:00")]
    with pytest.raises(Refusal, match="no_such_length"):
        await staff_booking.enter(club.call(), "padel", at("16:00"), "Kim", length=at("16:45") - at("16:00"))


async def test_a_move_shows_its_new_price_first_and_keeps_its_length(club):
    vera = await play(club, "2 h", "16:00")
    await vera.tap("Move")
    assert vera.times == ["17:00 · £50", "18:00 · £60"]
    await vera.tap("18:00")
    assert "costs £60, in place of £40" in vera.text
    await vera.tap("Confirm")
    await club.admin.tap("Approve")
    [game] = await club.bookings("confirmed")
    assert (game.ends_at, game.terms.price) == (at("20:00"), Decimal(60))


async def test_a_client_whom_the_club_displaces_pays_no_more(club):
    vera = await play(club, "17:00")
    await preview(club.admin, "whole studio", "14 jan 16:00-18:00")
    await club.admin.tap("offer other times")
    assert ("18:00" in vera.text, "£20" in vera.text) == (True, True)


async def test_the_waitlist_waits_for_the_length_that_was_picked(club):
    _, lee = [await play(club, "2 h", time, name=name) for time, name in (("16:00", "Kim"), ("18:00", "Lee"))]
    await staff_booking.enter(club.call(), "padel", at("17:00"), "Max")
    await staff_booking.enter(club.call(), "padel", at("19:00"), "Ned")
    vera = await club.visitor()
    await vera.tap("2 h", "Waitlist for")
    assert await club.bookings("held") == []
    await lee.tap("Cancel", "Yes")
    [offer] = await club.bookings("held")
    assert (offer.starts_at, offer.ends_at, offer.terms.price) == (at("18:00"), at("20:00"), Decimal(60))


async def test_an_add_on_only_joins_and_a_service_for_staff_is_theirs(world):
    hidden = {
        "gloss": {"name": "Gloss", "duration": "1h", "bookable": "addon"},
        "redo": {"name": "Correction", "duration": "1h", "bookable": "staff"},
    }
    studio = await world.studio(services=LOTUS["services"] | hidden)
    vera = await studio.visitor()
    assert [label.split()[0] for label in vera.buttons[:3]] == ["Haircut", "Colouring", "My"]
    await vera.tap("Haircut", "Add a service")
    assert [label.split()[0] for label in vera.buttons[:-1]] == ["Gloss", "Haircut", "Colouring"]
    await vera.tap("Haircut", "Add a service", "Gloss", "10:00")
    assert "Haircut + Haircut + Gloss" in vera.saw("Gloss")[-1]
    for key in hidden:
        with pytest.raises(Refusal, match="service_gone"):
            await hold.hold(studio.call(Account(vera.id, "Vera")), key, at("14:00"))
    await studio.admin.pick("/new")
    assert [label.split()[0] for label in studio.admin.buttons] == ["Haircut", "Colouring", "Correction"]


@pytest.mark.parametrize(
    ("text", "usual", "rates"),
    [
        ("sat 25", None, [({"sat": "00:00-24:00"}, 25)]),
        ("20; sat, sun 25", 20, [({"sat-sun": "00:00-24:00"}, 25)]),
        ("20, mon-fri 18-23 30, sat-sun £25", 20, [({"mon-fri": "18:00-23:00"}, 30), ({"sat-sun": "00:00-24:00"}, 25)]),
        ("600\nпо будням с 18 до 23 1 800 руб", 600, [({"mon-fri": "18:00-23:00"}, 1800)]),
        ("20; 18-23 30; fri 20-22 40", 20, [({"fri": "20:00-22:00"}, 40), ({"mon-sun": "18:00-23:00"}, 30)]),
        ("20; 6-10pm 30", 20, [({"mon-sun": "18:00-22:00"}, 30)]),
        ("after 6pm 30", None, [({"mon-sun": "18:00-24:00"}, 30)]),
        ("20; after 6 pm 30", 20, [({"mon-sun": "18:00-24:00"}, 30)]),
        ("20; mon-fri until 4 £15", 20, [({"mon-fri": "00:00-16:00"}, 15)]),
        ("600; после 18:00 по будням 1 800 руб", 600, [({"mon-fri": "18:00-24:00"}, 1800)]),
    ],
)
def test_prices_by_time_are_read_as_people_type_them(text, usual, rates):
    price, found = read_rates(text)
    assert (price and price.least, [(write_week(week, write_ranges), each) for week, each in found]) == (usual, rates)


@pytest.mark.parametrize(
    "text", ["600; будни с 18 800", "20; mon-fri 18-23", "20; evenings 30", "20; after 7 30", "20; from 18 - 23"]
)
def test_a_rate_without_its_hours_or_its_price_is_refused(text):
    with pytest.raises(Refusal, match="bad_rate"):
        read_rates(text)


async def test_a_dearer_court_is_dearer_at_every_hour_and_a_series_keeps_it(world):
    padel = PADEL | {"by": {"two": {"price": 40}}}
    club = await world.studio(resources=COURTS, services={"padel": padel}, hours={"thu": "16:00-20:00"}, dates=None)
    vera = await play(club, "Any that is free", "Court 2", "18:00")
    await vera.tap("Repeat", "2 visits", "Ask for")
    assert [(b.resources, b.terms.price) for b in await club.bookings()] == [(("two",), 60)] * 2


@pytest.mark.parametrize(
    ("text", "times", "shown"),
    [
        ("court 2 thursday at 6 for 2 hours", ["18:00"], "Padel · 2 h · from £40\n🔎 Thu 14 Jan, 18:00 · Court 2"),
        ("в четверг в 17 на полтора часа", ["17:00"], "At these times: £35"),
        ("в четверг на 5 часов", ["17:00"], "Padel · 1 h"),
        ("thursday at 5 for 3 hours", ["17:00"], "can’t be booked for 3 h"),
    ],
)
async def test_a_sentence_can_name_a_court_and_a_length(club, text, times, shown):
    vera = await club.visitor()
    await vera.say(text)
    assert (vera.times, shown in vera.text) == (times, True), vera.text


async def test_a_button_for_a_length_that_is_gone_holds_nothing(club):
    vera = await club.visitor()
    await vera.tap("2 h")
    club.file["services"]["padel"]["lengths"] = ["1h30m"]
    await club.save()
    await vera.tap("18:00")
    assert await club.bookings() == []
