"""Turns a message into tokens that the rules for fields can read: typos mended, and ordinals in figures."""

import re
from dataclasses import replace
from enum import Enum
from functools import cache

from core.parsing.grammar import Cursor, rule, take_number
from core.parsing.tokens import Token, tokenize
from core.parsing.vocabulary import MINUTE, MONTH, Word
from core.wishes.typos import Typos
from core.wishes.words import Cue, lexicon

_FULL_STOP = re.compile(r"!|(?:(?<=\w{5})|(?<=\d))\.(?=\s)|\.(?=\s+[A-ZА-Я])")
"""Not the dot of `jan. 5` or `p.m.`"""
_GREETING = re.compile(r"^(?:morning|afternoon|evening)(?:;|,(?= (?:i|can|could|do|is|any)\b))(?=.)", re.IGNORECASE)
_CASE_ENDING = re.compile(r"(?<=\d)-?(?:ти|ми|[её]?х)\b", re.IGNORECASE)
"""As in `после 6-ти`."""
_LEADING_DAY = re.compile(r"(?<![\dо] )\b(числа) (\d\d?)\b(?![:.]\d)", re.IGNORECASE)
"""`числа 20` is `20 числа`, unless a day comes before it."""
_MENDED: dict[Enum, int] = {Word.WEEKDAY: 6, Word.DAYS_AHEAD: 6, Word.WEEKDAYS: 7, Word.MONTH: 7, Word.PART: 7}
_MENDED |= {Word.WEEKS_AHEAD: 8}
"""The words whose typos are mended, from this length on. Shorter ones are too like others: `march`, `match`."""


def tokens_of(text: str) -> list[Token]:
    text = _CASE_ENDING.sub("", _FULL_STOP.sub(";", text))
    text = _LEADING_DAY.sub(r"\2 \1", _GREETING.sub("", text))
    cursor = Cursor([_mended(token) for token in tokenize(text, lexicon())], {})
    tokens: list[Token] = []
    while not cursor.is_done:
        if nth := _take_nth(cursor):
            tokens += [Token(str(nth), {Word.NUMBER: nth}, (str(nth),)), Token("th", {Word.ORDINAL: 0})]
            continue
        token = cursor.pop()
        if Word.DAYS_AHEAD in token.meanings and Word.PART in token.meanings:  # `tonight`
            tokens += [replace(token, meanings={word: token.meanings[word]}) for word in (Word.DAYS_AHEAD, Word.PART)]
        elif not (Word.AT in token.meanings and cursor.is_at(Word.AT)):  # rules would pass a long row again and again
            tokens.append(token)
    return tokens


@rule
def _take_nth(cursor: Cursor) -> int | None:
    """A day of the month in words, unlike `my first time` or the hour of `десять минут пятого`."""
    is_led = cursor.is_at(Word.MONTH, Word.WEEKDAY, Cue.ON_THE, ahead=-1)
    if cursor.peek(-1).meanings.get(Word.UNIT) == MINUTE or cursor.peek().figures:
        return None
    tens = take_number(cursor) or 0
    if tens:
        cursor.take(Word.DASH)
    nth = cursor.value(Cue.NTH)
    if not nth or tens not in (0, 20, 30):
        return None
    is_dated = cursor.is_at(Word.MONTH, Word.ORDINAL, Word.AT) or cursor.peek(1).meanings.get(Word.UNIT) == MONTH
    return tens + nth if tens or nth > 3 or is_led or is_dated else None


def _mended(token: Token) -> Token:
    if token.meanings or len(token.text) < 5:
        return token
    meanings, typos = _mendable()
    near = [meanings[word] for word in sorted(typos.near(token.text))]
    if not near:
        return token
    return replace(token, meanings=dict(set(near[0].items()).intersection(*(other.items() for other in near))))


@cache
def _mendable() -> tuple[dict[str, dict[Enum, int]], Typos]:
    words = {
        word: meanings
        for (word, *more), meanings in lexicon().phrases.items()
        if not more and any(len(word) >= _MENDED[meaning] for meaning in meanings.keys() & _MENDED)
    }
    return words, Typos(words)
