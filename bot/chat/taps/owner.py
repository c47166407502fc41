"""The owner's buttons."""

from typing import Annotated, Literal

from pydantic import Field

from bot.chat.taps import Number, Small, Tap
from core.studio.model import Role

PersonId = Annotated[int, Field(gt=0, lt=2**53)]


class Wizard(Tap, prefix="OW"):
    """Answer a step as if by typing. With no answer, ask it again; with no step, carry on."""

    step: str | None = None
    answer: str | None = None


class Settings(Tap, prefix="OS"):
    pass


class Studios(Tap, prefix="OO"):
    page: Small = 0


class Group(Tap, prefix="OG"):
    unlink: bool = False


class LinkHere(Tap, prefix="OH"):
    pass


class Links(Tap, prefix="OL"):
    page: Small = 0


class Share(Tap, prefix="OQ"):
    service: Small = 0
    who: Small = 0


class Staff(Tap, prefix="OT"):
    page: Small = 0


class Roles(Tap, prefix="OR"):
    """Choose a role for this person, or with nobody for an invitation."""

    person: Number = 0
    page: Small = 0


class GiveRole(Tap, prefix="OV"):
    person: Number = 0
    role: Role
    resource: Small = 0


class Admit(Tap, prefix="OY"):
    """Make an admin of someone who has no role yet."""

    person: PersonId


class Revoke(Tap, prefix="OX"):
    person: PersonId
    sure: bool = False


class Place(Tap, prefix="OP"):
    """A page of settings: a section, the service or resource that it is about, and the specialist within that."""

    section: str
    item: Small = 0
    who: Small = 0
    page: Small = 0


class Edit(Place, prefix="OE"):
    field: str
    choice: str | None = None


class Items(Place, prefix="OI"):
    pass


class Add(Place, prefix="OA"):
    choice: str | None = None


class Remove(Place, prefix="OD"):
    sure: bool = False


class File(Tap, prefix="OF"):
    do: Literal["get", "apply"]
    preview: str | None = None
