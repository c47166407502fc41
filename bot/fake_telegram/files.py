"""Photos, documents and stickers, and the ids by which the bot reuses and downloads them."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from bot.fake_telegram.wire import Json

MEGABYTE = 1024 * 1024
DOWNLOAD_LIMIT = 20 * MEGABYTE
UPLOAD_LIMITS = {"photo": 10 * MEGABYTE, "document": 50 * MEGABYTE}


@dataclass(frozen=True)
class File:
    kind: str  # photo, document or sticker
    name: str
    data: bytes = field(repr=False)
    mime: str = "application/octet-stream"

    @cached_property
    def unique_id(self) -> str:
        return sha256(self.data).hexdigest()[:16]

    @cached_property
    def id(self) -> str:
        return f"{self.kind}-{sha256(self.name.encode()).hexdigest()[:8]}-{self.unique_id}"

    def identity(self) -> Json:
        return {"file_id": self.id, "file_unique_id": self.unique_id, "file_size": len(self.data)}

    def content(self) -> Json:
        """The part of a message that carries this file."""
        picture = self.identity() | {"width": 512, "height": 512}
        match self.kind:
            case "photo":
                return {"photo": [picture]}
            case "sticker":
                return {"sticker": picture | {"type": "regular", "is_animated": False, "is_video": False}}
            case _:
                return {"document": self.identity() | {"file_name": self.name, "mime_type": self.mime}}
