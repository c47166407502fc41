"""Takes the pictures in docs/images from the demo. Run it with `make screenshots`."""

import asyncio
import sys
from pathlib import Path
from typing import NamedTuple

from tests.support.browser import NARROW, TIME, WIDE, chromium, open_browser, open_demo

IMAGES = Path(__file__).with_name("images")


class Typed(str):
    """A message, rather than a button's label."""


class Scene(NamedTuple):
    steps: list[tuple]
    """Each is a pane (first, second or staff) and what is tapped in it, or typed if it is `Typed` or a command.
    With `top` in place of a pane, it is controls to press. With `as`, it is whose private chat to open."""
    crop: str | None = None
    """A pane to show alone, or `picture` for the last one that staff were sent."""
    viewport: dict = WIDE


SCENES = {
    "demo": Scene(
        [
            ("first", Typed("a haircut with Boris on friday after 3?")),
            ("second", "Body", "Massage", "Tue 12", TIME, "📱"),
            ("staff", "Approve"),
        ]
    ),
    "demo-ru": Scene(
        [
            ("top", "Русский"),
            ("first", Typed("можно к Борису на стрижку в пятницу после трёх?")),
            ("second", "Тело", "Массаж", "Вт 12", TIME, "📱"),
            ("staff", "Подтвердить"),
        ]
    ),
    "demo-narrow": Scene([("first", "Hair", "Haircut", "Tue 12")], viewport=NARROW),
    "staff-card": Scene([("first", "Hair", "Haircut", "Tue 12", TIME, "📱")], "staff"),
    "staff-day": Scene([("staff", "/today 12 jan", "🖼 Day")], "picture"),
    "staff-sick-day": Scene([("staff", "/off", "Block time", "Anna", "Tomorrow")], "staff"),
    "staff-client": Scene([("as", "Adam"), ("staff", "/clients Priya")], "staff"),
    "staff-units": Scene([("as", "Rita"), ("staff", "/units")], "staff"),
}


async def shoot(name, scene):
    async with open_browser() as browser, open_demo(browser, viewport=scene.viewport, device_scale_factor=1.5) as demo:
        for where, *labels in scene.steps:
            for label in labels:
                if where == "top":
                    await demo.press(label)
                elif where == "as":
                    names = await demo.staff.root.locator("option").all_text_contents()
                    await demo.staff.act_as([label in name for name in names].index(True), "private")
                else:
                    pane = getattr(demo, where)
                    await (pane.say if isinstance(label, Typed) or str(label).startswith("/") else pane.tap)(label)
        if scene.crop == "picture":
            source = await demo.staff.last.locator("img").evaluate("image => image.src")
            (IMAGES / f"{name}.png").write_bytes(await (await demo.page.request.get(source)).body())
            return
        await demo.page.mouse.move(0, 0)
        await demo.page.evaluate("document.activeElement.blur()")
        await demo.page.locator(".toast").evaluate_all("toasts => toasts.forEach(toast => toast.remove())")
        await (getattr(demo, scene.crop).root if scene.crop else demo.page).screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    if not chromium():
        sys.exit("Install Chromium and an emoji font (chromium, fonts-noto-color-emoji), or set CHROMIUM to its path.")
    for name in sys.argv[1:] or SCENES:
        asyncio.run(shoot(name, SCENES[name]))
        sys.stdout.write(f"docs/images/{name}.png\n")
