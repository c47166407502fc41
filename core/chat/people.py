"""A person on Telegram as the bot remembers them, whichever studios they visit."""

from dataclasses import dataclass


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
    is_asked: bool = True
    """False where their private chat is known to have no prompt, which spares looking for one."""
