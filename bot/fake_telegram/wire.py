"""What crosses the wire: a call's parameters, and the refusals that it can get."""

import json
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


class Refusal(Exception):
    """An error reply, in Telegram's words."""

    def __init__(self, code: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.code = code
        self.description = description
        self.parameters = parameters


class BadRequest(Refusal):
    """A 400 that a correct bot can meet too, because the world changed without telling it."""

    def __init__(self, reason: str, **parameters: int) -> None:
        super().__init__(400, f"Bad Request: {reason}", **parameters)


class Malformed(BadRequest):
    """A 400 that no correct bot ever earns."""


class Forbidden(Refusal):
    def __init__(self, reason: str) -> None:
        super().__init__(403, f"Forbidden: {reason}")


class Conflict(Refusal):
    def __init__(self, reason: str) -> None:
        super().__init__(409, f"Conflict: {reason}")


class TooManyRequests(Refusal):
    def __init__(self, seconds: int) -> None:
        super().__init__(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


@dataclass(frozen=True)
class Params:
    """A call's parameters as a form carries them: text, with nested values as JSON."""

    fields: dict[str, str]
    uploads: dict[str, Upload]

    def text(self, name: str) -> str:
        return self.fields.get(name, "")

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in {"true", "1"}

    def number(self, name: str, default: int = 0) -> int:
        try:
            return int(self.fields.get(name, default))
        except ValueError:
            raise Malformed(f"invalid {name} specified") from None

    def nested(self, name: str) -> Any:
        try:
            return json.loads(self.fields.get(name, "null"))
        except ValueError:
            raise Malformed(f"can't parse {name} JSON object") from None

    @property
    def chat_id(self) -> int | None:
        text = self.text("chat_id")
        return int(text) if text.removeprefix("-").isdecimal() else None
