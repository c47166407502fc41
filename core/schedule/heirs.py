"""A specialist, a room or a service that comes back under another id is known by its name, and keeps what it had."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from core.bookings.model import Booking
from core.parsing.folding import fold
from core.schedule.waitlist import WaitlistEntry
from core.studio.combos import JOIN
from core.studio.model import Studio, TimeOff


class Heirs:
    def __init__(self, old: Studio, new: Studio, live: Iterable[Booking]) -> None:
        """A service that was dropped earlier is known only by the name on its bookings."""
        present = {(each.kind, fold(each.name)): key for key, each in reversed(new.resources.items())}
        gone = {key: (each.kind, fold(each.name)) for key, each in new.archive.items() if key not in new.resources}
        self._resources = {key: present[name] for key, name in gone.items() if name in present}
        offered = {(each.is_unit, fold(each.name)): key for key, each in reversed(new.services.items())}
        names = {b.service: (b.is_unit, fold(b.terms.name)) for b in live if JOIN not in b.service}
        names |= {key: (each.is_unit, fold(each.name)) for key, each in old.services.items()}
        self._services = {k: offered[name] for k, name in names.items() if k not in new.services and name in offered}

    def resource(self, key: str) -> str:
        return self._resources.get(key, key)

    def service(self, key: str) -> str:
        return JOIN.join(self._services.get(part, part) for part in key.split(JOIN))

    def is_owed(self, booking: Booking) -> bool:
        """Whether any of a booking's team has an heir."""
        return not self._resources.keys().isdisjoint(booking.resources)

    def booking(self, booking: Booking) -> Booking:
        """With its service's new id. Its team follows in a refit, since the heir may be busy."""
        service = self.service(booking.service)
        return booking if service == booking.service else replace(booking, service=service)

    def time_off(self, off: TimeOff, now: datetime) -> TimeOff:
        if off.span.end <= now or not (off.resource in self._resources or off.service in self._services):
            return off
        resource, service = off.resource and self.resource(off.resource), off.service and self.service(off.service)
        return replace(off, resource=resource, service=service)

    def entry(self, entry: WaitlistEntry) -> WaitlistEntry:
        specialist = entry.specialist and self.resource(entry.specialist)
        return replace(entry, service=self.service(entry.service), specialist=specialist)
