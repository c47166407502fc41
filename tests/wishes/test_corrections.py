"""A sentence that names a visit, spares one or corrects the last leads to no other visit or day than it means."""

from datetime import timedelta

import pytest

from core.times.spans import Span
from storage.actions import time_off
from tests.support.world import DAY, LOTUS, at
from tests.wishes.test_sentences import COURT, SALON, SEND, booked


async def with_two_visits(studio, first="on 21 jan", second="on 22 jan"):
    vera = await booked(studio, f"haircut {first} at 12", "12:00")
    await vera.say(f"haircut {second} at 4")
    await vera.tap("16:00", "Confirm")
    await studio.admin.tap("Approve")
    return vera


@pytest.fixture
async def studio(world):
    return await world.studio(**SALON)


@pytest.fixture
async def vera(studio):
    """She comes on Fri 15 and Sat 16 January."""
    return await with_two_visits(studio, "friday", "saturday")


SPARING_FRIDAY = (
    "keep friday, cancel the rest",
    "cancel everything except friday",
    "cancel all except the 15th",
    "отмените всё кроме пятницы",
    "пятницу оставьте, остальное отмените",
    "don't cancel friday, cancel saturday",
    "пятницу не отменяйте, отмените субботу",
    "cancel saturday, not friday",
    "cancel saturday but keep friday",
    "friday is fine, cancel the other one",
    "в пятницу приду, остальное отмените",
    "keep friday, move the other",
    "пятницу оставьте, субботу перенесите",
    "don't move friday, move saturday",
    "I can't keep saturday, cancel please",
    "don't cancel saturday, move it to 5pm",
    "cancel everything but friday",
    "Cancel Saturday please, I will still come on Friday",
    "cancel the 16th, see you friday",
    "cancel please, I'm coming on friday",
    "отмените субботу, в пятницу я приду",
    "cancel all my visits but friday",
    "пятницу отменять не надо, отмените субботу",
)


async def test_a_visit_that_is_to_stay_is_not_asked_about(world, vera):
    wrong = {}
    for sentence in SPARING_FRIDAY:
        await world.advance(hours=1)
        await vera.say(sentence)
        if "Sat 16 Jan" not in vera.text or "Fri 15 Jan, 12:00" in vera.text:
            wrong[sentence] = vera.text, vera.buttons
    assert not wrong
    for sentence in ("cancel the rest, I'll come on friday", "leave friday, cancel the rest please"):
        await vera.say(sentence)
        assert "Fri 15 Jan" not in vera.text, sentence


async def test_a_correction_keeps_the_move_and_the_day_that_is_held(vera):
    await vera.say("move saturday to next friday")
    assert "Which do you mean?" in vera.text
    await vera.say("no, 21 january at 6pm")
    assert "Moving your visit from Sat 16 Jan" in vera.text
    await vera.tap("18:00")
    for sentence in ("no, at 5pm", "3pm instead", "нет, давайте в 17"):
        await vera.say(sentence)
        assert "🔎 Thu 21 Jan" in vera.text, sentence
        await vera.tap(vera.times[0])


async def test_an_hour_under_an_offer_is_on_its_day(world, studio):
    kim, lee = await booked(studio, "pedicure 22 jan at 7", "19:00", "Kim"), await studio.visitor("Lee")
    await lee.say("pedicure 22 jan at 7")
    await lee.tap("Tell me")
    await lee.share_contact()
    await kim.tap("Cancel", "Yes")
    await lee.say("лучше в 12")
    assert "🔎 Fri 22 Jan, 12:00" in lee.text
    max_, day = await booked(studio, "haircut 28 jan at 11", "11:00", "Max"), DAY + timedelta(days=14)
    await time_off.block(studio.call(), None, Span(at("00:00", day), at("23:00", day)), (studio.group.id, 1))
    await world.settle()
    [offer] = [each for each in await studio.bookings("held") if each.name == "Max"]
    await max_.say("лучше в 12")
    assert f"{offer.starts_at.day} Jan, 12:00" in max_.text


async def test_another_visits_day_under_the_question_to_cancel_may_mean_either(vera):
    for sentence, label, shown in (
        ("no, saturday", "Cancel: Sat 16 Jan", "Sat 16 Jan, 16:00"),
        ("нет, субботу", "Move it to: Sat 16 Jan", "Moving your visit from Fri 15 Jan"),
        ("or rather the 16th", "Cancel: Sat 16 Jan", "Sat 16 Jan, 16:00"),
    ):
        await vera.say("cancel friday")
        await vera.say(sentence)
        await vera.tap(label)
        assert shown in vera.text, sentence


async def test_words_that_have_their_own_offer_are_not_quoted_again(studio, vera):
    await vera.say("that does not work, how about 22 jan at 6pm?")
    await vera.tap("18:00")
    quote = vera.find(SEND, near="You wrote: that does not work")
    await vera.say("sorry I cannot come on saturday")
    await vera.tap("Yes")
    assert vera.find(SEND, near="You wrote: that does not work") == quote
    await vera.tap(SEND, quote)
    assert "that does not work" in studio.admin.text


@pytest.mark.parametrize("way_in", ["Move", "Haircut"])
async def test_a_bare_hour_is_on_the_day_that_was_tapped(studio, way_in):
    vera = await booked(studio, "haircut friday at 12", "12:00")
    if way_in == "Haircut":
        await vera.say(f"/start {studio.id}")
    await vera.tap(way_in, "Sat 16")
    await vera.say("at 5pm")
    assert "Sat 16 Jan, 17:00" in vera.text


