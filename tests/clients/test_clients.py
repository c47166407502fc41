"""Finding clients, their cards, and what lies behind a card's More."""

import re

import pytest

from bot.chat.taps import clients as taps
from bot.chat.taps.review import ClientLink, Hide, More
from bot.chat.taps.schedule import Day, Figures, Picture
from bot.i18n import LANGUAGES, Words
from core.bookings.steps import Step
from core.clients.search import read_lookup
from storage.actions import staff_booking
from storage.clients import directory
from tests.sales.test_units import booked, office
from tests.support.world import DAY, at, on_both


def follow(person):
    """The command that the link in the newest message sends."""
    urls = [button.url or "" for row in person.last.buttons for button in row]
    return "/start " + re.search(r"\?start=(\S+)", " ".join([person.text, *urls]))[1]


@on_both
async def test_a_client_is_found_however_the_name_or_phone_is_spelt(world):
    studio, other = await world.studio(country="RU"), await world.studio()
    await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Алёна Ёлкина", "+79161234567")
    await staff_booking.enter(studio.call(), "haircut", at("11:00"), "Zoë O'Neil", "+442079460123")
    await staff_booking.enter(other.call(), "haircut", at("10:00"), "Алена Чужая", "+79161234567")
    spellings = {
        "Алёна Ёлкина": [
            "АЛЕНА",
            "елкина алён",
            "Але\u0308на",
            "8 (916) 123-45-67",
            "+7 916 1234567",
            "8916",
            "ал 4567",
        ],
        "Zoë O'Neil": ["zoe", "ZOË", "o’neil", "0044 20 7946 0123", "0123"],
        None: ["%", "_", ".*", "(", "Zoe 4567", "Чужая"],
    }
    for name, typed in spellings.items():
        for text in typed:
            found = await directory.find(world.db, await studio.load(), read_lookup(text, "RU"), 5)
            assert [client.name for client in found] == ([name] if name else []), text


async def test_a_clients_card_has_history_a_note_and_a_block_and_stays_out_of_the_group(world, studio):
    vera, adam = await studio.confirmed(), studio.admin.private
    await world.move_to(at("10:30"))
    await studio.admin.tap("No-show")
    await studio.admin.say("/clients vera")
    assert "Vera" not in studio.admin.text
    await adam.say(follow(studio.admin))
    await adam.say("nobody")
    await adam.say("VERA")
    assert "0 visits, 1 no-show" in adam.text
    assert "🚫 Thu 14 Jan, 10:00 · Haircut" in adam.buttons
    await adam.tap("Note")
    await adam.say("Late <often>")
    await adam.tap("Block")
    assert "Late <often>" in adam.text
    await vera.say("/start")
    await vera.tap("Haircut")
    assert "isn’t available to you" in (await vera.tap("13:00") or vera.text)
    await adam.tap("Unblock", "Erase the note")
    assert "Late" not in adam.text
    await vera.say("/start")
    await vera.tap("Haircut", "13:00", "Confirm")
    assert await studio.active() == [("Vera", "13:00", "pending")]
    assert not studio.admin.saw("Late") + vera.saw("Late")


async def test_the_timeline_tells_who_did_what_back_through_a_move(world, studio):
    await studio.confirmed()
    await world.advance(minutes=5)
    await studio.owner.tap("Move", "12:00")
    await studio.admin.tap("More", near="Instead of")
    assert studio.admin.text.split("\n\n")[1].splitlines() == [
        "Mon 11 Jan, 09:00 · Picked Thu 14 Jan, 10:00 · the client · #1",
        "Mon 11 Jan, 09:00 · Request sent · the client · #1",
        "Mon 11 Jan, 09:00 · Confirmed · Adam · #1",
        "Mon 11 Jan, 09:05 · Entered for Thu 14 Jan, 12:00 · Olga",
        "Mon 11 Jan, 09:05 · Moved from Thu 14 Jan, 10:00 · Olga · #1",
    ]
    await studio.admin.private.say(follow(studio.admin))
    assert "On Telegram" in studio.admin.private.text


async def test_a_link_joins_the_whole_record_to_one_account_which_is_then_reminded(world, studio):
    await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Kim", "+442079460999")
    second = await staff_booking.enter(studio.call(), "haircut", at("12:00"), "Kim", "+442079460999")
    await world.settle()
    await studio.admin.tap("More", "Link for the client", near="12:00")
    link, kim, thief = follow(studio.admin), world.person("Kimberly"), world.person("Thief")
    await studio.admin.private.say(link)
    await staff_booking.move(studio.call(), second.id, at("13:00"))
    for person in (kim, kim, thief):
        await person.say(link)
    assert len([text for text in kim.sent if "13:00" in text and "confirmed" in text]) == 1
    assert "link doesn’t work" in thief.text
    assert [booking.person for booking in await studio.bookings("confirmed")] == [kim.id, kim.id]
    await world.move_to(at("11:00"))
    assert "I’m coming" in " ".join(kim.buttons)


