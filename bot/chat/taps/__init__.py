"""What buttons carry. It comes back from the client, so it is parsed strictly and never trusted to grant anything."""

from datetime import UTC, date, datetime
from typing import Annotated, Any, ClassVar, Self

from aiogram.filters.callback_data import CallbackData
from pydantic import ConfigDict, Field

Number = Annotated[int, Field(ge=0, lt=2**53)]
Small = Annotated[int, Field(ge=0, lt=100_000)]
Ordinal = Annotated[int, Field(ge=date(1971, 1, 1).toordinal(), lt=date(2200, 1, 1).toordinal())]
"""A day, by `date.toordinal`."""
Seconds = Annotated[int, Field(ge=86400 * 365, lt=int(datetime(2200, 1, 1, tzinfo=UTC).timestamp()))]
"""An instant, as Unix time."""


Stamp = Annotated[int, Field(ge=0, lt=1_000_000)]
"""What a confirmation asked about, by `core.bookings.stamps`. No stamp is 0, so a Yes without one is asked again."""


class Tap(CallbackData, prefix="tap"):
    """A button's data. Its studio comes first, or 0 where there is none."""

    model_config = ConfigDict(frozen=True, defer_build=True)
    kinds: ClassVar[dict[str, type["Tap"]]] = {}

    studio: Number

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if Tap.kinds.setdefault(cls.__prefix__, cls) is not cls:
            raise TypeError(f"two kinds of button have the prefix {cls.__prefix__!r}")

    def but(self, **changes: object) -> Self:
        """The same button, with these fields changed."""
        return self.model_copy(update=changes)

    def unconfirmed(self) -> Self | None:
        """For a Yes, the button that asks its question."""
        return self.but(sure=False) if getattr(self, "sure", False) else None


def read_tap(data: str) -> Tap | None:
    """A button's data, or None. Buttons outlive upgrades, so fields are only added at the end, with a default."""
    try:
        kind = Tap.kinds[data.partition(":")[0]]
        missing = list(kind.model_fields.values())[data.count(":") :]
        return None if any(field.is_required() for field in missing) else kind.unpack(data + ":" * len(missing))
    except (KeyError, TypeError, ValueError):
        return None


class Pick(Tap, prefix="="):
    """One of the answers that a prompt offers, by its place. Tapping it is the same as typing it."""

    place: Small


class Filler(Tap, prefix="-"):
    """A button that only fills a keyboard, such as a calendar's heading. Tapping it does nothing."""
