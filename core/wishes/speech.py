"""Turns a message into tokens that the rules for fields can read: typos mended, and ordinals in figures."""

import re
from dataclasses import replace
from enum import Enum
from functools import cache

from core.parsing.grammar import Cursor, rule, take_number
from core.parsing.tokens import Token, tokenize
from core.parsing.vocabulary import Unit, Word
from core.wishes.typos import Typos
from core.wishes.words import Cue, lexicon

_FULL_STOP = re.compile(r"!|(?:(?<=\w{5})|(?<=\d))\.(?=\s)|\.(?=\s+[A-ZА-Я])")
"""Not the dot of `jan. 5` or `p.m.`"""
_GREETING = re.compile(r"^(?:morning|afternoon|evening)(?:;|,(?= (?:i|can|could|do|is|any)\b))(?=.)", re.IGNORECASE)
_CASE_ENDING = re.compile(r"(?<=\d)-?(?:ти|ми|[её]?х)\b", re.IGNORECASE)
"""As in `после 6-ти`."""
_LEADING_DAY = re.compile(r"(?<![\dо] )\b(числа) (\d\d?(?:-\d\d?)?)\b(?![:.]\d)", re.IGNORECASE)
"""`числа 20` is `20 числа`, unless a day comes before it."""
_ON_MONTH = re.compile(r"\bon (?=(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\.? \d)", re.IGNORECASE)
"""A plain `on` is dropped, which would make 7 March of `7 on march 19`."""
_GOODBYE = re.compile(
    r"\b(?:спасибо|тогда|доброго|хорошо|ок|ладно|договорились)\W{1,3}до (?:пон|втор|сред|четверг|пятн|субб|воскр)\w*"
    r"(?=[^\w?]*$)",
    re.IGNORECASE,
)
_THE_ONE = re.compile(
    r"\b((?:book|get|have|need|want|add|like)(?! one (?:or|to|and)\b)"
    r"|(?:the|my|our|that|this|another|an?(?= (?:new|extra|additional|second)))"
    r"(?: (?!(?:at|to|for|on|by|from|or|and|around|about|after|before|until|till|past|half"
    r"|between|twenty|thirty|is)\b)[\w:'’]+){0,3}) one\b"
    r"(?! ?(?:[ap]\.?m|o.?clock|thirty|fifteen|forty|ish|more|hour|week|day|morning|afternoon|evening)\b|-)",
    re.IGNORECASE,
)
"""`the friday one`, `another one` and `book one` speak of a visit, and not of one o'clock."""
_LENGTH = (
    r"(?:(?:[\d.,]{1,5}|один|дв[ае]|три|четыре|пять|пару|полтора|пол|\w+дцать|десять|сорок|четверть) ?){0,2}"
    r"(?:час\w*|ч|мин\w*)(?: с половиной| \d\d?(?: мин\w*)?)?"
)
_LATER = r"(?:по)?(?:позже|позднее|раньше|впер[её]д|назад)"
_SHIFT = re.compile(rf"(?i)\b(?:(?:на {_LENGTH}|часом) {_LATER}|{_LATER} на {_LENGTH})\b")
"""`на час позже` is neither one o'clock nor the evening."""
_NO_NEED = re.compile(r"(?i)\b(отменять|переносить) не (?:надо|нужно)\b")
_FROM_TO = re.compile(r"(?i)\b(со?|from) (\d\d?) (на|to) (\d\d?)(?=\W*$|,| в \d| at \d| пож| please)")
_CHANGED = {"time", "day", "date", "время", "день", "дату"}
_MENDED: dict[Enum, int] = {Word.WEEKDAY: 6, Word.DAYS_AHEAD: 6, Word.WEEKDAYS: 7, Word.MONTH: 7, Word.PART: 7}
_MENDED |= {Word.WEEKS_AHEAD: 8, Cue.MOVE: 9, Cue.BOOK: 9}
"""The words whose typos are mended, from this length on. Shorter ones are too like others: `march`, `match`."""


def without_shifts(text: str) -> str:
    """The text with a word that the grammar does not know in the place of `на час позже`."""
    return _SHIFT.sub("иначе", text)


