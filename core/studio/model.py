"""A studio as it runs: its catalog, its staff and their chat."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from core.errors import Refusal, RefusalCode
from core.studio.catalog import Catalog, Kind, Resource, Service, Team, Value
from core.studio.combos import JOIN, combine
from core.studio.receivers import Webhook
from core.times.span_index import SpanIndex
from core.times.spans import Span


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

    def keeps(self, team: Team, span: Span) -> bool:
        """Whether it keeps a team from working at any time in `span`."""
        return not self.service and self.resource in (None, *team) and self.span.overlaps(span)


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
    ids: tuple[str, ...] = ()
    """Every id that the catalog has ever used. A place in this list stands for it in buttons, and is never reused."""
    archive: dict[str, Resource] = Field(default_factory=dict)
    """Dropped resources, which old bookings still name."""
    time_off: tuple[TimeOff, ...] = ()
    """All that there has ever been, by start. `time_off_of` finds what bears on a span."""
    shortfalls: tuple[Shortfall, ...] = ()
    unfitted: bool = False
    """A migration has found bookings that may lack what their services need. The next commit fits them."""

    def but(self, **changes: Any) -> "Studio":
        """A studio with these fields changed. Unlike a copy, it has nothing that was worked out from the old ones."""
        return Studio.model_construct(**{name: getattr(self, name) for name in Studio.model_fields} | changes)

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
            if not off.service:
                by_resource[off.resource].append((off.span, off))
        return {key: SpanIndex(theirs) for key, theirs in by_resource.items()}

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

    def is_off(self, team: Team, span: Span) -> bool:
        return any(self.time_off_of(team, span))

    def is_cancelled(self, service: str, start: datetime) -> bool:
        return (service, start) in self._cancelled

    def resource(self, key: str) -> Resource:
        return self.resources.get(key) or self.archive[key]

    def among(self, team: Team, kind: Kind) -> list[Resource]:
        return [resource for resource in map(self.resource, team) if resource.kind is kind]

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
