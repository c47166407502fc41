"""A sheet to draw boxes and text on, in a font that comes with the bot and has Cyrillic."""

import io
import unicodedata
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

INK, FAINT, PAPER = "#1d2733", "#66727f", "#ffffff"

_PICTOGRAPHIC = ("So", "Sk", "Cf", "Mn", "Me")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def inset(self, x: float, y: float) -> "Box":
        x, y = min(x, self.width / 4), min(y, self.height / 4)
        return Box(self.left + x, self.top + y, self.right - x, self.bottom - y)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width, height), PAPER)
        self._draw = ImageDraw.Draw(self._image)
        self._fonts: dict[tuple[int, bool], ImageFont.FreeTypeFont] = {}  # its own: threads must not share one

    def fill(self, box: Box, colour: str, outline: str | None = None, radius: int = 0) -> None:
        self._draw.rounded_rectangle([round(edge) for edge in box], radius, colour, outline, 2)

    def frame(self, box: Box, colour: str) -> None:
        self._draw.rectangle([round(edge) for edge in box], outline=colour)

    def line(self, ends: Box, colour: str, width: int = 1) -> None:
        self._draw.line([round(end) for end in ends], colour, width)

    def measure(self, text: str, size: int, *, strong: bool = False) -> float:
        return self._font(size, strong).getlength(_drawable(text))

    def write(
        self,
        at: tuple[float, float],
        text: str,
        size: int,
        room: float,
        colour: str = INK,
        *,
        strong: bool = False,
        anchor: str = "lm",
    ) -> None:
        """Cut short to fit `room`, and left out where too little of it would."""
        font, whole = self._font(size, strong), _drawable(text)
        cuts = (whole[:end].rstrip(" ·") + "…" for end in range(min(len(whole), int(room * 4 / size)), 2, -1))
        text = whole if font.getlength(whole) <= room else next((c for c in cuts if font.getlength(c) <= room), "")
        self._draw.text(at, text, colour, font, anchor)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.save(file, "PNG")
        return file.getvalue()

    def _font(self, size: int, strong: bool) -> ImageFont.FreeTypeFont:
        if (size, strong) not in self._fonts:
            file = files("bot").joinpath(f"fonts/Roboto-{'Medium' if strong else 'Regular'}.ttf")
            self._fonts[size, strong] = ImageFont.truetype(io.BytesIO(file.read_bytes()), size)
        return self._fonts[size, strong]


def _drawable(text: str) -> str:
    """Without the emoji that people put in their names, which the font would show as empty boxes."""
    kept = (c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) not in _PICTOGRAPHIC)
    return " ".join("".join(kept).split())
