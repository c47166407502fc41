"""What every change of the catalog in chat shares: its refusals, and the bookings that it strands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.chat.schedule.screens import time_off
from bot.chat.screen import Screen
from bot.chat.settings.screens import values
from bot.chat.turn import Turn
from core.errors import Refusal, RefusalCode
from core.studio.model import Studio
from core.studio.studio_file import BadStudioFile, Document
from storage.actions import setup
from storage.views import schedule


async def edit(turn: Turn, change: Callable[[Studio], Document]) -> tuple[Turn, Screen | None]:
    """Returns the turn within the changed studio, and what the owner has to be warned of."""
    with explaining(turn):
        await setup.edit(turn.call, change)
    changed = await turn.reloaded()
    return changed, await report_stranded(changed, turn.studio)


async def report_stranded(turn: Turn, before: Studio) -> Screen | None:
    """The screen of the bookings that a change has stranded, if any. It is the same as for time off."""
    already = {booking.id for booking in await schedule.stranded(turn.within(before).viewer)}
    stranded = await schedule.unrescued(turn.viewer)
    newly = any(booking.id not in already for booking in stranded)
    return time_off.stranded(turn.words, turn.studio, stranded, 0) if newly else None


@contextmanager
def explaining(turn: Turn) -> Iterator[None]:
    """Turn a mistake in the edited catalog into a refusal, which leaves the question open."""
    try:
        yield
    except BadStudioFile as bad:
        first = bad.mistakes[0]
        unready = (first.key, first.message) == ("hours", "mistake-missing") or first.message == "mistake-no-specialist"
        why = turn.words.label("needs-hours") if unready else values.mistake(turn.words, first)
        raise Refusal(RefusalCode.DOES_NOT_FIT, why=why) from None
