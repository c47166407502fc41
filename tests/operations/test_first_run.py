"""The commands that a newcomer meets first, run as real processes against the Bot API double."""

import asyncio
import os
import re
import stat
import sys
import termios
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.fake_telegram import Failure
from tests.settings.test_wizard import answer_everything

ROOT = Path(__file__).parents[2]


@pytest.fixture
def spawn(world, tmp_path):
    async def start(*arguments, stdin=asyncio.subprocess.DEVNULL, **more):
        env = {"PYTHONPATH": str(ROOT), "DATABASE_URL": world.database_url, "TELEGRAM_API_URL": world.telegram.url}
        pipes = {"stdin": stdin, "stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        command = (sys.executable, "-m", "bot", *arguments)
        # In a session of its own, it cannot reach the terminal that runs the tests.
        return await asyncio.create_subprocess_exec(
            *command, env=env | more, cwd=tmp_path, start_new_session=True, **pipes
        )

    return start


async def finished(starting):
    process = await starting
    output, _ = await process.communicate()
    return process.returncode, output.decode()


async def test_run_in_a_terminal_asks_for_the_token_and_keeps_it_private(world, spawn, tmp_path):
    await world.kill()
    env = tmp_path / ".env"
    env.write_text("BOT_TOKEN=\nOTHER=1")
    keyboard, terminal = os.openpty()
    process = await spawn("run", stdin=terminal)
    try:
        async with asyncio.timeout(30):
            output = await process.stdout.readuntil(b"hidden)")
            while termios.tcgetattr(terminal)[3] & termios.ECHO:  # noqa: ASYNC110 - hiding input drops what came before
                await asyncio.sleep(0.01)
            os.write(keyboard, f" {world.telegram.token}\n".encode())
            output += await process.stdout.readuntil(b"?start=")
    finally:
        process.kill()
        await process.wait()
        os.close(keyboard)
        os.close(terminal)
    assert b"BotFather" in output
    assert world.telegram.token.encode() not in output
    assert env.read_text().splitlines()[1:] == ["OTHER=1", f"BOT_TOKEN={world.telegram.token}"]
    assert stat.S_IMODE(env.stat().st_mode) == 0o600


async def test_a_studio_set_up_by_invitation_is_overwritten_only_by_force(world, spawn):
    world.clock.moment = datetime.now(UTC)  # as the commands have it
    _, output = await finished(spawn("invite", BOT_TOKEN=world.telegram.token))
    olga = world.person("Olga")
    await olga.say("/start " + re.search(rf"t\.me/{world.telegram.username}\?start=(\w+)", output)[1])
    await answer_everything(olga, "Lotus")

    example = str(ROOT / "examples/lotus.toml")
    code, output = await finished(spawn("import", example))
    assert code == 1
    assert 'name: now "Lotus", in the file "Lotus Studio"' in output
    assert (await finished(spawn("import", example, "--force")))[0] == 0

    _, output = await finished(spawn("invite", "lotus"))
    kim = world.person("Kim")
    await kim.say(output.splitlines()[-1])
    assert "Lotus Studio. Your role: Owner" in kim.text


async def test_an_invitation_is_a_command_to_send_when_the_bots_name_cannot_be_learnt(world, spawn):
    world.telegram.fail(Failure.DROP_BEFORE, "getMe")
    for token in (world.telegram.token, "123456:" + "x" * 35, "my bot"):
        code, output = await finished(spawn("invite", BOT_TOKEN=token))
        assert code == 0
        assert re.fullmatch(r"Whoever sends this to the bot .*\n/start \w+\n", output)
