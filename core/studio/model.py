"""A studio as it runs: its catalog, its staff and their chat."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import Field

from core.errors import Refusal, RefusalCode
from core.parsing.weekly_off import WeeklyOff
from core.studio.catalog import Catalog, Kind, Resource, Service, Team, Value
from core.studio.combos import JOIN, combine
from core.studio.outside import OutsideCalendar
from core.studio.receivers import Webhook
from core.studio.shares import PastShare, percent_on
from core.times.hours import Week, on_day
from core.times.span_index import SpanIndex
from core.times.spans import DAY, FOREVER, Span, days, intersect


class Role(StrEnum):
    OWNER = auto()
    ADMIN = auto()
    SPECIALIST = auto()
    AGENT = auto()


class Member(Value):
    """One of the staff, by Telegram id."""

    id: Annotated[int, Field(gt=0, lt=2**53)]
    role: Role
    resource: str | None = None


@dataclass(frozen=True)
class TimeOff:
    """Blocked time: one resource's, or the whole studio's. With a service, only that session is cancelled."""

    id: int
    span: Span
    resource: str | None = None
    service: str | None = None
    weekly: Week | None = None
    """If it repeats: the hours that it takes out of each week of its span."""
    label: str = ""

    @classmethod
    def of(cls, resource: str | None, span: Span, weekly: WeeklyOff | None = None) -> "TimeOff":
        """One that is not stored yet. A weekly one has no end."""
        if weekly:
            return cls(0, Span(span.start, FOREVER), resource, weekly=weekly.hours, label=weekly.label)
        return cls(0, span, resource)

    def check_not_over(self, now: datetime) -> None:
        if self.span.end <= now:
            raise Refusal(RefusalCode.IN_THE_PAST, when=self.span)

    def repeats(self, other: "TimeOff") -> bool:
        """Whether it blocks just what the other does already."""
        same_time = other.span.covers(self.span) if self.weekly else other.span == self.span
        return same_time and (other.resource, other.service, other.weekly) == (self.resource, None, self.weekly)

    def within(self, span: Span, zone: ZoneInfo) -> Iterator[Span]:
        """The stretches that it blocks at some time in `span`."""
        stretches: Iterable[Span] = [self.span]
        if week := self.weekly:
            near = days(span.start.astimezone(zone).date() - DAY, span.end.astimezone(zone).date())
            stretches = (
                each for day in near for each in intersect(on_day(week[day.weekday()], day, zone), [self.span])
            )
        return filter(span.overlaps, stretches)

    def keeps(self, team: Team, span: Span, zone: ZoneInfo) -> bool:
        """Whether it keeps a team from working at any time in `span`."""
        return not self.service and self.resource in (None, *team) and any(self.within(span, zone))


@dataclass(frozen=True)
class Shortfall:
    """A room or a buffer that a slot needs and could not take. Nobody else can book it, and it is taken once free."""

    slot: int
    resource: str
    span: Span


class Studio(Catalog):
    number: int
    """Stands for the studio in rows and buttons."""
    revision: str
    """Changes whenever anything here does."""
    staff: tuple[Member, ...] = ()
    staff_chat: int | None = None
    staff_thread: int | None = None
    staff_chat_lost: bool = False
    webhooks: tuple[Webhook, ...] = ()
    calendars: tuple[OutsideCalendar, ...] = ()
    payment_token: str = Field("", repr=False)
    link_key: str = Field("", repr=False)
    """The secret that the codes in its bookings' links are made with."""
    ids: tuple[str, ...] = ()
    """Every id that the catalog has ever used. A place in this list stands for it in buttons, and is never reused."""
    archive: dict[str, Resource] = Field(default_factory=dict)
    """Dropped resources, which old bookings still name."""
    time_off: tuple[TimeOff, ...] = ()
    """All that there has ever been, by start. `time_off_of` finds what bears on a span."""
    shortfalls: tuple[Shortfall, ...] = ()
    past_shares: tuple[PastShare, ...] = ()
    stand_ins: dict[tuple[str, date, int], Team] = Field(default_factory=dict)
    """Who takes one session of a class instead, by its service, day and minute."""
    unfitted: bool = False
    """A migration has found bookings that may lack what their services need. The next commit fits them."""

    def but(self, **changes: Any) -> "Studio":
        """A studio with these fields changed. Unlike a copy, it has nothing that was worked out from the old ones."""
        return Studio.model_construct(**{name: getattr(self, name) for name in Studio.model_fields} | changes)

    @property
    def takes_cards(self) -> bool:
        return bool(self.payment_token and self.currency)

    @cached_property
    def cramped(self) -> frozenset[int]:
        """The slots that lack a room or a buffer."""
        return frozenset(shortfall.slot for shortfall in self.shortfalls)

    @cached_property
    def timetables(self) -> dict[date, list[Any]]:
        """The days that `core.schedule.timetable` has worked out, kept for as long as this revision stands."""
        return {}

    @cached_property
    def shifts(self) -> dict[str, int]:
        """A number for each resource, which those that always have the same hours share."""
        numbers: dict[object, int] = {}
        return {
            key: numbers.setdefault((each.hours, each.rota, *each.dates.items()), len(numbers))
            for key, each in self.resources.items()
        }

    @cached_property
    def _blocked(self) -> dict[str | None, SpanIndex[TimeOff]]:
        by_resource = defaultdict(list)
        for off in self.time_off:
            if not (off.service or off.weekly):
                by_resource[off.resource].append((off.span, off))
        return {key: SpanIndex(theirs) for key, theirs in by_resource.items()}

    @cached_property
    def _weekly(self) -> dict[str | None, list[TimeOff]]:
        by_resource = defaultdict(list)
        for off in self.time_off:
            if off.weekly:
                by_resource[off.resource].append(off)
        return dict(by_resource)

    @cached_property
    def _cancelled(self) -> frozenset[tuple[str, datetime]]:
        return frozenset((off.service, off.span.start) for off in self.time_off if off.service)

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {key: code for code, key in enumerate(self.ids, 1)}

    def code_of(self, key: str | None) -> int:
        return self._codes.get(key or "", 0)

    def id_of(self, code: int) -> str | None:
        return self.ids[code - 1] if 0 < code <= len(self.ids) else None

    def find_service(self, key: str) -> Service | None:
        """One of the catalog's, or several of them combined."""
        parts = [self.services[part] for part in key.split(JOIN) if part in self.services]
        if len(parts) <= key.count(JOIN):
            return None
        return parts[0] if len(parts) == 1 else combine(self, parts)

    def service(self, key: str) -> Service:
        if service := self.find_service(key):
            return service
        raise Refusal(RefusalCode.SERVICE_GONE)

    def time_off_of(self, resources: Iterable[str], span: Span) -> Iterator[TimeOff]:
        """What blocks the whole studio, or any of these resources, at some time in `span`."""
        for key in (None, *resources):
            if key in self._blocked:
                yield from self._blocked[key].overlapping(span)
            for off in self._weekly.get(key, ()):
                yield from (TimeOff(off.id, each, key, label=off.label) for each in off.within(span, self.zone))

    def is_off(self, team: Team, span: Span, pauses: Sequence[Span] = ()) -> bool:
        if pauses:
            return any(self.is_off((key,), each) for key, each in self.occupied(team, span, pauses))
        return any(self.time_off_of(team, span))

    def is_cancelled(self, service: str, start: datetime) -> bool:
        return (service, start) in self._cancelled

    def resource(self, key: str) -> Resource:
        return self.resources.get(key) or self.archive[key]

    def share_at(self, key: str, start: datetime) -> Decimal | None:
        """A specialist's per cent of a visit with this start."""
        return percent_on(self.past_shares, self, key, self.day_of(start))

    def calendars_of(self, resource: str) -> list[OutsideCalendar]:
        return [each for each in self.calendars if each.resource == resource]

    def calendar(self, number: int) -> OutsideCalendar | None:
        return next((each for each in self.calendars if each.id == number), None)

    def among(self, team: Team, kind: Kind) -> list[Resource]:
        return [resource for resource in map(self.resource, team) if resource.kind is kind]

    def picked_code(self, team: Team) -> int:
        """The code of a team's specialist or, with none, of its room or court. Otherwise 0."""
        chosen = self.among(team, Kind.SPECIALIST) or self.among(team, Kind.ROOM)
        return self.code_of(chosen[0].id) if chosen else 0

    def member(self, person: int | None) -> Member | None:
        return next((member for member in self.staff if member.id == person), None)

    def holders(self, role: Role) -> list[int]:
        return [member.id for member in self.staff if member.role is role]

    @property
    def alert_chats(self) -> list[int]:
        """Who hears of trouble: the owners, or without one the admins."""
        return self.holders(Role.OWNER) or self.holders(Role.ADMIN)

    @property
    def card_chats(self) -> list[int]:
        """The chats that get the cards."""
        return [self.staff_chat] if self.staff_chat and not self.staff_chat_lost else self.alert_chats
