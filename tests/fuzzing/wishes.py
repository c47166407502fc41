"""The reader of wishes, on the studio's clock and on a client's own."""

from datetime import timedelta
from functools import cache, partial
from zoneinfo import ZoneInfo

from bot import wish_facts
from core.wishes.context import Context
from core.wishes.leftovers import unread_words
from core.wishes.reader import read_message
from core.wishes.wish import Wish
from core.wishes.words import lexicon
from tests.fuzzing.inputs import any_text
from tests.fuzzing.trial import Parser
from tests.wishes.test_reader import messages

MESSAGES = [text for language in ("en", "ru") for text, _ in messages(language)]
HIRES = ["court 1 tomorrow at 7 for 2 hours", "padel в субботу в 18 на полтора часа", "friday 6pm 1h30"]
CLOCKS = ["friday 3pm New York time", "урок завтра в 15:00 по Москве", "tomorrow at 9 your time", "mon after 6 CET"]


@cache
def vocabularies():
    return [" ".join(phrase) for phrase in sorted(lexicon().phrases)], " ".join(MESSAGES + HIRES + CLOCKS).split()


def make(chance):
    return any_text(
        chance, chance.choice([MESSAGES, MESSAGES, MESSAGES, HIRES + CLOCKS]), chance.choice(vocabularies())
    )


def read(text, scene, zone=None):
    context = Context.of(scene.studio, scene.now, zone)
    found = read_message(text, context)
    if found:
        unread_words(text, context)
    return found


def check(found, scene):
    """A wish can be stored, shown and searched by."""
    now, zone = scene.now, scene.studio.zone
    for wish in (wish for reading in found for wish in (reading.wish, reading.about)):
        assert Wish.model_validate_json(wish.model_dump_json()) == wish
        assert wish.suits(now, zone) == (wish.distance(now, zone) == timedelta())
        assert bool(wish_facts.times(scene.words, wish)) == bool(wish.times)


WISHES = {
    "wish": Parser(make, read, check),
    "wish from the far east": Parser(make, partial(read, zone=ZoneInfo("Pacific/Kiritimati")), check),
    "wish from the far west": Parser(make, partial(read, zone=ZoneInfo("Pacific/Marquesas")), check),
}
