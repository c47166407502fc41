"""A move is a new booking that replaces another. This is what it keeps of the old one."""

from dataclasses import replace
from datetime import datetime

from core.bookings.meetings import seed_of_link
from core.bookings.model import Booking
from core.errors import Refusal, RefusalCode
from core.parsing.quotes import Quote
from core.studio.catalog import Kind, Pauses, Service, Team, Variation
from core.studio.model import Studio
from core.studio.pricing import has_rates, price_at


class Agreed(Service):
    """A service as one booking has it."""

    kept: Pauses
    with_others: dict[str, Pauses]
    """For colleagues who take longer or shorter over it, and so pause at other times."""

    @property
    def pauses(self) -> Pauses:
        return self.kept

    def with_team(self, team: Team) -> Service:
        kept = next((self.with_others[key] for key in team if key in self.with_others), self.kept)
        return super().with_team(team).model_copy(update={"kept": kept})


def service_as_booked(studio: Studio, booking: Booking) -> Service:
    """Today's service at the length that a booking picked, if it still has that."""
    service = studio.service(booking.service)
    return service.lasting(booking.terms.duration if booking.terms.duration in service.lengths else None)


def price_on_moving(studio: Studio, old: Booking, start: datetime) -> Quote | None:
    """The price agreed, unless today's rates make the new time dearer or cheaper. Being displaced never costs more."""
    service, agreed = studio.find_service(old.service), old.terms.quote
    if not (service and has_rates(service) and agreed) or old.terms.currency != studio.currency:
        return agreed
    service = service.stretched(old.terms.duration) if service.lengths else service
    before, after = (price_at(service, old.resources, each, studio.zone) for each in (old.starts_at, start))
    return agreed if after in (None, before) or (after and old.rescue and after.least > agreed.least) else after


def service_for(studio: Studio, old: Booking, *, by_staff: bool) -> Service:
    """The service on the terms agreed, even if it has since changed or been dropped.

    Only rates change the price in a move, so a client chooses among those who charge what their specialist does.
    """
    service = studio.find_service(old.service)
    if service is None:
        if not all(key in studio.resources for key in old.resources):
            raise Refusal(RefusalCode.SERVICE_GONE)
        needs = tuple((key,) for key in old.resources)
        kept = old.terms.model_dump(include={"name", "duration", "online", "link"})
        service = Service.model_construct(id=old.service, needs=needs, **kept)
    theirs = service.with_team(old.resources)
    specialists = [key for key, resource in studio.resources.items() if resource.kind is Kind.SPECIALIST]
    others = {key: service.with_team((key,)) for key in specialists} if service.by else {}
    dearer = set() if by_staff else {key for key, other in others.items() if other.price != theirs.price}
    unlike = {
        key: each for key, each in others.items() if (each.duration, each.pauses) != (theirs.duration, theirs.pauses)
    }
    agreed = {
        "name": old.terms.name,
        "price": old.terms.quote,
        "rates": (),
        "lengths": (),
        "kept": old.terms.pauses,
        "duration": theirs.duration if service.is_class else old.terms.duration,
        "by": {key: Variation.model_construct(duration=each.duration) for key, each in unlike.items()},
        "with_others": {key: each.pauses for key, each in unlike.items()},
        "needs": tuple(tuple(key for key in options if key not in dearer) for options in studio.needs_of(service)),
    }
    return Agreed.made_of(service, agreed)


def replacing(studio: Studio, new: Booking, old: Booking, service: Service) -> Booking:
    """The new booking with all that it takes from the old one at once. `service` is that of the new team."""
    afresh = {name: getattr(service, name) for name in ("duration", "pauses", "online", "link")}
    terms = old.terms.model_copy(update=afresh)
    return replace(
        new.with_details(old.details),
        terms=terms.priced(price_on_moving(studio, old, new.starts_at)),
        by_choice=old.by_choice and studio.picked_code(old.resources) == studio.picked_code(new.resources),
        deal=old.deal,
        agent=old.agent,
        series=old.series,
        link_seed=seed_of_link(old),
        replaces=old.id,
        moved_from=old.starts_at if old.deadline else None,  # or else it has ended, and is being rebooked
        forced=bool(old.rescue),
    )


def with_money_of(old: Booking, new: Booking) -> Booking:
    """The new booking with the old one's payment. That follows only on approval, as until then the old one stands."""
    return replace(
        new,
        terms=new.terms.model_copy(update={"on_pass": old.terms.on_pass}),
        payable=old.payable,
        has_contract=old.has_contract,
        paid_at=old.paid_at,
        payment=old.payment and old.payment.settled(None, None),
    )
