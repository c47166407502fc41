"""Writes a file's bad rows out again with their causes, to be put right and sent back."""

import csv
import io

from bot.exports.spreadsheet import decimal_point
from bot.i18n import Words
from bot.imports.wording import cause, field
from core.exchange.spreadsheets.choices import LEAVE_OUT
from core.exchange.spreadsheets.columns import ZONE_IN_TITLE, field_titled, title_for
from core.exchange.spreadsheets.preview import Preview
from core.exchange.spreadsheets.reading import Reading
from core.exchange.spreadsheets.restating import added_fields, restated
from core.exchange.spreadsheets.sheet import Sheet, column_called
from core.exchange.spreadsheets.text_cells import guard
from storage.pacing import paced


async def files_of(words: Words, seen: Preview) -> list[bytes]:
    """A CSV file for each header that has bad rows under it. No cell of theirs can pass for a formula."""
    sheets, title = {sheet.name: sheet for sheet in seen.reading.sheets}, words.label("import-problem")
    separator = ";" if decimal_point(seen.studio) == "," else ","
    added = {name: added_fields(seen.reading, sheet) for name, sheet in sheets.items()}
    titles = {name: _titles(words, seen.reading, sheet) for name, sheet in sheets.items()}
    files: dict[tuple[str, ...], io.StringIO] = {}
    async for problem in paced(seen.to_fix):
        assert problem.line
        sheet = sheets[problem.line.sheet]
        cells = restated(seen.reading, sheet, problem.line.number, added[sheet.name], seen.studio)
        rows = [[cause(words, problem), *cells]]
        header = (title, *(field(words, each) for each in added[sheet.name]), *titles[sheet.name])
        if header not in files:
            files[header] = io.StringIO()
            rows.insert(0, list(header))
        csv.writer(files[header], delimiter=separator).writerows(map(guard, row) for row in rows)
    return [file.getvalue().encode("utf-8-sig") for file in files.values()]


def _titles(words: Words, reading: Reading, sheet: Sheet) -> list[str]:
    """A sheet's header, in which each title now says what a person has answered about its column."""
    titles = [title or f"#{n}" for n, title in enumerate(sheet.header, 1)]
    told = {column_called(title, sheet.columns): name for title, name in reading.choices.columns.items()}
    for column in sheet.columns:
        name, by_title = reading.fields.get(column.name), field_titled(column.title)
        if not name and (column in told or (by_title and by_title in told.values())):
            titles[column.place] += f" ({field(words, LEAVE_OUT)})"
        elif name and column in told and name != by_title:
            label, zone = field(words, name), ZONE_IN_TITLE.search(column.title)
            title = label if field_titled(label) == name else title_for(name)
            titles[column.place] = f"{title} ({zone[0]})" if zone else title
    return titles
