"""Reads what a price list says in one line: processing time, and prices by time."""

import re
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from itertools import chain

from core.errors import Refusal, RefusalCode
from core.parsing.prices import read_price
from core.parsing.quotes import Quote, read_quote
from core.parsing.texts import check_length
from core.parsing.weeks import names_days, read_open_ended, read_week, without_long_ranges
from core.times.durations import read_duration
from core.times.hours import Week

_FREE = re.compile(
    r"(?i)\b(?:free|pause|break|wait\w*|processing|свободн\w*|пауз\w*|перерыв\w*|выдержк\w*|ожидани\w*)\b"
)
_BETWEEN_CLAUSES = re.compile(r"[;\n]|(?<=[\d$€£₽]),\s*(?=[^\W\d])")
_MOST_WORDS = 24
_LONGEST = 1000
"""Of all the rates together, each of which is read several times."""
_SHORTEST_STAGE = timedelta(minutes=5)


def read_stages(text: str) -> tuple[timedelta, timedelta, timedelta]:
    """`45 + 40 free + 45`: the work before a pause, the pause, and the work after it. A bare number is minutes."""
    parts = text.split("+")
    if len(parts) == 3 and not _FREE.search(parts[0] + parts[2]):
        with suppress(Refusal):
            before, pause, after = (read_duration(_FREE.sub("", part).strip(" ()")) for part in parts)
            if min(before, pause, after) >= _SHORTEST_STAGE:
                return before, pause, after
    raise Refusal(RefusalCode.BAD_STAGES, text=text)


def has_clauses(text: str) -> bool:
    return bool(_BETWEEN_CLAUSES.search(text))


def read_rates(text: str) -> tuple[Quote | None, list[tuple[Week, Decimal]]]:
    """`20; mon-fri 18-23 30; sat-sun 25`: the usual price, if it is given, and then each other with its hours.

    The first rate that has an hour sets its price, so the narrower come first.
    """
    check_length(text, _LONGEST)
    clauses, usual = [clause.strip() for clause in _BETWEEN_CLAUSES.split(text) if clause.strip()], None
    if clauses and not names_days(clauses[0]):
        with suppress(Refusal):
            usual, clauses = read_quote(clauses[0]), clauses[1:]
    return usual, sorted(map(_read_rate, clauses), key=lambda rate: sum(end - start for start, end in chain(*rate[0])))


def _read_rate(clause: str) -> tuple[Week, Decimal]:
    """The price is last, and may have spaces in it."""
    words = clause.split()
    for size in (3, 2, 1) if len(words) <= _MOST_WORDS else ():
        hours, price = " ".join(words[:-size]).strip(" ,:=-–—"), " ".join(words[-size:])
        if hours and not names_days(price):  # `sat` is as long as a currency's code
            with suppress(Refusal):
                amount, weeks = read_price(price), _weeks(hours)
                if not weeks and not _lacks_a_part(clause, " ".join(words[-size - 1 :])):
                    weeks = read_open_ended(hours)
                if len(weeks) == 1:
                    return weeks[0], amount
    raise Refusal(RefusalCode.BAD_RATE, text=clause)


def _weeks(hours: str) -> list[Week]:
    with suppress(Refusal):
        return without_long_ranges(read_week(_in_full(hours)))
    return []


def _lacks_a_part(clause: str, ending: str) -> bool:
    """Whether what looks like one hour and a price may be hours alone, `from 18 - 23`, or a price, `from 18 800`."""
    with suppress(Refusal):
        read_price(ending)
        return True
    return bool(_weeks(clause))


def _in_full(hours: str) -> str:
    """Days alone are whole days, and hours alone are daily."""
    if not names_days(hours):
        return f"daily {hours}"
    is_days_alone = names_days(hours.split()[-1]) and not any(map(str.isdecimal, hours))
    return f"{hours} 00:00-24:00" if is_days_alone else hours
