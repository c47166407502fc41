"""Tells an address that the bot could call from text that is none."""

import re
from urllib.parse import urlsplit


def is_http_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        has_server = url.hostname and url.hostname.encode("idna") and url.port != 0
    except ValueError:
        return False
    return bool(
        url.scheme in ("http", "https") and has_server and re.fullmatch(r"\S{1,2000}", text) and text.isprintable()
    )
