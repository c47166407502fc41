"""A studio's front page, and the short answers that lead back to it."""

from zoneinfo import ZoneInfo

from bot import facts
from bot.chat.booking.screens import passes
from bot.chat.screen import Button, Row, Screen, back, button, paged
from bot.chat.taps.booking import ChangeCity, Detail, Language, Mine, Services, Times, Timetable
from bot.chat.taps.clients import OptOut
from bot.chat.taps.review import New
from bot.i18n import LANGUAGES, Html, Words, bold, dotted, lines, paragraphs
from core.bookings.model import Booking
from core.parsing.phones import write_phone
from core.parsing.quotes import lowest
from core.studio import categories
from core.studio.catalog import Kind, Service
from core.studio.categories import Category
from core.studio.model import Studio
from core.studio.pricing import listed_price

PAGE = categories.FEW


def heading(studio: Studio) -> Html:
    return paragraphs(lines(bold(studio.name), studio.address), studio.greeting)


def summary(words: Words, studio: Studio, service: Service, specialist: str | None = None) -> Html:
    """45 min · £35. Where that depends on what is still to be chosen, the least, after "from"."""
    if service.is_unit:
        return dotted()
    teams = studio.teams_of(service, specialist) if service.by else []
    lengths = {*map(service.duration_with, teams or [()]), *service.lengths}
    length = words.duration(min(lengths))
    price = lowest(listed_price(service.lasting(each), teams) for each in {service.duration, *service.lengths})
    return dotted(
        words.label("from", least=length) if len(lengths) > 1 else length, words.money(price, studio.currency)
    )


def anyone(words: Words, studio: Studio, service: Service) -> str:
    """The label for leaving the choice to the studio."""
    is_place = any(each.kind is Kind.ROOM for each in studio.pickable_for(service))
    return words.label("any-place" if is_place else "any-specialist")


def which(words: Words, studio: Studio, service: Service, *, by_staff: bool = False) -> Html:
    if any(each.kind is Kind.ROOM for each in studio.pickable_for(service)):
        return words("pick-place")
    return words("pick-specialist-staff" if by_staff else "pick-specialist")


def by_staff_only(words: Words, studio: Studio) -> Screen:
    return Screen(
        paragraphs(heading(studio), words("by-staff-only")), [[passes.shop(words, studio)], footer(words, studio)]
    )


def offer(words: Words, studio: Studio, service: Service, specialist: str | None) -> Html:
    return dotted(service.name, summary(words, studio, service, specialist))


def choices(words: Words, studio: Studio, offered: list[Service], tap: Services | New, times: Times) -> list[Row]:
    """A page of services, or of their categories. `times` is a service's button, but for the service."""
    shown, arrows = paged(words, categories.listed(offered), tap.page, PAGE, lambda n: tap.but(page=n))

    def choice(item: Category | Service) -> Button:
        if isinstance(item, Category):
            return button(f"{item.name} ›", tap.but(category=item.code, page=0))
        return button(offer(words, studio, item, studio.id_of(times.who)), times.but(service=studio.code_of(item.id)))

    return [
        *([choice(item)] for item in shown),
        arrows,
        [back(words, tap.but(category=0, page=0)) if tap.category else None],
    ]


def services(
    words: Words, studio: Studio, offered: list[Service], tap: Services, again: tuple[Booking, Times] | None
) -> Screen:
    """The list of services: all of them, one category's, or those of the specialist whose link was opened."""
    rows = choices(words, studio, offered, tap, Times(studio=studio.number, service=0, who=tap.who))
    who = studio.id_of(tap.who)
    question = words("pick-service-with", who=studio.resource(who).name) if who else words("pick-service")
    if tap.category:
        return Screen(paragraphs(dotted(bold(studio.name), offered[0].category), question), rows)
    if again:
        question = lines(words("last-time", what=facts.service(words, studio, again[0])), question)
        rows.insert(0, [button(words.label("book-again"), again[1], "primary")])
    return Screen(
        paragraphs(heading(studio), question),
        [*rows, [timetable(words, studio), passes.shop(words, studio)], footer(words, studio)],
    )


def footer(words: Words, studio: Studio) -> Row:
    return [my_bookings(words, studio), *_languages(words, studio)]


def timetable(words: Words, studio: Studio) -> Button | None:
    has_one = any(service.starts for service in studio.on_offer())
    return button(words.label("timetable"), Timetable(studio=studio.number)) if has_one else None


def book(words: Words, studio: Studio) -> Button:
    only_units = all(service.is_unit for service in studio.services.values())
    return button(words.label("another-unit" if only_units else "book"), Services(studio=studio.number))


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


def profile(
    words: Words, studio: Studio, name: str, phone: str | None, zone: ZoneInfo | None, *, opted_out: bool
) -> Screen:
    text = words("profile", studio=studio.name, name=name, phone=write_phone(phone) if phone else words("no-phone"))
    opt_in = button(words.label("opt-in"), OptOut(studio=studio.number, out=False)) if opted_out else None
    city = None
    if studio.has_online:
        text = lines(text, words("profile-zone", zone=words.at(zone).zone_name() if zone else words("no-phone")))
        city = button(words.label("change-city"), ChangeCity(studio=studio.number, service=0))
    return Screen(
        text, [own_details(words, studio, 0), [city], [opt_in], [back(words, Services(studio=studio.number))]]
    )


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
