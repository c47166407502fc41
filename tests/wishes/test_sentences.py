"""A sentence gets times to tap, or the screen that it asks about. It changes nothing by itself."""

from datetime import timedelta

import pytest

from core.times.spans import Span
from storage.actions import time_off
from tests.support.workers import Fleet
from tests.support.world import DAY, LOTUS, at, on_postgres

FRIDAY = DAY + timedelta(days=1)
SEND = "✉️ Send it to Lotus Studio"
SALON = {
    "hours": {"thu-sat": "10:00-20:00"},
    "dates": None,
    "rules": {"step": "30m"},
    "resources": {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}},
    "services": LOTUS["services"] | {"nails": {"name": "Pedicure", "duration": "1h", "needs": [["anna"]]}},
}


@pytest.fixture
async def studio(world):
    return await world.studio(**SALON)


async def booked(studio, sentence, time, name="Vera"):
    person = await studio.visitor(name)
    await person.say(sentence)
    await person.tap(time)
    await person.share_contact()
    await studio.admin.tap("Approve", near=name)
    return person


async def test_a_sentence_shows_what_was_understood_and_only_the_times_that_suit(studio):
    vera = await studio.visitor()
    await vera.say("can I have a haircut with Boris on friday after 6?")
    assert "🔎 Fri 15 Jan, from 18:00 · Boris" in vera.text
    assert vera.times == ["18:00", "18:30", "19:00"]
    assert vera.buttons[-1] == SEND
    assert await studio.bookings() == []
    await vera.tap("18:30")
    await vera.share_contact()
    [booking] = await studio.bookings("pending")
    assert (booking.starts_at, booking.resources) == (at("18:30", FRIDAY), ("boris",))


async def test_in_russian(world):
    services = {"nails": {"name": "Маникюр", "duration": "1h"}, "cut": {"name": "Стрижка", "duration": "1h"}}
    people = {"anna": {"name": "Анна"}, "boris": {"name": "Борис"}}
    studio = await world.studio(**SALON | {"services": services, "resources": people})
    vera = await studio.visitor(language="ru")
    await vera.say("можно к Анне на маникюр в пятницу вечером")
    assert "Маникюр" in vera.text
    assert "с 17:00 · Анна" in vera.text
    assert vera.times[0] == "17:00"


async def test_a_missing_service_is_asked_for_and_the_wish_outlives_the_question(studio):
    vera = await studio.visitor()
    await vera.say("friday or saturday at 5?")
    assert "Which service?" in vera.text
    await vera.tap("Colouring", "Sat 16")
    assert (vera.times, vera.buttons[-1]) == (["17:00"], SEND)
    await vera.tap(SEND)
    assert "friday or saturday at 5?" in studio.admin.text


async def test_a_wish_can_come_in_pieces_which_reach_the_studio_once(studio):
    vera = await studio.visitor()
    for piece in ("hello", "friday after 6", "haircut", "or at 11?"):
        await vera.say(piece)
    assert "Haircut" in vera.text
    assert "Fri 15 Jan, 11:00" in vera.text
    older = vera.find(SEND, near="from 18:00")
    await vera.tap(SEND, older)
    [question] = [text for text in studio.group.sent if "friday after 6" in text]
    assert "hello\nfriday after 6\nhaircut\nor at 11?" in question


async def test_a_regular_gets_her_usual_service_and_can_move_instead(studio):
    vera = await booked(studio, "colouring thursday at 12", "12:00")
    await vera.say("friday at 3")
    assert ("Colouring" in vera.text, vera.times) == (True, ["15:00"])
    await vera.tap("Another service", "Haircut")
    assert ("Haircut" in vera.text, vera.times) == (True, ["15:00"])
    await vera.say("colouring then")
    await vera.tap("Move my", "15:00", "Confirm")
    [move] = await studio.bookings("pending")
    assert (move.moved_from, move.starts_at) == (at("12:00"), at("15:00", FRIDAY))


async def test_one_tap_waits_for_exactly_the_wish(studio):
    early = await booked(studio, "pedicure friday at 5", "17:00", "Kim")
    late = await booked(studio, "pedicure friday at 7", "19:00", "Lee")
    await booked(studio, "pedicure friday at 6", "18:00", "Max")
    vera = await studio.visitor()
    await vera.say("pedicure on friday after 6")
    assert "Nothing is free then" in vera.text
    assert "Fri 15 Jan, 16:00" in vera.buttons
    await vera.tap("Tell me if it comes free")
    assert vera.saw("Pedicure · Fri 15 Jan, from 18:00")
    await vera.share_contact()
    await early.tap("Cancel", "Yes")
    assert await studio.bookings("held") == []
    await late.tap("Cancel", "Yes")
    [offer] = await studio.bookings("held")
    assert (offer.name, offer.starts_at) == ("Vera", at("19:00", FRIDAY))


