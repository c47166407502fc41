"""A sentence that spares a visit, or corrects the one before it, leads to no other visit or day than it means."""

from datetime import timedelta

import pytest

from core.times.spans import Span
from storage.actions import time_off
from tests.support.world import DAY, at
from tests.wishes.test_sentences import SALON, SEND, booked


@pytest.fixture
async def studio(world):
    return await world.studio(**SALON)


@pytest.fixture
async def vera(studio):
    """She comes on Fri 15 and Sat 16 January."""
    vera = await booked(studio, "haircut friday at 12", "12:00")
    await vera.say("haircut saturday at 4")
    await vera.tap("16:00", "Confirm")
    await studio.admin.tap("Approve")
    return vera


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
