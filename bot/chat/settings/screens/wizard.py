"""The questions that set a studio up: how each is asked, and how its answer is read."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.chat.screen import Screen, back, button, grid
from bot.chat.settings.screens import values
from bot.chat.settings.screens.editors import USUAL_WEEKS, read_length
from bot.chat.taps.settings import Wizard
from bot.i18n import Words, paragraphs
from core.parsing import scalars, time_zones
from core.studio import fields
from core.studio.edits import make_id
from core.studio.invites import Answers
from core.studio.studio_file import Document
from core.times.hours import read_week

USUAL_MINUTES = (30, 45, 60, 90, 120, 180)
YES, NOTHING = "yes", "-"


@dataclass(frozen=True)
class Step:
    read: Callable[[str], object]
    """Gives what to keep, as the studio file spells it."""
    presets: Callable[[Words], dict[str, str]] = lambda _: {}
    """The label of each button, by what tapping it types."""
    width: int = 1


def _read_money(text: str) -> dict[str, str]:
    """Accept what the zone suggests, or name a country or a currency."""
    if text.lower().strip(" .!") in (YES, "ok", "да", "ок", "верно"):
        return {}
    if len(text.strip()) == 2:
        return {"country": fields.read_country(text)}
    return {"currency": fields.read_currency(text)}


STEPS = {
    "name": Step(scalars.read_name),
    "zone": Step(lambda text: time_zones.find_zones(text)[0]),
    "money": Step(_read_money, lambda words: {YES: words.label("wizard-right")}),
    "hours": Step(read_week, lambda words: {text: values.week(words, read_week(text)) for text in USUAL_WEEKS}),
    "service": Step(scalars.read_name),
    "duration": Step(
        read_length, lambda words: {str(n): words.duration(timedelta(minutes=n)) for n in USUAL_MINUTES}, width=3
    ),
    "price": Step(
        lambda text: None if text.strip() == NOTHING else float(scalars.read_price(text)),
        lambda words: {NOTHING: words.label("wizard-no-price")},
    ),
}


def question(words: Words, step: str, answers: Answers, now: datetime) -> Screen:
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
    return Screen(text, [*grid(buttons, STEPS[step].width), way_back]).under(None if answers else words("wizard-hello"))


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
        "resources": {specialist: {"name": owner}},
        "services": {make_id(answers["service"], "service", [specialist]): service},
    }


def _money(answers: Answers, now: datetime) -> tuple[str | None, str | None]:
    named = answers.get("money", {})
    country = named.get("country") or time_zones.country_of(answers["zone"])
    return country, named.get("currency") or time_zones.currency_of(country, now.date())
