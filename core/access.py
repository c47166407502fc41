"""Who may do what. The staff list is the only authority: being in the staff group grants nothing."""

from dataclasses import dataclass
from enum import Enum, auto

from core.bookings.model import Booking, Origin
from core.errors import Refusal, RefusalCode
from core.studio.catalog import Team
from core.studio.model import Member, Role, Studio

ANONYMOUS_ADMIN = 1087968824
"""The sender that Telegram shows for every anonymous admin of every group."""
ANONYMOUS_CHANNEL = 136817688
"""The sender that it shows for everyone who posts in a group as a channel."""


@dataclass(frozen=True)
class Account:
    """A person on Telegram."""

    id: int
    name: str = ""

    def __post_init__(self) -> None:
        if not self.id:  # it would pass for the client of every walk-in
            raise ValueError("an account has an id")

    @property
    def is_anonymous(self) -> bool:
        """Whether the id stands for many people, so that nothing may belong to it."""
        return self.id in (ANONYMOUS_ADMIN, ANONYMOUS_CHANNEL)


@dataclass(frozen=True)
class System:
    """The program itself, or whoever runs its commands. It has every right, so it is never a default."""

    on_behalf_of: int | None = None
    """The member of staff whose earlier decision it carries out."""


Actor = Account | System


SYSTEM = System()


class Right(Enum):
    VISIT = auto()
    """Browse, and book for oneself. Everyone has it."""
    OWN = auto()
    """Act as the booking's client. No role grants it."""
    PAY = auto()
    """Attach a receipt: the client, or the desk for them."""
    BELONG = auto()
    """Be on the staff, in any role."""
    SEE = auto()
    DEAL = auto()
    CANCEL = auto()
    ENTER = auto()
    MARK = auto()
    BLOCK = auto()
    FIGURES = auto()
    """All of them, or for a specialist who is paid a share, her own."""
    DECIDE = auto()
    """Answer requests, and see clients' histories and exports."""
    CONFIGURE = auto()
    OPERATE = auto()
    """Act on what the bot itself observes: the clock, chats and deliveries. No role grants it."""


_EVERYWHERE = {
    Role.OWNER: set(Right) - {Right.OWN, Right.OPERATE},
    Role.ADMIN: set(Right) - {Right.OWN, Right.OPERATE, Right.CONFIGURE},
}
_IN_OWN_WORK = {
    Role.SPECIALIST: {Right.BELONG, Right.SEE, Right.ENTER, Right.MARK, Right.BLOCK},
    Role.AGENT: {Right.BELONG, Right.DEAL, Right.CANCEL},
}


def may(studio: Studio, actor: Actor, right: Right, booking: Booking | None = None) -> bool:
    """Whether the actor has a right over a booking or, without one, at all: if only over their own work."""
    if isinstance(actor, System) or right is Right.VISIT:
        return True
    if booking is not None and booking.studio != studio.number:
        return False
    if right in (Right.OWN, Right.PAY) and booking is not None and booking.person == actor.id:
        return True
    member = studio.member(actor.id)
    if member is None or actor.is_anonymous:
        return False
    if right in _EVERYWHERE.get(member.role, ()):
        return True
    if right is Right.CANCEL and member.role is Role.SPECIALIST:  # she may undo what she has entered
        return booking is None or (_is_own_work(member, booking) and _entered(member, booking))
    if right is Right.FIGURES and member.role is Role.SPECIALIST:
        return member.resource in studio.resources and studio.resources[member.resource].share is not None
    return right in _IN_OWN_WORK.get(member.role, ()) and (booking is None or _is_own_work(member, booking))


def _is_own_work(member: Member, booking: Booking) -> bool:
    """Whether a booking belongs to the member's present role. What they did in an earlier one does not count."""
    if member.role is Role.AGENT:
        return booking.agent == member.id
    return member.resource in booking.resources


def _entered(member: Member, booking: Booking) -> bool:
    return booking.origin is Origin.STAFF and booking.decided_by == member.id


def own_resource(studio: Studio, actor: Actor) -> str | None:
    """The resource that a specialist's work is confined to."""
    member = studio.member(actor.id) if isinstance(actor, Account) else None
    return member.resource if member and member.role is Role.SPECIALIST else None


def may_know(studio: Studio, actor: Actor, booking: Booking) -> bool:
    """Whether a booking is any business of the actor's: as its client, in their work or in their deal."""
    return any(may(studio, actor, right, booking) for right in (Right.OWN, Right.SEE, Right.DEAL))


def serves(studio: Studio, actor: Actor, team: Team) -> bool:
    """Whether a team's work is the actor's to see: all of it for the desk, their own for a specialist."""
    return may(studio, actor, Right.DECIDE) or own_resource(studio, actor) in team


def may_block(studio: Studio, actor: Actor, resource: str | None) -> bool:
    """Whether the actor may block a resource's time or, with none, the whole studio's."""
    return may(studio, actor, Right.BLOCK) and serves(studio, actor, (resource,) if resource else ())


def require(studio: Studio, actor: Actor, right: Right, booking: Booking | None = None) -> None:
    if not may(studio, actor, right, booking):
        # Someone else's booking looks just like one that does not exist.
        raise Refusal(RefusalCode.NOT_FOUND if right in (Right.OWN, Right.PAY) else RefusalCode.NOT_ALLOWED)


def require_account(actor: Actor) -> Account:
    """The actor as a person, for what nobody can do or see in another's place."""
    account = require_sender(actor)
    if account.is_anonymous:
        raise Refusal(RefusalCode.NOT_ALLOWED)
    return account


def require_sender(actor: Actor) -> Account:
    """The actor as whoever sent a message, even anonymously."""
    if not isinstance(actor, Account):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    return actor


def require_system(actor: Actor) -> None:
    """Refuse everyone but the operator, for what lies outside any one studio."""
    if not isinstance(actor, System):
        raise Refusal(RefusalCode.NOT_ALLOWED)


def person_behind(actor: Actor) -> int | None:
    """Whom an act is recorded under."""
    return actor.id if isinstance(actor, Account) else actor.on_behalf_of