@pytest.mark.parametrize(
    ("text", "why"),
    [("haircut on wednesday at 11", "isn’t offered on that day"), ("haircut on 20 may", "only open until")],
)
async def test_a_time_that_can_never_come_free_is_not_waited_for(studio, text, why):
    vera = await studio.visitor()
    await vera.say(text)
    assert why in vera.text
    assert "The nearest free times" in vera.text
    assert not [label for label in vera.buttons if "Tell me" in label]


async def test_several_readings_become_buttons(studio):
    vera = await studio.visitor()
    await vera.say("haircut next friday at 4")
    assert vera.buttons == ["Fri 15 Jan, 16:00", "Fri 22 Jan, 16:00", SEND]
    await vera.tap("22 Jan")
    assert ("Friday 22 January" in vera.text, vera.times) == (True, ["16:00"])


async def test_a_specialist_who_does_not_do_it_is_not_dropped_in_silence(studio):
    vera = await studio.visitor()
    await vera.say("pedicure with Boris on friday")
    assert "Boris can’t be booked for this" in vera.text


async def test_moving_and_cancelling_open_their_screens_and_wait_for_a_tap(studio):
    vera = await booked(studio, "haircut thursday at 12", "12:00")
    await vera.say("move my haircut to Friday")
    assert "Friday 15 January" in vera.text
    await vera.say("at 4?")
    assert vera.times == ["16:00"]
    await vera.say("can we move it to 5")
    assert ("Thursday 14 January" in vera.text, vera.times) == (True, ["17:00"])
    await vera.say("cancel saturday")
    assert "can’t find that among your bookings" in vera.text
    await vera.say("cancel thursday")
    assert await studio.active() == [("Vera", "12:00", "confirmed")]
    await vera.tap("Yes")
    assert await studio.active() == []


async def test_the_same_as_last_time(world, studio):
    vera = await booked(studio, "colouring with Boris thursday at 12", "12:00")
    await world.move_to(at("16:00", FRIDAY))
    await vera.say("the same as last time, tomorrow morning")
    assert "Colouring" in vera.text
    assert "Sat 16 Jan, before 12:00 · Boris" in vera.text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("how much is a colouring", "£80"),
        ("how much is a pedicure", "No price is listed"),
        ("what are your prices?", "Haircut · 1 h · £35"),
        ("where are you", "12 Mill Lane"),
        ("when are you open", "Wed 13 Jan: closed\nThu 14 Jan: 10:00–20:00\nFri 15 Jan: closed"),
    ],
)
async def test_questions_are_answered(studio, text, answer):
    await time_off.block(studio.call(), None, Span(at("00:00", FRIDAY), at("23:00", FRIDAY)))
    vera = await studio.visitor()
    await vera.say(text)
    assert answer in vera.text
    assert vera.buttons[-1] == SEND


@pytest.mark.parametrize("text", ["I'll be ten minutes late", "for 2 people", "my friend's number is 020 7946 0123"])
async def test_other_numbers_are_no_wish(studio, text):
    vera = await studio.visitor()
    await vera.say(text)
    assert "I’m a booking bot" in vera.text


async def test_in_an_open_conversation_staff_get_the_message_and_the_client_the_times(studio):
    vera = await studio.visitor()
    await vera.say("do you have parking?")
    await vera.tap("Send it")
    await studio.admin.reply("We do")
    for how, text in ((vera.reply, "haircut friday at 5 then"), (vera.say, "or saturday at 5")):
        await how(text)
        assert text in studio.admin.text
        assert (vera.times, SEND in vera.buttons) == (["17:00"], False)


async def test_an_edit_redraws_the_answer(studio):
    vera = await studio.visitor()
    sent = await vera.say("haircut friday at 5")
    before = len(vera.sent)
    await vera.edit(sent, "haircut friday at 6")
    assert (vera.times, len(vera.sent)) == (["18:00"], before)


async def test_staff_enter_a_visit_with_one_line_and_one_tap(world, studio):
    line = f"/new@{world.telegram.username} friday %s haircut anna"
    await studio.admin.say(line % "18:30")
    assert await studio.bookings() == []
    await studio.admin.tap("18:30")
    await studio.admin.say(line % "9:10 am")
    await studio.admin.tap("Book Fri 15 Jan, 09:10 anyway")
    assert [(b.starts_at, b.resources) for b in await studio.bookings("confirmed")] == [
        (at("09:10", FRIDAY), ("anna",)),
        (at("18:30", FRIDAY), ("anna",)),
    ]
    await studio.admin.say(f"/new@{world.telegram.username} something")
    assert "couldn’t read that" in studio.admin.text


