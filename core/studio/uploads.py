"""A studio file that an owner sends in chat, and the one that they get: the catalog, and on the way in, calendars."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.errors import Refusal
from core.studio.catalog import Catalog
from core.studio.diff import Difference, calendar_changes, changes, spelt_out
from core.studio.document import Document
from core.studio.mistakes import BadStudioFile, Mistake
from core.studio.model import Studio
from core.studio.outside import check_from_chat
from core.studio.slips import doubts, new_slips
from core.studio.studio_file import StudioFile, parse, read_document, write_file

OUT_OF_REACH = ("staff", "staff_chat", "webhooks", "payment_token")


@dataclass(frozen=True)
class Upload:
    """A sound file, compared with its studio."""

    catalog: Catalog
    changes: Sequence[Difference]
    slips: Sequence[Mistake]
    ignored: Sequence[str]
    """Its keys that a file sent in chat cannot change."""


def read_upload(data: bytes, current: Studio, *owned: Studio) -> tuple[int, Upload | BadStudioFile]:
    """The number of the studio that a file is for, and what it comes to. One that names none is for the current one."""
    studio = current
    try:
        document = parse(data)
        studio = next((each for each in owned if each.id == document.get("id")), current)
        new = read_document(_within_reach(document, studio.id))
        _check_calendars(studio, new)
    except BadStudioFile as bad:
        return studio.number, bad
    ignored = [key for key in OUT_OF_REACH if key in document]
    if document.get("id", studio.id) != studio.id:
        ignored.append("id")
    found = [*changes(spelt_out(studio), spelt_out(new)), *calendar_changes(studio, new)]
    return studio.number, Upload(new, found, new_slips(studio, new) + doubts(new), ignored)


def read_again(text: str, studio_id: str) -> StudioFile:
    """A file that has been previewed, ready to apply."""
    return read_document(_within_reach(parse(text.encode()), studio_id))


def write_catalog(studio: Studio) -> str:
    """The studio file without its people and its secrets, so that none ends up in a chat's history."""
    return write_file(studio.but(staff=(), staff_chat=None, webhooks=(), calendars=(), payment_token=""))


def _check_calendars(studio: Studio, file: StudioFile) -> None:
    """An address that the operator has connected may stay, whatever it is."""
    connected = {(each.resource, each.url) for each in studio.calendars}
    for key, urls in file.calendars.items():
        for place, url in enumerate(urls, 1):
            try:
                if (key, url) not in connected:
                    check_from_chat(url)
            except Refusal as refusal:
                raise BadStudioFile(Mistake(f"resources.{key}.calendars[{place}]", f"refusal-{refusal.code}")) from None


def _within_reach(document: Document, studio_id: str) -> Document:
    return {key: value for key, value in document.items() if key not in OUT_OF_REACH} | {"id": studio_id}
