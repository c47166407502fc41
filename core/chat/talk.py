"""What clients and staff say to each other through the bot."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum, auto

from core.errors import Refusal, RefusalCode
from core.parsing.texts import Text

STAYS_OPEN = timedelta(hours=4)
"""After either side has written, so long do a client's messages go to the studio without their being asked."""
TEXT_LIMIT = 3000
"""The most text that is passed on at once."""
UNANSWERED_AN_HOUR = 10
"""How many messages a client may send in an hour with no answer in between."""
ANSWERS_AN_HOUR = 30


class MediaKind(StrEnum):
    PHOTO = auto()
    VIDEO = auto()
    VOICE = auto()
    VIDEO_NOTE = auto()
    AUDIO = auto()
    STICKER = auto()
    ANIMATION = auto()
    DOCUMENT = auto()


@dataclass(frozen=True)
class Media:
    """A file that stays with Telegram."""

    kind: MediaKind
    file_id: str
    fingerprint: str = ""
    """The same for the same file, whoever sends it."""
    mime: str = ""


@dataclass(frozen=True)
class Remark:
    """One message, or one album, on its way to the other side."""

    message: int
    text: Text | None = None
    files: tuple[Media, ...] = ()


def text_of(remarks: Sequence[Remark]) -> str:
    """What several messages say together. It refuses more than can be passed on at once."""
    text = "\n".join(remark.text for remark in remarks if remark.text)
    if len(text) > TEXT_LIMIT:
        raise Refusal(RefusalCode.TOO_LONG, length=len(text), limit=TEXT_LIMIT)
    if len(remarks) > UNANSWERED_AN_HOUR:
        raise Refusal(RefusalCode.TOO_OFTEN)
    return text
