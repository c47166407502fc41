"""Finds words that are a small typo apart, at a cost that does not grow with their number."""

from collections import defaultdict
from collections.abc import Iterable

_LENGTHS = range(4, 31)


class Typos:
    """Words of five letters or more, each found by a spelling with a letter added, lost, changed or moved."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words: dict[str, set[str]] = defaultdict(set)
        for word in words:
            if len(word) >= 5:
                for variant in _variants(word):
                    self._words[variant].add(word)

    def near(self, typed: str) -> set[str]:
        found = {word for variant in _variants(typed) for word in self._words.get(variant, ())}
        return {word for word in found if len(word) != len(typed) or _is_one_slip(word, typed)}


def _is_one_slip(word: str, typed: str) -> bool:
    """Whether words of one length differ by a letter, or by the order of two neighbours."""
    wrong = [at for at in range(len(word)) if word[at] != typed[at]]
    return len(wrong) < 2 or (wrong[-1] == wrong[0] + 1 and sorted(word) == sorted(typed))


def _variants(word: str) -> list[str]:
    """The word, and what is left without each of its letters but the first, which people seldom get wrong."""
    if len(word) not in _LENGTHS:
        return []
    return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))]
