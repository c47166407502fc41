"""The words that typed days, times and durations are made of: one table for each language.

Commas part the spellings, and `day(s)` or `сред(а|у)` adds endings to a stem, which is a spelling too. A spelling may
stand in several rows, and the grammar picks the meaning that fits. Babel has the plain names of months and weekdays.
"""

import re
from collections.abc import Iterator, Mapping
from enum import Enum, IntEnum, auto

from babel import Locale


class Unit(IntEnum):
    """A length of time, in seconds."""

    MINUTE = 60
    HOUR = 60 * MINUTE
    DAY = 24 * HOUR
    WEEK = 7 * DAY
    MONTH = 30 * DAY
    YEAR = 365 * DAY


class Meaning(Enum):
    """What a token is looked up by, at every step of every rule."""

    __hash__ = object.__hash__  # an `Enum` hashes its name, in Python


class Word(Meaning):
    """What a word or a mark can mean. Some meanings come with a number."""

    FILLER = auto()
    """Says nothing, and is dropped."""
    COMMA = auto()
    STOP = auto()
    """The end of a line, or a semicolon."""
    DASH = auto()
    AND = auto()
    AT = auto()
    FROM = auto()
    TO = auto()
    BETWEEN = auto()
    IN = auto()
    EXCEPT = auto()
    YES = auto()
    NO = auto()
    NUMBER = auto()
    QUARTERS = auto()
    """A fraction, by how many quarters it is."""
    AND_A_HALF = auto()
    ROUGHLY = auto()
    """A unit that may stand before its number, as in `минут 40`."""
    UNIT = auto()
    """A length of time, in seconds."""
    NOW = auto()
    TIME = auto()
    """A time of day that has a name, in minutes from midnight."""
    OCLOCK = auto()
    PAST = auto()
    PART = auto()
    """A `Part` of the day."""
    ALL_DAY = auto()
    CLOSED = auto()
    BREAK = auto()
    DAYS_AHEAD = auto()
    WEEKS_AHEAD = auto()
    """This week is 0, and the next is 1."""
    WEEKDAY = auto()
    """Monday is 0."""
    WEEKDAYS = auto()
    """A key of `GROUPS`."""
    MONTH = auto()
    ORDINAL = auto()
    YEAR = auto()


class Part(IntEnum):
    MORNING = auto()
    AFTERNOON = auto()
    EVENING = auto()
    NIGHT = auto()
    AM = auto()
    PM = auto()


DAILY, WORKDAYS, WEEKEND = range(3)
GROUPS = {DAILY: range(7), WORKDAYS: range(5), WEEKEND: range(5, 7)}

Table = Mapping[Enum, str | dict[int, str]]

_ENGLISH: Table = {
    Word.FILLER: "a, an, the, of, on, for, every, each, with, only, also, please, about, around, is, are, we are, "
    "we re, we open, we work, i work, i am, open(s), opening hours, working hours, business hours, holiday hours, "
    "hours might differ, no break(s), no lunch, no lunch break, without a break, inclusive, all of, rota, shift(s), "
    "ahead, in advance, long",
    Word.AND: "and, plus, then",
    Word.AT: "at, in",
    Word.FROM: "from, since, after, start(s|ing), starting from, beginning",
    Word.TO: "to, till, til, until, through, thru, up to, before",
    Word.BETWEEN: "between",
    Word.IN: "in",
    Word.EXCEPT: "except, excluding, but, but not, not, apart from",
    Word.YES: "yes, y, ye(a|ah|p), ya, yup, ok, okay, sure, right, correct, fine, good, all good, all right, "
    "all correct, looks good, that s right, it s right",
    Word.NO: "no, n, nope, na(h), not, none, never, off, wrong, incorrect, not right, not correct, not quite, "
    "not really, that s wrong, it s wrong, that s not right, change, change it",
    Word.NUMBER: dict(enumerate(["zero", "one", "two, couple", "three", "four", "five", "six", "seven", "eight"]))
    | {9: "nine", 10: "ten", 11: "eleven", 12: "twelve", 13: "thirteen", 14: "fourteen", 15: "fifteen"}
    | {16: "sixteen", 17: "seventeen", 18: "eighteen", 19: "nineteen", 20: "twenty", 30: "thirty", 40: "forty"}
    | {50: "fifty", 60: "sixty", 70: "seventy", 80: "eighty", 90: "ninety"},
    Word.QUARTERS: {1: "quarter, ¼", 2: "half, ½", 3: "three quarters, ¾"},
    Word.AND_A_HALF: "and a half, and half, ½",
    Word.UNIT: {
        1: "s, sec(s), second(s)",
        Unit.MINUTE: "m, min(s), minute(s)",
        Unit.HOUR: "h, hr(s), hour(s)",
        Unit.DAY: "d, day(s)",
        Unit.WEEK: "w, wk(s), week(s)",
        2 * Unit.WEEK: "fortnight(s)",
        Unit.MONTH: "mo(s), mth(s), month(s)",
        Unit.YEAR: "y, yr(s), year(s)",
    },
    Word.NOW: "now, right now",
    Word.TIME: {12 * 60: "noon, midday", 24 * 60: "midnight, end of day, end of the day"},
    Word.OCLOCK: "o clock, oclock, h, hr(s)",
    Word.PAST: "past",
    Word.PART: {
        Part.MORNING: "morning, in the morning, this morning",
        Part.AFTERNOON: "afternoon, in the afternoon, this afternoon",
        Part.EVENING: "evening, in the evening, this evening, tonight",
        Part.NIGHT: "night, at night, midnight",
        Part.AM: "am, a m, a",
        Part.PM: "pm, p m, p, noon",
    },
    Word.ALL_DAY: "all day, whole day, around the clock, round the clock, always, 24/7",
    Word.CLOSED: "closed, off, day off, days off, shut, holiday(s), vacation, not working",
    Word.BREAK: "lunch, break, lunch break, lunchtime, break for lunch, closed for lunch",
    Word.DAYS_AHEAD: {-1: "yesterday", 0: "today, rest of today, rest of the day", 1: "tomorrow, tmrw, tmr, tomorow"}
    | {2: "day after tomorrow"},
    Word.WEEKS_AHEAD: {-1: "last", 0: "this, coming, this coming", 1: "next"},
    Word.WEEKDAY: {0: "mondays", 1: "tues(days)", 2: "weds, wednesdays", 3: "thur(s|sdays)", 4: "fridays"}
    | {5: "saturdays", 6: "sundays"},
    Word.WEEKDAYS: {
        DAILY: "daily, every day, everyday, each day, all week, 7 days a week, seven days a week, no days off",
        WORKDAYS: "weekday(s), week days, workday(s), working days, m - f",
        WEEKEND: "weekend(s)",
    },
    Word.MONTH: {9: "sept"},
    Word.ORDINAL: "st, nd, rd, th",
}

