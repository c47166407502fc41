"""The day or the week as a picture. A specialist gets only their own work."""

from collections import defaultdict
from datetime import date
from itertools import product
from math import ceil

from bot.chat.permissions import staff_viewer
from bot.chat.routes import Routes
from bot.chat.screen import Attachment, Screen, paged
from bot.chat.taps.schedule import Picture
from bot.chat.turn import Reply, Turn
from bot.i18n import capital, dotted
from bot.offload import offload
from core.access import own_resource
from core.bookings.model import Booking
from core.chat.talk import MediaKind
from core.schedule import workload
from core.times.periods import Period
from core.times.spans import days
from storage.pacing import paced
from storage.views import outside, schedule

routes = Routes(in_groups=True)

MOST_RESOURCES = 7
"""In one picture. More would be too narrow to read on a phone."""


@routes.tap(Picture)
async def show_picture(turn: Turn, tap: Picture) -> Reply:
    studio, day = turn.studio, date.fromordinal(tap.day)
    period, own = Period.week(day) if tap.week else Period(day, day), own_resource(studio, turn.actor)
    words, span = turn.words, period.span(studio.zone)
    visits = defaultdict[str, list[Booking]](list)
    async for visit in paced(await schedule.visits(staff_viewer(turn), span)):
        for key in visit.resources:
            visits[key].append(visit)
    resources = [r async for r in paced(workload.in_use(studio, span, visits)) if own in (None, r.id)]
    if not resources:
        return Reply(toast=words.label("picture-empty"), alert=True)
    evenly = ceil(len(resources) / ceil(len(resources) / MOST_RESOURCES))
    shown, arrows = paged(words, resources, tap.page, evenly, lambda n: tap.but(page=n))
    busy = await outside.busy(turn.viewer, span)
    strips = [
        workload.day_of(studio, r, day, visits[r.id], busy.get(r.id, ()))
        async for day, r in paced(product(days(*period), shown))
    ]
    title = words.period(period) if tap.week else capital(words.long_day(period.first))
    from bot.chat.schedule.screens.picture import draw  # with Pillow, which is large and rarely needed

    since = min((visit.starts_at for each in shown for visit in visits[each.id]), default=span.start)
    brief = studio.but(time_off=tuple(off for off in studio.time_off if off.span.end > since))  # the rest is long
    png = await offload(draw, words.language, brief, title, turn.now, tap.week, *strips, studio=studio.number)
    file = Attachment(MediaKind.PHOTO, png, f"{period.first}.png")
    part = words("picture-part", shown=len(shown), total=len(resources)) if len(shown) < len(resources) else None
    return Reply(Screen(dotted(title, part), [arrows], files=[file]), fresh=True)
