"""Reads time off that repeats each week, with its label: `every tuesday 14-16 team meeting`."""

import re
from contextlib import suppress
from dataclasses import dataclass

from core.errors import Refusal, RefusalCode
from core.parsing.texts import check_length
from core.parsing.tokens import tokenize
from core.parsing.vocabulary import Word
from core.parsing.weeks import names_days, read_week, without_long_ranges
from core.times.hours import Week

LABEL_LIMIT = 40
_MOST_WORDS, _LONGEST = 24, 300
"""The text is read again for each place at which its label may begin or end."""
_WEEKLY = r"weekly|every week|each week|еженедельно|каждую неделю"
_REPEATS = re.compile(
    rf"\b(?:{_WEEKLY}|every\w*|each|daily|weekdays|weekends|\w+days|кажд\w+|ежедневно|по \w+[ая]м|по выходным)\b",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'["“«]([^"”»]*)["”»]')
_STRAY_QUOTE = re.compile('["“«”»]')
_HARMLESS = {Word.BREAK, Word.AND, Word.AT, Word.CLOSED, Word.COMMA, Word.DASH, Word.STOP}
"""What a label may have. Any other word that the reader knows, such as `until` or `morning`, may change the time."""


@dataclass(frozen=True)
class WeeklyOff:
    hours: Week
    label: str = ""


def says_it_repeats(text: str) -> bool:
    return bool(_REPEATS.search(_QUOTED.sub("", text)))


def read_weekly_off(text: str) -> list[WeeklyOff]:
    """The longest run of words that reads as hours is the time, and the words before or after it are the label."""
    check_length(text, _LONGEST)
    quoted, words = _QUOTED.findall(text), _STRAY_QUOTE.sub(" ", _QUOTED.sub(" ", text)).split()
    for size in range(len(words), 0, -1) if len(words) <= _MOST_WORDS else ():
        for time, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            label = " ".join(rest).strip(" ,:;-–—")
            if _is_label(label) and (weeks := _weeks(" ".join(time).strip(" ,:;-–—"))):
                label = " ".join([*quoted, label]).strip()
                check_length(label, LABEL_LIMIT)
                return [WeeklyOff(week, label) for week in weeks]
    raise Refusal(RefusalCode.BAD_WEEKLY_OFF, text=text)


def _is_label(text: str) -> bool:
    return not _REPEATS.search(text) and all(not t.figures and t.meanings.keys() <= _HARMLESS for t in tokenize(text))


def _weeks(text: str) -> list[Week]:
    """Days with no hours are whole days."""
    text = re.sub(rf"(?i)\b(?:{_WEEKLY})\b:?", "", text)
    if names_days(text):
        for spelling in (text, f"{text} 00:00-24:00"):
            with suppress(Refusal):
                return without_long_ranges(read_week(spelling))
    return []
