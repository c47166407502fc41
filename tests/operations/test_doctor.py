"""`slotkeeper doctor` passes a sound installation, and names each fault with its remedy."""

from datetime import timedelta

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from sqlalchemy import insert, select, update

from bot.cli.checks import examine
from bot.config import Settings
from bot.fake_telegram.failures import Failure
from storage.db import tables
from storage.db.schema import open_database
from storage.db.tables import bookings, claims, events, slots
from storage.maintenance import invariants
from tests.support import ledger
from tests.support.installation import import_lotus, slotkeeper
from tests.support.world import DAY, at, on_both


@pytest.fixture
def problems(world):
    """What the doctor finds wrong at the world's time, a line each."""

    async def find(**settings):
        usual = {"bot_token": world.telegram.token, "telegram_api_url": world.telegram.url, "public_url": None}
        config = Settings(_env_file=None, **usual | settings)
        findings = [finding async for finding in examine(world.db, config, world.clock.now())]
        assert world.telegram.token not in str(findings)
        return "\n".join(f"{found.subject}: {found.fact} {found.remedy}" for found in findings if found.remedy)

    return find


async def test_the_exit_code_tells_a_sound_installation_from_one_with_a_problem(world, studio):
    async def doctor(token):
        return await slotkeeper(world.database_url, "doctor", BOT_TOKEN=token, TELEGRAM_API_URL=world.telegram.url)

    sent = studio.owner.sent
    sound = await doctor(world.telegram.token)
    assert sound.exit_code == 0, sound.output
    assert [line.split()[0] for line in sound.stdout.splitlines()] == ["ok"] * 7
    assert studio.owner.sent == sent
    for token, cause in {"": "not set", "my bot": "not a token", "123456:" + "x" * 35: "does not accept"}.items():
        result = await doctor(token)
        assert (result.exit_code, result.stderr) == (1, "Problems found: 1.\n")
        assert cause in result.stdout
        assert "@BotFather" in result.stdout
        assert "xxx" not in result.output


async def test_an_outage_at_telegram_is_not_blamed_on_the_token_or_the_chats(world, studio, problems):
    outages = {
        Failure.BAD_GATEWAY: "JSONDecodeError",
        Failure.SERVER_ERROR: "HTTP 500",
        Failure.DROP_BEFORE: "ServerDisconnectedError",
        Failure.FLOOD: "HTTP 429",
    }
    for failure, kind in outages.items():
        for method in ("getMe", "getChat"):
            world.telegram.fail(failure, method, retry_after=600)
            assert (await problems()).startswith(f"telegram: No answer ({kind})")
    world.telegram.fail(Failure.FLOOD, "getChat", retry_after=1)
    assert await problems() == ""
    world.telegram.fail(Failure.FLOOD, "getChat", times=None, retry_after=1)
    assert (await problems()).startswith("telegram: No answer (HTTP 429)")


def server(answer):
    """A loopback server that gives `answer(request)` to every call."""

    async def handle(request):
        return answer(request)

    app = web.Application()
    app.router.add_post("/{bot}/{method}", handle)
    return TestServer(app)


@pytest.mark.parametrize(
    ("member", "open_to_all", "cause"),
    [
        ({"status": "administrator"}, False, ""),
        ({"status": "member"}, True, ""),
        ({"status": "member"}, False, "it may not send messages"),
        ({"status": "restricted", "can_send_messages": False}, True, "it may not send messages"),
        ({"status": "kicked"}, True, "it is not a member"),
    ],
)
async def test_rights_are_read_from_an_older_server_that_omits_fields(
    world, studio, problems, member, open_to_all, cause
):
    results = {
        "getMe": world.telegram.me,
        "getWebhookInfo": {"url": "", "has_custom_certificate": False, "pending_update_count": 0},
        "getChat": {"id": studio.group.id, "type": "group", "permissions": {"can_send_messages": open_to_all}},
        "getChatMember": {"user": world.telegram.me, **member},
    }
    async with server(
        lambda call: web.json_response({"ok": True, "result": results[call.match_info["method"]]})
    ) as old:
        found = await problems(telegram_api_url=str(old.make_url("")))
    assert found.partition("(")[2].partition(")")[0] == cause
    assert bool(found) == bool(cause)


@pytest.mark.parametrize(
    "answer",
    [
        lambda call: web.Response(status=404, text=f"Nothing at {call.path}"),
        lambda call: web.Response(status=307, headers={"Location": call.path}),
        lambda call: web.Response(body=b"\xff\xfe", content_type="text/plain", charset="utf-8"),
        lambda call: web.json_response([call.path]),
        lambda call: web.json_response({"ok": True}),
        lambda call: web.json_response({"ok": False}, status=503),
    ],
)
async def test_a_server_that_is_not_telegram_is_no_answer_and_the_token_is_not_repeated(problems, answer):
    async with server(answer) as other:
        assert (await problems(telegram_api_url=str(other.make_url("")))).startswith("telegram: No answer")


async def test_a_group_that_became_a_supergroup_is_named_in_telegrams_words(world, studio, problems):
    await world.kill()
    world.telegram.upgrade(studio.group.id)
    assert "(Bad Request: group chat was upgraded to a supergroup chat)" in await problems()


