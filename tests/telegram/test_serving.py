"""The webhook, several workers on one database, health, metrics, floods and pruning."""

import asyncio
import io
import json
import re
from contextlib import AsyncExitStack
from datetime import timedelta

import pytest
from pydantic import ValidationError
from sqlalchemy import insert, text, update

from bot.concurrency import TokenBucket
from bot.config import Settings
from bot.fake_telegram import Failure
from bot.telegram.flood import Limit
from bot.telegram.webhook import SECRET_HEADER
from bot.web.servers import BODY_LIMIT
from core.access import SYSTEM, Account
from storage.actions import new_studio, setup
from storage.db import tables
from storage.db.worker_locks import Locks
from storage.maintenance import pruning
from storage.studio import invites
from tests.support.ledger import check_books, rows
from tests.support.workers import PUBLIC_URL, Fleet, eventually, fetch
from tests.support.world import on_both, on_postgres

either_way = pytest.mark.parametrize("workers", [0, 1], ids=["polling", "webhook"])


@pytest.fixture
async def fleet(database_url):
    async with AsyncExitStack() as stack:

        async def start(count, limit=None):
            world = await stack.enter_async_context(Fleet(database_url, count, limit))
            return world, await world.studio()

        yield start


async def post(world, body, path="/telegram", secret=None):
    headers = {SECRET_HEADER: world.telegram.webhook.secret if secret is None else secret}
    return (await fetch(world.urls[0] + path, "POST", data=io.BytesIO(body), headers=headers))[0]


def start_from(person):
    chat, sender = person.user.chat.describe(), person.user.describe()
    person.user.chat.started = True
    message = {"message_id": 1, "date": 1, "chat": chat, "from": sender, "text": "/start"}
    return json.dumps({"update_id": 1, "message": message}).encode()


def freezing(studio):
    """A statement that keeps every writer of the studio waiting until its transaction ends."""
    return update(tables.studios).where(tables.studios.c.number == studio.number).values(writes=0)


async def a_while():
    """Long enough for what must not happen to have happened."""
    await asyncio.sleep(0.4)


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("public_url", "booking.example", "must look like"),
        ("public_url", "https://booking.example/?bot=1", "must look like"),
        ("public_url", "https://booking.example:99999", "must look like"),
        ("public_url", "http://booking.example", "must begin with https"),
        ("telegram_api_url", "127.0.0.1:8081", "must look like"),
        ("listen", "8080", "an address and a port"),
        ("listen", "localhost:70000", "an address and a port"),
        ("metrics_listen", "yes", "an address and a port"),
    ],
)
def test_a_bad_setting_is_named_once_with_an_example(monkeypatch, name, value, complaint):
    monkeypatch.delenv("TELEGRAM_API_URL", raising=False)
    monkeypatch.setenv(name.upper(), value)
    with pytest.raises(ValidationError) as refused:
        Settings(_env_file=None)
    [problem] = refused.value.errors()
    assert problem["loc"] == (name,)
    assert complaint in problem["msg"]


def test_settings_are_read_as_people_write_them(monkeypatch):
    monkeypatch.setenv("PUBLIC_URL", " https://booking.example/bot/ ")
    monkeypatch.setenv("LISTEN", "[::1]:8443")
    monkeypatch.setenv("BACKUP_DIR", "Off")
    monkeypatch.delenv("METRICS_LISTEN", raising=False)
    settings = Settings(_env_file=None)
    assert (settings.public_url, settings.listen) == ("https://booking.example/bot", ("::1", 8443))
    assert settings.metrics_listen is settings.backups is None


async def test_the_webhook_takes_only_telegrams_updates_whether_or_not_the_proxy_strips_the_path(fleet):
    world, _ = await fleet(1)
    assert world.telegram.webhook.url == f"{PUBLIC_URL}/telegram"
    assert world.telegram.token.partition(":")[2] not in world.telegram.webhook.secret
    vera, kim = world.person("Vera"), world.person("Kim")
    for wrong in "", "guess", "секрет", world.telegram.webhook.secret[:-1]:
        assert await post(world, start_from(vera), secret=wrong) == 401
    await world.settle()
    assert vera.sent == []
    assert await post(world, start_from(vera)) == await post(world, start_from(kim), "/lotus/bot/telegram") == 200
    await world.settle()
    assert "Lotus Studio" in vera.text
    assert "Lotus Studio" in kim.text
    assert (await fetch(f"{world.urls[0]}/metrics"))[0] == 404


async def test_a_calendars_link_is_served_under_the_public_url(fleet):
    world, studio = await fleet(1)
    await studio.confirmed()
    owner = studio.owner.private
    await owner.say("/calendar")
    await owner.tap("whole studio")
    path = re.search(rf"{PUBLIC_URL}(/calendar/\w+\.ics)", owner.text)[1]
    for prefix in "", "/lotus/bot":
        status, body = await fetch(world.urls[0] + prefix + path)
        assert (status, body.count("BEGIN:VEVENT")) == (200, 1)