async def test_an_attached_booking_leaves_no_second_record_of_its_client(world, studio):
    await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Kim", "+442079460999")
    await world.settle()
    adam = studio.admin.private
    await adam.say("/clients kim")
    await adam.tap("Note")
    await adam.say("Likes tea")
    await studio.admin.tap("More", "Link for the client")
    await world.person("Kimberly").say(follow(studio.admin))
    await adam.say("/clients 0999")
    assert "On Telegram" in adam.text
    assert "Likes tea" in adam.text


async def test_only_a_finished_booking_can_be_hidden_and_the_log_keeps_it(world, studio):
    await studio.confirmed()
    await studio.admin.tap("More")
    forged = Hide(studio=studio.number, booking=1, hidden=True, sure=True).pack()
    assert "no longer applies" in await studio.admin.tap((studio.admin.last, forged))
    await world.move_to(at("10:30"))
    await studio.admin.tap("Came", "More", "Hide", "Yes")
    assert "Hidden · Adam" in studio.admin.text
    adam = studio.admin.private
    for command, nothing in (("/today", "No visits"), ("/figures", "Bookings: 0"), ("/clients vera", "No visits")):
        await adam.say(command)
        assert nothing in adam.text
    await studio.admin.tap("Show it again")
    await adam.say("/figures")
    assert "Takings: £35" in adam.text


async def test_the_desks_buttons_open_nothing_to_those_without_the_right(world):
    studio = await world.studio(resources={"anna": {"name": "Anna"}, "boris": {"name": "Boris"}})
    booking = await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Secret", None, "anna")
    boris, stranger, rival = (
        await studio.hire("Boris", "specialist", "boris"),
        world.person("Eve"),
        await world.studio(),
    )
    day, ref, client = DAY.toordinal(), {"booking": booking.id}, {"client": booking.client}
    own_work = [(Day, {"day": day}), (Picture, {"day": day})]
    histories = [(taps.FindClient, {}), (taps.ClientCard, client), (Figures, {"period": "week", "day": day})]
    histories += [(taps.Note, client), (taps.Ban, client | {"banned": True})]
    others = [(More, ref), (ClientLink, ref), (Hide, ref | {"hidden": True}), (taps.Answer, client)]
    everything = own_work + histories + others
    for person, number, forbidden in (
        (stranger, studio.number, everything),
        (rival.owner.private, studio.number, everything),
        (
            rival.owner.private,
            rival.number,
            [(kind, data) for kind, data in everything if data.keys() & {*ref, *client}],
        ),
        (boris.private, studio.number, histories + others),
        (studio.admin, studio.number, histories),
    ):
        await person.say("/help")
        for kind, data in forbidden:
            toast = await person.tap((person.last, kind(studio=number, **data).pack()))
            assert "Only staff" in toast or "can’t find" in toast, kind
    await stranger.say(f"/start {studio.id}__c{booking.client}")
    assert "Only staff" in stranger.text


async def test_a_unit_is_in_its_clients_history_but_is_no_visit(world):
    studio = await office(world)
    await booked(studio)
    await world.settle()
    await studio.admin.tap("Complete", "Yes")
    adam = studio.admin.private
    for command, nothing in (("/today", "No visits"), ("/figures", "Bookings: 0"), ("/clients buyer", "No visits")):
        await adam.say(command)
        assert nothing in adam.text
    assert "Nobody works then" in await adam.tap("🖼 Week")
    await adam.tap("✔️ Flat 12", "More")
    assert "· Reserved" in adam.text
    assert adam.buttons == ["👤 Client", "‹ Back"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_step_of_a_booking_has_words_in_the_timeline(language):
    def told(event):
        return Words(language)(
            "event", type=event.replace(".", "-"), code=event, origin="client", move=0, start="", refund=""
        )

    assert [step for step in Step if step.value.event in told(step.value.event)] == []
    assert "booking.new" in told("booking.new")


@on_both
async def test_a_guest_is_found_on_the_card_of_whoever_booked_for_them(studio):
    vera, adam = await studio.visitor(), studio.admin.private
    await vera.tap("Haircut", "12:00", "For someone else")
    await vera.say("Kim Lee, 020 7946 0555")
    await vera.tap("Confirm")
    for wanted in ("kim", "0555", "lee 7946 0555"):
        await adam.say(f"/clients {wanted}")
        assert adam.text.startswith("Vera")
        assert "Has booked for: Kim Lee" in adam.text
    await adam.tap("Erase", "Yes")
    await adam.say("/clients kim")
    assert "Vera" not in adam.text
    assert "Kim" not in adam.text
