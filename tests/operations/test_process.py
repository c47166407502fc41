"""`slotkeeper run` as a real process: how it starts, refuses to start, and stops."""

import asyncio
import socket
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from bot.fake_telegram import Failure, Telegram
from core.access import SYSTEM
from core.studio.studio_file import read_document
from storage.actions import setup
from tests.support.workers import PUBLIC_URL, ROOT, ending, eventually, free_address, launcher
from tests.support.world import LOTUS


@pytest.fixture
async def telegram():
    async with Telegram() as double:
        yield double


@pytest.fixture
async def launch(telegram, database_url, tmp_path):
    async with launcher(telegram, database_url, tmp_path) as start:
        yield start


async def test_a_missing_token_is_one_line(launch):
    code, output = await ending(await launch("run", BOT_TOKEN=""))
    assert (code, output.count("\n")) == (1, 1)
    assert "BOT_TOKEN is not set" in output


async def test_a_wrong_token_is_one_line_that_does_not_repeat_it(launch):
    code, output = await ending(await launch("run", BOT_TOKEN="123456:" + "x" * 35))
    assert (code, output) == (1, "Telegram does not accept BOT_TOKEN. Copy it again from @BotFather.\n")


async def test_an_unreachable_database_is_one_line_without_its_password(launch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://lotus:hunter2@127.0.0.1:{deaf.getsockname()[1]}/lotus?sslmode=require"
        code, output = await ending(await launch("run", DATABASE_URL=url))
    assert (code, output.count("\n")) == (1, 1)
    assert "DATABASE_URL" in output
    assert "hunter2" not in output


async def test_a_bad_address_to_listen_on_is_one_line(launch):
    code, output = await ending(await launch("run", PUBLIC_URL=PUBLIC_URL, LISTEN="8080"))
    assert (code, output) == (1, "LISTEN: must be an address and a port, like 127.0.0.1:8080 or [::1]:8080\n")


async def test_a_busy_port_is_one_line_and_leaves_the_webhook_alone(launch, telegram):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        code, output = await ending(await launch("run", PUBLIC_URL=PUBLIC_URL, LISTEN=f"127.0.0.1:{port}"))
    assert (code, output) == (1, f"LISTEN: cannot listen on port {port} of 127.0.0.1: Address already in use\n")
    assert not telegram.webhook.url


async def test_a_public_url_that_telegram_refuses_ends_the_bot_with_its_reason(launch):
    code, output = await ending(await launch("run", PUBLIC_URL="https://booking.example:81", LISTEN=free_address()))
    assert code == 1
    assert output.splitlines()[-1].startswith("Telegram does not accept PUBLIC_URL: ")
    assert "only on ports" in output


async def test_a_second_poller_gives_way_and_says_why(launch, telegram):
    async def first_poller():
        while True:
            with suppress(Exception):
                await telegram.updates.poll(0, 100, 50)

    first = asyncio.create_task(first_poller())
    code, output = await ending(await launch("run"))
    first.cancel()
    assert code == 1
    assert output.splitlines()[-1].startswith("Another program is taking this bot's updates.")


async def test_the_bot_waits_for_telegram_sets_its_menus_and_finishes_its_work_on_sigterm(
    launch, telegram, db, tmp_path
):
    staffed = LOTUS | {"id": "lotus", "staff": [{"id": 1, "role": "owner"}]}
    for file in staffed, LOTUS | {"id": "birch"}:
        await setup.import_studio(db, SYSTEM, datetime.now(UTC), read_document(file))
    telegram.user(1, "Olga").chat.started = True
    vera = telegram.user(2, "Vera")
    telegram.fail(Failure.BAD_GATEWAY, "getMe")
    telegram.fail(Failure.DROP_BEFORE, "sendMessage")
    process = await launch("run")
    async with asyncio.timeout(90):
        while len(telegram.commands) < 7:  # noqa: ASYNC110 - the double signals no change of menu
            await asyncio.sleep(0.02)
        await eventually(lambda: list(tmp_path.glob("backups/test-*.bak")))
        with telegram.stall(vera.chat) as stall:
            vera.say("/start lotus")
            await stall.reached()
            process.terminate()
    code, output = await ending(process)

    assert code == 0
    assert "Lotus Studio" in vera.chat.sent[0]
    assert not telegram.updates.pending
    assert output.count("Telegram is not answering") == 1
    assert "birch: takes no requests" in output
    assert "lotus: takes no requests" not in output
    assert telegram.token.partition(":")[2] not in output
    assert "Vera" not in output
    menus = list(telegram.commands.values())
    assert {menu["my"] for menu in menus if "my" in menu} == {"My bookings", "Мои записи"}
    assert sum({"my", "requests"} <= set(menu) for menu in menus) == 1


@pytest.mark.parametrize("command", [("import", str(ROOT / "examples/lotus.toml")), ("invite",)])
async def test_commands_that_do_not_talk_to_telegram_do_not_load_aiogram(launch, command):
    code, output = await ending(await launch(*command, BOT_TOKEN="", PYTHONPROFILEIMPORTTIME="1"))
    assert code == 0
    assert "sqlalchemy" in output
    assert "aiogram" not in output
