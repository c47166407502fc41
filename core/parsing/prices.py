"""Reads an amount of money in any country's punctuation."""

import re
from decimal import Decimal

from core.errors import Refusal, RefusalCode

_CURRENCY = r"(?:[$£€₽₴₸₹₺¥₾₪]|[a-z]{3}|руб(?:лей|ля|ль)?|р|грн|тг|тенге|сум|сом)\.?"
_AMOUNTS = (
    r"([0-9]{1,12})(?:[.,]([0-9]{1,2}))?",
    r"([1-9][0-9]{3,11})\.([0-9]{2}[1-9])",  # as `1,500.125` is written back
    r"([1-9][0-9]{0,2}(?:[ '’][0-9]{3}){1,3})(?:[.,]([0-9]{1,3}))?",
    r"([1-9][0-9]{0,2}(?:,[0-9]{3}){1,3})(?:\.([0-9]{1,3}))?",
    r"([1-9][0-9]{0,2}(?:\.[0-9]{3}){1,3})(?:,([0-9]{1,3}))?",
)


def read_price(text: str) -> Decimal:
    """Read `35`, `35.50`, `35,5`, `1 500`, `£1,500.00` or `1500 руб.`."""
    clean = re.sub(rf"^{_CURRENCY} ?| ?{_CURRENCY}$", "", " ".join(text.lower().split()))
    if both := re.fullmatch(r"([1-9][0-9]{0,2})[.,]([0-9]{3})", clean):
        raise Refusal(RefusalCode.AMBIGUOUS_PRICE, text=text, whole=both[1] + both[2])
    for pattern in _AMOUNTS:
        if match := re.fullmatch(pattern, clean):
            return Decimal(re.sub(r"\D", "", match[1]) + (f".{match[2]}" if match[2] else ""))
    raise Refusal(RefusalCode.BAD_PRICE, text=text)
