"""A message is read as its writer meant it, or not at all."""

import random
import sys
from pathlib import Path

import pytest

from core.wishes.names import Names
from core.wishes.reader import Intent, read_message
from core.wishes.words import lexicon
from tests.wishes.notation import NOW, ZONE, salon, understood


def messages(language):
    lines = Path(__file__).with_name(f"messages_{language}.txt").read_text("utf-8").splitlines()
    return [line.split(" => ") for line in lines if not line.startswith("#")]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_messages_are_read_as_they_are_meant(language):
    context = salon(language)
    misread = {text: got for text, meant in messages(language) if (got := understood(text, context)) != meant}
    assert misread == {}


@pytest.mark.parametrize(
    ("text", "opens", "closes", "meant"),
    [
        ("tomorrow at 7", 7, 15, "10 @7"),
        ("tomorrow at 7", 12, 22, "10 @19"),
        ("tomorrow at 7", 7, 22, "10 @7 | 10 @19"),
        ("tomorrow after 8", 8, 22, "10 20-24"),
        ("tomorrow at 7 am", 12, 22, "10 @7"),
        ("tomorrow at 3", 9, 13, "10 @15"),
    ],
)
def test_a_bare_hour_is_read_by_the_opening_hours(text, opens, closes, meant):
    assert understood(text, salon(opens=opens, closes=closes)) == meant


def test_a_time_that_is_over_is_no_reading():
    evening = salon(now=NOW.replace(hour=18))
    assert understood("tuesday at 4", evening) == "16 @16"
    assert understood("today at 4", evening) == "none"


@pytest.mark.parametrize(
    ("text", "hour", "meant"),
    [
        ("in an hour", 14, "9 15:10-15:41"),
        ("можно сейчас?", 14, "9 14:10-15:11"),
        ("часа через два", 23, "10 1:10-1:41"),
        ("I'm at work right now, can I come friday?", 14, "12"),
        ("can I pay now?", 14, "none"),
    ],
)
def test_a_time_may_be_counted_from_now(text, hour, meant):
    assert understood(text, salon(now=NOW.replace(hour=hour, minute=10))) == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [("к Маше", "=maria"), ("с Катей", "=kate"), ("к Оле", "=olga"), ("у Коли", "=nick"), ("with my cat please", "")],
)
def test_a_specialist_is_known_by_a_pet_name(text, meant):
    names = Names({}, {"maria": "Мария", "kate": "Ekaterina", "olga": "Ольга", "nick": "Николай"})
    assert understood(f"{text} завтра", salon(names=names)) == f"10 {meant}".strip()


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("к Марте завтра", "10 =marta"),
        ("20 марта", "20"),
        ("с Юлией завтра", "10 =julia"),
        ("к Павлу завтра", "10 =pavel"),
        ("tomorrow with Alexander", "10 =alex"),
        ("к Анне завтра", "10 =anna-k | 10 =anna-s"),
        ("к Анне Смирновой завтра", "10 =anna-s"),
        ("на мужскую стрижку завтра", "10 +men"),
        ("на стрижку завтра", "10 ?men ?women"),
        ("nails tomorrow", "10 ?mani ?pedi"),
        ("на маникюр завтра", "10 +mani"),
        ("evening make-up tomorrow", "10 +makeup"),
        ("tomorrow evening", "10 17-24"),
    ],
)
def test_names_match_through_endings_and_scripts(text, meant):
    services = {"men": "Мужская стрижка", "women": "Женская стрижка", "mani": "Manicure", "pedi": "Pedicure"}
    people = {"marta": "Марта", "julia": "Julia", "pavel": "Павел", "alex": "Александр"}
    people |= {"anna-k": "Анна Котова", "anna-s": "Анна Смирнова"}
    names = Names(services | {"makeup": "Evening make-up"}, people, {"Nails": ["mani", "pedi"]})
    assert understood(text, salon(names=names)) == meant


@pytest.mark.parametrize(
    ("refusals", "times"),
    [
        (
            "I can't do {}|{} doesn't work|not {}|any time except {}|I'm not free {}|{} is no good|{}? no I can't"
            "|I won't be able to make it {}|can't do anything {}|I'd like {} but I can't|I'm busy {}, is sunday ok",
            ["friday", "on the 12th", "friday at 3", "friday afternoon", "at 3", "thursday or friday", "after 2"],
        ),
        (
            "не смогу {}|{} не могу|только не {}|когда угодно кроме как {}|{} мне неудобно|{}, увы, не получится"
            "|не записывайте меня {}|{} я занята, можно в воскресенье?|не смогу попасть {}|{} никак",
            ["в пятницу", "12 марта", "в пятницу в 15", "в пятницу днем", "в 15", "в чт и пт", "после 14"],
        ),
    ],
    ids=["en", "ru"],
)
def test_a_refused_time_is_never_wished_for(refusals, times):
    refused = NOW.replace(day=12, hour=15)
    texts = [refusal.format(time) for refusal in refusals.split("|") for time in times]
    readings = [(text, reading) for text in texts for reading in read_message(text, salon())]
    wishes = [(text, reading.wish) for text, reading in readings if reading.intent is not Intent.MISS]  # offers no time
    assert wishes
    assert [text for text, wish in wishes if wish.suits(refused, ZONE)] == []


def any_text(chance, size):
    phrases = [" ".join(phrase) for phrase in sorted(lexicon().phrases)]
    common = [word for language in ("en", "ru") for text, _ in messages(language) for word in text.split()]
    odd = ["0", "00:00", "24:00", "31.02", "99", "9999", "1/0", "2199-12-31", "999999999", "-", ",", "\n", "x" * 50]
    return lambda: " ".join(chance.choice(chance.choice([phrases, common, common, odd])) for _ in range(size))


def steps(text, context):
    """How many functions, built-in ones too, are called in reading it."""
    count = 0

    def step(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")

    read_message(text, context)  # the tables are built on first use
    sys.setprofile(step)
    try:
        read_message(text, context)
    finally:
        sys.setprofile(None)
    return count


def test_reading_takes_steps_in_proportion_to_the_text():
    chance, context = random.Random(2), salon()
    units = ["at", "not", "can't", "no", "1", "1,", "-", "th", "a", "to", "except", "friday", "не", "в", "haircut"]
    units += [any_text(chance, size)() for size in (1, 2, 3, 5) for _ in range(5)]
    for unit in units:
        short, long = (steps(f"{unit} " * times + "tomorrow at 3", context) for times in (26, 78))
        assert long < 3.3 * short, unit


def test_an_ordinary_sentence_takes_few_steps():
    context = salon()
    assert max(steps(text, context) for text, _ in messages("en")[::5]) < 10_000


def test_a_long_letter_is_left_for_a_person():
    assert understood("well " * 150 + "can I come tomorrow?", salon()) == "10"
    assert understood("well " * 250 + "can I come tomorrow?", salon()) == "none"
