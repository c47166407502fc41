"""Finds services, categories and specialists by their names: in any case, in either script, and with a small typo."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from core.parsing.folding import fold, latin
from core.parsing.grammar import Cursor, rule
from core.parsing.tokens import Token
from core.parsing.vocabulary import Word
from core.wishes.typos import Typos
from core.wishes.words import NICKNAMES, Cue, lexicon

_ENDING = re.compile("(?<=..)(?:[ое]го|[ое]му|[аяыи]ми|[оеыиая][мх]|[ое]в|ing|s)$")
"""The endings that are more than vowels."""
_SOUNDS = {"ph": "f", "kh": "h", "zh": "g", "ch": "ch", "ck": "k", "c": "k", "x": "ks", "w": "v", "ou": "o"}
_SOUNDS |= {"yu": "u", "iu": "u", "ju": "u", "ya": "a", "ia": "a", "ye": "e", "y": "i", "j": "i"}
_SOUND = re.compile("|".join(_SOUNDS))


@dataclass(frozen=True, eq=False)
class Name:
    ids: tuple[str, ...]
    """Its own, or those of a category's services."""
    is_specialist: bool
    words: tuple[str, ...]


@dataclass(frozen=True)
class Named:
    """A name in a message, with all that it may stand for."""

    ids: tuple[str, ...]
    is_specialist: bool


class Names:
    """An index of names by id, and of categories with their services. Build it once for a catalog."""

    def __init__(
        self,
        services: Mapping[str, str],
        specialists: Mapping[str, str],
        categories: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        names = [Name((key,), False, _words(name)) for key, name in services.items()]
        names += [Name((key,), True, _words(name)) for key, name in specialists.items()]
        names += [Name(tuple(keys), False, _words(name)) for name, keys in (categories or {}).items()]
        self._by_stem: dict[str, list[Name]] = defaultdict(list)
        for name in names:
            for stem in {stem for word in (*name.words, "".join(name.words)) for stem in _stems(word)}:
                self._by_stem[stem].append(name)
        self._typos = Typos(self._by_stem)

    def having(self, word: str, may_slip: bool = False) -> list[Name]:
        """The names with this word in them."""
        stems = _stems(word) & self._by_stem.keys() or _stems(NICKNAMES.get(word, "")) & self._by_stem.keys()
        if may_slip and not stems and len(word) >= 5:
            stems = {near for stem in _stems(word) for near in self._typos.near(stem)}
        return list(dict.fromkeys(name for stem in sorted(stems) for name in self._by_stem[stem]))


@rule
def take_name(cursor: Cursor, names: Names) -> Named | None:
    """As many words as belong to one name. A word of the grammar is a name's only beside another of its words."""
    first = cursor.pop()
    if not first.text.isalpha():
        return None
    if cursor.peek().text.isalpha() and min(len(first.text), len(cursor.peek().text)) > 2:  # `hair cut`, not `к Оле`
        joined = first.text + cursor.peek().text
        if found := [name for name in names.having(joined) if len(name.words) == 1]:
            cursor.pop()
            return _best(found, [joined])
    said, found = [first.text], names.having(first.text, may_slip=not first.meanings)
    while found:
        gap = int(cursor.peek().text in ("s", "-"))
        following = cursor.peek(gap)
        others = set(names.having(following.text, may_slip=not following.meanings))
        both = [name for name in found if name in others and len(name.words) > len(said)]
        if not both:
            break
        said, found = [*said, following.text], both
        cursor.at += gap + 1
    if len(said) == 1 and not _may_be_name(first):
        return None
    return _best(found, said) if found else None


def _may_be_name(token: Token) -> bool:
    return token.meanings.keys() <= {Word.MONTH, Cue.COUNTED} and token.text != "may"


def _best(found: list[Name], said: list[str]) -> Named:
    """A name that is said letter for letter comes first, and then one that is said in full."""
    exact = [name for name in found if name.words == tuple(map(fold, said))]
    best = exact or [name for name in found if len(name.words) <= len(said)] or found
    if best[0].is_specialist and not exact:  # `Anna` is as much `Anna K.` as `Anna`
        best = [name for name in found if name.is_specialist]
    ids = (key for name in best if name.is_specialist == best[0].is_specialist for key in name.ids)
    return Named(tuple(dict.fromkeys(ids)), best[0].is_specialist)


def _words(name: str) -> tuple[str, ...]:
    """The words of a name, without the small ones such as `and` or `для`."""
    words = fold(name).split()
    return tuple(word for word in words if len(word) > 3 or (word,) not in lexicon().phrases) or tuple(words)


@lru_cache(maxsize=4096)
def _stems(word: str) -> set[str]:
    """How a word sounds without its ending: `Анной`, `Anna` and `Ann` are all `an`."""
    stems = set()
    for form in {fold(word), _ENDING.sub("", fold(word))}:
        sounds = _SOUND.sub(lambda sound: _SOUNDS[sound[0]], latin(form))
        single = re.sub(r"(.)\1+", r"\1", sounds)
        stems.add(single[:2] + single[2:].rstrip("aeiou"))
    return {stem for stem in stems if len(stem) > 1}
