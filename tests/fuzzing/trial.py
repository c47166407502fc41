"""Tries a parser on seeded inputs, and tells what came of them."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from bot.chat.settings.screens.values import mistake
from bot.i18n import LANGUAGES, Words
from bot.imports.wording import say
from core.errors import Refusal
from core.exchange.spreadsheets.problems import Problem
from core.studio.mistakes import BadStudioFile
from core.studio.model import Studio
from tests.support.world import LOTUS


@dataclass(frozen=True)
class Scene:
    """Where and when an input is read."""

    studio: Studio = field(repr=False)
    now: datetime
    words: Words = field(repr=False)

    @property
    def today(self):
        return self.now.date()


@dataclass(frozen=True)
class Parser:
    make: Callable
    """Gives an input, from a `Random`."""
    read: Callable
    """Gives what an input says in a scene, or something false where it says nothing."""
    check: Callable | None = None
    """Asserts what must hold of that, such as that it reads back."""
    seconds: float = 0.1
    """The most CPU time that one input may take."""


@dataclass
class Outcome:
    read: int = 0
    refused: int = 0
    faults: list = field(default_factory=list)
    """Each as its input, its scene and the exception."""
    slowest: tuple = (0.0, "")
    """The seconds, and the input."""


@cache
def scenes():
    """An ordinary day, the eves of both changes of the clocks, a leap day, a year's last minute, and odd offsets."""
    places = [
        ("2027-01-12 09:00", "Europe/London", "GB", "en", {"mon-sat": "09:00-13:00, 14:00-20:00"}),
        ("2027-03-27 23:30", "Europe/London", None, "en", {"mon-sun": "00:00-24:00"}),
        ("2027-11-06 12:00", "America/New_York", "US", "en", {"fri-sat": "20:00-02:00"}),
        ("2028-02-29 00:00", "Europe/Moscow", "RU", "ru", {"mon-fri": "10:00-22:00"}),
        ("2027-12-31 23:59", "Asia/Kathmandu", "NP", "ru", {"sun": "06:00-12:00"}),
        ("2027-09-04 18:00", "America/Santiago", "CL", "en", {"mon-sun": "08:00-24:00"}),
    ]
    resources = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}, "one": {"name": "Court 1", "kind": "room"}}
    services = LOTUS["services"] | {
        "lesson": {"name": "Урок", "duration": "1h", "online": True},
        "padel": {"name": "Padel", "duration": "1h", "lengths": ["90m", "2h"], "needs": [["one"]]},
    }
    found = []
    for now, zone, country, language, hours in places:
        own = {"timezone": zone, "country": country, "hours": hours, "resources": resources, "services": services}
        studio = Studio.model_validate(LOTUS | {"id": "lotus", "number": 1, "revision": ""} | own)
        found.append(Scene(studio, datetime.fromisoformat(now).replace(tzinfo=ZoneInfo(zone)), Words(language, studio)))
    return found


def try_out(parser, seed, inputs):
    chance, outcome = random.Random(seed), Outcome()
    for _ in range(inputs):
        given, scene = parser.make(chance), chance.choice(scenes())
        try:
            value, refusal, seconds = _timed(parser, given, scene)
            if seconds > outcome.slowest[0]:  # it may have been the first to need a table, or met the collector
                seconds = min(seconds, _timed(parser, given, scene)[2])
            if seconds > outcome.slowest[0]:
                outcome.slowest = seconds, given
            if refusal:
                check_words(refusal, scene)
            elif value and parser.check:
                parser.check(value, scene)
        except Exception as fault:
            outcome.faults.append((given, scene, fault))
        else:
            outcome.read += bool(value)
            outcome.refused += not value
    return outcome


def check_words(refusal, scene):
    """Each language has its own words for it."""
    said = set()
    for words in (Words(language, scene.studio) for language in LANGUAGES):
        match refusal:
            case Refusal():
                assert refusal.code.is_about_typing
                said.add(words.refusal(refusal))
            case Problem():
                said.add(say(words, refusal))
            case BadStudioFile():
                said.add("".join(mistake(words, each) for each in refusal.mistakes))
    assert len(said) == len(LANGUAGES)


def _timed(parser, given, scene):
    start, value, refusal = time.process_time(), None, None
    try:
        value = parser.read(given, scene)
    except (Refusal, Problem, BadStudioFile) as caught:
        refusal = caught
    return value, refusal, time.process_time() - start
