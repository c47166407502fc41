"""What the bot asks about a file: its columns, its dates, and the words in it that the studio does not know."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from textwrap import shorten
from typing import Literal

from bot.chat.questions import SentFile
from bot.chat.screen import Button, Row, Screen, Style, button, grid, paged
from bot.chat.taps.moving_in import MoveIn
from bot.i18n import Html, Words, bold, capital, clip, paragraphs
from bot.imports import wording
from core.bookings.stamps import stamp
from core.exchange.spreadsheets.choices import ANYONE, LEAVE_OUT, NEW, UNMATCHED, Choices, FileKind, Unknown
from core.exchange.spreadsheets.columns import FIELDS
from core.exchange.spreadsheets.problems import Doubt, Problem
from core.parsing.folding import fold
from core.studio.catalog import Kind
from core.studio.model import Studio

_PAGE = 8
_STATUSES = ("confirmed", "pending", "completed", "no_show", "cancelled")
_RARE = ("unit", "label", "sales", "charged", "least", "price_from", "all_day", "guest", "series")
"""Fields that a title or nothing settles, and that would only crowd the keyboard."""


def stamp_of(sent: SentFile) -> int:
    return stamp(sent.model_dump_json())


def tap_of(sent: SentFile) -> MoveIn:
    assert sent.studio
    return MoveIn(studio=sent.studio, do="show", on=stamp_of(sent))


def key(words: Words, tap: MoveIn, do: str, style: Style | None = None, **values: object) -> Button:
    return button(words.label(f"import-do-{do}", **values), tap.but(do=do), style)


def way_out(words: Words, sent: SentFile) -> Row:
    tap, has_answers = tap_of(sent), sent.choices.model_copy(update={"kind": None}) != Choices()
    return [key(words, tap, "again") if has_answers else None, key(words, tap, "drop")]


def titled(sent: SentFile, *parts: str | None) -> Html:
    return paragraphs(bold(f"📄 {sent.name}"), *parts)


def can_add(unknown: Unknown) -> bool:
    return unknown.kind in ("service", "resource", "calendar") and bool(unknown.text) and "@" not in unknown.text


def to_skip(sent: SentFile) -> list[Unknown]:
    """What "Skip all" answers. A calendar's name and a note are on real visits, so they are not among it."""
    return [each for each in sent.unknown if each.kind not in ("calendar", "note")]


def to_add(sent: SentFile) -> list[Unknown]:
    """What "Add all" answers."""
    return [each for each in to_skip(sent) if can_add(each)]


def refused(words: Words, sent: SentFile, problem: Problem) -> Screen:
    """An earlier answer may be the cause, so those can be taken back."""
    text = titled(sent, capital(wording.say(words, problem)), words("import-nothing"))
    return Screen(text) if sent.choices == Choices() else Screen(text, [way_out(words, sent)], question=sent)


def doubt(words: Words, sent: SentFile, asked: Doubt) -> Screen:
    by: Literal["title", "field"] = "field" if "title" in asked.details else "title"
    options = [(_label(words, option, by), option) for option in asked.options]
    sent = _offering(sent, options)
    return Screen(
        titled(sent, wording.say(words, asked)), [*grid(_picks(sent, options), 1), way_out(words, sent)], question=sent
    )


def match(words: Words, studio: Studio, sent: SentFile, page: int, *, may_add: bool) -> Screen:
    """What the first unknown word is. The likeliest answers come first."""
    unknown, rest = sent.unknown[0], len(sent.unknown) - 1
    candidates = _candidates(words, studio, unknown)
    shown, _ = paged(words, candidates, page, _PAGE, lambda _: tap_of(sent))
    answers = list(shown)
    if unknown.kind in ("resource", "calendar"):
        answers.append((words.label("import-anyone"), ANYONE))
    if may_add and can_add(unknown):
        answers.append((words.label("import-add", kind=unknown.kind), NEW))
    answers.append((words.label("import-skip-rows"), UNMATCHED))
    options = [(label, Choices(matches={fold(unknown.text): meant})) for label, meant in answers]
    if unknown.kind == "note" and (notes := sum(each.kind == "note" for each in sent.unknown)) > 1:
        options.append((words.label("import-notes-stand", count=notes), Choices(notes_stand=True)))
    sent = _offering(sent, options)
    tap, picks = tap_of(sent), _picks(sent, options)
    _, arrows = paged(words, candidates, page, _PAGE, lambda to: tap.but(do="page", place=to))
    addable, skippable = to_add(sent), to_skip(sent)
    for_all = [
        key(words, tap, "add_all", count=len(addable)) if may_add and unknown in addable and addable[1:] else None,
        key(words, tap, "skip_all") if unknown in skippable and skippable[1:] else None,
    ]
    later = shorten(", ".join(_named(words, each) for each in sent.unknown[1:]), 600, placeholder="…")
    text = titled(
        sent,
        words("import-match", kind=unknown.kind if unknown.text else "none", text=unknown.text, rows=unknown.rows),
        words("import-example", event=unknown.example) if unknown.example else None,
        words("import-owner-adds") if can_add(unknown) and not may_add else None,
        words("import-more-unknown", count=rest, names=later) if rest else None,
    )
    rows = [*grid(picks[: len(shown)], 1), arrows, *grid(picks[len(shown) :], 1), for_all, way_out(words, sent)]
    return Screen(text, rows, question=sent)


