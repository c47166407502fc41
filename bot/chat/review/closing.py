"""Closing a visit out: its length while it lasts, and afterwards its sum, its services and a discount."""

from datetime import timedelta
from decimal import Decimal

from bot.chat import questions, readings
from bot.chat.permissions import allow
from bot.chat.question import Unclear
from bot.chat.review.cards import card, open_to
from bot.chat.review.screens import closing as screens
from bot.chat.review.screens.money import bill_lines
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import Screen
from bot.chat.taps.review import AgreedSum, Discount, OtherService, OtherSum, Resize
from bot.chat.turn import Reply, Turn
from bot.i18n import dotted, lines
from core.access import Right
from core.bookings.model import Booking
from core.bookings.options import Option
from core.parsing.prices import read_price
from core.parsing.texts import read_text
from storage.actions import closing, length
from storage.views import money

routes = Routes(in_groups=True)


@routes.tap(OtherSum)
async def ask_sum(turn: Turn, tap: OtherSum) -> Reply:
    return Reply(await sum_question(turn, await open_to(turn, Option.CHARGE, tap.booking)), fresh=True)


@routes.answer(questions.FinalSum)
async def take_sum(turn: Turn, question: questions.FinalSum, said: Said) -> Reply:
    booking = await open_to(turn, Option.CHARGE, question.booking)
    if question.credits not in (None, len(booking.credits)):
        again = await sum_question(turn, booking)
        return Reply(again.under(turn.words("refusal-ask_again")), taken=False)
    amount = readings.price(turn.words, read_text(said.text), booking.terms.currency)
    return _noted(turn, await closing.set_sum(turn.call, booking.id, amount))


@routes.tap(AgreedSum)
async def reset(turn: Turn, tap: AgreedSum) -> Reply:
    allow(turn, Right.MARK)
    await closing.reset(turn.call, tap.booking)
    return Reply(await card(turn, tap.booking))


@routes.tap(OtherService)
async def charge_for(turn: Turn, tap: OtherService) -> Reply:
    words, studio, booking = turn.words, turn.studio, await open_to(turn, Option.CHARGE, tap.booking)
    service = studio.services.get(studio.id_of(tap.service) or "")
    if service is None:
        return Reply(screens.services(words, studio, booking, await card(turn, booking.id), tap))
    if tap.instead is None:
        return Reply(screens.as_well_or_instead(words, studio, booking, service, await card(turn, booking.id), tap))
    await closing.charge_for(turn.call, booking.id, service.id, instead=tap.instead, seen=tap.seen)
    return Reply(await card(turn, booking.id))


@routes.tap(Discount)
async def discount(turn: Turn, tap: Discount) -> Reply:
    booking = await open_to(turn, Option.CHARGE, tap.booking)
    if tap.typed:
        return Reply(await card(turn, booking.id), screens.ask_discount(turn.words, turn.account, booking))
    if tap.percent is None:
        return Reply(screens.discounts(turn.words, await card(turn, booking.id), tap))
    await closing.set_discount(turn.call, booking.id, Decimal(tap.percent), is_percent=True)
    return Reply(await card(turn, booking.id))


@routes.answer(questions.WhatDiscount)
async def take_discount(turn: Turn, question: questions.WhatDiscount, said: Said) -> Reply:
    """The question asks for a `%` where one is meant, so a bare number is a sum, except under the percentages."""
    booking, text = await open_to(turn, Option.CHARGE, question.booking), read_text(said.text).lstrip("-−– ")
    if question.offhand and booking.terms.currency and len(text) <= 3 and text.isdecimal() and 0 < int(text) <= 100:
        raise Unclear([f"{text}%", f"{text} {booking.terms.currency}"])
    is_percent = text.endswith("%")
    amount = read_price(text.rstrip("% ")) if is_percent else readings.price(turn.words, text, booking.terms.currency)
    return _noted(turn, await closing.set_discount(turn.call, booking.id, amount, is_percent=is_percent))


@routes.tap(Resize)
async def resize(turn: Turn, tap: Resize) -> Reply:
    booking = await open_to(turn, Option.RESIZE, tap.booking)
    if not tap.minutes:
        return Reply(screens.lengths(turn.words, booking, await card(turn, booking.id), tap))
    booking = await length.resize(turn.call, booking.id, timedelta(minutes=tap.minutes))
    return Reply(
        await card(turn, booking.id), toast=turn.words.label("toast-resized", end=turn.words.time(booking.ends_at))
    )


async def sum_question(turn: Turn, booking: Booking) -> Screen:
    return screens.ask_sum(turn.words, turn.account, booking, await money.paid_ahead(turn.viewer, booking.id))


def _noted(turn: Turn, booking: Booking) -> Reply:
    return Reply(Screen(lines(dotted(f"#{booking.id}", booking.name), bill_lines(turn.words, booking))))
