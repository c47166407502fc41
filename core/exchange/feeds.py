"""Calendar feeds: what one covers, and who may have it."""

from dataclasses import dataclass

from core.access import Account, Right, may, own_resource
from core.bookings.model import Booking
from core.studio.catalog import Kind
from core.studio.model import Studio


@dataclass(frozen=True)
class Scope:
    """One specialist's or room's bookings, or one agent's. With neither, the whole studio's."""

    resource: str | None = None
    agent: int | None = None

    def covers(self, booking: Booking) -> bool:
        return self.resource in (None, *booking.resources) and self.agent in (None, booking.agent)


@dataclass(frozen=True)
class Feed:
    id: int
    studio: int
    person: int
    token: str
    scope: Scope


def scopes_for(studio: Studio, actor: Account) -> list[Scope]:
    """All that this person's role lets them follow."""
    if may(studio, actor, Right.DECIDE):
        return [Scope(), *(Scope(key) for key, each in studio.resources.items() if each.kind is not Kind.UNIT)]
    if may(studio, actor, Right.DEAL):
        return [Scope(agent=actor.id)]
    own = own_resource(studio, actor)
    return [Scope(own)] if own in studio.resources else []


def url_of(public_url: str, feed: Feed) -> str:
    return f"{public_url.rstrip('/')}/calendar/{feed.token}.ics"