def tokens_of(text: str) -> list[Token]:
    text = _CASE_ENDING.sub("", _FULL_STOP.sub(";", without_shifts(text)))
    text = _LEADING_DAY.sub(r"\2 \1", _GREETING.sub("", text))
    text = _ON_MONTH.sub("on the ", _GOODBYE.sub("", text))
    text = _THE_ONE.sub(r"\1 reservation", _NO_NEED.sub(r"не \1", text))
    cursor = Cursor([_mended(token) for token in tokenize(text, lexicon())], {})
    tokens: list[Token] = []
    while not cursor.is_done:
        if nth := _take_nth(cursor):
            tokens += [Token(str(nth), {Word.NUMBER: nth}, (str(nth),)), Token("th", {Word.ORDINAL: 0})]
            continue
        if _is_inverted_length(cursor):
            unit = cursor.pop()
            tokens += [cursor.pop(), cursor.pop(), unit]
            continue
        token = _take_split_clock(cursor) or _by_object(cursor.pop(), cursor)
        if Word.DAYS_AHEAD in token.meanings and Word.PART in token.meanings:  # `tonight`
            tokens += [replace(token, meanings={word: token.meanings[word]}) for word in (Word.DAYS_AHEAD, Word.PART)]
        elif not (Word.AT in token.meanings and cursor.is_at(Word.AT)):  # rules would pass a long row again and again
            tokens.append(token)
        if _is_after_bare_date(cursor):
            tokens.append(Token("th", {Word.ORDINAL: 0}))
    return tokens


def with_dates(text: str) -> str | None:
    """The text with the bare numbers of `с 8 на 9` as days of the month, if it has such."""
    dated, count = _FROM_TO.subn(r"\1 \2th \3 \4th", text)
    return dated if count else None


def _is_inverted_length(cursor: Cursor) -> bool:
    """`часа через два` is `через два часа`, which `в 2 часа через две недели` is not."""
    is_inverted = cursor.is_at(Word.ROUGHLY) and cursor.is_at(Word.IN, ahead=1)
    return is_inverted and cursor.is_at(Word.NUMBER, Word.QUARTERS, ahead=2) and not cursor.is_at(Word.UNIT, ahead=3)


def _is_after_bare_date(cursor: Cursor) -> bool:
    """Whether the number just passed is the date of `mon 15 at 2`."""
    is_number = cursor.is_at(Word.WEEKDAY, ahead=-2) and len(cursor.peek(-1).figures) == 1
    is_at = cursor.is_at(Word.AT) and not cursor.is_at(Word.TO) and bool(cursor.peek(1).figures)
    return is_number and (is_at or cursor.peek().mark == ":")


@rule
def _take_split_clock(cursor: Cursor) -> Token | None:
    """`в 18 15` and `на 9-15`, whose minutes would pass for a second hour, as in `mon 9-15` they are."""
    if len(cursor.peek().figures) != 1 or cursor.is_at(Word.MONTH, Word.NUMBER, Word.DASH, ahead=-1):
        return None
    is_point = cursor.is_at(Word.AT, Cue.AFTER, Cue.BEFORE, ahead=-1) and not cursor.peek(-1).text.isascii()
    hour, is_dashed, minutes = cursor.pop().text, cursor.take(Word.DASH), cursor.pop().text
    if int(hour) > 23 or minutes not in ("05", "10", "15", "20"):
        return None
    is_range = is_dashed and 0 < int(minutes) - int(hour) <= (2 if is_point else 20)
    if is_range or cursor.is_at(Word.MONTH, Word.ORDINAL, Word.UNIT, Cue.COUNTED):
        return None
    return Token(f"{hour}:{minutes}", {}, (hour, minutes), ":")


@rule
def _take_nth(cursor: Cursor) -> int | None:
    """A day of the month in words, unlike `my first time` or the hour of `десять минут пятого`."""
    is_led = cursor.is_at(Word.MONTH, Word.WEEKDAY, Cue.ON_THE, ahead=-1)
    if cursor.peek(-1).meanings.get(Word.UNIT) == Unit.MINUTE or cursor.peek().figures:
        return None
    tens = take_number(cursor) or 0
    if tens:
        cursor.take(Word.DASH)
    nth = cursor.value(Cue.NTH)
    if not nth or tens not in (0, 20, 30):
        return None
    is_dated = cursor.is_at(Word.MONTH, Word.ORDINAL, Word.AT) or cursor.peek(1).meanings.get(Word.UNIT) == Unit.MONTH
    return tens + nth if tens or nth > 3 or is_led or is_dated else None


def _by_object(verb: Token, cursor: Cursor) -> Token:
    """A word whose meaning the next few settle: `change friday's appointment`, `сколько у вас это стоит`."""
    following = cursor.tokens[cursor.at : cursor.at + 4]
    if verb.text == "сколько" and any(token.text in ("стоит", "стоят", "стоить") for token in following):
        return replace(verb, meanings={Cue.PRICE: 0})
    if Cue.CHANGE not in verb.meanings and Cue.DROP not in verb.meanings:
        return verb
    is_visit = any(Cue.VISIT in token.meanings and token.text != "s" for token in following)
    if Cue.DROP in verb.meanings:
        return replace(verb, meanings={Cue.CANCEL: 0}) if is_visit else verb
    if is_visit or cursor.peek().text in _CHANGED or cursor.is_at(Word.FROM, Word.WEEKDAY, Word.DAYS_AHEAD):
        return replace(verb, meanings={Cue.MOVE: 0})
    return verb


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
