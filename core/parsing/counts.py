"""Reads a number of visits: `4`, `four times`, `давайте 4`, `no, make it three`."""

import re

from core.parsing.tokens import tokenize
from core.parsing.vocabulary import Word

_BESIDE = re.compile(
    r"times?|visits?|lessons?|sessions?|please|thanks|ok|okay|let['’]?s|do|just|"
    r"no|make|it|actually|rather|better|instead|нет|лучше|тогда|сделай(те)?|"
    r"раза?|визит(а|ов)?|заняти[еяй]|урок(а|ов)?|запис(ь|и|ей)|давай(те)?|можно|хочу|всего|пожалуйста|спасибо"
)
"""Words that leave the number as it is. Those of `at 4`, `every 4`, `4 weeks` and `4 more` do not."""


def count_in(text: str) -> int | None:
    """The number that the text gives, if it says nothing else."""
    words = (word.rstrip(".,!)") for word in text.lower().split())
    rest = [word for word in words if word and not _BESIDE.fullmatch(word)]
    if len(rest) != 1:
        return None
    if rest[0].isalpha() and len(tokens := tokenize(rest[0])) == 1:
        return tokens[0].meanings.get(Word.NUMBER)
    return int(rest[0]) if re.fullmatch(r"\d{1,9}", rest[0]) else None
