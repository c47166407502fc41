"""What a wish was understood as, and the times for it."""

from collections.abc import Sequence
from datetime import datetime

from bot import wish_facts
from bot.chat import questions
from bot.chat.booking.screens import home, times
from bot.chat.screen import Button, Row, Screen, back, button, grid, paged
from bot.chat.taps.booking import Hold, Times
from bot.chat.taps.review import Enter, New
from bot.chat.taps.wishes import Suiting, WaitFor, WhichService
from bot.i18n import Html, Words, capital, dotted, escape, lines, paragraphs
from core.bookings.model import Booking
from core.errors import Refusal, RefusalCode
from core.schedule.availability import Search
from core.schedule.day_page import DayPage
from core.schedule.near_misses import could_come_free
from core.studio.catalog import Service
from core.studio.model import Studio
from core.times.spans import days, instant
from core.wishes.reader import Intent, Reading
from core.wishes.wish import Wish


def understood(words: Words, studio: Studio, wish: Wish) -> Html:
    return dotted(capital(wish_facts.times(words, wish)), wish.specialist and studio.resource(wish.specialist).name)


def which_service(
    words: Words, studio: Studio, offered: Sequence[Service], reading: Reading, tap: WhichService
) -> Screen:
    shown, arrows = paged(words, offered, tap.page, home.PAGE, lambda n: tap.but(page=n))
    wish, who = reading.wish, reading.wish.specialist
    pick = Suiting(studio=studio.number, service=0, who=studio.code_of(who), staff=tap.staff)
    rows: list[Row] = [
        [button(home.offer(words, studio, each, who), pick.but(service=studio.code_of(each.id)))] for each in shown
    ]
    so_far = understood(words, studio, wish)
    if reading.intent is Intent.PRICE:
        question = paragraphs(lines(*(home.offer(words, studio, each, who) for each in shown)), words("wish-to-book"))
    else:
        question = words("wish-one-at-a-time" if len(wish.services) > 1 and not reading.among else "wish-which-service")
    asked = Reading(reading.intent, wish.but(services=()), among=tuple(each.id for each in offered))
    text = paragraphs(words("wish-understood", wish=so_far) if so_far else None, question)
    return Screen(
        text, [*rows, arrows], question=questions.Wished(studio=studio.number, readings=(asked,), staff=tap.staff)
    )


def suiting(words: Words, search: Search, tap: Suiting, found: DayPage, page: int, ways_on: Sequence[Row]) -> Screen:
    screen = times.one_day(words, search, tap, found, page)
    return Screen(screen.text, [*screen.rows, *ways_on])


def near_misses(
    words: Words, search: Search, wish: Wish, tap: Suiting, near: Sequence[datetime], ways_on: Sequence[Row]
) -> Screen:
    """Why nothing suits, the nearest times that do not, and the way to wait for just what was asked."""
    pick = tap.then(Enter if tap.staff else Hold, start=int(search.now.timestamp()))
    prices = times.price_labels(words, search, near)
    labels = {start: dotted(capital(words.moment(start)), prices.get(start)) for start in near}
    starts = (button(label, pick.but(start=int(start.timestamp()))) for start, label in labels.items())
    is_taken = could_come_free(search, wish)
    why = words("wish-taken") if is_taken else _why_not(words, search, wish)
    wait = button(words.label("wish-wait"), tap.then(WaitFor)) if is_taken and times.may_wait(search) else None
    text = lines(why, words("wish-nearest", zone=words.zone_name()) if near else None)
    rows = [[None if is_taken else _off_the_grid(words, search, wish, tap)], *grid(starts, 2), [wait], *ways_on]
    return Screen(paragraphs(times.headline(words, search), text), rows)


def _why_not(words: Words, search: Search, wish: Wish) -> Html:
    if not any(map(wish.has_day, days(search.first_day, search.last_day))):
        return words("wish-too-far", day=search.last_day) if wish.last_day > search.last_day else words("wish-too-soon")
    whole_days = Wish(times=tuple(when.model_copy(update={"windows": ()}) for when in wish.times))
    if could_come_free(search, whole_days):
        return words("wish-not-offered")
    who = search.resource and search.studio.resource(search.resource).name
    return words("wish-day-off", name=who) if who else words("wish-closed")


def add_on(words: Words, studio: Studio, service: Service) -> Screen:
    return home.way_out(words, studio, lines(home.offer(words, studio, service, None), words("wish-add-on")))


def not_theirs(words: Words, studio: Studio) -> Screen:
    return Screen(words("wish-only-own"), [[back(words, New(studio=studio.number))]])


def _off_the_grid(words: Words, search: Search, wish: Wish, tap: Suiting) -> Button | None:
    """Neither the grid nor the hours bind staff."""
    if not tap.staff or wish.only_day is None or wish.only_minute is None:
        return None
    start = instant(wish.only_day, wish.only_minute, search.zone)
    return button(words.label("wish-anyway", when=start), tap.then(Enter, start=int(start.timestamp())), "primary")


def ways_on(words: Words, search: Search, tap: Suiting, booked: Booking | None) -> list[Row]:
    """`booked` is a visit that they may mean to move."""
    day = search.wish and search.wish.only_day
    all_times = button(words.label("wish-all-times"), tap.then(Times, day=day.toordinal() if day else None))
    other = button(words.label("wish-other-service"), WhichService(studio=tap.studio, staff=tap.staff))
    move = button(words.label("wish-move-instead", when=booked.starts_at), tap.but(move=booked.id)) if booked else None
    if tap.move and not (search.moving and search.moving.rescue):
        move = button(words.label("wish-book-instead"), tap.but(move=0))
    has_choice = tap.who and not tap.staff and len(search.studio.pickable_for(search.service)) > 1
    anyone = button(home.anyone(words, search.studio, search.service), tap.but(who=0)) if has_choice else None
    return [[move], [anyone], [all_times, other if len(search.studio.services) > 1 and not tap.move else None]]


def caveat(words: Words, search: Search, reading: Reading) -> Html | None:
    """What was asked for, and is not in the answer."""
    if (who := reading.wish.specialist) and who != search.resource and who in search.studio.resources:
        is_own = search.by_staff and search.resource
        return words("wish-only-own") if is_own else words("wish-not-with", name=search.studio.resource(who).name)
    if search.moving and reading.wish.length not in (None, search.moving.ends_at - search.moving.starts_at):
        return words("wish-keeps-length")
    if (length := reading.wish.length) and search.picked_length not in (None, length):
        return escape(words.refusal(Refusal(RefusalCode.NO_SUCH_LENGTH, service=search.service.name, length=length)))
    has_price = search.service.price or search.service.rates or search.service.by or search.service.is_unit
    return words("wish-no-price") if reading.intent is Intent.PRICE and not has_price else None
