"""An owner changes their studio with buttons, or by sending its file back."""

import tomllib
from datetime import date, timedelta

import pytest

from bot.chat.settings.screens.page import Page
from bot.chat.settings.screens.sections import SECTIONS
from bot.chat.taps.settings import Add, Edit, File, Links, OpenPage, Remove, Settings, Share
from core.studio.catalog import Catalog, PassOffer, Program, Resource, Rules, Service
from core.studio.studio_file import SIZE_LIMIT
from storage.actions import setup
from tests.sales.test_units import office
from tests.support.world import LOTUS, on_both

once = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
"""For what is decided before the database is reached, or stored just as in other tests."""

TEAM = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}, "hall": {"name": "Hall", "kind": "room"}}


async def settings(studio, *labels):
    owner = studio.owner.private
    await owner.say("/settings")
    if labels:
        await owner.tap(*labels)
    return owner


async def send_file(owner, text, name="studio.toml"):
    await owner.does(owner.user.send_document(name, text if isinstance(text, bytes) else text.encode()))


async def own_file(studio):
    return (await settings(studio, "More", "Studio file")).last.file.data.decode()


def test_every_key_of_the_catalog_can_be_edited_in_chat():
    editable = {field.key for section in SECTIONS.values() for field in section.fields}
    editable |= {part for section in SECTIONS.values() for part in section.path}
    keys = {key for model in (Catalog, Rules, Service, Resource, Program, PassOffer) for key in model.model_fields}
    assert keys - editable == {"id", "kind"}


@once
@pytest.mark.parametrize("language", ["en", "ru"])
async def test_every_setting_opens_and_takes_what_its_buttons_offer(world, language):
    rich = {
        "name": "Rich",
        "category": "Hair",
        "duration": "1h",
        "lengths": ["2h"],
        "bookable": "staff",
        "online": True,
    }
    rich |= {"pause": {"after": 10, "for": 10}, "rates": [{"hours": {"sat": "10:00-12:00"}, "price": 5}]}
    studio = await world.studio(
        resources=TEAM | {"flat": {"name": "Flat", "kind": "unit"}},
        services=LOTUS["services"] | {"flats": {"name": "Flats"}, "rich": rich},
        programs={"deposit": {"name": "Deposit"}},
        passes={"ten": {"name": "Ten", "visits": 10, "price": 300, "services": ["colour"]}},
    )
    studio.owner.user.language = language
    owner = await settings(studio)
    items = {"person": "anna", "room": "hall", "unit": "flat", "program": "deposit", "by": "colour", "pass": "ten"}
    for name, section in SECTIONS.items():
        for field in section.fields:
            loaded = await studio.load()
            item = next(key for key in (items.get(name, "haircut"), "rich", "flats", None) if field.when(loaded, key))
            if item is None and section.asks:
                continue  # asked only of a new entry
            page = Page(None, loaded, None, name, item, "boris")
            await owner.tap((owner.last, Edit(**page.ref, field=field.name).pack()))
            if len(owner.buttons) > 1:
                assert not await owner.tap(owner.buttons[0]), (name, field.name)
                assert field.editor.options or owner.text.startswith("✅"), (name, field.name)


@on_both
async def test_a_new_service_can_be_booked_at_once(studio):
    owner = await settings(studio, "Services", "Add a service")
    await owner.say("Массаж <b>")
    await owner.say("0")
    assert "between" in owner.text
    await owner.say("1,5 ч")
    await owner.say("1 500")
    vera = await studio.request(service="Массаж <b> · 1 h 30 min · £1,500")
    assert "10:00–11:30" in vera.text


@once
async def test_a_service_becomes_a_class_with_a_timetable(studio):
    owner = await settings(studio, "Services", "Haircut", "More options", "Seats", "4", "Timetable")
    await owner.say("thu 11-12")
    assert "only their starts" in owner.text
    await owner.say("чт 11 и 13.00")
    for name in ("Vera", "Kim"):
        await studio.request(name, "13:00")
    assert await studio.active() == [("Vera", "13:00", "pending"), ("Kim", "13:00", "pending")]


@once
async def test_a_double_tap_adds_one_service(studio):
    owner = await settings(studio, "Services", "Add a service")
    await owner.say("Trim")
    await owner.tap("30 min")
    free = owner.find("Free")
    await owner.tap(free, free)
    assert list((await studio.load()).services) == ["haircut", "colour", "trim"]


