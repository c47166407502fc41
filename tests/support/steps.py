"""Counts the instructions that SQLite runs: a measure of work that no busy machine disturbs."""

from contextlib import contextmanager

from sqlalchemy import Engine, event
from sqlalchemy.util import await_only


@contextmanager
def counting_steps():
    """Gives a list that grows by one for each hundred, on any connection that is used meanwhile."""
    hundreds = []

    def count(connection, *_):
        await_only(connection.connection.driver_connection.set_progress_handler(lambda: hundreds.append(1), 100))

    event.listen(Engine, "before_cursor_execute", count)
    try:
        yield hundreds
    finally:
        event.remove(Engine, "before_cursor_execute", count)


def receipts_of(booking):
    return booking.payment.receipts if booking.payment else 0
