"""Makes spellings of the same words equal, for whatever compares or finds names."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

_ACCENTS = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Text without its case, accents and punctuation: `Zoë-Ann` is `zoe ann`, and `Алёна` is `алена`."""
    bare = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()))
    return " ".join(re.findall(r"[^\W_]+", bare)) or bare.strip()


def latin(text: str) -> str:
    """Folded text in plain Latin letters. Emoji are left out, where `anyascii` would spell their names."""
    letters = "".join(c if c.isalnum() or c in "'’" or unicodedata.category(c)[0] == "M" else " " for c in text)
    return " ".join(re.findall("[a-z0-9]+", anyascii(letters).lower().replace("'", "")))
