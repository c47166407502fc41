"""The settings of a price list: prices, prices by time, lengths, processing time, shares and receipts."""

import json
from dataclasses import replace
from decimal import Decimal
from typing import Any

from bot.chat import readings
from bot.chat.settings.screens.editors import Editor, Spot
from bot.chat.settings.screens.time_editors import LENGTH, read_length, read_lengths, show_duration
from core.parsing.price_lists import has_clauses, read_rates, read_stages
from core.parsing.quotes import Quote, read_quote, write_quote
from core.times import hours
from core.times.durations import read_duration, write_duration


def quote_of(value: object) -> Quote:
    """From its spelling in the studio file."""
    return read_quote(value) if isinstance(value, str) else Quote.of(Decimal(str(value)))


def _show_price(spot: Spot, value: object) -> str:
    return spot.words.money(quote_of(value), spot.studio.currency)


def _read_price(spot: Spot, text: str) -> object:
    return write_quote(readings.quote(spot.words, text, spot.studio.currency))


def _read_rates(spot: Spot, text: str) -> dict[str, object]:
    readings.check_currency(spot.words, text, spot.studio.currency)
    usual, rates = read_rates(text)
    spelt = [{"hours": hours.write_week(week, hours.write_ranges), "price": float(price)} for week, price in rates]
    return {"rates": spelt or None} | ({"price": write_quote(usual)} if usual else {})


def _show_rates(spot: Spot, rates: list[dict[str, Any]]) -> str:
    return "; ".join(
        f"{readings.week(spot.words, rate['hours'])}: {_show_price(spot, rate['price'])}" for rate in rates
    )


def _read_pause(_: Spot, text: str) -> dict[str, object]:
    before, pause, after = read_stages(text)
    spelt = {"after": write_duration(before), "for": write_duration(pause)}
    return {"duration": write_duration(before + pause + after), "pause": spelt}


def _show_pause(spot: Spot, pause: dict[str, str]) -> str:
    return spot.words.label("pause-value", after=read_duration(pause["after"]), length=read_duration(pause["for"]))


QUOTE = Editor(_show_price, _read_price, usual=(0,))
PRICE = replace(
    QUOTE,
    read=lambda spot, text: (_read_rates if has_clauses(text) else _read_price)(spot, text),
    sets_several=True,
)
RATES = Editor(_show_rates, _read_rates, sets_several=True)
PAUSE = Editor(_show_pause, _read_pause, sets_several=True)
DURATION = replace(
    LENGTH,
    read=lambda spot, text: _read_pause(spot, text) if text.count("+") > 1 else read_length(spot.words, text),
    sets_several=True,
)
LENGTHS = Editor(
    lambda spot, lengths: ", ".join(show_duration(spot, each) for each in lengths),
    read_lengths,
    usual=(["1h", "1h30m", "2h"], ["30m", "1h", "1h30m"]),
    width=1,
)


SHARE = Editor(lambda _, percent: f"{percent}%", lambda _, text: text, usual=(30, 40, 50, 60), width=4)
_YOOKASSA_ITEM = {
    "description": "{title}",
    "quantity": "1.00",
    "amount": {"value": "{amount}", "currency": "{currency}"},
    "vat_code": 1,
    "payment_mode": "full_prepayment",
    "payment_subject": "service",
}
_YOOKASSA = json.dumps({"receipt": {"items": [_YOOKASSA_ITEM]}})
PROVIDER_DATA = Editor(
    lambda spot, data: spot.words.label("provider-yookassa") if data == _YOOKASSA else data,
    lambda _, text: text,
    usual=(_YOOKASSA,),
    width=1,
)