async def test_an_owner_can_try_it_as_a_client(studio):
    olga = studio.owner.private
    await olga.say(f"/start {studio.id}")
    await olga.say("haircut friday at 5")
    assert ("A client who writes that" in olga.text, olga.times) == (True, ["17:00"])


async def test_words_that_are_no_wish_can_still_be_sent_after_a_time_is_tapped(studio):
    vera = await studio.visitor()
    await vera.say("I am allergic, colouring friday at 5 please")
    time = vera.find("17:00")
    await vera.tap(time, time)
    await vera.share_contact()
    await vera.tap(SEND)
    assert "allergic" in studio.admin.text
    assert await studio.active() == [("Vera", "17:00", "pending")]


async def test_a_reply_to_a_confirmation_is_about_that_visit(studio):
    vera = await booked(studio, "haircut thursday at 12", "12:00")
    await vera.reply("could I come at 3 instead?")
    assert ("Moving" in vera.text, "Thursday 14 January" in vera.text, vera.times) == (True, True, ["15:00"])
    await vera.tap("book another visit", "15:00", "Confirm")
    assert await studio.active() == [("Vera", "12:00", "confirmed"), ("Vera", "15:00", "pending")]


@pytest.mark.parametrize(
    ("is_displaced", "sentence", "days"),
    [
        (True, "can we do friday at 5pm instead?", ["Fri 15 Jan", "Fri 29 Jan"]),
        (True, "а можно в субботу в 17?", ["Sat 16 Jan", "Sat 30 Jan"]),
        (False, "move my 28 jan haircut to friday at 5pm", ["Fri 15 Jan", "Fri 29 Jan"]),
    ],
)
async def test_a_weekday_for_a_move_may_be_the_one_by_the_visit(world, studio, is_displaced, sentence, days):
    vera = await booked(studio, "haircut on 28 jan at 12", "12:00")
    if is_displaced:
        day = DAY + timedelta(days=14)
        await time_off.block(studio.call(), None, Span(at("00:00", day), at("23:00", day)), (studio.group.id, 1))
        await world.settle()
    await vera.say(sentence)
    assert [label.split(" → ")[-1] for label in vera.buttons[-3:-1]] == [f"{day}, 17:00" for day in days]
    await vera.tap(f"{days[-1]}, 17:00")
    assert "Moving your visit from Thu 28 Jan" in vera.text
    await vera.say("friday 22 jan at 5pm")
    assert vera.times == ["17:00"]


async def test_the_price_of_a_pass_is_not_that_of_a_visit(world):
    lesson = {"name": "Lesson", "duration": "1h", "price": 30, "online": True, "link": "https://meet.example/{code}"}
    studio = await world.studio(services={"lesson": lesson})
    vera = await studio.visitor()
    await vera.say("how much is a pack?")
    assert vera.buttons[-1] == SEND
    studio.file["passes"] = {
        "ten": {"name": "Ten", "visits": 10, "price": 250, "services": ["lesson"], "pay_to": "Account 1"}
    }
    await studio.save()
    for sentence in ("how much is a pack of lessons?", "сколько стоит абонемент?"):
        await vera.say(sentence)
        assert "£250" in vera.text + "".join(vera.buttons)


async def test_a_request_that_cannot_move_yet_is_shown_with_the_reason(studio):
    vera = await studio.request()
    await vera.say("move it to friday")
    assert "only once it is confirmed" in vera.text
    assert "Cancel" in vera.buttons


async def test_a_yes_in_words_brings_the_open_offer_back(studio):
    kim, vera = await booked(studio, "pedicure friday at 7", "19:00", "Kim"), await studio.visitor()
    await vera.say("pedicure friday at 7")
    await vera.tap("Tell me")
    await vera.share_contact()
    await kim.tap("Cancel", "Yes")
    await vera.say("yes, friday at 7 is fine")
    assert vera.buttons[0] == "Accept"


async def test_each_line_adds_to_the_answer_that_it_follows_or_quotes(studio):
    vera = await studio.visitor()
    await vera.say("haircut with Boris friday after 6")
    first = vera.last
    await vera.say("or saturday?")
    assert "Sat 16 Jan, from 18:00 · Boris" in vera.text
    await vera.tap("Any specialist")
    assert "Boris" not in vera.text
    await vera.say("colouring at 11")
    await vera.say("how much is it?")
    assert "Colouring · 2 h · £80\n🔎 Sat 16 Jan, 11:00" in vera.text
    await vera.say("or at 12?", reply_to=first)
    assert "Haircut · 1 h · £35\n🔎 Fri 15 Jan, 12:00" in vera.text


