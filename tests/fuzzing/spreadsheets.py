"""The reader of other programs' files: tables as text, calendars and workbooks."""

import io
import re
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from core.exchange.spreadsheets.choices import Choices
from core.exchange.spreadsheets.problems import Doubt
from core.exchange.spreadsheets.reading import read_file
from tests.exchange.test_other_programs import HAIRCUT, SHAPES, calendar
from tests.exchange.test_spreadsheets import CLEAN
from tests.fuzzing.inputs import any_piece, any_text, mutated
from tests.fuzzing.trial import Parser, check_words

_LONGEST = 30_000
_MOST_QUESTIONS = 4
TABLES = [
    *SHAPES.values(),
    CLEAN,
    "First Name,Last Name,Mobile Number,Email,Notes\nZoe,Hart,020 7946 0123,z@example.org,No dye\nAnn,,,,Tall\n",
    "Услуга;Категория;Длительность;Цена\nМаникюр;Ногти;1 ч 30 мин;от 1 500\nПедикюр;Ногти;90;2000-2500\n",
]
_ZONED = ";TZID=Europe/London:2027"
CALENDARS = [
    calendar(f"{HAIRCUT}DTSTART:20270209T100000Z"),
    calendar("UID:2 // SUMMARY:Kim // DTSTART;VALUE=DATE:20270209 // DTEND;VALUE=DATE:20270210 // STATUS:CANCELLED"),
    calendar(
        f"{HAIRCUT}DTSTART{_ZONED}0309T100000 // RRULE:FREQ=WEEKLY;INTERVAL=1;COUNT=5 // EXDATE{_ZONED}0316T100000",
        f"UID:1 // RECURRENCE-ID{_ZONED}0323T100000 // DTSTART{_ZONED}0324T150000 // DTEND{_ZONED}0324T160000",
    ),
]
WORKBOOKS = sorted((Path(__file__).parents[1] / "exchange" / "samples").glob("*.xlsx"))
_WORD = re.compile(r'[^,;:="<>\t\n]+')
WORDS = _WORD.findall("".join(TABLES))


def with_odd_cell(chance, text):
    cell = chance.choice(list(_WORD.finditer(text)))
    new = chance.choice([any_piece(chance, WORDS), mutated(chance, cell[0], WORDS)])
    return text[: cell.start()] + new + text[cell.end() :]


def make_text(examples, chance):
    if chance.random() < 0.5:
        text = with_odd_cell(chance, chance.choice(examples))
    else:
        text = any_text(chance, examples, _WORD.findall(chance.choice(examples)), _LONGEST)
    return text.encode(chance.choice(["utf-8"] * 12 + ["utf-8-sig", "utf-16", "cp1251"]), "replace")


def make_workbook(chance):
    """A sample with a slip in one of its parts, or in the archive's own bytes."""
    path, file = chance.choice(WORKBOOKS), io.BytesIO()
    if chance.random() < 0.2:
        data = bytearray(path.read_bytes())
        data[chance.randrange(len(data))] = chance.randrange(256)
        return bytes(data)
    with ZipFile(path) as sample, ZipFile(file, "w") as book:
        spoilt = chance.choice([name for name in sample.namelist() if re.search("sheet|Strings|styles|workbook", name)])
        for part in sample.infolist():
            data = sample.read(part)
            if part.filename == spoilt:
                text = data.decode()
                data = chance.choice([with_odd_cell, partial(mutated, words=WORDS)])(chance, text).encode()
            book.writestr(part, data)
    return file.getvalue()


def read(data, scene):
    """A question about the file is put into words, and answered with one of its options."""
    choices = Choices()
    for _ in range(_MOST_QUESTIONS):
        try:
            return read_file(data, scene.studio, choices, scene.now)
        except Doubt as doubt:
            check_words(doubt, scene)
            if not doubt.options:
                raise
            choices = choices.plus(doubt.options[len(data) % len(doubt.options)])
    return read_file(data, scene.studio, choices, scene.now)


def check(reading, scene):
    for problem in reading.notes + reading.problems[:20]:
        check_words(problem, scene)


SPREADSHEETS = {
    "table": Parser(partial(make_text, TABLES), read, check, seconds=1),
    "calendar": Parser(partial(make_text, CALENDARS), read, check, seconds=1),
    "workbook": Parser(make_workbook, read, check, seconds=1),
}
