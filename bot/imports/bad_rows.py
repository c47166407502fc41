"""Writes a file's bad rows out again with their causes, to be put right and sent back."""

import csv
import io

from bot.exports.spreadsheet import decimal_point
from bot.i18n import Words
from bot.imports.wording import cause, field
from core.exchange.spreadsheets.preview import Preview
from core.exchange.spreadsheets.restating import added_fields, restated
from core.exchange.spreadsheets.text_cells import guard
from storage.pacing import paced


async def files_of(words: Words, seen: Preview) -> list[bytes]:
    """A CSV file for each header that has bad rows under it. No cell of theirs can pass for a formula."""
    sheets, title = {sheet.name: sheet for sheet in seen.reading.sheets}, words.label("import-problem")
    separator = ";" if decimal_point(seen.studio) == "," else ","
    added = {name: added_fields(seen.reading, sheet) for name, sheet in sheets.items()}
    files: dict[tuple[str, ...], io.StringIO] = {}
    async for problem in paced(seen.to_fix):
        assert problem.line
        sheet = sheets[problem.line.sheet]
        cells = restated(seen.reading, sheet, problem.line.number, added[sheet.name], seen.studio)
        rows = [[cause(words, problem), *cells]]
        own = (column or f"#{n}" for n, column in enumerate(sheet.header, 1))
        header = (title, *(field(words, each) for each in added[sheet.name]), *own)
        if header not in files:
            files[header] = io.StringIO()
            rows.insert(0, list(header))
        csv.writer(files[header], delimiter=separator).writerows(map(guard, row) for row in rows)
    return [file.getvalue().encode("utf-8-sig") for file in files.values()]
