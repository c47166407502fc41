"""What a message says besides its wish."""

from core.parsing.grammar import passes
from core.wishes.context import Context
from core.wishes.mentions import Mention, scan
from core.wishes.reader import MOST_TOKENS
from core.wishes.speech import tokens_of
from core.wishes.zones import split_zone


def unread_words(text: str, context: Context) -> list[str]:
    """The words of three letters or more that the grammar makes nothing of. They may be meant for a person."""
    items = scan(next(iter(passes(tokens_of(split_zone(text, context)[0] or text)[:MOST_TOKENS]))), context)
    return [item.text for item in items if not isinstance(item, Mention) and not item.meanings and len(item.text) > 2]
