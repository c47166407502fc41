"""The terms that a booking is made on: its length, its price and its deposit, as they were that day."""

from datetime import datetime, timedelta
from decimal import Decimal

from core.parsing.quotes import Quote
from core.studio.catalog import Catalog, Pauses, Program, Service, Team, Value
from core.studio.pricing import price_at


class Terms(Value):
    """What the client agreed to. No change of the catalog reaches it, but for where it takes place."""

    name: str
    duration: timedelta
    price: Decimal | None
    currency: str | None
    cancel_until: timedelta
    unit: str | None = None
    """The name of the unit that it reserves."""
    program_id: str | None = None
    program: Program | None = None
    price_from: bool = False
    """`price` is only the least that it will cost."""
    price_to: Decimal | None = None
    pauses: Pauses = ()
    on_pass: int = 0
    """How many credits it was given. A seat that has one needs no deposit."""
    online: bool = False
    link: str = ""

    @property
    def quote(self) -> Quote | None:
        return None if self.price is None else Quote(self.price, self.price_to if self.price_from else self.price)

    def priced(self, quote: Quote | None) -> "Terms":
        is_open = bool(quote and not quote.is_exact)
        price = {
            "price": quote and quote.least,
            "price_from": is_open,
            "price_to": quote.most if quote and is_open else None,
        }
        return self.model_copy(update=price)

    @property
    def reserve(self) -> timedelta:
        return (self.program or _NO_PROGRAM).time_to_pay(is_unit=self.unit is not None)

    @property
    def keeps(self) -> timedelta:
        return (self.program or _NO_PROGRAM).keeps


_NO_PROGRAM = Program.model_construct(name="")


def terms_of(studio: Catalog, service: Service, team: Team, start: datetime, program: str | None) -> Terms:
    service, unit = service.with_team(team), studio.resources[team[0]] if service.is_unit else None
    price = (unit and unit.price) or price_at(service, team, start, studio.zone)
    terms = Terms(
        name=service.name,
        duration=service.duration,
        pauses=service.pauses,
        online=service.online,
        link=service.link,
        price=None,
        unit=unit.name if unit else None,
        currency=studio.currency,
        cancel_until=studio.rules_of(service).cancel_until,
        program_id=program,
        program=_as_agreed(studio.programs[program], service, price) if program else None,
    )
    return terms.priced(price)


def _as_agreed(program: Program, service: Service, price: Quote | None) -> Program:
    """The program with its time to pay written in, so that no later default changes it.

    Its deposit is at most the visit's price, unless the visit is free and the deposit only a pledge.
    """
    agreed: dict[str, object] = {"reserve": program.time_to_pay(is_unit=service.is_unit)}
    if program.price and price and price.most and not service.is_unit:
        agreed["price"] = min(program.price, price.most)
    return program.model_copy(update=agreed)
