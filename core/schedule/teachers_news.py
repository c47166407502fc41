"""What a new timetable changes in each teacher's own week."""

from collections.abc import Iterator
from datetime import datetime

from core.notices import Notice, Topic, specialist_chats
from core.schedule.session_moves import SessionMoves, same_hour
from core.schedule.timetable import Session, sessions_on
from core.studio.model import Studio
from core.times.spans import DAY, days

AHEAD = 28 * DAY
"""Long enough for every teacher of a rota to have a turn."""
MOST_LINES = 30

_Change = tuple[datetime | None, datetime | None]
"""A session's old start and its new one. It may lack either."""


def notices(old: Studio, new: Studio, moves: SessionMoves, now: datetime, but: int | None) -> Iterator[Notice]:
    """One for each teacher of a class, with the next of each weekly session that has moved, gone or come."""
    for key, service in moves.changed.items():
        were = {same_hour(each.visit.start, old, new): each for each in _ahead(old, key, now)}
        are = {each.visit.start: each for each in _ahead(new, service.id, now)}
        changes: list[tuple[_Change, set[str]]] = []
        for hour, was in were.items():
            start = moves.start(service.id, was.visit.start, however_far=True)
            becomes = are.pop(start, None)
            if not becomes or start != hour:
                changes.append(((hour, start if becomes else None), {*was.team, *(becomes.team if becomes else ())}))
        changes += [((None, start), set(each.team)) for start, each in are.items()]
        theirs: dict[int, dict[object, _Change]] = {}
        for change, team in changes:
            weekly = tuple(each and f"{each.astimezone(new.zone):%w %H:%M}" for each in change)
            for chat in specialist_chats(new, team, but):
                theirs.setdefault(chat, {}).setdefault(weekly, change)
        for chat, firsts in theirs.items():
            listed = [[each and each.isoformat() for each in change] for change in firsts.values()]
            yield Notice(Topic.OWN_CLASS, chat, data={"service": service.id, "changes": listed[:MOST_LINES]})


def _ahead(studio: Studio, service: str, now: datetime) -> Iterator[Session]:
    """Its sessions in the next weeks, and on the later days that have a stand-in."""
    today = studio.day_of(now)
    covered = {day for key, day, _ in studio.stand_ins if key == service and day > today}
    for day in sorted({*days(today, today + AHEAD), *covered}):
        yield from (each for each in sessions_on(studio, day) if each.service == service and each.visit.start > now)
