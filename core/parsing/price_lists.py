"""Reads what a price list says in one line: processing time, and prices by time."""

import re
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal

from core.errors import Refusal, RefusalCode
from core.parsing.quotes import Quote, read_quote
from core.parsing.scalars import read_duration, read_price
from core.parsing.weekly_off import without_long_ranges
from core.parsing.weeks import read_week
from core.times.hours import Week

_FREE = re.compile(
    r"(?i)\b(?:free|pause|break|wait\w*|processing|свободн\w*|пауз\w*|перерыв\w*|выдержк\w*|ожидани\w*)\b"
)
_MOST_WORDS = 24


def read_stages(text: str) -> tuple[timedelta, timedelta, timedelta]:
    """`45 + 40 free + 45`: the work before a pause, the pause, and the work after it. A bare number is minutes."""
    parts = text.split("+")
    if len(parts) == 3 and not _FREE.search(parts[0] + parts[2]):
        with suppress(Refusal):
            before, pause, after = (read_duration(_FREE.sub("", part).strip(" ()")) for part in parts)
            if before and pause and after:
                return before, pause, after
    raise Refusal(RefusalCode.BAD_STAGES, text=text)


def read_rates(text: str) -> tuple[Quote | None, list[tuple[Week, Decimal]]]:
    """`20; mon-fri 18-23 30; sat-sun 25`: the usual price, if it is given, and then each other with its hours."""
    clauses, usual = [clause.strip() for clause in re.split("[;\n]", text) if clause.strip()], None
    with suppress(Refusal, IndexError):
        usual, clauses = read_quote(clauses[0]), clauses[1:]
    return usual, list(map(_read_rate, clauses))


def _read_rate(clause: str) -> tuple[Week, Decimal]:
    """The price is last, and may have spaces in it. Days alone are whole days, and hours alone are daily."""
    words = clause.split()
    for size in (3, 2, 1) if len(words) <= _MOST_WORDS else ():
        hours = " ".join(words[:-size]).strip(" ,:=-–—")
        for spelling in (hours, f"{hours} 00:00-24:00", f"daily {hours}") if hours else ():
            with suppress(Refusal):
                price, weeks = read_price(" ".join(words[-size:])), without_long_ranges(read_week(spelling))
                if len(weeks) == 1:
                    return weeks[0], price
    raise Refusal(RefusalCode.BAD_RATE, text=clause)
