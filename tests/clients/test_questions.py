"""A visitor's questions, and the desk's answers."""

from storage.actions.questions import QUESTIONS_AN_HOUR


async def ask(visitor, text):
    await visitor.say(text)
    return await visitor.tap("Send it")


async def test_a_question_that_escaping_makes_long_arrives_whole(studio):
    await ask(await studio.visitor(), "<&>" * 600)
    assert "<&>" * 600 in studio.admin.text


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
    await studio.owner.say("Not mine to answer", reply_to=prompt)
    assert "not sent" in studio.owner.text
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
    for number in range(QUESTIONS_AN_HOUR):
        await ask(vera, f"Question {number}")
    assert "a lot in a short time" in await ask(vera, "One more")
    assert not studio.admin.saw("One more")
    await world.advance(hours=1)
    await vera.tap("Send it")
    assert studio.admin.saw("One more")


async def test_without_a_group_the_owner_answers_and_can_block_the_asker(world):
    studio = await world.studio(staff_chat=None)
    vera = await studio.visitor()
    await ask(vera, "Buy followers!")
    question = studio.owner.last
    await studio.owner.say("/clients")
    await studio.owner.say("No, thanks", reply_to=question)
    assert "No, thanks" in vera.text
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
