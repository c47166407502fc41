"""A person on Telegram as the bot remembers them, whichever studios they visit."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Dialog:
    """A question that the bot has asked, and that the person's next message answers."""

    step: str
    studio: int | None = None
    data: dict[str, Any] = field(default_factory=dict)
    chat: int = 0
    prompt: str = ""
    """In a group, where only a reply to the question answers it: the question as it reads."""


@dataclass(frozen=True)
class Person:
    id: int
    name: str = ""
    telegram_language: str | None = None
    chosen_language: str | None = None
    studio: int | None = None
    """The one that they opened last."""
    blocked: bool = False
    """The bot cannot write to them."""
    dialog: Dialog | None = None
