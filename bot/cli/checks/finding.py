"""What one check found."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    subject: str
    fact: str
    remedy: str | None = None
    """What to do about it. Only a problem has one."""
