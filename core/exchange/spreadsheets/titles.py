"""Takes a calendar's "Haircut - Ida Marsh" apart."""

import re
from collections.abc import Iterable

from core.exchange.spreadsheets.headings import staff_of
from core.exchange.spreadsheets.statuses import ImportedStatus, status_of, take_mentions
from core.parsing.folding import fold
from core.studio.catalog import Catalog
from core.studio.combos import JOIN

_BREAK = re.compile(r"(\s[-/]\s|\s?[–—|()\[\]]\s?|[:,;]\s|\s(?:with|between|for)\s)")
_PHONE = re.compile(r"\+?\d(?:[ ()-]{0,2}\d){8,14}")
LENGTH = re.compile(r"([0-9.,]+ ?(h|hrs?|hours?|m|mins?|minutes|ч|час|часа|м|мин|минут)\.? ?)+", re.IGNORECASE)
_MOST_PIECES = 12


class Titles:
    def __init__(self, studio: Catalog, matched: Iterable[str] = ()) -> None:
        """`matched` has the other words that are known to mean a service."""
        self._services = {fold(word) for key, each in studio.services.items() for word in (key, each.name)}
        self._services.update(filter(None, matched))
        self._staff = set(map(fold, staff_of(studio)))

    def names_service(self, text: str) -> bool:
        return fold(text) in self._services or all(fold(part) in self._services for part in text.split(JOIN))

    def guest_in(self, title: str, guests: str) -> str:
        """The one attendee whom a title names as a client, if there is one."""
        pieces, named = _BREAK.split(title[:300]), []
        for guest in _filled(re.split("[;,]", guests[:300])):
            if fold(guest) in self._staff and not (" between " in title and title.endswith(f" and {guest}")):
                continue
            if any(fold(person) == fold(guest) for piece in pieces for person in self._people(piece, guest)):
                named.append(guest)
        return named[0] if len(named) == 1 else ""

    def split(self, title: str, client: str = "", service: str = "") -> dict[str, str]:
        """The fields in a title. Where it names no known service, the first of several pieces is taken for one.

        `client` and `service` are what other cells say. The name has a line for each piece that could as well be it.
        """
        title, statuses = take_mentions(title)
        found = {}
        if phone := _PHONE.search(title):
            found["phone"], title = phone[0], title.replace(phone[0], " ")
        named, pieces = self._take_service(title := " ".join(title.split())[:300])
        pieces = [person for piece in pieces for person in self._people(piece, client, is_pair=" between " in title)]
        if service and len(pieces) == 2 and title == " and ".join(pieces) and not self._host(pieces[0]):
            pieces[1] = self._host(pieces[1]) or pieces[1]  # Calendly names the client first, and then the host in full
        others = [piece for piece in pieces if fold(piece) not in (fold(client), fold(service))]
        service = named or service
        for piece in others[:]:
            if (status := status_of(piece)) and status is not ImportedStatus.CONFIRMED:
                statuses.append(piece)
            elif LENGTH.fullmatch(piece):
                found["duration"] = piece
            elif service and self.names_service(piece):
                service += f" {JOIN} {piece}"
            else:
                continue
            others.remove(piece)
        found["status"] = "\n".join(statuses)
        staff = [piece for piece in others if fold(piece) in self._staff]
        if len(staff) == 1 and (client or len(others) > 1 + (not service)):
            found["specialist"] = staff[0]
            others.remove(staff[0])
        if not service and client and others == pieces:  # it names nobody, so it is all the service's name
            return found | {"service": title}
        if not service and len(others) > (not client):
            service = others.pop(0)
        if not client and others:
            names = _likeliest_names(others)
            found["name"], others = "\n".join(names), [piece for piece in others if piece not in names]
        return found | {"service": service, "comment": ", ".join(others)}

    def _take_service(self, title: str) -> tuple[str, list[str]]:
        """The longest run of pieces that names a service, or of words at either end of a title in one piece."""
        parts = _BREAK.split(title, _MOST_PIECES)
        runs = [(first, last) for first in range(0, len(parts), 2) for last in range(first + 1, len(parts) + 1, 2)]
        for first, last in sorted(runs, key=lambda run: run[0] - run[1]):
            if self.names_service(service := "".join(parts[first:last])):
                return service.strip(" -,:"), _filled(parts[:first:2] + parts[last + 1 :: 2])
        gaps = [gap.start() for gap in re.finditer("[ -]", title) if len(parts) == 1]
        halves = [pair for at in gaps for pair in ((title[:at], title[at:]), (title[at:], title[:at]))]
        for service, rest in sorted(halves, key=lambda pair: -len(pair[0])):
            if self.names_service(service):
                return service.strip(" -"), _filled([rest])
        return "", _filled(parts[::2])

    def _people(self, piece: str, client: str, *, is_pair: bool = False) -> list[str]:
        """`Anna and Ida` is two people if one of them is the client, or may be on the staff."""
        if len(both := re.split(" w/ ?| к ", piece, maxsplit=1)) > 1:
            return _filled(both)
        both = re.split(" and | и ", piece, maxsplit=1)
        if fold(client) in map(fold, both):
            return [each if fold(each) == fold(client) else self._host(each) or each for each in both]
        return both if is_pair or any(map(self._host, both)) else [piece]

    def _host(self, name: str) -> str:
        """The specialist whom a name may mean: `Anna` for `Anna Smith`."""
        return next((each for each in (name, name.partition(" ")[0]) if fold(each) in self._staff), "")


def _likeliest_names(pieces: list[str]) -> list[str]:
    """Those that are written most like a name: `Pat`, and not `NEW`, `£35` or `fringe only`."""

    def oddness(piece: str) -> tuple[bool, ...]:
        has_small_word = any(word[0].islower() for word in piece.split())
        is_no_word = any(map(str.isdigit, piece)) or not any(map(str.isalpha, piece))
        return is_no_word, bool(status_of(piece)), has_small_word, piece.isupper()

    least = min(map(oddness, pieces))
    return [piece for piece in pieces if oddness(piece) == least]


def _filled(pieces: list[str]) -> list[str]:
    return [piece.strip(" -,:") for piece in pieces if piece.strip(" -,:")]
