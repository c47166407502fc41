"""Reports how the bot's last reading of each outside calendar went. It fetches none, and shows no address."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime

from bot.cli.checks.finding import Finding
from bot.cli.console import english
from storage.db.database import Database
from storage.maintenance import health

_MEND = "Its last good copy stands. If this lasts, disconnect it in /calendar or the studio file, and add it anew."


async def examine(db: Database) -> AsyncIterator[Finding]:
    states = await health.calendar_states(db)
    for studio, state in states:
        calendar = state.calendar
        theirs = [
            each.calendar.id for of, each in states if (of.id, each.calendar.resource) == (studio.id, calendar.resource)
        ]
        which = f"{studio.id}: calendar {theirs.index(calendar.id) + 1} of {calendar.resource}"
        if state.failing_since:
            cause = english().label("outside-cause", failure=state.failure)
            last = f"It was last read at {_utc(state.read_at)}." if state.read_at else "It has never been read."
            yield Finding("calendars", f"{which} has failed since {_utc(state.failing_since)}. {cause} {last}", _MEND)
        elif state.skipped:
            fact = f"{which} has events that cannot be read, and that block nothing: {state.skipped:,}."
            yield Finding("calendars", fact, "Mend their times or zones in the calendar.")
    if states and not any(state.failing_since or state.skipped for _, state in states):
        read = sum(bool(state.read_at) for _, state in states)
        yield Finding("calendars", f"None is failing. Read so far: {read:,} of {len(states):,}.")


def _utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
