"""The studio file in chat: on its way out, and what one that is sent back would change."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from bot.chat.screen import Attachment, Screen, back
from bot.chat.settings.screens import impact, values
from bot.chat.settings.screens.editors import Spot
from bot.chat.settings.screens.page import shown
from bot.chat.settings.screens.sections import ITEM, SECTIONS, WHO, Field
from bot.chat.taps.settings import AgreeToFile, Settings
from bot.i18n import Html, Words, clip, dotted, lines, paragraphs
from core.chat.talk import MediaKind
from core.schedule.impact import Impact
from core.studio.catalog import Catalog
from core.studio.diff import NEW, ORDER, TABLES, Difference, Path
from core.studio.mistakes import BadStudioFile
from core.studio.model import Studio

LINES, MESSAGES = 12, 5
"""Of a preview. Twelve clipped lines always fit one message."""


def outgoing(words: Words, studio: Studio, text: str) -> Screen:
    file = Attachment(MediaKind.DOCUMENT, text.encode(), f"{studio.id}.toml")
    return Screen(words("file-here"), [[back(words, Settings(studio=studio.number))]], files=[file])


def mistakes(words: Words, studio: Studio, bad: BadStudioFile) -> Screen:
    found, hidden = bad.mistakes, len(bad.mistakes[LINES:]) + bad.more
    listed = (clip(": ".join(filter(None, (m.key, values.mistake(words, m)))), 280) for m in found[:LINES])
    more = words("file-more", count=hidden) if hidden else None
    text = paragraphs(words("file-mistakes"), lines(*(f"• {line}" for line in listed), more))
    return Screen(text, [[back(words, Settings(studio=studio.number))]])


def preview(
    words: Words,
    studio: Studio,
    found: Sequence[Difference],
    impacts: tuple[Impact, Impact],
    now: datetime,
    notes: Html,
) -> list[Screen]:
    """What a file changes, and then what that does to bookings. `impacts` keep their hours, and their instants."""
    new = impacts[0].studio
    way_back = back(words, Settings(studio=studio.number))
    if not found:
        return [Screen(paragraphs(words("file-same"), notes), [[way_back]])]
    listed = [line for change in found[: LINES * MESSAGES] for line in _describe(words, studio, new, change, now)]
    hidden = len(listed) + len(found[LINES * MESSAGES :]) - LINES * MESSAGES
    parts = [lines(*listed[n : n + LINES]) for n in range(0, min(len(listed), LINES * MESSAGES), LINES)]
    parts[0] = paragraphs(words("file-preview", studio=studio.name), parts[0])
    last = paragraphs(parts.pop(), words("file-more", count=hidden) if hidden > 0 else None, notes)
    if impacts[0].is_felt:
        parts.append(last)
        last = paragraphs(words("impact-file"), impact.consequences(words, *impacts))
    rows = impact.choices(words, *impacts, AgreeToFile(studio=studio.number), "file-apply")
    return [*map(Screen, parts), Screen(last, [*rows, [way_back]])]


def _describe(words: Words, old: Catalog, new: Catalog, change: Difference, now: datetime) -> list[str]:
    path, before, after = change.path, change.before, change.after
    if path[-1] == ORDER:
        return [f"• {words.label('file-order', table=path[0])}"]
    if len(path) == 2 and path[0] in TABLES:
        return [words.label("file-added" if after else "file-removed", name=(after or before)["name"])]
    if path[::2] == ("resources", "calendars"):
        counts = {"added": after.count(NEW), "removed": len(set(before) - set(after))}
        return [f"• {words.label('outside-in-file', name=clip(new.resources[path[1]].name, 40), **counts)}"]
    item = path[1] if path[0] in TABLES else None
    subject = clip(getattr(old, path[0])[item].name, 40) if item else None
    if path[-2:-1] == ("dates",) and len(path) == (4 if item else 2):
        path, before, after = path[:-1], before and {path[-1]: before}, after and {path[-1]: after}
    if path[2:3] == ("by",):
        subject = dotted(subject, clip((old.resources | new.resources)[path[3]].name, 40)).plain()
        if len(path) == 4:  # all of one specialist's terms
            before, after = before or {}, after or {}
            terms = (Difference((*path, key), before.get(key), after.get(key)) for key in before | after)
            return [line for term in terms for line in _describe(words, old, new, term, now)]
    told = [
        (words.label(f"field-{field.name}"), was, becomes)
        for field in _fields_at(new, path, item)
        if (was := shown(field, Spot(words, old, now, item, before)))
        != (becomes := shown(field, Spot(words, new, now, item, after)))
    ]
    return [
        f"• {dotted(subject, label).plain()}: {clip(was, 80)} → {clip(becomes, 80)}"
        for label, was, becomes in told or [(change.path[-1], str(change.before or "—"), str(change.after or "—"))]
    ]


def _fields_at(studio: Catalog, path: Path, item: str | None) -> Iterator[Field]:
    for section in SECTIONS.values():
        fits = len(section.path) == len(path) - 1 and all(
            part in (ITEM, WHO, actual) for part, actual in zip(section.path, path, strict=False)
        )
        if not fits or (section.asks and section.items and item not in section.items(studio, None)):
            continue
        if found := [field for field in section.fields if field.key == path[-1] and field.when(studio, item)]:
            yield from found
            return
