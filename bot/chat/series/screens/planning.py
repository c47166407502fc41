"""From a booking to a series: how often, how many, and what to do about the dates that do not work."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from bot import facts
from bot.chat import questions
from bot.chat.screen import Row, Screen, back, button, grid
from bot.chat.taps import Tap
from bot.chat.taps.series import Instead, Plan, Planning, Repeat
from bot.i18n import Html, Words, bold, capital, dotted, escape, lines, paragraphs
from core.bookings.model import Booking
from core.bookings.series import MOST_WEEKS
from core.parsing.quotes import lowest
from core.schedule.rescue import is_displaced
from core.schedule.series import PlannedVisit, SeriesPlan
from core.studio.catalog import Kind, Team
from core.studio.model import Studio
from core.times.spans import ahead_of

USUAL_COUNTS = (2, 4, 5, 6, 8, 10, 12, 26, 52)
MOST_BUTTONS = 12


def how_many(words: Words, studio: Studio, booking: Booking, most: int, tap: Repeat, way_back: Tap) -> Screen:
    """A new series is counted with the booking itself, and one that goes on by the visits to add."""
    tap, itself = tap.but(fresh=False), int(not booking.series)
    plan = Plan(studio=tap.studio, booking=tap.booking, weeks=tap.weeks)
    totals = sorted({*(count for count in USUAL_COUNTS if count <= most + itself), most + itself})
    counts = (
        button(words.label("series-visits" if itself else "series-more", count=total), plan.but(count=total - itself))
        for total in totals
    )
    paces = (
        button(f"{'• ' * (weeks == tap.weeks)}{words.label('series-weeks', weeks=weeks)}", tap.but(weeks=weeks))
        for weeks in range(1, MOST_WEEKS + 1)
    )
    seats = words("seats", count=booking.seats) if booking.seats > 1 else None
    text = paragraphs(  # with no price, which is today's and depends on the dates
        lines(dotted(facts.service(words, studio, booking), seats), _pattern(words, booking.starts_at, tap.weeks)),
        words("series-how-many" if itself else "series-how-many-more", most=most + itself),
    )
    rows = [*grid(paces, 4), *grid(counts, 3), [back(words, way_back)]]
    return Screen(text, rows, question=questions.HowMany(studio=tap.studio, repeat=tap))


def preview(words: Words, plan: SeriesPlan, covered: int, tap: Planning, way_back: Tap) -> Screen:
    """`covered` of its visits would be on a pass."""
    model, possible, by_staff = plan.model, plan.possible, plan.search.by_staff
    kind = "move" if tap.start else "new"
    changeable = [(n, visit) for n, visit in enumerate(plan.visits) if visit.trouble or visit.start != visit.usual]
    changes = (
        button(f"✏️ {capital(words.day(words.day_of(visit.usual)))}", tap.then(Instead, place=n))
        for n, visit in changeable[:MOST_BUTTONS]
    )
    yes = words.label(f"series-yes-{kind}", count=len(possible), staff=int(by_staff))
    differ = len(set(map(plan.price_of, possible))) > 1
    first = plan.visits[0].usual if plan.visits and tap.start else model.starts_at
    is_shared = len({_who(plan, visit.team) for visit in possible}) > 1
    is_elsewhere = any(not _who(plan, visit.team) and visit.team != model.resources for visit in possible)
    dates = (
        dotted(
            _line(words, plan, v, first),
            _who(plan, v.team) if is_shared else None,
            _who(plan, v.team, Kind.ROOM) if is_elsewhere else None,
            _price(words, plan, v, differ=differ),
        )
        for v in plan.visits
    )
    text = paragraphs(
        lines(
            _what(words, plan),
            _pattern(words, first, 0 if tap.start else tap.weeks),
            model.name if by_staff else None,
        ),
        lines(*dates),
        words("series-prices-differ") if differ else None,
        _shifts(words, [first, *(visit.usual for visit in plan.visits)]),
        words("series-on-pass", covered=covered, total=len(possible)) if covered else None,
        words(f"series-troubles-{kind}") if len(possible) < len(plan.visits) else None,
        words("series-at-once" if by_staff else "series-goes-to-staff", count=len(possible))
        if possible
        else words("series-nothing"),
    )
    rows: list[Row] = [
        [button(yes, tap.then(Plan, seen=plan.stamp), "success") if possible else None],
        *grid(changes, 2),
        [back(words, way_back)],
    ]
    return Screen(text, rows)


def near_times(words: Words, visit: PlannedVisit, starts: Sequence[datetime], tap: Instead) -> Screen:
    times = (button(capital(words.moment(start)), tap.but(at=int(start.timestamp()))) for start in starts)
    skip = button(words.label("series-leave" if visit.old else "series-skip"), tap.but(skip=True))
    text = words("series-instead" if starts else "series-nothing-near", when=visit.usual)
    return Screen(text, [*grid(times, 2), [skip, back(words, tap.then(Plan))]])


def ending(words: Words, studio: Studio, last: Booking, usual: Booking, weeks: int, *, for_staff: bool) -> Screen:
    text = lines(
        words("series-ends-staff" if for_staff else "series-ends"),
        facts.what(words, studio, last),
        facts.when(words, last),
        facts.whom(last) if for_staff else None,
        _pattern(words, usual.starts_at, weeks),
    )
    repeat = Repeat(studio=studio.number, booking=last.id, fresh=True)
    return Screen(text, [[button(words.label("series-go-on"), repeat, "primary")]])


def _what(words: Words, plan: SeriesPlan) -> Html:
    """The service, as the new visits would have it."""
    studio, service, model = plan.search.studio, plan.search.service, plan.model
    team = plan.possible[0].team if plan.possible else model.resources
    who = ", ".join(filter(None, dict.fromkeys(_who(plan, visit.team) for visit in plan.possible))) or _who(plan, team)
    price = lowest(map(plan.price_of, plan.possible))
    each = (
        words.label("series-each", price=words.money(price.times(model.seats), studio.currency))
        if price and price.least
        else None
    )
    name = words("service-with", service=bold(service.name), who=who) if who else bold(service.name)
    length = service.duration_with(team)
    is_news = plan.search.picked_length or length != model.terms.duration
    return dotted(
        name,
        words.duration(length) if is_news else None,
        words("seats", count=model.seats) if model.seats > 1 else None,
        each,
    )


def _who(plan: SeriesPlan, team: Team, kind: Kind = Kind.SPECIALIST) -> str:
    return ", ".join(each.name for each in plan.search.studio.among(team, kind))


def _price(words: Words, plan: SeriesPlan, visit: PlannedVisit, *, differ: bool) -> str | None:
    """What one visit would cost, where a move changes that, or where the visits `differ`."""
    if visit.trouble or not (quote := plan.price_of(visit)):
        return None
    old = visit.old
    currency = old.terms.currency if old else plan.search.studio.currency
    price = words.money(quote.times((old or plan.model).seats), currency)
    if old and old.total and old.terms.quote != quote:
        return words("series-price-was", price=price, before=words.money(old.total, currency))
    return price if differ else None


def _pattern(words: Words, start: datetime, weeks: int) -> Html:
    """Thursday, 10:00 · every 2 weeks"""
    weekday = capital(words.dated(words.day_of(start), "EEEE"))
    zone = words.zone_name() if words.is_off_studio_time(start) else None
    return dotted(
        f"🔁 {weekday}, {words.time(start)}", zone, words.label("series-every", weeks=weeks) if weeks else None
    )


def _shifts(words: Words, starts: Sequence[datetime]) -> Html:
    """A series keeps the studio's hour, which may not stay the same on an online client's clock."""
    shifted = (later for earlier, later in pairwise(starts) if _is_shifted(words, later, earlier))
    return lines(*(words("series-hour-shifts", day=words.day_of(start), time=words.time(start)) for start in shifted))


def _is_shifted(words: Words, start: datetime, other: datetime) -> bool:
    return ahead_of(words.zone, words.at(None).zone, start) != ahead_of(words.zone, words.at(None).zone, other)


def _line(words: Words, plan: SeriesPlan, visit: PlannedVisit, first: datetime) -> Html:
    day = capital(words.far_day(visit.usual, plan.search.now))
    if _is_shifted(words, visit.usual, first):
        day = f"{day}, {words.time(visit.usual)}"
    if visit.trouble:
        key = "series-stays-closed" if visit.old and is_displaced(plan.search.studio, visit.old) else "series-stays"
        stays = words.label(key, when=visit.old.starts_at) if visit.old else None
        return dotted(words("series-trouble", day=day, why=visit.trouble), stays)
    if visit.old:
        return words("series-replaced", day=capital(words.moment(visit.old.starts_at)), when=visit.start)
    return (
        words("series-replaced", day=day, when=visit.start) if visit.start != visit.usual else Html(f"✓ {escape(day)}")
    )
