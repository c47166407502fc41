"""The buttons with which an owner chooses the staff and their group."""

from typing import Annotated

from pydantic import Field

from bot.chat.taps import Number, Small, Tap
from core.studio.model import Role

PersonId = Annotated[int, Field(gt=0, lt=2**53)]


class Group(Tap, prefix="OG"):
    unlink: bool = False


class LinkHere(Tap, prefix="OH"):
    pass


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


class Invitations(Tap, prefix="OTI"):
    """List the open ones, after withdrawing the one that it names."""

    page: Small = 0
    withdraw: Annotated[str, Field(pattern="^[0-9a-f]{0,12}$")] = ""
