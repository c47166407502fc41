"""Where in the settings an owner is."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any
from zlib import crc32

from bot.chat.settings.screens.editors import Option, Spot
from bot.chat.settings.screens.sections import ITEM, SECTIONS, WHO, Field, Section, has_units
from bot.chat.taps.settings import OpenPage
from bot.i18n import Words, capital
from core.errors import Refusal, RefusalCode
from core.studio.catalog import Kind
from core.studio.diff import Path, spelt_out
from core.studio.edits import value_at
from core.studio.model import Studio


@dataclass(frozen=True)
class Page:
    words: Words
    studio: Studio
    now: datetime
    name: str
    item: str | None = None
    who: str | None = None

    @classmethod
    def at(cls, words: Words, studio: Studio, now: datetime, tap: OpenPage) -> "Page":
        if tap.section not in SECTIONS:
            raise Refusal(RefusalCode.CHANGED_MEANWHILE)
        return cls(words, studio, now, tap.section, studio.id_of(tap.item), studio.id_of(tap.who))

    @property
    def section(self) -> Section:
        return SECTIONS[self.name]

    @property
    def path(self) -> Path:
        return tuple({ITEM: self.item, WHO: self.who}.get(part, part) or "" for part in self.section.path)

    @property
    def exists(self) -> bool:
        """False once its service or resource has been removed."""
        has_item = ITEM not in self.section.path or self.item in getattr(self.studio, self.path[0])
        return has_item and (WHO not in self.section.path or self.who in self.studio.resources)

    @property
    def ref(self) -> dict[str, Any]:
        """What a button needs to lead here."""
        code = self.studio.code_of
        return {"studio": self.studio.number, "section": self.name, "item": code(self.item), "who": code(self.who)}

    @property
    def parent(self) -> "Page":
        name = self.section.parent or self.name
        return replace(self, name=name, item=self.item if ITEM in SECTIONS[name].path else None, who=None)

    @property
    def subjects(self) -> list[str]:
        """The names of what the page is about."""
        if ITEM not in self.section.path:
            return []
        who = [self.studio.resources[self.who].name] if self.who in self.studio.resources else []
        return [getattr(self.studio, self.path[0])[self.item].name, *who]

    @property
    def fields(self) -> list[Field]:
        return [field for field in self.section.fields if field.when(self.studio, self.item)]

    @property
    def items(self) -> dict[str, str]:
        """A list's names, by id."""
        found = self.section.items(self.studio, self.parent.item) if self.section.items else {}
        return {key: item.name for key, item in found.items()}

    def key(self, key: str) -> str:
        """The key of some words on this page. Without units programs are just deposits, and courts are not people."""
        if key.startswith(("section-program", "field-programs")) and not has_units(self.studio, None):
            return f"{key}-plain"
        if self.name == "by" and key.startswith("field-") and key.endswith("-hint"):
            return f"{key}-own"
        service = self.studio.services.get(self.item or "") if key.startswith("section-by") else None
        is_hired = service and any(each.kind is Kind.ROOM for each in self.studio.pickable_for(service))
        return f"{key}-places" if is_hired else key

    def of_item(self, key: str) -> "Page":
        return replace(self, who=key) if WHO in self.section.path else replace(self, item=key)

    def field(self, name: str) -> Field:
        found = next((field for field in self.fields if field.name == name), None)
        if found is None:
            raise Refusal(RefusalCode.CHANGED_MEANWHILE)
        return found

    def spot(self, field: Field) -> Spot:
        return Spot(self.words, self.studio, self.now, self.item, value_at(self._document, (*self.path, field.key)))

    def options(self, field: Field) -> dict[str, Option]:
        """By a checksum of the value, so that a second tap, or one on an old screen, cannot pick something else."""
        spot, editor = self.spot(field), field.editor
        usual = [(capital(editor.show(spot, value)), value) for value in (*editor.usual, *editor.in_use(spot.studio))]
        unset = [(capital(self.words.label(field.unset)), None)] if field.unset else []
        options = [*usual, *(editor.options(spot) if editor.options else ()), *unset]
        return {f"{crc32(repr(value).encode()):x}": (label, value) for label, value in options}

    def read(self, field: Field, text: str) -> Any:
        """What was typed. A button's words mean what the button does."""
        for label, value in () if field.editor.options else self.options(field).values():
            if label.lower() == text.lower():
                return value
        if field.editor.read is None:
            raise Refusal(RefusalCode.DOES_NOT_FIT, why=self.words.label("tap-a-button"))
        return field.editor.read(self.spot(field), text)

    @cached_property
    def _document(self) -> dict[str, Any]:
        return spelt_out(self.studio)


def shown(field: Field, spot: Spot) -> str:
    text = "" if spot.value is None else field.editor.show(spot, spot.value)
    return text or (spot.words.label(field.unset) if field.unset else "—")
