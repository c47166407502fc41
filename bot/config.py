"""Settings, from the environment or a `.env` file in the working directory."""

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )

    bot_token: SecretStr | None = None
    database_url: str = "sqlite:///slotkeeper.db"
    telegram_api_url: str | None = None


class CannotRun(Exception):
    """Something that only the operator can put right. Its text says what."""
