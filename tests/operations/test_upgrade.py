"""What the first release left with its users still works: its database, its backup and its buttons.

`format_1/README.md` says who and what is in them. Nothing here names a table or a column, so migrations are free.
"""

import asyncio
import gzip
import hashlib
import json
import logging
import shutil
import socket
import sqlite3
import tomllib
from contextlib import closing
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from bot.chat.dispatcher import MODULES
from bot.chat.taps import read_tap
from bot.fake_telegram import File, Message
from bot.fake_telegram.keyboards import inline_buttons
from bot.web import feeds
from storage.bookings import queries
from storage.db import tables
from storage.maintenance import invariants
from storage.studio import studios
from tests.support import ledger
from tests.support.installation import ROOT, new_database, slotkeeper
from tests.support.world import Person, World

FOLDER = Path(__file__).parent / "format_1"


def unzipped(name):
    return gzip.decompress((FOLDER / name).read_bytes())


def lines(name):
    return (FOLDER / name).read_text("utf-8").splitlines()


TELEGRAM = json.loads(unzipped("telegram.json.gz"))
AS_RELEASED = {
    "Finding other times: nobody needs one now.": (
        "Finding other times\n✅ Moved: 0 · 🔴 Cancelled: 0\n⏳ Silent: 0 · 📞 To phone: 0"
    ),
    "give the receipt to an owner or an admin": "reply to the card with a receipt",
}
"""How the release put what has been reworded since."""
UNSENT = json.loads((FOLDER / "unsent.json").read_bytes())
SCREENS = [json.loads(line) for line in lines("screens.jsonl")]
BUTTONS = {data: json.loads(fields) for data, fields in (line.split("\t") for line in lines("buttons.tsv"))}
STUDIOS = ("lotus", "riverside", "iva")
LOTUS_GROUP, RIVERSIDE_GROUP = -1000000000001, -1000000000004

from_the_database = pytest.mark.parametrize("source", ["database-sqlite"])
from_each = pytest.mark.parametrize("source", ["database-sqlite", "backup-sqlite", "backup-postgresql"])


@pytest.fixture(scope="session")
def port():
    """Kept for each test's receiver in turn, so that one restored backup serves them all."""
    with socket.socket() as keeper:
        keeper.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        keeper.bind(("127.0.0.1", 0))
        yield keeper.getsockname()[1]


def readdressed(name, port):
    """With the receiver's URL in place of the recorded one. Being as long, it leaves a database file sound."""
    data, old, new = unzipped(name), TELEGRAM["webhook"].encode(), f"http://127.0.0.1:{port}/events".encode()
    assert len(new) == len(old)
    assert old in data
    return data.replace(old, new)


@pytest.fixture
async def received(port):
    """The events that reach the program behind Lotus Studio's webhook."""
    events, app = [], web.Application()

    async def accept(request):
        events.append(await request.json())
        return web.Response(status=204)

    app.router.add_post("/events", accept)
    with socket.create_server(("127.0.0.1", port), reuse_port=True) as listener:
        async with TestServer(app, socket_factory=lambda *_: listener):
            yield events


@pytest.fixture(scope="session")
def backup(port, tmp_path_factory):
    path = tmp_path_factory.mktemp("released") / "slotkeeper.bak"
    path.write_bytes(gzip.compress(readdressed("slotkeeper.bak", port)))
    return path


@pytest.fixture(scope="session")
def restored_sqlite(backup):
    path = backup.with_name("restored.db")
    asyncio.run(output(f"sqlite:///{path}", "restore", backup))
    return path


@pytest.fixture(scope="session")
def restored_postgres(backup, cluster):
    name = asyncio.run(new_database(cluster))
    asyncio.run(output(cluster.url(name), "restore", backup))
    return name


@pytest.fixture
def url(source, port, request, tmp_path, monkeypatch):
    """The release's database as it lies on disk, or a copy of a new one into which its backup has been restored."""
    # As in a new process. Every copy has the same revisions, so an earlier test's studios would pass for these.
    monkeypatch.setattr(studios, "_parsed", {})
    if source == "backup-postgresql":
        cluster, restored = map(request.getfixturevalue, ("cluster", "restored_postgres"))
        return cluster.url(asyncio.run(new_database(cluster, like=restored)))
    path = tmp_path / "slotkeeper.db"
    if source == "backup-sqlite":
        shutil.copy(request.getfixturevalue("restored_sqlite"), path)
    else:
        path.write_bytes(readdressed("slotkeeper.db.gz", port))
    return f"sqlite:///{path}"


