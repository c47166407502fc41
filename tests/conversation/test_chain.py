"""A message goes where it was meant to."""

import pytest

from core.parsing.contacts import contact_in
from tests.support.steps import receipts_of

DEPOSIT = {
    "services": {
        "haircut": {"name": "Haircut", "duration": "1h", "programs": ["deposit"]},
        "trim": {"name": "Trim", "duration": "1h"},
    },
    "programs": {"deposit": {"name": "Deposit", "price": 20, "reserve": "1h", "pay_to": "Account 12345"}},
}
CONTRACT = DEPOSIT | {"programs": {"deposit": DEPOSIT["programs"]["deposit"] | {"contract": True}}}


async def holding(studio, name="Vera"):
    visitor = await studio.visitor(name)
    await visitor.tap("Haircut", "10:00")
    return visitor


def files_in(chat):
    return [message.file.data for message in chat.messages if message.from_bot and message.file]


@pytest.mark.parametrize("group", [True, False])
async def test_a_reply_answers_the_prompt_that_it_replies_to(world, group):
    studio = await world.studio(**({} if group else {"staff_chat": None}))
    vera, tom, olga = await studio.request("Vera", "10:00"), await studio.request("Tom", "11:00"), studio.owner
    await olga.tap("Reject", "Type a reason", near="Vera")
    about_vera = olga.last
    await olga.tap("Reject", "Type a reason", near="Tom")
    about_tom = olga.last
    await world.restart()
    await olga.say("Two visits are unpaid", reply_to=about_vera)
    assert "unpaid" in vera.text
    assert not tom.saw("unpaid")
    assert await studio.active() == [("Tom", "11:00", "pending")]
    await olga.say("Anna is away", reply_to=about_tom)
    assert "Anna is away" in tom.text


async def test_a_colleague_can_answer_a_prompt_and_a_reply_to_a_closed_one_is_not_lost_in_silence(world, studio):
    vera = await studio.request()
    await studio.admin.tap("Reject", "Type a reason")
    prompt = studio.admin.last
    await world.person("Eve", group=studio.group).say("Go away", reply_to=prompt)
    await studio.owner.say("Wait, Adam, don’t", reply_to=prompt)
    await studio.owner.say("Anna is away", reply_to=prompt)
    assert await studio.active() == [("Vera", "10:00", "pending")]
    await studio.owner.tap("Reject #1 with this reason")
    assert "Anna is away" in vera.text
    await studio.admin.say("We are closed", reply_to=prompt)
    assert "Nothing was done" in studio.admin.text
    assert not vera.saw("Go away") + vera.saw("closed")


async def test_an_answer_that_a_card_has_overtaken_is_asked_about(world):
    studio = await world.studio(staff_chat=None)
    await studio.owner.say("/settings")
    await studio.owner.tap("Services", "Haircut", "Name")
    await studio.request()
    await studio.owner.say("Cut")
    assert (await studio.load()).services["haircut"].name == "Haircut"
    await studio.owner.tap("my answer")
    assert (await studio.load()).services["haircut"].name == "Cut"


async def test_a_receipt_counts_while_another_question_is_open(world):
    studio = await world.studio(**DEPOSIT)
    vera = await studio.request()
    await studio.admin.tap("Approve")
    await vera.say("/my")
    await vera.tap("My details", "Change name")
    await vera.does(vera.user.send_photo(b"receipt", "Paid from my mother’s card"))
    assert "mother’s card" in studio.admin.text
    await studio.admin.tap("Payment received")
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


async def test_a_photo_that_follows_the_studios_message_is_asked_about(world):
    studio = await world.studio(**DEPOSIT)
    vera = await studio.confirmed()
    await vera.say("Paying now")
    await vera.tap("Send it")
    await studio.admin.reply("Thank you")
    await vera.does(vera.user.send_photo(b"receipt", reply_to=vera.last))
    await vera.tap("Receipt")
    await vera.does(vera.user.send_photo(b"hair"))
    assert files_in(studio.group) == [b"receipt"]
    await vera.tap("Send it")
    assert files_in(studio.group) == [b"receipt", b"hair"]
    assert receipts_of((await studio.bookings())[0]) == 1


