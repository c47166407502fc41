"""Clients and staff can simply talk."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from core.chat.talk import UNANSWERED_AN_HOUR
from tests.support.world import at, on_both


async def ask(visitor, text):
    await visitor.say(text)
    return await visitor.tap("Send it")


async def test_a_question_that_escaping_makes_long_arrives_whole(studio):
    await ask(await studio.visitor(), "<&>" * 600)
    assert "<&>" * 600 in studio.admin.text


@on_both
async def test_a_question_goes_once_and_only_when_sent_and_a_reply_finds_its_asker(world, studio):
    vera, kim = await studio.visitor("Vera"), await studio.visitor("Kim")
    await vera.say("Is there <parking>?")
    assert not studio.admin.saw("parking")
    send = vera.find("Send it")
    await vera.tap(send, send)
    question = studio.admin.last
    await ask(kim, "Dogs?")
    await world.restart()
    await studio.admin.tap("Answer", near="Dogs")
    prompt = studio.admin.last
    await studio.owner.say("Yes & it’s free", reply_to=question)
    await studio.admin.say("Small ones", reply_to=prompt)
    assert len(studio.admin.saw("Is there <parking>?")) == 1
    assert (vera.text, kim.text) == ("💬 Lotus Studio\nYes & it’s free", "💬 Lotus Studio\nSmall ones")
    await vera.tap("Reply")
    await vera.say("Thanks")
    assert "Thanks" in studio.admin.text
    log = [event for event in await studio.events() if event.type.startswith("question.")]
    assert [set(event.data) for event in log] == [{"studio", "client"}] * 5


async def test_being_in_the_group_does_not_let_one_answer_and_a_blocked_bot_is_reported(world, studio):
    vera = await studio.visitor()
    await ask(vera, "Hello?")
    question = studio.admin.last
    await world.person("Eve", group=studio.group).say("Pay me", reply_to=question)
    assert not vera.saw("Pay me")
    await vera.does(vera.user.block())
    await studio.admin.say("Hello", reply_to=question)
    assert "Not sent" in studio.admin.text


async def test_questions_are_limited_by_the_hour_and_a_refused_one_is_kept(world, studio):
    vera = await studio.visitor()
    await ask(vera, "Hello?")
    for number in range(UNANSWERED_AN_HOUR - 1):
        await vera.say(f"Question {number}")
    assert "a lot in a short time" in await ask(vera, "One more")
    assert not studio.admin.saw("One more")
    await world.advance(hours=1)
    await vera.tap("Send it")
    assert studio.admin.saw("One more")


@on_both
async def test_without_a_group_the_owner_answers_and_can_block_the_asker(world):
    studio = await world.studio(staff_chat=None)
    vera = await studio.visitor()
    await ask(vera, "Buy followers!")
    question = studio.owner.last
    await studio.owner.say("/clients")
    await studio.owner.say("No, thanks", reply_to=question)
    assert "No, thanks" in vera.text
    await world.advance(hours=5)
    await vera.say("Cheap!")
    await studio.owner.tap("Client", "Block")
    assert "isn’t available to you" in await vera.tap("Send it")
    await vera.say("Very cheap!")
    assert not any("Send" in label for label in vera.buttons)
    assert not studio.owner.saw("heap!")


async def test_a_reply_to_a_question_goes_to_the_client_whatever_else_the_owner_has_begun(world):
    studio = await world.studio(staff_chat=None)
    vera, olga = await studio.visitor(), studio.owner
    await ask(vera, "What is your number?")
    question = olga.last
    await olga.say(f"/start {studio.id}")
    await olga.tap("Haircut", "10:00")
    await olga.say("020 7946 0555", reply_to=question)
    assert "020 7946 0555" in vera.text
    await olga.tap("omment")
    await olga.say("After ten", reply_to=question)
    assert "After ten" in vera.text
    assert [(booking.status, booking.comment) for booking in await studio.bookings()] == [("held", "")]


def files_in(chat):
    return [message.file.data for message in chat.messages if message.from_bot and message.file]


async def test_messages_in_a_row_are_asked_about_once_and_go_together(world, studio):
    vera = await studio.confirmed()
    rung = len(vera.sent)
    await vera.say("Hello")
    await vera.does(vera.user.send_photo(b"hair", "Is this shade possible?"))
    await vera.say("It is darker in life")
    assert len(vera.sent) == rung + 1
    assert "these 3 messages" in vera.text
    await vera.tap("Send it")
    [message] = studio.admin.saw("Hello")
    assert "Hello\nIs this shade possible?\nIt is darker in life" in message
    assert "Next: 🟢 Thu 14 Jan, 10:00 · Haircut · Anna" in message
    assert files_in(studio.group) == [b"hair"]


@pytest.mark.parametrize("kind", ["photo", "voice", "video", "video_note"])
async def test_each_kind_of_file_passes_both_ways(studio, kind):
    vera, adam = await studio.visitor(), studio.admin
    await vera.does(getattr(vera.user, f"send_{kind}")(b"hers"))
    await vera.tap("Send it")
    await adam.does(getattr(adam.user, f"send_{kind}")(b"theirs", chat=studio.group, reply_to=adam.last))
    assert (files_in(studio.group), files_in(vera.chat)) == ([b"hers"], [b"theirs"])
    assert vera.last.file.kind == kind


@on_both
async def test_an_album_passes_whole_in_both_directions(studio):
    vera = await studio.visitor()
    rung = len(vera.sent)
    await vera.send_album(b"1", b"2", b"3", caption="Like these")
    assert len(vera.sent) == rung + 1
    await vera.tap("Send it")
    assert files_in(studio.group) == [b"1", b"2", b"3"]
    await studio.admin.send_album(b"a", b"b", caption="Or these", kind="document", reply_to=studio.admin.last)
    assert files_in(vera.chat) == [b"a", b"b"]
    assert len(vera.saw("Or these")) == len(studio.admin.saw("Sent to Vera")) == 1


async def test_a_location_and_a_sticker_pass_and_a_poll_is_refused_in_words(studio):
    vera = await studio.visitor()
    await ask(vera, "Where is the door?")
    await vera.does(vera.user.send_location(51.5, -0.12))
    assert "51.50000, -0.12000" in studio.admin.text
    await vera.does(vera.user.send_sticker())
    assert studio.admin.last.file.kind == "sticker"
    await vera.does(vera.user.send_poll("Red or blue?"))
    assert "can’t pass that kind" in vera.text


async def test_the_conversation_stays_open_for_some_hours_after_either_side_has_written(world, studio):
    vera = await studio.visitor()
    await ask(vera, "Hello?")
    await world.advance(hours=3)
    await studio.admin.reply("Hello!")
    await world.advance(hours=3)
    await vera.say("Is there parking?")
    assert "parking" in studio.admin.text
    await world.advance(hours=5)
    await vera.say("Note to self")
    assert not studio.admin.saw("Note to self")
    assert "Send it" in vera.buttons[0]


async def test_an_answer_lets_a_client_go_on_past_the_limit_on_unanswered_messages(studio):
    vera = await studio.visitor()
    await ask(vera, "Hello?")
    for number in range(UNANSWERED_AN_HOUR + 2):
        await studio.admin.say("Yes?", reply_to=studio.admin.find("Answer")[0])
        await vera.say(f"Line {number}")
        assert f"Line {number}" in studio.admin.text


async def test_a_client_of_two_studios_is_asked_which_one_a_message_is_for(world, studio):
    other = await world.studio(name="Iris")
    vera = await studio.visitor()
    await ask(vera, "Hello?")
    await vera.say(f"/start {other.id}")
    await vera.say("Thank you!")
    assert not studio.admin.saw("Thank you") + other.admin.saw("Thank you")
    await vera.tap("Send it to Lotus")
    assert (len(studio.admin.saw("Thank you")), len(other.admin.saw("Thank you"))) == (1, 0)


async def test_staff_are_not_offered_to_write_to_their_own_studio(studio):
    adam = studio.admin.private
    await adam.say("buy milk")
    assert "wasn’t sent to anyone" in adam.text
    assert adam.buttons == []


async def test_an_owner_who_answers_without_replying_is_asked_first_and_the_lines_go_together(world):
    studio = await world.studio(staff_chat=None)
    vera, olga = await studio.visitor(), studio.owner
    await ask(vera, "Is there parking?")
    await olga.say("Yes")
    await olga.say("Behind the house")
    assert not vera.saw("Behind")
    await olga.tap("Send it to Vera")
    assert "Yes\nBehind the house" in vera.text
    await olga.does(olga.user.send_photo(b"map"))
    await olga.tap("Send it to Vera")
    assert files_in(vera.chat) == [b"map"]
    await olga.say("buy milk")
    await olga.tap("Don’t send")
    assert not vera.saw("milk")


async def test_a_client_who_writes_meanwhile_gets_neither_anothers_answer_nor_a_reason(world):
    studio = await world.studio(staff_chat=None)
    vera, kim, olga = await studio.request(), await studio.visitor("Kim"), studio.owner
    await ask(vera, "Can I have the dye?")
    await olga.tap("Answer")
    await ask(kim, "Are you open?")
    await olga.say("You are allergic")
    assert olga.buttons[:2] == ["✉️ Send it to Vera", "✉️ Send it to Kim"]
    await olga.tap("to Vera", "Reject", "Type a reason")
    await kim.say("Hello?")
    await olga.say("Not this month")
    await olga.tap("with this reason")
    assert vera.saw("allergic")
    assert "Not this month" in vera.text
    assert not kim.saw("allergic") + kim.saw("month")


async def test_staff_who_are_clients_elsewhere_are_asked_each_time(world, studio):
    iris, adam = await world.studio(name="Iris"), studio.admin.private
    await adam.say(f"/start {iris.id}")
    await ask(adam, "Are you open?")
    await adam.say("buy milk")
    await adam.say(f"/start {studio.id}")
    await adam.say("Thanks, Iris")
    await adam.tap("Send it to Iris")
    assert "Thanks, Iris" in iris.admin.text
    assert not iris.admin.saw("milk")


async def test_a_studio_where_one_is_booked_is_offered_beside_the_one_last_opened(world, studio):
    vera, iris = await studio.confirmed(), await world.studio(name="Iris")
    await vera.say(f"/start {iris.id}")
    await vera.say("I will be there")
    await vera.tap("Lotus")
    assert "I will be there" in studio.admin.text


async def test_lines_that_do_not_fit_are_named_and_the_earlier_ones_still_go(studio):
    vera = await studio.visitor()
    for number in range(13):
        await vera.say(f"line {number}.")
    assert "left out" in vera.text
    await vera.tap("Send it")
    assert studio.admin.text.count("line ") == 10
    assert "line 0." in studio.admin.text


async def test_in_the_group_a_reply_to_the_word_that_it_was_sent_goes_to_the_client_too(studio):
    vera = await studio.visitor()
    await ask(vera, "Is there parking?")
    await studio.admin.reply("Yes")
    await studio.admin.reply("Behind the house")
    assert "Behind the house" in vera.text


async def test_staff_hear_when_telegram_will_not_deliver_their_file(studio):
    vera = await studio.visitor()
    vera.user.refuses_voice = True
    await ask(vera, "Hello?")
    await studio.admin.does(studio.admin.user.send_voice(b"hello", chat=studio.group, reply_to=studio.admin.last))
    assert "wouldn’t deliver your file to Vera" in studio.admin.text


async def test_the_last_reminder_tells_staff_once_that_a_client_is_running_late(world, studio):
    vera = await studio.confirmed("Vera", "12:00")
    await world.move_to(at("12:00", "2027-01-13"))
    assert "Running late" not in vera.buttons
    await world.move_to(at("10:00"))
    late = vera.find("Running late")
    await vera.tap(late, late)
    assert len([text for text in studio.admin.sent if "running late" in text]) == 1
    assert "running late" in studio.card().text
    await vera.say("ten minutes")
    assert "ten minutes" in studio.admin.text


async def test_a_line_that_was_left_unsent_does_not_go_with_the_answer_to_the_next_client(world):
    studio = await world.studio(staff_chat=None)
    vera, kim, olga = await studio.visitor(), await studio.visitor("Kim"), studio.owner
    await ask(vera, "Gate code?")
    await olga.say("1234")
    to_vera = olga.find("to Vera")
    await ask(kim, "Dogs?")
    await olga.say("Dogs are fine")
    await olga.tap("to Kim", to_vera)
    assert (kim.text.splitlines()[1:], vera.text.splitlines()[1:]) == (["Dogs are fine"], ["1234"])


async def test_a_tap_finds_its_offer_though_that_is_noted_while_it_looks(world, studio):
    vera = await studio.visitor()
    await vera.say("Is there parking?")

    def note(message):
        with closing(sqlite3.connect(world.db.file)) as connection, connection:
            connection.execute("UPDATE prompts SET message = ?", [message])

    @event.listens_for(world.app.db.reader.sync_engine, "after_cursor_execute")
    def just_after_the_first_look(_connection, _cursor, statement, *_):
        if "prompts.message = ?" in statement:
            note(offer)

    offer = vera.last.id
    note(None)
    await vera.tap("Send it")
    assert studio.admin.saw("Is there parking?")
