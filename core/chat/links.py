"""What follows `?start=` in a studio's links."""

from core.studio.model import Studio


def write_link(studio: Studio, *, service: str | None = None, specialist: str | None = None) -> str:
    if service:
        return f"{studio.id}__s{studio.code_of(service)}"
    return f"{studio.id}__w{studio.code_of(specialist)}" if specialist else studio.id


def read_link(payload: str) -> tuple[str, int, int]:
    """The studio's id, and the codes of a service and of a specialist, or 0. Anyone can type anything here."""
    studio, separator, part = payload.rpartition("__")
    kind, digits = part[:1], part[1:]
    if separator and kind in ("s", "w") and digits.isascii() and digits.isdecimal() and len(digits) < 6:
        return (studio, int(digits), 0) if kind == "s" else (studio, 0, int(digits))
    return payload, 0, 0


def url(bot_name: str, payload: str, *, to_group: bool = False) -> str:
    return f"https://t.me/{bot_name}?{'startgroup' if to_group else 'start'}={payload}"
