"""One woman with one phone is one client, and a number that was only typed opens nothing."""

import json

import pytest

from core.clients.identity import name_key
from storage.actions import client_cards, staff_booking
from storage.db import tables
from tests.clients.test_privacy import forget
from tests.support.installation import slotkeeper
from tests.support.ledger import rows
from tests.support.world import at, on_both


async def listed(studio):
    return json.loads((await slotkeeper(studio.world.database_url, "clients", studio.id, "--json")).stdout)


async def find(studio, text):
    adam = studio.admin.private
    await adam.say(f"/clients {text}")
    return adam


async def enter_and_name(studio, time, typed):
    await studio.admin.pick("/new")
    await studio.admin.tap("Haircut", time, "Name and phone")
    await studio.admin.reply(typed)


@pytest.mark.parametrize(
    "names",
    [
        ("Вера", "vera LIND"),
        ("Юлия", "Julia"),
        ("Иванова Мария", "Maria I."),
        ("Alexander", "Александр"),
        ("Алёна", "Алена"),
    ],
)
def test_a_first_name_is_the_same_in_any_script_and_order(names):
    assert len(set(map(name_key, names))) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("Vera Lind", "Mia Lind"),
        ("Иванова Мария", "Иванова Аня"),
        ("Ильина Аня", "Ильина Оля"),
        ("Alexander", "Alexandra"),
    ],
)
def test_a_family_is_not_one_person(names):
    assert len(set(map(name_key, names))) == 2


async def test_her_own_contact_brings_her_visits_and_leaves_her_childs_to_staff(world, studio):
    vera = await studio.visitor()
    hers = await staff_booking.enter(studio.call(), "haircut", at("12:00"), "Вера Линд", vera.phone)
    await staff_booking.enter(studio.call(), "haircut", at("13:00"), "Mia Lind", vera.phone)
    await client_cards.set_note(studio.call(), hers.client, "Likes tea")
    await vera.say("/my")
    await vera.share_contact()
    assert "12:00" in vera.text
    assert [(c["name"], c["telegram"], c["note"]) for c in await listed(studio)] == [
        ("Mia Lind", False, ""),
        ("Vera", True, "Likes tea"),
    ]
    assert studio.admin.saw("also have under: Mia Lind")
    assert "client.merged" in [event.type for event in await studio.events()]
    await world.move_to(at("11:00"))
    assert len(vera.saw("A reminder")) == 1
    assert "Likes tea" in (await find(studio, "линд")).text


@pytest.mark.parametrize("how", ["typed", "someone's card", "typed after her own"])
async def test_a_number_that_is_not_proven_opens_nothing_then_or_later(studio, how):
    number = "+442079460321"
    await staff_booking.enter(studio.call(), "haircut", at("12:00"), "Kim Lee", number)
    stranger = await studio.visitor("Kim")
    await stranger.tap("Haircut", "10:00")
    if how == "typed after her own":
        await stranger.share_contact()
        await stranger.say("/my")
        await stranger.tap("My details", "Change phone")
    await (stranger.does(stranger.user.share_contact(number, own=False)) if "card" in how else stranger.say(number))
    await staff_booking.enter(studio.call(), "haircut", at("13:00"), "Kim Lee", number)
    assert [bool(booking.person) for booking in await studio.bookings()] == [True, False, False]


async def test_the_desks_booking_tells_a_known_client_and_can_be_taken_back(studio):
    vera = await studio.confirmed()
    await enter_and_name(studio, "12:00", f"Vera {vera.phone}")
    assert "booked you in" in vera.text
    assert len(await listed(studio)) == 1
    await studio.admin.tap("More", "Name and phone")
    await studio.admin.reply("Kim Lee 020 7946 0321")
    assert "by mistake" in vera.text
    assert [booking.person for booking in await studio.bookings()] == [vera.id, None]


async def test_part_of_a_name_offers_the_clients_and_a_specialist_only_her_own(world):
    studio = await world.studio(resources={"anna": {"name": "Anna"}, "boris": {"name": "Boris"}})
    boris, vera = await studio.hire("Boris", "specialist", "boris"), await studio.confirmed("Vera Lind")
    await boris.pick("/new")
    await boris.tap("Haircut", "13:00", "Name and phone")
    await boris.reply("lind")
    assert "Vera" not in " ".join(boris.buttons)
    await enter_and_name(studio, "12:00", "ver")
    await studio.admin.tap("Vera Lind")
    assert "12:00" in vera.text
    assert [client["name"] for client in await listed(studio)] == ["Vera Lind", "lind"]


