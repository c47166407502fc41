"""What a studio offers, when, and under which rules: the part of it that the owner writes."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import StrEnum, auto
from functools import cached_property
from itertools import chain, product
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, field_validator

from core.errors import Refusal, RefusalCode
from core.studio import fields
from core.times.hours import on_day
from core.times.spans import SECOND, Span, intersect

MOST_ON_PASS = 1000

Team = tuple[str, ...]
"""The resources that serve one visit: one from each of a service's lists."""
Pauses = tuple[tuple[timedelta, timedelta], ...]
"""From when to when, counted from a visit's start."""


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Rules(Value):
    approval: Literal["manual", "auto", "returning"] = "manual"
    hold: Annotated[timedelta, fields.lasting("1s", "24h")] = timedelta(minutes=10)
    decide_within: fields.Wait = timedelta(hours=24)
    notice: fields.Lead = timedelta(hours=1)
    horizon: Annotated[timedelta, fields.lasting("1h", "731d")] = timedelta(days=60)
    step: Annotated[timedelta, fields.lasting("1m", "24h")] = timedelta(minutes=30)
    snug: bool = False
    reminders: Annotated[tuple[fields.Wait, ...], Field(max_length=5)] = (timedelta(hours=24), timedelta(hours=2))
    cancel_until: fields.Lead = timedelta(hours=1)
    max_active: Annotated[int, Field(ge=1, le=1000)] = 5
    repeat: Annotated[int, Field(ge=0, le=52)] = 12
    waitlist: Literal["auto", "staff", "off"] = "auto"
    offer: fields.Wait = timedelta(minutes=30)
    quiet: fields.Quiet = ((22 * 60, 32 * 60),)


class Kind(StrEnum):
    SPECIALIST = auto()
    ROOM = auto()
    UNIT = auto()


class Resource(Value):
    id: str = Field(exclude=True)
    name: fields.Name
    kind: Kind = Kind.SPECIALIST
    hours: fields.Week | None = None
    dates: dict[fields.Day, fields.Ranges] = {}
    rota: fields.Rota | None = None
    description: fields.Text = ""
    price: fields.Quote | None = None
    """What a unit costs, in place of its service's price."""
    share: fields.Percent | None = None
    """A specialist's per cent of what her visits are charged."""


class Program(Value):
    """The money side of a service. With no price, it is free."""

    name: fields.Name
    price: fields.Price | None = None
    reserve: fields.Wait | None = None
    keeps: fields.Wait = timedelta(days=10)
    contract: bool = False
    pay_to: fields.Text = ""
    refund_policy: fields.Text = ""

    def time_to_pay(self, *, is_unit: bool) -> timedelta:
        """Its `reserve`, or the default. A visit's is long, as approval may come while the client is not looking."""
        if self.reserve:
            return self.reserve
        return timedelta(minutes=60) if is_unit else timedelta(hours=12)


class PassOffer(Value):
    """So many visits for one price."""

    name: fields.Name
    visits: Annotated[int, Field(ge=1, le=MOST_ON_PASS)]
    price: fields.Price
    services: Annotated[tuple[str, ...], Field(min_length=1, max_length=500)]
    valid: Annotated[timedelta, fields.lasting("1d", "3660d")] | None = None
    pay_to: fields.Text = ""


class Variation(Value):
    """Where one specialist's terms differ from the service's."""

    price: fields.Quote | None = None
    duration: fields.Length | None = None


class Pause(Value):
    """Processing time, in which the specialist is free and the room is not."""

    model_config = ConfigDict(serialize_by_alias=True)

    after: fields.Length
    length: fields.Length = Field(alias="for")


class Rate(Value):
    """Another price for some hours of the week."""

    hours: fields.Week
    price: fields.Price


