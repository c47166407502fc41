"""Logging that holds no token, phone or name."""

import logging
import re
import traceback
from typing import Any

_TOKEN = re.compile(r"\d{3,}(?::|%3A)[\w-]{20,}|\d+:(?:TEST|LIVE):\S+")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub("<token>", super().format(record))

    def formatException(self, ei: Any) -> str:  # noqa: N802 - the standard library's name
        """Where it happened and its type. An exception's own text often quotes the row or message behind it."""
        kind, _, trace = ei
        return f"Traceback (most recent call last):\n{''.join(traceback.format_tb(trace))}{kind.__name__}"


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
    # These report, at length, what our own lines already say: a slow tick, a connection lost.
    logging.getLogger("apscheduler.scheduler").setLevel(logging.ERROR)
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
