"""The day or the week as a picture. A specialist gets only their own work."""

import asyncio
from collections.abc import Sequence
from datetime import date
from math import ceil

from bot.chat.permissions import staff_viewer
from bot.chat.routes import Routes
from bot.chat.schedule.screens.picture import Sheet
from bot.chat.screen import Attachment, Screen, paged
from bot.chat.taps.schedule import Picture
from bot.chat.turn import Reply, Turn
from bot.facts import period_name
from bot.i18n import capital, dotted
from core.access import own_resource
from core.bookings.model import Booking
from core.chat.talk import MediaKind
from core.schedule import workload
from core.times.periods import Period
from core.times.spans import days
from storage.views import schedule

routes = Routes(in_groups=True)

MOST_RESOURCES = 7
"""In one picture. More would be too narrow to read on a phone."""


@routes.tap(Picture)
async def show_picture(turn: Turn, tap: Picture) -> Reply:
    studio, day = turn.studio, date.fromordinal(tap.day)
    period, own = Period.week(day) if tap.week else Period(day, day), own_resource(studio, turn.actor)
    visits = await schedule.visits(staff_viewer(turn), period.span(studio.zone))
    return await asyncio.to_thread(_draw, turn, tap, period, visits, own)


def _draw(turn: Turn, tap: Picture, period: Period, visits: Sequence[Booking], own: str | None) -> Reply:
    words, studio = turn.words, turn.studio
    resources = [r for r in workload.in_use(studio, period.span(studio.zone), visits) if own in (None, r.id)]
    if not resources:
        return Reply(toast=words.label("picture-empty"), alert=True)
    evenly = ceil(len(resources) / ceil(len(resources) / MOST_RESOURCES))
    shown, arrows = paged(words, resources, tap.page, evenly, lambda n: tap.but(page=n))
    strips = [workload.day_of(studio, resource, day, visits) for day in days(*period) for resource in shown]
    title = period_name(words, period) if tap.week else capital(words.long_day(period.first))
    sheet = Sheet(words, studio, strips, title, turn.now)
    file = Attachment(MediaKind.PHOTO, sheet.week() if tap.week else sheet.day(), f"{period.first}.png")
    part = words("picture-part", shown=len(shown), total=len(resources)) if len(shown) < len(resources) else None
    return Reply(Screen(dotted(title, part), [arrows], files=[file]), fresh=True)
