"""Finds what overlaps a span, without a look at all that came before it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Generic, TypeVar

from core.times.spans import Span

T = TypeVar("T")


class SpanIndex(Generic[T]):
    def __init__(self, items: Iterable[tuple[Span, T]]) -> None:
        self._items = sorted(items, key=lambda item: item[0].start)
        self._starts = [span.start for span, _ in self._items]
        self._latest_ends = list(accumulate((span.end for span, _ in self._items), max))

    def overlapping(self, span: Span) -> Iterator[T]:
        first, last = bisect_right(self._latest_ends, span.start), bisect_left(self._starts, span.end)
        return (item for own, item in self._items[first:last] if own.end > span.start)