async def test_a_mistake_changes_nothing_and_can_be_typed_again(studio):
    owner = await settings(studio, "Booking rules", "Booking ahead")
    before = await studio.load()
    for text, answer in (("3", "Which did you mean"), ("soon", "isn’t a length"), ("900 days", "between")):
        await owner.say(text)
        assert answer in owner.text
    assert await studio.load() == before
    await studio.world.restart()
    await owner.say("2 недели")
    await owner.tap("Reminders")
    await owner.say("2 дня, 1,5 ч")
    rules = (await studio.load()).rules
    assert (rules.horizon, rules.reminders) == (timedelta(days=14), (timedelta(days=2), timedelta(minutes=90)))


@once
async def test_a_service_keeps_its_own_rule_until_it_is_given_back(studio):
    owner = await settings(studio, "Services", "Haircut", "Own rules", "Approval", "Automatic for")
    await owner.tap("Approval")
    await owner.say("automatic")
    await studio.request("Vera", "10:00")
    await studio.request("Kim", "12:00", "Colouring")
    await owner.tap("Approval", "Same as the studio")
    await studio.request("Lee", "11:00")
    assert [status for *_, status in await studio.active()] == ["confirmed", "pending", "pending"]


async def test_shorter_hours_list_the_bookings_that_they_strand_and_keep_them(studio):
    await studio.confirmed("Vera", "10:00")
    await studio.confirmed("Kim", "14:00")
    owner = await settings(studio, "Days off")
    await owner.say("14 jan 10-12")
    assert "Would fall in closed time: 1" in owner.text
    await owner.tap("Apply")
    assert "closed time: 1" in owner.text
    assert "Thu 14 Jan, 14:00 · Haircut · Anna · Kim" in owner.text
    await owner.say("20-22 jan")
    assert len(owner.saw("or in closed time")) == 1
    assert len(await studio.active()) == 2
    await owner.tap("Offer them other times")
    assert ("Kim", "11:00", "held") in await studio.active()


@once
async def test_a_rota_is_typed_with_its_first_day_even_if_that_has_passed(studio):
    owner = await settings(studio, "Specialists", "Anna", "Rota")
    await owner.say("2 on 2 off from 9 jan")
    assert str((await studio.load()).resources["anna"].rota) == "2/2 from 2027-01-09"


@once
async def test_a_double_tap_brings_back_only_the_days_that_it_names(studio):
    owner = await settings(studio, "Days off")
    await owner.say("20-22 jan\n1 feb")
    cross = owner.find("✕ 20 Jan – 22 Jan closed")
    await owner.tap(cross, cross)
    assert list((await studio.load()).dates) == [date(2027, 1, 14), date(2027, 2, 1)]


@once
async def test_who_and_where_are_ticked_off(world):
    studio = await world.studio(resources=TEAM)
    owner = await settings(studio, "Services", "Haircut", "Who does it", "✓ Anna")
    assert "The last one can’t be unticked" in await owner.tap("✓ Boris")
    assert (await studio.load()).services["haircut"].needs == (("boris",),)
    await owner.tap("Back", "Room", "Hall")
    await studio.request()
    assert (await studio.bookings())[0].resources == ("boris", "hall")


@once
async def test_a_specialist_who_is_needed_cannot_be_removed(world):
    services = {"cut": {"name": "Cut", "duration": 60, "needs": [["anna", "boris"], ["hall"]]}}
    studio = await world.studio(resources=TEAM, services=services)
    await studio.hire("Ann", "specialist", "anna")
    owner = await settings(studio, "Rooms", "Hall")
    assert "“Cut” can’t be booked without it" in await owner.tap("Remove")
    await settings(studio, "Services", "Cut")
    assert "the only one" in await owner.tap("Remove")
    await settings(studio, "Specialists", "Anna")
    assert "has access as “Anna”" in await owner.tap("Remove", "Yes")
    await settings(studio, "Specialists", "Boris", "Remove", "Yes")
    assert (await studio.load()).services["cut"].needs == (("anna",), ("hall",))


@once
async def test_an_old_button_cannot_reach_a_namesake_of_a_removed_service(studio):
    owner = await settings(studio, "Services", "Haircut")
    old = owner.find("Price")
    await owner.tap("Remove", "Yes", "Add a service")
    await owner.say("Haircut")
    await owner.tap("45 min", "No price")
    assert "has changed since" in await owner.tap(old)


async def test_a_deposit_is_set_up_and_asked_for(studio):
    owner = await settings(studio, "More", "Deposits", "Add a deposit")
    for answer in "With a deposit", "£20", "Account 12345":
        await owner.say(answer)
    assert "No service uses this yet" in owner.text
    await settings(studio, "Services", "Haircut", "Deposits", "With a deposit")
    vera = await studio.confirmed()
    assert "Please pay £20 by Mon 11 Jan, 21:00.\nAccount 12345" in vera.text

    await settings(studio, "Deposits", "With a deposit")
    assert "“Haircut” can’t be booked without it" in await owner.tap("Remove")
    await settings(studio, "Services", "Haircut", "Deposits", "✓ With a deposit")
    await settings(studio, "Deposits", "With a deposit", "Remove", "Yes")
    assert (await studio.load()).programs == {}
    assert [booking.amount for booking in await studio.bookings()] == [20]


