"""A visitor's way from a link to a request, and on to a confirmed booking."""

import pytest

from bot.fake_telegram import Failure
from tests.support.world import at, on_sqlite

PAIR = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}


async def test_three_taps_send_a_request_and_one_approves_it(studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "11:00")
    await vera.share_contact()
    assert "Request received" in vera.text
    assert not vera.saw("confirmed")
    assert [message for message in vera.chat.messages if message.buttons or "holding" in message.text] == [vera.last]

    assert await studio.admin.tap("Approve") == "Approved by Adam"
    assert vera.sent[-1] == (
        "🟢 Your booking is confirmed\n\n"
        "Haircut with Anna · £35\n"
        "🗓 Thu 14 Jan, 11:00–12:00 (London time)\n"
        "📍 Lotus Studio, 12 Mill ResourceDay"
    )
    assert "Approved by Adam" in studio.card().text
    assert len(studio.group.sent) == 1
    assert await studio.active() == [("Vera", "11:00", "confirmed")]


@on_sqlite
async def test_a_russian_visitor_reads_russian_while_staff_read_the_studios_language(studio):
    vera = await studio.visitor("Вера", "ru-RU")
    await vera.tap("Haircut")
    assert "Четверг, 14 января" in vera.text
    await vera.tap("11:00")
    await vera.share_contact()
    assert "Заявка получена" in vera.text
    assert "New request" in studio.card().text
    await studio.admin.tap("Approve")
    assert "Запись подтверждена" in vera.text
    await vera.tap("Отмен", "Да, отменить")
    assert "Запись отменена" in vera.text


@on_sqlite
async def test_a_chosen_language_outlasts_a_restart_and_an_unknown_one_gets_the_studios(world):
    studio = await world.studio(language="ru")
    hans = await studio.visitor("Hans", "de")
    assert "На что вас записать?" in hans.text
    await hans.tap("English")
    await world.restart()
    await hans.say("/my")
    assert hans.text == "You have no upcoming bookings."


async def test_without_a_link_a_visitor_gets_the_only_studio_their_last_or_a_pointer(world):
    await world.studio()
    vera, kim = world.person("Vera"), world.person("Kim")
    await vera.say("/start")
    assert "Lotus Studio" in vera.text

    other = await world.studio(name="Birch Barbers")
    await kim.say("/start")
    assert "studio’s own link" in kim.text
    await kim.say("/start nowhere")
    assert "link doesn’t work" in kim.text
    await kim.say(f"/start {other.id}")
    await kim.say("/start")
    assert "Birch Barbers" in kim.text


@on_sqlite
async def test_a_lone_service_is_not_asked_for(world):
    studio = await world.studio(services={"cut": {"name": "Haircut", "duration": 60}})
    vera = await studio.visitor()
    assert vera.times == ["10:00", "11:00", "12:00", "13:00", "14:00"]
    assert "Thursday 14 January, London time" in vera.text


@on_sqlite
async def test_many_services_and_times_are_paged_and_none_is_left_out(world):
    services = {f"s{n}": {"name": f"Service {n}", "duration": 10} for n in range(12)}
    vera = await (await world.studio(services=services, rules={"step": "10m"})).visitor()
    first = vera.buttons
    await vera.tap("Next")
    assert [b.split(" · ")[0] for b in first + vera.buttons if "Service" in b] == [f"Service {n}" for n in range(12)]
    await vera.tap("Service 11")
    first = vera.times
    await vera.tap("Next")
    assert first + vera.times == [f"{hour}:{tens}0" for hour in range(10, 15) for tens in range(6)]


@on_sqlite
async def test_the_strip_and_the_calendar_offer_only_days_with_room(world):
    studio = await world.studio(hours={"mon-fri": "10:00-12:00"}, dates={"2027-02-06": "20:00-22:00"})
    await studio.request("Kim", "10:00", "Colouring")
    vera = await studio.visitor()
    await vera.tap("Haircut")
    assert vera.buttons[:5] == ["• Tue 12", "Wed 13", "Thu 14", "Fri 15", "›"]
    await vera.tap("›")
    assert "Monday 18 January" in vera.text
    await vera.tap("Calendar", "›")
    assert [b for b in vera.buttons if b.isdigit()][:7] == ["1", "2", "3", "4", "5", "6", "8"]
    await vera.tap((vera.last, next(b for row in vera.last.buttons for b in row if b.text == "6")))
    assert vera.times == ["20:00", "21:00"]
    await vera.tap("21:00")
    await vera.share_contact()
    assert "Sat 6 Feb, 21:00–22:00" in vera.text


