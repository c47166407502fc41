"""A three-chair salon's week, played through the chat from Monday's first walk-in to Sunday's figures."""

from datetime import date

from tests.support.world import at, on_both

MON, TUE, WED, THU, FRI, SAT, SUN = (date(2027, 1, day) for day in range(11, 18))
CHAIRS = {key.lower(): {"name": key} for key in ("Anna", "Boris", "Clara")}


@on_both
async def test_a_whole_week_of_a_three_chair_salon(world):
    studio = await world.studio(resources=CHAIRS, hours={"mon-fri": "10:00-14:00"}, dates={})
    adam, olga = studio.admin, studio.owner.private
    clara = (await studio.hire("Clara", "specialist", "clara")).private

    async def books(name, service, who, day, time):
        client = await studio.visitor(name)
        await client.tap(service, "Any specialist", who, day, time)
        await client.share_contact()
        await adam.tap("Approve", near=name)
        return client

    # Monday: a walk-in, a phone booking and three requests.
    await world.move_to(at("10:00", MON))
    await clara.say("/new")
    await clara.tap("Haircut", "Now")
    await adam.tap("Came")
    await adam.say("/new")
    await adam.tap("Colouring", "Any specialist", "Clara", "Tue 12", "10:00", "Name and phone")
    await adam.reply("Pavel 020 7946 0999")
    vera = await books("Vera", "Haircut", "Anna", "Tue 12", "11:00")
    nina = await books("Nina", "Colouring", "Boris", "Wed 13", "10:00")
    await books("Tom", "Haircut", "Anna", "Thu 14", "12:00")

    # Tuesday: the digest says whom to phone. Pavel does not come, and Vera moves to Friday.
    await world.move_to(at("08:00", TUE))
    assert "2 visits · 1 to phone" in adam.text
    assert "10:00 Pavel · +44 20 7946 0999" in adam.text
    await vera.say("/my")
    await vera.tap("Move", "Fri 15", "13:00")
    await vera.tap("Confirm")
    await adam.tap("Approve", near="Vera")
    await world.move_to(at("10:30", TUE))
    await clara.say("/today")
    await clara.tap("10:00 Pavel", "No-show")

    # Wednesday: Boris is ill, and Nina takes the same time with a colleague.
    await world.move_to(at("07:30", WED))
    await adam.say("/off")
    await adam.tap("Block time", "Boris", "The rest of today", "offer other times")
    await nina.tap("Accept")
    assert adam.saw("Moved: 1")
    await nina.say("Where do I park?")
    await nina.tap("Send it")
    await adam.reply("In the yard")
    assert "In the yard" in nina.text

    # Thursday: Tom never gets marked. Friday shrinks to one hour, and Vera gives it up to the waitlist.
    await world.move_to(at("09:00", THU))
    studio.file["dates"] = {str(FRI): "13:00-14:00"}
    studio.file["rules"]["horizon"] = "2d"
    studio.file["services"]["haircut"]["needs"] = [["anna"]]
    await studio.save()
    await world.move_to(at("15:00", THU))
    zoe = await studio.visitor("Zoë")
    await zoe.tap("Haircut", "Waitlist")
    await zoe.share_contact()
    await vera.say("/my")
    await vera.tap("Cancel", "Yes")
    await zoe.tap("Accept")
    await adam.tap("Approve", near="Zoë")

    # Friday, and a weekend on which the unmarked visits complete by themselves.
    for day in (FRI, SAT, SUN):
        await world.move_to(at("08:00", day))
    assert [text.splitlines()[2].split()[0] for text in adam.sent if "the day ahead" in text] == [
        "Tuesday",
        "Thursday",
        "Friday",
    ]
    await olga.say("/figures")
    assert olga.text.split("\n\n")[1:] == [
        "Bookings: 5\n✔️ Came: 4 · 🚫 No-shows: 1 · 🟢 To come or unmarked: 0\n"
        "Refilled from the waitlist: 1\nCancellations: 1",
        "Takings: £185",
        # Anna and Clara worked 17 hours, and Boris 13.
        "Working time booked\nAnna · 24% · 3 bookings · £150\nBoris · 0% · 0 bookings\nClara · 18% · 2 bookings · £35",
    ]
    await olga.tap("By month")
    assert olga.text.startswith("January 2027")
    assert "£185" in olga.text
    await olga.tap("Earlier")
    assert "Bookings: 0" in olga.text
