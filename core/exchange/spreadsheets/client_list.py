"""Reads a list of clients, and joins it to a studio's records by the desk's rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from core.bookings.model import Client
from core.clients.briefing import NOTES_LIMIT
from core.clients.erasure import is_erased
from core.clients.identity import could_be, name_key, owner_of
from core.errors import Refusal, RefusalCode
from core.exchange.spreadsheets.cells import first_phone, full_name, given_in, phones_in
from core.exchange.spreadsheets.problems import Line, Problem, noting
from core.exchange.spreadsheets.sheet import Row
from core.parsing.folding import fold
from core.parsing.texts import read_name, read_text


@dataclass(frozen=True, slots=True)
class ListedClient:
    line: Line
    name: str
    phone: str | None
    note: str


def read_client(row: Row, country: str | None) -> ListedClient:
    given, name = given_in(row.cells), full_name(row.cells)
    if not name:
        raise Problem("import-empty", missing=("name",))
    first, *others = phones_in(given) or [""]
    lines = [row.cells["comment"]] if "comment" in given else []
    lines += [f"☎️ {other}" for other in others if other != first]
    note = read_text("\n".join(lines), NOTES_LIMIT) if lines else ""
    return ListedClient(row.line, read_name(name), first_phone(given, country), note)


def is_full_name(name: str) -> bool:
    """Whether it has two words or more, which is enough to know someone by where there is no phone."""
    return sum(len(fold(word)) > 1 for word in name.split()) > 1


def record_of(records: Mapping[object, Client], name: str, phone: str | None) -> Client | None:
    """The record that a booking's row joins. They are kept by a phone with a name, or by a full name alone."""
    if not phone:
        return records.get(fold(name))
    if client := records.get((fold(name), phone)):
        return client
    client = records.get((name_key(name), phone))
    return client if client and could_be(client, name) else None


def goes_by_name(client: Client) -> bool:
    """Whether a row with no phone can join this record."""
    return not (client.phone or client.person or client.merged_into or is_erased(client))


class ClientPlan:
    """The records that a list adds, and the notes that it adds to those that are there."""

    def __init__(self, studio: int) -> None:
        self.new: dict[int, Client] = {}
        """By a stand-in for the id, which is above any real one."""
        self.noted: dict[int, Client] = {}
        self.present = 0
        self.problems: list[Problem] = []
        self._studio = studio
        self._by_phone = defaultdict[str, dict[int, Client]](dict)
        self._phoneless = defaultdict[str, list[Client]](list)
        self._namesakes = Counter[str]()

    def know(self, records: Iterable[Client]) -> None:
        for client in records:
            if client.phone and not client.merged_into:
                self._by_phone[client.phone][client.id] = client
            elif goes_by_name(client):
                self._phoneless[fold(client.name)].append(client)
                self._namesakes[fold(client.name)] += 1

    def know_other_phones(self, owners: Iterable[tuple[str, Client]]) -> None:
        for phone, client in owners:
            self._by_phone[phone][client.id] = client

    def add(self, listed: ListedClient) -> None:
        with noting(self.problems, listed.line):
            if known := self._record_of(listed):
                self._add_note(known, listed.note)
                self.present += 1
                return
            new = Client(2**62 + len(self.new), self._studio, None, listed.name, listed.phone, listed.note)
            self.new[new.id] = new
            if new.phone:
                self._by_phone[new.phone][new.id] = new

    def _record_of(self, listed: ListedClient) -> Client | None:
        """With no phone, the only record with its full name, or one that says all that it does. Each is one row's."""
        if listed.phone:
            return owner_of(list(self._by_phone[listed.phone].values()), listed.name)
        namesakes = self._phoneless[fold(listed.name)]
        is_only = self._namesakes[fold(listed.name)] == 1 and is_full_name(listed.name)
        alike = (client for client in namesakes if is_only or listed.note in client.note)
        if known := min(alike, key=lambda client: len(client.note), default=None):
            namesakes.remove(known)
        return known

    def _add_note(self, client: Client, note: str) -> None:
        client = self.new.get(client.id) or self.noted.get(client.id, client)  # as earlier rows have left it
        if note in client.note:
            return
        client = replace(client, note=f"{client.note}\n{note}".strip())
        if len(client.note) > NOTES_LIMIT:
            raise Refusal(RefusalCode.NOTE_FULL)
        (self.new if client.id in self.new else self.noted)[client.id] = client
