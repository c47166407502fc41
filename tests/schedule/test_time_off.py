"""Time off, the sick day, and rotas."""

from datetime import date

import pytest

from core.errors import Refusal
from core.studio.studio_file import read_document
from core.times.rota import split_rota
from core.times.spans import days
from storage.actions import staffing
from tests.support.world import DAY, LOTUS, at

TWO = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}


async def with_anna(studio, name, time):
    person = await studio.visitor(name)
    await person.tap("Haircut", "Any specialist", "Anna", time)
    await person.share_contact()
    await studio.admin.tap("Approve")
    return person


async def preview(staff, who="Anna", when="14 jan"):
    await staff.say("/off")
    await staff.tap("Block time", *([who] if who else []), "Type it")
    await staff.reply(when)


def tally(studio):
    return next(message.text for message in studio.group.messages if "Finding other times" in message.text)


@pytest.fixture
async def salon(world):
    return await world.studio(resources=TWO)


async def test_a_sick_day_offers_a_colleague_or_the_nearest_time_and_keeps_a_tally(world, salon):
    same, other, quits = [
        await with_anna(salon, *pair) for pair in (("Sam", "10:00"), ("Oli", "12:00"), ("Quin", "14:00"))
    ]
    await salon.confirmed("Bea", "12:00")
    await salon.admin.say("/new")
    await salon.admin.tap("Haircut", "Any specialist", "Anna", "11:00")
    choosing = await salon.visitor("Cho")
    await choosing.tap("Haircut", "Any specialist", "Anna", "13:00")

    await preview(salon.admin)
    assert "In the way: 5" in salon.admin.text
    assert "the same time with a colleague, or else the nearest free one, held for them" in salon.admin.text
    assert "Cho (still choosing)" in salon.admin.text
    await salon.admin.tap("offer other times")
    assert "Haircut with Boris · £35\n🗓 Thu 14 Jan, 10:00" in same.text
    assert "Haircut with Boris · £35\n🗓 Thu 14 Jan, 13:00" in other.text
    assert "no longer holding" in choosing.text
    assert "Not settled: 3 · 📞 To phone: 1" in tally(salon)

    await same.tap("Accept")
    assert "10:00 → Boris" in tally(salon)
    await quits.tap("Cancel", "Yes")
    assert "confirmed, at the same time" in same.text
    assert "Moved: 1 · 🔴 Cancelled: 1\n⏳ Not settled: 1" in tally(salon)
    await other.tap("another time", "11:00", "Confirm")
    await salon.admin.tap("Approve")
    assert "Moved: 2" in tally(salon)


async def test_a_very_long_answer_is_refused_with_only_its_beginning_quoted(salon):
    await preview(salon.admin, when="x" * 2000)
    assert "x" * 99 + "…" in salon.admin.text
    assert "x" * 100 not in salon.admin.text


async def test_blocked_time_never_goes_to_the_waitlist(world):
    studio = await world.studio(dates={str(DAY): "10:00-11:00"})
    vera, waiting = await studio.confirmed(), await studio.visitor("Wes")
    await waiting.tap("Haircut", "Waitlist")
    await preview(studio.admin, "whole studio")
    await studio.admin.tap("offer other times")
    assert "can’t keep this booking" in vera.text
    await vera.tap("Cancel", "Yes")
    assert await studio.active() == []

    await studio.admin.say("/off")
    await studio.admin.tap("✕ The whole studio · Thu 14 Jan")
    assert "Accept" in waiting.buttons


async def test_a_client_who_blocked_the_bot_is_listed_to_phone(salon):
    vera = await with_anna(salon, "Vera", "10:00")
    vera.chat.bot_status = "kicked"
    await preview(salon.admin)
    await salon.admin.tap("offer other times")
    assert "📞 Vera · +44" in tally(salon)