@once
async def test_a_salon_adds_a_unit_and_a_service_that_reserves_it(studio):
    owner = await settings(studio, "More", "Units", "Add a unit")
    for answer in "Locker 7", "1 200", "By the door":
        await owner.say(answer)
    assert "add a service that reserves a unit" in owner.text
    await settings(studio, "Services", "Add a service")
    await owner.say("Lockers")
    await owner.tap("it reserves a unit", "No price")
    assert not {"Duration", "Who does it", "Room", "More options"} & set(owner.buttons)
    vera = await studio.visitor()
    await vera.tap("Lockers")
    assert "Locker 7 · £1,200 · available\nBy the door" in vera.text


@once
async def test_a_sales_office_sees_nothing_about_times_until_it_wants_appointments(world):
    studio = await office(world)
    owner = await settings(studio)
    assert not {"Hours", "Days off"} & set(owner.buttons)
    await owner.tap("Booking rules")
    assert owner.buttons[:-1] == ["Approval", "Time to answer", "Hold time", "Quiet hours"]

    async def add_viewing():
        await settings(studio, "Services", "Add a service")
        await owner.say("Viewing")
        return await owner.tap("30 min", "Free")

    assert "add a specialist and set the hours" in await add_viewing()
    await settings(studio, "Specialists", "Add a specialist")
    await owner.say("Anna")
    await settings(studio, "Hours", "Mon–Fri")
    await add_viewing()
    assert "Request received" in (await studio.request(time="14:00", service="Viewing")).text


@once
async def test_one_of_a_thousand_units_is_found_by_typing_and_a_service_takes_some_of_them(world):
    studio = await office(world, flats=range(1, 1001))
    owner = await settings(studio, "Units", "»")
    assert owner.buttons[0] == "Flat 101"
    await owner.say("nowhere")
    await owner.say("73")
    assert owner.buttons[:-1] == ["Flat 73"]
    await owner.tap("Flat 73", "Price")
    await owner.say("99 000")
    await owner.tap("Back")
    assert owner.buttons[0] == "Flat 71"

    await settings(studio, "Services", "Reserve a flat", "Which units")
    await owner.say("73, 7300")
    assert "No unit has “7300”" in owner.text
    await owner.say("flat 73, 900")
    vera = await studio.visitor()
    assert "Available: 2 of 2" in vera.text
    assert "Flat 73 · £99,000" in vera.text


@once
async def test_a_files_preview_names_programs_and_units(world):
    studio = await office(world, price=500)
    text = (await own_file(studio)).replace("price = 500", "price = 750\ncontract = true").replace("12000", "13000")
    text = text.replace('["standard"]', '["standard", "quick"]') + '[programs.quick]\nname = "Quick"\n'
    await send_file(studio.owner.private, text)
    assert set(studio.owner.private.text.splitlines()[2:]) == {
        "• Flat 12 · Price: £12,000 → £13,000",
        "• Reserve a flat · Programs: Standard → Standard, Quick",
        "• Standard · Deposit: £500 → £750",
        "• Standard · Contract: none → staff send one before payment",
        "+ Added: Quick",
    }


@once
async def test_links_open_one_service_or_one_specialist(world):
    studio = await world.studio(resources=TEAM)
    vera = world.person("Vera")
    for label, expected in (("Colouring", "Colouring · 2 h"), ("Boris", "Boris")):
        owner = await settings(studio, "Links", label)
        assert owner.last.file.data.startswith(b"\x89PNG")
        await vera.say("/start " + owner.text.partition("?start=")[2].split()[0])
        assert expected in vera.text


@once
async def test_only_an_owner_reaches_the_settings_and_only_in_private(studio):
    before, rival = await studio.load(), (await studio.world.studio()).owner.private
    place = {"studio": studio.number, "section": "service", "item": 1}
    taps = [kind(**place) for kind in (OpenPage, Add)] + [Remove(**place, sure=True), Edit(**place, field="name")]
    taps += [kind(studio=studio.number) for kind in (Settings, Links, Share)] + [File(studio=studio.number, do="get")]
    for person in (studio.admin.private, rival):
        await person.say("/help")
        for tap in taps:
            assert "Only staff" in await person.tap((person.last, tap.pack()))
    await studio.owner.say("/settings")
    assert "in private" in studio.owner.text
    assert await studio.load() == before


