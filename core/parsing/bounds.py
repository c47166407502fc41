"""The numbers and dates that rows and buttons can hold, for checking whatever a caller passes."""

from datetime import date, datetime

from core.errors import Refusal, RefusalCode

YEARS = range(1971, 2200)


def check_bounds(*values: object) -> None:
    """Refuse a number, a day or an instant that is out of range, also inside a tuple such as a span."""
    for value in values:
        if isinstance(value, tuple):
            check_bounds(*value)
        elif isinstance(value, int) and abs(value) >= 2**53:
            raise Refusal(RefusalCode.NOT_FOUND)
        elif isinstance(value, datetime) and value.tzinfo is None:
            raise Refusal(RefusalCode.NOT_OFFERED)
        elif isinstance(value, date) and value.year not in YEARS:
            raise Refusal(RefusalCode.OUT_OF_RANGE, least=str(YEARS[0]), most=str(YEARS[-1]))
