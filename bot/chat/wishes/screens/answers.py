"""Short answers to a sentence, and the questions that it leaves."""

from collections.abc import Sequence
from datetime import date, datetime
from itertools import islice
from zoneinfo import ZoneInfo

from bot import facts
from bot.chat import questions
from bot.chat.booking.screens import home
from bot.chat.screen import Row, Screen, button, grid
from bot.chat.taps.booking import Cancel, Release
from bot.chat.taps.wishes import Meant, Suiting
from bot.chat.wishes.screens.suiting import understood
from bot.i18n import Html, Words, bold, capital, clip, join, lines, paragraphs
from core.bookings.model import Booking
from core.schedule.open_hours import opening_hours
from core.studio.model import Studio
from core.times.spans import DAY, days, days_in, whole_day
from core.wishes.reader import Intent, Reading
from core.wishes.wish import Wish

MOST_BOOKINGS = 8
MOST_DAYS = 7
HALF_A_YEAR = 183 * DAY


def which_reading(
    words: Words, studio: Studio, readings: Sequence[Reading], about: int = 0, *, staff: bool = False
) -> Screen:
    def label(reading: Reading) -> str:
        both = (understood(words, studio, wish) or None for wish in (reading.about, reading.wish))
        what = clip(join(" → ", both).plain(), 60) or words.label("wish-any-day")
        if len({each.intent for each in readings}) == 1 or reading.intent not in (Intent.CANCEL, Intent.MOVE):
            return what
        return words.label("wish-cancel-that" if reading.intent is Intent.CANCEL else "wish-move-there", what=what)

    rows = [[button(label(each), Meant(studio=studio.number, place=n))] for n, each in enumerate(readings)]
    asked = questions.Wished(studio=studio.number, readings=tuple(readings), move=about, staff=staff)
    return Screen(words("wish-which-reading"), rows, question=asked)


def far_year(words: Words, readings: Sequence[Reading], today: date) -> Html | None:
    """A day that has just gone by is read as next year's, which its date alone would not show."""
    first = min(each.wish.first_day for each in readings)
    return words("wish-far-year", day=first, year=str(first.year)) if first - today > HALF_A_YEAR else None


def not_passed_on(words: Words, said: Sequence[str]) -> Screen:
    return Screen(words("wish-you-wrote", text=clip("\n".join(said), 300)))


def let_go(words: Words, hold: Booking, booked: Sequence[Booking]) -> Screen:
    """For `cancel` from someone who holds a time, and may have bookings besides."""
    release = button(words.label("wish-let-go"), Release(studio=hold.studio, booking=hold.id), "danger")
    others = (
        button(facts.brief_for_client(words, each), Cancel(studio=each.studio, booking=each.id)) for each in booked
    )
    text = lines(facts.brief_for_client(words, hold), words("wish-or-cancel") if booked else None)
    return Screen(text, [[release], *grid(islice(others, MOST_BOOKINGS), 1)])


def which_to_cancel(words: Words, studio: Studio, bookings: Sequence[Booking], *, is_match: bool) -> Screen:
    rows: list[Row] = [
        [button(facts.brief_for_client(words, each), Cancel(studio=studio.number, booking=each.id))]
        for each in bookings[:MOST_BOOKINGS]
    ]
    text = lines(None if is_match else words("wish-no-such-booking"), words("wish-which-to-cancel"))
    return Screen(text, [*rows, [home.my_bookings(words, studio)]])


def which_to_move(
    words: Words, studio: Studio, moves: Sequence[tuple[Booking, Suiting]], reading: Reading, *, is_match: bool
) -> Screen:
    rows: list[Row] = [[button(facts.brief_for_client(words, booking), tap)] for booking, tap in moves[:MOST_BOOKINGS]]
    target = understood(words, studio, reading.wish)
    text = lines(None if is_match else words("wish-no-such-booking"), words("wish-which-to-move"))
    text = paragraphs(words("wish-understood", wish=target) if target else None, text)
    asked = questions.Wished(studio=studio.number, readings=(reading,))
    return Screen(text, [*rows, [home.my_bookings(words, studio)]], question=asked)


def where(words: Words, studio: Studio) -> Screen:
    address = words("wish-address", address=studio.address) if studio.address else words("wish-no-address")
    if studio.is_only_online:
        address = words("wish-online")
    return home.way_out(words, studio, lines(bold(studio.name), address))


def hours(words: Words, studio: Studio, asked: Wish, now: datetime, own_zone: ZoneInfo | None) -> Screen | None:
    """The days that were asked about, or the coming week. A studio with nothing but units has no hours."""
    if all(service.is_unit for service in studio.services.values()):
        return None
    words = words.at(own_zone if studio.is_only_online else None)
    today = words.day_of(now)

    def line(day: date) -> str:
        near = (
            span for each in days_in(whole_day(day, words.zone), studio.zone) for span in opening_hours(studio, each)
        )
        ranges = ", ".join(
            f"{words.time(start)}–{words.time(end)}" for start, end in near if words.day_of(start) == day
        )
        return f"{capital(words.day(day))}: {ranges or words.label('hours-closed')}"

    shown = islice(filter(asked.has_day, days(today, today + 731 * DAY)), MOST_DAYS)
    return home.way_out(words, studio, lines(words("wish-hours", zone=words.zone_name()), *map(line, shown)))
