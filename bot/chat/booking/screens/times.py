"""Picking a time: a day's free starts, the month calendar and the choice of specialist. Staff pick here too."""

from calendar import Calendar as Weeks
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from bot import wish_facts
from bot.chat import questions
from bot.chat.booking.screens import city, home, passes
from bot.chat.question import Question
from bot.chat.screen import Button, Row, Screen, back, button, filler, grid, paged
from bot.chat.taps.booking import Additions, Calendar, ChangeCity, Choice, Hold, Open, Services, Specialists, Times
from bot.chat.taps.review import Card, Enter, New, TypeTime
from bot.chat.taps.waitlist import Join
from bot.i18n import Html, Words, bold, capital, dotted, lines, paragraphs
from core.parsing.quotes import lowest
from core.schedule.availability import Availability, Search
from core.schedule.day_page import DayPage
from core.schedule.waitlist import keeps_waitlist
from core.studio import categories, combos
from core.studio.pricing import has_rates
from core.times.spans import DAY
from core.wishes.reader import Intent, Reading
from core.wishes.wish import Wish

PAGE = 24


def times(words: Words, search: Search, choice: Choice, found: DayPage, page: int) -> Screen:
    screen, day = one_day(words, search, choice, found, page), found.day.toordinal()
    rows = [
        *screen.rows,
        [_specialist(words, search, choice, day), button(words.label("calendar"), choice.then(Calendar, day=day))],
        [_wait_for(words, search, choice, found.full_day) if found.full_day else None],
        [city.change(words, choice.then(ChangeCity)) if search.client_zone else None],
        *way_out(words, search, choice, day),
    ]
    so_far = _so_far(search, choice, found.day if isinstance(choice, Times) and choice.day else None)
    return Screen(screen.text, rows, question=_typed(choice, found.day, so_far), so_far=so_far)


def one_day(words: Words, search: Search, choice: Choice, found: DayPage, page: int) -> Screen:
    """A day's starts under the days around it, with no way on yet."""
    day = found.day.toordinal()
    in_order = [*found.seats] or sorted(found.starts, key=found.loose.__contains__)
    starts, arrows = paged(words, in_order, page, PAGE, lambda n: choice.browsing(day=day, page=n))
    prices = price_labels(words, search, found.starts)
    one_price = prices.get(found.starts[0]) if len({prices.get(start) for start in found.starts}) == 1 else None
    pick = choice.then(Enter if choice.staff else Hold, start=int(search.now.timestamp()))

    full = [start for start in starts if start not in found.starts and not may_wait(search)]

    def offer(start: datetime) -> Button:
        time, tap = words.time(start), pick.but(start=int(start.timestamp()))
        if start in found.starts:
            time = f"{time} · {prices[start]}" if start in prices and not one_price else time
            return button(words.label("seats-left", time=time, count=found.seats[start]) if found.seats else time, tap)
        return button(
            words.label("session-waitlist", time=time), choice.then(Join, day=day, session=int(start.timestamp()))
        )

    heading = words("day-in-zone", day=capital(words.long_day(found.day)), zone=words.zone_name())
    taken = lines(*(words("session-full", time=words.time(start)) for start in full))
    about = lines(headline(words, search), heading, words("price-that-day", price=one_price) if one_price else None)
    text = paragraphs(about, search.service.description, taken, words("pick-time"))
    width = 2 if found.seats or (prices and not one_price) else 4
    tidy, loose = ([offer(s) for s in starts if s not in full and (s in found.loose) is late] for late in (False, True))
    rows = [
        *_lengths(words, search, choice, day),
        _any_time(words, choice, found.day),
        [] if search.wish and search.wish.only_day else _strip(words, choice, found),
        *grid(tidy, width),
        [filler(words.label("also-free")) if tidy and loose else None],
        *grid(loose, width),
        arrows,
    ]
    return Screen(text, rows)


def nothing_free(words: Words, search: Search, choice: Choice, day: date | None) -> Screen:
    why = words("nothing-else-free" if search.moving else "nothing-free", day=search.last_day)
    text = paragraphs(headline(words, search), why)
    rows = [
        *_lengths(words, search, choice, None),
        _any_time(words, choice, day or search.first_day),
        [_wait_for(words, search, choice, day) if day else None],
        [_wait_for(words, search, choice, None)],
        [_specialist(words, search, choice, None) if search.resource or choice.staff else None],
        *way_out(words, search, choice, None),
    ]
    so_far = _so_far(search, choice)
    return Screen(text, rows, question=_typed(choice, day or search.first_day, so_far), so_far=so_far)


