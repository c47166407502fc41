"""What every change of the catalog in chat shares: its refusals, its question, and the bookings that it strands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.chat.schedule.screens import time_off
from bot.chat.screen import Screen
from bot.chat.settings.screens import values
from bot.chat.taps.settings import Agree
from bot.chat.turn import Turn
from core.errors import Refusal, RefusalCode
from core.schedule.impact import Impact
from core.studio.catalog import Catalog
from core.studio.document import Document
from core.studio.mistakes import BadStudioFile
from core.studio.model import Studio
from core.studio.studio_file import StudioFile
from storage.actions import setup
from storage.views import schedule, staff


async def edit(
    turn: Turn, change: Callable[[Studio], Document | StudioFile], agreed: Agree | None = None, *, is_file: bool = False
) -> tuple[Turn, Screen | None]:
    """Make a change. Returns the turn within the changed studio, and what the owner has to be warned of.

    Raises `setup.TouchesBookings` if it does more to bookings than the owner has agreed to.
    """
    seen, keep_hour = (agreed.seen, agreed.keep_hour) if agreed else (0, True)
    with explaining(turn):
        has_stranded = await setup.edit(turn.call, change, seen=seen, keep_hour=keep_hour, is_file=is_file)
    turn = await turn.reloaded()
    if has_stranded and (stranded := await schedule.unrescued(turn.viewer)):
        return turn, time_off.stranded(turn.words, turn.studio, stranded, 0)
    return turn, None


async def impacts(turn: Turn, catalog: Catalog) -> tuple[Impact, Impact]:
    """What a catalog would mean if bookings kept their hours, and if they kept their instants."""
    same_hour = await staff.impact_of(turn.viewer, catalog, keep_hour=True)
    if catalog.timezone == turn.studio.timezone:
        return same_hour, same_hour
    return same_hour, await staff.impact_of(turn.viewer, catalog, keep_hour=False)


@contextmanager
def explaining(turn: Turn) -> Iterator[None]:
    """Turn a mistake in the edited catalog into a refusal, which leaves the question open."""
    try:
        yield
    except BadStudioFile as bad:
        first = bad.mistakes[0]
        why = values.mistake(turn.words, first)
        if (first.key, first.message) == ("hours", "mistake-missing") or first.message == "mistake-no-specialist":
            why = turn.words.label("needs-hours")
        elif ".needs" in first.key and first.message == "mistake-empty":
            why = turn.words.label("needs-someone")
        raise Refusal(RefusalCode.DOES_NOT_FIT, why=why) from None
