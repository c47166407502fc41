"""A studio file that an owner sends in chat, and the one that they get: both hold the catalog and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.studio.catalog import Catalog
from core.studio.diff import Difference, changes, spelt_out
from core.studio.model import Studio
from core.studio.slips import doubts, new_slips
from core.studio.studio_file import BadStudioFile, Document, Mistake, StudioFile, parse, read_document, write_file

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
    except BadStudioFile as bad:
        return studio.number, bad
    ignored = [key for key in OUT_OF_REACH if key in document]
    if document.get("id", studio.id) != studio.id:
        ignored.append("id")
    return studio.number, Upload(
        new, list(changes(spelt_out(studio), spelt_out(new))), new_slips(studio, new) + doubts(new), ignored
    )


def read_again(text: str, studio_id: str) -> StudioFile:
    """A file that has been previewed, ready to apply."""
    return read_document(_within_reach(parse(text.encode()), studio_id))


def write_catalog(studio: Studio) -> str:
    """The studio file without its people, webhooks and token, so that no secret ends up in a chat's history."""
    return write_file(studio.model_copy(update={"staff": (), "staff_chat": None, "webhooks": (), "payment_token": ""}))


def _within_reach(document: Document, studio_id: str) -> Document:
    return {key: value for key, value in document.items() if key not in OUT_OF_REACH} | {"id": studio_id}
