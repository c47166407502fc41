"""A visitor knows who gets their number, and can have themselves erased."""

import pytest
from sqlalchemy import MetaData, Text, cast, select, update

from core.access import Account
from core.bookings.model import Status
from core.chat.talk import Remark
from storage.actions import forgetting, review, staff_booking, talk, units
from storage.db import tables
from tests.clients.test_clients import follow
from tests.payments.test_payment import send, with_deposit
from tests.sales.test_units import office, reserve
from tests.support.world import DAY, at, on_both

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
ASKING = {"haircut": {"name": "Haircut", "duration": "1h", "price": 35, "questions": ["Any allergies?"]}}


async def traces(world, *secrets):
    """Each column that holds any of these, in whatever tables the database has."""
    found, schema = set(), MetaData()
    async with world.db.reader.connect() as connection:
        await connection.run_sync(schema.reflect)
        for table in schema.tables.values():
            for row in await connection.execute(select(*(cast(column, Text) for column in table.c))):
                for column, value in zip(table.c, row, strict=True):
                    if any(str(secret).casefold() in (value or "").casefold() for secret in secrets):
                        found.add(str(column))
    return found


async def forget(person):
    await person.say("/forget")
    await person.tap("Yes, erase")


@sqlite_only
async def test_the_contact_step_says_who_gets_the_number_and_links_the_policy(world):
    studio = await world.studio(privacy_url="https://lotus.example/privacy?a=1&b=2")
    person = await studio.visitor()
    await person.tap("Haircut", "10:00")
    assert "go to Lotus Studio, so that staff can reach you" in person.text
    assert 'href="https://lotus.example/privacy?a=1&amp;b=2"' in person.last.html


@sqlite_only
async def test_erasure_empties_a_card_in_a_former_staff_group_and_tells_it_nothing_new(world, studio):
    vera = await studio.request()
    card = studio.card()
    studio.file["staff_chat"] = world.telegram.group(-(10**12) - 999).id
    await studio.save()
    await forget(vera)
    assert (card.text, card.buttons) == ("The studio’s bookings are no longer shown in this chat.", [])


@on_both
async def test_no_column_of_any_table_remembers_someone_forgotten(world):
    studio = await world.studio(services=ASKING, dates={"2027-01-11": "10:00-15:00", str(DAY): "10:00-15:00"})
    full = await world.studio(dates={str(DAY): "10:00-11:00"})
    await full.confirmed("Bystander")
    zelda = await studio.visitor("Zelda Quill")
    await zelda.tap("10:00", "omment")
    await zelda.say("my sore neck")
    await zelda.tap("question")
    await zelda.say("walnuts")
    await zelda.share_contact()
    await studio.admin.tap("Approve")
    await zelda.say(f"/start {studio.id}")
    await zelda.tap("12:00", "someone")
    await zelda.say("Yorick 020 7946 0999")
    await zelda.tap("Confirm")
    await studio.admin.tap("Reject", "Type a reason")
    await studio.admin.reply("your rash must heal first")
    await world.advance(days=2)
    await zelda.say(f"/start {studio.id}")
    await zelda.tap("11:00", "Confirm")
    await studio.admin.tap("Approve")
    await zelda.say(f"/start {full.id}")
    await zelda.tap("Haircut", "Waitlist")
    await zelda.share_contact()
    await zelda.say(f"/start {studio.id}")
    await zelda.tap("13:00", "omment")  # a hold, and an open question
    async with world.db.writing() as connection:
        await connection.execute(update(tables.clients).where(tables.clients.c.person == zelda.id).values(note="tips"))
    secrets = ["Zelda", zelda.id, zelda.phone[3:], "sore neck", "walnuts", "Yorick", "79460999", "rash must", "tips"]
    assert all([await traces(world, secret) for secret in secrets])

    await forget(zelda)
    assert "Your data is erased" in zelda.text
    assert await traces(world, *secrets) == set()
    assert [(b.status, b.terms.price) for b in await studio.bookings() if b.requested_at] == [
        (Status.COMPLETED, 35),
        (Status.REJECTED, 35),
        (Status.CANCELLED, 35),
    ]
    cards = [message.text for message in studio.group.messages if "· #" in message.text.partition("\n")[0]]
    assert len(cards) == 3
    assert not [text for text in cards for secret in [*secrets, "7946"] if str(secret) in text]
    assert await full.active() == [("Bystander", "10:00", "confirmed")]
    told = len(zelda.sent)
    await world.advance(days=3)
    assert (len(zelda.sent), await traces(world, *secrets)) == (told, set())


