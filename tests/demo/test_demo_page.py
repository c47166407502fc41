"""The demo's page, in Chromium."""

import os

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.browser import NARROW, TIME, chromium, open_browser, open_demo

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    """One for all the tests, each of which gets a profile of its own."""
    if not chromium():
        (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)("Chromium is not installed")
    async with open_browser() as running:
        yield running


async def test_visitors_book_staff_approve_and_a_reminder_arrives_as_the_hints_promise(browser):
    async with open_demo(browser) as demo:
        vera, tom, staff = demo.first, demo.second, demo.staff
        await vera.tap("Nails", "Manicure", "Tue 12")
        await tom.tap("Nails", "Manicure", "Tue 12")
        await expect(vera.root.locator(".message")).to_have_count(2)  # /start, and one screen edited in place
        time = await vera.key(TIME).inner_text()
        await vera.tap(time)
        await tom.tap(time)
        await expect(tom.root).to_contain_text("taken")
        await expect(tom.key(time)).to_have_count(0)

        await vera.tap("Share my phone")
        await expect(vera.root.locator(".keyboard .key")).to_have_count(0)
        await expect(staff.last).to_contain_text("Vera Lind · +44 20 7946 0123")
        await staff.act_as(3)
        await staff.tap("Approve")
        await demo.page.keyboard.press("Escape")
        await expect(vera.last).to_contain_text("Request received")
        await staff.act_as(1)
        await staff.tap("Approve")
        await expect(staff.toast).to_have_text("Approved by Adam")
        await expect(vera.last).to_contain_text("Your booking is confirmed")

        await vera.say("/start")
        await vera.tap("Body", "Yoga", "Tue 12", "1 seat", "Confirm")
        await tom.say("/start")
        await tom.tap("Body", "Yoga", "Calendar", "12×", "Waitlist", "Share my phone")
        await vera.tap("Cancel", "Yes")
        await expect(tom.last).to_contain_text("A time has come free")
        await tom.tap("Accept")

        await tom.say("/start")
        await tom.tap("Hair", "Haircut", TIME)
        await demo.press("+10 min")
        await expect(tom.last).to_contain_text("no longer holding")
        await demo.press("+1 day")
        await expect(vera.last).to_contain_text("A reminder of your visit")


async def test_a_flat_is_reserved_and_paid_for_and_an_agent_sees_only_his_own_clients(browser):
    async with open_demo(browser) as demo:
        tom, staff = demo.second, demo.staff
        await tom.say("/start riverside")
        await expect(tom.last).to_contain_text("Available: 6 of 12")
        await tom.tap("Flat 12", "Share my phone")
        await staff.act_as(4, "private")
        await staff.tap("Approve")
        await expect(tom.last).to_contain_text("Please pay £1,000")
        async with demo.acting():
            await tom.attach("sample")
        await staff.tap("Payment received")
        await expect(tom.last).to_contain_text("kept for you until")

        await staff.act_as(5, "private")
        await staff.say("/units")
        await expect(staff.last).to_contain_text("Flat 13 · £390,000 · booked · Freya Moss")
        await expect(staff.last).not_to_contain_text("Tom")


async def test_the_chats_behave_like_a_messenger_and_text_stays_text(browser):
    async with open_demo(browser) as demo:
        vera, tom, staff, page = demo.first, demo.second, demo.staff, demo.page
        markup = "<img src=x onerror=alert(1)> <b>&amp;"
        await vera.say(markup)
        await expect(vera.root.locator(".own .text").last).to_have_text(markup)
        chat = demo.show.stage.visitors[0].chat  # were the bot ever to forget to escape
        chat.messages[-1].html = '<img src=x><script>alert(1)</script> <a href="javascript:alert(1)">Tap</a>'
        demo.show.stage.telegram.changed(chat)
        await vera.last.get_by_role("link", name="Tap").click()
        await expect(page.get_by_role("dialog")).to_contain_text("This link leads out of the demo")
        await page.keyboard.press("Escape")
        await expect(vera.last.locator("img, script, [href]")).to_have_count(0)

        async with demo.acting():
            await vera.attach("sample")
        await expect(vera.root.locator(".own img")).to_have_js_property("naturalWidth", 480)
        async with page.expect_file_chooser() as choosing:
            await vera.attach("document")
        async with demo.acting():
            await (await choosing.value).set_files({"name": "счёт.txt", "mimeType": "text/plain", "buffer": b"paid"})
        async with page.expect_download() as downloading:
            await vera.root.get_by_text("счёт.txt").click()
        assert (await (await downloading.value).path()).read_bytes() == b"paid"

        await staff.tap("Reject", "Type a reason")
        await staff.say("Closed for painting")  # a reply, because the bot's question asks for one
        await expect(staff.root.locator(".own .quote")).to_contain_text("Slotkeeper")
        await expect(staff.last).to_contain_text("is rejected, with your reason")

        await staff.act_as(0, "private")
        await staff.root.locator(".commands summary").click()
        await demo.click(staff.root.locator(".commands").get_by_text("/requests"))
        await expect(staff.last).to_contain_text("Nothing is waiting")
        await staff.last.hover()
        await staff.last.get_by_label("Reply").click()
        await staff.say(f"See t.me/{demo.show.stage.telegram.username}?start=nowhere.")
        await expect(staff.root.locator(".own .quote")).to_contain_text("Nothing is waiting")
        await staff.root.get_by_text("?start=nowhere").click()
        await demo.click(page.get_by_role("button", name="Tom, visitor"))
        await expect(tom.last).to_contain_text("That link doesn’t work")


