"""Who may do what. The staff list is the only authority: being in the staff group grants nothing."""

from dataclasses import dataclass
from enum import Enum, auto

from core.bookings.model import Booking
from core.errors import Refusal, RefusalCode
from core.studio.catalog import Team
from core.studio.model import Role, Studio

ANONYMOUS_ADMIN = 1087968824
"""The sender that Telegram shows for every anonymous admin of every group."""


@dataclass(frozen=True)
class Actor:
    """A person on Telegram, or, with no id, the program itself or whoever runs its commands."""

    id: int | None = None
    name: str | None = None


SYSTEM = Actor()


class Right(Enum):
    OWN = auto()
    """Act as the booking's client. No role grants it."""
    PAY = auto()
    """Attach a receipt: the client, or the desk for them."""
    SEE = auto()
    DEAL = auto()
    CANCEL = auto()
    ENTER = auto()
    MARK = auto()
    BLOCK = auto()
    DECIDE = auto()
    """Also to see clients' histories, figures and exports."""
    CONFIGURE = auto()


_EVERYWHERE = {
    Role.OWNER: set(Right) - {Right.OWN},
    Role.ADMIN: set(Right) - {Right.OWN, Right.CONFIGURE},
}
_IN_OWN_WORK = {
    Role.SPECIALIST: {Right.SEE, Right.ENTER, Right.MARK, Right.BLOCK},
    Role.AGENT: {Right.DEAL, Right.CANCEL},
}


def may(studio: Studio, actor: Actor, right: Right, booking: Booking | None = None) -> bool:
    """Without a booking: whether the actor has the right at all, if only over their own work."""
    if actor.id is None:
        return True
    if right in (Right.OWN, Right.PAY) and booking is not None and booking.person == actor.id:
        return True
    member = studio.member(actor.id)
    if member is None or actor.id == ANONYMOUS_ADMIN:
        return False
    if right in _EVERYWHERE.get(member.role, ()):
        return True
    theirs = booking is None or booking.agent == actor.id or own_resource(studio, actor) in booking.resources
    return theirs and right in _IN_OWN_WORK.get(member.role, ())


def own_resource(studio: Studio, actor: Actor) -> str | None:
    """The resource that a specialist's work is confined to."""
    member = studio.member(actor.id)
    return member.resource if member and member.role is Role.SPECIALIST else None


def serves(studio: Studio, actor: Actor, team: Team) -> bool:
    """Whether a team's work is the actor's to see: all of it for the desk, their own for a specialist."""
    return may(studio, actor, Right.DECIDE) or own_resource(studio, actor) in team


def require(studio: Studio, actor: Actor, right: Right, booking: Booking | None = None) -> None:
    if not may(studio, actor, right, booking):
        # Someone else's booking looks just like one that does not exist.
        raise Refusal(RefusalCode.NOT_FOUND if right in (Right.OWN, Right.PAY) else RefusalCode.NOT_ALLOWED)
