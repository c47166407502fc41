"""Settings, from the environment or a `.env` file in the working directory."""

import re
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, SecretStr, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from yarl import URL

WEBHOOK_PATH = "/telegram"

_BASE_URL = re.compile(r"https?://[^\s/?#@]+(/[\w.~-]+)*", re.ASCII | re.IGNORECASE)
_ENDPOINT = re.compile(r"(?:([\w.-]+)|\[([\da-fA-F:]+)\]):(\d{1,5})", re.ASCII)


class Endpoint(NamedTuple):
    host: str
    port: int


def _read_endpoint(text: object) -> Endpoint:
    if isinstance(text, Endpoint):
        return text
    found = _ENDPOINT.fullmatch(str(text).strip())
    if not found or not 0 < int(found[3]) < 2**16:
        raise PydanticCustomError("endpoint", "must be an address and a port, like 127.0.0.1:8080 or [::1]:8080")
    return Endpoint(found[1] or found[2], int(found[3]))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )

    bot_token: SecretStr | None = None
    database_url: str = "sqlite:///slotkeeper.db"
    telegram_api_url: str | None = None
    https_proxy: SecretStr | None = None
    """Checked only where Telegram is called, since it may be meant for other programs."""
    no_proxy: str = ""
    public_url: str | None = None
    """With no slash at its end."""
    listen: Annotated[Endpoint, NoDecode, BeforeValidator(_read_endpoint)] = Endpoint("127.0.0.1", 8080)
    metrics_listen: Annotated[Annotated[Endpoint, BeforeValidator(_read_endpoint)] | None, NoDecode] = None
    backup_dir: str = "backups"

    @property
    def backups(self) -> Path | None:
        return None if self.backup_dir.lower() == "off" else Path(self.backup_dir).expanduser()

    @field_validator("telegram_api_url", "public_url")
    @classmethod
    def _base_url(cls, text: str | None, info: ValidationInfo) -> str | None:
        if not text:
            return None
        url = text.rstrip("/")
        if not _BASE_URL.fullmatch(url) or not _has_host(url):
            raise PydanticCustomError("url", "must look like https://example.com or https://example.com/path")
        to_telegram = info.field_name == "public_url" and not info.data.get("telegram_api_url")
        if to_telegram and not url.lower().startswith("https:"):
            raise PydanticCustomError("url", "must begin with https://, as Telegram delivers to nothing else")
        return url


def _has_host(url: str) -> bool:
    try:
        return bool(URL(url).host)
    except ValueError:
        return False


class CannotRun(Exception):
    """Something that only the operator can put right. Its text says what."""
