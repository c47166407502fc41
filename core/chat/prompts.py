"""The questions that the bot has put in a chat, and what it did with each message."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Any

ANSWER_WITHIN = timedelta(hours=1)
"""For how long a message that is no reply can answer a question, and an edit can correct a message."""


@dataclass(frozen=True)
class Asked:
    """A question as it is stored. The chat knows what its data means."""

    kind: str
    studio: int | None
    data: dict[str, Any]


class PromptState(StrEnum):
    LATEST = auto()
    """Nothing has been said since, so the next message answers it."""
    NOTICE = auto()
    """Nothing has been said since, but it came unasked, so the next message need not answer it."""
    OVERTAKEN = auto()
    """A notice or another screen has come since, and the next message may be about either."""
    LEFT = auto()
    """The person has moved on, and only a reply answers it."""


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """A message that asks a question."""

    id: int = 0
    chat: int
    message: int | None = None
    """Unset until Telegram has said which message it became."""
    after: int = 0
    """The message that led to it."""
    person: int | None
    asked: Asked
    choices: tuple[str, ...] = ()
    """The answers that its buttons stand for."""
    state: PromptState = PromptState.LATEST
    asked_at: datetime

    @property
    def was_opened(self) -> bool:
        """Whether its person brought it up, rather than a notice."""
        return bool(self.after)


@dataclass(frozen=True)
class Heard:
    """What became of a message, for when it is delivered again or edited."""

    taken: bool
    """Something was done about it."""
    content: int = 0
    """A checksum of its text."""
    answered: Asked | None = None
    correction: Asked | None = None
    """The question that an edit of it answers."""
    passed_on: bool = False
    """An offer has sent it, so another offer that has it too must not."""
