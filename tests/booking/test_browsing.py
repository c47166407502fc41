"""A visitor's way from a link, through services, days and times, to a booking."""

from tests.support.world import at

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
        "📍 Lotus Studio, 12 Mill Lane"
    )
    assert "Approved by Adam" in studio.card().text
    assert len(studio.group.sent) == 1
    assert await studio.active() == [("Vera", "11:00", "confirmed")]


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


async def test_a_lone_service_is_not_asked_for(world):
    studio = await world.studio(services={"cut": {"name": "Haircut", "duration": 60}})
    vera = await studio.visitor()
    assert vera.times == ["10:00", "11:00", "12:00", "13:00", "14:00"]
    assert "Thursday 14 January, London time" in vera.text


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


async def test_whoever_loses_a_time_is_shown_what_is_free_now(studio):
    slow = await studio.visitor("Slow")
    await slow.tap("Haircut")
    await studio.request("Quick", "11:00")
    await slow.tap("11:00")
    assert "has just been taken" in slow.text
    assert slow.times == ["10:00", "12:00", "13:00", "14:00"]


async def test_an_old_button_does_not_skip_the_notice(world, studio):
    vera = await studio.visitor()
    await vera.tap("Haircut")
    await world.move_to(at("09:01"))
    await vera.tap("10:00")
    assert "can no longer be booked" in vera.text
    assert vera.times[0] == "11:00"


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


async def test_a_button_on_an_inaccessible_or_deleted_message_still_works(studio):
    vera = await studio.visitor()
    await vera.does(vera.press(vera.find("Haircut"), inaccessible=True))
    ten = vera.find("10:00")
    vera.user.delete(ten[0])
    await vera.tap(ten)
    assert vera.saw("holding this time")
