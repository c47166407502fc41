"""What a card payment is for, and its amount as Telegram counts it."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal
from zlib import crc32

from babel.numbers import get_currency_precision

_DECIMALS = dict.fromkeys(("AFN", "ALL", "COP", "HUF", "IDR", "IRR", "LBP", "MMK", "SYP", "YER"), 2) | {"IQD": 3}
"""Where Telegram's table differs from Babel's."""
_PAYLOAD = re.compile(r"(booking|pass):([0-9]{1,15}):([0-9]{1,15}):([0-9]{1,10})")


@dataclass(frozen=True)
class Order:
    """An invoice's payload."""

    kind: Literal["booking", "pass"]
    studio: int
    id: int
    account: int
    """A checksum of the token, and so of where the money goes."""

    @classmethod
    def of(cls, kind: Literal["booking", "pass"], studio: int, number: int, token: str) -> "Order":
        return cls(kind, studio, number, crc32(token.encode()))

    @classmethod
    def read(cls, payload: str) -> "Order | None":
        if not (parts := _PAYLOAD.fullmatch(payload)):
            return None
        return cls("pass" if parts[1] == "pass" else "booking", int(parts[2]), int(parts[3]), int(parts[4]))

    @property
    def payload(self) -> str:
        return f"{self.kind}:{self.studio}:{self.id}:{self.account}"


@dataclass(frozen=True)
class Sum:
    """An amount in a currency's smallest units."""

    units: int
    currency: str

    @classmethod
    def of(cls, amount: Decimal | None, currency: str | None) -> "Sum | None":
        if not amount or not currency:
            return None
        return cls(int(amount.scaleb(_decimals(currency)).to_integral_value(ROUND_HALF_UP)), currency)

    @property
    def amount(self) -> Decimal:
        return Decimal(self.units).scaleb(-_decimals(self.currency))


@dataclass(frozen=True)
class Charge:
    """Money that Telegram has taken from a card."""

    id: str
    provider_id: str
    payer: int
    payload: str
    sum: Sum


def _decimals(currency: str) -> int:
    return _DECIMALS.get(currency) or get_currency_precision(currency)