async def test_a_silent_client_is_not_reminded_and_the_visit_never_counts(world, salon):
    vera = await with_anna(salon, "Vera", "10:00")
    await preview(salon.admin)
    rescue = salon.admin.find("offer other times")
    await salon.admin.tap(rescue, rescue)
    await world.move_to(at("08:30"))
    await world.advance(days=2)
    assert not vera.saw("reminder")
    assert [booking.status for booking in await salon.bookings() if booking.requested_at] == ["cancelled"]
    assert "Cancelled: 1" in tally(salon)
    assert "As no other was agreed" in vera.text
    assert not vera.saw("cancelled")


async def test_an_offer_that_a_second_block_takes_away_is_replaced(salon):
    vera = await with_anna(salon, "Vera", "10:00")
    await preview(salon.admin)
    await salon.admin.tap("offer other times")
    await preview(salon.admin, "Boris", "14 jan 10-12")
    await salon.admin.tap("Block it")
    assert "no longer holding" in vera.sent[-2]
    assert "Haircut with Boris · £35\n🗓 Thu 14 Jan, 12:00" in vera.text
    await vera.tap("Accept")
    assert await salon.active() == [("Vera", "12:00", "confirmed")]


async def test_a_move_into_the_time_is_promised_no_offer(salon):
    vera = await with_anna(salon, "Vera", "10:00")
    await vera.tap("Move", "13:00", "Confirm")
    await preview(salon.admin, "whole studio", "14 jan 13-14")
    assert "Vera (asks to move here; that will be turned down)" in salon.admin.text
    assert salon.admin.buttons[0] == "Block it"
    await salon.admin.tap("Block it")
    assert await salon.active() == [("Vera", "10:00", "confirmed")]


async def test_opening_the_time_again_takes_back_the_offers(salon):
    vera = await with_anna(salon, "Vera", "10:00")
    await preview(salon.admin)
    await salon.admin.tap("offer other times")
    await salon.admin.say("/off")
    await salon.admin.tap("✕ Anna")
    assert "stands after all" in vera.text
    assert [(b.resources, b.status) for b in await salon.bookings("held", "confirmed")] == [(("anna",), "confirmed")]


async def test_blocking_quietly_keeps_the_bookings_and_they_can_be_rescued_later(salon):
    vera = await with_anna(salon, "Vera", "10:00")
    told = len(vera.sent)
    await preview(salon.admin, when="14.01 10-12")
    await salon.admin.tap("tell nobody")
    assert len(vera.sent) == told
    yan = await salon.visitor("Yan")
    await yan.tap("Haircut", "Any specialist", "Anna")
    assert [label for label in yan.buttons if ":" in label] == ["12:00", "13:00", "14:00"]
    await salon.admin.tap("closed time: 1", "Offer them other times")
    assert "Accept" in vera.buttons


async def test_a_specialist_blocks_only_their_own_time(salon):
    await salon.admin.say("/off")
    await salon.admin.tap("Block time", "Anna", "Tomorrow")
    annas = salon.admin.find("Block it")
    boris = await salon.hire("Boris", "specialist", "boris")
    assert "right role" in await boris.tap(annas)
    await preview(boris, who=None)
    await boris.tap("Block it")
    assert [off.resource for off in (await salon.load()).time_off] == ["boris"]


def test_a_rota_runs_both_ways_from_its_first_day_and_a_date_overrides_it():
    anna = {"name": "Anna", "rota": "2/2 from 2027-01-04", "dates": {"2027-01-07": "10:00-12:00"}}
    studio = read_document(LOTUS | {"id": "lotus", "hours": {"mon-sun": "09:00-18:00"}, "resources": {"anna": anna}})
    working = [
        day.day for day in days(date(2027, 1, 1), date(2027, 1, 10)) if studio.hours_of(studio.resources["anna"], day)
    ]
    assert working == [1, 4, 5, 7, 8, 9]


@pytest.mark.parametrize(
    "text", ["2/2 from X", "2 on, 2 off, from X", "2 через 2 с X", "2 days on 2 days off starting X"]
)
def test_a_studio_file_may_spell_a_rota_in_words(text):
    assert split_rota(text) == ((2, 2), "x")