async def test_a_narrow_screen_in_russian_takes_a_booking_by_keyboard(browser):
    async with open_demo(browser, viewport=NARROW) as demo:
        vera, page = demo.first, demo.page

        async def choose(target):
            """Tab to it, backwards if it lies behind, and press Enter."""
            where = """(node) => node === document.activeElement ? null
                : node.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING"""
            for _ in range(40):
                if (behind := await target.evaluate(where)) is None:
                    async with demo.acting():
                        return await page.keyboard.press("Enter")
                await page.keyboard.press("Shift+Tab" if behind else "Tab")
            raise AssertionError(f"Tab does not reach {target}")

        await choose(page.get_by_role("button", name="Русский", exact=True))
        for label in "Волосы", "Стрижка", TIME, "📱":
            await choose(vera.key(label))
        await expect(vera.last).to_contain_text("Заявка получена")
        assert await page.evaluate("document.documentElement.scrollWidth") == NARROW["width"]

        await expect(demo.staff.root).to_be_hidden()
        await expect(demo.staff.tab).to_have_attribute("data-unread", "1")
        await demo.staff.tab.press("Enter")
        await choose(demo.staff.key("Подтвердить"))
        await expect(vera.tab).to_have_attribute("data-unread", "1")


async def test_a_new_owner_sets_a_studio_up_and_gets_a_request_in_the_group(browser):
    async with open_demo(browser) as demo:
        vera, olga, page = demo.first, demo.staff, demo.page
        await demo.press("Start as a new owner")
        await olga.say("Hello?")
        await demo.click(page.get_by_role("button", name="Open the owner’s link"))
        for answer in "Fern Spa", "Tokyo":
            await olga.say(answer)
        await olga.tap("Yes")
        for answer in "mon-sun 9-18", "Facial", "1h", "9000":
            await olga.say(answer)
        await expect(page.locator("#now")).to_contain_text("18:0")
        await olga.tap("Add me to a group")
        await expect(olga.last).to_contain_text("Requests for Fern Spa will arrive here")

        await olga.act_as(0, "private")
        await expect(olga.last.locator("img")).not_to_have_js_property("naturalWidth", 0)
        await olga.last.get_by_role("link").click()
        await demo.click(page.get_by_role("button", name="Vera, visitor"))
        await vera.tap(TIME, "Share my phone")
        await expect(olga.root.locator("[data-room=group]")).to_have_attribute("data-unread", "1")


async def test_albums_voice_notes_and_videos_are_sent_and_shown(browser):
    async with open_demo(browser) as demo:
        vera, page = demo.first, demo.page
        own = vera.root.locator(".own").last

        async def choose(kind, files):
            async with page.expect_file_chooser() as choosing:
                await vera.attach(kind)
            await (await choosing.value).set_files(files)

        picture = await page.screenshot(clip={"x": 0, "y": 0, "width": 300, "height": 200})
        photo = {"name": "page.png", "mimeType": "image/png", "buffer": picture}
        await choose("photo", [photo] * 11)
        await expect(vera.toast).to_contain_text("up to 10 photos")
        await vera.root.locator("textarea").fill("Like these")
        async with demo.acting():
            await choose("photo", [photo] * 3)
        await expect(own.locator("img")).to_have_count(3)
        await expect(own.locator("img").last).to_have_js_property("naturalWidth", 300)
        await expect(own.locator(".text")).to_have_text("Like these")

        user = demo.show.stage.visitors[0]
        user.say("This one", reply_to=[m for m in user.chat.messages if m.media_group_id and not m.from_bot][-1])
        await expect(own.locator(".quote")).to_contain_text("Like these")

        async with demo.acting():
            await vera.attach("voice")
        await expect(own.locator("audio")).to_have_js_property("duration", 3)
        async with demo.acting():
            await choose("video", {"name": "look.webm", "mimeType": "video/webm", "buffer": b"film"})
        source = await own.locator("video").get_attribute("src")
        assert await (await page.request.get(page.url + source.removeprefix("/"))).body() == b"film"


async def test_a_message_is_edited_in_place_and_the_draft_comes_back(browser):
    async with open_demo(browser) as demo:
        staff = demo.staff
        own, box = staff.root.locator(".own").last, staff.root.locator("textarea")
        await staff.say("Back at 2")
        await box.fill("A draft")
        await own.hover()
        await own.get_by_label("Edit").click()
        await expect(box).to_have_value("Back at 2")
        await box.press("Escape")
        await expect(box).to_have_value("A draft")
        await expect(own).not_to_contain_text("edited")

        await own.hover()
        await own.get_by_label("Edit").click()
        await staff.say("Back at 3")
        await expect(own.locator(".text")).to_have_text("Back at 3")
        await expect(own.locator("time")).to_contain_text("edited")
        await expect(staff.root).not_to_contain_text("Back at 2")
        await expect(box).to_have_value("A draft")
        await staff.act_as(1)
        await expect(staff.last).to_contain_text("Back at 3")
        await expect(staff.last.get_by_label("Edit")).to_have_count(0)


async def test_the_sample_export_comes_in_as_its_hint_promises(browser):
    async with open_demo(browser) as demo:
        await demo.staff.act_as(0, "private")
        async with demo.acting():
            await demo.staff.attach("diary")
        await demo.staff.tap("Add as a new service", "Apply")
        await expect(demo.staff.root).to_contain_text("Added: 3.")
        await expect(demo.staff.last).to_contain_text("export-to-fix.csv")