async def test_a_file_is_previewed_and_then_applied(studio):
    text, owner = await own_file(studio), studio.owner.private
    await send_file(owner, text)
    assert "nothing to change" in owner.text
    text = text.replace("price = 35", "price = 40").replace("services.colour", "services.dye")
    await send_file(owner, "\ufeff" + text.replace("10:00-15:00", "closed").replace("Colouring", "Dye"))
    for line in (
        "Haircut · Price: £35 → £40",
        "Removed: Colouring",
        "Added: Dye",
        "14 Jan 10:00–15:00 → 14 Jan closed",
    ):
        assert line in owner.text
    assert (await studio.load()).services["haircut"].price.least == 35
    await owner.tap("Apply")
    assert {s.name: s.price.least for s in (await studio.load()).services.values()} == {"Haircut": 40, "Dye": 80}


async def test_a_file_sent_in_chat_touches_only_the_senders_own_catalog(studio):
    other = await studio.world.studio()
    mine, theirs, text = await studio.load(), await other.load(), await own_file(studio)
    assert not {"staff", "staff_chat"} & set(tomllib.loads(text))
    extra = 'staff = [{ id = 5, role = "owner" }]\nstaff_chat = -5\nwebhooks = []\n'
    await send_file(studio.owner.private, extra + text.replace(studio.id, other.id).replace("Mill", "Park"))
    assert "staff, staff_chat, webhooks, id" in studio.owner.private.text
    await studio.owner.private.tap("Apply")
    await send_file(studio.admin.private, text)
    now = await studio.load()
    assert (now.id, now.staff, now.staff_chat, now.address) == (
        mine.id,
        mine.staff,
        mine.staff_chat,
        "12 Park Lane",
    )
    assert await other.load() == theirs
    assert "Apply" not in studio.admin.private.buttons


@once
async def test_only_what_was_previewed_is_applied(studio):
    text, owner = await own_file(studio), studio.owner.private
    await send_file(owner, text.replace("Mill", "Park"))
    first = owner.find("Apply")
    await send_file(owner, text.replace("Mill", "Hill"))
    await owner.tap(first)
    assert "no longer open" in await owner.tap(first)
    assert (await studio.load()).address == "12 Park Lane"
    studio.file |= {"name": "Iris", "address": "12 Park Lane"}
    await studio.save()
    await owner.tap("Apply", near="Hill")
    assert owner.saw("Iris → Lotus Studio")
    assert (await studio.load()).address == "12 Park Lane"


@once
async def test_a_file_that_cannot_be_used_is_refused_with_its_cause(studio, caplog):
    text, owner = await own_file(studio), studio.owner.private
    await send_file(owner, text.replace("duration", "duraton", 1))
    assert "services.haircut.duraton" in owner.text
    await send_file(owner, b"#" * (SIZE_LIMIT + 1))
    assert "the limit is 1 MB" in owner.text
    owner.user.send_document("studio.toml", text.encode())
    studio.world.telegram.files.clear()
    await studio.world.settle()
    assert "send it again" in owner.text
    assert studio.world.telegram.token not in caplog.text


async def test_an_import_never_silently_undoes_an_edit_made_in_chat(studio):
    owner = await settings(studio, "Services", "Haircut", "Price")
    await owner.say("40")
    studio.file["address"] = "1 High Street"
    with pytest.raises(setup.WouldUndo) as refused:
        await studio.save()
    assert [edit.path for edit in refused.value.edits] == [("services", "haircut", "price")]
    assert (await studio.load()).address == "12 Mill Lane"

    for price in (40, 45):  # once the file has the edit, it is the file's to change
        studio.file["services"]["haircut"]["price"] = price
        await studio.save()
    assert (await studio.load()).services["haircut"].price.least == 45


@once
@pytest.mark.parametrize("field", ["Price", "Duration", "Seats"])
async def test_an_absurd_number_is_refused_and_changes_nothing(studio, field):
    owner = await settings(studio, "Services", "Haircut", *["More"] * (field == "Seats"), field)
    before = await studio.load()
    for text in ("1e99999999", "1e-99999999", "9" * 900, "0." + "0" * 900 + "1", "inf", "nan"):
        told = len(owner.sent)
        await owner.say(text)
        assert owner.sent[told:]
        assert (await studio.load()).revision == before.revision, text


@pytest.mark.parametrize(("starts", "fits"), [("mon, wed 18:30", False), ("mon 17:30", False), ("mon 17:00", True)])
async def test_a_class_outside_the_hours_is_pointed_out(world, starts, fits):
    studio = await world.studio(hours={"mon-fri": "09:00-18:00"})
    owner = await settings(studio, "Services", "Haircut", "More options", "Timetable")
    await owner.say(starts)
    assert "Saved" in owner.text
    assert ("doesn’t fit in the hours" not in owner.text) is fits
