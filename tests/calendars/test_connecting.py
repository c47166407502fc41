"""Staff connect a calendar in chat. Its address stays a secret, and leads nowhere but to the public internet.

Here 127.0.0.1 stands for that internet, and the rest of loopback for the bot's own network.
"""

import ssl
import subprocess
from contextlib import asynccontextmanager
from ipaddress import ip_address

import pytest
import tomlkit
from aiohttp import web

from bot.outside.fetch import Network
from core.errors import Refusal
from core.studio.outside import check_from_chat, holds_address, is_public, read_address
from core.studio.studio_file import document_of, write_file
from storage.actions import setup
from tests.calendars.outside import SECRET, busy, connected, offered, read, serving
from tests.support.world import LOTUS, on_both

TWO = LOTUS["resources"] | {"boris": {"name": "Boris"}}


@pytest.fixture(scope="session")
def tls(tmp_path_factory):
    """A server's context, and that of a client which believes it."""
    folder = tmp_path_factory.mktemp("tls")
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=calendar"
    command += " -addext subjectAltName=DNS:localhost,IP:127.0.0.2 -keyout key -out crt"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    server, client = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    server.load_cert_chain(folder / "crt", folder / "key")
    client.load_verify_locations(folder / "crt")
    return server, client


@pytest.fixture
async def public(world, tls):
    world.app.calendars.network = Network(lambda address: str(address) == "127.0.0.1", tls[1])
    async with serving(tls=tls[0]) as feed:
        feed.url = f"https://localhost:{feed.port}/anna%40mail.example/{SECRET}/basic.ics"
        feed.holds(busy("1000", "1100"), busy("1300", "1400"))
        yield feed


async def paste(person, text):
    await person.say(text)
    await read(person.world)


def is_anywhere(world):
    """Whether the secret stands in any chat."""
    chats = world.telegram.chats.values()
    return any(SECRET in (message.text or "") for chat in chats for message in chat.messages)


async def send_file(studio, addresses):
    document = document_of(await studio.load())
    document["resources"]["anna"]["calendars"] = addresses
    owner = studio.owner.private
    await owner.does(owner.user.send_document("lotus.toml", tomlkit.dumps(document).encode()))
    return owner


@on_both
async def test_a_solo_master_pastes_an_address_and_hears_what_was_found(world, studio, public):
    olga = studio.owner.private
    await olga.say("/calendar")
    assert "Secret address in iCal format" in olga.text
    await paste(olga, f"here: {public.url.replace('https', 'webcal')}.")
    assert "Found 2 busy times in the next 60 days" in olga.text
    assert "Thu 14 Jan, 13:00–14:00" in olga.text
    assert public.requests == [f"/anna%40mail.example/{SECRET}/basic.ics"]
    assert await offered(studio) == [11, 12, 14]
    assert not is_anywhere(world)
    public.holds()
    await olga.tap("Outside calendars", "Read now")
    await read(world)
    assert "Found no busy time" in olga.text
    await olga.tap("Disconnect", "Yes")
    assert (await studio.load()).calendars == ()


async def test_a_specialist_need_only_paste_and_her_calendar_leaves_with_her(world, public):
    studio = await world.studio(resources=TWO, language="ru")
    anna = world.person("Анна", "ru")
    studio.file["staff"].append({"id": anna.id, "role": "specialist", "resource": "anna"})
    await studio.save()
    await paste(anna, public.url)
    await paste(anna, public.url)
    assert "На 60 дней вперёд найдено 2 занятых промежутка" in anna.text
    assert [each.resource for each in (await studio.load()).calendars] == ["anna"]
    public.answer = lambda: web.Response(status=500)
    for minutes in 5, 60:
        await read(world, minutes=minutes)
    assert "Его сервер отвечает ошибкой" in anna.text
    assert not studio.owner.private.saw("⚠️")
    studio.file["staff"].pop()
    await studio.save()
    assert (await studio.load()).calendars == ()


async def test_an_owner_of_several_says_whose_it_is_in_calendar_or_in_settings(world, public):
    studio = await world.studio(resources=TWO)
    olga, world.app.dispatcher["public_url"] = studio.owner.private, "https://bot.example"
    await paste(olga, public.url)
    assert "paste it again" in olga.text
    assert not public.requests
    await olga.say("/calendar")
    await olga.tap("Take busy time", "Boris")
    await paste(olga, public.url)
    await olga.say("/settings")
    await olga.tap("Specialists", "Anna", "Outside calendars")
    await paste(olga, public.url.replace("basic.ics", "feed"))
    assert [each.resource for each in (await studio.load()).calendars] == ["boris", "anna"]
    assert not is_anywhere(world)


async def test_an_address_from_a_client_in_the_group_or_in_an_answer_goes_nowhere(world, studio, public):
    vera, olga = await studio.request(), studio.owner.private
    studio.group.bot_status = "administrator"
    await studio.owner.reply(public.url)
    assert "Reset it" in studio.owner.text
    await olga.say("/clients Vera")
    await olga.tap("Write")
    await paste(olga, public.url)
    assert "haven’t kept it or passed it on" in olga.text
    assert not is_anywhere(world)
    await paste(vera, f"My diary is {public.url}")
    assert "haven’t kept your message or passed it on" in vera.text
    assert not studio.owner.saw(SECRET) + public.requests
    assert (await studio.load()).calendars == ()


@asynccontextmanager
async def refused(studio, cause):
    yield studio.owner.private
    assert cause in studio.owner.private.text
    assert (await studio.load()).calendars == ()
    assert not is_anywhere(studio.world)