def calendar(words: Words, free: Availability, choice: Choice, month: date) -> Screen:
    search = free.search
    weeks = Weeks(words.locale.first_week_day).monthdatescalendar(month.year, month.month)
    own = [day for week in weeks for day in week if day.month == month.month]
    with_room = set(filter(free.has_free, own))
    full = {day for day in own if day not in with_room and may_wait(search) and free.is_open(day)}

    def cell(day: date) -> Button:
        if day in with_room:
            return button(str(day.day), choice.then(Times, day=day.toordinal()), "primary")
        return button(f"{day.day}×", choice.then(Times, day=day.toordinal())) if day in full else filler("·")

    def turn(arrow: str, day: date) -> Button:
        reachable = search.first_day.replace(day=1) <= day.replace(day=1) <= search.last_day
        return button(arrow, choice.then(Calendar, day=day.toordinal())) if reachable else filler("·")

    title = filler(capital(words.dated(month, "LLLL y")))
    rows: list[Row] = [
        [turn("‹", month - DAY), title, turn("›", month + timedelta(days=31))],
        [filler(capital(words.dated(day, "cccccc"))) for day in weeks[0]],
        *([cell(day) for day in week] for week in weeks if week[-1] >= search.first_day),
        [back(words, choice.then(Times))],
    ]
    text = paragraphs(headline(words, search), words("pick-day-or-wait" if full else "pick-day"))
    so_far = _so_far(search, choice)
    return Screen(text, rows, question=_for_move(choice, so_far), so_far=so_far)


def specialists(words: Words, search: Search, tap: Specialists) -> Screen:
    studio, service = search.studio, search.service
    shown, arrows = paged(
        words, studio.pickable_for(service), tap.page, 10, lambda n: tap.then(Specialists, day=tap.day, page=n)
    )
    named = (
        button(
            dotted(one.name, home.summary(words, studio, service, one.id) if service.by else None),
            tap.then(Times, who=studio.code_of(one.id), day=tap.day),
        )
        for one in shown
    )
    anyone = button(home.anyone(words, studio, service), tap.then(Times, who=0, day=tap.day))
    rows = [[anyone], *grid(named, 1 if service.by else 2), arrows, [back(words, tap.then(Times, day=tap.day))]]
    text = paragraphs(headline(words, search), home.which(words, studio, service, by_staff=tap.staff))
    so_far = _so_far(search, tap)
    return Screen(text, rows, question=_for_move(tap, so_far), so_far=so_far)


def additions(words: Words, search: Search, tap: Additions) -> Screen:
    studio = search.studio
    others = list(combos.additions(studio, search.service, search.resource, by_staff=tap.staff))
    shown, arrows = paged(words, others, tap.page, home.PAGE, lambda n: tap.but(page=n))
    rows: list[Row] = [
        [
            button(
                home.offer(words, studio, other, search.resource),
                tap.plus(studio.code_of(other.id)).then(Times, day=tap.day),
            )
        ]
        for other in shown
    ]
    return Screen(
        paragraphs(headline(words, search), words("pick-addition")),
        [*rows, arrows, [back(words, tap.then(Times, day=tap.day))]],
    )


def headline(words: Words, search: Search) -> Html:
    words = words.at(search.client_zone)
    name = dotted(bold(search.service.name), home.summary(words, search.studio, search.service, search.resource))
    old, wish, who = search.moving, search.wish, search.resource and search.studio.resource(search.resource).name
    moving = words("moving-staff" if search.by_staff else "moving", when=old.starts_at, name=old.name) if old else None
    understood = wish and dotted(capital(wish_facts.times(words, wish)), who)
    return lines(name, moving, words("wish-understood", wish=understood) if understood else None)


def price_labels(words: Words, search: Search, starts: Iterable[datetime]) -> dict[datetime, str]:
    """What each start costs, where that depends on the time. Otherwise nothing, as the headline has said it."""
    studio, service = search.studio, search.studio.find_service(search.service.id)
    if not (service and has_rates(service)):
        return {}
    teams = studio.teams_of(search.service, search.resource) if service.by else [()]
    currency = search.moving.terms.currency if search.moving else studio.currency
    prices = {start: lowest(search.price_at(team, start) for team in teams) for start in starts}
    return {start: words.money(price, currency) for start, price in prices.items() if price}


