"""Spares each test the start-up work that a real process does once, and that took a third of the suite's time."""

import gc
import ssl
from functools import cache

from sqlalchemy import Engine, event


class Compiled(dict):
    """SQLAlchemy's cache of compiled statements, for all engines of one kind rather than for each."""

    def get(self, key, default=None):
        return super().get((key[0].name, *key[1:]), default)

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


def warm_up():
    compiled = Compiled()
    event.listen(Engine, "engine_connect", lambda connection: connection.execution_options(compiled_cache=compiled))
    ssl.create_default_context = cache(ssl.create_default_context)  # aiogram reads every root certificate for each bot
    gc.freeze()
    gc.set_threshold(20_000)