@pytest.fixture
async def world(url, received, caplog):
    """Today's bot, started at the moment when the release stopped, with every chat as the release left it."""
    world = World(url)
    world.clock.moment = datetime.fromisoformat(TELEGRAM["now"])
    fill(world.telegram)
    async with world:
        yield world
    assert world.telegram.malformed == []
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


def fill(telegram):
    for user in TELEGRAM["users"]:
        telegram.user(user["id"], user["name"], user["language"])
    for saved in TELEGRAM["files"]:
        file = File(saved["kind"], saved["name"], saved["data"].encode(), saved["mime"])
        telegram.files[file.id] = file
    for saved in TELEGRAM["chats"]:
        chat = telegram.chat(saved["id"]) if saved["id"] > 0 else telegram.group(saved["id"])
        chat.started, chat.bot_status, chat.last_id = True, saved["bot_status"], saved["last_id"]
        for message in saved["messages"]:
            content = {
                "text": message["text"],
                "markup": message["markup"],
                "buttons": inline_buttons(message["markup"]),
            }
            chat.add(Message(message["id"], chat.id, telegram.me, telegram.now(), from_bot=True, **content))


def everyone_called(world, name, group=None):
    chat = group and world.telegram.chat(group)
    return [Person(world, user, chat) for user in world.telegram.users.values() if user.first_name == name]


def who(world, name, group=None):
    [person] = everyone_called(world, name, group)
    return person


async def catch_up(world):
    """Let the bot send all that was waiting, to the webhook and to the chats."""
    await world.advance(seconds=10)
    while await world.app.publisher.start_due() or world.app.publisher.tasks:
        await world.app.publisher.tasks.finish()
    await world.settle()