@pytest.mark.parametrize(
    ("minutes", "text"),
    [
        (180, "Parking"),
        (1, "Do you have parking?"),
        (1, "is there a car park"),
        (1, "Thanks"),
        (1, "Сколько стоит стрижка"),
    ],
)
async def test_what_is_late_or_is_no_name_is_not_saved_as_the_name(world, studio, minutes, text):
    vera = await studio.request()
    await vera.say("/my")
    await vera.tap("My details", "Change name")
    await world.advance(minutes=minutes)
    await vera.say(text)
    await vera.tap("Send it")
    assert text in studio.admin.text
    assert await studio.active() == [("Vera", "10:00", "pending")]


@pytest.mark.parametrize(
    ("minutes", "text"),
    [(1, "My sister would like to come, her number is 020 7946 0999"), (180, "020 7946 0999")],
)
async def test_only_a_timely_phone_sends_a_request(world, studio, minutes, text):
    vera = await holding(studio)
    await world.advance(minutes=minutes)
    await vera.say(text)
    await vera.tap("Send it")
    assert [(booking.requested_at, booking.phone) for booking in await studio.bookings()] == [(None, None)]
    assert text in studio.admin.text


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("+44 20 7946 0123", ""),
        ("my number is (020) 7946-0123.", ""),
        ("тел. 8 916 123-45-67", ""),
        ("Мой номер: +7 (916) 123 45 67, спасибо", ""),
        ("Мой 8 916 123-45-67", ""),
        ("Kim Lee, 020 7946 0123", "Kim Lee"),
        ("89161234567 Анна-Мария", "Анна-Мария"),
        ("call me on 020 7946 0123", None),
        ("is 020 7946 0123 your number?", None),
        ("сестра 89161234567", None),
        ("paid 12000", None),
        ("at 10:30 or 11:30", None),
        ("room 12", None),
    ],
)
def test_a_phone_with_at_most_a_name_is_told_from_a_sentence(text, name):
    assert (contact_in(text) or [None])[0] == name


@pytest.mark.parametrize(
    ("text", "name", "for_other"),
    [
        ("+44\ufe0d 20\u200e 7946\u00ad 0102", "Vera", False),
        ("Вера 020 7946 0102", "Vera", False),
        ("Kim Lee 020 7946 0102", "Kim Lee", True),
        ("Hi 020 7946 0102", "Vera", False),
        ("Здравствуйте, +44 20 7946 0102", "Vera", False),
    ],
)
async def test_a_typed_phone_books_for_whoever_it_names(studio, text, name, for_other):
    await (await holding(studio)).say(text)
    [booking] = await studio.bookings("pending")
    assert (booking.name, booking.phone, booking.for_other) == (name, "+442079460102", for_other)


async def test_a_friends_card_with_a_local_number_gets_its_country_code(studio):
    vera = await holding(studio)
    await vera.does(vera.user.share_contact("020 7946 0106", own=False, name="Lee", user_id=5551))
    assert [(b.name, b.phone) for b in await studio.bookings("pending")] == [("Lee", "+442079460106")]


async def test_a_question_can_be_sent_during_a_hold_and_the_hold_stays(studio):
    vera = await holding(studio)
    await vera.say("Do you take cards?")
    assert "there’s one step left: Thu 14 Jan, 10:00 · Haircut" in vera.text
    await vera.tap("Send it")
    await vera.share_contact()
    assert studio.admin.saw("take cards")
    assert await studio.active() == [("Vera", "10:00", "pending")]


