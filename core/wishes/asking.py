"""Tells a message that asks for a time from one that only has a time in it."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from core.parsing.tokens import Token
from core.parsing.vocabulary import Word
from core.wishes.days import Days
from core.wishes.mentions import Item, Mention, Stance, has
from core.wishes.names import Named
from core.wishes.speech import tokens_of
from core.wishes.times import Times
from core.wishes.words import Cue

_PAST_TENSE = ("ed", "ept", "ал", "ил", "ала", "ила", "али", "или", "ло", "лся", "лась", "лось", "лись")
_PASS = re.compile(r"pass(es)?|(pack|package|bundle|membership|subscription)s?|(абонемент|пакет)\w*")
"""Not in the vocabulary, where it would make a wish of `I'll pass on friday`."""
_WANTS_PASS = re.compile(
    r"(.* )?((buy|purchase|get|want|need|like|have|new|another) pass|passes|(membership|subscription)s?|абонементы?)"
    r"( please| пожалуйста)?"
)
"""A lone `pass` is a noun only after one of these words."""
_SHOPPING = {"i", "we", "you", "do", "to", "hi", "hello", "buy", "purchase", "get", "sell", "have", "new", "another"}
_SHOPPING |= {"я", "мне", "бы", "ли", "у вас", "здравствуйте", "купить", "куплю", "взять", "оформить", "новый"}
_COMING = {"come", "come in", "make it", "прийти", "придти", "приехать", "не приду", "не придем"}
_UNABLE = {"can t", "cant", "cannot", "can not", "не могу", "не смогу", "не можем", "не сможем", "немогу", "несмогу"}
_UNABLE |= {"не получится", "не получается", "не выйдет", "не выходит", "не успеваю", "не успеваем"}
_TELLS_OF_COMING = re.compile(
    r"\b(can|will|ll|am|m|is|are|re)( still| only| all| both| also)? (come|coming|make it|attend)\b"
    r"|\b(с?мо(гу|жем|жет|гут)|получится)\b.*\bпри(йти|дти|ехать)\b|\bпри(йти|дти|ехать) с?мо(гу|жем|жет|гут)\b"
    r"|\bприд(у|[её]м|[её]т|ут)\b"
)
_ANOTHER = re.compile(
    r"\b(an (extra|additional)|(book|add)( \w+)? (another(?! (time|day|date|slot))|one more|a second)"
    r"|(another|one more|a second) (visit|lesson|appointment|session|class|booking)|(also|too),? book"
    r"|book\b[^.!?]{0,80}\b(as well|too(?=\W*$))|дополнительн\w+ (заняти|урок|визит|запис|сеанс)\w*"
    r"|ещ[её] (од(ин|н[оу])(?! (вопрос|вариант|день|раз))|запи\w+)|запи\w+( \w+)? ещ[её])\b"
)
_EXCUSING = {"do", "make", "i", "we", "be", "able", "to", "for", "hi", "hello", "sorry", "unfortunately", "sadly"}
_EXCUSING |= {"after all", "я", "мы", "в", "во", "на", "здравствуйте", "извините", "простите", "увы", "к", "сожалению"}
_BOUNDS = (Word.FROM, Word.TO, Cue.BEFORE, Cue.AFTER, Cue.LATEST, Cue.BY)


def asks_for_name(items: list[Item]) -> bool:
    """`a haircut, please` asks for one, and `I love my haircut` does not."""
    words = [item for item in items if not isinstance(item, Mention)]
    if any(has(word, Cue.TOLD, Cue.NOT, Cue.CANNOT) for word in words):
        return False
    unknown = len(_unknown(items))
    return not unknown or (unknown <= 2 and any(has(word, Cue.YES) for word in words))


def asks_of_passes(items: list[Item]) -> bool:
    """Whether it has a word for a pass that is no part of a service's name."""
    return any(_PASS.fullmatch(word) for word in _unknown(items))


def wants_a_pass(items: list[Item], tokens: Sequence[Token]) -> bool:
    """`I want a pass` and `passes` say nothing else, unlike `can I pass by` or `my pass has run out`."""
    words = [token for token in tokens if not has(token, Word.COMMA, Word.STOP) and token.text != "?"]
    if _mentions(items) or not _WANTS_PASS.fullmatch(" ".join(word.text for word in words)):
        return False
    return all(has(word, Cue.YES) or word.text in _SHOPPING or _PASS.fullmatch(word.text) for word in words)