async def test_an_address_from_a_chat_never_reaches_the_bots_own_network(world, studio, public, feed, tls, caplog):
    def redirect(to):
        public.answer = lambda: web.Response(status=302, headers={"Location": to})

    async with serving("127.0.0.2", tls[0]) as inner:
        async with refused(studio, "has to begin with https://") as olga:
            await paste(olga, feed.url)
        async with refused(studio, "has to be on the public internet"):
            await paste(olga, inner.url)
        async with refused(studio, "leads to a private network"):
            redirect(inner.url)
            await paste(olga, public.url)
        async with refused(studio, "isn’t https"):
            redirect(feed.url)
            await paste(olga, public.url)
        async with refused(studio, "leads to a private network"):  # by its name, under the bot's own idea of public
            world.app.calendars.network = Network(tls=tls[1])
            await paste(olga, public.url)
    assert (inner.requests, feed.requests, len(public.requests)) == ([], [], 2)
    assert SECRET not in caplog.text


async def test_the_guard_holds_at_every_later_reading_and_no_proxy_gets_round_it(
    world, studio, public, feed, tls, monkeypatch
):
    monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{feed.port}")
    async with serving(tls=tls[0]) as moved, serving("127.0.0.2", tls[0]) as inner:
        moved.holds(busy("1000", "1400"))
        public.answer = lambda: web.Response(status=301, headers={"Location": f"https://localhost:{moved.port}/new"})
        await paste(studio.owner.private, public.url)
        moved.answer = lambda: web.Response(status=307, headers={"Location": inner.url})
        await read(world, minutes=5)
    assert (len(moved.requests), inner.requests) == (2, [])
    assert await offered(studio) == [14]


async def test_a_certificate_that_nobody_vouches_for_is_refused(world, studio, public):
    world.app.calendars.network = Network(world.app.calendars.network.is_public)
    async with refused(studio, "certificate") as olga:
        await paste(olga, public.url)


async def test_a_file_from_a_chat_is_under_the_same_guard_and_one_sent_to_a_chat_has_no_address(world, feed, public):
    studio = await connected(world, feed)
    olga = await send_file(studio, [feed.url, f"{feed.url}?other"])
    assert "resources.anna.calendars[2]: A calendar’s address has to begin with https://" in olga.text
    await send_file(studio, [feed.url, public.url])
    assert "Anna · outside calendars: 1 to connect, 0 to disconnect" in olga.text
    assert not [message for message in olga.chat.messages if message.file]
    await olga.tap("Apply")
    await read(world)
    assert "Found 2 busy times" in olga.text
    assert [each.from_chat for each in (await studio.load()).calendars] == [False, True]
    await olga.say("/settings")
    await olga.tap("More", "file")
    assert b"calendars" not in olga.last.file.data
    assert not is_anywhere(world)


async def test_the_operators_file_neither_shows_nor_silently_drops_what_was_connected_in_chat(world, feed, public):
    studio = await connected(world, feed)
    await paste(studio.owner.private, public.url)
    assert "calendars" not in write_file(await studio.load())
    with pytest.raises(setup.WouldUndo) as undo:
        await studio.save()
    assert [(edit.before, edit.after) for edit in undo.value.edits] == [([1, 2], [1])]


async def test_a_sixth_calendar_is_refused(world, feed, public):
    studio = await world.studio(
        resources={"anna": {"name": "Anna", "calendars": [f"{feed.url}?{n}" for n in range(5)]}}
    )
    await studio.owner.private.say(public.url)
    assert "can have 5 calendars" in studio.owner.private.text


@pytest.mark.parametrize(
    "address",
    [
        *("0.0.0.0", "10.1.2.3", "100.64.0.1", "127.0.0.1", "169.254.169.254", "172.16.0.1", "192.168.1.1"),
        *("192.0.0.192", "198.18.0.1", "168.63.129.16", "224.0.0.1", "255.255.255.255"),
        *("::", "::1", "fe80::1", "fd00::1", "fec0::1", "ff0e::1", "::10.0.0.1", "::ffff:10.0.0.1"),
        *("64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::", "2001::1", "2001:db8::1"),
    ],
)
def test_what_is_not_public_is_known_in_every_spelling(address):
    """Nothing is connected to: these only classify."""
    assert not is_public(ip_address(address))
    with pytest.raises(Refusal, match="calendar_not_public"):
        check_from_chat(f"https://[{address}]/a.ics" if ":" in address else f"https://user@{address}:8443/a.ics")


@pytest.mark.parametrize("address", ["8.8.8.8", "2a00:1450::1", "::ffff:8.8.8.8", "64:ff9b::8.8.8.8"])
def test_what_is_public_passes(address):
    assert is_public(ip_address(address))


def test_each_providers_address_is_recognised_and_other_links_are_not():
    for address in (
        "https://calendar.google.com/calendar/ical/a%40b.example/private-1/basic.ics",
        "webcal://p01-caldav.icloud.com/published/2/abc",
        "https://p01-caldav.icloud.com/published/2/abc",
        "https://outlook.office365.com/owa/calendar/a/b/calendar.ics",
        "https://calendar.yandex.ru/export/ics.xml?private_token=abc",
    ):
        assert holds_address(f"Mine ({address}).")
        assert read_address(address).startswith("https://")
    assert not holds_address("See https://physics.example/topics and https://meet.example/abc")


@on_both
async def test_a_specialist_who_gets_another_id_keeps_her_calendar_and_its_busy_time(world, public):
    studio = await world.studio()
    anna = await studio.hire("Anna", "specialist", "anna")
    public.holds(busy("1000", "1100"))
    await paste(anna.private, public.url)
    studio.file["resources"] = {"anna-k": {"name": "Anna"}}
    studio.file["staff"][-1]["resource"] = "anna-k"
    await studio.save()
    assert [each.resource for each in (await studio.load()).calendars] == ["anna-k"]
    assert await offered(studio) == [11, 12, 13, 14]
