"""Typed text does only what it was plainly meant to do."""

import pytest

from tests.conversation.test_chain import DEPOSIT
from tests.support.world import DAY

WEEKS = {"dates": dict.fromkeys([str(DAY), "2027-01-15", "2027-01-21", "2027-01-22"], "10:00-15:00")}
PAIR = {"resources": {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}}


@pytest.mark.parametrize(("language", "label"), [("en", "Cancel #1 with this"), ("ru", "Отменить #1 с этой")])
async def test_a_line_under_the_reasons_cancels_only_with_a_tap_that_says_so(world, language, label):
    studio = await world.studio(language=language)
    vera, admin, in_english = await studio.request(), studio.admin, language == "en"
    await admin.tap(*(("Approve", "Cancel") if in_english else ("Подтвердить", "Отменить")))
    await admin.reply("Anna is ill")
    await admin.reply("no, keep it")
    assert await studio.active() == [("Vera", "10:00", "confirmed")]
    await admin.tap(label)
    assert "Anna is ill" in vera.text


async def test_a_typed_yes_cancels_nothing_and_the_client_is_told_so(studio):
    vera = await studio.confirmed()
    for ask in (vera.tap("Cancel"), vera.say("cancel my haircut")):
        await ask
        await vera.say("yes")
        assert "still stands" in vera.text
        assert await studio.active() == [("Vera", "10:00", "confirmed")]
    await vera.tap("Yes, cancel")
    await vera.say("thanks")
    assert "still stands" not in vera.text
    assert await studio.active() == []


async def test_a_stray_reason_is_whole_and_ends_with_its_question(world):
    studio = await world.studio(staff_chat=None, rules={"approval": "auto"})
    vera, olga = await studio.request(), studio.owner
    await olga.tap("Cancel")
    await vera.say("Do you have towels?")
    await vera.tap("Send it")
    await olga.say("yes we do")
    await olga.tap("Back")
    assert await olga.tap("Cancel #1 with this reason") == "That question is closed."
    await olga.tap(olga.find("Cancel", near="Confirmed"))
    await olga.say("Anna is ill")
    await olga.say("Sorry")
    await olga.tap("Cancel #1 with this reason")
    assert "Anna is ill" in vera.text
    assert "Sorry" in vera.text


async def test_a_line_under_the_doubts_refuses_no_receipt_by_itself(world):
    studio = await world.studio(**DEPOSIT)
    vera = await studio.confirmed()
    await vera.does(vera.user.send_photo(b"paid"))
    await studio.admin.tap("Ask for another")
    await studio.admin.say("Wrong account", reply_to=studio.admin.find("Type a reason")[0])
    assert not vera.saw("Wrong account")
    await studio.admin.tap("Refuse the receipt for #1")
    assert "Wrong account" in vera.text


async def test_a_bare_number_under_the_percentages_is_asked_about(world, studio):
    await studio.confirmed()
    await world.advance(days=3, hours=3)
    await studio.admin.tap("Came", "Discount")
    await studio.admin.say("15", reply_to=studio.admin.find("Type it")[0])
    assert studio.admin.buttons == ["15%", "15 GBP"]
    await studio.admin.tap("15 GBP")
    assert "£20" in studio.admin.text


async def test_a_weekday_may_be_the_one_on_screen_and_a_moved_visit_says_so(world):
    studio = await world.studio(**WEEKS)
    vera, admin = await studio.confirmed(), studio.admin
    await vera.tap("Repeat")
    await admin.tap("Move", "Thu 21")
    await admin.reply("friday 12:00")
    assert admin.buttons == ["Fri 15 Jan, 12:00", "Fri 22 Jan, 12:00"]
    await admin.tap("Fri 22 Jan")
    assert "22 Jan" in vera.text
    await vera.tap("4 visits")
    [answer] = vera.saw("that button did nothing")
    assert "22 Jan" in answer


@pytest.mark.parametrize("sentence", ["friday at 12", "стрижка в пятницу в 12"])
async def test_a_sentence_under_the_times_for_a_move_goes_on_with_it(world, sentence):
    studio = await world.studio(
        **WEEKS, **PAIR, services={"haircut": {"name": "Стрижка", "duration": "1h"}}, rules={"approval": "auto"}
    )
    vera = await studio.visitor()
    await vera.tap("▾", "Anna", "10:00")
    await vera.share_contact()
    await vera.tap("Move", "▾", "Any")
    await vera.say(sentence)
    assert "Anna" not in vera.text
    await vera.tap("12:00", "Confirm")
    assert await studio.active() == [("Vera", "12:00", "confirmed")]


async def test_words_accept_no_offer_and_another_time_is_for_the_displaced_visit(world):
    studio = await world.studio(**WEEKS)
    vera, olga = await studio.confirmed(), studio.owner.private
    await olga.say("/off")
    await olga.tap("Block time", "Anna")
    await olga.say("14 jan")
    await olga.tap("offer other times")
    await vera.say("can we do friday the 22nd at 11am instead?")
    assert "Moving your visit" in vera.text
    await vera.say("yes that works for me")
    assert "haven’t accepted" in vera.text
    await vera.tap("Send it")
    assert studio.admin.saw("not accepted yet")
    await vera.tap("Accept: ")
    assert [booking.starts_at.day for booking in await studio.bookings("confirmed")] == [15]


async def test_staff_who_cannot_attach_a_receipt_are_told_who_can(world):
    studio = await world.studio(**DEPOSIT)
    anna = (await studio.hire("Anna", "specialist", "anna")).private
    await studio.confirmed()
    await anna.say("/today 14 jan")
    await anna.tap("Vera")
    assert "give the receipt to an owner or an admin" in anna.text
    await anna.does(anna.user.send_photo(b"cash"))
    assert "Only an owner or an admin" in anna.text


async def test_a_day_or_a_time_is_no_name_for_a_client(studio):
    admin = studio.admin
    await admin.pick("/today")
    await admin.tap("New booking", "Haircut", "10:00", "Name")
    for text in ("26 jan", "14:30", "завтра в 15", "26 jan 14:00"):
        await admin.reply(text)
        assert "not a name" in admin.text
    await admin.reply("May")
    assert await studio.active() == [("May", "10:00", "confirmed")]