async def test_a_question_can_be_sent_after_joining_the_waitlist_and_the_phone_still_counts(world):
    studio = await world.studio(dates={"2027-01-14": "10:00-11:00"})
    await studio.confirmed("Tom")
    vera = await studio.visitor()
    await vera.tap("Haircut", "Waitlist")
    await vera.say("How long is the queue?")
    await vera.tap("Send it")
    await vera.say("020 7946 0102")
    assert not studio.admin.saw("0102")
    await vera.say("Thanks")
    assert "7946 0102" in studio.admin.text


async def test_an_album_is_one_receipt_even_across_a_restart(world):
    studio = await world.studio(**DEPOSIT)
    vera = await studio.confirmed()
    rung = len(vera.sent)
    await vera.does(vera.user.send_album([b"1", b"2", b"3"]))
    await world.restart()
    await world.advance(seconds=1)
    assert files_in(studio.group) == [b"1", b"2", b"3"]
    assert (len(vera.sent), receipts_of((await studio.bookings())[0])) == (rung + 1, 1)


async def test_a_contract_keeps_all_its_pages_both_ways_and_none_passes_for_a_receipt(world):
    studio = await world.studio(**CONTRACT)
    vera = await studio.confirmed()
    await studio.admin.send_album(b"a", b"b", reply_to=studio.card())
    assert files_in(vera.chat) == [b"a", b"b"]
    await vera.tap("Return the signed")
    await vera.send_album(b"1", b"2", b"3")
    assert files_in(studio.group) == [b"1", b"2", b"3"]
    await world.advance(hours=2)
    assert [(booking.status, receipts_of(booking)) for booking in await studio.bookings()] == [("expired", 0)]


async def test_an_album_does_not_answer_the_question_of_a_tap_that_came_after_it(world):
    studio = await world.studio(**CONTRACT)
    vera = await studio.confirmed()
    await studio.admin.send_album(b"a", b"b", reply_to=studio.card())
    await vera.does(vera.user.send_album([b"receipt 1", b"receipt 2"]))
    await vera.tap("Return the signed")
    await vera.send_album(b"signed 1", b"signed 2")
    assert files_in(studio.group)[-2:] == [b"signed 1", b"signed 2"]
    assert b"receipt 1" not in files_in(studio.group)
    assert [receipts_of(booking) for booking in await studio.bookings()] == [0]


async def test_a_message_does_not_overtake_the_album_before_it_and_a_page_that_comes_again_is_dropped(world, studio):
    vera = await studio.visitor()
    pages = await vera.does(vera.user.send_album([b"1", b"2"], "First"))
    await vera.say("Second")
    await vera.tap("Send it")
    for page in pages:
        await vera.does(world.telegram.push({"message": page["message"]}))
        await world.advance(seconds=1)
    assert len(studio.admin.saw("First\nSecond")) == 1
    assert files_in(studio.group) == [b"1", b"2"]


async def test_a_phone_is_corrected_by_editing_it_before_the_request_and_after(studio):
    vera = await holding(studio)
    typed = await vera.say("020 7946 010")
    await vera.edit(typed, "020 7946 0107")
    await vera.edit(typed, "020 7946 0108")
    assert [(booking.status, booking.phone) for booking in await studio.bookings()] == [("pending", "+442079460108")]
    assert "7946 0108" in studio.card().text


async def test_an_edit_changes_what_is_unsent_and_repeats_nothing_that_is_done(studio):
    vera = await studio.visitor()
    typed = await vera.say("Is there parknig?")
    await vera.edit(typed, "Is there parking?")
    await vera.tap("Send it")
    await vera.edit(typed, "Is there free parking?")
    assert "edit changed nothing" in vera.text
    assert [text.count("park") for text in studio.admin.saw("park")] == [1]
    assert studio.admin.saw("Is there parking?")


async def test_an_edit_of_a_refused_answer_counts_only_while_its_question_is_open(studio):
    adam = studio.admin
    await adam.say("/new")
    await adam.tap("Haircut", "Type a time")
    first, second = await adam.reply("soonish"), await adam.reply("whenever")
    await adam.edit(second, "12:00")
    await adam.edit(first, "14:00")
    await adam.edit(second, "13:00")
    assert await studio.active() == [("Walk-in", "12:00", "confirmed")]


