"""The settings, drawn from the table in `sections`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.chat.screen import Button, Row, Screen, back, button, grid, paged
from bot.chat.settings.screens import impact
from bot.chat.settings.screens.page import Page, shown
from bot.chat.settings.screens.sections import SECTIONS, WHO, Field
from bot.chat.settings.screens.values import mistake, named
from bot.chat.taps import Tap
from bot.chat.taps.calendars import Outside
from bot.chat.taps.payments import PaymentToken
from bot.chat.taps.settings import (
    Add,
    Agree,
    Edit,
    File,
    Items,
    Links,
    OpenPage,
    Remove,
    Settings,
    Share,
    Studios,
    Wizard,
)
from bot.chat.taps.staffing import Group, Staff
from bot.i18n import Html, Words, bold, clip, dotted, lines, paragraphs
from core.money.passes import on_sale
from core.schedule.impact import Impact
from core.studio.model import Studio
from core.studio.providers import mode_of
from core.studio.slips import doubts

PAGE, LEAP = 10, 10
"""Items on a page, and pages in one leap along a long list."""


def home(page: Page, *, owns_others: bool = False, is_founding: bool = False) -> Screen:
    words, number = page.words, page.studio.number
    others = {
        "settings-links": Links(studio=number),
        "settings-staff": Staff(studio=number),
        "settings-group": Group(studio=number),
    }
    *sections, more = _children(page)
    buttons = [*_fields(page), *sections, *(button(words.label(key), tap) for key, tap in others.items()), more]
    rows: list[Row] = [
        *grid(buttons, 2),
        [button(words.label("settings-switch"), Studios(studio=number)) if owns_others else None],
        [button(words.label("wizard-resume"), Wizard(studio=0)) if is_founding else None],
    ]
    return Screen(paragraphs(words("settings-of", studio=page.studio.name), _values(page)), rows)


def studios(words: Words, owned: Sequence[Studio], tap: Studios) -> Screen:
    listed, arrows = paged(words, owned, tap.page, 10, lambda n: tap.but(page=n))
    return Screen(words("settings-which"), [*([button(s.name, Settings(studio=s.number))] for s in listed), arrows])


def overview(page: Page) -> Screen:
    words, section, studio = page.words, page.section, page.studio
    title = dotted(*page.subjects, None if section.items else words.label(page.key(f"section-{page.name}")))
    buttons, code, about = [*_fields(page), *_children(page)], studio.code_of(page.item), None
    if page.name == "person" or (page.name == "service" and studio.services[page.item or ""].is_bookable()):
        share = Share(studio=studio.number, **{"service" if page.name == "service" else "who": code})
        buttons.append(button(words.label("settings-link"), share))
    if page.name in ("person", "room"):
        buttons.append(
            button(words.label("outside-settings"), Outside(studio=studio.number, resource=code, fresh=True))
        )
    if page.name == "more":
        buttons.append(button(words.label("settings-file"), File(studio=studio.number, do="get")))
    if page.name == "cards":
        buttons.insert(0, button(words.label("payment-token"), PaymentToken(studio=studio.number)))
        about = words("cards-state", mode=mode_of(studio.payment_token))
    if page.name == "pass" and page.item not in on_sale(studio):
        about = words("pass-desk-only")
    if section.path[:1] == ("services",):
        doubted = (each for each in doubts(studio) if each.key.startswith(f"services.{page.item}."))
        about = lines(*(f"⚠️ {mistake(words, each)}" for each in doubted))
    if section.path[:1] in (("resources",), ("programs",)):
        offering = [service for service in studio.services.values() if page.item in service.programs]
        services = ", ".join(s.name for s in (offering if page.name == "program" else studio.services_by(page.item)))
        about = words("resource-services", services=clip(services, 500)) if services else words("resource-idle")
        if page.name == "unit" and not any(service.is_unit for service in studio.services.values()):
            about = words("unit-idle")
    remove = button(words.label("settings-remove"), Remove(**page.ref), "danger") if section.asks else None
    way_back = back(words, Items(**page.ref, page=page_in_list(page)) if section.items else OpenPage(**page.parent.ref))
    return Screen(paragraphs(bold(title), _values(page), about), [*grid(buttons, 2), [way_back, remove]])


def items(page: Page, number: int = 0) -> Screen:
    words, section, parent, names = page.words, page.section, page.parent, page.items
    keys, last = list(names), (len(names) - 1) // PAGE
    listed, arrows = paged(words, keys, number, PAGE, lambda n: Items(**page.ref, page=n))
    if last > LEAP:
        far = [("«", max(number - LEAP, 0)), ("»", min(number + LEAP, last))]
        behind, ahead = (button(label, Items(**page.ref, page=n)) if n != number else None for label, n in far)
        arrows = [behind, *arrows, ahead]
    rows: list[Row] = [[button(names[key], OpenPage(**page.of_item(key).ref))] for key in listed]
    blank = parent.ref | {"section": page.name}
    add = button(words.label(page.key(f"section-{page.name}-add")), Add(**blank), "primary") if section.asks else None
    title = bold(dotted(*parent.subjects, words.label(page.key(f"section-{page.name}"))))
    text = paragraphs(title, words(page.key(f"section-{page.name}-hint")), words("type-to-find") if last > 0 else None)
    return Screen(text, [*rows, arrows, [add], [back(words, OpenPage(**parent.ref))]])


def page_in_list(page: Page) -> int:
    """The page of its list that an item is on."""
    return next((n for n, key in enumerate(page.items) if key == (page.who or page.item)), 0) // PAGE


def found(page: Page, text: str) -> Screen:
    words, names = page.words, page.items
    keys = named(names, text)
    rows = grid((button(names[key], OpenPage(**page.of_item(key).ref)) for key in keys[: 2 * PAGE]), 2)
    count = words("board-found", count=len(keys), shown=min(len(keys), 2 * PAGE))
    return Screen(paragraphs(count, words("type-to-find")), [*rows, [back(words, Items(**page.ref))]])


def question(page: Page, field: Field, number: int = 0) -> Screen:
    words, here = page.words, Edit(**page.ref, field=field.name, page=number)
    now = words("setting-now", value=clip(shown(field, page.spot(field)), 1500))
    if field.name == "who" and shown(field, page.spot(field)) == "—":
        now = lines(now, words("only-a-room"))
    rows = _options(page, field, number, here.but)
    text = paragraphs(
        lines(bold(dotted(*page.subjects, _label(page, field))), now), words(page.key(f"field-{field.name}-hint"))
    )
    return Screen(text, [*rows, [back(words, OpenPage(**page.ref))]])


def question_for_new(page: Page, field: Field) -> Screen:
    words = page.words
    title = dotted(words.label(page.key(f"section-{page.name}-new")), _label(page, field))
    rows = _options(page, field, 0, lambda **change: Add(**page.ref, **change))
    return Screen(
        paragraphs(bold(title), words(page.key(f"field-{field.name}-hint"))), [*rows, [back(words, Items(**page.ref))]]
    )


def sure_to_remove(page: Page) -> Screen:
    words = page.words
    yes = button(words.label("settings-remove-yes"), Remove(**page.ref, sure=True), "danger")
    return Screen(words("settings-remove-sure", name=page.subjects[0]), [[yes, back(words, OpenPage(**page.ref))]])


def sure_to_change(page: Page, field: Field | None, same_hour: Impact, same_moment: Impact) -> Screen:
    """Asks about a change that touches bookings: of a field or, with none, the removal of the page's item."""
    words = page.words
    if field:
        value = shown(field, replace(page, studio=same_hour.studio).spot(field))
        title = words("impact-change", what=dotted(*page.subjects, _label(page, field)), value=clip(value, 250))
    else:
        title = words("impact-remove", name=page.subjects[0])
    yes = "file-apply" if field else "settings-remove-yes"
    rows = impact.choices(words, same_hour, same_moment, Agree(studio=page.studio.number), yes)
    text = paragraphs(title, impact.consequences(words, same_hour, same_moment))
    return Screen(text, [*rows, [back(words, OpenPage(**page.ref))]])


