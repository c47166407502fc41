"""Reads free text and names, within their limits."""

import re
from typing import NewType

from core.errors import Refusal, RefusalCode

Text = NewType("Text", str)
"""Free text that `read_text` has passed."""
Name = NewType("Name", str)
"""One line that `read_name` has passed."""

NAME_LIMIT = 100
COMMENT_LIMIT = 500
NOTE_LIMIT = 1000

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def read_text(text: str, limit: int = NOTE_LIMIT) -> Text:
    """Free text without the control characters that databases and Telegram refuse."""
    clean = _CONTROLS.sub("", text).strip()
    if not clean:
        raise Refusal(RefusalCode.EMPTY)
    check_length(clean, limit)
    return Text(clean)


def check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise Refusal(RefusalCode.TOO_LONG, length=len(text), limit=limit)


def read_name(text: str) -> Name:
    words = (_CONTROLS.sub("", word) for word in text.split())
    return Name(read_text(" ".join(filter(None, words)), NAME_LIMIT))
