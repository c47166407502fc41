"""What staff have changed about a visit's price once it has taken place."""

from decimal import Decimal
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from core.errors import Refusal, RefusalCode
from core.parsing.quotes import Quote
from core.studio.catalog import Value

MOST_EXTRAS = 10
_UNKNOWN = Quote(Decimal(), None)


def _read(stored: object) -> Quote:
    if isinstance(stored, Quote):
        return stored
    text = str(stored)
    if text.startswith("from "):
        return Quote(Decimal(text.removeprefix("from ")), None)
    least, _, most = text.partition("-")
    return Quote(Decimal(least), Decimal(most or least))


def _write(quote: Quote) -> str:
    if quote.most is None:
        return f"from {quote.least:f}"
    return f"{quote.least:f}" if quote.is_exact else f"{quote.least:f}-{quote.most:f}"


_WorkedOut = Annotated[Quote, PlainValidator(_read), PlainSerializer(_write)]
"""A sum that is read back whatever it comes to. The rules for typed prices would refuse some, such as `from 1.250`."""


class Closing(Value):
    """Its sums leave out whatever a pass has paid for."""

    base: _WorkedOut | None = None
    """In place of the agreed price."""
    instead: str = ""
    """The service that was done in place of the booked one."""
    extras: tuple[str, ...] = ()
    """The services that were done as well."""
    extra: _WorkedOut | None = None
    """What those add."""
    percent: Decimal = Decimal()
    off: Decimal = Decimal()
    """A discount is one of these two."""

    def with_sum(self, amount: Decimal) -> "Closing":
        """For all that was done, and after any discount."""
        return Closing(base=Quote.of(amount), instead=self.instead, extras=self.extras)

    def with_extra(self, name: str, price: Quote | None) -> "Closing":
        if len(self.extras) >= MOST_EXTRAS:
            raise Refusal(RefusalCode.TOO_MANY_EXTRAS, limit=MOST_EXTRAS)
        extra = (price or _UNKNOWN) + (self.extra or Quote.of(Decimal()))
        return self.model_copy(update={"extras": (*self.extras, name), "extra": extra})

    def with_other(self, name: str, price: Quote | None) -> "Closing":
        """Just this service, whatever was added before."""
        return Closing(base=price or _UNKNOWN, instead=name, percent=self.percent, off=self.off)

    def with_discount(self, amount: Decimal, *, is_percent: bool) -> "Closing":
        return self.model_copy(update={"percent": amount * is_percent, "off": amount * (not is_percent)})

    def before_discount(self, agreed: Quote | None) -> Quote | None:
        price = self.base or agreed
        return (price or _UNKNOWN) + self.extra if self.extra else price

    def price(self, agreed: Quote | None) -> Quote | None:
        price = self.before_discount(agreed)
        if price is None or not (self.percent or self.off):
            return price
        return price.times(1 - self.percent / 100).less(self.off).rounded()
