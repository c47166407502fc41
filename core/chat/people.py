"""A person on Telegram as the bot remembers them, whichever studios they visit."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from core.studio.catalog import Catalog


@dataclass(frozen=True)
class Person:
    id: int
    name: str = ""
    telegram_language: str | None = None
    chosen_language: str | None = None
    studio: int | None = None
    """The studio that they opened last."""
    blocked: bool = False
    """The bot cannot write to them."""
    timezone: str | None = None
    """Theirs, for online visits, once they have been asked. Empty if they go by the studio's."""
    is_asked: bool = True
    """False where their private chat is known to have no prompt, which spares looking for one."""

    def zone_in(self, studio: Catalog) -> ZoneInfo | None:
        """None until they have been asked."""
        if self.timezone is None:
            return None
        return ZoneInfo(self.timezone) if self.timezone else studio.zone
