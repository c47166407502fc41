"""What a file would add, and what it has added."""

from bot.chat.moving_in.screens.asking import key, tap_of, titled, way_out
from bot.chat.questions import SentFile
from bot.chat.screen import Attachment, Row, Screen, button
from bot.i18n import Html, Words, clip, dotted, lines
from bot.imports import wording
from core.bookings.model import Booking, Client, Status
from core.chat.talk import MediaKind
from core.exchange.spreadsheets.additions import NewService
from core.exchange.spreadsheets.choices import Choices
from core.exchange.spreadsheets.preview import Preview
from core.exchange.spreadsheets.statuses import status_key
from core.parsing.phones import write_phone

ROWS, PROBLEMS = 5, 3
_LONGEST_LIST = 400
_SWAPS = {"dmy": Choices(dates="mdy"), "mdy": Choices(dates="dmy")}


def preview(words: Words, sent: SentFile, seen: Preview) -> Screen:
    reading, bad = seen.reading, len(seen.to_fix)
    other_order = _SWAPS.get(reading.order or "") if reading.could_swap else None
    sent = sent.model_copy(update={"options": (other_order,) if other_order else ()})
    counts = lines(
        words("import-taken-for", kind=reading.kind.value, studio=seen.studio.name),
        words("import-counts", new=len(seen.new), present=seen.present),
        words("import-noted", count=seen.noted) if seen.noted else None,
        words("import-passed-over", count=passed) if (passed := len(seen.problems) - bad) else None,
    )
    first = [_row(words, seen, each) for each in seen.new[:ROWS]]
    problems = [f"• {clip(wording.say(words, problem), 260)}" for problem in seen.to_fix[:PROBLEMS]]
    text = titled(
        sent,
        counts,
        lines(*first, _more(words, len(seen.new) - ROWS)),
        _additions(words, seen) if reading.visits else None,
        lines(*(wording.say(words, note, _LONGEST_LIST) for note in reading.notes)),
        lines(words("import-bad", count=bad), *problems, _more(words, bad - PROBLEMS)) if bad else None,
        words("import-waits" if seen.changes_anything else "import-nothing-new"),
    )
    tap = tap_of(sent)
    rows: list[Row] = [
        [key(words, tap, "apply", "success", bad=bad) if seen.changes_anything else None],
        [key(words, tap, "rows") if bad else None],
        [button(words.label("import-swap"), tap.but(do="pick")) if other_order else None],
        [key(words, tap, "columns")],
        way_out(words, sent),
    ]
    return Screen(text, rows, question=sent)


def done(words: Words, sent: SentFile, seen: Preview, added: int, present: int) -> Screen:
    skipped = words("import-skipped-rows", count=len(seen.to_fix)) if seen.to_fix else None
    counts = lines(words("import-done", added=added, present=present), skipped)
    check = words("import-check-settings") if seen.reading.additions and seen.reading.visits else None
    return Screen(titled(sent, counts, words("import-where", kind=seen.reading.kind.value), check))


def bad_rows(words: Words, name: str, data: bytes) -> Screen:
    return Screen(words("import-to-fix"), files=[Attachment(MediaKind.DOCUMENT, data, name)])


def _row(words: Words, seen: Preview, new: Booking | Client | NewService) -> str:
    parts: list[str | None]
    if isinstance(new, Client):
        parts = [clip(new.name, 40), new.phone and write_phone(new.phone), clip(" ".join(new.note.split()), 40)]
    elif isinstance(new, NewService):
        price = words.money(new.price, seen.studio.currency)
        parts = [clip(new.name, 40), new.category and clip(new.category), words.duration(new.duration), price]
    else:
        start = new.starts_at.astimezone(words.zone)
        when = f"{words.day(start.date())} {start.year}, {words.time(start)}–{words.time(new.ends_at)}"
        team = ", ".join(seen.studio.resource(each).name for each in new.resources)
        status = None if new.status is Status.CONFIRMED else words.label("export-status", status=status_key(new))
        parts = [when, clip(new.terms.name, 40), clip(new.name or "", 40), clip(team, 40), status]
    return f"• {dotted(*parts).plain()}"


def _additions(words: Words, seen: Preview) -> Html:
    added = seen.reading.additions
    services = ", ".join(f"{each.name} ({words.duration(each.duration)})" for each in added.services)
    return lines(
        services and words("import-new-services", names=clip(services, _LONGEST_LIST)),
        words("import-new-staff", names=clip(", ".join(added.specialists), _LONGEST_LIST))
        if added.specialists
        else None,
    )


def _more(words: Words, count: int) -> Html | None:
    return words("file-more", count=count) if count > 0 else None