async def test_questions_answers_and_a_booking_that_came_by_link_are_erased_too(world, studio):
    await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Zelda by phone", "+442079460999")
    await world.settle()
    await studio.admin.tap("More", "Link for the client")
    zelda = world.person("Zelda")
    await zelda.say(follow(studio.admin))
    await zelda.say("Is my dog welcome?")
    await zelda.tap("Send it")
    for staff in (studio.admin, studio.owner):
        await staff.tap("Answer", near="my dog")
    await studio.owner.reply("Bring your dog")
    await world.kill()  # so that an answer and a question are left unsent
    await talk.answer(studio.call(), (await studio.bookings())[0].client, [Remark(1, "A lead for the dog, please")])
    await talk.ask(studio.call(by=Account(zelda.id, "Zelda")), [Remark(2, "And two dogs?")])
    assert await traces(world, "dog") == {"outbox.data"}
    await forgetting.forget(world.db, Account(zelda.id), world.clock.now())
    await world.start()
    await world.settle()
    assert await traces(world, "Zelda", zelda.id, "79460999", "dog") == set()
    assert not studio.admin.saw("two dogs")


@sqlite_only
async def test_staff_hear_of_the_cancellation_and_the_waitlist_gets_the_time(world):
    studio = await world.studio(dates={str(DAY): "10:00-11:00"}, rules={"cancel_until": "10d"})
    vera, waiter = await studio.confirmed("Vera"), await studio.visitor("Wanda")
    await waiter.tap("Haircut", "Waitlist")
    await waiter.share_contact()
    before = len(studio.admin.sent)
    await vera.say("/forget")
    assert "10:00 · Haircut · Lotus Studio" in vera.text
    assert "backups, exports" in vera.text
    await vera.tap("Yes")
    (news,) = studio.admin.sent[before:]
    assert "cancelled" in news
    assert "Vera" not in news
    assert "Accept" in waiter.buttons


@sqlite_only
async def test_a_booking_and_its_open_move_both_end(studio):
    vera = await studio.confirmed()
    await vera.tap("Move", "12:00", "Confirm")
    assert len(await studio.active()) == 2
    await forget(vera)
    assert await studio.active() == []
    assert await traces(studio.world, "Vera", vera.id) == set()


@sqlite_only
async def test_nothing_is_erased_without_a_yes_and_an_old_yes_cancels_nothing_new(studio):
    vera = await studio.confirmed()
    await vera.say("/forget")
    yes = vera.find("Yes")
    await vera.tap("Back")
    await vera.say(f"/start {studio.id}")
    await vera.tap("Colouring", "12:00", "Confirm")
    assert "changed" in await vera.tap(yes)
    assert len(await studio.active()) == 2


@sqlite_only
async def test_a_question_left_open_and_a_second_tap_write_nobody_down_again(world, studio):
    vera = await studio.visitor()
    await vera.say("/forget")
    await vera.tap("Haircut", "10:00", "omment")
    yes = vera.find("Yes, erase")
    await vera.tap(yes, yes)
    assert await traces(world, "Vera", vera.id) == set()


@sqlite_only
async def test_a_deleted_card_is_not_posted_again_and_a_tally_loses_the_name(world, studio):
    vera = await studio.request()
    await studio.admin.tap("Reject", "no longer available")
    studio.admin.user.delete(studio.card("Vera"))
    await vera.say(f"/start {studio.id}")
    await vera.tap("Haircut", "11:00", "Confirm")
    await studio.admin.tap("Approve")
    await studio.admin.say("/off")
    await studio.admin.tap("Block time", "Anna", "Type it")
    await studio.admin.reply("14 jan 11:00-12:00")
    await studio.admin.tap(studio.admin.buttons[0])
    tally = next(message for message in studio.group.messages if "Finding other times" in message.text)
    assert "Vera" in tally.text
    await forget(vera)
    assert not [message.text for message in studio.group.messages if "Vera" in message.text or "· #1" in message.text]


@on_both
async def test_a_ban_outlives_erasure_and_they_are_told_so(world, studio):
    vera = await studio.confirmed()
    async with world.db.writing() as connection:
        await connection.execute(update(tables.clients).values(banned=True))
    await forget(vera)
    assert "Your Telegram id stays there" in vera.text
    assert await traces(world, vera.id) == {"clients.person"}
    assert await traces(world, "Vera", vera.phone) == set()
    await vera.say(f"/start {studio.id}")
    await vera.tap("Haircut", "10:00")
    assert await studio.active() == []
    assert await traces(world, "Vera") == {"people.name"}
    async with world.db.writing() as connection:
        await connection.execute(update(tables.clients).values(banned=False))
    await vera.say(f"/start {studio.id}")
    await vera.tap("Haircut", "10:00")
    assert await studio.active() == [("Vera", "10:00", "held")]


@on_both
async def test_staff_keep_their_role_and_are_erased_once_they_have_left(world, studio):
    adam = studio.admin.private
    await studio.confirmed()
    await adam.say("/new")
    await adam.tap("Haircut", "12:00")
    await forget(adam)
    assert "on the staff of Lotus Studio" in adam.text
    assert "Adam" in studio.card("Vera").text
    assert (await studio.load()).member(adam.id)

    del studio.file["staff"][1]
    await studio.save()
    await forget(adam)
    assert await traces(world, "Adam", adam.id) == set()
    assert "Adam" not in studio.card("Vera").text
    assert len(await studio.active()) == 2


