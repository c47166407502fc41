"""The files that messages carry, and the ids by which the bot reuses and downloads them."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from bot.fake_telegram.wire import Json

MEGABYTE = 1024 * 1024
DOWNLOAD_LIMIT = 20 * MEGABYTE
UPLOAD_LIMIT = 50 * MEGABYTE
PHOTO_LIMIT = 10 * MEGABYTE
ALBUM_SIZES = range(2, 11)


@dataclass(frozen=True)
class File:
    kind: str  # photo, document, sticker, video, video_note, animation, voice or audio
    name: str
    data: bytes = field(repr=False)
    mime: str = "application/octet-stream"

    @cached_property
    def unique_id(self) -> str:
        return sha256(self.data).hexdigest()[:16]

    @cached_property
    def id(self) -> str:
        return f"{self.kind}-{sha256(self.name.encode()).hexdigest()[:8]}-{self.unique_id}"

    @property
    def takes_caption(self) -> bool:
        return self.kind not in {"sticker", "video_note"}

    def identity(self) -> Json:
        return {"file_id": self.id, "file_unique_id": self.unique_id, "file_size": len(self.data)}

    def content(self) -> Json:
        """The part of a message that carries this file."""
        size = {"width": 512, "height": 512}
        named = {"file_name": self.name, "mime_type": self.mime}
        playing = {"duration": 3}
        details: dict[str, Json] = {
            "photo": size,
            "document": named,
            "sticker": size | {"type": "regular", "is_animated": False, "is_video": False},
            "video": size | named | playing,
            "video_note": playing | {"length": 384},
            "animation": size | named | playing,
            "voice": playing | {"mime_type": self.mime},
            "audio": named | playing,
        }
        described = self.identity() | details[self.kind]
        if self.kind == "photo":
            return {"photo": [described]}
        if self.kind == "animation":  # it comes as a document too, for bots that know no animations
            return {"animation": described, "document": self.identity() | named}
        return {self.kind: described}