@on_sqlite
async def test_the_two_times_that_read_alike_when_the_clocks_go_back_can_be_told_apart(world):
    studio = await world.studio(
        timezone="America/Chicago", dates={"2027-11-07": "00:00-03:00"}, rules={"horizon": "365d"}
    )
    vera = await studio.visitor()
    await vera.tap("Haircut")
    assert vera.times == ["00:00", "01:00 CDT", "01:00 CST", "02:00"]
    await vera.tap("01:00 CST")
    assert [b.starts_at for b in await studio.bookings()] == [at("07:00", "2027-11-07")]


async def test_a_date_after_the_clocks_change_takes_its_own_offset(world):
    studio = await world.studio(timezone="America/Toronto", dates={"2027-03-16": "09:00-17:00"})
    await world.move_to(at("15:00", "2027-02-26"))
    vera = await studio.request(time="09:00")
    assert "09:00–10:00 (Toronto time)" in vera.text
    assert [b.starts_at for b in await studio.bookings()] == [at("13:00", "2027-03-16")]


async def test_any_specialist_spreads_the_load_and_never_picks_a_busy_one(world):
    studio = await world.studio(resources=PAIR)
    for name, time in ("Vera", "10:00"), ("Kim", "12:00"), ("Lev", "10:00"):
        await studio.request(name, time)
    assert {b.name: b.resources for b in await studio.bookings()} == {
        "Vera": ("anna",),
        "Kim": ("boris",),
        "Lev": ("boris",),
    }

    mia = await studio.visitor("Mia")
    await mia.tap("Haircut")
    assert mia.times == ["11:00", "12:00", "13:00", "14:00"]
    await mia.tap("Any specialist", "Boris")
    assert mia.times == ["11:00", "13:00", "14:00"]
    await mia.tap("11:00")
    assert mia.saw("Haircut with Boris")


async def test_a_hold_hides_its_time_from_others_but_not_from_its_holder(studio):
    vera, kim = await studio.visitor(), await studio.visitor("Kim")
    await vera.tap("Haircut", "11:00")
    assert vera.saw("holding this time for you until 09:10")
    await kim.tap("Haircut")
    assert "11:00" not in kim.times
    await vera.say("/start")
    await vera.tap("Colouring")
    assert vera.times == ["10:00", "11:00", "12:00", "13:00"]
    await vera.tap("10:00")
    assert await studio.active() == [("Vera", "10:00", "held")]
    await vera.tap("Back")
    assert await studio.active() == []
    assert studio.group.sent == []


@on_sqlite
async def test_whoever_loses_a_time_is_shown_what_is_free_now(studio):
    slow = await studio.visitor("Slow")
    await slow.tap("Haircut")
    await studio.request("Quick", "11:00")
    await slow.tap("11:00")
    assert "has just been taken" in slow.text
    assert slow.times == ["10:00", "12:00", "13:00", "14:00"]


@pytest.mark.parametrize("swept", [True, False])
async def test_a_late_contact_does_not_take_the_time_back(world, studio, swept):
    slow = await studio.visitor("Slow")
    await slow.tap("Haircut", "14:00")
    world.clock.moment = at("09:10", "2027-01-11")
    if swept:
        await world.advance()
        assert "no longer holding" in slow.text
    await studio.request("Quick", "14:00")
    await slow.share_contact()
    assert await studio.active() == [("Quick", "14:00", "pending")]
    assert "has just been taken" in slow.text
    assert slow.times == ["10:00", "11:00", "12:00", "13:00"]


@on_sqlite
async def test_a_late_contact_still_gets_a_time_that_nobody_took(world, studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "14:00", "Comment")
    await vera.say("Fringe only")
    await world.advance(minutes=30)
    await vera.share_contact()
    assert await studio.active() == [("Vera", "14:00", "pending")]
    assert "Fringe only" in studio.card().text


@on_sqlite
async def test_a_late_contact_is_offered_the_same_time_with_a_specialist_who_is_still_free(world):
    studio = await world.studio(resources=PAIR)
    vera = await studio.visitor()
    await vera.tap("Haircut", "14:00")
    await world.advance(minutes=11)
    await studio.request("Kim", "14:00")
    await vera.share_contact()
    assert "details changed" in vera.text
    assert "with Boris" in vera.text
    await vera.tap("Confirm")
    assert await studio.active() == [("Kim", "14:00", "pending"), ("Vera", "14:00", "pending")]


@on_sqlite
async def test_a_mistyped_phone_is_asked_for_again_and_the_hold_stays(studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "10:00")
    await vera.say("020 79")
    assert "doesn’t look like a phone number" in vera.text
    assert await studio.active() == [("Vera", "10:00", "held")]
    await vera.say("(020) 7946-0123")
    assert "Vera · +44 20 7946 0123" in studio.card().text
    assert vera.chat.reply_keyboard is None


