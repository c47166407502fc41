"""A studio's front page, and the short answers that lead back to it."""

from bot.i18n import LANGUAGES, Html, Words, bold, dotted, lines, paragraphs
from bot.screens import Button, Row, Screen, back, button, paged
from bot.taps.visitor import Detail, Language, Mine, Services, Times
from core.catalog import Service
from core.phones import write_phone
from core.studio import Studio

PAGE = 8


def heading(studio: Studio) -> Html:
    return paragraphs(lines(bold(studio.name), studio.address), studio.greeting)


def summary(words: Words, studio: Studio, service: Service) -> Html:
    """45 min · £35"""
    return dotted(words.duration(service.duration), words.money(service.price, studio.currency))


def services(words: Words, studio: Studio, offered: list[Service], tap: Services) -> Screen:
    """The list of services: all of them, or those of the specialist whose link was opened."""
    shown, arrows = paged(words, offered, tap.page, PAGE, lambda n: tap.model_copy(update={"page": n}))
    choice = {"studio": studio.number, "who": tap.who}
    rows: list[Row] = [
        [button(dotted(s.name, summary(words, studio, s)), Times(**choice, service=studio.code_of(s.id)))]
        for s in shown
    ]
    who = studio.id_of(tap.who)
    question = words("pick-service-with", who=studio.resource(who).name) if who else words("pick-service")
    return Screen(paragraphs(heading(studio), question), [*rows, arrows, footer(words, studio)])


def footer(words: Words, studio: Studio) -> Row:
    return [my_bookings(words, studio), *_languages(words, studio)]


def book(words: Words, studio: Studio) -> Button:
    return button(words.label("book"), Services(studio=studio.number))


def my_bookings(words: Words, studio: Studio) -> Button:
    return button(words.label("my-bookings"), Mine(studio=studio.number))


def way_out(words: Words, studio: Studio | None, text: Html) -> Screen:
    """A short answer that is no dead end."""
    if studio is None:
        return Screen(paragraphs(text, words("use-link")))
    return Screen(text, [[book(words, studio), my_bookings(words, studio)]])


def no_studio(words: Words) -> Screen:
    return Screen(words("use-link"), [_languages(words, None)])


def languages(words: Words, studio: Studio | None) -> Screen:
    return Screen(words("pick-language"), [_languages(words, studio, every=True)])


def profile(words: Words, studio: Studio, name: str, phone: str | None) -> Screen:
    text = words("profile", studio=studio.name, name=name, phone=write_phone(phone) if phone else words("no-phone"))
    return Screen(text, [own_details(words, studio, 0), [back(words, Services(studio=studio.number))]])


def own_details(words: Words, studio: Studio, hold: int) -> Row:
    return [
        button(words.label("change-name"), Detail(studio=studio.number, booking=hold, field="name")),
        button(words.label("change-phone"), Detail(studio=studio.number, booking=hold, field="phone")),
    ]


def _languages(words: Words, studio: Studio | None, *, every: bool = False) -> list[Button]:
    return [
        button(Words(code).label("language-name"), Language(studio=studio.number if studio else 0, language=code))
        for code in LANGUAGES
        if every or code != words.language
    ]
