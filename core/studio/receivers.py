"""Where a studio's events are sent: a webhook's address and its secret."""

import base64
import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from core.studio.addresses import is_http_url
from core.studio.catalog import Value

WEBHOOK_LIMIT = 10


SECRET_BYTES = 16
"""The shortest secret that is accepted."""


def _read_url(text: str) -> str:
    text = text.strip()
    if not is_http_url(text):
        raise PydanticCustomError("webhook_url", "not an http(s) URL")
    return text


def _read_secret(text: str) -> str:
    match = re.fullmatch(r"whsec_([A-Za-z0-9+/]{1,200})={0,2}", text.strip())
    if not match or len(match[1]) % 4 == 1 or len(base64.b64decode(match[1] + "==")) < SECRET_BYTES:
        raise PydanticCustomError("webhook_secret", "not a signing secret")
    return match[0]


class Webhook(Value):
    """The URL is as secret as the key: many receivers take its path for a password."""

    url: Annotated[str, AfterValidator(_read_url), Field(repr=False)]
    secret: Annotated[str, AfterValidator(_read_secret), Field(repr=False)]

    @property
    def host(self) -> str:
        """All of it that a log may show."""
        return urlsplit(self.url).netloc.rpartition("@")[2]