async def test_a_returning_client_confirms_and_may_change_their_name_and_phone(studio):
    vera = await studio.request()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00", "Change name")
    await vera.say("Vera Lind")
    await vera.tap("Change phone")
    await vera.say("020 7946 0999")
    await vera.tap("Confirm")
    assert [(b.name, b.phone, b.status) for b in await studio.bookings()] == [
        ("Vera", vera.phone, "pending"),
        ("Vera Lind", "+442079460999", "pending"),
    ]


@on_sqlite
@pytest.mark.parametrize(
    ("button", "typed", "shown"), [("name", "Vera Lind", "Vera Lind"), ("phone", "020 7946 0999", "7946 0999")]
)
async def test_a_detail_that_is_typed_after_the_hold_lapsed_is_kept(world, studio, button, typed, shown):
    vera = await studio.request()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00", f"Change {button}")
    await world.advance(minutes=11)
    await vera.say(typed)
    await vera.tap("Confirm")
    assert shown in studio.card("12:00–13:00").text


@on_sqlite
async def test_booking_for_someone_else_leaves_ones_own_details_alone(studio):
    vera = await studio.request()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00", "For someone else")
    await vera.say("Kim Lee, 020 7946 0555")
    await vera.tap("Confirm")
    assert "Kim Lee · +44 20 7946 0555\nBooked for them by Vera" in studio.card().text
    await vera.say("/my")
    await vera.tap("My details")
    assert "Name: Vera" in vera.text
    assert vera.phone in vera.text.replace(" ", "")


@on_sqlite
async def test_someone_elses_contact_card_books_for_them(studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "10:00")
    await vera.does(vera.user.share_contact("020 7946 0555", own=False, name="Kim"))
    assert [(b.name, b.phone, b.for_other) for b in await studio.bookings("pending")] == [
        ("Kim", "+442079460555", True)
    ]


async def test_a_question_survives_a_restart_and_an_answer_that_is_too_long(world, studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "10:00", "Comment")
    await world.restart()
    await vera.say("x" * 501)
    assert "the limit is 500" in vera.text
    await vera.say("Второй этаж")
    assert [b.comment for b in await studio.bookings()] == ["Второй этаж"]


@on_sqlite
@pytest.mark.parametrize("name", ["Kim <3", "A & <b>B", "a_b*"])
async def test_markup_in_a_name_or_comment_is_shown_as_typed(world, studio, name):
    client = await studio.visitor(name)
    await client.tap("Haircut", "10:00", "Comment")
    await client.say("<hello>")
    assert client.saw(f"👤 {name}\n💬 <hello>")
    await client.tap("For someone else")
    await client.say(name)
    await client.share_contact()
    await studio.admin.tap("Approve")
    assert name in client.text
    assert "<hello>" in studio.card(name).text
    await world.move_to(at("08:00"))
    assert "reminder" in client.text
    assert name in client.text


async def test_my_opens_a_lone_booking_lists_several_and_cancel_frees_the_time(studio):
    vera = await studio.confirmed()
    await vera.say("/my")
    assert "10:00–11:00" in vera.text
    await vera.tap("Book a time", "Colouring", "12:00", "Confirm")
    await vera.say("/my")
    assert vera.buttons[:2] == ["🟢 Thu 14 Jan, 10:00 · Haircut", "🟡 Thu 14 Jan, 12:00 · Colouring"]
    await vera.tap("10:00", "Cancel", "Back")
    assert len(await studio.active()) == 2
    await vera.tap("Cancel", "Yes")
    assert "is cancelled" in vera.text
    assert "Cancelled by the client" in studio.card("Haircut").text
    assert "The client has cancelled" in studio.group.sent[-1]
    assert (await studio.events())[-1].data["reason"] == "client_asked"
    await vera.tap("Pick another time")
    assert "10:00" in vera.times


@on_sqlite
@pytest.mark.parametrize(("utc", "status"), [("16:00", "cancelled"), ("19:30", "cancelled"), ("19:45", "confirmed")])
async def test_the_cut_off_is_counted_from_the_real_start_even_on_an_old_button(world, utc, status):
    studio = await world.studio(timezone="America/Chicago", rules={"cancel_until": "30m", "reminders": []})
    vera = await studio.confirmed(time="14:00")
    await vera.tap("Cancel")
    await world.move_to(at(utc))
    await vera.tap("Yes")
    assert [b.status for b in await studio.bookings()] == [status]


@pytest.mark.parametrize(("answer", "news"), [("Cancel it", "is cancelled"), ("Keep it", "your booking stands")])
@on_sqlite
async def test_a_late_cancellation_is_up_to_staff(world, studio, answer, news):
    vera = await studio.confirmed()
    await world.move_to(at("09:30"))
    await vera.tap("Cancel", "Yes, ask")
    assert "The booking stands until they answer" in vera.text
    assert "asks to cancel" in studio.group.sent[-1]
    await studio.admin.tap(answer)
    assert news in vera.sent[-1]
    assert "asks to cancel" not in studio.card().text


