"""Takes one booking, from /start to approval, and opens the demo, with the `slotkeeper` beside this Python."""

import asyncio
import json
import os
import re
import sys
import tempfile
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from pathlib import Path

from aiohttp import ClientSession

from bot.fake_telegram import Button, Chat, Message, Telegram, User

PATIENCE = 60  # seconds for any one step
OWNER = 1001
STAFF_CHAT = -1001234567890
PHONE = "+442079460123"
STUDIO = f"""
id = "lotus"
name = "Lotus Studio"
timezone = "Europe/London"
country = "GB"
currency = "GBP"
staff_chat = {STAFF_CHAT}
staff = [{{ id = {OWNER}, role = "owner" }}]
hours = {{ mon-sun = "09:00-18:00" }}

[resources.anna]
name = "Anna"

[services.haircut]
name = "Haircut"
duration = "45m"
price = 35

# A lone service would be chosen without a tap.
[services.colour]
name = "Colour"
duration = "2h"
"""


async def launch(telegram: Telegram, folder: Path, *arguments: str, stdout: int | None = None) -> Process:
    settings = {"PATH": os.defpath, "BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url}
    program = Path(sys.executable).with_name("slotkeeper")
    return await asyncio.create_subprocess_exec(program, *arguments, cwd=folder, env=settings, stdout=stdout)


async def command(telegram: Telegram, folder: Path, *arguments: str) -> bytes:
    process = await launch(telegram, folder, *arguments, stdout=PIPE)
    output, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
    assert process.returncode == 0, f"slotkeeper {arguments[0]} exited with {process.returncode}"
    return output


async def expect(telegram: Telegram, chat: Chat, what: str, condition: Callable[[], object]) -> None:
    try:
        await asyncio.wait_for(telegram.until(condition), PATIENCE)
    except TimeoutError:
        raise AssertionError(f"No {what} in {chat.messages}. Refused: {telegram.malformed}") from None


async def tap(user: User, chat: Chat, pattern: str) -> None:
    def matches() -> list[tuple[Message, Button]]:
        buttons = [(message, button) for message in chat.messages for row in message.buttons for button in row]
        return [(message, button) for message, button in buttons if button.data and re.search(pattern, button.text)]

    await expect(user.telegram, chat, f"button {pattern}", matches)
    user.press(*matches()[-1])  # of the times, the latest: the first may fall inside the notice as we go


async def book(telegram: Telegram) -> None:
    vera, owner, staff = telegram.user(1, "Vera"), telegram.user(OWNER, "Olga"), telegram.chat(STAFF_CHAT)
    vera.say("/start")
    await tap(vera, vera.chat, "Haircut")
    await tap(vera, vera.chat, r"\d\d:\d\d")
    await expect(telegram, vera.chat, "request for a contact", lambda: vera.chat.reply_keyboard)
    vera.share_contact(PHONE)
    await tap(owner, staff, "Approve")
    await expect(telegram, vera.chat, "confirmation", lambda: "confirmed" in " ".join(vera.chat.shown).lower())


async def open_demo(telegram: Telegram, folder: Path) -> None:
    """Its samples and its page are data files, which a wheel loses more easily than code."""
    demo = await launch(telegram, folder, "demo", "--port", "0", stdout=PIPE)
    try:
        async with asyncio.timeout(PATIENCE), ClientSession(raise_for_status=True) as session:
            while not (url := re.search(r"http://\S+", (await demo.stdout.readline()).decode())):
                assert not demo.stdout.at_eof(), "slotkeeper demo printed no address"
            page = await (await session.get(url[0])).text()
            for path in re.findall(r'"/(page/[^"]+)"', page):
                await (await session.get(url[0] + path)).read()
    finally:
        if demo.returncode is None:
            demo.terminate()
        await demo.wait()
    assert demo.returncode == 0, f"slotkeeper demo exited with {demo.returncode}"


async def main(folder: Path) -> None:
    async with Telegram() as telegram:
        telegram.group(STAFF_CHAT)
        telegram.chat(OWNER).started = True
        await open_demo(telegram, folder)
        await command(telegram, folder, "import", "lotus.toml")
        bot = await launch(telegram, folder, "run")
        try:
            await book(telegram)
            bot.terminate()
            await asyncio.wait_for(bot.wait(), PATIENCE)
        finally:
            if bot.returncode is None:
                bot.kill()
                await bot.wait()
        assert bot.returncode == 0, f"slotkeeper run exited with {bot.returncode}"
        bookings = json.loads(await command(telegram, folder, "bookings", "lotus", "--json"))
    assert [(booking["status"], booking["phone"]) for booking in bookings] == [("confirmed", PHONE)], bookings
    assert not telegram.malformed, telegram.malformed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "lotus.toml").write_text(STUDIO)
        asyncio.run(main(Path(scratch)))
    sys.stdout.write("The installed wheel served the demo and took a booking.\n")
