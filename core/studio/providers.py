"""What a studio gives its payment provider: the token from @BotFather, and the data for a fiscal receipt."""

import json
import re
from collections.abc import Mapping

from core.errors import Refusal, RefusalCode

TOKEN = re.compile(r"[0-9]{1,20}:(?:TEST|LIVE):[\w=+/-]{1,400}", re.ASCII)
DATA_LIMIT = 2000
_MOST_BRACKETS = 100


def read_token(text: str) -> str:
    """Empty for none. A refusal never quotes it."""
    if text.strip() and not TOKEN.fullmatch(text.strip()):
        raise Refusal(RefusalCode.BAD_TOKEN)
    return text.strip()


def read_data(text: str) -> str:
    """A JSON object, whose texts may have `{title}`, `{amount}` and `{currency}` in them."""
    if len(text) > DATA_LIMIT:
        raise Refusal(RefusalCode.TOO_LONG, length=len(text), limit=DATA_LIMIT)
    try:
        is_object = text.count("[") + text.count("{") <= _MOST_BRACKETS and isinstance(json.loads(text), dict)
    except ValueError:
        is_object = False
    if not is_object:
        raise Refusal(RefusalCode.BAD_JSON)
    return text.strip()


def fill_data(template: str, values: Mapping[str, str]) -> str:
    """Each value goes in as text, whatever quotes it has."""
    return re.sub(r"\{(\w+)\}", lambda name: json.dumps(values.get(name[1], name[0]))[1:-1], template)


def mode_of(token: str) -> str:
    """`test`, `live`, or `off` with no token."""
    return token.split(":")[1].lower() if token else "off"