@on_sqlite
async def test_a_visit_that_has_begun_cannot_be_cancelled_by_its_client(world, studio):
    vera = await studio.confirmed()
    await vera.tap("Cancel")
    await world.move_to(at("10:00"))
    assert "already begun" in await vera.tap("Yes")
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


@on_sqlite
async def test_max_active_holds_until_a_booking_ends(world):
    studio = await world.studio(rules={"max_active": 1})
    vera = await studio.request()
    await vera.say("/start")
    await vera.tap("Haircut")
    noon = vera.find("12:00")
    await vera.tap(noon)
    assert "the most we take" in vera.text
    await vera.tap("My bookings", "Cancel", "Yes", noon, "Confirm")
    assert await studio.active() == [("Vera", "12:00", "pending")]


async def test_a_booking_keeps_its_terms_when_the_service_changes_or_goes(studio):
    vera = await studio.confirmed()
    agreed = vera.text
    studio.file["services"] = {"colour": studio.file["services"]["colour"]}
    studio.file |= {"resources": {"boris": {"name": "Boris"}}, "currency": "EUR"}
    await studio.save()
    await vera.say("/my")
    assert vera.text == agreed


@on_sqlite
async def test_terms_that_changed_during_a_hold_are_shown_before_anything_is_sent(studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "10:00")
    studio.file["services"]["haircut"]["price"] = 50
    await studio.save()
    await vera.share_contact()
    assert "details changed" in vera.text
    assert "£50" in vera.text
    assert studio.group.sent == []
    await vera.tap("Confirm")
    assert "£50" in studio.card().text


@on_sqlite
async def test_a_double_tap_on_changed_terms_leaves_the_new_ones_on_screen(studio):
    vera = await studio.request()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00")
    studio.file["services"]["haircut"]["price"] = 50
    await studio.save()
    confirm = vera.find("Confirm")
    await vera.tap(confirm, confirm)
    assert (await studio.active())[1] == ("Vera", "12:00", "held")
    assert "£50" in vera.text
    assert "Confirm" in vera.buttons


@on_sqlite
@pytest.mark.parametrize(
    ("change", "answer"),
    [
        ({"dates": {"2027-01-14": "12:00-15:00"}}, "can no longer be booked"),
        ({"services": {"colour": {"name": "Colouring", "duration": "2h"}}}, "no longer offered"),
    ],
)
async def test_neither_an_old_button_nor_a_hold_outlives_the_catalog(studio, change, answer):
    looking, holding = await studio.visitor("Looking"), await studio.visitor("Holding")
    await looking.tap("Haircut")
    await holding.tap("Haircut", "11:00")
    studio.file |= change
    await studio.save()
    await looking.tap("10:00")
    await holding.share_contact()
    for visitor in looking, holding:
        assert answer in visitor.text
        assert "12:00" in visitor.times
    assert await studio.bookings("pending") == []


@on_sqlite
async def test_an_old_button_does_not_skip_the_notice(world, studio):
    vera = await studio.visitor()
    await vera.tap("Haircut")
    await world.move_to(at("09:01"))
    await vera.tap("10:00")
    assert "can no longer be booked" in vera.text
    assert vera.times[0] == "11:00"


@on_sqlite
async def test_stray_text_stickers_and_unknown_buttons_all_lead_back_to_booking(studio):
    vera = await studio.visitor()
    for act in (
        lambda: vera.user.say("hello?"),
        lambda: vera.user.say("/nonsense"),
        lambda: vera.user.say("/help"),
        vera.user.send_sticker,
        lambda: vera.user.press(vera.last, "from:an:older:version"),
    ):
        before = len(vera.sent)
        await vera.does(act())
        assert len(vera.sent) == before + 1
        assert "Book a time" in vera.buttons
    assert studio.world.telegram.unanswered == set()


@on_sqlite
async def test_a_button_on_an_inaccessible_or_deleted_message_still_works(studio):
    vera = await studio.visitor()
    await vera.does(vera.press(vera.find("Haircut"), inaccessible=True))
    ten = vera.find("10:00")
    vera.user.delete(ten[0])
    await vera.tap(ten)
    assert vera.saw("holding this time")


@on_sqlite
async def test_confirm_tapped_twice_is_one_request_and_no_error(world, studio):
    vera = await studio.request()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00")
    confirm = vera.find("Confirm")
    await vera.tap(confirm)
    seen = vera.text, len(vera.sent)
    world.telegram.fail(Failure.QUERY_TOO_OLD)
    await vera.does(vera.press(confirm))
    assert (vera.text, len(vera.sent)) == seen
    assert len(await studio.bookings()) == len(studio.group.sent) == 2
