"""Rules that several parts of the bot go by: the limit of bookings, staff's names, and how names compare."""

import pytest

from bot.chat.taps.review import Card
from core.access import Account
from core.errors import Refusal
from core.parsing.folding import fold, latin
from storage.actions import hold, review, waitlist
from tests.support.world import DAY, at


@pytest.mark.parametrize(("limit", "offered"), [(1, False), (2, True)])
async def test_a_booking_and_its_pending_move_count_once_on_the_waitlist_too(world, limit, offered):
    studio = await world.studio(rules={"max_active": limit, "waitlist": "staff"})
    vera = studio.call(Account((await studio.confirmed("Vera")).id))
    (old,) = await studio.bookings()
    assert (await hold.request(vera, (await hold.hold_move(vera, old.id, at("11:00"))).id)).asks_move
    if offered:
        entry = await waitlist.join(vera, "colour", DAY)
        assert (await waitlist.offer(studio.call(), entry)).starts_at == at("12:00")
    else:
        with pytest.raises(Refusal, match="too_many"):
            await waitlist.join(vera, "colour", DAY)


async def test_a_card_follows_a_colleagues_change_of_name(studio):
    await studio.confirmed("Vera")
    await studio.request("Wren", "11:00")
    assert "Adam" in studio.card("Vera").text
    first, second = await studio.bookings()
    await review.approve(studio.call(Account(studio.admin.id, "Abel")), second.id)
    await studio.owner.tap((studio.card("Vera"), Card(studio=studio.number, booking=first.id).pack()))
    assert "Abel" in studio.card("Vera").text
    assert "Adam" not in studio.card("Vera").text


@pytest.mark.parametrize(
    ("text", "folded", "in_latin"),
    [
        ("  Zoë-Ann ", "zoe ann", "zoe ann"),
        ("Zoe\u0308", "zoe", "zoe"),
        ("АЛЁНА", "алена", "alena"),
        ("Студия «Лотос»", "студия лотос", "studiya lotos"),
        ("Straße", "strasse", "strasse"),
        ("O’Neil", "o neil", "oneil"),
        ("Ｒｏｏｍ_２", "room 2", "room 2"),
        ("Nails 💅", "nails", "nails"),
        ("Nails ❤️", "nails", "nails"),
        ("💅", "💅", ""),
        ("", "", ""),
    ],
)
def test_spellings_of_a_name_fold_to_one(text, folded, in_latin):
    assert (fold(text), latin(text)) == (folded, in_latin)
    assert fold(folded) == folded


@pytest.mark.parametrize(
    ("one", "other"), [("Anna", "Ana"), ("💅", "💇"), ("राम", "रोमा"), ("かき", "がき"), ("मीना", "मोना")]
)
def test_different_names_stay_different(one, other):
    assert fold(one) != fold(other)
