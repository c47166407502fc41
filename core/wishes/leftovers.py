"""What a message says besides its wish."""

import re

from core.parsing.grammar import passes
from core.parsing.tokens import Token
from core.parsing.vocabulary import Word
from core.wishes.context import Context
from core.wishes.hires import split_court, split_length
from core.wishes.mentions import Mention, has, scan
from core.wishes.reader import MOST_TOKENS, read_message
from core.wishes.speech import tokens_of
from core.wishes.words import Cue
from core.wishes.zones import split_zone

_SAME = {"ее", "его", "эту", "этот", "это", "this", "мой", "мое"}
"""These point at the visit just spoken of."""
_OTHER = re.compile(r"other|another|new|all|both|все|об[ае]|(друг|перв|втор|последн)(ой|ый|ий|ую|юю|ое|ее)")
_SINGLING_OUT = (
    *(Word.NUMBER, Word.WEEKS_AHEAD, Cue.NTH, Cue.REST, Cue.THIRD, Cue.AT_MOST, Cue.SPAN, Cue.ANY),
    *(Cue.NOT, Cue.EXCEPT, Cue.BEFORE, Cue.AFTER, Cue.AFTER_NEXT),
)


def unread_words(text: str, context: Context) -> list[str]:
    """The words of three letters or more that the grammar makes nothing of. They may be meant for a person."""
    unknown = (word.text for word in _words(text, context) if not word.meanings and len(word.text) > 2)
    return [word for word in unknown if word not in _SAME and not _OTHER.fullmatch(word)]


def is_fully_read(text: str, context: Context) -> bool:
    return not unread_words(text, context) and bool(read_message(text, context))


def may_name_a_visit(text: str, context: Context) -> bool:
    """Whether words that are no day, time or name could say which visit is meant: `the other one`, `второй`."""
    words = (word for word in _words(text, context) if word.text not in _SAME)
    return any(not word.meanings or has(word, *_SINGLING_OUT) or _OTHER.fullmatch(word.text) for word in words)


def _words(text: str, context: Context) -> list[Token]:
    rest = split_length(split_zone(split_court(text, context)[0], context)[0], context)[0]
    items = scan(next(iter(passes(tokens_of(rest if rest.strip() else text)[:MOST_TOKENS]))), context)
    return [item for item in items if not isinstance(item, Mention)]