class Service(Value):
    id: str = Field(exclude=True)
    name: fields.Name
    category: fields.Name | None = None
    description: fields.Text = ""
    duration: fields.Length = timedelta()
    """With none, a unit is reserved as a whole."""
    buffer_before: fields.Buffer = timedelta()
    buffer_after: fields.Buffer = timedelta()
    pause: Pause | None = None
    lengths: Annotated[tuple[fields.Length, ...], Field(max_length=8)] = ()
    """What a client may pick, besides `duration`. Prices are for `duration`, and others are in proportion."""
    price: fields.Quote | None = None
    rates: Annotated[tuple[Rate, ...], Field(max_length=12)] = ()
    bookable: Literal["always", "addon", "staff"] = "always"
    needs: Annotated[tuple[Annotated[tuple[str, ...], Field(min_length=1)], ...], Field(max_length=4)] = ()
    by: dict[str, Variation] = {}
    seats: Annotated[int, Field(ge=1, le=10_000)] = 1
    starts: fields.Timetable | None = None
    programs: Annotated[tuple[str, ...], Field(max_length=12)] = ()
    note: fields.Text = ""
    online: bool = False
    """Clients read its times on their own clocks."""
    link: fields.MeetingLink = ""
    recall: Annotated[timedelta, fields.lasting("1d", "731d")] | None = None
    """How long after it a client with nothing booked is invited back."""
    questions: Annotated[tuple[fields.Question, ...], Field(max_length=3)] = ()
    rules: Rules = Rules()
    """Only the rules that this service sets itself count: see `Catalog.rules_of`."""

    @classmethod
    def made_of(cls, service: "Service", changes: Mapping[str, Any]) -> "Service":
        """A service that is worked out from another, and so needs no checks."""
        return cls.model_construct(**dict(service) | dict(changes))

    @property
    def is_unit(self) -> bool:
        return not self.duration

    def is_bookable(self, *, by_staff: bool = False) -> bool:
        """Whether it is on offer by itself."""
        return self.bookable == "always" or (by_staff and self.bookable == "staff")

    def program(self, wanted: str | None) -> str | None:
        """The program asked for if the service still has it, or else its first."""
        return wanted if wanted in self.programs else next(iter(self.programs), None)

    @property
    def is_class(self) -> bool:
        return self.seats > 1 or self.starts is not None

    @property
    def longest(self) -> timedelta:
        return max([self.duration, *self.lengths, *(own.duration for own in self.by.values() if own.duration)])

    @property
    def shortest(self) -> timedelta:
        return min([self.duration, *self.lengths, *(own.duration for own in self.by.values() if own.duration)])

    @property
    def parts(self) -> "tuple[Service, ...]":
        """Itself or, where several are joined, each of those."""
        return (self,)

    @property
    def pauses(self) -> Pauses:
        return ((self.pause.after, self.pause.after + self.pause.length),) if self.pause else ()

    def lasting(self, length: timedelta | None) -> "Service":
        """The service at one of its `lengths`, with its prices in proportion. With None, at its `duration`."""
        length = length or self.duration
        if length not in (self.duration, *self.lengths):
            raise Refusal(RefusalCode.NO_SUCH_LENGTH, service=self.name, length=length)
        return self.stretched(length) if self.lengths else self

    def stretched(self, length: timedelta) -> "Service":
        share = Decimal(length // SECOND) / (self.duration // SECOND)

        def scaled(terms: Service | Variation) -> dict[str, object]:
            return {"price": terms.price and terms.price.times(share)}

        by = {key: own.model_copy(update=scaled(own)) for key, own in self.by.items()}
        changes = scaled(self) | {"duration": length, "lengths": (), "rates": self._rates_times(share), "by": by}
        return Stretched.made_of(self, changes)

    def duration_with(self, team: Team) -> timedelta:
        return self.with_team(team).duration if self.by else self.duration

    def with_team(self, team: Team) -> "Service":
        """The service on the terms of whoever does it."""
        own = next((self.by[key] for key in team if key in self.by), None)
        changes = {name: value for name, value in own or () if value is not None}
        if own and own.price and self.price and self.price.least:  # a dearer specialist is dearer at every hour
            changes["rates"] = self._rates_times(own.price.least / self.price.least)
        return self.model_copy(update=changes | {"by": {}}) if self.by else self

    def _rates_times(self, factor: Decimal) -> tuple[Rate, ...]:
        return tuple(rate.model_copy(update={"price": rate.price * factor}) for rate in self.rates)

    def visit(self, team: Team, start: datetime) -> Span:
        return Span(start, start + self.duration_with(team))

    def padded(self, visit: Span) -> Span:
        """A visit with its buffers: all the time that its claims lie in."""
        return Span(visit.start - self.buffer_before, visit.end + self.buffer_after)


class Stretched(Service):
    """A service at a length that was picked. Its prices are in proportion, and not rounded yet."""


def pauses_in(visit: Span, pauses: Pauses) -> list[Span]:
    """When the pauses fall. One that a shortened visit would end in is none."""
    spans = (Span(visit.start + since, visit.start + until) for since, until in pauses)
    return [span for span in spans if span.end < visit.end]


class Catalog(Value):
    id: fields.Id
    name: fields.Name
    timezone: fields.Zone
    language: Literal["en", "ru"] = "en"
    country: fields.Country | None = None
    currency: fields.Currency | None = None
    address: fields.Text = ""
    greeting: fields.Text = ""
    privacy_url: fields.Link = ""
    terms: fields.LongText | None = None
    """The studio's own terms of sale."""
    provider_data: fields.ProviderData | None = None
    digest: fields.Digest = 8 * 60
    """When the day's list goes to the staff chat, in minutes from midnight."""
    hours: fields.Week = ((),) * 7
    dates: dict[fields.Day, fields.Ranges] = {}
    rules: Rules = Rules()
    resources: Annotated[dict[fields.Id, Resource], Field(min_length=1, max_length=5000)]
    services: Annotated[dict[fields.Id, Service], Field(min_length=1, max_length=500)]
    programs: Annotated[dict[fields.Id, Program], Field(max_length=100)] = {}
    passes: Annotated[dict[fields.Id, PassOffer], Field(max_length=50)] = {}

    @field_validator("resources", "services", mode="before")
    @classmethod
    def _tell_each_its_id(cls, table: object) -> object:
        if not isinstance(table, dict):
            return table
        return {key: item | {"id": key} if isinstance(item, dict) else item for key, item in table.items()}

    @cached_property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @cached_property
    def has_online(self) -> bool:
        return any(service.online for service in self.services.values())

    @cached_property
    def is_only_online(self) -> bool:
        return all(service.online for service in self.services.values())

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def rules_of(self, service: Service | None) -> Rules:
        """The studio's rules under the service's own. A service that has been dropped has none."""
        if not service or not service.rules.model_fields_set:
            return self.rules
        own = service.rules
        return self.rules.model_copy(update={key: getattr(own, key) for key in own.model_fields_set})

    def needs_of(self, service: Service) -> tuple[tuple[str, ...], ...]:
        kind = Kind.UNIT if service.is_unit else Kind.SPECIALIST
        return service.needs or (self._ids_by_kind[kind],)

    def resources_of(self, service: Service) -> set[str]:
        """Every one that might serve it."""
        return {key for options in self.needs_of(service) for key in options}

    @cached_property
    def _ids_by_kind(self) -> dict[Kind, tuple[str, ...]]:
        return {kind: tuple(each.id for each in self.resources.values() if each.kind is kind) for kind in Kind}

    def claims(self, service: Service, team: Team, visit: Span) -> list[tuple[str, Span]]:
        """The time that a visit takes from each of its resources, buffers included."""
        return self.occupied(team, service.padded(visit), pauses_in(visit, service.with_team(team).pauses))

    def occupied(self, team: Team, span: Span, pauses: Sequence[Span]) -> list[tuple[str, Span]]:
        """All of a span for a room, and for a specialist the stretches around its pauses."""
        if not pauses:
            return [(key, span) for key in team]
        edges = [span.start, *chain(*pauses), span.end]
        around = list(map(Span, edges[::2], edges[1::2]))
        rooms = self._ids_by_kind[Kind.ROOM]
        return [(key, each) for key in team for each in ([span] if key in rooms else around)]

    def on_offer(self, resource: str | None = None, *, by_staff: bool = False) -> list[Service]:
        """The services that can be booked by themselves: all, or those that a resource does."""
        services = self.services_by(resource) if resource else self.services.values()
        return [each for each in services if each.is_bookable(by_staff=by_staff)]

    def units_of(self, service: Service) -> list[Resource]:
        return [self.resources[key] for key in self.needs_of(service)[0]]

    def teams_of(self, service: Service, including: str | None = None) -> list[Team]:
        teams = (team for team in product(*self.needs_of(service)) if len(set(team)) == len(team))
        return [team for team in teams if including is None or including in team]

    def services_by(self, resource: str | None) -> list[Service]:
        return [s for s in self.services.values() if any(resource in options for options in self.needs_of(s))]

    def pickable_for(self, service: Service) -> list[Resource]:
        """Those among whom a visitor may choose. Where a service needs nobody, they are its rooms or courts."""
        needs = self.needs_of(service)
        has_people = any(self.resources[key].kind is Kind.SPECIALIST for options in needs for key in options)
        choices = dict.fromkeys(key for options in needs if len(options) > 1 for key in options)
        kind = Kind.SPECIALIST if has_people else Kind.ROOM
        return [self.resources[key] for key in choices if self.resources[key].kind is kind]

    def hours_of(self, resource: Resource, day: date) -> tuple[Span, ...]:
        """The ranges that a resource opens on `day`. The studio's own hours for that date bound everyone's."""
        if resource.rota and day not in resource.dates and not resource.rota.works_on(day):
            return ()
        special = self.dates.get(day)
        own = resource.dates.get(day, resource.hours and resource.hours[day.weekday()])
        if own is None:
            return on_day(self.hours[day.weekday()] if special is None else special, day, self.zone)
        spans = on_day(own, day, self.zone)
        return spans if special is None else intersect(spans, on_day(special, day, self.zone))
