"""The day's list. A specialist gets only their own visits."""

from datetime import date

from bot.chat.permissions import for_command, sees_less, staff_viewer
from bot.chat.routes import Routes
from bot.chat.schedule.screens import day as screens
from bot.chat.taps.schedule import Day
from bot.chat.turn import Reply, Turn
from core.parsing.dates import read_day
from storage.views import schedule

routes = Routes(in_groups=True)


@routes.command("today")
async def open_day(turn: Turn, typed: str) -> Reply:
    """`/today friday` or `/today 20 jan` opens another day."""
    turn = await for_command(turn, "today")
    studio, today = turn.studio, turn.studio.day_of(turn.now)
    days = read_day(typed, today, studio.country) if typed else [today]
    if len(days) > 1:
        return Reply(screens.which_day(turn.words, studio, days, today))
    return await show_day(turn, Day(studio=studio.number, day=days[0].toordinal()))


@routes.tap(Day)
async def show_day(turn: Turn, tap: Day) -> Reply:
    studio, today = turn.studio, turn.studio.day_of(turn.now)
    day = date.fromordinal(tap.day) if tap.day else today
    found = await schedule.day(staff_viewer(turn), day)
    return Reply(screens.day(turn.words, studio, found, today, tap.page), fresh=tap.fresh or sees_less(turn))
