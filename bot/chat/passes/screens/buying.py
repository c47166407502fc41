"""Passes as a client sees them: those on sale, an order, and the news of one."""

from collections.abc import Collection, Sequence
from datetime import datetime

from bot import facts
from bot.chat.booking.screens import home, payments, programs
from bot.chat.booking.screens.passes import balance
from bot.chat.screen import Row, Screen, back, button, paged
from bot.chat.taps.booking import Services
from bot.chat.taps.passes import BuyPass, Passes
from bot.i18n import Html, Words, bold, clip, dotted, lines, paragraphs
from core.bookings.model import Booking
from core.money.passes import Pass, on_sale
from core.studio.catalog import PassOffer
from core.studio.model import Studio

PAGE = 5
MOST_NAMED = 10


def offer(words: Words, studio: Studio, terms: PassOffer, currency: str | None) -> Html:
    """Ten haircuts · 10 visits · £300, and what it is good for."""
    services = ", ".join(studio.services[key].name for key in terms.services if key in studio.services)
    return lines(
        dotted(bold(terms.name), words("pass-visits", count=terms.visits), words.money(terms.price, currency)),
        words("pass-for", services=clip(services, 300)) if services else None,
        words("pass-valid", valid=terms.valid) if terms.valid else None,
    )


def shop(
    words: Words, studio: Studio, theirs: Sequence[Pass], in_use: Collection[int], now: datetime, page: int
) -> Screen:
    """`in_use` are the passes that pay for visits to come."""
    today, offers = studio.day_of(now), list(on_sale(studio).items())
    shown, arrows = paged(words, offers, page, PAGE, lambda n: Passes(studio=studio.number, page=n))
    text = paragraphs(
        lines(
            *(
                balance(words, held, today)
                for held in theirs
                if held.is_open(today) or held.waits_for_staff or held.id in in_use
            )
        ),
        *(offer(words, studio, terms, studio.currency) for _, terms in shown),
        words("pass-pick" if offers else "pass-none-on-sale"),
    )
    rows: list[Row] = [
        [button(words.label("pass-buy", name=terms.name), BuyPass(studio=studio.number, offer=studio.code_of(key)))]
        for key, terms in shown
    ]
    return Screen(text, [*rows, arrows, [back(words, Services(studio=studio.number))]])


def order(words: Words, studio: Studio, held: Pass) -> Screen:
    way_back = [[back(words, Passes(studio=studio.number))]]
    about = offer(words, studio, held.terms, held.currency)
    if held.waits_for_staff:
        return Screen(paragraphs(words("pass-receipt-sent"), about), way_back)
    doubt = None
    if held.payment and held.payment.doubt:
        doubt = lines(words("client-receipt-doubted"), words("line-reason", text=payments.doubt(words, held.payment)))
    request = words("pass-pay", amount=words.money(held.terms.price, held.currency))
    by_card = studio.takes_cards and not doubt
    return Screen(
        paragraphs(doubt, about, programs.ways_to_pay(words, request, held.terms.pay_to, by_card=by_card)), way_back
    )


def news(words: Words, studio: Studio, held: Pass, now: datetime, kind: str, visits: Sequence[Booking] = ()) -> Screen:
    """`visits` are those that the pass has begun to pay for or, if it is cancelled, has left unpaid."""
    about_visits = words("pass-uncovers-booked" if kind == "cancelled" else "pass-covers-booked", count=len(visits))
    more = words("file-more", count=len(visits) - MOST_NAMED) if len(visits) > MOST_NAMED else None
    text = paragraphs(
        words(f"pass-news-{kind}", name=held.terms.name),
        None if kind == "refused" else balance(words, held, studio.day_of(now)),
        lines(about_visits, *(_visit(words, visit) for visit in visits[:MOST_NAMED]), more) if visits else None,
        words("refund-follows") if held.payment and held.payment.refund else None,
    )
    return Screen(text, [[home.book(words, studio), home.my_bookings(words, studio)]])


def ending(words: Words, studio: Studio, held: Pass, theirs: Sequence[Pass], now: datetime) -> Screen:
    """Offers another pass, unless its client has the next one already."""
    screen = news(words, studio, held, now, "ends")
    if next_one := next((each for each in theirs if each.follows_on(studio, held)), None):
        return screen.above(balance(words, next_one, studio.day_of(now)))
    another = button(words.label("pass-another"), Passes(studio=studio.number, fresh=True))
    return Screen(screen.text, [*screen.rows, [another if on_sale(studio) else None]])


def _visit(words: Words, visit: Booking) -> Html:
    return dotted(facts.brief_for_client(words, visit), words("pass-visit-displaced") if visit.rescue else None)
