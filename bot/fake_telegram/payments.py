"""The Bot API methods of card payments. No provider stands behind them."""

import json
import re

from bot.fake_telegram import messaging
from bot.fake_telegram.failures import QUERY_TOO_OLD
from bot.fake_telegram.formatting import unformatted
from bot.fake_telegram.state import State
from bot.fake_telegram.wire import BadRequest, Json, Malformed, Params

CHECKOUT_SECONDS = 10
_LIMITS = {"USD": (100, 1_000_000), "EUR": (90, 900_000), "GBP": (80, 800_000), "RUB": (9_000, 90_000_000)}
"""From about one dollar to about ten thousand, in a currency's smallest units."""


def send_invoice(telegram: State, params: Params) -> Json:
    title, description, payload = params.text("title"), params.text("description"), params.text("payload")
    for name, size, most in (
        ("title", len(title), 32),
        ("description", len(description), 255),
        ("payload", len(payload.encode()), 128),
    ):
        if not 1 <= size <= most:
            raise Malformed(f"INVOICE_{name.upper()}_INVALID")
    if not re.fullmatch(r"[\w-]{0,64}", params.text("start_parameter"), re.ASCII):
        raise Malformed("START_PARAM_INVALID")
    if params.text("provider_token") not in telegram.providers:
        raise BadRequest("PAYMENT_PROVIDER_INVALID")
    currency, total = params.text("currency"), sum(price["amount"] for price in params.nested("prices") or [])
    least, most = _LIMITS.get(currency, (1, 10**12))
    if not least <= total <= most:
        raise BadRequest("CURRENCY_TOTAL_AMOUNT_INVALID")
    markup = params.nested("reply_markup") or {"inline_keyboard": [[{"text": "Pay", "pay": True}]]}
    if not markup["inline_keyboard"][0][0].get("pay"):
        raise Malformed("REPLY_MARKUP_BUY_EMPTY")
    with_button = Params(params.fields | {"reply_markup": json.dumps(markup)}, {})
    sent = messaging.post(telegram, with_button, unformatted(f"{title}\n{description}"))
    message = telegram.chat(sent["chat"]["id"]).find(sent["message_id"])
    assert message
    message.invoice = {
        "currency": currency,
        "total_amount": total,
        "invoice_payload": payload,
        "provider_token": params.text("provider_token"),
        "provider_data": params.nested("provider_data"),
    }
    return sent


def answer_pre_checkout_query(telegram: State, params: Params) -> bool:
    checkout = telegram.checkouts.get(params.text("pre_checkout_query_id"))
    if (
        not checkout
        or checkout.ok is not None
        or (telegram.now() - checkout.asked_at).total_seconds() > CHECKOUT_SECONDS
    ):
        raise BadRequest(QUERY_TOO_OLD)
    if not params.flag("ok") and not params.text("error_message"):
        raise Malformed('parameter "error_message" is required')
    checkout.ok, checkout.error = params.flag("ok"), params.text("error_message")
    telegram.changed(None)
    return True