@pytest.mark.parametrize("text", ["2/2", "2 from X", "0/2 from X", "two/two from X"])
def test_half_a_rota_is_refused(text):
    with pytest.raises(Refusal):
        split_rota(text)


async def test_a_session_that_leaves_the_timetable_strands_its_seats(world):
    yoga = {"name": "Yoga", "duration": "1h", "seats": 5, "starts": {"thu": "12:00"}}
    studio = await world.studio(services=LOTUS["services"] | {"yoga": yoga})
    vera = await studio.confirmed("Vera", "12:00", "Yoga")
    studio.file["services"]["yoga"]["starts"] = {"thu": "14:00"}
    await studio.save()
    await studio.admin.say("/off")
    await studio.admin.tap("closed time: 1", "Offer them other times")
    await vera.tap("Accept")
    assert await studio.active() == [("Vera", "14:00", "confirmed")]


async def test_restoring_the_hours_takes_back_the_offers_too(studio):
    vera = await studio.confirmed("Vera", "14:00")
    studio.file["dates"] = {str(DAY): "10:00-12:00"}
    await studio.save()
    await studio.admin.say("/off")
    await studio.admin.tap("closed time: 1", "Offer them other times")
    studio.file["dates"] = LOTUS["dates"]
    await studio.save()
    assert "stands after all" in vera.text
    assert await studio.active() == [("Vera", "14:00", "confirmed")]


async def test_a_group_that_was_unlinked_learns_nothing_more_from_its_tally(salon):
    sam = await with_anna(salon, "Sam", "10:00")
    await preview(salon.admin)
    await salon.admin.tap("offer other times")
    await staffing.unlink_chat(salon.call())
    await sam.tap("Accept")
    assert "Sam" not in tally(salon)


async def test_what_comes_free_goes_to_a_displaced_client_before_the_waitlist(world):
    studio = await world.studio(resources=TWO, dates={str(DAY): "10:00-11:00"})
    vera, bea, wes = (
        await with_anna(studio, "Vera", "10:00"),
        await studio.confirmed("Bea"),
        await studio.visitor("Wes"),
    )
    await wes.tap("Haircut", "Waitlist")
    await preview(studio.admin)
    await studio.admin.tap("offer other times")
    await bea.tap("Cancel", "Yes")
    assert "Accept" in vera.buttons
    assert [name for name, _, status in await studio.active() if status == "held"] == ["Vera"]


async def test_a_request_to_move_stands_when_only_the_old_time_is_blocked(salon):
    vera = await with_anna(salon, "Vera", "10:00")
    await vera.tap("Move", "13:00", "Confirm")
    await preview(salon.admin, when="14 jan 10-11")
    await salon.admin.tap("offer other times")
    assert "Your request to move it to this time still stands" in vera.text
    await salon.admin.tap("Approve")
    assert await salon.active() == [("Vera", "13:00", "confirmed")]


async def test_a_visit_is_not_brought_forward_to_the_next_few_hours(world):
    studio = await world.studio(dates=dict.fromkeys(("2027-01-11", "2027-01-14", "2027-01-21"), "10:00-15:00"))
    vera = await studio.visitor()
    await vera.tap("Haircut", "Thu 14", "10:00")
    await vera.share_contact()
    await studio.admin.tap("Approve")
    await studio.admin.say("/off")
    await studio.admin.tap("Block time", "Anna")
    await studio.admin.reply("12-15 jan")
    await studio.admin.tap("offer other")
    [offer] = await studio.bookings("held")
    assert f"{offer.starts_at:%d %H:%M}" == "11 13:00"


async def test_a_word_beside_the_time_is_named_and_never_skipped(studio):
    await preview(studio.admin, when="tomorrow, sick")
    assert "“sick” here. Send the time alone" in studio.admin.text
    await studio.admin.reply("завтра ненадолго")
    assert "“ненадолго” here" in studio.admin.text
    await studio.admin.reply("14 jan")
    assert "Thu 14 Jan" in studio.admin.text
