"""Cuts a long loop into small steps, between which everyone else is served."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")

_STEP, _PAUSE = 0.002, 0.001
"""In seconds. A tap takes dozens of turns of the event loop, so merely yielding would add a step to each of them."""


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with a pause whenever making and using them has taken a step's time."""
    pause_at = time.perf_counter() + _STEP
    for item in items:
        yield item
        if time.perf_counter() > pause_at:
            await asyncio.sleep(_PAUSE)
            pause_at = time.perf_counter() + _STEP
