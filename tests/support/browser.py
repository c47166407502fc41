"""The demo in a real Chromium, used as people use it: by what they read and tap."""

import os
import re
import shutil
import socket
from contextlib import asynccontextmanager
from datetime import date

from playwright.async_api import async_playwright, expect

from bot.demo.site import serve

MONDAY = date(2027, 1, 11)
WIDE, NARROW = {"width": 1280, "height": 712}, {"width": 375, "height": 740}
TIME = re.compile(r"^\d?\d:\d\d$")

expect.set_options(timeout=30_000)


def chromium():
    """The browser that CHROMIUM names, or else the one on PATH."""
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else ["chromium", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


@asynccontextmanager
async def open_browser():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=chromium())


@asynccontextmanager
async def open_demo(browser, **options):
    """The page of a fresh demo, on a Monday morning. It must end with no script error and nothing refused."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        options = {"viewport": WIDE} | options
        async with serve(listener, MONDAY) as show, await browser.new_context(**options) as context:
            page = await context.new_page()
            errors = []
            page.on("pageerror", lambda error: errors.append(error))
            page.on("console", lambda line: line.type == "error" and errors.append(line.text))
            page.on("request", lambda request: request.url.startswith(url) or errors.append(request.url))
            await page.goto(url)
            await expect(page.locator(".pane")).to_have_count(3)
            yield Demo(page, show)
            assert not errors, errors
            assert not show.stage.telegram.malformed, show.stage.telegram.malformed


class Demo:
    def __init__(self, page, show):
        self.page, self.show = page, show
        self.first, self.second, self.staff = (Pane(self, place) for place in range(3))

    async def click(self, target):
        """Click something that acts, and wait until the page shows all that came of it."""
        async with self.acting():
            await target.click()

    async def press(self, label):
        """Use one of the controls above the chats."""
        await self.click(self.page.locator(".top").get_by_role("button", name=label))

    @asynccontextmanager
    async def acting(self):
        async with self.page.expect_response(re.compile("/(act|restart)$")):
            yield
        since = self.show.stage.clock.now().timestamp()
        self.show.stage.telegram.changed(None)
        drawn = """async (since) => {
            const { demo } = await import("/page/demo.js");
            while (Date.parse(demo.frame.now) < since) await new Promise((wake) => setTimeout(wake, 10));
        }"""
        await self.page.evaluate(drawn, int(since * 1000))


class Pane:
    def __init__(self, demo, place):
        self.demo = demo
        self.root = demo.page.locator(".pane").nth(place)
        self.tab = demo.page.locator("#tabs button").nth(place)
        self.last = self.root.locator(".message").last
        self.toast = self.root.locator(".toast")

    def key(self, label):
        """The newest button with `label` in it."""
        return self.root.locator(".key:enabled", has_text=label).last

    async def tap(self, *labels):
        for label in labels:
            await self.demo.click(self.key(label))

    async def say(self, text):
        await self.root.locator("textarea").fill(text)
        async with self.demo.acting():
            await self.root.locator("textarea").press("Enter")

    async def attach(self, kind):
        await self.root.locator(".attach summary").click()
        await self.root.locator(f"[data-attach={kind}]").click()

    async def act_as(self, place, room="group"):
        await self.root.locator("select").select_option(index=place)
        await self.root.locator(f"[data-room={room}]").click()
