"""Walk-ins, phone bookings, and marking who came."""

from storage.actions import client_cards, review, staff_booking
from storage.db import tables
from tests.support.ledger import check_books, rows
from tests.support.world import at

TWO = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}


async def test_a_walk_in_with_a_chosen_specialist_takes_four_taps_off_the_grid_and_inside_the_notice(world):
    studio = await world.studio(resources=TWO)
    await world.move_to(at("10:07:30"))
    await studio.admin.say("/new")
    await studio.admin.tap("Haircut", "Any specialist", "Boris", "Now")
    [booking] = await studio.bookings()
    assert (booking.status, booking.resources, booking.starts_at) == ("confirmed", ("boris",), at("10:07"))
    assert "Entered by Adam" in studio.card("Walk-in").text


async def test_a_name_and_phone_can_follow_and_find_the_client_who_has_proven_it(studio):
    vera = await studio.confirmed("Vera", "10:00")
    await studio.admin.say("/new")
    await studio.admin.tap("Haircut", "13:00", "Name and phone")
    await studio.admin.reply("Vera, 12345")
    assert "doesn’t look like a phone" in studio.admin.text
    await studio.admin.reply(f"Vera, 0{vera.phone[3:]}")
    hers, entered = await studio.bookings()
    assert (entered.name, entered.phone, entered.person) == ("Vera", vera.phone, vera.id)
    assert entered.client == hers.client
    assert "Vera · +44" in studio.card("13:00").text


async def test_a_typed_time_may_lie_outside_the_hours_and_a_clash_is_named(studio):
    await studio.confirmed("Vera", "12:00")
    await studio.admin.say("/new")
    await studio.admin.tap("Haircut", "Type a time")
    await studio.admin.reply("12.30")
    assert "Anna is busy: #1, Haircut for Vera, Thu 14 Jan, 12:00–13:00" in studio.admin.text
    await studio.admin.tap("Type a time")
    await studio.admin.reply("tomorrow at 7:15 pm")
    await studio.admin.tap("Yes, book it")
    assert (await studio.bookings())[0].starts_at == at("19:15").replace(day=12)
    await studio.admin.say("/off")
    assert not any("closed time" in label for label in studio.admin.buttons)


async def test_a_double_tap_does_not_book_a_colleague_too(world):
    studio = await world.studio(resources=TWO)
    await studio.admin.say("/new")
    await studio.admin.tap("Haircut")
    time = studio.admin.find("10:00")
    await studio.admin.tap(time, time)
    assert len(await studio.bookings()) == 1


async def test_a_specialist_enters_only_their_own_visits(world):
    studio = await world.studio(resources=TWO)
    boris = (await studio.hire("Boris", "specialist", "boris")).private
    await boris.say("/new")
    await boris.tap("Haircut", "Boris ▾", "Anna", "10:00")
    assert [booking.resources for booking in await studio.bookings()] == [("boris",)]


async def test_a_visit_is_marked_once_it_has_begun_and_the_mark_can_be_corrected(world, studio):
    await studio.confirmed()
    assert "Came" not in studio.admin.buttons
    await world.move_to(at("10:00"))
    await studio.admin.tap("No-show")
    assert [booking.status for booking in await studio.bookings()] == ["no_show"]
    await studio.owner.tap("Came")
    assert "Marked as attended by Olga" in studio.card().text


async def test_an_unmarked_visit_completes_a_day_later(world, studio):
    await studio.confirmed()
    await world.move_to(at("10:59").replace(day=15))
    assert [booking.status for booking in await studio.bookings()] == ["confirmed"]
    await world.advance(minutes=1)
    assert "Completed automatically" in studio.card().text


async def test_hiding_a_visit_made_by_mistake_frees_its_time_for_the_right_one(world, studio):
    await world.move_to(at("12:00"))
    wrong = await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Wrong")
    await review.mark(studio.call(), wrong.id, came=True)
    await client_cards.set_hidden(studio.call(), wrong.id, hidden=True)
    await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Right")
    await check_books(world.db)


async def test_correcting_a_name_leaves_no_second_record_with_the_phone_and_keeps_the_note(world, studio):
    first = await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Kmi", "+442079460123")
    await client_cards.set_note(studio.call(), first.client, "No dye")
    moved = await staff_booking.move(studio.call(), first.id, at("12:00"))
    kim = (await staff_booking.name_client(studio.call(), moved.id, "Kim", None)).client
    assert [(c.id, c.note) for c in await rows(world.db, tables.clients) if c.phone] == [(kim, "No dye")]
    assert {booking.client for booking in await studio.bookings()} == {kim}
