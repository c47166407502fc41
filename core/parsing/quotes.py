"""A price as a list gives it: `35`, `from 35` or `35-50`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from core.errors import Refusal, RefusalCode
from core.parsing.prices import read_price

_FORMS = re.compile(
    r"(?P<open>from|starting (?:at|from)|от)? ?(?P<least>.+?)(?:(?P<plus> ?\+)|(?: ?[-–—] ?| to | до )(?P<most>.+))?"
)
_LONGEST = 80


@dataclass(frozen=True, slots=True)
class Quote:
    least: Decimal
    most: Decimal | None
    """The same as `least` for an exact price, and None for a `from`."""

    @classmethod
    def of(cls, amount: Decimal) -> "Quote":
        return cls(amount, amount)

    @property
    def is_exact(self) -> bool:
        return self.least == self.most

    def __add__(self, other: "Quote") -> "Quote":
        return Quote(
            self.least + other.least, None if self.most is None or other.most is None else self.most + other.most
        )

    def times(self, factor: Decimal | int) -> "Quote":
        return Quote(self.least * factor, None if self.most is None else self.most * factor)

    def less(self, amount: Decimal) -> "Quote":
        """Never below nothing."""
        nothing = Decimal()
        return Quote(max(self.least - amount, nothing), None if self.most is None else max(self.most - amount, nothing))

    def rounded(self) -> "Quote":
        return Quote(_to_cents(self.least), None if self.most is None else _to_cents(self.most))


def _to_cents(amount: Decimal) -> Decimal:
    cents = amount.quantize(Decimal("0.01"), ROUND_HALF_UP)
    return cents if cents % 1 else cents.quantize(Decimal(1))


def lowest(quotes: Iterable[Quote | None]) -> Quote | None:
    """What can be said of them all: their one price, or else `from` the least."""
    different = set(quotes)
    known = [each for each in different if each]
    if len(different) < 2 or not known:
        return next(iter(known), None)
    return Quote(min(each.least for each in known), None)


def read_quote(text: str) -> Quote:
    """Read `35`, `from 35`, `от 1500`, `35+`, `1500-2500` or `от 1500 до 2500 руб.`."""
    form = _FORMS.fullmatch(" ".join(text.lower().split())) if len(text) <= _LONGEST else None
    try:
        least = read_price(form["least"] if form else text)
        most = read_price(form["most"]) if form and form["most"] else least
    except Refusal as refusal:
        raise Refusal(refusal.code, **refusal.details | {"text": text}) from None
    if most < least:
        raise Refusal(RefusalCode.BAD_PRICE, text=text)
    return Quote(least, None if form and (form["open"] or form["plus"]) and not form["most"] else most)


def write_amount(amount: Decimal) -> int | float:
    # Below 10**12, a float's shortest spelling is this very decimal, so reading it back loses nothing.
    return float(amount) if amount % 1 else int(amount)


def write_quote(quote: Quote) -> int | float | str:
    """As the studio file spells it."""
    least = write_amount(quote.least)
    if quote.is_exact:
        return least
    return f"from {least}" if quote.most is None else f"{least}-{write_amount(quote.most)}"
