"""A visitor's buttons. Browsing keeps all of its state here, and writes nothing unless it is for a move."""

from datetime import timedelta
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field

from bot.chat.taps import Number, Ordinal, Seconds, Small, Stamp, Tap

C = TypeVar("C", bound="Choice")


class Services(Tap, prefix="s"):
    who: Small = 0
    page: Small = 0
    category: Small = 0


class Timetable(Tap, prefix="tt"):
    """Seven days of classes, from this one or from today."""

    day: Ordinal | None = None


class Language(Tap, prefix="l"):
    language: Annotated[str, Field(pattern="^[a-z]{2}$")]


class Choice(Tap, prefix="choice"):
    """What a visitor has picked so far, by `Studio.code_of`."""

    service: Small
    who: Small = 0
    extra: Annotated[str, Field(pattern=r"^([0-9]{1,5}(\.[0-9]{1,5}){0,2}|s[0-9]{1,7})?$")] = ""
    """Further services in the same visit, between dots. A service with `lengths` joins none, and has `s5400` here."""
    program: Small = 0
    move: Number = 0
    """The booking that the time is for."""
    staff: bool = False
    """Staff are picking, for a client."""

    @property
    def services(self) -> list[int]:
        return [self.service, *(int(code) for code in self.extra.split(".") if code.isdecimal())]

    @property
    def length(self) -> timedelta | None:
        return timedelta(seconds=int(self.extra[1:])) if self.extra.startswith("s") else None

    def lasting(self, length: timedelta) -> Self:
        return self.but(extra=f"s{int(length.total_seconds())}")

    @property
    def for_client(self) -> int:
        """The client whom staff are booking for, or 0. It came after the first release, so it ends each button."""
        return getattr(self, "client", 0)

    def plus(self, service: int) -> "Choice":
        return self.but(extra=".".join(map(str, [*self.services[1:], service])))

    def then(self, kind: type[C], **more: object) -> C:
        """The same choice, on a button of another kind."""
        chosen = {name: getattr(self, name) for name in Choice.model_fields} | {"client": self.for_client}
        return kind.model_validate(chosen | more)

    def browsing(self, **more: object) -> "Times":
        """The button to more times of the kind that this one led to."""
        return self.then(type(self) if isinstance(self, Times) else Times, **more)


class Times(Choice, prefix="t"):
    day: Ordinal | None = None
    page: Small = 0
    client: Number = 0


class Calendar(Choice, prefix="c"):
    day: Ordinal
    client: Number = 0


class Specialists(Choice, prefix="w"):
    day: Ordinal | None = None
    page: Small = 0
    client: Number = 0


class Additions(Choice, prefix="+"):
    page: Small = 0
    client: Number = 0
    day: Ordinal | None = None


class ChangeCity(Choice, prefix="zc"):
    """Ask for their city again, and come back to these times. With no service, to their details."""


class StudioTime(Tap, prefix="zs"):
    """They keep the same time as the studio."""


class Hold(Choice, prefix="h"):
    start: Seconds
    again: bool = False
    """They know that they already have a seat in this session."""


class Seats(Tap, prefix="z"):
    booking: Number
    seats: Small


class OpenQuestion(Tap, prefix="u"):
    booking: Number
    place: Small = 0


class Move(Tap, prefix="v"):
    booking: Number


class Coming(Tap, prefix="y"):
    booking: Number


class Late(Tap, prefix="yl"):
    booking: Number


class Mine(Tap, prefix="m"):
    page: Small = 0


class Open(Tap, prefix="o"):
    booking: Number


class Release(Tap, prefix="x"):
    booking: Number


class Confirm(Tap, prefix="k"):
    booking: Number


class Detail(Tap, prefix="d"):
    """Ask for one detail: of a hold or, with no booking, of the client."""

    booking: Number
    field: Literal["comment", "guest", "name", "phone"]


class PhoneOf(Tap, prefix="po"):
    """Says whose name came with a typed phone."""

    who: Literal["me", "guest", "nobody"]


class ForMe(Tap, prefix="me"):
    booking: Number


class Profile(Tap, prefix="p"):
    pass


class Cancel(Tap, prefix="n"):
    booking: Number
    sure: bool = False
    seen: Stamp = 0
    following: bool = False
    """The later visits of its series too."""


class Again(Tap, prefix="a"):
    """Pick another time for a booking that fell through, leaving the news of it on screen."""

    booking: Number
