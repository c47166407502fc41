"""Spares each test the start-up work that a real process does once, and trips to a thread that change nothing."""

import gc
import sqlite3
import ssl
from functools import cache

import aiosqlite
from sqlalchemy import Engine
from sqlalchemy.util import immutabledict


class Compiled(dict):
    """SQLAlchemy's cache of compiled statements, for all engines of one kind rather than for each."""

    def get(self, key, default=None):
        return super().get((key[0].name, *key[1:]), default)

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


_in_its_thread = aiosqlite.Connection._execute


async def _statements_in_the_thread(connection, work, *args, **kwargs):
    """Opening, reading and closing a cursor never wait for a lock, and are three of the four trips for a statement."""
    is_cursors = isinstance(getattr(work, "__self__", None), sqlite3.Cursor) and work.__name__ in ("fetchall", "close")
    if is_cursors or work.__name__ == "cursor":
        return work(*args, **kwargs)
    return await _in_its_thread(connection, work, *args, **kwargs)


def warm_up():
    aiosqlite.Connection._execute = _statements_in_the_thread
    Engine._execution_options = immutabledict(compiled_cache=Compiled())  # a listener would slow every statement
    ssl.create_default_context = cache(ssl.create_default_context)  # aiogram reads every root certificate for each bot
    gc.freeze()
    gc.set_threshold(20_000)
