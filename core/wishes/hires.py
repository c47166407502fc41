"""Takes a court and a length out of a message, whose numbers would otherwise be read as hours."""

import re
from contextlib import suppress
from datetime import timedelta

from core.errors import Refusal
from core.parsing.durations import read_duration
from core.wishes.context import Context
from core.wishes.speech import without_shifts

_LENGTH = re.compile(
    r"(?i)(?:\b(?:for|на) (?P<said>(?:\S+ ){0,4}?(?:hours?|hrs?|min\w*|час\w*|мин\w*|ч)(?: \d\d(?: ?(?:min|мин)\w*)?)?)"
    r"|(?<!in )\b(?P<short>\d(?:[.,]5)?h(?:\d\dm?)?|\d{2,3} ?min))\b"
)


def split_court(text: str, context: Context) -> tuple[str, str | None]:
    """The text without the name of a room or court that clients may choose, and its id."""
    for key, name in sorted(context.courts, key=lambda court: -len(court[1])):
        rest, found = re.subn(rf"(?i)(?<!\w){re.escape(name)}(?![\w:.]\w|\w)", " ", text, count=1)
        if found:
            return rest, key
    return text, None


def split_length(text: str, context: Context) -> tuple[str, timedelta | None]:
    """The text without `for 2 hours` or `на полтора часа`, and that length. Only where some service has several."""
    text = without_shifts(text)
    for match in _LENGTH.finditer(text) if context.has_lengths else ():
        with suppress(Refusal):
            [length, *_] = read_duration(match["said"] or match["short"], (timedelta(minutes=15), timedelta(hours=8)))
            return f"{text[: match.start()]} {text[match.end() :]}", length
    return text, None
