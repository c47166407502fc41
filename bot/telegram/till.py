"""The two updates of a card payment. They wait in no queue, pass no flood gate, and answer no question."""

import asyncio
import logging
from typing import Any

from aiogram import Bot
from aiogram.types import PreCheckoutQuery, SuccessfulPayment, User

from bot.chat.messenger import TELEGRAM_FAILURES, cause
from bot.chat.screen import Screen
from bot.chat.turn import Reply
from bot.clock import Clock
from bot.heartbeat import Heartbeat
from bot.i18n import Words
from core.access import SYSTEM, Account
from core.chat.people import Person
from core.errors import Refusal, RefusalCode
from core.money.invoices import Charge, Order, Sum
from storage.actions import card_payments
from storage.actions.action import Call
from storage.chat import people
from storage.db.database import Database, Unavailable
from storage.studio import studios
from storage.views import money
from storage.views.viewer import Viewer

log = logging.getLogger(__name__)

CHECK_SECONDS = 5
"""Telegram gives up on a checkout after ten."""


class Till:
    def __init__(self, db: Database, bot: Bot, clock: Clock, heartbeat: Heartbeat) -> None:
        self._db, self._bot, self._clock, self._heartbeat = db, bot, clock, heartbeat

    async def check_out(self, query: PreCheckoutQuery) -> None:
        """Say whether the card may be charged. Whatever goes wrong, the answer is no, in words."""
        words, why_not = Words.of(_unknown(query.from_user), None), None
        try:
            async with asyncio.timeout(CHECK_SECONDS):
                payer = await people.find(self._db, query.from_user.id) or _unknown(query.from_user)
                words = Words.of(payer, None)
                if not (order := Order.read(query.invoice_payload)):
                    raise Refusal(RefusalCode.NOT_FOUND)
                studio = await studios.load(self._db, order.studio)
                words = Words.of(payer, studio)
                viewer = Viewer(self._db, studio, Account(payer.id), self._clock.now())
                await money.check_out(viewer, order, Sum(query.total_amount, query.currency))
        except Refusal as refusal:
            is_gone = refusal.code is RefusalCode.NOT_FOUND
            why_not = words.refusal(Refusal(RefusalCode.INVOICE_OVER) if is_gone else refusal)
        except (Unavailable, TimeoutError):
            why_not = words.label("checkout-later")
        try:
            await self._bot.answer_pre_checkout_query(query.id, why_not is None, why_not)
        except TELEGRAM_FAILURES as error:  # so nothing is charged
            log.warning("A checkout was not answered: %s", cause(error))

    async def take(self, payer: User, paid: SuccessfulPayment) -> Reply:
        """Keep a charge, and then apply it. If that fails, it stays among the refunds and the chores try again."""
        total = Sum(paid.total_amount, paid.currency)
        charge = Charge(
            paid.telegram_payment_charge_id, paid.provider_payment_charge_id, payer.id, paid.invoice_payload, total
        )
        payment = await card_payments.keep_charge(self._db, SYSTEM, self._clock.now(), charge)
        if payment.studio is None:
            log.error("Payment %d is for no studio here. `slotkeeper doctor` shows its charge id", payment.id)
            return Reply(Screen(Words.of(_unknown(payer), None)("charge-stray", charge=charge.provider_id)))
        await self._heartbeat.catch_up()
        try:
            await card_payments.apply_charge(Call(self._db, payment.studio, self._clock.now(), SYSTEM), payment.id)
        except Unavailable:
            raise
        except Exception:
            log.exception("Payment %d is kept, and could not be applied", payment.id)
        return Reply()


def is_checkout(raw: Any) -> bool:
    return isinstance(raw, dict) and "pre_checkout_query" in raw


def is_charge(raw: Any) -> bool:
    return isinstance(raw, dict) and isinstance(raw.get("message"), dict) and "successful_payment" in raw["message"]


def _unknown(user: User) -> Person:
    """Someone as the update alone describes them."""
    return Person(user.id, telegram_language=user.language_code)