def cannot_come(items: list[Item], tokens: Sequence[Token]) -> bool:
    """`sorry, I can't come on friday`, or `в пятницу не смогу`, and nothing else but the service."""
    mentions = [each for each in _mentions(items) if not isinstance(each.what, Named) or each.what.is_specialist]
    if len(mentions) != 1 or mentions[0].kind is not Days or mentions[0].stance is not Stance.REFUSED:
        return False
    if any(has(token, *_BOUNDS) for token in tokens[max(mentions[0].at - 1, 0) : mentions[0].at + 1]):
        return False  # `until friday`
    words = [item for item in items if not isinstance(item, Mention)]
    return any(token.text in _COMING | _UNABLE for token in tokens) and all(
        has(word, Cue.CANNOT, Word.COMMA, Word.STOP) or word.text in _COMING | _EXCUSING for word in words
    )


def tells_of_coming(text: str) -> bool:
    """`only three of us can come on friday` states something, unlike `can we come on friday`."""
    tokens = tokens_of(text)
    asks = any(token.text == "?" or has(token, Cue.BOOK, Cue.MOVE) for token in tokens)
    return not asks and bool(_TELLS_OF_COMING.search(text.lower()))


def says_instead(text: str) -> bool:
    """Whether a wish is in the place of something, which it need not name: `at 6 instead`, `лучше в 6`."""
    return any(has(token, Cue.INSTEAD) or token.text in ("instead", "лучше", "взамен") for token in tokens_of(text))


def says_another(text: str) -> bool:
    """Whether a wish is for a visit beside the one that the talk is of: `book another one`, `ещё одно занятие`."""
    return bool(_ANOTHER.search(text.lower()))


def is_small_talk(items: list[Item], mentions: list[Mention]) -> bool:
    """Whether days and times stand among other words that ask for nothing: `lovely weather we're having today`.

    The more a message says of when and what, the more unknown words its clauses may have.
    """
    if _asks(items):
        return False
    if any(has(item, Cue.TOLD) for item in items) and not any(has(item, Cue.QUESTION) for item in items):
        return True
    words = _unknown([item for clause in _clauses(items) if _mentions(clause) for item in clause])
    most = 2 * (len(mentions) - 1) + any(has(item, Cue.YES) for item in items)
    return len(words) > most or any(word.endswith(_PAST_TENSE) for word in words)


def mark_reasons(items: list[Item]) -> None:
    """In `got a party saturday, so I need friday`, the day of the clause that asks for nothing is only told of."""
    dated = [clause for clause in _clauses(items) if any(mention.kind is Days for mention in _mentions(clause))]
    if not any(map(_asks, dated)):
        return
    for clause in takewhile(lambda clause: not _asks(clause), dated):
        mentions = _mentions(clause)
        if not _unknown(clause) or any(isinstance(m.what, Days) and m.what.frame.bit_count() > 1 for m in mentions):
            continue  # a week may be the one that the later day is in
        for mention in mentions:
            if mention.stance is Stance.WISHED and mention.kind is not Named:
                mention.stance = Stance.TOLD


def _clauses(items: list[Item]) -> list[list[Item]]:
    return [list(clause) for _, clause in groupby(items, lambda item: has(item, Word.COMMA, Word.STOP, Cue.BUT))]


def _mentions(items: list[Item]) -> list[Mention]:
    return [item for item in items if isinstance(item, Mention)]


def asks_from_now(items: list[Item], mentions: list[Mention]) -> bool:
    """`now` and `in 10 minutes` are said of many things, so they are a wish only where little else is said."""
    others = [m for m in mentions if m.kind is not Named and not is_from_now(m)]
    if any(not isinstance(m.what, Days) or m.what.mask != 1 for m in others):  # anything but `today`
        return False
    if any(has(item, Cue.YES, Cue.BOOK, Cue.MOVE) for item in items):
        return len(_unknown(items)) <= 1 and not any(has(item, Cue.TOLD, Cue.AGAIN) for item in items)
    return len(items) == len(mentions)


def is_from_now(mention: Mention) -> bool:
    return isinstance(mention.what, Times) and mention.what.days_ahead is not None


def _asks(items: list[Item]) -> bool:
    """Whether some word asks for a time. A question mark or an `ok` may go with anything."""
    return any(has(i, Cue.YES, Cue.BOOK, Cue.ANY, Cue.MOVE) and not has(i, Cue.AGREED, Cue.QUESTION) for i in items)


def _unknown(items: list[Item]) -> list[str]:
    """The words that the grammar has no use for, numbers among them."""
    return [item.text for item in items if not isinstance(item, Mention) and (item.figures or not item.meanings)]
