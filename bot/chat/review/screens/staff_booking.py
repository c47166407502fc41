"""Entering a walk-in or a phone booking."""

from collections.abc import Sequence
from datetime import datetime

from bot import facts
from bot.chat import questions, readings
from bot.chat.booking.screens import home
from bot.chat.review.screens.clients import client_label
from bot.chat.screen import Row, Screen, back, button
from bot.chat.taps.booking import Choice, Times
from bot.chat.taps.review import Card, End, Enter, More, NameClient, New, PickClient, TypeTime
from bot.chat.taps.series import Plan, Repeat
from bot.i18n import Words, dotted, lines, paragraphs
from core.bookings.model import Booking, Client
from core.errors import Refusal
from core.schedule.availability import Search
from core.studio.catalog import Kind, Service
from core.studio.model import Studio


def services(words: Words, studio: Studio, offered: list[Service], specialist: str | None, tap: New) -> Screen:
    if not offered:
        return Screen(words("nothing-to-enter", units=sum(service.is_unit for service in studio.services.values())))
    times = Times(studio=studio.number, service=0, who=studio.code_of(specialist), staff=True, client=tap.client)
    return Screen(words("new-service"), home.choices(words, studio, offered, tap.but(fresh=False), times))


def odd_time(words: Words, search: Search, tap: TypeTime, start: datetime, why: str | None) -> Screen:
    """Asks before a typed time is taken that is past, closed or far off, or was not asked for."""
    today, day = search.studio.day_of(search.now), search.studio.day_of(start)
    when = words.moment(start) if day.year == today.year else readings.moment(words, today, start)
    label = words.label("odd-time-yes", kind="move" if tap.move else "new")
    yes = button(label, tap.then(Enter, start=int(start.timestamp())), "primary")
    if why:
        text = words("odd-time", when=when, why=why, days=(day - today).days)
    elif old := search.moving:
        text = words("sure-typed-move", name=old.name, old=old.starts_at, when=when)
    else:
        text = words("sure-typed-time", service=search.service.name, when=when)
    return Screen(
        text,
        [[yes], [button(words.label("enter-typed"), tap)]],
        question=questions.WhichTime(studio=tap.studio, choice=tap, offhand=True),
    )


def over_outside(words: Words, studio: Studio, warning: Refusal, choice: Choice, start: datetime) -> Screen:
    """Asks before a time that an outside calendar has as busy is taken."""
    anyway = choice.then(Enter, start=int(start.timestamp()), alone=True, anyway=True)
    yes = button(words.label("outside-anyway", kind="move" if choice.move else "new"), anyway, "danger")
    text = lines(f"⚠️ {words.refusal(warning)}", words("outside-sure", when=start))
    return Screen(text, [[yes], [back(words, choice.then(Times, day=studio.day_of(start).toordinal()))]])


def entered(words: Words, studio: Studio, booking: Booking, matching: Sequence[Client] = ()) -> Screen:
    """`matching` are the clients whom staff may have meant."""
    ref = {"studio": studio.number, "booking": booking.id}
    text = lines(
        words("entered", id=str(booking.id)),
        facts.what(words, studio, booking),
        dotted(facts.when(words, booking), facts.names(studio, booking, Kind.ROOM)),
        facts.whom(booking),
        words("entered-told") if booking.person else None,
        words("entered-matching") if matching else None,
    )
    name = None if booking.person else button(words.label("name-client"), NameClient(**ref))
    rows: list[Row] = [
        *([button(client_label(words, each), PickClient(**ref, client=each.id))] for each in matching),
        [name, button(words.label("repeat"), Repeat(**ref, fresh=True)), button(words.label("more"), More(**ref))],
        [
            button(words.label("new-another"), New(studio=studio.number, fresh=True)),
            button(words.label("cancel"), End(**ref, how="cancel")),
        ],
    ]
    return Screen(text, rows)


def which_visits(words: Words, old: Booking, choice: Choice, start: datetime, later: int) -> Screen:
    at = int(start.timestamp())
    rest = Plan(studio=old.studio, booking=old.id, start=at, who=choice.who)
    rows = [
        [button(words.label("series-only-this"), choice.then(Enter, start=at, alone=True))],
        [button(words.label("series-rest", count=later), rest)],
        [back(words, Card(studio=old.studio, booking=old.id))],
    ]
    moving = words("series-moving", name=old.name, old=old.starts_at, new=start)
    return Screen(paragraphs(moving, words("series-which-move", count=later)), rows)


def other_specialist(words: Words, studio: Studio, old: Booking, new: Booking) -> Screen | None:
    """Says so, if a move has changed who does the visit or what it costs."""
    before, after = (facts.names(studio, each, Kind.SPECIALIST) for each in (old, new))
    new_price = facts.price_change(words, old, new)
    if before == after:
        return Screen(new_price) if new_price else None
    price = words.money(new.total, new.terms.currency) if new.total and new.total.least else None
    text = words("other-specialist", name=new.name, when=new.starts_at, before=before, after=after)
    return Screen(lines(text, new_price or (words("price-stays", price=price) if price else None)))