async def test_service_messages_get_no_answer(studio):
    vera = await studio.confirmed()
    before = vera.sent, studio.admin.sent
    await vera.does(vera.user.pin(vera.last))
    await vera.does(vera.user.set_auto_delete())
    await vera.does(studio.admin.user.pin(studio.card()))
    assert (vera.sent, studio.admin.sent) == before


async def test_a_field_that_the_bot_does_not_read_cannot_spoil_a_message(world, studio):
    vera = await studio.visitor()
    head = {"message_id": vera.chat.next_id(), "date": 1, "chat": vera.chat.describe(), "from": vera.user.describe()}
    odd = {"forward_origin": {"type": "yet_to_be_invented"}, "entities": "none"}
    await vera.does(world.telegram.push({"message": head | odd | {"text": "Is there parking?"}}))
    await vera.tap("Send it")
    assert "parking" in studio.admin.text


@pytest.mark.parametrize(
    ("tapped", "name", "for_other"), [("just take", "Vera", False), ("I’m Kim", "Kim", False), ("for Kim", "Kim", True)]
)
async def test_a_lone_word_beside_a_phone_is_asked_about(studio, tapped, name, for_other):
    vera = await holding(studio)
    await vera.say("Kim 020 7946 0102")
    assert await studio.bookings("pending") == []
    await vera.tap(tapped)
    [booking] = await studio.bookings("pending")
    assert (booking.name, booking.phone, booking.for_other) == (name, "+442079460102", for_other)


@pytest.mark.parametrize("known", [True, False])
async def test_a_number_that_staff_asked_for_books_no_abandoned_time(world, studio, known):
    vera = await studio.confirmed() if known else await studio.visitor()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00")
    await world.advance(minutes=30)
    await vera.say("My sister wants to come")
    await vera.tap("Send it")
    await studio.admin.reply("What is her number?")
    await vera.say("020 7946 0999")
    await vera.does(vera.user.share_contact("020 7946 0998", own=False, name="Lee"))
    assert studio.admin.saw("0999")
    assert studio.admin.saw("0998")
    assert [b.phone for b in await studio.bookings() if b.requested_at] == [vera.phone] * known


async def test_a_reply_to_one_studio_is_no_receipt_for_another(world, studio):
    iris = await world.studio(name="Iris", **DEPOSIT)
    vera = await iris.confirmed()
    await vera.say(f"/start {studio.id}")
    await vera.say("Can you do this colour?")
    await vera.tap("Lotus")
    await studio.admin.reply("Send us a photo")
    await vera.does(vera.user.send_photo(b"hair", reply_to=vera.last))
    assert (files_in(studio.group), files_in(iris.group)) == ([b"hair"], [])


async def test_a_file_is_asked_about_while_a_contract_and_a_receipt_are_both_due(world):
    studio = await world.studio(**CONTRACT)
    vera = await studio.confirmed()
    await studio.admin.does(studio.admin.user.send_photo(b"a", "Sign page 2", studio.group, reply_to=studio.card()))
    assert vera.saw("Sign page 2")
    await vera.send_album(b"1", b"2")
    await vera.tap("Signed contract")
    assert receipts_of((await studio.bookings())[0]) == 0
    await vera.does(vera.user.send_photo(b"receipt"))
    assert files_in(studio.group) == [b"1", b"2", b"receipt"]


async def test_an_edit_of_a_message_that_was_never_sent_sends_nothing(world, studio):
    vera = await studio.visitor()
    note = await vera.say("note to self")
    await world.advance(days=1)
    await vera.say("Is there parking?")
    await vera.tap("Send it")
    await vera.edit(note, "note to myself")
    assert not studio.admin.saw("note to")


