"""Cuts a calendar down, as it arrives, to what busy time depends on: no titles, no people, and none of the past."""

import re
from collections.abc import Container, Iterator
from datetime import date, timedelta
from hashlib import sha256

from core.exchange.ical.outcomes import Failure, Unreadable

MOST_BYTES = 50 * 2**20
MOST_KEPT_BYTES, MOST_KEPT_EVENTS = 5 * 2**20, 20_000
LONGEST_LINE = 100_000

_NEEDED = re.compile(
    rb"\n((BEGIN|END|UID|SEQUENCE|DTSTART|DTEND|DURATION|RRULE|RDATE|EXDATE|RECURRENCE-ID|STATUS|TRANSP|TZID"
    rb"|TZOFFSETFROM|TZOFFSETTO|X-WR-TIMEZONE|X-WR-CALNAME|X-MICROSOFT-CDO-BUSYSTATUS"
    rb"|ATTENDEE(?=[^\n]*PARTSTAT=DECLINED))[;:][^\n]*)",
    re.IGNORECASE,
)
_DAY = re.compile(rb"^(DTSTART|DTEND|RECURRENCE-ID)\b.*:(\d{8})", re.MULTILINE)
_LAST_DAY = re.compile(rb"^RRULE\b(?:.*UNTIL=(\d{8}))?", re.MULTILINE)
_MAY_GO_ON = re.compile(
    rb"^RDATE|THISANDFUTURE|^DURATION(?!:(?:P1D|PT(?:\d\d?H)?(?:\d{1,3}M)?(?:\d{1,5}S)?)$)", re.MULTILINE
)
_SHORT = timedelta(days=7)
"""Longer than any event that `_MAY_GO_ON` lets pass, in any zone."""
_FREE = b"TRANSP:TRANSPARENT"


class Sieve:
    def __init__(self, since: date) -> None:
        """Events that are surely over before `since` are dropped."""
        self._cutoff = f"{since - _SHORT:%Y%m%d}".encode()
        self._size = self._kept = 0
        self._rest = b"\n"
        self._has_begun = False
        self._open: list[bytes] = []
        self._owner = b""
        self._head: list[bytes] = []
        self._event: list[bytes] = []
        self._uid, self._is_free = "", False
        self._events: list[tuple[str, bytes]] = []

    def add(self, chunk: bytes) -> None:
        """Take the next bytes, however they are cut."""
        self._size += len(chunk)
        if self._size > MOST_BYTES:
            raise Unreadable(Failure.TOO_BIG)
        text = self._rest + chunk
        if not self._has_begun:
            text = text.replace(b"\xef\xbb\xbf", b"")
        text = text.replace(b"\r", b"").replace(b"\n ", b"").replace(b"\n\t", b"")
        last = max(text.rfind(b"\n", 0, -1), 0)  # the last line may go on in the next chunk
        self._rest = text[last:]
        if len(self._rest) > 2 * LONGEST_LINE:  # such as a picture in a description
            self._rest = self._rest[: LONGEST_LINE + 2] + self._rest[-1:]
        self._sift(text[:last])

    def close(self) -> None:
        """Refuse what is no calendar, or only a part of one."""
        self._sift(self._rest)
        if not self._has_begun:
            raise Unreadable(Failure.NOT_CALENDAR)
        if self._open:
            raise Unreadable(Failure.CUT_SHORT)

    @property
    def uids(self) -> Iterator[str]:
        return (uid for uid, _ in self._events)

    def text(self, without: Container[str] = ()) -> bytes:
        """A calendar of what is left, but for the events with these UIDs."""
        events = (event for uid, event in self._events if uid not in without)
        return b"\n".join([b"BEGIN:VCALENDAR", *self._head, *events, b"END:VCALENDAR\n"])

    def digest(self, without: Container[str] = ()) -> str:
        """The same for the same events in any order."""
        events = sorted(event for uid, event in self._events if uid not in without)
        return sha256(b"\n".join([*self._head, *events])).hexdigest()

    def _sift(self, lines: bytes) -> None:
        for line, name in _NEEDED.findall(lines):
            if len(line) > LONGEST_LINE or self._kept > MOST_KEPT_BYTES or len(self._open) > 10:
                raise Unreadable(Failure.TOO_BIG)
            self._take(name.upper(), name.upper() + line[len(name) :].rstrip())

    def _take(self, name: bytes, line: bytes) -> None:
        value = line.rpartition(b":")[2].upper()
        if name == b"BEGIN" and (self._open or value == b"VCALENDAR"):
            self._has_begun = True
            self._open.append(value)
        match self._open:
            case [_, b"VEVENT"]:
                self._take_for_event(name, line, value)
            case [_, b"VTIMEZONE", *_]:
                self._keep(self._head, line)
            case [_] if name == b"X-WR-TIMEZONE":
                self._head.insert(0, line)
                self._kept += len(line)
            case [_] if name == b"X-WR-CALNAME":  # which Google makes the address of its owner
                self._owner = value
        if name == b"END" and self._open and self._open.pop() != value:
            raise Unreadable(Failure.NOT_CALENDAR)

    def _take_for_event(self, name: bytes, line: bytes, value: bytes) -> None:
        if name == b"BEGIN":
            self._uid, self._is_free = "", False
        elif name == b"END":
            self._end_event()
        elif name == b"ATTENDEE":
            self._is_free |= value == self._owner
        elif name in (b"TRANSP", b"STATUS", b"X-MICROSOFT-CDO-BUSYSTATUS"):
            self._is_free |= value in (b"TRANSPARENT", b"CANCELLED", b"FREE")
        else:
            self._keep(self._event, line)
            if name == b"UID":
                self._uid = line.partition(b":")[2].decode(errors="replace")

    def _end_event(self) -> None:
        """A free event is kept too, as it may stand for one occurrence of a busy one."""
        lines, self._event = self._event, []
        if self._is_over(b"\n".join(lines)):
            self._kept -= sum(map(len, lines))
            return
        if self._is_free:
            lines.append(_FREE)
        self._events.append((self._uid, b"\n".join([b"BEGIN:VEVENT", *lines, b"END:VEVENT"])))
        if len(self._events) > MOST_KEPT_EVENTS:
            raise Unreadable(Failure.TOO_MANY)

    def _keep(self, lines: list[bytes], line: bytes) -> None:
        lines.append(line)
        self._kept += len(line)

    def _is_over(self, event: bytes) -> bool:
        days, last_days = dict(_DAY.findall(event)), _LAST_DAY.findall(event)
        if b"DTSTART" not in days or _MAY_GO_ON.search(event):
            return False
        if last_days and not (all(last_days) and days.get(b"DTEND") in (None, days[b"DTSTART"])):
            return False
        return bool(max([*days.values(), *last_days]) < self._cutoff)
