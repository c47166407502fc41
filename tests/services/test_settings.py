"""A price list is typed as people say it, and settings stay small until it is used."""

import pytest

from core.studio.diff import undone, with_people
from core.studio.mistakes import BadStudioFile
from core.studio.model import Studio
from core.studio.studio_file import document_of, read_document
from storage.studio.studios import stored_form
from tests.services.test_prices import COURTS
from tests.settings.test_settings import settings
from tests.support.world import LOTUS


async def haircut(studio):
    return document_of(await studio.load())["services"]["haircut"]


@pytest.mark.parametrize(
    ("field", "text", "stored", "shown"),
    [
        (
            "Duration",
            "45 + 40 free + 45",
            {"duration": "2h10m", "pause": {"after": "45m", "for": "40m"}},
            "40 min free",
        ),
        ("Duration", "30+1ч свободно+20", {"duration": "1h50m", "pause": {"after": "30m", "for": "1h"}}, "1 h free"),
        ("Price", "от 1500", {"price": "from 1500"}, "from £1,500"),
        (
            "Price",
            "20; mon-fri 18-23 30; сб-вс 1 500",
            {
                "price": 20,
                "rates": [
                    {"hours": {"mon-fri": "18:00-23:00"}, "price": 30},
                    {"hours": {"sat-sun": "00:00-24:00"}, "price": 1500},
                ],
            },
            "Mon–Fri 18:00–23:00: £30",
        ),
    ],
)
async def test_one_line_sets_it_and_it_is_shown_back(studio, field, text, stored, shown):
    owner = await settings(studio, "Services", "Haircut", field)
    await owner.say(text)
    assert stored.items() <= (await haircut(studio)).items()
    assert shown in owner.text


async def test_a_new_service_takes_them_too_and_each_can_be_taken_off(studio):
    owner = await settings(studio, "Services", "Add")
    for answer in ("Tint", "20 + 30 free + 10", "20; evenings 30", "from 20; 18-21 30"):
        await owner.say(answer)
    assert owner.saw("couldn’t read “evenings 30”")
    assert "Price: from £20" in owner.text
    await owner.tap("Processing time", "None", "More options", "Lengths", "1 h, 1 h 30 min")
    assert ("Processing time" in owner.text, "Lengths to pick from: 1 h" in owner.text) == (False, True)


async def test_a_timetable_over_several_courts_is_warned_of(world):
    evening = {"name": "Evening", "duration": "1h", "needs": [["one", "two"]]}
    owner = await settings(await world.studio(resources=COURTS, services={"evening": evening}), "Services", "Evening")
    assert "⚠️" not in owner.text
    await owner.tap("More options", "Timetable")
    await owner.say("thu 14:00")
    assert "holds only one of its rooms or courts" in owner.text


@pytest.mark.parametrize(
    ("keys", "mistake"),
    [
        ({"pause": {"after": "30m", "for": "30m"}}, "mistake-pause"),
        ({"pause": {"after": "10m", "fro": "10m"}}, "mistake-unknown-key"),
        ({"pause": {"after": "10m", "for": "10m"}, "seats": 4}, "mistake-not-for-classes"),
        ({"lengths": ["2h"], "by": {"anna": {"duration": "45m"}}}, "mistake-lengths"),
        ({"bookable": "addon", "seats": 4}, "mistake-addon"),
    ],
)
def test_keys_that_cannot_go_together_are_named(keys, mistake):
    with pytest.raises(BadStudioFile) as bad:
        read_document(LOTUS | {"id": "lotus", "services": {"cut": {"name": "Cut", "duration": "1h"} | keys}})
    assert mistake in [each.message for each in bad.value.mistakes]


def test_keys_that_an_upgrade_brought_are_no_edits_made_in_chat():
    file = read_document(LOTUS | {"id": "lotus"})
    studio, imported = Studio(**stored_form(file), number=1, revision=""), with_people(file)
    del imported["rules"]["snug"], imported["services"]["haircut"]["lengths"]
    services = {"haircut": LOTUS["services"]["haircut"] | {"lengths": ["2h"]}}
    newer = read_document(LOTUS | {"id": "lotus", "rules": {"snug": True}, "services": services})
    assert undone(imported, studio, newer) == []