NEXT_HOUR = {1: "второго", 2: "третьего", 3: "четвертого", 4: "пятого", 5: "шестого", 6: "седьмого", 7: "восьмого"}
NEXT_HOUR |= {8: "девятого", 9: "десятого", 10: "одиннадцатого", 11: "двенадцатого", 12: "первого"}
"""Russian names the hour that is under way: `полшестого` is 5:30."""

_RUSSIAN: Table = {
    Word.FILLER: "на, за, мы, я, работа(ем|ю|ет), открыт(о|ы), режим работы, часы работы, время работы, график, "
    "график работы, кажд(ый|ую|ое|ые), только, примерно, около, пожалуйста, включительно, весь, всю, вперед, "
    "без перерыв(а|ов), без обеда, без перерыва на обед, часы работы могут отличаться, до визита, до начала",
    Word.AND: "и, а, а также",
    Word.AT: "в, во, по, к",
    Word.FROM: "с, со, от, после, начиная с, начиная со",
    Word.TO: "до, по",
    Word.BETWEEN: "между",
    Word.IN: "через",
    Word.EXCEPT: "кроме, исключая, за исключением",
    Word.YES: "да, ага, угу, ок, окей, верно, все верно, правильно, все правильно, все так, точно, хорошо",
    Word.NO: "нет, не, неа, неверно, не верно, неправильно, не правильно, не так, не то, не совсем, не надо, не нужно, "
    "ошибка, изменить, поменять, никогда, выкл, выключ(ено|ить), отключить",
    Word.NUMBER: {0: "ноль", 1: "один, одн(а|у|и|ого)", 2: "два, две, двух, двое, пар(а|у)", 3: "три, трех, трое"}
    | {4: "четыре(х)", 5: "пят(ь|и)", 6: "шест(ь|и)", 7: "сем(ь|и)", 8: "восемь, восьми", 9: "девят(ь|и)"}
    | {10: "десят(ь|и)", 11: "одиннадцат(ь|и)", 12: "двенадцат(ь|и)", 13: "тринадцат(ь|и)", 14: "четырнадцат(ь|и)"}
    | {15: "пятнадцат(ь|и)", 16: "шестнадцат(ь|и)", 17: "семнадцат(ь|и)", 18: "восемнадцат(ь|и)"}
    | {19: "девятнадцат(ь|и)", 20: "двадцат(ь|и)", 30: "тридцат(ь|и)", 40: "сорок", 50: "пятьдесят"}
    | {60: "шестьдесят", 70: "семьдесят", 80: "восемьдесят", 90: "девяносто"},
    Word.QUARTERS: {1: "четверть", 2: "пол, пол -", 3: "три четверти", 6: "полтор(а|ы)"},
    Word.AND_A_HALF: "с половиной",
    Word.ROUGHLY: "минут(ы|ок), часа, часов, часика, дня, дней, недели, недель, месяца, месяцев",
    Word.UNIT: {
        1: "с, сек, секунд(а|у|ы)",
        Unit.MINUTE: "м, мин, минут(а|у|ы|ок)",
        Unit.HOUR // 2: "полчас(а|ика)",
        Unit.HOUR: "ч, час(а|ов|ик|ика)",
        Unit.DAY: "д, день, дн(я|ей), сут(ки|ок), накануне",
        Unit.WEEK: "н, нед, недел(я|ю|и|ь|е)",
        Unit.MONTH: "мес, месяц(а|ев|е)",
        6 * Unit.MONTH: "полгода",
        Unit.YEAR: "год(а), лет",
    },
    Word.NOW: "сейчас, прямо сейчас",
    Word.TIME: {60: "час(а|у)", 12 * 60: "полдень, полудня", 13 * 60: "обеда"}
    | {24 * 60: "полноч(ь|и), полуночи, конца дня"}
    | {hour * 60 + 15: f"четверт(ь|и) {name}" for hour, name in NEXT_HOUR.items()}
    | {
        hour * 60 + 30: f"пол{name}, пол {name}, пол - {name}, половин(а|е|у|ы) {name}"
        for hour, name in NEXT_HOUR.items()
    },
    Word.OCLOCK: "ч, час(а|ов|ам)",
    Word.PART: {
        Part.MORNING: "утр(о|а|ом)",
        Part.AFTERNOON: "дня, днем",
        Part.EVENING: "вечер(а|ом)",
        Part.NIGHT: "ноч(ь|и|ью)",
    },
    Word.ALL_DAY: "круглосуточно, круглые сутки, весь день, целый день, всегда",
    Word.CLOSED: "вых(одной|одные), выходной день, выходные дни, закрыт(о|ы), не работа(ем|ю|ет), отпуск, "
    "нерабоч(ий|ие), нерабочий день, нерабочие дни",
    Word.BREAK: "обед, перерыв, перерыв на обед, обеденный перерыв, с перерывом, с перерывом на обед, с обедом",
    Word.DAYS_AHEAD: {-2: "позавчера", -1: "вчера", 0: "сегодня, сегодняшнего дня", 1: "завтра, завтрашнего дня"}
    | {2: "послезавтра"},
    Word.WEEKS_AHEAD: {
        -1: "прошл(ый|ая|ое|ую|ой|ого|ые)",
        0: "эт(от|а|о|у|ой|ого|и|их), ближайш(ий|ая|ее|ую|ие)",
        1: "след, следующ(ий|ая|ее|ую|ей|его|ие|их)",
    },
    Word.WEEKDAY: {0: "пон, пнд, понедельник(а|ам|и|ов)", 1: "втр, вторник(а|ам|и|ов)", 2: "сред(у|ы|ам)"}
    | {3: "чтв, четверг(а|ам|и|ов)", 4: "птн, пятниц(у|ы|ам)", 5: "суб(боту|боты|ботам|бот)"}
    | {6: "вск, вос(кр), воскресень(я|ям), воскресений"},
    Word.WEEKDAYS: {
        DAILY: "ежедневно, каждый день, все дни, без выходных, без перерыв(а|ов) и выходных, без обеда и выходных, "
        "7 дней в неделю",
        WORKDAYS: "будн(и|ям|ях|ей), будние дни, будним дням, рабочие дни, рабочим дням",
        WEEKEND: "выходн(ые|ым|ых), выходные дни, выходным дням",
    },
    Word.ORDINAL: "го, е, ое, - го, - е, - ое, числ(а|о)",
    Word.YEAR: "г, год(а)",
}

