"""Staff pick another time for a booking, on the same screens as visitors do."""

from datetime import UTC, datetime

from bot.handlers.staff.access import visible
from bot.handlers.staff.review import card
from bot.handlers.visitor.browse import choice_of, free_times, search_for, service_gone
from bot.routes import Routes
from bot.taps.staff import Place, Reschedule
from bot.turn import Reply, Turn
from core.booking import Status
from core.errors import Code, Refusal
from storage.actions import entry

routes = Routes(in_groups=True)


@routes.tap(Reschedule)
async def pick_time(turn: Turn, tap: Reschedule) -> Reply:
    booking = await visible(turn, tap.booking)
    choice = choice_of(turn.studio, booking).model_copy(update={"move": booking.id, "staff": True})
    return Reply(await free_times(turn, choice, turn.studio.day_of(booking.starts_at)))


@routes.tap(Place)
async def place(turn: Turn, tap: Place) -> Reply:
    start = datetime.fromtimestamp(tap.start, UTC)
    if not (search := await search_for(turn, tap)):
        return Reply(await service_gone(turn))
    try:
        new = await entry.move(turn.call, tap.move, start, search.specialist)
    except Refusal as refusal:
        if refusal.code not in (Code.CLASH, Code.CLASS_CLASH, Code.TIME_OFF, Code.TAKEN, Code.FULL, Code.NOT_OFFERED):
            raise
        return Reply((await free_times(turn, tap, turn.studio.day_of(start))).under(turn.words.refusal(refusal)))
    toast = turn.words.label("toast-offered" if new.status is Status.HELD else "toast-moved", when=start)
    return Reply(await card(turn, await turn.booking(tap.move)), toast=toast)
