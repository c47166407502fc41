"""Calls reach Telegram through HTTPS_PROXY, and an upload has the time that it needs."""

import asyncio
import base64
import ssl
import subprocess
from contextlib import closing, suppress

import pytest
from aiogram.exceptions import TelegramNetworkError
from aiogram.types import BufferedInputFile, Document, InputMediaDocument
from yarl import URL

from bot.chat.downloads import download
from bot.config import CannotRun, Settings
from bot.fake_telegram import Telegram
from bot.telegram.session import Session, build_bot, proxy_for
from tests.support.installation import slotkeeper
from tests.support.workers import ending, eventually, launcher

API = "http://bot-api.test"
"""A name that only the proxy knows."""
LOGIN = base64.b64encode(b"lotus:hunter/2")


class Proxy:
    """An HTTP proxy that wants a password, and takes every name to the double. In a tunnel it plays the TLS server."""

    def __init__(self, telegram):
        self.target, self.tls = URL(telegram.url), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.refusal = b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n"

    def url(self, password="hunter%2F2"):
        return f"http://lotus:{password}@127.0.0.1:{self.port}"

    async def serve(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        if LOGIN not in head:
            writer.write(self.refusal)
            return writer.close()
        far_reader, far_writer = await asyncio.open_connection(self.target.host, self.target.port)
        if head.startswith(b"CONNECT bot-api.test:443"):
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            with suppress(OSError):  # a client that does not trust the certificate hangs up
                await writer.start_tls(self.tls)
        else:
            far_writer.write(head)
        return await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))


async def pipe(reader, writer):
    with suppress(OSError), closing(writer):
        while data := await reader.read(65536):
            writer.write(data)


@pytest.fixture
async def telegram():
    async with Telegram() as double:
        yield double


@pytest.fixture
async def proxy(telegram):
    proxy = Proxy(telegram)
    server = await asyncio.start_server(proxy.serve, "127.0.0.1", 0)
    proxy.port = server.sockets[0].getsockname()[1]
    yield proxy
    server.close()


def chosen(proxy, api=API, no_proxy=""):
    return proxy_for(Settings(_env_file=None, https_proxy=proxy, telegram_api_url=api, no_proxy=no_proxy))


async def test_the_bot_and_its_commands_go_through_the_proxy(telegram, proxy, database_url, tmp_path):
    settings = {"BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": API, "HTTPS_PROXY": proxy.url()}
    assert (await slotkeeper(database_url, "doctor", **settings)).exit_code == 0
    link = (await slotkeeper(database_url, "invite", **settings)).stdout
    assert telegram.username in link
    olga = telegram.user(1, "Olga")
    olga.say(f"/start {link.strip().rpartition('=')[2]}")
    async with launcher(telegram, database_url, tmp_path) as launch:
        bot = await launch("run", **settings)
        await eventually(lambda: olga.chat.sent)
        bot.terminate()
        code, output = await ending(bot)
    assert code == 0
    assert "hunter" not in output


async def test_an_upload_and_a_download_go_through_a_tunnel(telegram, proxy, tmp_path):
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=api"
    command += " -addext subjectAltName=DNS:bot-api.test -keyout api.key -out api.crt"
    await asyncio.to_thread(subprocess.run, command.split(), cwd=tmp_path, check=True, capture_output=True)
    proxy.tls.load_cert_chain(tmp_path / "api.crt", tmp_path / "api.key")
    telegram.user(1, "Olga").say("/start")
    async with build_bot(telegram.token, "https://bot-api.test", chosen(proxy.url())) as bot:
        with pytest.raises(TelegramNetworkError, match="certificate"):
            await bot.get_me()
        bot.session._connector_init["ssl"].load_verify_locations(tmp_path / "api.crt")
        await bot.send_document(1, BufferedInputFile(b"diary", "diary.csv"))
        chat = telegram.chat(1)
        sent = Document.model_validate(chat.describe_message(chat.messages[-1])["document"]).as_(bot)
        assert await download(sent, 100) == b"diary"


@pytest.mark.parametrize(("answer", "said"), [(None, "HTTPS_PROXY answered with HTTP 407"), (b"\5\0\r\n\r\n", "used")])
async def test_a_proxys_refusal_is_told_without_its_password(telegram, proxy, answer, said):
    proxy.refusal = answer or proxy.refusal
    async with build_bot(telegram.token, "https://bot-api.test", chosen(proxy.url("hunter3"))) as bot:
        with pytest.raises(TelegramNetworkError, match=said) as refused:
            await bot.get_me()
    assert "hunter3" not in str(refused.value)


@pytest.mark.parametrize(
    ("api", "no_proxy", "direct"),
    [
        (None, "", False),
        (None, "example.test, .telegram.org", True),
        (API, "*", True),
        (API, "api.test", False),
        (f"{API}:8081", "bot-api.test:8081", True),
        ("http://localhost:8081", "", True),
        ("http://127.0.0.2:8081", "", True),
        ("http://[::1]:8081", "", True),
    ],
)
def test_loopback_and_what_no_proxy_lists_stay_direct(api, no_proxy, direct):
    assert chosen("proxy.test:3128", api, no_proxy) == (None if direct else URL("http://proxy.test:3128"))


@pytest.mark.parametrize(
    "text", ["socks5://u:hunter@p.test", "ftp://p.test", "http://u:hunter/2@p.test", "http://", "u:hunterя@p.test"]
)
def test_a_proxy_that_cannot_be_used_is_refused_by_name_where_it_would_be_used(text):
    with pytest.raises(CannotRun, match="HTTPS_PROXY") as refused:
        chosen(text)
    assert "hunter" not in str(refused.value)
    assert chosen(text, "http://localhost:8081") is None


async def test_each_command_names_a_proxy_that_cannot_be_used(telegram, database_url, tmp_path):
    settings = {"BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": API, "HTTPS_PROXY": "socks5://127.0.0.1"}
    for command, code in (("doctor", 1), ("invite", 0)):
        result = await slotkeeper(database_url, command, **settings)
        assert (result.exit_code, "HTTPS_PROXY: a SOCKS" in result.output) == (code, True)
    async with launcher(telegram, database_url, tmp_path) as launch:
        code, output = await ending(await launch("run", **settings))
    assert (code, output.partition(":")[0]) == (1, "HTTPS_PROXY")


@pytest.mark.parametrize("album", [False, True])
async def test_an_upload_outlasts_a_delay_that_a_message_gives_up_on(telegram, album):
    olga, file = telegram.user(1, "Olga"), BufferedInputFile(bytes(3_000_000), "diary.csv")
    olga.say("/start")
    async with build_bot(telegram.token, telegram.url) as bot:
        bot.session = Session(telegram.url, None, seconds=1)
        sending = bot.send_media_group(1, [InputMediaDocument(media=file)] * 2) if album else bot.send_document(1, file)
        with telegram.stall(olga.chat) as stall:
            upload = asyncio.create_task(sending)
            await stall.reached()
            with pytest.raises(TelegramNetworkError, match="timeout"):
                await bot.send_message(1, "Hello")
        assert await upload