async def test_a_name_is_taken_out_of_its_introduction_and_a_phone_is_no_comment(studio):
    vera = await holding(studio)
    await vera.tap("Change name")
    await vera.say("my name is Vera Smith")
    await vera.tap("Comment")
    await vera.say("020 7946 0102")
    assert [(b.name, b.comment, b.status) for b in await studio.bookings()] == [("Vera Smith", "", "pending")]


async def test_a_refused_command_or_answer_that_is_delivered_again_goes_to_nobody(world, studio):
    vera = await studio.visitor()
    await vera.say("Hello")
    await vera.tap("Send it")
    await vera.say("/start")
    await vera.tap("Haircut", "10:00", "Comment")
    prompt = next(message for message in vera.chat.messages if "Anything we should know" in message.text)
    await vera.share_contact()
    for text, how in ("/today", {}), ("Short, please", {"reply_to": prompt}):
        refused = await vera.say(text, **how)
        await vera.does(world.telegram.push({"message": refused["message"]}))
        assert not studio.admin.saw(text)


async def test_a_second_receipt_is_answered_too(world):
    studio = await world.studio(**DEPOSIT)
    vera = await studio.confirmed()
    for page in b"1", b"2":
        await vera.does(vera.user.send_photo(page))
    assert sum("We have your receipt" in text for text in vera.sent) == 2


async def test_the_photo_after_one_that_was_a_message_is_asked_about_and_again_before_the_time_runs_out(world):
    studio = await world.studio(**DEPOSIT)
    vera = await studio.confirmed()
    await vera.say("Is this shade possible?")
    await vera.tap("Send it")
    await studio.admin.reply("Send us a photo")
    await vera.does(vera.user.send_photo(b"hair"))
    await vera.tap("Send it")
    await vera.does(vera.user.send_photo(b"receipt"))
    assert receipts_of((await studio.bookings())[0]) == 0
    await world.advance(minutes=30)
    assert "hasn’t got it yet" in vera.text
    await vera.tap("Receipt")
    await studio.admin.tap("Payment received")
    assert files_in(studio.group) == [b"hair", b"receipt"]


async def test_a_phone_in_reply_to_a_message_from_before_the_hold_sends_no_request(studio):
    adam = studio.admin.private
    await adam.say("/help")
    earlier = adam.last
    await adam.say(f"/start {studio.id}")
    await adam.tap("Haircut", "10:00")
    await adam.say("Kim Lee 020 7946 0102", reply_to=earlier)
    assert await studio.bookings("pending") == []
    await adam.say("020 7946 0102", reply_to=adam.find("Comment")[0])
    assert await studio.active() == [("Adam", "10:00", "pending")]


async def test_a_photo_that_was_asked_about_is_no_receipt_when_it_is_delivered_again(world):
    studio = await world.studio(**DEPOSIT)
    vera = await studio.request()
    photo = await vera.does(vera.user.send_photo(b"a hairstyle"))
    await studio.admin.tap("Approve")
    sent = vera.sent
    await vera.does(world.telegram.push({"message": photo["message"]}))
    [booking] = await studio.bookings()
    assert (booking.status, receipts_of(booking), vera.sent) == ("awaiting_payment", 0, sent)


async def test_the_phone_that_a_hold_has_already_sends_it_and_another_does_not(studio):
    vera = await studio.confirmed()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00")
    await vera.say("020 7946 0999")
    assert (await studio.active())[-1] == ("Vera", "12:00", "held")
    await vera.say(vera.phone)
    assert (await studio.active())[-1] == ("Vera", "12:00", "pending")


async def test_a_contract_that_comes_again_is_not_asked_about_and_another_file_is(world):
    studio = await world.studio(**CONTRACT)
    vera, admin = await studio.confirmed(), studio.admin
    for data, is_asked in (b"a", False), (b"a", False), (b"b", True):
        await admin.does(admin.user.send_photo(data, chat=admin.chat, reply_to=studio.card()))
        assert bool(admin.saw("What is this file")) == is_asked
    assert files_in(vera.chat) == [b"a"]
