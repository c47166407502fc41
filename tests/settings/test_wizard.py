"""From an owner's one-time link to a studio that takes bookings."""

import itertools
import re

import pytest

from core.access import SYSTEM
from core.errors import Refusal
from core.parsing.time_zones import country_of, currency_of, find_zones
from core.studio.edits import make_id
from storage.actions import setup
from storage.studio import studios
from tests.support.world import DAY, Person


async def new_owner(world, name="Olga", language="en"):
    owner = world.person(name, language)
    await owner.say(f"/start {await setup.invite_owner(world.db, SYSTEM, world.clock.now())}")
    return owner


async def answer_everything(owner, name="Lotus Studio"):
    await owner.say(name)
    await owner.say("London")
    await owner.tap("Yes", "Mon–Fri")
    await owner.say("Haircut")
    await owner.tap("45 min")
    await owner.say("£35")


def group_code(owner):
    [link] = [button.url for button in itertools.chain(*owner.last.buttons) if button.url]
    return re.fullmatch(r"https://t\.me/\w+\?startgroup=(\w+)", link)[1]


async def test_at_most_twelve_inputs_lead_from_the_link_to_a_bookable_studio(world):
    olga = await new_owner(world)
    await answer_everything(olga)
    assert "Moving from another program?" in olga.text
    await olga.does(olga.user.add_bot(-100, group_code(olga)))

    group = world.telegram.chat(-100)
    typed = [message for message in (*olga.chat.messages, *group.messages) if not message.from_bot]
    assert len(typed) + len(world.telegram.answers) <= 12
    assert olga.last.file.data.startswith(b"\x89PNG")
    vera = world.person("Vera")
    await vera.say("/start " + re.search(r"\?start=(\S+)", olga.text)[1])
    await vera.tap("11:00")
    await vera.share_contact()
    assert "Haircut with Olga · £35" in group.messages[-1].text
    assert await Person(world, olga.user, group).tap("Approve") == "Approved by Olga"


async def test_its_studio_is_snug_and_the_first_page_of_its_settings_has_ten_buttons(world):
    olga = await new_owner(world)
    await answer_everything(olga)
    await olga.say("/settings")
    assert len(olga.buttons) <= 10
    await olga.tap("More")
    assert olga.buttons == ["Rooms", "Units", "Deposits", "Passes", "Cards and terms", "Studio file", "‹ Back"]
    await olga.tap("Back", "Booking rules")
    assert "Avoid gaps: on" in olga.text


async def test_an_owner_sets_up_in_russian_with_no_group(world):
    olga = await new_owner(world, "Ольга", "ru")
    await olga.say("Студия «Лотос»")
    await olga.say("Верхняя Пышма")
    assert "напишите страну" in olga.text
    await olga.say("россия")
    await olga.tap("Екатеринбург · 14:00")
    assert "RUB" in olga.text
    for text in ("да", "пн-сб 10:00–20:00", "Стрижка", "1,5 ч", "1 500"):
        await olga.say(text)
    await olga.tap("Без группы")
    assert "?start=studiya-lotos" in olga.text

    vera = world.person("Вера", "ru")
    await vera.say("/start studiya-lotos")
    await vera.tap("18:30")
    await vera.share_contact()
    assert "18:30–20:00" in olga.text
    assert "1\xa0500\xa0₽" in olga.text
    assert (await studios.named(world.db, "studiya-lotos")).language == "ru"


