"""A week of classes, for visitors."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from zoneinfo import ZoneInfo

from bot.chat.screen import Button, Row, Screen, back, button, grid
from bot.chat.taps.booking import Hold, Services, Times, Timetable
from bot.i18n import Html, Words, bold, capital, clip, dotted, lines, paragraphs
from core.schedule.timetable import Listed
from core.studio.catalog import Kind
from core.studio.model import Studio
from core.times.spans import DAY, ahead_of


def week(
    words: Words,
    studio: Studio,
    sessions: Sequence[Listed],
    tap: Timetable,
    shown: Sequence[date],
    today: date,
    own_zone: ZoneInfo | None,
) -> Screen:
    theirs = words.at(own_zone)

    def line(listed: Listed) -> Html:
        session, service = listed.session, studio.service(listed.session.service)
        teachers = ", ".join(each.name for each in studio.among(session.team, Kind.SPECIALIST))
        seats = words.label("timetable-seats", count=listed.seats_left)
        start = session.visit.start
        is_other = service.online and ahead_of(theirs.zone, words.zone, start)
        when = theirs.time(start) if theirs.day_of(start) == words.day_of(start) else theirs.moment(start)
        for_them = words.label("your-time", when=when) if is_other else None
        return dotted(f"{words.time(start)} {clip(service.name)}", for_them, clip(teachers, 20), seats)

    def pick(listed: Listed) -> Button:
        service, start = studio.service(listed.session.service), listed.session.visit.start
        day = (theirs if service.online else words).day_of(start)
        times = Times(studio=studio.number, service=studio.code_of(service.id), day=day.toordinal())
        at_once = listed.seats_left and len(service.programs) < 2 and (own_zone or not service.online)
        label = f"{capital(words.dated(words.day_of(start), 'E'))} {words.time(start)} {clip(service.name, 14)}"
        return button(label, times.then(Hold, start=int(start.timestamp())) if at_once else times)

    days = groupby(sessions, lambda listed: words.day_of(listed.session.visit.start))
    listed = [lines(bold(capital(words.long_day(day))), *map(line, its_own)) for day, its_own in days]
    earlier, later = max(shown[0] - 7 * DAY, today), shown[-1] + DAY
    arrows = [
        button(words.label("page-previous"), tap.but(day=earlier.toordinal())) if shown[0] > today else None,
        button(words.label("page-next"), tap.but(day=later.toordinal())) if sessions or shown[0] == today else None,
    ]
    heading = words("timetable-heading", first=shown[0], last=shown[-1], zone=words.zone_name())
    rows: list[Row] = [*grid(map(pick, sessions), 2), arrows, [back(words, Services(studio=studio.number))]]
    return Screen(paragraphs(heading, *listed, None if sessions else words("timetable-empty")), rows)
