"""Picking a time: a day's free starts, the month calendar and the choice of specialist."""

from calendar import Calendar as Weeks
from datetime import date, timedelta

from bot.i18n import Html, Words, bold, capital, dotted, lines, paragraphs
from bot.screens import Button, Row, Screen, back, button, grid, inert, paged
from bot.screens.visitor import home
from bot.taps.visitor import Calendar, Choice, Hold, Services, Specialists, Times
from core.availability import Availability, Search
from core.browsing import DayPage
from core.spans import DAY

PAGE = 24


def times(words: Words, search: Search, choice: Choice, found: DayPage, page: int) -> Screen:
    day = found.day.toordinal()
    starts, arrows = paged(words, found.starts, page, PAGE, lambda n: choice.then(Times, day=day, page=n))
    hold = choice.then(Hold, start=int(search.now.timestamp()))
    holds = (button(words.time(s), hold.model_copy(update={"start": int(s.timestamp())})) for s in starts)
    heading = words("day-in-zone", day=capital(words.long_day(found.day)), zone=words.zone_name())
    text = paragraphs(lines(_title(words, search), heading), words("pick-time"))
    options = [_specialist(words, search, choice, day), button(words.label("calendar"), choice.then(Calendar, day=day))]
    return Screen(text, [_strip(words, choice, found), *grid(holds, 4), arrows, options, _exit(words, search)])


def nothing_free(words: Words, search: Search, choice: Choice) -> Screen:
    text = paragraphs(_title(words, search), words("nothing-free", day=search.last_day))
    other = _specialist(words, search, choice, None) if search.specialist else None
    return Screen(text, [[other], _exit(words, search)])


def calendar(words: Words, free: Availability, choice: Choice, month: date) -> Screen:
    search = free.search
    weeks = Weeks(words.locale.first_week_day).monthdatescalendar(month.year, month.month)

    def cell(day: date) -> Button:
        if day.month == month.month and free.has_free(day):
            return button(str(day.day), choice.then(Times, day=day.toordinal()), "primary")
        return inert("·")

    def turn(arrow: str, day: date) -> Button:
        reachable = search.first_day.replace(day=1) <= day.replace(day=1) <= search.last_day
        return button(arrow, choice.then(Calendar, day=day.toordinal())) if reachable else inert("·")

    title = inert(capital(words.dated(month, "LLLL y")))
    rows: list[Row] = [
        [turn("‹", month - DAY), title, turn("›", month + timedelta(days=31))],
        [inert(capital(words.dated(day, "cccccc"))) for day in weeks[0]],
        *([cell(day) for day in week] for week in weeks),
        [back(words, choice.then(Times))],
    ]
    return Screen(paragraphs(_title(words, search), words("pick-day")), rows)


def specialists(words: Words, search: Search, tap: Specialists) -> Screen:
    studio = search.studio
    everyone = studio.specialists_of(search.service)
    shown, arrows = paged(words, everyone, tap.page, 10, lambda n: tap.then(Specialists, day=tap.day, page=n))
    named = (button(one.name, tap.then(Times, who=studio.code_of(one.id), day=tap.day)) for one in shown)
    anyone = button(words.label("any-specialist"), tap.then(Times, who=0, day=tap.day))
    text = paragraphs(_title(words, search), words("pick-specialist"))
    return Screen(text, [[anyone], *grid(named, 2), arrows, [back(words, tap.then(Times, day=tap.day))]])


def _title(words: Words, search: Search) -> Html:
    return dotted(bold(search.service.name), home.summary(words, search.studio, search.service))


def _strip(words: Words, choice: Choice, found: DayPage) -> Row:
    def to(day: date, label: str) -> Button:
        chosen = day == found.day
        return button(f"• {label}" if chosen else label, choice.then(Times, day=day.toordinal()))

    return [
        to(found.earlier, "‹") if found.earlier else None,
        *(to(day, capital(words.dated(day, "E d"))) for day in found.strip),
        to(found.later, "›") if found.later else None,
    ]


def _specialist(words: Words, search: Search, choice: Choice, day: int | None) -> Button | None:
    if len(search.studio.specialists_of(search.service)) < 2:
        return None
    name = search.studio.resource(search.specialist).name if search.specialist else words.label("any-specialist")
    return button(f"{name} ▾", choice.then(Specialists, day=day))


def _exit(words: Words, search: Search) -> Row:
    """With one service, this screen is the front page."""
    studio = search.studio
    return [back(words, Services(studio=studio.number))] if len(studio.services) > 1 else home.footer(words, studio)