async def test_a_specialist_enters_only_her_own_and_can_go_on_in_private(studio):
    boris = (await studio.hire("Boris", "specialist", "boris")).private
    await boris.say("/new thursday 14:00 pedicure")
    assert "only your own" in boris.text
    await boris.say("/new thursday 14:00 haircut")
    await boris.say("or friday")
    await boris.tap("14:00")
    assert [(b.starts_at, b.resources) for b in await studio.bookings("confirmed")] == [
        (at("14:00", FRIDAY), ("boris",))
    ]


async def test_a_reason_for_cancelling_can_still_be_sent(studio):
    vera = await booked(studio, "haircut thursday at 12", "12:00")
    await vera.say("cancel thursday, my son is in hospital")
    await vera.tap("Yes", SEND)
    assert ("hospital" in studio.admin.text, await studio.active()) == (True, [])


COURT = {"court": {"name": "Court", "duration": "1h", "lengths": ["1h", "2h"]}}


@pytest.mark.parametrize("how", ["typed", "as a reply"])
async def test_a_sentence_under_a_picker_goes_on_with_what_was_picked(world, how):
    studio = await world.studio(**SALON | {"services": SALON["services"] | COURT})
    vera = await studio.visitor()
    await vera.tap("Court", "▾", "Boris", "2 h")
    await (vera.reply if how == "as a reply" else vera.say)("friday at 12")
    assert "Court · 2 h" in vera.text
    assert "🔎 Fri 15 Jan, 12:00 · Boris" in vera.text


async def test_a_picker_is_forgotten_after_another_screen_or_an_hour(world, studio):
    vera, wendy = await studio.visitor(), await studio.visitor("Wendy")
    await vera.tap("Pedicure", "Back")
    await vera.say("friday at 12")
    await wendy.tap("Pedicure")
    await world.advance(hours=1)
    await wendy.say("friday at 12")
    assert "Which service?" in vera.text
    assert "Which service?" in wendy.text


@on_postgres
async def test_a_picker_is_known_to_every_worker(database_url):
    async with Fleet(database_url, 2) as fleet:
        vera = await (await fleet.studio(**SALON)).visitor()
        fleet.route_to(0)
        await vera.tap("Colouring")
        fleet.route_to(1)
        await vera.tap("Back", "Pedicure")
        fleet.route_to(0)
        await vera.say("friday at 12")
        assert ("Pedicure" in vera.text, vera.times) == (True, ["12:00"])


async def test_someone_who_cannot_come_is_asked_about_that_days_visit_alone(studio):
    vera = await studio.confirmed()
    await vera.say("Sorry I can't come on friday")
    assert "Haircut" not in vera.text
    await vera.say("Sorry I can't come on thursday")
    assert "Cancel" in vera.text
    assert "Haircut" in vera.text
    assert any("Send" in label for label in vera.buttons), vera.buttons
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


async def test_the_visit_that_a_sentence_names_is_the_one_that_it_is_about(studio):
    vera = await booked(studio, "haircut on 21 jan at 12", "12:00")
    await vera.say("haircut on 4 feb at 12")
    await vera.tap("12:00", "Confirm")
    await studio.admin.tap("Approve")
    for news in ("Only three of us can come on 4 February", "4 февраля сможем прийти только втроём"):
        await vera.say(news)
        assert (vera.times, "Haircut" in vera.text, "Send it" in vera.buttons[0]) == ([], False, True), vera.buttons
    for before, sentence in (
        ("hello", "I can't come on 4 February, how about 5 February at 12?"),
        ("cancel 21 jan", "4 февраля не смогу, можно 5 февраля в 12?"),
        ("move 21 jan", "перенесите урок 4 февраля на день позже"),
    ):
        await vera.say(before)
        await vera.say(sentence)
        assert "Moving your visit from Thu 4 Feb" in vera.text, sentence
    await vera.tap(SEND)
    for sentence in ("move my visit on 4 February to the 19th at 12", "4 февраля не смогу, можно 19-го в 12?"):
        await vera.say(sentence)
        assert vera.buttons[:2] == ["Thu 4 Feb → Tue 19 Jan, 12:00", "Thu 4 Feb → Fri 19 Feb, 12:00"]
    await vera.say("hello")
    await vera.say("I can't do 28 January, how about 29 January at 12?")
    assert ("Moving" in vera.text, vera.times) == (False, ["12:00"])
    await vera.say("извините, 4 февраля не получится")
    assert ("Cancel" in vera.text, "4 Feb" in vera.text) == (True, True)
    await vera.say("haircut on 30 december?")
    assert "30 Dec 2027" in vera.text