async def test_the_webhook_has_to_match_public_url_and_get_through(world, problems):
    await world.kill()
    hook, public = world.telegram.webhook, f"{world.telegram.url}/bookings"
    assert "None is set. Restart" in await problems(public_url=public)
    hook.url = f"{public}-old/{world.telegram.token}"
    assert "PUBLIC_URL is not set" in await problems()
    assert "not the one under PUBLIC_URL" in await problems(public_url=public)
    hook.url, hook.last_error = f"{public}/telegram", "Connection refused"
    assert await problems(public_url=public) == ""
    world.person("Vera").user.say("/start")
    assert "(1 waiting): Connection refused" in await problems(public_url=public)


async def test_an_older_servers_answers_about_the_bots_rights_are_understood(world, studio, problems):
    await world.kill()
    world.telegram.older_server = True
    studio.group.bot_status = "administrator"
    assert await problems() == ""
    studio.owner.user.restrict_bot(studio.group, "text")
    assert f"cannot write to group {studio.group.id}" in await problems()


async def test_a_desk_that_the_bot_cannot_write_to_is_named(world, studio, problems):
    solo = await world.studio(staff_chat=None)
    await world.studio(id="deserted", staff=[])
    await world.kill()
    studio.group.bot_status, solo.owner.chat.started = "kicked", False
    deserted, group, private = (await problems()).splitlines()
    assert "slotkeeper invite deserted" in deserted
    assert f"{studio.id}: the bot cannot write to group {studio.group.id} (Forbidden: bot was kicked" in group
    assert f"user {solo.owner.id}" in private
    assert "press Start" in private


@on_both
async def test_work_that_a_stopped_bot_has_left_undone_is_a_problem_until_it_is_done(world, studio, problems):
    await studio.confirmed("Vera", "10:00")
    assert await problems() == ""  # a reminder that is not due yet is not late
    await world.kill()
    world.clock.moment = at("12:00") + timedelta(days=7)
    outbox, deadlines = (await problems()).splitlines()
    waiting = [notice.due_at for notice in await ledger.rows(world.db, tables.outbox)]
    assert outbox.startswith(f"outbox: Overdue notices: {len(waiting)}, since {min(waiting):%F %R} UTC. Start")
    assert deadlines.startswith("deadlines: Overdue deadlines: 1, since 2027-01-1")
    await world.start()
    await world.advance(seconds=1)
    assert await problems() == ""


@on_both
async def test_each_invariant_passes_real_bookings_and_catches_its_own_fault(world, problems):
    studio = await world.studio(rules={"step": "30m"}, dates={str(DAY): "10:00-16:00"})
    vera = await studio.confirmed("Vera", "10:00")
    await vera.tap("Move", "10:30", "Confirm")  # overlaps what it replaces, as it may
    await studio.request("Kim", "11:30")
    await (await studio.confirmed("Lee", "14:00")).tap("Cancel", "Yes")
    await world.kill()
    assert await invariants.breaches(world.db) == []
    _, move, kim, lee = (await world.db.execute(select(bookings).order_by(bookings.c.id))).all()
    async with world.db.writing() as connection:
        guard = "DROP TRIGGER {}_on_update" if world.db.is_sqlite else "ALTER TABLE claims DROP CONSTRAINT {}"
        await connection.exec_driver_sql(guard.format("claims_never_overlap"))

    async def rules_broken_by(table, which, **values):
        before = (await world.db.execute(select(table).where(which))).one()
        async with world.db.writing() as connection:
            await connection.execute(update(table).where(which).values(values))
        found = [breach.rule for breach in await invariants.breaches(world.db)]
        async with world.db.writing() as connection:
            await connection.execute(update(table).where(which).values(before._asdict()))
        return found

    kims_claim, the_move = claims.c.slot == kim.slot, bookings.c.id == move.id
    unclaimed, unlogged = "a booking does not occupy what it needs", "the event log ends in another status"
    assert await rules_broken_by(claims, kims_claim, starts_at=at("11:29")) == ["a time is sold twice"]
    assert await rules_broken_by(claims, kims_claim, starts_at=at("09:00")) == ["a time is sold twice"]
    assert await rules_broken_by(claims, kims_claim, ends_at=kim.ends_at - timedelta(minutes=1)) == [unclaimed]
    assert await rules_broken_by(claims, kims_claim, resource="ann") == [unclaimed, "a time is occupied by no booking"]
    assert await rules_broken_by(bookings, the_move, resources=("anna", "hall")) == [unclaimed]
    assert await rules_broken_by(slots, slots.c.id == lee.slot, taken=1) == ["seats do not add up"]
    assert await rules_broken_by(bookings, the_move, replaces=None) == [
        "visits overlap, and neither is a move of the other"
    ]
    assert await rules_broken_by(bookings, the_move, status="confirmed") == [
        "a move is settled, yet the old booking stands",
        unlogged,
    ]
    async with world.db.writing() as connection:
        await connection.execute(
            insert(events).values(studio=studio.number, booking=kim.id, type="", at=at("10:00"), data={})
        )
    assert f"data: Found that {unlogged}: booking #{kim.id} of {studio.id}. Stop the bot" in await problems()


async def test_a_damaged_sqlite_file_is_reported(database_url, tmp_path):
    await import_lotus(database_url, tmp_path)
    async with open_database(database_url) as db, db.writing() as connection:
        await connection.exec_driver_sql("PRAGMA writable_schema = ON")
        await connection.exec_driver_sql("UPDATE sqlite_master SET sql = replace(sql, 'gs (client)', 'gs (name)')")
    result = await slotkeeper(database_url, "doctor")
    assert "SQLite finds its file damaged: row 1 missing from index bookings_by_client" in result.stdout
