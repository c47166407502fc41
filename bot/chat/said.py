"""A message as the chat reads it: one album, edit or line, reduced to its kind of content."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from aiogram.types import Contact, Document, Message

from bot.chat.taps import Tap, read_tap
from core.bookings.stamps import stamp
from core.chat.talk import TEXT_LIMIT, Media, MediaKind, Remark
from core.errors import Refusal, RefusalCode
from core.parsing.texts import read_text

UNREAD_CONTENT = "unread_content"
"""Marks a message whose content, such as a poll, was left out before it was parsed."""


class Content(Enum):
    TEXT = auto()
    CONTACT = auto()
    FILE = auto()
    """Photos or documents, which may be a receipt or a contract."""
    MEDIA = auto()
    """Whatever else can be passed on, such as a voice note, a video or a location."""
    UNREAD = auto()
    SERVICE = auto()
    """Nobody said it: Telegram reports a pin, a new member or the like."""


@dataclass(frozen=True)
class Quoted:
    """One of the bot's messages that has been replied to."""

    message: int
    taps: Sequence[Tap]
    file: Media | None


@dataclass(frozen=True)
class Said:
    ids: tuple[int, ...]
    """Its message or, for an album, each page's."""
    content: Content
    text: str = ""
    """Also a caption."""
    contact: Contact | None = None
    is_own_card: bool = False
    """Its contact is the sender's own."""
    files: tuple[Media, ...] = ()
    document: Document | None = None
    """For downloading."""
    quoted: Quoted | None = None
    first_sent: datetime | None = None
    """Set for an edit."""
    is_tapped: bool = False
    """It is the answer behind a button."""

    @classmethod
    def of(cls, pages: Sequence[Message], bot: int) -> "Said":
        first, files = pages[0], tuple(filter(None, map(_file, pages)))
        text = "\n".join(filter(None, map(_text, pages)))
        return cls(
            ids=tuple(page.message_id for page in pages),
            content=_content(first, files),
            text=text,
            contact=first.contact,
            is_own_card=bool(first.contact and first.from_user and first.contact.user_id == first.from_user.id),
            files=files,
            document=first.document,
            quoted=next(filter(None, (_quoted(page, bot) for page in pages)), None),
            first_sent=first.date if first.edit_date else None,
        )

    @property
    def id(self) -> int:
        return self.ids[0]

    @property
    def checksum(self) -> int:
        return stamp(self.text)

    def remark(self) -> Remark:
        """All of it, to pass on to the other side."""
        if self.content is Content.UNREAD:
            raise Refusal(RefusalCode.CANNOT_PASS_ON)
        return Remark(
            self.id, read_text(self.text, TEXT_LIMIT) if self.text.strip() or not self.files else None, self.files
        )


def _content(message: Message, files: Sequence[Media]) -> Content:
    if message.text:
        return Content.TEXT
    if message.contact:
        return Content.CONTACT
    if files and all(file.kind in (MediaKind.PHOTO, MediaKind.DOCUMENT) for file in files):
        return Content.FILE
    if files or message.location:
        return Content.MEDIA
    return Content.UNREAD if getattr(message, UNREAD_CONTENT, False) else Content.SERVICE


def _text(message: Message) -> str | None:
    if contact := message.contact:
        return f"{contact.full_name} {contact.phone_number}"
    if at := message.location:
        place = f"{message.venue.title}, {message.venue.address} · " if message.venue else ""
        return f"📍 {place}{at.latitude:.5f}, {at.longitude:.5f}"
    return message.text or message.caption


def _file(message: Message) -> Media | None:
    if message.photo:
        return Media(MediaKind.PHOTO, message.photo[-1].file_id, message.photo[-1].file_unique_id)
    if gif := message.animation:  # which also comes as a document
        return Media(MediaKind.ANIMATION, gif.file_id, gif.file_unique_id)
    for kind in MediaKind:
        if file := getattr(message, kind):
            return Media(kind, file.file_id, file.file_unique_id, getattr(file, "mime_type", None) or "")
    return None


def _quoted(message: Message, bot: int) -> Quoted | None:
    quoted = message.reply_to_message
    if not quoted or not quoted.from_user or quoted.from_user.id != bot:
        return None
    if message.is_topic_message and quoted.message_id == message.message_thread_id:
        return None  # every message of a topic carries its root
    rows = quoted.reply_markup.inline_keyboard if quoted.reply_markup else []
    taps = [tap for row in rows for button in row if (tap := read_tap(button.callback_data or ""))]
    return Quoted(quoted.message_id, taps, _file(quoted))
