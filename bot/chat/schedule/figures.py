"""A studio's figures, in private: all for those who run it, and her own for a specialist with a share."""

from datetime import date

from bot.chat import private
from bot.chat.permissions import for_command
from bot.chat.routes import Routes
from bot.chat.schedule.screens import figures as screens
from bot.chat.taps.schedule import Figures
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.times.periods import Period
from storage.views import schedule

routes = Routes(in_groups=True)


@routes.command("figures")
async def open_figures(turn: Turn, _: str) -> Reply:
    return await this_week(await for_command(turn, "figures"))


async def this_week(turn: Turn) -> Reply:
    if not turn.in_private:
        return private.elsewhere(turn, private.FIGURES)
    today = turn.studio.day_of(turn.now).toordinal()
    return await show_figures(turn, Figures(studio=turn.studio.number, period="week", day=today))


@routes.tap(Figures)
async def show_figures(turn: Turn, tap: Figures) -> Reply:
    private.allow_in_private(turn, Right.FIGURES)
    studio, day = turn.studio, date.fromordinal(tap.day)
    period = Period.week(day) if tap.period == "week" else Period.month(day)
    summary = await schedule.figures(turn.viewer, period.span(studio.zone))
    return Reply(screens.figures(turn.words, studio, summary, period, tap, is_own=not turn.viewer.may(Right.DECIDE)))
