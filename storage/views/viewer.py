"""Who is looking at which studio, and when: the first argument of a view."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from core.access import Account, Actor, Right, may, require, require_account
from core.bookings.model import Booking
from core.parsing.bounds import check_bounds
from core.studio.model import Studio
from storage.bookings import queries
from storage.db.database import Source


@dataclass(frozen=True)
class Viewer:
    db: Source
    studio: Studio
    actor: Actor
    now: datetime

    @property
    def account(self) -> Account:
        """The viewer, for what only a person can have."""
        return require_account(self.actor)

    def may(self, right: Right, booking: Booking | None = None) -> bool:
        return may(self.studio, self.actor, right, booking)

    def require(self, right: Right, booking: Booking | None = None) -> None:
        require(self.studio, self.actor, right, booking)

    async def booking(self, right: Right, booking_id: int) -> Booking:
        """A booking over which the viewer has this right."""
        if right is not Right.OWN:  # or an outsider could tell which ids exist
            self.require(right)
        check_bounds(booking_id)
        booking = await queries.booking(self.db, self.studio, booking_id, self.now)
        self.require(right, booking)
        return booking

    def among(self, right: Right, bookings: Iterable[Booking]) -> tuple[Booking, ...]:
        """Those of the bookings over which the viewer has this right."""
        return tuple(booking for booking in bookings if self.may(right, booking))
