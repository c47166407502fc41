"""The bot works with a self-hosted Bot API server: one that is older, or that keeps files on its disk."""

import os

import pytest
from aiogram.types import Document
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.chat.downloads import download
from bot.telegram.session import build_bot
from core.errors import Refusal, RefusalCode
from tests.settings.test_settings import own_file, send_file
from tests.support.installation import slotkeeper

TOKEN = "123456:" + "x" * 35


async def download_from(path):
    """From a server that gives this path for any file, says nothing of its size, and serves none."""

    async def get_file(_):
        return web.json_response(
            {"ok": True, "result": {"file_id": "a", "file_unique_id": "a", "file_path": str(path)}}
        )

    site = web.Application()
    site.router.add_post("/{bot}/getFile", get_file)
    async with TestServer(site) as server, build_bot(TOKEN, str(server.make_url(""))) as bot:
        try:
            return await download(Document(file_id="a", file_unique_id="a").as_(bot), limit=10)
        except Refusal as refusal:
            return refusal.code


async def test_a_studio_file_is_read_from_the_servers_disk(world, studio, tmp_path):
    text, owner = await own_file(studio), studio.owner.private
    world.telegram.local_files = tmp_path
    await send_file(owner, text.replace("12 Mill Lane", "1 High Street"))
    await owner.tap("Apply")
    assert (await studio.load()).address == "1 High Street"


@pytest.mark.parametrize("name", [TOKEN, TOKEN.replace(":", "~")])
async def test_only_a_small_plain_file_in_the_bots_own_folder_is_read(tmp_path, caplog, name):
    folder = tmp_path / name
    folder.mkdir()
    for path, text in {folder / "good": "good", folder / "large": "x" * 11, tmp_path / "other": "private"}.items():
        path.write_text(text)
    (folder / "link").symlink_to(tmp_path / "other")
    os.mkfifo(folder / "pipe")
    assert await download_from(folder / "good") == b"good"
    assert await download_from(folder / "large") is RefusalCode.FILE_TOO_BIG
    for path in (tmp_path / "other", folder / "../other", folder / "link", folder / "pipe", folder / "missing"):
        assert await download_from(path) is RefusalCode.FILE_OUT_OF_REACH
    assert "at the same path" in caplog.text
    assert "xxx" not in caplog.text


async def test_a_server_that_serves_no_files_is_told_to_run_with_local(caplog):
    assert await download_from("documents/file_1.toml") is RefusalCode.FILE_OUT_OF_REACH
    assert "--local" in caplog.text


@pytest.mark.parametrize("status", ["member", "administrator"])
async def test_doctor_passes_an_older_server(world, studio, status):
    world.telegram.older_server, studio.group.bot_status = True, status
    settings = {"BOT_TOKEN": world.telegram.token, "TELEGRAM_API_URL": world.telegram.url}
    result = await slotkeeper(world.database_url, "doctor", **settings)
    assert result.exit_code == 0, result.output