async def test_a_refund_keeps_the_name_phone_and_receipt_only_until_it_is_settled(world):
    studio = await with_deposit(world)
    vera = await studio.confirmed()
    await send(vera)
    receipt = studio.admin.last.file.id
    await studio.admin.tap("Ask for another", "Type")
    await studio.admin.reply("not your bank")
    await send(vera, b"another")
    await studio.admin.tap("Payment received")
    await forget(vera)
    assert "payment or a sale to settle with Lotus Studio" in vera.text
    assert await traces(world, vera.id, "not your bank") == set()
    assert await traces(world, "Vera", vera.phone, receipt) == {"bookings.name", "bookings.phone", "documents.file_id"}
    assert "A refund to settle" in studio.card("Vera").text
    await studio.admin.tap("Refund settled")
    assert await traces(world, "Vera", vera.phone, receipt) == set()
    assert "Vera" not in studio.card().text


@sqlite_only
async def test_a_reserved_unit_comes_free_and_a_sale_keeps_its_buyer_until_it_closes(world):
    studio = await office(world)
    people = [await studio.visitor(name) for name in ("Vera", "Wanda")]
    for person, flat in zip(people, ("Flat 12", "Flat 14"), strict=True):
        await person.tap(flat)
        await person.share_contact()
    reserved, sold = [await review.approve(studio.call(), booking.id) for booking in await studio.bookings()]
    await units.complete(studio.call(), sold.id)
    for person in people:
        await forget(person)
    assert [booking.status for booking in await studio.bookings()] == [Status.CANCELLED, Status.COMPLETED]
    assert ("deal.cancelled", reserved.deal) in [(event.type, event.deal) for event in await studio.events()]
    assert await traces(world, "Vera", people[0].phone, *(person.id for person in people)) == set()
    assert await traces(world, "Wanda") == {"bookings.name"}
    await units.complete_deal(studio.call(), sold.deal)
    assert await traces(world, "Wanda", people[1].phone) == set()


@sqlite_only
async def test_a_former_agent_leaves_their_deals_to_the_desk(world):
    studio = await office(world)
    agent = (await studio.hire("Agnes", "agent")).private
    call = studio.call(by=Account(agent.id, "Agnes"))
    await reserve(studio, deal=await units.open_deal(call, "Buyer", None), call=call)
    studio.file["staff"].pop()
    await studio.save()
    await forget(agent)
    assert await traces(world, "Agnes", agent.id) == set()
    assert [(booking.name, booking.status) for booking in await studio.bookings()] == [("Buyer", Status.PENDING)]


async def test_an_admin_erases_a_client_without_telegram_after_a_yes_that_lists_what_it_cancels(world, studio):
    adam, phone = studio.admin.private, "+442079460999"
    await studio.confirmed("Bystander", "14:00")
    await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Zelda Quill", phone)
    await adam.say("/clients zelda")
    note = adam.find("Note")
    await adam.tap("Erase data")
    assert "This booking will be cancelled" in adam.text
    await staff_booking.enter(studio.call(), "haircut", at("11:00"), "Zelda Quill", phone)
    assert "Something has changed" in await adam.tap("Yes, erase")
    assert "These 2 bookings" in adam.text
    assert await traces(world, "Zelda")

    yes = adam.find("Yes, erase")
    await adam.tap(yes, yes)
    await adam.tap(note)
    await adam.say("Zelda has a bad back")
    assert "has been erased" in adam.text
    assert await traces(world, "Zelda", phone[3:]) == set()
    assert await studio.active() == [("Bystander", "14:00", "confirmed")]
    assert not [message for message in studio.group.messages if "Zelda" in message.text]
    assert [event.actor for event in await studio.events() if event.type == "client.erased"] == [studio.admin.id]


async def test_the_desk_erases_a_telegram_client_in_its_own_studio_only(world, studio):
    other, adam = await world.studio(), studio.admin.private
    zelda, yorick = await studio.confirmed("Zelda"), await studio.confirmed("Yorick", "11:00")
    await zelda.say(f"/start {studio.id}")
    await zelda.tap("Haircut", "13:00")
    await yorick.say(f"/start {other.id}")
    await yorick.tap("Haircut", "10:00")
    await yorick.share_contact()
    for name in "Zelda", "Yorick":
        await adam.say(f"/clients {name}")
        await adam.tap("Erase data", "Yes, erase")
    assert await traces(world, "Zelda", zelda.id, zelda.phone[3:]) == set()
    assert await studio.active() == []
    assert {(booking.name, booking.person) for booking in await studio.bookings()} == {("—", None)}
    assert await other.active() == [("Yorick", "10:00", "pending")]
    await other.admin.tap("Approve")
    assert "confirmed" in yorick.text


@sqlite_only
async def test_a_buyer_who_has_reserved_nothing_can_be_found_and_erased(world):
    studio = await office(world)
    await units.open_deal(studio.call(), "Zelda", None)
    await studio.admin.private.say("/clients zelda")
    await studio.admin.private.tap("Erase data", "Yes, erase")
    assert await traces(world, "Zelda") == set()