def columns(words: Words, sent: SentFile, page: int) -> Screen:
    """What each column is read as, with the other kinds of file that this could be."""
    kinds = [Choices(kind=kind) for kind in FileKind if kind is not sent.choices.kind]
    options = [(_label(words, option, "title"), option) for option in kinds]
    sent = _offering(sent, options)
    tap, listed = tap_of(sent), sorted(enumerate(sent.columns.items()), key=lambda each: each[1][1] == LEAVE_OUT)
    shown, arrows = paged(words, listed, page, _PAGE, lambda to: tap.but(do="columns", place=to))
    keys = [
        button(f"{clip(name, 24)} → {wording.field(words, field)}", tap.but(do="column", place=place))
        for place, (name, field) in shown
    ]
    rows = [*grid(keys, 1), arrows, *grid(_picks(sent, options), 1), [button(words.label("back"), tap)]]
    return Screen(titled(sent, words("import-columns")), rows, question=sent)


def column(words: Words, sent: SentFile, name: str) -> Screen:
    fields = [field for field in FIELDS[sent.choices.kind or FileKind.BOOKINGS] if field not in _RARE]
    options = [(capital(wording.field(words, each)), Choices(columns={name: each})) for each in (*fields, LEAVE_OUT)]
    sent = _offering(sent, options)
    rows = [*grid(_picks(sent, options), 2), [button(words.label("back"), tap_of(sent).but(do="columns"))]]
    return Screen(titled(sent, words("import-column", title=name)), rows, question=sent)


def _named(words: Words, unknown: Unknown) -> str:
    return words.label("import-quoted", text=unknown.text) if unknown.text else words.label("import-unnamed")


def _candidates(words: Words, studio: Studio, unknown: Unknown) -> list[tuple[str, str]]:
    """Each label with what it matches the word to."""
    if unknown.kind == "note":
        return [(words.label("import-note-means", status=each), each) for each in ("confirmed", "cancelled", "no_show")]
    if unknown.kind == "status":
        return [(capital(words.label("export-status", status=each)), each) for each in _STATUSES]
    if unknown.kind == "service":
        services = (each for each in studio.services.values() if not each.is_unit)
        found = [(f"{each.name} · {each.category}" if each.category else each.name, each.id) for each in services]
    else:
        found = [(each.name, each.id) for each in studio.resources.values() if each.kind is not Kind.UNIT]
    return sorted(found, key=lambda each: -SequenceMatcher(None, fold(unknown.text), fold(each[0])).quick_ratio())


def _label(words: Words, option: Choices, by: Literal["title", "field"]) -> str:
    for title, field in option.columns.items():
        return capital(wording.field(words, field)) if by == "field" else title or words.label("import-no-column")
    for way in option.marked.values():
        return words.label("import-marked-way", way=way)
    if option.kind:
        return words.label("import-as", kind=option.kind.value)
    if option.dates:
        return words.label("import-dates", order=option.dates)
    return words.label("import-as-text", encoding=option.encoding)


def _offering(sent: SentFile, options: Sequence[tuple[str, Choices]]) -> SentFile:
    return sent.model_copy(update={"options": tuple(option for _, option in options)})


def _picks(sent: SentFile, options: Sequence[tuple[str, Choices]]) -> list[Button]:
    tap = tap_of(sent)
    return [button(clip(label, 60), tap.but(do="pick", place=place)) for place, (label, _) in enumerate(options)]
