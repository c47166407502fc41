"""The studio file: its mistakes, and what importing and exporting it keep."""

from dataclasses import replace
from pathlib import Path

import pytest

from bot.i18n import Words
from core.access import SYSTEM
from core.schedule.spared import spares_visits
from core.studio.mistakes import BadStudioFile
from core.studio.model import Studio
from core.studio.studio_file import SIZE_LIMIT, read_file, write_file
from storage.actions import setup
from storage.db import tables
from storage.schedule import rescues
from storage.studio import studios
from tests.support.ledger import rows
from tests.support.world import START

EXAMPLE = (Path(__file__).parents[2] / "examples" / "lotus.toml").read_text("utf-8")
FULL = """
id = "lotus"
name = "Студия \\"Лотос\\""
timezone = "Europe/Moscow"
language = "ru"
country = "RU"
currency = "RUB"
address = "Line one\\nLine two"
staff_chat = -1001234567890
staff = [{ id = 1001, role = "owner" }, { id = 1002, role = "specialist", resource = "anna" }]
hours = { mon-fri = "09:00-13:00, 14:00-24:00", sat = "20:00-02:00" }
dates = { 2027-01-01 = "closed", 2027-01-02 = "10:00-12:00" }
rules = { approval = "returning", hold = "5s", reminders = ["3d", 90], quiet = "off" }
resources.anna = { name = "Anna", hours = { fri-mon = "10-19" }, dates = { 2027-01-08 = "closed" } }
resources.hall = { name = "Hall", kind = "room" }
services.spa = { name = "Spa", duration = "1h30m", price = 1500.10, needs = [["anna"], ["hall"]], reminders = [] }
services.cut = { name = "Cut", duration = 45, buffer_after = "15m", price = 0, approval = "manual" }
"""


def mistakes(data):
    with pytest.raises(BadStudioFile) as caught:
        read_file(data.encode() if isinstance(data, str) else data)
    return {m.key: Words("en").label(m.message, **m.details) for m in caught.value.mistakes}


MISTAKES = [
    ('id = "lotus"', 'id = "lo tus"', "id", "can’t be an id"),
    ("Europe/Moscow", "Moscow", "timezone", "Europe/Moscow"),
    ('"RU"', '"Russia"', "country", "two letters"),
    ("address", "adress", "adress", "Did you mean “address”?"),
    ("-1001234567890", "1001234567890", "staff_chat", "less than 0"),
    ('"owner"', '"boss"', "staff[1].role", "'owner'"),
    ('resource = "anna"', 'resource = "ana"', "staff[2].resource", "Did you mean “anna”?"),
    ("id = 1002", "id = 1001", "staff[2].id", "twice"),
    ("20:00-02:00", "9-5", "hours.sat", "09:00-17:00"),
    ("2027-01-02", "2027-02-30", "dates.2027-02-30", "isn’t a date"),
    ('hold = "5s"', 'hold = "0s"', "rules.hold", "between 1 s and 24 h"),
    ("quiet", "quite", "rules.quite", "Did you mean “quiet”?"),
    ("fri-mon", "fry", "resources.anna.hours.fry", "day of the week"),
    ('name = "Hall", ', "", "resources.hall.name", "required"),
    ('["hall"]', '["hal"]', "services.spa.needs", "Did you mean “hall”?"),
    ("1500.10", '"1,500"', "services.spa.price", "thousands or a fraction"),
    ("duration = 45", "duration = 0", "services.cut.duration", "between"),
    ("buffer_after", "bufer_after", "services.cut.bufer_after", "Did you mean “buffer_after”?"),
    ('"manual"', '"never"', "services.cut.approval", "'auto'"),
]


def test_every_mistake_is_reported_at_once_with_its_key_and_a_hint():
    text = FULL
    for right, wrong, _, _ in MISTAKES:
        text = text.replace(right, wrong, 1)
    found = mistakes(text)
    assert set(found) == {key for _, _, key, _ in MISTAKES}
    for _, _, key, hint in MISTAKES:
        assert hint in found[key]


@pytest.mark.parametrize(
    ("data", "key", "hint"),
    [
        (FULL.encode("cp1251"), "", "UTF-8"),
        (FULL.replace('"lotus"', "“lotus”"), "", "line 2"),
        (b"#" * (SIZE_LIMIT + 1), "", "larger than"),
        (b"", "timezone", "required"),
        (FULL.replace('["hall"]', '["anna"]'), "services.spa.needs", "two of these lists"),
        (FULL.replace("sat =", "fri ="), "hours", "given twice"),
        (FULL + '"[key]" = 1', "[key]", "[key]"),
    ],
    ids=["encoding", "quotes", "size", "empty", "team", "weekday", "marker"],
)
def test_a_file_that_cannot_be_used_says_why(data, key, hint):
    assert hint in mistakes(data)[key]


def test_a_file_saved_on_windows_reads_the_same():
    assert read_file(FULL.replace("\n", "\r\n").encode("utf-8-sig")) == read_file(FULL.encode())


