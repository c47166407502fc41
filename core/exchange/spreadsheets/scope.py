"""The part of a diary that a sheet's visits could repeat, join or run into. Planning needs no other."""

from bisect import bisect_right
from collections.abc import Generator, Sequence
from contextlib import suppress
from datetime import datetime
from operator import attrgetter

from core.bookings.model import BLANK
from core.errors import Refusal
from core.exchange.spreadsheets.client_list import is_full_name
from core.exchange.spreadsheets.naming import Names
from core.exchange.spreadsheets.problems import Problem
from core.exchange.spreadsheets.visits import Visit
from core.parsing.folding import fold
from core.schedule.timetable import stand_in_at
from core.studio.model import Studio
from core.times.spans import Span, merge


class Scope:
    def __init__(self) -> None:
        self.starts: set[datetime] = set()
        self.phones: set[str] = set()
        self.names: set[str] = set()
        """The full names of those with no phone, folded."""
        self.resources: set[str] = set()
        self.spans: Sequence[Span] = ()
        """All the time that the visits could claim."""
        self._visitors: set[tuple[datetime, str]] = set()
        self._sessions: set[tuple[datetime, str]] = set()

    def covering(self, studio: Studio, visits: Sequence[Visit]) -> Generator[None, None, None]:
        """Take in the visits, in steps."""
        names, spans, teams_named = Names(studio), [], {}
        for visit in visits:
            self.starts.add(visit.start)
            if visit.phone:
                self.phones.add(visit.phone)
            elif is_full_name(visit.name):
                self.names.add(fold(visit.name))
            self._visitors.add((visit.start, fold(visit.name)))
            with suppress(Problem, Refusal):  # planning says what is wrong with the row
                service, teams = names.look_up(visit.service, visit.resources)
                teams_named[visit.service, visit.resources] = teams
                spans.append(service.padded(Span(visit.start, visit.start + (visit.duration or service.longest))))
                if service.seats > 1:
                    self._sessions.add((visit.start, service.id))
                    self.resources.update(stand_in_at(studio, service.id, visit.start) or ())
            yield
        for teams in teams_named.values():
            self.resources.update(*teams)
        self.spans = merge(spans)

    def has_booking(self, start: datetime, name: str, service: str) -> bool:
        """Whether a row could be this booking, or share its class session."""
        return (start, service) in self._sessions or (start, fold(name or BLANK)) in self._visitors

    def has_time(self, start: datetime, end: datetime) -> bool:
        following = bisect_right(self.spans, start, key=attrgetter("end"))
        return following < len(self.spans) and self.spans[following].start < end
