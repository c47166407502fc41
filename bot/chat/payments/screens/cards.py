"""Invoices, and the terms that a client agrees to by paying one."""

from bot import facts
from bot.chat.booking.screens import home
from bot.chat.screen import Invoice, Screen
from bot.i18n import Html, Words, dotted, lines, paragraphs
from core.bookings.model import Booking
from core.money.invoices import Order, Sum
from core.money.passes import Pass
from core.studio.model import Studio
from core.studio.providers import fill_data


def for_booking(words: Words, studio: Studio, booking: Booking) -> Screen | None:
    order = Order.of("booking", studio.number, booking.id, studio.payment_token)
    about = words("invoice-booking", about=facts.brief_for_client(words, booking), studio=studio.name)
    return _invoice(studio, order, booking.terms.name, about, Sum.of(booking.amount, booking.terms.currency))


def for_pass(words: Words, studio: Studio, held: Pass) -> Screen | None:
    order = Order.of("pass", studio.number, held.id, studio.payment_token)
    about = words("invoice-pass", count=held.terms.visits, studio=studio.name)
    return _invoice(studio, order, held.terms.name, about, Sum.of(held.terms.price, held.currency))


def terms(words: Words, studio: Studio) -> Screen:
    """The owner's own, and then what the settings say."""
    policies = (dotted(each.name, each.refund_policy) for each in studio.programs.values() if each.refund_policy)
    leads = {studio.rules_of(service).cancel_until for service in studio.services.values() if not service.is_unit}
    text = paragraphs(
        words("terms-of", studio=studio.name),
        studio.terms,
        words("terms-cancelling", lead=max(leads), kinds=len(leads)) if any(leads) else None,
        lines(*(words("program-refunds", policy=policy) for policy in policies)),
        words("terms-passes") if studio.passes else None,
        words("terms-cards") if studio.takes_cards else None,
        words("terms-support"),
    )
    return home.way_out(words, studio, text)


def _invoice(studio: Studio, order: Order, title: str, about: Html, total: Sum | None) -> Screen | None:
    if total is None:
        return None
    values = {"title": title, "amount": f"{total.amount:f}", "currency": total.currency}
    data = studio.provider_data and fill_data(studio.provider_data, values)
    return Screen(about, invoice=Invoice(title, order.payload, total, studio.payment_token, data, studio.id))