LANGUAGES = {"en": _ENGLISH, "ru": _RUSSIAN}
_MARKS = {Word.COMMA: ",", Word.STOP: ";\n|", Word.DASH: "-", Word.TO: "-", Word.AND: "&+/", Word.AT: "@"}


def spellings() -> Iterator[tuple[str, Enum, int]]:
    """Every spelling in every language, with one of its meanings and that meaning's number."""
    for word, marks in _MARKS.items():
        yield from ((mark, word, 0) for mark in marks)
    for language, table in LANGUAGES.items():
        yield from _calendar_names(Locale(language))
        yield from spellings_in(table)


def spellings_in(table: Table) -> Iterator[tuple[str, Enum, int]]:
    for word, row in table.items():
        for number, listed in row.items() if isinstance(row, dict) else [(0, row)]:
            yield from ((spelling, word, number) for spelling in _with_endings(listed))


def _with_endings(listed: str) -> Iterator[str]:
    for spelling in listed.split(", "):
        stem, *rest = re.split("[()]", spelling)
        endings, tail = rest or ("", "")
        yield from (stem + ending + tail for ending in {"", *endings.split("|")})


def _calendar_names(locale: Locale) -> Iterator[tuple[str, Word, int]]:
    for context in ("format", "stand-alone"):
        for width in ("wide", "abbreviated", "short"):
            yield from ((name, Word.WEEKDAY, number) for number, name in locale.days[context][width].items())
        for width in ("wide", "abbreviated"):
            for number, name in locale.months[context][width].items():
                yield from ((name, Word.MONTH, number), (name[:3], Word.MONTH, number), (name[:4], Word.MONTH, number))