async def output(url, *arguments):
    result = await slotkeeper(url, *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


async def printed(url, studio):
    return {
        "bookings": json.loads(await output(url, "bookings", studio, "--json")),
        "events": json.loads(await output(url, "events", studio, "--json")),
        "export": tomllib.loads(await output(url, "export", studio)),
    }


async def screen(reader, data):
    """The message that a button with this data redraws."""
    message = reader.last
    assert not await reader.tap((message, data)), data
    return message


def renamed(heading):
    """Where a studio has no units, its programs are now called deposits."""
    return heading.replace("Programs", "Deposits").replace("New program", "New deposit")


async def data_is_sound(world):
    telegram = {"BOT_TOKEN": world.telegram.token, "TELEGRAM_API_URL": world.telegram.url}
    report = (await slotkeeper(world.database_url, "doctor", **telegram)).stdout
    return [line.split()[0] for line in report.splitlines() if " data: " in line] == ["ok"]


def cut_to(old, new):
    """Drop from `new` the keys that `old` lacks, at any depth: a later release may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_the_released_migration_never_changes():
    """Databases that have run it will not run it again. A change of the schema is a new migration."""
    [migration] = (ROOT / "storage").rglob("0001_*.py")
    digest = hashlib.sha256(migration.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
    assert digest == "9ff026853d5e5e92ab22ed0394d0b39d82d05fcb07eaf0920da86a1f5ea85c42"


def test_every_released_button_means_what_it_meant():
    read = {data: tap.model_dump(mode="json") for data in BUTTONS if (tap := read_tap(data))}
    assert cut_to(BUTTONS, read) == BUTTONS


def test_every_released_button_has_a_handler():
    handled = {kind for routes in MODULES for kind in routes.taps}
    assert [data for data in BUTTONS if type(read_tap(data)) not in handled] == []


@from_the_database
async def test_a_released_settings_button_opens_the_same_page_and_its_choices_are_still_taken(world):
    for page in map(json.loads, lines("settings.jsonl")):
        owner = Person(world, world.telegram.users[page["reader"]])
        shown = await screen(owner, page["tap"])
        assert shown.text.partition("\n")[0] in (page["heading"], renamed(page["heading"]))
        taps = [read_tap(button.data or "") for row in shown.buttons for button in row]
        assert set(page["choices"]) <= {getattr(tap, "choice", None) for tap in taps}, page["heading"]


@from_each
async def test_the_commands_print_the_same_bookings_events_and_studio_files(url, port):
    released = json.loads(readdressed("commands.json.gz", port))
    for studio in STUDIOS:
        expected = released[studio] | {"export": tomllib.loads(released[studio]["export"])}
        assert cut_to(expected, await printed(url, studio)) == expected


@from_each
async def test_cards_timelines_and_deals_say_all_that_they_did_and_name_the_same_staff(world):
    for each in SCREENS:
        reader = Person(world, world.telegram.users[each["reader"]])
        lines = iter((await screen(reader, each["tap"])).text.splitlines())
        assert all(line in lines for line in each["text"].splitlines()), each  # in order, among any that are new


def as_released(text):
    """The card of a completed visit now says what was charged."""
    text = "\n".join(line for line in text.split("\n") if not line.startswith(("💰", "Left to pay")))
    for now, then in AS_RELEASED.items():
        text = text.replace(now, then)
    return text


@from_each
async def test_every_receipt_payment_and_refund_is_a_payment_of_its_own(world, tmp_path):
    (copy := tmp_path / "released.db").write_bytes(
        gzip.decompress((Path(__file__).with_name("format_1") / "slotkeeper.db.gz").read_bytes())
    )
    with closing(sqlite3.connect(copy)) as released:
        had = released.execute(
            "SELECT id, receipts, paid_at IS NOT NULL, refund FROM bookings WHERE receipts > 0 AND moved_to IS NULL"
        ).fetchall()
    payments = await ledger.rows(world.db, tables.payments)
    assert [(p.booking, p.receipts, bool(p.paid_at), p.refund) for p in payments] == sorted(had) != []
    assert all(payment.amount > 0 and payment.currency for payment in payments)
    assert await invariants.breaches(world.db) == []


@from_each
async def test_the_notices_and_events_that_were_waiting_go_out(world, received):
    before = {chat.id: {m.id: m.text for m in chat.messages} for chat in world.telegram.chats.values()}
    await catch_up(world)
    for chat, old in before.items():
        now = world.telegram.chat(chat).messages
        new = [m for m in now if m.id not in old]
        sent = [{"text": as_released(m.text), "file": m.file and m.file.data.decode()} for m in new]
        edited = {str(m.id): as_released(m.text) for m in now if old.get(m.id, m.text) != m.text}
        assert {"sent": sent, "edited": edited} == UNSENT["notices"].get(str(chat), {"sent": [], "edited": {}})

    assert sorted(event["id"] for event in received) == UNSENT["events"]


@from_each
async def test_planned_reminders_and_deadlines_come_in_their_time(world):
    await catch_up(world)
    await world.advance(hours=26)
    assert "A reminder of your visit" in who(world, "Fiona").text
    assert "No receipt came in time" in who(world, "Ulf").text
    assert "Your booking has run out" not in who(world, "Ella").text  # hers was extended
    assert "Accept" in who(world, "Wes").buttons  # the offer to Wanda, who was ahead of him, has lapsed
    assert await data_is_sound(world)


@from_each
async def test_what_was_pending_is_finished_with_the_buttons_already_in_the_chats(world):
    adam, ralph = who(world, "Adam", LOTUS_GROUP), who(world, "Ralph", RIVERSIDE_GROUP)
    request, move = adam.find("Approve", near="Petra"), adam.find("Approve", near="Milo")
    await catch_up(world)
    await adam.tap(request, move)
    await adam.tap("Payment received", near="Uma")
    await adam.tap("Refund settled", near="Dana")
    await ralph.tap("Complete", "Yes", near="Basil")
    for name in ("Oscar", "Ruth", "Wanda"):  # offered another time by staff, by a rescue and from the waitlist
        await who(world, name).tap("Accept")
    await who(world, "Holly").share_contact()

    live = {}
    for studio in ("lotus", "riverside"):
        for booking in json.loads(await output(world.database_url, "bookings", studio, "--json")):
            if booking["status"] != "cancelled":
                live[booking["name"]] = booking["status"], booking["start"] and booking["start"][8:16]
    expected = {
        "Pippa": ("confirmed", "13T10:00"),
        "Milo": ("confirmed", "13T12:00"),
        "Uma": ("confirmed", "15T10:00"),
        "Basil": ("completed", None),
        "Oscar": ("confirmed", "13T14:00"),
        "Ruth": ("confirmed", "14T18:00"),
        "Wanda": ("pending", "14T10:00"),
        "Holly": ("pending", "13T14:00"),
    }
    assert cut_to(expected, live) == expected
    assert any("Dana" in text for text in adam.saw("Refund settled by Adam"))
    assert await data_is_sound(world)


@from_each
async def test_the_questions_that_were_open_take_their_answers(world):
    rejecting, answering = everyone_called(world, "Sam", LOTUS_GROUP)
    why, what = rejecting.chat.messages[-2:]
    await catch_up(world)
    await rejecting.say("Anna is at a course", reply_to=why)
    assert "Anna is at a course" in who(world, "Jonas").text
    await answering.say("Small ones", reply_to=what)
    assert "Small ones" in who(world, "Dolly").text
    await who(world, "Drew").tap("Send it")
    assert "Do you open on holidays?" in answering.text

    for name, answer, about in (
        ("Colin", "No aftershave", "Shave"),
        ("Adam", "Likes tea", "Fiona"),
        ("Rita", "1 Quay Street", "Saved"),
        ("Agnes", "Nell", "Flat 8"),
    ):
        person = who(world, name)
        await person.reply(answer)
        assert any(about in text for text in person.saw(answer)), person.text

    wendy = who(world, "Wendy")
    await wendy.say("Beard trim")
    await wendy.tap("45 min")
    await wendy.say("15")
    founded = tomllib.loads(await output(world.database_url, "export", "willow-barbers"))
    assert (founded["timezone"], list(founded["services"])) == ("Europe/London", ["beard-trim"])


@from_each
async def test_the_links_that_were_given_out_still_open(world):
    for purpose, welcome in (("staff", "Admin"), ("booking", "Sat 16 Jan, 10:00"), ("owner", "Step 1")):
        newcomer = Person(world, world.telegram.user(8_000_000_000 + next(world.serial), "Kim"))
        await newcomer.say(TELEGRAM["links"][purpose])
        assert newcomer.saw(welcome), newcomer.sent

    app = web.Application()
    app.add_routes(feeds.routes(world.db, world.clock))
    async with TestClient(TestServer(app)) as client:
        feed = await client.get(urlsplit(TELEGRAM["links"]["feed"]).path)
        assert "Fiona" in await feed.text()


@from_each
async def test_a_ban_a_note_and_closed_times_still_hold(world):
    adam, noah = who(world, "Adam"), who(world, "Noah")
    await adam.say("/clients Noah")
    assert "Missed <three> visits & never rang" in adam.text
    await noah.say("/start")
    await noah.tap("Haircut")
    assert "isn’t available to you" in (await noah.tap(noah.times[0]) or noah.text)

    async def starts(service, day):
        looking = f"--date=2083-01-{day}", f"--now={TELEGRAM['now']}", "--json"
        return len(json.loads(await output(world.database_url, "slots", "lotus", service, *looking)))

    assert (await starts("shave", 15), await starts("shave", 16)) == (0, 10)  # Boris is off sick on Friday
    assert (await starts("yoga", 15), await starts("yoga", 14)) == (0, 1)  # and Friday's class is cancelled


@from_each
async def test_an_update_that_the_release_handled_does_nothing_when_delivered_again(world):
    await catch_up(world)
    before = [await printed(world.database_url, studio) for studio in STUDIOS]
    for update in TELEGRAM["handled"]:
        world.telegram.push(update)
        await world.settle()
    assert [await printed(world.database_url, studio) for studio in STUDIOS] == before


@from_each
async def test_of_two_namesakes_on_the_staff_only_the_one_who_asks_is_forgotten(world):
    olga, (sam, _) = who(world, "Olga"), everyone_called(world, "Sam")
    await olga.tap((olga.last, f"OX:1:{sam.id}:1"))  # the Yes that ends their access
    await sam.say("/forget")
    await sam.tap("Yes")
    for booking, line in (
        (9, "Approved by —"),
        (10, "Approved by Sam"),
        (16, "Payment received by —"),
        (15, "Payment received by Sam"),
    ):
        assert line in (await screen(olga, f"C:1:{booking}:0")).text


@from_the_database
async def test_bookings_take_a_room_that_their_service_was_given_under_the_release(url, received):
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as released, released:
        [catalog] = map(json.loads, released.execute("SELECT catalog FROM studios WHERE id = 'lotus'").fetchone())
        catalog["resources"]["chair"] = {"name": "Chair", "kind": "room"}
        catalog["ids"].append("chair")
        catalog["services"]["haircut"]["needs"] = [["anna", "boris"], ["chair"]]
        released.execute("UPDATE studios SET catalog = ? WHERE id = 'lotus'", [json.dumps(catalog)])
    world = World(url)
    world.clock.moment = datetime.fromisoformat(TELEGRAM["now"])
    fill(world.telegram)
    async with world:
        newcomer = world.person("Nora")
        await newcomer.say("/start lotus")
        await newcomer.tap("Haircut")
        if "10:00" in newcomer.times:  # unless the chores at the start have been quicker
            await newcomer.tap("10:00")
        assert "holding" not in newcomer.text
        await world.app.chores()
        lotus = await studios.named(world.db, "lotus")
        haircuts = [b for b in await queries.upcoming(world.db, lotus, world.clock.now()) if b.service == "haircut"]
        assert any("chair" in booking.resources for booking in haircuts), haircuts
        assert all("chair" in booking.resources or booking.slot in lotus.cramped for booking in haircuts)
        assert await data_is_sound(world)