def _label(page: Page, field: Field) -> str:
    return page.words.label(page.key(f"field-{field.name}"))


def _values(page: Page) -> Html:
    fields = page.fields
    return lines(*(f"{_label(page, field)}: {clip(shown(field, page.spot(field)), 250)}" for field in fields))


def _fields(page: Page) -> list[Button]:
    return [button(_label(page, field), Edit(**page.ref, field=field.name)) for field in page.fields]


def _children(page: Page) -> list[Button]:
    buttons = []
    for name, section in SECTIONS.items():
        is_put_away = section.is_rare and section.items and not section.items(page.studio, None)
        if ("more" if is_put_away else section.parent) != page.name or not section.when(page.studio, page.item):
            continue
        if WHO in section.path and section.items and not section.items(page.studio, page.item):
            continue  # with one specialist, the service's terms are theirs
        ref = replace(page, name=name).ref
        buttons.append(
            button(page.words.label(page.key(f"section-{name}")), Items(**ref) if section.items else OpenPage(**ref))
        )
    return buttons


def _options(page: Page, field: Field, number: int, tap: Callable[..., Tap]) -> list[Row]:
    listed, arrows = paged(page.words, list(page.options(field).items()), number, 20, lambda n: tap(page=n))
    buttons = [button(label, tap(choice=choice)) for choice, (label, _) in listed]
    unset = buttons.pop() if field.unset and listed[-1][1][1] is None else None  # its label needs a whole row
    return [*grid(buttons, field.editor.width), [unset], arrows]
