"""What is left on a pass, and what it means for a booking."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from bot.chat.screen import Button, button
from bot.chat.taps.passes import Passes
from bot.i18n import Html, Words, lines
from core.bookings import bills
from core.bookings.model import OPEN, REQUESTED, UNSERVED, Booking, Status
from core.money.passes import Pass, PassState, on_sale
from core.studio.combos import JOIN
from core.studio.model import Studio

REMEMBERED = timedelta(days=60)
"""For so long after a pass has ended with visits left, a client is told why it does not pay."""


def balance(words: Words, held: Pass, today: date) -> Html:
    """Left on “Ten haircuts”: 4 of 10, until 1 June"""
    if held.state is not PassState.ACTIVE:
        return words("pass-checking" if held.waits_for_staff else f"pass-{held.state}", name=held.terms.name)
    about = {"name": held.terms.name, "left": held.remaining, "visits": held.terms.visits}
    if held.until is None:
        return words("pass-left", **about)
    return words(
        "pass-ended" if held.until < today else "pass-left-until", **about, until=day(words, held.until, today)
    )


def day(words: Words, which: date, today: date) -> str:
    """1 June, with the year unless that is plain."""
    is_plain = abs(which - today).days < 300
    return words.dated(which, str(words.locale.datetime_skeletons["MMMMd"].pattern) if is_plain else "long")


def of_booking(
    words: Words, studio: Studio, booking: Booking, passes: Sequence[Pass], now: datetime, along: Sequence[Booking]
) -> Html:
    """For its client. A hold comes with the credits that it would get. `along` are the visits that ended with it."""
    today, drawn_on = studio.day_of(now), _drawn_on(booking, passes)
    fitting = [
        held
        for held in passes
        if held.state is PassState.ACTIVE and any(held.is_for(studio, key) for key in booking.service.split(JOIN))
    ]
    if booking.credits:
        return lines(_what_it_pays(words, booking), *(balance(words, held, today) for held in drawn_on))
    if booking.moved_from and booking.status in OPEN:
        return lines(words("pass-moves-too") if booking.terms.on_pass else None)
    if booking.moved_to or (booking.moved_from and booking.phase in OPEN):
        return lines()
    if booking.terms.on_pass and fitting:
        latest = [held for held in fitting if held.is_open(today)] or fitting[-1:]
        is_back = booking.status in (*UNSERVED, Status.NO_SHOW)
        has_any = any(held.remaining for held in latest)
        back = "pass-credits-back" if any(visit.terms.on_pass for visit in along) else "pass-credit-back"
        news = words((back if has_any else "pass-credit-passed-on") if is_back else "pass-not-used")
        return lines(news, *(balance(words, held, today) for held in latest))
    if booking.status in (Status.HELD, *REQUESTED):
        for held in reversed(fitting):
            if held.remaining and held.until and today - REMEMBERED < held.until < studio.day_of(booking.starts_at):
                return words("pass-too-short", name=held.terms.name, until=day(words, held.until, today))
    return lines()


def given_back(words: Words, studio: Studio, booking: Booking, passes: Sequence[Pass], now: datetime) -> Html:
    """A booking's credits have gone back to these passes: what is left on them, and what the visit now costs."""
    stands, rest = booking.status not in (*UNSERVED, Status.NO_SHOW), bills.bill_of(booking).left_to_pay
    is_due = stands and rest and (rest.least or not rest.is_exact)
    return lines(
        words("pass-credit-back" if stands or any(held.remaining for held in passes) else "pass-credit-passed-on"),
        *(balance(words, held, studio.day_of(now)) for held in passes),
        words("card-left", amount=words.money(rest, booking.terms.currency)) if is_due else None,
    )


def another(words: Words, studio: Studio, booking: Booking, passes: Sequence[Pass], now: datetime) -> Button | None:
    """The offer of a new pass, under a booking that has taken the last credit. Never under an apology."""
    has_more = any(
        held.offer == used.offer and held.is_open(studio.day_of(now))
        for used in _drawn_on(booking, passes)
        for held in passes
    )
    stands = booking.status in REQUESTED and not booking.rescue
    if booking.credits and stands and not has_more and on_sale(studio):
        return button(words.label("pass-another"), Passes(studio=studio.number, fresh=True))
    return None


def shop(words: Words, studio: Studio) -> Button | None:
    return button(words.label("passes"), Passes(studio=studio.number)) if on_sale(studio) else None


def _drawn_on(booking: Booking, passes: Sequence[Pass]) -> list[Pass]:
    return [held for held in passes if any(credit.pass_id == held.id for credit in booking.credits)]


def _what_it_pays(words: Words, booking: Booking) -> Html:
    count = len(booking.credits)
    if booking.status in (*UNSERVED, Status.NO_SHOW):
        return words("pass-credit-used", count=count)
    rest = bills.bill_of(booking).price
    if rest and not rest.least and rest.is_exact:
        return words("pass-pays", count=count)
    amount = words.money(rest, booking.terms.currency)
    return words("pass-pays-part", count=count, rest=amount, known=len(amount[:1]))
