"""What a visit costs, where that depends on who does it and when."""

from datetime import datetime
from decimal import Decimal
from functools import reduce
from operator import add
from zoneinfo import ZoneInfo

from core.parsing.quotes import Quote, lowest
from core.studio.catalog import Service, Stretched, Team
from core.times.hours import on_day
from core.times.spans import DAY, SECOND, Span, days


def price_at(service: Service, team: Team, start: datetime, zone: ZoneInfo) -> Quote | None:
    """For one seat. Each stretch is paid at the first rate that has it. Any without a price leaves it unknown."""
    shares: list[Quote | None] = []
    for part in service.with_team(team).parts:
        shares += _shares(part, Span(start, start + part.duration), zone) if part.rates else [part.price]
        start += part.duration
    known = [share for share in shares if share]
    return _tidy(service, reduce(add, known)) if len(known) == len(shares) else None


def in_proportion(agreed: Quote | None, listed_before: Quote | None, listed_after: Quote | None) -> Quote | None:
    """A price for another length. Where the list has changed since it was agreed, it changes only by the same share."""
    if agreed == listed_before:
        return listed_after
    if not (agreed and listed_before and listed_after and listed_before.least):
        return agreed
    return agreed.times(listed_after.least / listed_before.least).rounded()


def listed_price(service: Service, teams: list[Team]) -> Quote | None:
    """What can be said before a time is picked, and perhaps a specialist."""
    prices = []
    for variant in [service.with_team(team) for team in teams] or [service]:
        each = [lowest([part.price, *(Quote.of(rate.price) for rate in part.rates)]) for part in variant.parts]
        known = [price for price in each if price]
        prices.append(_tidy(service, reduce(add, known)) if len(known) == len(each) else None)
    return lowest(prices)


def has_rates(service: Service) -> bool:
    return any(part.rates for part in service.parts)


def _tidy(service: Service, price: Quote) -> Quote:
    """Only a price that was worked out is rounded. One that the owner wrote stays as written."""
    return price.rounded() if has_rates(service) or isinstance(service, Stretched) else price


def _shares(service: Service, visit: Span, zone: ZoneInfo) -> list[Quote | None]:
    near = list(days(visit.start.astimezone(zone).date() - DAY, visit.end.astimezone(zone).date()))
    rated = [
        (span, Quote.of(rate.price))
        for rate in service.rates
        for day in near
        for span in on_day(rate.hours[day.weekday()], day, zone)
        if span.overlaps(visit)
    ]
    edges = sorted({*visit, *(edge for span, _ in rated for edge in span if visit.start < edge < visit.end)})
    shares = []
    for stretch in map(Span, edges, edges[1:]):
        price = next((price for span, price in rated if span.covers(stretch)), service.price)
        share = Decimal((stretch.end - stretch.start) // SECOND) / (service.duration // SECOND)
        shares.append(price and price.times(share))
    return shares
