"""A sheet to draw boxes and text on, in a font that comes with the bot and has Cyrillic."""

import io
import re
import unicodedata
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

INK, FAINT, PAPER = "#1d2733", "#66727f", "#ffffff"

_PICTOGRAPHIC = ("So", "Sk", "Cf", "Mn", "Me")
_EMOJI_NAME = re.compile(r":\w+:")
"""How anyascii spells an emoji. It finds those that Python files under other categories, or does not know yet."""
_IN_NO_FONT = "\uffff"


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
        self._fonts: dict[tuple[int, bool], ImageFont.FreeTypeFont] = {}

    def fill(self, box: Box, colour: str, outline: str | None = None, radius: int = 0) -> None:
        self._draw.rounded_rectangle([round(edge) for edge in box], radius, colour, outline, 2)

    def frame(self, box: Box, colour: str) -> None:
        self._draw.rectangle([round(edge) for edge in box], outline=colour)

    def line(self, ends: Box, colour: str, width: int = 1) -> None:
        self._draw.line([round(end) for end in ends], colour, width)

    def measure(self, text: str, size: int, *, strong: bool = False) -> float:
        return self._font(size, strong).getlength(drawable(text))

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
        font, whole = self._font(size, strong), drawable(text)
        cuts = (whole[:end].rstrip(" ·") + "…" for end in range(min(len(whole), int(room * 4 / size)), 2, -1))
        text = whole if font.getlength(whole) <= room else next((c for c in cuts if font.getlength(c) <= room), "")
        self._draw.text(at, text, colour, font, anchor)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.save(file, "PNG")
        return file.getvalue()

    def _font(self, size: int, strong: bool) -> ImageFont.FreeTypeFont:
        if (size, strong) not in self._fonts:
            self._fonts[size, strong] = ImageFont.truetype(_font_file(strong=strong), size)
        return self._fonts[size, strong]


def drawable(text: str) -> str:
    """The text as the font can show it: without emoji, and with the letters that it lacks spelt in Latin ones."""
    return " ".join("".join(map(_spelling, unicodedata.normalize("NFC", text))).split())


@lru_cache(maxsize=4096)
def _spelling(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Mn":  # an accent has no spelling, but a Thai or Hindi vowel has
        return anyascii(character)
    plain = "".join(c for c in unicodedata.normalize("NFKC", character) if unicodedata.category(c) not in _PICTOGRAPHIC)
    if all(map(_is_in_font, plain)):
        return plain
    if category in _PICTOGRAPHIC:
        return ""
    return _EMOJI_NAME.sub("", anyascii(character))


def _is_in_font(character: str) -> bool:
    """Whether it is drawn as anything but the box that stands for a missing letter. Both weights have the same."""
    if character.isascii():
        return True
    font = ImageFont.truetype(_font_file(strong=False), 24, layout_engine=ImageFont.Layout.BASIC)
    return bytes(font.getmask(character)) != bytes(font.getmask(_IN_NO_FONT))


def _font_file(*, strong: bool) -> io.BytesIO:
    return io.BytesIO(files("bot").joinpath(f"fonts/Roboto-{'Medium' if strong else 'Regular'}.ttf").read_bytes())
