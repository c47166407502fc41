"""Reads message text as Telegram does, refusing bad HTML and text that is too long."""

import re
from dataclasses import dataclass
from html import escape

from bot.fake_telegram.wire import Malformed

TEXT_LIMIT = 4096
CAPTION_LIMIT = 1024

_STYLES = {"b", "strong", "i", "em", "u", "ins", "s", "strike", "del", "code", "pre", "blockquote"}
_TAGS = _STYLES | {"a", "span", "tg-spoiler", "tg-emoji", "tg-time"}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_ENTITY = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
_TAG_NAME = re.compile(r"<(/?)([^\s>]*)")
_START_REST = re.compile(r"""(?:\s*[\w-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[a-zA-Z0-9.-]+))?(?![\w-]))*+\s*>""")
_END_REST = re.compile(r"\s*>")
_DROPPED = re.compile(r"[\r\u2028-\u202e\u030a\u0333\u033f]")
_BLANKED = re.compile(r"[\x00-\x08\x0b-\x1f]")


@dataclass(frozen=True)
class Text:
    plain: str
    html: str


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def cleaned(text: str) -> str:
    """The text without the characters that Telegram drops, and with a space for each control character."""
    return _BLANKED.sub(" ", _DROPPED.sub("", text))


def read_text(source: str, parse_mode: str) -> Text:
    text = _read(source, parse_mode)
    if not text.plain:
        raise Malformed("message text is empty")
    if utf16_length(text.plain) > TEXT_LIMIT:
        raise Malformed("message is too long")
    return text


def read_caption(source: str, parse_mode: str) -> Text:
    text = _read(source, parse_mode)
    if utf16_length(text.plain) > CAPTION_LIMIT:
        raise Malformed("message caption is too long")
    return text


def unformatted(source: str) -> Text:
    plain = cleaned(source).strip()
    return Text(plain, escape(plain, quote=False))


def _read(source: str, parse_mode: str) -> Text:
    if not parse_mode:
        return unformatted(source)
    if parse_mode.upper() != "HTML":  # Telegram also reads Markdown, which the bot never writes
        raise Malformed("unsupported parse_mode")
    return Text(cleaned(_strip_tags(source)).strip(), cleaned(source).strip())


def _strip_tags(source: str) -> str:
    pieces: list[str] = []
    opened: list[str] = []
    position = 0
    while tag := _TAG_NAME.search(source, position):
        pieces.append(source[position : tag.start()])
        where = f"at byte offset {len(source[: tag.start()].encode())}"
        read_tag = _close_tag if tag[1] else _open_tag
        position = read_tag(tag, opened, where)
    if opened:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{opened[-1]}"')
    pieces.append(source[position:])
    return "".join(_ENTITY.sub(_character, piece) for piece in pieces)


def _open_tag(tag: re.Match[str], opened: list[str], where: str) -> int:
    name = tag[2].lower()
    if name not in _TAGS:
        raise _unparsable(f'Unsupported start tag "{name}" {where}')
    rest = _START_REST.match(tag.string, tag.end())
    if not rest:
        raise _unparsable(f"Unclosed start tag {where}")
    if name == "span" and "tg-spoiler" not in rest[0]:
        raise _unparsable(f'Tag "span" must have class "tg-spoiler" {where}')
    opened.append(name)
    return rest.end()


def _close_tag(tag: re.Match[str], opened: list[str], where: str) -> int:
    if not opened:
        raise _unparsable(f"Unexpected end tag {where}")
    rest = _END_REST.match(tag.string, tag.end())
    if not rest:
        raise _unparsable(f"Unclosed end tag {where}")
    expected, name = opened.pop(), tag[2].lower()
    if name and name != expected:
        raise _unparsable(f'Unmatched end tag {where}, expected "</{expected}>", found "</{name}>"')
    return rest.end()


def _character(entity: re.Match[str]) -> str:
    if entity[1]:
        return _NAMED[entity[1]]
    code = int(entity[2]) if entity[2] else int(entity[3], 16)
    if 0xD800 <= code <= 0xDFFF:
        raise _unparsable("Text contains invalid Unicode characters after decoding HTML entities")
    return chr(code) if 0 < code < 0x10FFFF else entity[0]


def _unparsable(detail: str) -> Malformed:
    return Malformed(f"can't parse entities: {detail}")