def _lengths(words: Words, search: Search, choice: Choice, day: int | None) -> list[Row]:
    service = search.studio.services.get(search.service.id)
    if not (service and service.lengths) or search.moving:
        return []

    def to(length: timedelta) -> Button:
        mark = "• " if length == search.service.duration else ""
        return button(mark + words.duration(length), choice.lasting(length).browsing(day=day))

    return grid(map(to, sorted({service.duration, *service.lengths})), 3)


def _any_time(words: Words, choice: Choice, day: date) -> Row:
    """The grid does not bind staff."""
    if not choice.staff:
        return []
    now = None if choice.move else button(words.label("enter-now"), choice.then(Enter), "primary")
    return [now, button(words.label("enter-typed"), choice.then(TypeTime, day=day.toordinal()))]


def _typed(choice: Choice, day: date, so_far: Question | None) -> Question | None:
    """Staff need not tap the button before they type."""
    if not choice.staff:
        return _for_move(choice, so_far)
    return questions.WhichTime(studio=choice.studio, choice=choice.then(TypeTime, day=day.toordinal()), offhand=True)


def _for_move(choice: Choice, so_far: Question | None) -> Question | None:
    """Only a move is worth the write."""
    return so_far if choice.move else None


def _so_far(search: Search, choice: Choice, tapped: date | None = None) -> questions.Wished | None:
    """What a client's next sentence goes on from."""
    if choice.staff:
        return None
    wish = Wish(services=tuple(search.service.id.split(combos.JOIN)), specialist=search.resource)
    if tapped:
        wish = wish.after(Wish.on(tapped))
    if not choice.move:
        reading = Reading(Intent.BOOK, wish.but(length=search.picked_length))
        return questions.Wished(studio=choice.studio, readings=(reading,), program=choice.program)
    return questions.Wished(studio=choice.studio, readings=(Reading(Intent.MOVE, wish),), move=choice.move)


def _strip(words: Words, choice: Choice, found: DayPage) -> Row:
    def to(day: date, label: str) -> Button:
        chosen = day == found.day
        return button(f"• {label}" if chosen else label, choice.browsing(day=day.toordinal()))

    return [
        to(found.earlier, "‹") if found.earlier else None,
        *(to(day, capital(words.dated(day, "E d"))) for day in found.strip),
        to(found.later, "›") if found.later else None,
    ]


def _specialist(words: Words, search: Search, choice: Choice, day: int | None) -> Button | None:
    if len(search.studio.pickable_for(search.service)) < 2:
        return None
    name = (
        search.studio.resource(search.resource).name
        if search.resource
        else home.anyone(words, search.studio, search.service)
    )
    return button(f"{name} ▾", choice.then(Specialists, day=day))


def may_wait(search: Search) -> bool:
    return not search.moving and not search.by_staff and keeps_waitlist(search.studio, search.service)


def _wait_for(words: Words, search: Search, choice: Choice, day: date | None) -> Button | None:
    label = words.label("waitlist-day", day=day) if day else words.label("waitlist-any-day")
    return button(label, choice.then(Join, day=day.toordinal() if day else None)) if may_wait(search) else None


def way_out(words: Words, search: Search, choice: Choice, day: int | None) -> list[Row]:
    """The way back undoes the last choice. With one service, this screen is the front page."""
    studio = search.studio
    if choice.move:
        return [[back(words, (Card if choice.staff else Open)(studio=studio.number, booking=choice.move))]]
    if len(search.service.programs) > 1 and not choice.staff:
        return [[back(words, choice.then(Times, program=0))]]
    more = any(combos.additions(studio, search.service, search.resource, by_staff=choice.staff))
    add, offered = (
        button(words.label("add-service"), choice.then(Additions, day=day)),
        studio.on_offer(by_staff=choice.staff),
    )
    if len(offered) == 1 and not choice.staff and len(choice.services) == 1:
        others = [home.timetable(words, studio), passes.shop(words, studio), add if more else None]
        return [others, home.footer(words, studio)]
    listing = New(studio=studio.number, client=choice.for_client) if choice.staff else Services(studio=studio.number)
    listing = listing.but(category=categories.holding(offered, search.service))
    previous = choice.then(Times, extra=choice.extra.rpartition(".")[0]) if choice.services[1:] else listing
    return [[back(words, previous), add if more else None]]
