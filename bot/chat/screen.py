"""What people see. A screen is a pure function from values to text and buttons."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from aiogram.types import (
    DisabledButton,
    ForceReply,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    ReplyKeyboardMarkup,
    ReplyKeyboardRemove,
)

from bot.chat.taps import Tap
from bot.i18n import Html, Words, paragraphs

T = TypeVar("T")
Button = InlineKeyboardButton
Row = Sequence[Button | None]
"""Buttons that do not apply are None, and are left out."""


@dataclass(frozen=True)
class Attachment:
    kind: Literal["photo", "document"]
    content: bytes | str
    """The file itself, or the id of one that Telegram already has."""
    name: str = "file"


@dataclass(frozen=True)
class Screen:
    text: Html
    rows: Sequence[Row] = ()
    keyboard: ReplyKeyboardMarkup | ReplyKeyboardRemove | ForceReply | None = None
    """In place of `rows`. Telegram can never edit a message that was sent with one."""
    file: Attachment | None = None
    """Makes `text` its caption, of at most 1,024 characters. Always a new message."""

    def under(self, headline: str | None) -> "Screen":
        return replace(self, text=paragraphs(headline, self.text))

    def inline(self) -> InlineKeyboardMarkup | None:
        rows = [buttons for row in self.rows if (buttons := [button for button in row if button])]
        return InlineKeyboardMarkup(inline_keyboard=rows) if rows else None


def button(label: str, tap: Tap, style: Literal["primary", "success", "danger"] | None = None) -> Button:
    return Button(text=label.plain() if isinstance(label, Html) else label, callback_data=tap.pack(), style=style)


def inert(label: str) -> Button:
    return Button(text=label.plain() if isinstance(label, Html) else label, disabled=DisabledButton())


def back(words: Words, tap: Tap) -> Button:
    return button(words.label("back"), tap)


def grid(buttons: Iterable[Button], width: int) -> list[Row]:
    flat = list(buttons)
    return [flat[first : first + width] for first in range(0, len(flat), width)]


def paged(
    words: Words, items: Sequence[T], page: int, size: int, turn: Callable[[int], Tap]
) -> tuple[Sequence[T], Row]:
    """One page of `items`, and the row of buttons to its neighbours. A page that is gone gives the last one."""
    last = max(len(items) - 1, 0) // size
    page = min(page, last)
    arrows = [
        button(words.label("page-previous"), turn(page - 1)) if page else None,
        inert(f"{page + 1}/{last + 1}") if last else None,
        button(words.label("page-next"), turn(page + 1)) if page < last else None,
    ]
    return items[page * size : (page + 1) * size], arrows
