"""Work in turns, such as two days on and two off, that pays no heed to the week."""

import re
from dataclasses import dataclass
from datetime import date

from core.errors import Refusal, RefusalCode


@dataclass(frozen=True)
class Rota:
    turns: tuple[int, ...]
    """Days on, days off, days on, and so on."""
    start: date
    """Any first day of the first turn."""

    def works_on(self, day: date) -> bool:
        place = (day - self.start).days % sum(self.turns)
        for number, length in enumerate(self.turns):
            if place < length:
                return number % 2 == 0
            place -= length
        raise AssertionError

    def __str__(self) -> str:
        return f"{'/'.join(map(str, self.turns))} from {self.start}"


def split_rota(text: str) -> tuple[tuple[int, ...], str]:
    """Take a studio file's `2/2 from 2027-01-04` apart into its turns and its first day."""
    parts = re.split(r",? (?:from|starting|с|начиная с) ", " ".join(text.lower().split()), maxsplit=1)
    pattern = re.sub(r"\b(?:days?|on|off|через|дня|дней|день)\b|[/,xх-]", " ", parts[0]).split()
    readable = all(re.fullmatch("[1-9][0-9]?", turn) for turn in pattern)
    if len(parts) < 2 or not readable or len(pattern) not in (2, 4, 6, 8):
        raise Refusal(RefusalCode.BAD_ROTA, text=text)
    return tuple(map(int, pattern)), parts[1]
