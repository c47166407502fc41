"""Loads aiogram without building validators for the hundreds of Telegram's types that this bot never meets.

aiogram declares its types as built on first use, and then builds every one as it is imported, only to resolve their
forward references. That takes about 80 MB and over a second. Here the references are resolved, and the rest is left.
This leans on the insides of aiogram and pydantic, so any version that it is not tested with gets a plain import.
"""

import re
import sys
from importlib import import_module
from importlib.metadata import version
from inspect import get_annotations
from typing import Any

from pydantic import BaseModel

TESTED_WITH = {"aiogram": {"3.31.0"}, "pydantic": {"2.13.5"}}
"""Add a version once `tests/telegram/test_fast_import.py` passes with it."""

_REBUILD = vars(BaseModel)["model_rebuild"]


def load_aiogram() -> None:
    """Import aiogram, the fast way where that is tested. It saves nothing once something else has imported it."""
    if all(version(package) in versions for package, versions in TESTED_WITH.items()):
        BaseModel.model_rebuild = classmethod(_resolve_only)  # type: ignore[assignment, method-assign]
    try:
        import_module("aiogram")
    finally:
        BaseModel.model_rebuild = _REBUILD  # type: ignore[method-assign]


def _resolve_only(model: type[BaseModel], /, *, _types_namespace: dict[str, Any] | None = None, **options: Any) -> Any:
    if _types_namespace is None:  # not aiogram's round: pydantic itself needs this model now
        return _REBUILD.__func__(model, **options)
    # pydantic looks up the names in every field, inherited ones too, in the module of the model that it is building.
    annotations = [get_annotations(ancestor) for ancestor in model.__mro__ if ancestor not in BaseModel.__mro__]
    module = vars(sys.modules[model.__module__])
    for name in _types_namespace.keys() & re.findall(r"\w+", str(annotations)):
        module.setdefault(name, _types_namespace[name])
    return None
