"""Works out what became of a row's visit, from every cell that may say. What is unclear is asked about."""

import re
from collections.abc import Iterator
from datetime import date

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
_RULES = re.compile(r"\b(?:cancellations|no.?shows)\b", re.IGNORECASE)
"""In a sentence, the plural is about the studio's rules."""
_LONGEST_QUOTE = 150
_AROUND = 6
"""How many words of a longer note are quoted on each side."""


def outcome_of(row: Row, cells: Cells, choices: Choices, day: date, *, has_begun: bool) -> ImportedStatus:
    def meaning(text: str) -> ImportedStatus | None:
        meant = choices.meant_by(text)
        return None if ": " in meant else status_of(meant)  # a column's title, quoted with a cell, is no status

    said = []
    for text in (*_statuses(row, cells), *_flags(row, cells), *_attendance(row, cells, has_begun=has_begun)):
        if not (status := meaning(text)):
            raise Problem("import-bad-status", text=text)
        said.append(status)
    if most_telling(said).becomes in (*ACTIVE, Status.COMPLETED):
        for text in _noted(row.title_of("comment"), cells, has_status=bool(said)):
            if status := meaning(text):
                said.append(status)
            elif choices.match_of(text) or not choices.notes_stand:
                raise Problem("import-unclear-note", text=text, visit=f"{cells['name']}, {day}")
    return most_telling(said)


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


def _noted(title: str, cells: Cells, *, has_status: bool) -> Iterator[str]:
    """What a note says against the visit. Beside a status or a flag, only a line that says nothing else counts."""
    for line in filter(mention_in, cells.get("comment", "").splitlines()):
        status = status_of(line)
        if status is ImportedStatus.MOVED:  # it may as well have been moved to this time
            if not has_status:
                yield f"{title}: {line}"
        elif status:
            yield f"{title}: {line}" if has_status else line
        elif not has_status and "cancelled" not in cells:
            yield from _quoted(line)


def _quoted(line: str) -> Iterator[str]:
    """A line that may call the visit off: whole, or else the words around the place."""
    if not (word := mention_in(_RULES.sub(lambda rule: " " * len(rule[0]), line))):
        return
    if len(line) <= _LONGEST_QUOTE:
        yield line.strip()
        return
    words, place = line.split(), len(line[: word.start()].split())
    first, last = max(place - _AROUND, 0), place + _AROUND + 1
    quote = " ".join(words[first:last])[:_LONGEST_QUOTE]
    yield "…" * (first > 0) + quote + "…" * (last < len(words))
