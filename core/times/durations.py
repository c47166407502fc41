"""Lengths of time as a studio file spells them. What people type is read in `core.parsing`."""

import re
from datetime import timedelta
from decimal import Decimal

from core.errors import Refusal, RefusalCode

_UNITS = {
    604800: "w wk week weeks н нед неделя неделю недели недель",
    86400: "d day days д дн день дня дней сутки суток",
    3600: "h hr hrs hour hours ч час часа часов",
    60: "m min mins minute minutes м мин минута минуту минуты минут",
    1: "s sec secs second seconds с сек секунда секунды секунд",
}
_SECONDS = {word: seconds for seconds, words in _UNITS.items() for word in words.split()}
_PART = r"([0-9]{1,9}(?:[.,][0-9]{1,3})?) ?([a-zа-я]*)\.? ?"
_LONGEST = timedelta(days=3660)


def read_duration(text: str) -> timedelta:
    """Read `90`, `90 min`, `1h30m`, `1h30`, `1:30` or `1,5 ч`. A bare number is minutes."""
    clean = re.sub(r"^([0-9]+):([0-5][0-9])$", r"\1h\2m", " ".join(text.lower().split()))
    parts = re.findall(_PART, clean)
    units = [_SECONDS.get(word, 0) if word else 60 for _, word in parts]
    falling = units == sorted(set(units), reverse=True)
    if not parts or re.sub(_PART, "", clean) or 0 in units or not falling:
        raise Refusal(RefusalCode.BAD_DURATION, text=text)
    amounts = [Decimal(number.replace(",", ".")) for number, _ in parts]
    seconds = sum(amount * unit for amount, unit in zip(amounts, units, strict=True))
    # "1.30" with no unit could be an hour and a half, or 78 seconds.
    fraction_of_nothing = not parts[-1][1] and amounts[-1] % 1
    if fraction_of_nothing or seconds > _LONGEST.total_seconds():
        raise Refusal(RefusalCode.BAD_DURATION, text=text)
    return timedelta(seconds=round(seconds))


def split_duration(duration: timedelta) -> list[tuple[int, str]]:
    """The non-zero days, hours, minutes and seconds. A single day reads better as 24 hours."""
    rest = int(duration.total_seconds())
    parts = []
    for unit, size in (("d", 86400), ("h", 3600), ("m", 60), ("s", 1)):
        if rest >= (2 * size if unit == "d" else size):
            parts.append((rest // size, unit))
            rest %= size
    return parts or [(0, "m")]


def write_duration(duration: timedelta) -> str:
    return "".join(f"{amount}{unit}" for amount, unit in split_duration(duration))