async def test_book_on_her_card_takes_two_taps_to_her_usual_visit(world):
    studio = await world.studio(resources={"anna": {"name": "Anna"}, "boris": {"name": "Boris"}})
    vera = await studio.visitor()
    await vera.tap("Colouring", "Any specialist", "Boris", "10:00")
    await vera.share_contact()
    adam = await find(studio, "vera")
    await adam.tap("Book", "13:00")
    assert "Colouring with Boris" in vera.text
    await adam.tap("📅 Book", "Back", "Haircut", "Calendar", "14", "12:00")
    assert {booking.person for booking in await studio.bookings()} == {vera.id}


async def test_merge_shows_what_it_does_and_erasure_covers_both_records(studio):
    vera = await studio.confirmed("🌸")
    await staff_booking.enter(studio.call(), "haircut", at("12:00"), "Vera Lind", "+442079460321")
    adam = await find(studio, "lind")
    old_card = adam.find("Note")
    await adam.tap("Merge")
    await adam.say(vera.phone[-4:])
    await adam.tap("🌸")
    assert "will show the visits of Vera Lind" in adam.text
    yes = adam.find("Yes, merge")
    await adam.tap(yes, yes)
    assert "Also known as Vera Lind" in adam.text
    await adam.tap(old_card)
    assert "🌸" in adam.text
    await vera.say("/forget")
    await vera.tap("Yes")
    assert {(booking.name, booking.phone) for booking in await studio.bookings()} == {("—", None)}
    assert await listed(studio) == []


async def test_two_accounts_stay_two_clients(studio):
    await studio.confirmed("Vera"), await studio.confirmed("Kim", "11:00")
    adam = await find(studio, "vera")
    await adam.tap("Merge")
    await adam.say("kim")
    assert "two Telegram accounts" in await adam.tap("Kim")


async def test_someone_who_has_only_asked_a_question_can_be_found(studio):
    await (await studio.visitor("Looker")).tap("Haircut", "10:00")
    asker = await studio.visitor("Loretta")
    await asker.say("Is there parking?")
    await asker.tap("Send it")
    assert "Loretta" in (await find(studio, "lo")).text


async def test_an_imported_visit_reminds_a_known_client_without_announcing(world, studio, tmp_path):
    vera = await studio.confirmed()
    sheet = tmp_path / "diary.csv"
    sheet.write_text(f"date,time,service,name,phone\n2083-01-14,12:00,Haircut,Вера,{vera.phone}\n", "utf-8")
    told = len(vera.sent)
    assert (await slotkeeper(world.database_url, "import-bookings", studio.id, sheet)).exit_code == 0
    await world.advance(seconds=1)
    assert len(vera.sent) == told
    await world.move_to(at("12:00", "2083-01-13"))
    assert "reminder" in vera.text


@on_both
async def test_either_phone_finds_a_merged_client_until_she_is_erased(world, studio, tmp_path):
    vera, old, older = await studio.confirmed(), "+447400111333", "+447400111444"
    [hers] = await studio.bookings()
    first = await staff_booking.enter(studio.call(), "haircut", at("11:00"), "Nika", old)
    second = await staff_booking.enter(studio.call(), "haircut", at("12:00"), "Nika", older)
    await client_cards.merge(studio.call(), first.client, second.client)
    await client_cards.merge(studio.call(), hers.client, first.client)
    for digits in ("111333", "111444"):
        assert (await find(studio, digits)).text.startswith("Vera")
    assert (await staff_booking.enter(studio.call(), "haircut", at("13:00"), "Nika", older)).person == vera.id

    files = {
        "import-clients": f"Name,Phone,Comment\nNika,{old},Tea\nVera,{vera.phone},Milk\n",
        "import-bookings": f"Date,Time,Service,Name,Phone\n2027-01-14,14:00,Haircut,Nika,{old}\n",
    }
    for command, text in files.items():
        (file := tmp_path / "list.csv").write_text(text)
        await slotkeeper(world.database_url, command, studio.id, str(file))
    assert [booking.client for booking in await studio.bookings()] == [hers.client] * 5
    assert len(await listed(studio)) == 1
    assert "Tea\nMilk" in (await find(studio, "Vera")).text

    await forget(vera)
    assert [client.phone for client in await rows(world.db, tables.clients)] == [None] * 3
