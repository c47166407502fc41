"""The questions about a visit's length, and about what it has cost in the end."""

from datetime import timedelta
from decimal import Decimal

from bot.chat import questions
from bot.chat.screen import Row, Screen, ask, back, button, grid, paged
from bot.chat.taps.review import Card, Discount, OtherService, Resize
from bot.i18n import Html, Words, dotted, lines, paragraphs
from core.access import Account
from core.bookings import stamps
from core.bookings.model import Booking
from core.money.closing import Closing
from core.studio.catalog import Service
from core.studio.model import Studio
from core.studio.pricing import price_at
from core.times.spans import MINUTE

PERCENTS = (5, 10, 15, 20, 25, 30, 50, 100)
STEPS = (-60, -30, -15, 15, 30, 60)
"""In minutes."""


def ask_sum(words: Words, account: Account, booking: Booking, paid: Decimal) -> Screen:
    text = lines(
        words("type-sum", id=str(booking.id), name=booking.name),
        words("type-sum-deposit", amount=words.money(paid, booking.terms.currency)) if paid else None,
        words("type-sum-pass") if booking.credits else None,
    )
    return ask(
        account, text, questions.FinalSum(studio=booking.studio, booking=booking.id, credits=len(booking.credits))
    )


def ask_discount(words: Words, account: Account, booking: Booking) -> Screen:
    question = questions.WhatDiscount(studio=booking.studio, booking=booking.id)
    return ask(account, words("type-discount", id=str(booking.id), name=booking.name), question)


def discounts(words: Words, card: Screen, tap: Discount) -> Screen:
    percents = (button(f"{percent}%", tap.but(percent=percent)) for percent in PERCENTS)
    others = [
        button(words.label("no-discount"), tap.but(percent=0)),
        button(words.label("discount-typed"), tap.but(typed=True)),
    ]
    screen = _under(words, card, words("which-discount"), [*grid(percents, 4), others], tap)
    return screen.asking(questions.WhatDiscount(studio=tap.studio, booking=tap.booking, offhand=True))


def services(words: Words, studio: Studio, booking: Booking, card: Screen, tap: OtherService) -> Screen:
    """Those that its specialist does come first."""
    timed = [service for service in studio.services.values() if not service.is_unit]
    hers = studio.services_by(booking.resources[0])
    shown, arrows = paged(
        words, sorted(timed, key=lambda each: each not in hers), tap.page, 8, lambda n: tap.but(page=n)
    )
    rows: list[Row] = [
        [button(_priced(words, studio, booking, each), tap.but(service=studio.code_of(each.id)))] for each in shown
    ]
    return _under(words, card, words("which-service-done"), [*rows, arrows], tap)


def as_well_or_instead(
    words: Words, studio: Studio, booking: Booking, service: Service, card: Screen, tap: OtherService
) -> Screen:
    tap = tap.but(seen=stamps.stamp(booking.closing or Closing()))
    instead = None if booking.credits else button(words.label("done-instead"), tap.but(instead=True))
    row = [button(words.label("done-as-well"), tap.but(instead=False)), instead]
    return _under(words, card, words("how-done", service=_priced(words, studio, booking, service)), [row], tap)


def lengths(words: Words, booking: Booking, card: Screen, tap: Resize) -> Screen:
    minutes = (booking.ends_at - booking.starts_at) // MINUTE
    choices = (
        button(
            f"{'+' if step > 0 else '−'}{words.duration(timedelta(minutes=abs(step)))}", tap.but(minutes=minutes + step)
        )
        for step in STEPS
        if minutes + step > 0
    )
    return _under(words, card, words("which-length", end=words.time(booking.ends_at)), grid(choices, 3), tap)


def _priced(words: Words, studio: Studio, booking: Booking, service: Service) -> Html:
    price = price_at(service, booking.resources, booking.starts_at, studio.zone)
    return dotted(service.name, words.money(price, studio.currency))


def _under(
    words: Words, card: Screen, question: Html, rows: list[Row], tap: Discount | OtherService | Resize
) -> Screen:
    way_back = back(words, Card(studio=tap.studio, booking=tap.booking))
    return Screen(paragraphs(card.text, question), [*rows, [way_back]])
