"""A tutor in London, and her pupils abroad."""

import re

LESSON = {"name": "Lesson", "duration": "1h", "price": 30, "online": True, "link": "https://meet.example/{code}"}
TRIM = {"name": "Trim", "duration": "1h"}


async def school(world, lesson=(), **settings):
    return await world.studio(**{"services": {"lesson": LESSON | dict(lesson), "trim": TRIM}} | settings)


async def pupil(studio, city="Tokyo", name="Yuki", language="en"):
    """Someone who is looking at the lesson's times."""
    person = await studio.visitor(name, language)
    await person.tap("Lesson")
    await person.say(city)
    return person


async def booked(studio, time="19:00", name="Yuki", city="Tokyo"):
    person = await pupil(studio, city, name)
    await person.tap(time)
    await person.share_contact()
    await studio.admin.tap("Approve", near=name)
    return person


def link_in(text):
    return re.search(r"https://meet\.example/\w+", text)[0]