async def test_a_bad_update_is_acknowledged_and_a_huge_one_refused(fleet):
    world, studio = await fleet(1)
    bad = [b"", b"\xff", b"[]", b"[" * 100_000, b'{"update_id": 1}', b'{"update_id": 1, "message": {"from": 3}}']
    assert [await post(world, body) for body in bad] == [200] * len(bad)
    assert await post(world, b" " * (BODY_LIMIT + 1)) == 413
    assert (await world.metrics())['updates_total{outcome="unreadable"}'] == len(bad)
    assert "Lotus Studio" in (await studio.visitor()).text


@on_both
async def test_an_update_is_acknowledged_only_after_its_commit_even_while_stopping(fleet):
    world, studio = await fleet(1)
    vera = await studio.request()
    await world.advance(minutes=3)  # until then, a new worker notes each update before it begins on it
    async with world.db.writing() as connection:
        await connection.execute(freezing(studio))
        tap = studio.admin.press(studio.admin.find("Approve"))
        await eventually(lambda: world.app.replies.tasks)
        world.stop.set()
        await a_while()
        assert tap["update_id"] in world.telegram.updates.pending
        assert await post(world, start_from(world.person("Kim"))) == 503
    await world._process
    assert not world.telegram.updates.pending
    assert len(vera.saw("is confirmed")) == 1
    assert world.telegram.webhook.url


@on_postgres
async def test_one_persons_updates_wait_for_each_other_across_workers_and_hold_up_nobody_else(fleet):
    world, studio = await fleet(2)
    other = await world.studio()
    crowd = [await studio.visitor(f"V{n}") for n in range(8)]  # more than a pool has connections
    for visitor in crowd:
        await visitor.tap("Haircut")
    async with world.db.writing() as connection:
        await connection.execute(freezing(studio))
        world.route_to(0)
        for visitor in crowd:
            visitor.press(visitor.find("10:00"))
        await a_while()
        world.route_to(1)
        before = [visitor.sent for visitor in crowd]
        for visitor in crowd:
            visitor.user.say("/help")
        for worker in 1, 0:
            await a_while()
            world.route_to(worker)
            kim = world.person("Kim")
            kim.user.say(f"/start {other.id}")
            await eventually(lambda kim=kim: kim.sent)
        assert [visitor.sent for visitor in crowd] == before
    await world.settle()
    assert all(visitor.sent != sent for visitor, sent in zip(crowd, before, strict=True))
    assert not world.telegram.unanswered


@on_postgres
async def test_a_slow_reply_from_one_worker_does_not_cover_the_card_that_another_has_redrawn(fleet):
    world, studio = await fleet(2)
    vera = await studio.request()
    approve, on_its_way, arrives = studio.owner.find("Approve"), asyncio.Event(), asyncio.Event()

    @world.apps[0].bot.session.middleware
    async def slow_network(send, bot, method):
        if method.__api_method__ == "editMessageText" and not on_its_way.is_set():
            on_its_way.set()
            await arrives.wait()
        return await send(bot, method)

    world.route_to(0)
    studio.admin.press(studio.admin.find("Reject"))
    await on_its_way.wait()
    world.route_to(1)
    studio.owner.press(approve)
    await eventually(lambda: vera.saw("is confirmed"))
    await a_while()
    arrives.set()
    await world.settle()
    assert "Approved by Olga" in studio.card().text


@on_postgres
async def test_a_double_tap_posts_once_though_each_half_goes_to_another_worker(fleet):
    world, studio = await fleet(2)
    vera = await studio.confirmed()
    button, rung = vera.find("Add to calendar"), len(vera.sent)
    for worker in 0, 1:
        world.route_to(worker)
        await vera.tap(button)
    assert len(vera.sent) == rung + 1


@on_postgres
async def test_workers_send_each_notice_once_and_each_chats_in_order(fleet):
    world, _ = await fleet(3)
    studio = await world.studio(resources={f"r{n}": {"name": f"R{n}"} for n in range(9)})
    crowd = [await studio.visitor(f"V{n}") for n in range(9)]
    for visitor in crowd:
        await visitor.tap("Haircut", "10:00")
    with world.telegram.stall(studio.group):
        for visitor in crowd:
            visitor.user.share_contact(visitor.phone)
            await world.telegram.drained()
        for _ in range(3):  # longer than a lease, which the worker that holds it has to renew
            world.clock.moment += timedelta(seconds=4)
            await asyncio.gather(*(app.tick() for app in world.apps))
            await a_while()
    await world.settle()
    assert [next(v.user.first_name for v in crowd if v.user.first_name in card) for card in studio.group.sent] == [
        visitor.user.first_name for visitor in crowd
    ]
    assert [len(visitor.saw("Request received")) for visitor in crowd] == [1] * len(crowd)
    await check_books(world.db)


@on_postgres
async def test_workers_count_each_other_to_share_telegrams_limit(db):
    staying, leaving = Locks(db, by_webhook=True), Locks(db, by_webhook=True)
    assert [await staying.roll_call(), await leaving.roll_call(), await staying.roll_call()] == [1, 2, 2]
    await leaving.close()
    await a_while()
    assert await staying.roll_call() == 1
    await staying.close()
    alone, shared = TokenBucket(30), TokenBucket(30)
    shared.share(2)
    assert (await alone.allowance(), await shared.allowance()) == (6, 3)