@pytest.mark.parametrize("text", [FULL, EXAMPLE], ids=["full", "example"])
async def test_importing_again_or_importing_the_export_changes_nothing(db, text):
    file = read_file(text.encode())
    studio = await setup.import_studio(db, SYSTEM, START, file)
    waiting = await rows(db, tables.outbox)
    exported = read_file(write_file(studio).encode())
    assert exported.model_dump() == file.model_dump()
    for again in file, exported:
        assert (await setup.import_studio(db, SYSTEM, START, again)).revision == studio.revision
    assert await rows(db, tables.outbox) == waiting


async def test_absent_staff_and_staff_chat_stay_as_they_are(studio):
    before = await studio.load()
    studio.file |= {"staff": None, "staff_chat": None, "name": "Renamed"}
    await studio.save()
    after = await studio.load()
    assert (after.name, after.staff, after.staff_chat) == ("Renamed", before.staff, before.staff_chat)


async def test_no_import_drops_a_booking_and_the_stranded_are_listed(world, studio):
    await studio.confirmed("Vera", "10:00")
    await studio.request("Kim", "14:00")
    before = [replace(each, version=0) for each in await studio.bookings()]
    for change, stranded in (
        ({"dates": {"2027-01-14": "10:00-14:30"}}, ["Kim"]),
        ({"resources": {"boris": {"name": "Boris"}}}, ["Vera", "Kim"]),
    ):
        studio.file |= change
        await studio.save()
        assert [b.name for b in await rescues.stranded(world.db, await studio.load(), START)] == stranded
        assert [replace(each, version=0) for each in await studio.bookings()] == before


ODD = FULL + '[services.odd]\nname = "Odd"\nduration = "1h"\n'
ABSURD = {
    "huge": ("seats = 1e99999999", "services.odd.seats", "18 digits"),
    "beyond decimals": ("price = 1e9999999999999999999", "services.odd.price", "18 digits"),
    "tiny": ("price = 1e-99999999", "services.odd.price", "18 digits"),
    "long zero": ("price = 0e-99999999", "services.odd.price", "18 digits"),
    "hexadecimal": ("buffer_after = 0x" + "f" * 5000, "services.odd.buffer_after", "18 digits"),
    "spelt out": ("price = " + "9" * 5000, "", "Line 21: A number"),
    "dear": ("price = 1e15", "services.odd.price", "price"),
    "dotted": (".".join("a" * 30_000) + " = 1", "", "Line 21: Keys and lists"),
    "dotted in quotes": ("[" + " . ".join(['"=,"'] * 30_000) + "]", "", "10 deep"),
    "lists": ("needs = " + "[" * 5000 + "]" * 5000, "", "10 deep"),
    "tables": ("by = " + "{ a = " * 5000 + "1" + "}" * 5000, "", "10 deep"),
    "a few tables": ("by = " + "{ a = " * 9 + "1" + "}" * 9, "services.odd.by" + ".a" * 7, "10 deep"),
    "long": (f'price = "{"9" * 30_000}"', "services.odd.price", "10,000 characters"),
    "a list for a value": (f"price = {[1] * 30_000}", "services.odd.price", "…"),
    "many": (f"programs = {[1] * 100_000}", "", "100,000 values"),
}


@pytest.mark.parametrize(("line", "key", "hint"), ABSURD.values(), ids=ABSURD)
def test_an_absurd_value_is_refused_by_its_cause(line, key, hint):
    assert hint in mistakes(ODD + line)[key]


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_texts_and_comments_may_look_absurd(quotes):
    text = "[" * 20 + "." * 20 + "9" * 120
    file = read_file(
        f"# {text} it's\n{ODD}note = {quotes}{text}{quotes} # {text}\nprice = 0.30000000000000004".encode()
    )
    assert file.services["odd"].note == text


def test_of_very_many_mistakes_the_first_are_named_with_their_hints_and_the_others_counted():
    units = "".join(f'[resources.flat-{n}]\nname = "{n}"\nkind = "unit"\n' for n in range(1000))
    service = f'[services.flats]\nname = "Flats"\nneeds = [{[f"flta-{n}" for n in range(999, -1, -1)]}]'
    with pytest.raises(BadStudioFile) as bad:
        read_file((FULL + units + service).encode())
    assert (len(bad.value.mistakes), bad.value.more) == (50, 950)
    assert bad.value.mistakes[0].details["near"] == "flat-999"


@pytest.mark.parametrize(
    ("was", "becomes", "is_spared"),
    [
        ("1500.10", "1600", True),
        ("resources.hall =", 'resources.flat = { name = "Flat", kind = "unit" }\nresources.hall =', True),
        ("resources.hall =", 'resources.gone = { name = "Flat", kind = "unit" }\nresources.hall =', False),
        ('"returning"', '"auto"', True),
        ("services.cut =", 'services.new = { name = "New", duration = 5 }\nservices.cut =', False),  # or "gone"
        ("services.cut =", "services.new =", False),
        ('"15m"', '"20m"', False),
        ("10-19", "10-18", False),
        ("20:00-02:00", "20:00-01:00", False),
        (", reminders = []", "", False),
        ("Line two", "Line three", False),
    ],
)
def test_only_a_change_that_can_bear_on_visits_has_the_diary_read(was, becomes, is_spared):
    stored = studios.stored_form(read_file(FULL.encode()))
    old = Studio(**stored | {"ids": [*stored["ids"], "gone"]}, number=1, revision="")
    assert spares_visits(old, read_file(FULL.replace(was, becomes).encode())) is is_spared
