"""The questions that set a studio up: how each is asked, and how its answer is read."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.chat import readings
from bot.chat.screen import Screen, back, button, grid
from bot.chat.settings.screens import values
from bot.chat.settings.screens.editors import read_country
from bot.chat.settings.screens.price_editors import quote_of
from bot.chat.settings.screens.time_editors import USUAL_WEEKS, read_hours, read_length
from bot.chat.taps.settings import Wizard
from bot.i18n import Html, Words, clip, lines, paragraphs
from core.errors import Refusal, RefusalCode
from core.parsing import texts, time_zones
from core.parsing.grammar import says
from core.parsing.quotes import write_quote
from core.parsing.vocabulary import Word
from core.studio import fields
from core.studio.document import Document
from core.studio.edits import make_id
from core.studio.invites import Answers
from core.times import durations

USUAL_MINUTES = (30, 45, 60, 90, 120, 180)
YES, NO, NOTHING = "yes", "no", "-"


@dataclass(frozen=True)
class Step:
    read: Callable[[Words, str], object]
    """Gives what to keep, as the studio file spells it."""
    presets: Callable[[Words], dict[str, str]] = lambda _: {}
    """The label of each button, by what tapping it types."""
    width: int = 1


def _read_money(words: Words, text: str) -> dict[str, str]:
    """Accept what the zone suggests, or name a country, a currency or both."""
    named: dict[str, str] = {}
    if says(text, Word.YES):
        return named
    for part in re.split("[,;\n]", text):
        if part.strip() and not says(part, Word.YES, Word.NO):  # no is never Norway
            named |= _read_country_or_currency(words, part.strip(" .!"))
    if not named:
        raise _not_money(words, text)
    return named


def _read_country_or_currency(words: Words, text: str) -> dict[str, str]:
    with suppress(Refusal):
        return {"currency": fields.read_currency(text)}
    with suppress(Refusal):
        return {"country": read_country(text)}
    raise _not_money(words, text)


def _not_money(words: Words, text: str) -> Refusal:
    return Refusal(RefusalCode.DOES_NOT_FIT, why=words.label("wizard-not-money", text=clip(text, 100)))


def _read_price(words: Words, text: str, currency: str | None = None) -> float | str | None:
    if text.strip() == NOTHING or says(text, Word.NO):
        return None
    return write_quote(readings.quote(words, text, currency))


STEPS = {
    "name": Step(lambda _, text: texts.read_name(text)),
    "zone": Step(lambda _, text: time_zones.find_zones(text)[0]),
    "money": Step(_read_money, lambda words: {YES: words.label("wizard-right"), NO: words.label("wizard-wrong")}),
    "hours": Step(read_hours, lambda words: {text: readings.week(words, week) for text, week in USUAL_WEEKS.items()}),
    "service": Step(lambda _, text: texts.read_name(text)),
    "duration": Step(
        read_length, lambda words: {str(n): words.duration(timedelta(minutes=n)) for n in USUAL_MINUTES}, width=3
    ),
    "price": Step(_read_price, lambda words: {NOTHING: words.label("wizard-no-price")}),
}


def read(words: Words, step: str, text: str, answers: Answers, now: datetime) -> object:
    """What to keep of an answer. A price has to be in the currency that was chosen before it."""
    if step == "price" and "zone" in answers:
        return _read_price(words, text, _money(answers, now)[1])
    return STEPS[step].read(words, text)


def question(words: Words, step: str, answers: Answers, now: datetime) -> Screen:
    """The step's question, under the answer to the one before."""
    order = list(STEPS)
    place, presets = order.index(step), STEPS[step].presets(words)
    known = {"service": answers.get("service", "")}
    if step == "money":
        country, currency = _money(answers, now)
        known["zone"] = values.zone(words, answers["zone"], now)
        known |= {"country": values.country(words, country) if country else "—", "currency": currency or "—"}
    text = paragraphs(words("wizard-step", step=place + 1, steps=len(order)), words(f"wizard-{step}", **known))
    buttons = (button(label, Wizard(studio=0, step=step, answer=answer)) for answer, label in presets.items())
    way_back = [back(words, Wizard(studio=0, step=order[place - 1])) if place else None]
    screen = Screen(text, [*grid(buttons, STEPS[step].width), way_back])
    if not answers:
        return screen.under(words("wizard-hello"))
    if not place or step == "money":  # which itself shows the zone
        return screen
    return screen.under(f"✓ {_shown(words, order[place - 1], answers, now)}")


def what_to_change(words: Words) -> Screen:
    """The answer to a no at "Is this right?"."""
    other_city = button(words.label("wizard-change-zone"), Wizard(studio=0, step="zone"))
    return Screen(words("wizard-change"), [[other_city], [back(words, Wizard(studio=0, step="money"))]])


def summary(words: Words, answers: Answers, now: datetime) -> Html:
    groups = (("name",), ("zone", "money"), ("hours",), ("service", "duration", "price"))
    return lines(*(f"✓ {' · '.join(_shown(words, step, answers, now) for step in steps)}" for steps in groups))


def _shown(words: Words, step: str, answers: Answers, now: datetime) -> str:
    value = answers[step]
    match step:
        case "zone":
            return time_zones.city_of(value, words.locale)
        case "money":
            country, currency = _money(answers, now)
            return " · ".join(filter(None, (country and values.country(words, country), currency))) or "—"
        case "hours":
            return readings.week(words, value)
        case "duration":
            return words.duration(durations.read_duration(value))
        case "price" if value is None:
            return words.label("unset-price")
        case "price":
            return words.money(quote_of(value), _money(answers, now)[1])
    return str(value)


def zones(words: Words, found: list[str], now: datetime) -> Screen:
    buttons = (button(values.zone(words, zone, now), Wizard(studio=0, step="zone", answer=zone)) for zone in found)
    return Screen(words("pick-zone"), [*grid(buttons, 2), [back(words, Wizard(studio=0, step="zone"))]])


def studio_file(answers: Answers, owner: str, language: str, now: datetime) -> Document:
    """The studio that these answers describe. Its owner is its first specialist."""
    country, currency = _money(answers, now)
    specialist = make_id(owner, "specialist")
    service = {"name": answers["service"], "duration": answers["duration"], "price": answers["price"]}
    return {
        "id": make_id(answers["name"], "studio"),
        "name": answers["name"],
        "timezone": answers["zone"],
        "language": language,
        "country": country,
        "currency": currency,
        "hours": answers["hours"],
        "rules": {"snug": True},
        "resources": {specialist: {"name": owner}},
        "services": {make_id(answers["service"], "service", [specialist]): service},
    }


def _money(answers: Answers, now: datetime) -> tuple[str | None, str | None]:
    named = answers.get("money", {})
    country = named.get("country") or time_zones.country_of(answers["zone"])
    return country, named.get("currency") or time_zones.currency_of(country, now.date())
