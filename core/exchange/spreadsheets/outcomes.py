"""Works out what became of a row's visit, from every cell that may say. What is unclear is asked about as a status."""

import re
from collections.abc import Iterator

from core.bookings.model import ACTIVE, Status
from core.exchange.spreadsheets.cells import Cells, is_nothing, is_set, says_anything
from core.exchange.spreadsheets.choices import Choices
from core.exchange.spreadsheets.columns import ASIDE, TELLING, words_of
from core.exchange.spreadsheets.problems import Problem
from core.exchange.spreadsheets.sheet import Row
from core.exchange.spreadsheets.statuses import ImportedStatus, mention_in, most_telling, status_of
from core.parsing.folding import fold

_FLAGS = {"cancelled": "cancelled", "no_show": "no show"}
_YES = re.compile(r"yes|y|true|1([.,]0+)?|да|истина|[+✓✔✅☑]\ufe0f?", re.IGNORECASE)
_TICKED = re.compile(r"[xх☒]|.*(?:[0-9]{2}|@).*", re.IGNORECASE)
"""A cross in a flag's column, or when or who."""
_AROUND = 20
"""How much of a note is quoted on each side of a word."""


def outcome_of(row: Row, cells: Cells, choices: Choices, *, has_begun: bool) -> ImportedStatus:
    def meaning(text: str) -> ImportedStatus:
        meant = choices.meant_by(text)
        if ": " in meant or not (status := status_of(meant)):  # a column's title, quoted with a cell, is no status
            raise Problem("import-bad-status", text=text)
        return status

    said = [*_statuses(row, cells), *_flags(row, cells), *_attendance(row, cells, has_begun=has_begun)]
    status = most_telling([meaning(text) for text in said])
    if status.becomes in (*ACTIVE, Status.COMPLETED) and (noted := _noted(row.title_of("comment"), cells, said)):
        return meaning(noted)
    return status


def _statuses(row: Row, cells: Cells) -> Iterator[str]:
    has_plus = any("+" in column.values for column in row.columns.get("status", ()))
    for text in cells.get("status", "").splitlines():
        if says_anything(text) or (has_plus and text):  # beside a plus, a dash is a minus
            yield text
    label = cells.get("label", "")
    if label and (status_of(label) or mention_in(label) or TELLING["cancelled"].search(fold(label))):
        yield label


def _flags(row: Row, cells: Cells) -> Iterator[str]:
    for field, meaning in _FLAGS.items():
        for text in filter(is_set, cells.get(field, "").splitlines()):
            title = row.title_of(field)
            if status_of(text):
                yield text
            elif _YES.fullmatch(text) or _TICKED.fullmatch(text) or ASIDE.search(words_of(title)):  # such as a reason
                yield meaning
            else:
                yield f"{title}: {text}"


def _attendance(row: Row, cells: Cells, *, has_begun: bool) -> Iterator[str]:
    """Nobody has come yet to a visit that lies ahead."""
    if (text := cells.get("came")) is None or _YES.fullmatch(text):
        return
    if status_of(text):
        yield text
    elif is_set(text):
        if not text[0].isdigit():  # which would be when they came
            yield f"{row.title_of('came')}: {text}"
    elif has_begun and text:
        yield "no show"
    elif has_begun and is_nothing(cells.get("status", "")) and row.columns["came"][0].values:
        yield f"{row.title_of('came')}: …"


def _noted(title: str, cells: Cells, said: list[str]) -> str | None:
    """What a note says against the visit. Beside a status or a flag, only a note that says nothing else counts."""
    for line in cells.get("comment", "").splitlines():
        if not (word := mention_in(line)):
            continue
        if status_of(line) is ImportedStatus.MOVED:  # it may as well have been moved to this time
            return None if said else f"{title}: {line}"
        if status_of(line):
            return " / ".join((*said, line))
        if not said and "cancelled" not in cells:
            return line[max(word.start() - _AROUND, 0) : word.end() + _AROUND].strip()
    return None
