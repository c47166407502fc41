"""What staff have changed about a visit's price once it has taken place."""

from decimal import Decimal

from core.errors import Refusal, RefusalCode
from core.parsing.quotes import Quote
from core.studio import fields
from core.studio.catalog import Value

MOST_EXTRAS = 10
_UNKNOWN = Quote(Decimal(), None)


class Closing(Value):
    """Its sums leave out whatever a pass has paid for."""

    base: fields.Quote | None = None
    """In place of the agreed price."""
    instead: str = ""
    """The service that was done in place of the booked one."""
    extras: tuple[str, ...] = ()
    """The services that were done as well."""
    extra: fields.Quote | None = None
    """What those add."""
    percent: fields.Price = Decimal()
    off: fields.Price = Decimal()
    """A discount is one of these two."""

    def with_sum(self, amount: Decimal) -> "Closing":
        """For all that was done, and after any discount."""
        return Closing(instead=self.instead, extras=self.extras).model_copy(update={"base": Quote.of(amount)})

    def with_extra(self, name: str, price: Quote | None) -> "Closing":
        if len(self.extras) >= MOST_EXTRAS:
            raise Refusal(RefusalCode.TOO_MANY_EXTRAS, limit=MOST_EXTRAS)
        extra = (price or _UNKNOWN) + (self.extra or Quote.of(Decimal()))
        return self.model_copy(update={"extras": (*self.extras, name), "extra": extra})

    def with_other(self, name: str, price: Quote | None) -> "Closing":
        """Just this service, whatever was added before."""
        return Closing(percent=self.percent, off=self.off).model_copy(
            update={"instead": name, "base": price or _UNKNOWN}
        )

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