async def test_instead_moves_the_visit_that_it_can_mean(world, studio):
    vera = await booked(studio, "haircut thursday at 12", "12:00")
    for sentence in ("can I come at 6 on thursday instead", "можно лучше в четверг в 18 вместо 12", "friday instead?"):
        await world.advance(hours=1, minutes=1)
        await vera.say(sentence)
        assert "Moving your visit from Thu 14 Jan" in vera.text, sentence
        assert any("book another" in label for label in vera.buttons)
    await world.advance(hours=1, minutes=1)
    await vera.say("haircut on saturday at 5")
    await vera.say("at 6 instead")
    assert ("Moving" in vera.text, vera.times) == (False, ["18:00"])


async def test_words_that_may_name_another_visit_are_not_taken_for_the_last_one(studio):
    vera = await with_two_visits(studio)
    others = ("no, cancel the other one", "cancel the second one", "cancel the last one", "cancel the first one")
    for sentence in (*others, "отмените второй", "нет, отмените другой урок", "move the other one to 23 jan"):
        await vera.say("move 21 jan to 23 jan")
        await vera.say(sentence)
        assert "Which one do you want" in vera.text, sentence
    for sentence, day in (("cancel it", 21), ("отмените её", 21), ("cancel the 22 jan one", 22)):
        await vera.say("move 21 jan to 23 jan")
        await vera.say(sentence)
        assert (f"{day} Jan" in vera.text, "Which one" in vera.text) == (True, False), sentence


async def test_a_visit_is_named_by_its_weekday(studio):
    vera = await booked(studio, "haircut friday at 4", "16:00")
    for sentence in ("cancel the friday one", "cancel the one on friday", "отмените пятничный"):
        await vera.say(sentence)
        assert ("15 Jan" in vera.text, "Which one" in vera.text) == (True, False), sentence
    await vera.say("move the friday one to saturday at 11")
    assert ("Moving your visit from Fri 15 Jan" in vera.text, vera.times) == (True, ["11:00"])
    for sentence in ("перенесите с 15 на 16", "move it from 15 to 16"):
        await vera.say(sentence)
        assert vera.buttons[0] == "Fri 15 Jan → Sat 16 Jan", sentence
        assert "16:00" in vera.buttons[1]


async def test_a_time_that_may_be_for_either_of_two_visits_is_asked_about(world, studio):
    vera, day = await with_two_visits(studio), DAY + timedelta(days=7)
    await time_off.block(studio.call(), None, Span(at("00:00", day), at("23:00", day)), (studio.group.id, 1))
    await world.settle()
    await vera.say("cancel the 22nd")
    await vera.say("saturday 23 jan at 12")
    assert "Which one do you want to move?" in vera.text
    await vera.tap("21 Jan")
    assert ("Moving your visit from Thu 21 Jan" in vera.text, vera.times) == (True, ["12:00"])


async def test_the_limit_on_passing_on_stops_no_answer(studio):
    vera, wendy = await studio.visitor(), await studio.visitor("Wendy")
    await vera.say("I am allergic")
    for _ in range(11):
        await vera.say("haircut friday at 5")
        await wendy.say("haircut friday at 5 please, I am allergic")
    assert (vera.times, "more than I can" in vera.text) == (["17:00"], False)
    assert (wendy.times, "more than I can" in wendy.text) == (["17:00"], True)
    await vera.tap("17:00")
    assert vera.saw("You wrote: I am allergic")
    assert not vera.saw("allergic\nhaircut")


async def test_a_move_keeps_its_length_and_its_day(world):
    studio = await world.studio(**SALON | {"services": SALON["services"] | COURT})
    vera = await booked(studio, "court friday at 12", "12:00")
    await vera.say("move friday to 5pm for 2 hours")
    assert "keeps its length" in vera.text
    await vera.say("move friday to Boris")
    assert "Friday 15 January" in vera.text


@pytest.mark.parametrize(
    ("text", "is_move"),
    [
        ("can I book another one on 21 jan", False),
        ("I want to book an extra haircut on 21 jan as well", False),
        ("запишите ещё на 21 января", False),
        ("и ещё один 21 января", False),
        ("21 jan works as well", True),
        ("can I book another time on 21 jan?", True),
    ],
)
async def test_a_wish_for_one_more_visit_does_not_go_on_with_a_move(vera, text, is_move):
    await vera.say("move friday to 5pm")
    await vera.say(text)
    assert ("21 Jan" in vera.text, "Haircut" in vera.text, "Moving" in vera.text) == (True, True, is_move)


@pytest.mark.parametrize("spared", ["пятницу не отменяйте", "пятницу не переносите", "don't cancel friday"])
async def test_a_visit_that_is_not_to_be_touched_is_not_moved_by_a_wish_beside_it(vera, spared):
    await vera.say("/start")
    await vera.say(f"haircut 21 jan, {spared}")
    assert ("21 Jan" in vera.text, "Moving" in vera.text) == (True, False)


async def test_a_correction_is_passed_on_with_the_sentence_that_it_corrects(studio, vera):
    await vera.say("I have an exam and need to revise, please cancel the haircut")
    await vera.say("sorry, cancel friday or saturday")
    await vera.tap("Sat 16")
    await vera.tap("Send it")
    [passed_on] = studio.admin.saw("exam")
    assert "cancel friday or saturday" in passed_on


async def test_another_hour_under_an_offer_keeps_its_service_and_length(world):
    studio = await world.studio(services=LOTUS["services"] | COURT)
    tom = await booked(studio, "court on 14 jan at 10am for 2 hours", "10:00")
    vera = await studio.visitor()
    await vera.say("court on 14 jan at 10am for 2 hours")
    await vera.tap("🔔")
    await vera.share_contact()
    await tom.tap("Cancel", "Yes")
    await vera.say("can we start at 1pm instead")
    await vera.tap("13:00")
    assert ("Court" in vera.text, "13:00–15:00" in vera.text) == (True, True)
