"""Tells a name or a phone number from a sentence that only has one in it."""

import re

from core.parsing.folding import fold, visible

_NUMBER = re.compile(r"[+＋(]{0,8}\d[\d\s().\-‐-―/]*")
_FEWEST_DIGITS = 5
_LONGEST_NAME = 4
"""The most words in a name."""
_INTRODUCTIONS = re.compile(
    r"\b(?:(?:here s |here is )?(?:my |мои )?(?:(?:phone|mobile|cell) number|phone|mobile|cell|number|tel"
    r"|номер телефона|номер|телефон|тел|моб)(?: is)?|it s|thanks|thank you|спасибо|вот|^мои$"
    r"|hi|hello|hey|good (?:morning|afternoon|evening)|ok|okay|sure|whatsapp|telegram|my name is|i am|i m"
    r"|привет|здравствуите|добрыи (?:день|вечер)|доброе утро|ок|ватсап|телеграм|меня зовут)\b"
)
"""The words that come with a number, folded."""
_NEVER_IN_A_NAME = frozenset(
    fold(
        "i me my we our you your she her his him they their it is are was am not no for to at on of or if can could "
        "would please call ring text sister brother mum mom friend wife husband daughter son order booking paid sent "
        "я мне меня мой моя моей мы нам наш вы вам ваш она он её его ей ему их это не нет для по на в у с или если "
        "можно звоните позвоните пожалуйста сестра сестры брат брата мама мамы подруга подруги жена муж дочь сын "
        "заказ оплата"
    ).split()
)


_ONLY_SAID = frozenset(
    fold(
        "cancel stop back thanks thank hello ok yes late running how what where when why price "
        "отмена отменить стоп назад спасибо привет здравствуйте да нет опаздываю сколько как что где когда почему цена"
    ).split()
)
"""Words that no name has, however short."""
_MY_NAME_IS = re.compile(r"^\s*(?:my name is|меня зовут)\s+", re.IGNORECASE)


def contact_in(text: str) -> tuple[str, str] | None:
    """The name, which may be empty, and the number of a message that has nothing else. The number may be mistyped."""
    text = visible(text)
    numbers = list(_NUMBER.finditer(text))
    if len(numbers) != 1 or "?" in text:
        return None
    number = numbers[0]
    rest = " ".join(f"{text[: number.start()]} {text[number.end() :]}".split()).strip(" ,.;:!-–—+")
    if not any(c.isalpha() for c in rest):
        return "", number[0]
    if sum(c.isdigit() for c in number[0]) < _FEWEST_DIGITS:
        return None
    left = _INTRODUCTIONS.sub("", fold(rest)).split()
    name = " ".join(word for word in re.split("[ ,;:]+", rest) if set(fold(word).split()) <= set(left))
    return (name, number[0]) if len(left) <= _LONGEST_NAME and _NEVER_IN_A_NAME.isdisjoint(left) else None


def could_be_name(text: str) -> bool:
    """Whether a message could be a name, perhaps with a number. Most pairs of words could: Can Yu is somebody."""
    words = [word for word in fold(bare_name(text)).split() if not word.isdecimal()]
    return "?" not in text and _ONLY_SAID.isdisjoint(words) and (len(words) <= 2 or _NEVER_IN_A_NAME.isdisjoint(words))


def bare_name(text: str) -> str:
    return _MY_NAME_IS.sub("", text)


def is_full_name(name: str) -> bool:
    """Whether words that came with a phone can only be somebody's name."""
    words = name.split()
    return len(words) > 1 and all(word[0].isupper() for word in words)
