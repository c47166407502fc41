"""A spreadsheet costs what its rows cost, and one past a limit is refused by its cause."""

import io
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from bot.cli.spreadsheets import explain
from bot.imports import steps
from core.exchange.spreadsheets.choices import Choices
from core.exchange.spreadsheets.grids import UNPACKED_LIMIT
from core.exchange.spreadsheets.problems import Problem
from tests.exchange.test_spreadsheets import HEADER, lotus, read
from tests.support.world import START

ROW = "2027-01-14,14:30,Haircut,Zoë\n"
TABLE = {"C3": "date", "D3": "time", "E3": "service", "F3": "name", "C4": "2027-01-14", "D4": "14:30", "F4": "Zoë"}


def workbook(cells, merged=(), padding=0):
    texts = "".join(f'<row><c r="{at}" t="inlineStr"><is><t>{text}</t></is></c></row>' for at, text in cells.items())
    merges = "".join(f'<mergeCell ref="{area}"/>' for area in merged)
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def leading_to(kind, target):
        return f'<Relationships><Relationship Id="a" Type="{relations}/{kind}" Target="{target}"/></Relationships>'

    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("_rels/.rels", leading_to("officeDocument", "xl/workbook.xml"))
        sheets = '<sheets><sheet name="Diary" sheetId="1" r:id="a"/></sheets>'
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{relations}">{sheets}</workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", leading_to("worksheet", "worksheets/sheet1.xml"))
        with book.open("xl/worksheets/sheet1.xml", "w") as sheet:
            sheet.write(f"<worksheet><sheetData>{texts}</sheetData><mergeCells>{merges}</mergeCells>".encode())
            for _ in range(padding // 2**20):
                sheet.write(b" " * 2**20)
            sheet.write(b"</worksheet>")
    return file.getvalue()


def test_rows_keep_their_numbers_across_margins_and_gaps_and_merged_cells_fill_theirs():
    cells = {"E4": "Haircut", "D5": "16:00", "E5": "Haircut", "F5": "Kim", "F50000": "Yan"}
    found = read(workbook(TABLE | cells, merged=["C4:C5"]))
    assert [(visit.line.number, visit.start.day, visit.name) for visit in found.visits] == [
        (4, 14, "Zoë"),
        (5, 14, "Kim"),
    ]
    assert [problem.line.number for problem in found.problems] == [50_000]
    assert [visit.line.number for visit in read("\n" * 100 + HEADER + ",,,\r\n" * 50_000 + ROW).visits] == [50_102]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook(TABLE | {"U100000": "x"}), "“Diary” reaches row 100,000 and column 21"),
        pytest.param(
            lambda: workbook(TABLE | {"XFD3000": "x"}),
            "stray cell far from the table",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory"),
        ),
        (lambda: workbook(TABLE | {"XFD9000": "x"}), "stray cell far from the table"),
        (lambda: workbook(TABLE, padding=UNPACKED_LIMIT), "Unpacked, this workbook is over 200 MB"),
        (lambda: workbook(TABLE)[:300], "can’t be read as a workbook"),
        (lambda: (HEADER.strip() + ",x" * 500).encode(), "at most 500 columns"),
        (lambda: (HEADER + ROW * 10 * steps.MOST_ROWS).encode(), "at most 50,000 rows"),
    ],
    ids=["far", "farther", "farthest", "bomb", "cut", "columns", "rows"],
)
async def test_a_file_past_a_limit_is_refused_by_its_cause(make, cause):
    with pytest.raises(Problem) as refused:
        await steps.read(make(), lotus(), Choices(), START)
    assert cause in explain(lotus(), [refused.value])[0]
