"""Loads aiogram without building validators for the hundreds of Telegram's types that this bot never meets.

aiogram declares its types as built on first use, and then builds every one as it is imported, only to resolve their
forward references. That takes about 80 MB and over a second. Here the references are resolved, and the rest is left.
"""

import re
import sys
from importlib import import_module
from typing import Any

from pydantic import BaseModel


def load_aiogram() -> None:
    """Call it before anything imports aiogram. Called later, or never, it only saves nothing."""
    BaseModel.model_rebuild = classmethod(_resolve_only)  # type: ignore[assignment, method-assign]
    try:
        import_module("aiogram")
    finally:
        BaseModel.model_rebuild = _REBUILD  # type: ignore[method-assign]


def _resolve_only(model: type[BaseModel], /, *, _types_namespace: dict[str, Any] | None = None, **options: Any) -> Any:
    if _types_namespace is None:  # not aiogram's round: pydantic itself needs this model now
        return _REBUILD.__func__(model, **options)
    module = vars(sys.modules[model.__module__])
    for name in _types_namespace.keys() & re.findall(r"\w+", str(model.__annotations__)):
        module.setdefault(name, _types_namespace[name])
    return None


_REBUILD = vars(BaseModel)["model_rebuild"]
