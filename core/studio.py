"""A studio as it runs: its catalog, its staff and their chat."""

from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated

from pydantic import Field

from core.catalog import Catalog, Kind, Resource, Service, Team, Value
from core.errors import Code, Refusal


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


class Studio(Catalog):
    number: int
    """Stands for the studio in rows and buttons."""
    revision: str
    """Changes whenever anything here does."""
    staff: tuple[Member, ...] = ()
    staff_chat: int | None = None
    staff_thread: int | None = None
    staff_chat_lost: bool = False
    ids: tuple[str, ...] = ()
    """Every id that the catalog has ever used. A place in this list stands for it in buttons, and is never reused."""
    archive: dict[str, Resource] = Field(default_factory=dict)
    """Dropped resources, which old bookings still name."""

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {key: code for code, key in enumerate(self.ids, 1)}

    def code_of(self, key: str | None) -> int:
        return self._codes.get(key or "", 0)

    def id_of(self, code: int) -> str | None:
        return self.ids[code - 1] if 0 < code <= len(self.ids) else None

    def service(self, key: str | None) -> Service:
        if key not in self.services:
            raise Refusal(Code.SERVICE_GONE)
        return self.services[key]

    def resource(self, key: str) -> Resource:
        return self.resources.get(key) or self.archive[key]

    def among(self, team: Team, kind: Kind) -> list[Resource]:
        return [resource for resource in map(self.resource, team) if resource.kind is kind]

    def member(self, person: int | None) -> Member | None:
        return next((member for member in self.staff if member.id == person), None)

    def holders(self, role: Role) -> list[int]:
        return [member.id for member in self.staff if member.role is role]

    @property
    def heads(self) -> list[int]:
        """Who hears of trouble: the owners, or without one the admins."""
        return self.holders(Role.OWNER) or self.holders(Role.ADMIN)

    @property
    def desks(self) -> list[int]:
        """The chats that get the cards."""
        return [self.staff_chat] if self.staff_chat and not self.staff_chat_lost else self.heads