async def test_the_sender_outlives_an_unexpected_error_which_health_and_metrics_show(fleet, caplog):
    world, studio = await fleet(1)
    health = f"{world.urls[0]}/healthz"
    world.telegram.fail(Failure.SERVER_ERROR, chat=studio.group)
    await studio.request()
    assert await fetch(health) == (200, "ok\n")
    async with world.db.writing() as connection:
        await connection.execute(text("UPDATE outbox SET topic = 'x' || topic"))
    world.clock.moment += timedelta(seconds=40)
    for _ in range(2):
        await world.app.tick()
        await a_while()
    assert await fetch(health) == (503, "notices are not being sent\n")
    metrics = await world.metrics()
    assert (metrics["outbox_due"], metrics["outbox_age_seconds"], metrics["sender_failures_total"]) == (1, 40, 2)
    assert metrics['telegram_calls_total{method="sendMessage",outcome="TelegramServerError"}'] == 1
    assert metrics['updates_total{outcome="handled"}'] == metrics["update_seconds_count"] == 4
    assert caplog.text.count("The sender failed") == 1

    async with world.db.writing() as connection:
        await connection.execute(text("UPDATE outbox SET topic = substr(topic, 2)"))
    await world.app.tick()
    await eventually(lambda: studio.group.sent)
    assert await fetch(health) == (200, "ok\n")


@either_way
async def test_a_flood_is_cut_short_and_answered_and_stops_nobody_else(fleet, workers):
    world, studio = await fleet(workers, Limit(burst=5, per_second=1))
    vera = await studio.visitor(language="ru")
    haircut = vera.find("Haircut")
    taps = [vera.press(haircut) for _ in range(120)]
    await world.settle()
    answers = [world.telegram.answers[tap["callback_query"]["id"]].text for tap in taps]
    assert ["Слишком быстро" in answer for answer in answers] == [False] * 4 + [True] * 116
    before = len(vera.sent)
    for _ in range(10):
        await vera.say("/start")
    assert ["Слишком много сообщений" in text for text in vera.sent[before:]] == [True]
    await studio.request("Kim")
    await world.app.chores()
    assert "Слишком быстро" in await vera.tap(haircut)
    await world.advance(seconds=2)
    await vera.tap(haircut, "11:00")
    assert await studio.active() == [("Kim", "10:00", "pending"), ("Vera", "11:00", "held")]


@on_postgres
async def test_when_polling_a_slow_update_holds_up_nobody_else_and_is_stored_before_it_is_acknowledged(world, studio):
    vera, other = await studio.request(), await world.studio()
    kim = world.person("Kim")
    async with world.db.writing() as connection:
        await connection.execute(freezing(studio))
        tap = studio.admin.press(studio.admin.find("Approve"))
        await eventually(lambda: world.app.replies.tasks)
        kim.user.say(f"/start {other.id}")
        await eventually(lambda: kim.sent, seconds=8)
        await world.telegram.drained()
        assert tap["update_id"] in [row.id for row in await rows(world.db, tables.inbox)]
    await world.settle()
    assert len(kim.sent) == len(vera.saw("is confirmed")) == 1


@on_both
async def test_what_is_no_history_is_pruned_once_nothing_can_need_it(world, studio, monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 2)
    db, start = world.db, world.clock.now()
    await studio.request()
    await studio.admin.tap("Reject", "Type a reason")
    await setup.invite_owner(db, SYSTEM, start)
    await new_studio.begin(db, Account(5), start, await setup.invite_owner(db, SYSTEM, start))

    async def left_after(**duration):
        world.clock.moment = start + timedelta(**duration)
        await world.app.chores()
        prompts = await rows(db, tables.prompts)
        return len(await rows(db, tables.idempotency_keys)), len(prompts), len(await rows(db, tables.invites))

    keys, *others = await left_after(hours=1)
    assert (keys > 2, others) == (True, [1, 2])
    assert (await left_after(days=7))[:2] == (keys, 1)
    async with db.writing() as connection:
        young = {"key": "k", "action": "a", "fingerprint": "", "result": {}, "at": world.clock.now()}
        await connection.execute(insert(tables.idempotency_keys), young)
    assert await left_after(days=8) == (1, 0, 1)
    assert await invites.answers_of(db, 5) == {}
    assert await left_after(days=40) == (0, 0, 0)
    assert len(await studio.bookings()) == 1


@on_postgres
async def test_a_screen_that_waited_in_one_worker_does_not_cover_the_card_that_another_has_drawn(fleet):
    world, studio = await fleet(2)
    await studio.request()
    approve = studio.admin.find("Approve")
    world.telegram.fail(Failure.FLOOD, "editMessageText", studio.group, retry_after=40)
    world.route_to(0)
    await studio.admin.tap("Reject")
    world.route_to(1)
    await studio.owner.tap(approve)
    world.clock.moment += timedelta(seconds=40)
    for app in reversed(world.apps):
        await app.tick()
        await app.settle()
    assert "Approved by Olga" in studio.card().text
