"""Several services in one visit, specialists' own terms, questions, and booking again."""

from tests.support.world import LOTUS, at

TWO = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}


def services(**haircut):
    return LOTUS["services"] | {"haircut": LOTUS["services"]["haircut"] | haircut}


async def test_added_services_make_one_booking_with_one_specialist_and_the_totals(world):
    catalog = services() | {"colour": LOTUS["services"]["colour"] | {"needs": [["boris"]], "buffer_after": "30m"}}
    studio = await world.studio(resources=TWO, services=catalog)
    vera = await studio.visitor()
    await vera.tap("Haircut", "Add a service", "Colouring")
    assert "Haircut + Colouring · 3 h · £115" in vera.text
    assert [label for label in vera.buttons if ":" in label] == ["10:00", "11:00", "12:00"]
    await vera.tap("10:00")
    await vera.share_contact()
    [booking] = await studio.bookings()
    assert (booking.resources, booking.ends_at, booking.terms.price) == (("boris",), at("13:00"), 115)

    await studio.admin.tap("Approve")
    await vera.tap("Move", "12:00", "Confirm")
    assert "Haircut + Colouring with Boris · £115\n🗓 Thu 14 Jan, 12:00–15:00" in vera.text


async def test_a_longer_visit_is_all_or_nothing(studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "Add a service", "Colouring")
    await studio.request("Quick", "12:00")
    await vera.tap("10:00")
    assert "just been taken" in vera.text
    assert await studio.active() == [("Quick", "12:00", "pending")]


async def test_classes_and_services_of_different_people_do_not_combine(world):
    catalog = services(needs=[["anna"]]) | {
        "colour": LOTUS["services"]["colour"] | {"needs": [["boris"]]},
        "yoga": {"name": "Yoga", "duration": "1h", "seats": 5},
    }
    vera = await (await world.studio(resources=TWO, services=catalog)).visitor()
    await vera.tap("Haircut", "Add a service")
    assert vera.buttons == ["Haircut · 1 h · £35", "‹ Back"]


async def test_lists_say_from_and_the_hold_has_the_specialists_own_terms(world):
    studio = await world.studio(resources=TWO, services=services(by={"boris": {"price": 45, "duration": "2h"}}))
    vera = await studio.visitor()
    assert "Haircut · from 1 h · from £35" in vera.buttons
    await vera.tap("Haircut", "Any specialist", "Boris · 2 h · £45")
    assert "14:00" not in vera.buttons
    await vera.tap("13:00")
    assert vera.saw("Haircut with Boris · £45\n🗓 Thu 14 Jan, 13:00–15:00")


async def test_a_client_cannot_move_to_a_dearer_specialist_at_the_old_price(world):
    studio = await world.studio(resources=TWO, services=services(by={"boris": {"price": 45}}))
    vera = await studio.confirmed("Vera", "10:00")
    await studio.confirmed("Sam", "11:00")
    await studio.confirmed("Tom", "11:00")
    await vera.tap("Move")
    assert "Any specialist ▾" not in vera.buttons
    assert "11:00" not in vera.buttons


async def test_the_description_comes_first_the_answers_reach_the_card_and_the_note_comes_last(world):
    asked = ["Any allergies?", "Hair length?"]
    studio = await world.studio(services=services(description="Wash & cut", note="Ring twice.", questions=asked))
    vera = await studio.visitor()
    await vera.tap("Haircut")
    assert "Wash & cut" in vera.text
    await vera.tap("10:00", "2 questions")
    await vera.say("<none>")
    await vera.tap("Skip")
    await vera.share_contact()
    assert "Any allergies? <none>" in studio.card().text

    await vera.tap("a question", "Skip")
    await vera.say("Long")
    assert "Any allergies? <none>\n📝 Hair length? Long" in studio.card().text
    assert not vera.saw("Ring twice.")
    await studio.admin.tap("Approve")
    assert "Ring twice." in vera.text


async def test_book_again_goes_straight_to_the_same_specialists_times(world):
    studio = await world.studio(resources=TWO)
    vera = await studio.visitor()
    await vera.tap("Colouring", "Any specialist", "Boris", "10:00")
    await vera.share_contact()
    await studio.admin.tap("Approve")
    await vera.say("/start")
    await vera.tap("Book again")
    assert "Colouring" in vera.text
    assert "Boris ▾" in vera.buttons


async def test_a_reminder_can_be_answered_and_the_card_shows_it(world, studio):
    vera = await studio.confirmed()
    await world.move_to(at("08:30"))
    assert vera.buttons == ["I’m coming", "Running late", "Move", "Cancel"]
    coming = vera.find("coming")
    await vera.tap(coming, coming)
    assert "they’re coming" in studio.card().text
    assert [event.type for event in await studio.events()].count("booking.coming") == 1
