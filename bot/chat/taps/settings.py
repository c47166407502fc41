"""The buttons of the wizard and the settings."""

from typing import Literal

from bot.chat.taps import Small, Stamp, Tap


class Wizard(Tap, prefix="OW"):
    """Answer a step as if by typing. With no answer, ask it again; with no step, carry on."""

    step: str | None = None
    answer: str | None = None


class Settings(Tap, prefix="OS"):
    pass


class Studios(Tap, prefix="OO"):
    page: Small = 0


class Links(Tap, prefix="OL"):
    page: Small = 0


class Share(Tap, prefix="OQ"):
    service: Small = 0
    who: Small = 0
    category: Small = 0


class OpenPage(Tap, prefix="OP"):
    """A page of settings: a section, the service or resource that it is about, and the specialist within that."""

    section: str
    item: Small = 0
    who: Small = 0
    page: Small = 0


class Edit(OpenPage, prefix="OE"):
    field: str
    choice: str | None = None


class Items(OpenPage, prefix="OI"):
    pass


class Add(OpenPage, prefix="OA"):
    choice: str | None = None


class Remove(OpenPage, prefix="OD"):
    sure: bool = False


class File(Tap, prefix="OF"):
    do: Literal["get", "apply"]
    preview: str | None = None
    """Unused. A field is never taken out, as buttons outlive upgrades."""


class Agree(Tap, prefix="OCA"):
    """Apply the change that its message shows, with what that does to bookings."""

    seen: Stamp = 0
    keep_hour: bool = True


class AgreeToFile(Agree, prefix="OCF"):
    pass