async def test_the_wizard_survives_restarts_detours_and_mistakes(world):
    olga = await new_owner(world)
    await olga.say("Lotus")
    await world.restart()
    await olga.say("Paris")
    await olga.tap("Back")
    await olga.say("Berlin")
    await olga.say("usd")
    await olga.say("/help")
    await world.advance(days=30)
    await setup.invite_owner(world.db, SYSTEM, world.clock.now())
    await olga.say("/start")
    await olga.say("mon-fri 9-5")
    assert "Mon–Fri 09:00–17:00" in olga.text
    await olga.does(olga.user.send_sticker())
    await olga.say("Haircut")
    await olga.say("0")
    assert "between" in olga.text
    await olga.say("50")
    last_step = olga.find("Don’t show")
    await olga.tap(last_step, last_step)

    assert await studios.ids(world.db) == ["lotus"]
    studio = await studios.named(world.db, "lotus")
    assert (studio.timezone, studio.country, studio.currency) == ("Europe/Berlin", "DE", "USD")
    assert studio.services["haircut"].price is None


async def test_a_used_or_expired_link_looks_like_a_guessed_one(world):
    used, old = [await setup.invite_owner(world.db, SYSTEM, world.clock.now()) for _ in range(2)]
    first, second, late, guesser = (world.person("Sam") for _ in range(4))
    first.user.say(f"/start {used}")
    await second.say(f"/start {used}")
    await world.advance(days=7)
    await late.say(f"/start {old}")
    await guesser.say("/start " + "f" * 24)
    assert sorted(person.sent == guesser.sent for person in (first, second)) == [False, True]
    assert late.sent == guesser.sent


async def test_a_link_printed_at_start_is_void_once_there_is_an_owner(world):
    for_new = await setup.invite_owner(world.db, SYSTEM, world.clock.now(), only_first=True)
    studio = await world.studio(staff=[])
    first, second = [
        await setup.invite_owner(world.db, SYSTEM, world.clock.now(), studio.number, only_first=True) for _ in "12"
    ]
    olga, sam = world.person("Olga"), world.person("Sam")
    await olga.say(f"/start {first}")
    for code in (second, for_new):
        await sam.say(f"/start {code}")
        assert "link doesn’t work" in sam.text
    assert (await studio.load()).alert_chats == [olga.id]


async def test_a_second_studio_of_the_same_name_leaves_the_first_alone(world):
    first = await world.studio(id="lotus-studio")
    before = await first.load()
    kim = await new_owner(world, "Kim <3")
    await answer_everything(kim)
    assert await first.load() == before
    assert (await studios.named(world.db, "lotus-studio-2")).alert_chats == [kim.id]


@pytest.mark.parametrize(
    ("text", "zone", "currency"),
    [
        ("new york", "America/New_York", "USD"),
        ("г. Москва", "Europe/Moscow", "RUB"),
        ("Санкт-Петербург", "Europe/Moscow", "RUB"),
        ("Киев", "Europe/Kyiv", "UAH"),
        ("я из Новосибирска", "Asia/Novosibirsk", "RUB"),
        ("в Перми", "Asia/Yekaterinburg", "RUB"),
        ("Paris, France", "Europe/Paris", "EUR"),
        ("Switzerland", "Europe/Zurich", "CHF"),
        ("asia/kolkata", "Asia/Kolkata", "INR"),
        ("UTC", "UTC", None),
    ],
)
def test_a_place_suggests_a_zone_and_a_currency(text, zone, currency):
    assert find_zones(text) == [zone]
    assert currency_of(country_of(zone), DAY) == currency


@pytest.mark.parametrize("text", ["EST", "Etc/GMT+3", "Atlantis"])
def test_a_zone_that_would_mislead_is_refused(text):
    with pytest.raises(Refusal):
        find_zones(text)


def test_any_name_makes_an_id():
    assert [make_id(name, "x", ["x"]) for name in ("Café Noir!", "Ёж & Co", "💅")] == ["cafe-noir", "ezh-co", "x-2"]


async def test_a_price_in_another_currency_is_not_taken_for_ones_own(world):
    olga = await new_owner(world)
    for text in ("Lotus", "London", "yes", "mon-fri 9-18", "Haircut", "1h"):
        await olga.say(text)
    for text in ("$40", "40 usd"):
        await olga.say(text)
        assert "GBP" in olga.text
    await olga.say("35 gbp")
    assert olga.saw("£35")
    assert not olga.saw("£40")
