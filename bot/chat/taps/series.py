"""The buttons that make a series, or move what is left of one. Clients and staff have the same."""

from typing import Self, TypeVar

from bot.chat.taps import Number, Seconds, Small, Stamp, Tap

P = TypeVar("P", bound="Planning")


class Repeat(Tap, prefix="YR"):
    """Asks how often, and how many times."""

    booking: Number
    weeks: Small = 0
    """Unset for the pattern that its series has."""
    fresh: bool = False


class Planning(Tap, prefix="planning"):
    """So many more visits like a booking or, with `start`, another time for it and for those that follow."""

    booking: Number
    weeks: Small = 1
    count: Small = 0
    start: Seconds | None = None
    who: Small = 0

    def then(self, kind: type[P], **more: object) -> P:
        return kind.model_validate({name: getattr(self, name) for name in Planning.model_fields} | more)


class Plan(Planning, prefix="YP"):
    seen: Stamp = 0
    """On the Yes: the dates that were shown."""

    def unconfirmed(self) -> Self | None:
        return self.but(seen=0) if self.seen else None


class Instead(Planning, prefix="YI"):
    """For one of a plan's dates: show the near times or, with `at`, take one. `skip` leaves the date out again."""

    place: Small
    at: Seconds | None = None
    skip: bool = False
