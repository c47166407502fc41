"""What people see. A screen is a pure function from values to text and buttons."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, TypeVar

from aiogram.types import (
    ForceReply,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    ReplyKeyboardMarkup,
    ReplyKeyboardRemove,
)

from bot.chat.question import Question
from bot.chat.taps import Filler, Pick, Tap
from bot.i18n import Html, Words, clip, escape, paragraphs
from core.access import Account
from core.bookings.documents import Pages
from core.bookings.model import Booking
from core.bookings.options import Option
from core.chat.talk import MediaKind
from core.money.invoices import Sum

T = TypeVar("T")
Button = InlineKeyboardButton
Style = Literal["primary", "success", "danger"]
Row = Sequence[Button | None]
"""Buttons that do not apply are None, and are left out."""


@dataclass(frozen=True)
class Attachment:
    kind: MediaKind
    content: bytes | str
    """The file itself, or the id of one that Telegram already has."""
    name: str = "file"


@dataclass(frozen=True)
class Invoice:
    title: str
    payload: str
    sum: Sum
    token: str = field(repr=False)
    provider_data: str | None
    link: str
    """What a forwarded copy opens instead."""


@dataclass(frozen=True)
class Screen:
    text: Html
    rows: Sequence[Row] = ()
    keyboard: ReplyKeyboardMarkup | ReplyKeyboardRemove | ForceReply | None = None
    """In place of `rows`. Telegram can never edit a message that was sent with one."""
    files: Sequence[Attachment] = ()
    """Make `text` their caption, of at most 1,024 characters. Always a new message, and as an album without buttons."""
    quotes: int | None = None
    """The message that it is sent in reply to."""
    question: Question | None = None
    so_far: Question | None = None
    """What has been picked on it, for a sentence to go on from. Unlike a question, it is not worth a write."""
    choices: tuple[str, ...] = ()
    """The answers behind its `Pick` buttons."""
    hold: Booking | None = None
    """The hold or offer whose buttons it has, which go when that ends."""

    invoice: Invoice | None = None
    """Makes `text` its description, without markup. Always a new message."""

    def asking(self, question: Question | None) -> "Screen":
        return replace(self, question=question)

    def offering(self, choices: Mapping[str, str]) -> "Screen":
        """With a button for each of these answers to its question, given by their labels."""
        picks = [[button(clip(label, 60), Pick(studio=0, place=n))] for n, label in enumerate(choices)]
        return replace(self, rows=[*picks, *self.rows], keyboard=None, choices=tuple(choices.values()))

    def under(self, headline: str | None) -> "Screen":
        return replace(self, text=paragraphs(headline, self.text))

    def above(self, footer: str | None) -> "Screen":
        return replace(self, text=paragraphs(self.text, footer))

    def inline(self) -> InlineKeyboardMarkup | None:
        rows = [buttons for row in self.rows if (buttons := [button for button in row if button])]
        return InlineKeyboardMarkup(inline_keyboard=rows) if rows else None


def button(label: str, tap: Tap, style: Style | None = None) -> Button:
    return _button(label.plain() if isinstance(label, Html) else label, tap, style)


@lru_cache(maxsize=1024)
def _button(text: str, tap: Tap, style: Style | None) -> Button:
    """Visitors mostly see the same ones, and making them costs more than the rest of a screen."""
    return Button(text=text, callback_data=tap.pack(), style=style)


def button_for(
    words: Words, options: Collection[Option], option: Option, label: str, tap: Tap, style: Style | None = None
) -> Button | None:
    """The button for one of a booking's options, if the reader has it."""
    return button(words.label(label), tap, style) if option in options else None


def filler(label: str) -> Button:
    """A button that does nothing. It is not `disabled`, for which older servers refuse the whole message."""
    return button(label, Filler(studio=0))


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
        filler(f"{page + 1}/{last + 1}") if last else None,
        button(words.label("page-next"), turn(page + 1)) if page < last else None,
    ]
    return items[page * size : (page + 1) * size], arrows


def ask(account: Account, text: Html, question: Question) -> Screen:
    """A question to type an answer to. In a group the bot hears only replies, and the mention aims the prompt."""
    mention = f'<a href="tg://user?id={account.id}">{escape(account.name)}</a>'
    return Screen(Html(f"{mention}, {text}"), keyboard=ForceReply(selective=True), question=question)


def attachments(pages: Pages) -> list[Attachment]:
    return [Attachment(MediaKind.PHOTO if page.is_photo else MediaKind.DOCUMENT, page.file_id) for page in pages]
