"""The words of a message, beyond those of `core.parsing.vocabulary`, and written as they are there.

The longest phrase wins, so a phrase under `PLAIN` hides the words in it: `good morning` is no time.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache

from core.parsing.tokens import Lexicon
from core.parsing.vocabulary import NEXT_HOUR, WEEKEND, WORKDAYS, Part, Table, Word, spellings, spellings_in


class Cue(Enum):
    """What a word can mean in a message."""

    PLAIN = auto()
    """Known, and so neither a name, a typo nor what a number counts."""
    COUNTED = auto()
    """The number before it is no time: `2 people`."""
    ONTO = auto()
    """The `for` of `for 3`, and the `to` of `move it to friday`."""
    ON_THE = auto()
    OR = auto()
    NTH = auto()
    """An ordinal in words."""
    SPAN = auto()
    """A part of the day, as `hours` packs it."""
    AROUND = auto()
    AFTER = auto()
    BEFORE = auto()
    LATEST = auto()
    """Like `BEFORE`, with the time itself."""
    BY = auto()
    ONWARDS = auto()
    """After a time: `or later`."""
    AT_MOST = auto()
    """After a time: `or earlier`."""
    SHORT_OF = auto()
    """The `без` of `без пяти шесть`."""
    THIRD = auto()
    """The start, middle or end of a week or a month, as 0, 1 or 2."""
    WEEK_OF = auto()
    """Before a day, that day's week."""
    NTH_WEEK = auto()
    """Of a month. The first is 0, and the last is -1."""
    REST = auto()
    """`later` this week."""
    AFTER_NEXT = auto()
    EVERY = auto()
    SOON = auto()
    ANY = auto()
    YES = auto()
    """Asks for a time, or agrees to one."""
    NO = auto()
    NOT = auto()
    CANNOT = auto()
    EXCEPT = auto()
    INSTEAD = auto()
    BUT = auto()
    RATHER = auto()
    """Takes back what was just said."""
    TOLD = auto()
    """The times near it are news, and no wish: `see you tomorrow`."""
    VISIT = auto()
    BOOK = auto()
    AGAIN = auto()
    MOVE = auto()
    CANCEL = auto()
    PRICE = auto()
    WHERE = auto()
    HOURS = auto()


def hours(start: int, end: int) -> int:
    return start * 100 + end


PARTS = {Part.MORNING: hours(0, 12), Part.AFTERNOON: hours(12, 17), Part.EVENING: hours(17, 24)}
PARTS |= {Part.NIGHT: hours(18, 24), Part.AM: hours(0, 12), Part.PM: hours(12, 24)}


def _nth(stems: str, endings: tuple[str, ...] = ("",)) -> dict[int, str]:
    numbered = zip([*range(1, 21), 30], stems.split(), strict=True)
    return {number: ", ".join(stem + ending for ending in endings) for number, stem in numbered}


_CHANGED = "it, that, me, my appointment, my appt, my booking, my time, my slot, the appointment, the time, the day, "
_CHANGED += "the date, the booking"
"""What makes `change` a move, which `change my colour` is not."""

_ENGLISH: Table = {
    Word.FILLER: "a, an, the, of, on, my, just, only, very, really, sharp, exactly, say, like, sometime, some time",
    Word.AT: "at, in, on the, over, during, @",
    Word.AND: "and, or, nor, or else, and / or, or maybe, or even, otherwise",
    Word.FROM: "from, start(ing), starting at, starting from, not before, no earlier than, not earlier than, "
    "no sooner than, not until, not till, nothing before",
    Word.TO: "to, till, til, until, untill, through, thru, up to",
    Word.OCLOCK: "o clock, oclock",
    Word.PAST: "after",
    Word.PART: {
        Part.MORNING: "mornings, morn, in the mornings, one morning",
        Part.AFTERNOON: "afternoons, arvo, aft, daytime, during the day, in the afternoons, one afternoon, this arvo",
        Part.EVENING: "evenings, eve(s), in the evenings, tonite, this eve, one evening",
        Part.NIGHT: "nights, nite",
    },
    Word.DAYS_AHEAD: {
        0: "tonight, tonite, this morning, this afternoon, this evening, 2day, tdy, todays, right now, "
        "this eve, this arvo",
        1: "tmrw, tmw, tmrow, tomo, tomoz, tomm, tomor(o), tommorow, 2moro, 2morrow, 2mrw, tomorrows",
        2: "day after tmrw, day after tmr, overmorrow",
    },
    Word.WEEKS_AHEAD: {0: "upcoming, current", 1: "nxt, following"},
    Word.WEEKDAY: {2: "wensday, wendsday, wednes", 3: "thusday, thrus"},
    Word.WEEKDAYS: {WORKDAYS: "during the week, weeknight(s)", WEEKEND: "wknd, wkend, week end, week - end"},
    Cue.NTH: _nth(
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
        "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth"
    ),
    Cue.PLAIN: "i, i m, i am, i d, im, me, we, you, u, it, is, are, be, do, if, that, with, will, time, there, then, "
    "s, hi, hey, hello, thanks, thank, thx, sorry, new, full, later, sundae, may be, 24/7, "
    "good morning, good afternoon, good evening, good night, nice weekend, good weekend, great weekend, "
    "lovely weekend, nice evening, good day, that night, if not, why not, not sure, don t know, dont know, "
    "don t mind, dont mind, doesn t matter, no problem, no worries, no rush, can t wait, cant wait, or not, "
    "isn t there, don t you, if you re not busy, not too, one more, this one, that one, my number, in mind, "
    "changed my mind, change my mind, change of plan(s), how much time, how much longer, email address, "
    "i sat, the sun, was wondering, was hoping, was thinking, were hoping, were wondering",
    Cue.COUNTED: "people, person(s), ppl, pax, guest(s), kid(s), child(ren), adult(s), friend(s), girls, ladies, us, "
    "of us, times, visit(s), session(s), floor, street, avenue, ave, road, birthday, anniversary, "
    "dollar(s), pound(s), euro(s), bucks, quid, usd, eur, percent, %, $, £, €, star(s), nail(s), attempt, try",
    Cue.ONTO: "for, to, till, until",
    Cue.ON_THE: "on the",
    Cue.OR: "or, or maybe",
    Cue.SPAN: {
        hours(0, 11): "first thing, first thing in the morning, early morning, early in the morning",
        hours(0, 12): "early, as early as possible, first half of the day",
        hours(0, 24): "all day",
        hours(9, 12): "mid morning, mid - morning, midmorning",
        hours(10, 12): "late morning",
        hours(12, 14): "lunchtime, lunch time, lunch break, middle of the day",
        hours(12, 15): "early afternoon",
        hours(13, 24): "after lunch, after noon, second half of the day, later in the day",
        hours(14, 16): "mid afternoon, mid - afternoon",
        hours(15, 18): "late afternoon, late in the afternoon",
        hours(15, 24): "after school",
        hours(17, 19): "early evening",
        hours(17, 24): "end of the day, end of day",
        hours(18, 24): "after work",
        hours(19, 24): "late evening, late in the evening",
    },
    Word.TIME: {12 * 60: "lunch"},
    Cue.AROUND: "around, about, approx(imately), roughly, near, close to, ish, - ish, or so",
    Cue.AFTER: "after, later than, past, get off at, get off work at, finish work at, i finish at, "
    "after i finish work at, after i get off at",
    Cue.BEFORE: "before, b4, earlier than, prior to",
    Cue.LATEST: "no later than, not later than, not after, nothing after, done by, finish(ed) by, out by",
    Cue.BY: "by",
    Cue.ONWARDS: "onward(s), or later, and later, or after, at the earliest, +",
    Cue.AT_MOST: "or earlier, or before, at the latest, latest",
    Cue.THIRD: {0: "early, start, beginning", 1: "mid, mid -, middle", 2: "end, late"},
    Cue.WEEK_OF: "week of, week commencing, week beginning, week starting, w / c",
    Cue.NTH_WEEK: {0: "first week of, first week in", 1: "second week of", 2: "third week of", -1: "last week of"},
    Cue.REST: "later",
    Cue.AFTER_NEXT: "after next",
    Cue.EVERY: "every, each, any, mondays, tuesdays, wednesdays, thursdays, fridays, saturdays, sundays, weekends",
    Cue.SOON: "asap, as soon as possible, as soon as you can, soonest, earliest available, first available, "
    "next available, earliest slot, earliest appointment, urgently",
    Cue.ANY: "any, anything, anytime, any time, any day, whenever, every day, other day, another day",
    Cue.YES: "?, can, could, may i, may we, want, wanna, need, would, d like, prefer, let s, lets, how about, "
    "what about, maybe, perhaps, please, pls, plz, ok, okay, fine, good, great, better, best, works, work, suit(s), "
    "free, available, possible, able, instead, make it, try, yes, slot(s), opening(s), availability, anything",
    Cue.NO: "no, nope, nah",
    Cue.NOT: "not, never, neither, don t, dont, doesn t, doesnt, isn t, isnt, aren t, didn t, wouldn t, no need",
    Cue.CANNOT: "can t, cant, cannot, can not, couldn t, won t, wont, unable, unavailable, impossible, busy, away, "
    "no good, is out, is bad, i work, i m working, i am working, im working, at work, have work, on holiday, "
    "on vacation, out of town, tied up, sick, have plans, have a meeting, no longer, "
    "don t think i can, dont think i can, not sure i can, doubt i can, no way, full for me, hard for me",
    Cue.EXCEPT: "except, excluding, apart from, other than, besides, avoid, anything but, any day but, "
    "any time but, anytime but, anyone but, any day but not, any time but not, anytime but not",
    Cue.INSTEAD: "instead of, rather than",
    Cue.BUT: "but, so, though, however, because, as, since",
    Cue.RATHER: "i mean(t), actually, oops, no wait, scratch that, let s, lets, how about, what about",
    Cue.TOLD: "see you, see u, see ya, thanks for, thank you for, was, were, came, paid, sent, ago, running late, "
    "be late, m late, am late, minutes late, min(s) late, on my way, be there, i left, call me, call you, "
    "ll call, will call, ll pay, will pay, let you know, have an appointment, have a booking, m booked, am booked, "
    "already booked, confirm(ed|ing), still on, what time is my, when is my, "
    "have a nice, have a good, have a great, have a lovely, have a wonderful, enjoy your",
    Cue.VISIT: "appointment, appt, booking, reservation, s",
    Cue.BOOK: "book, schedule, reserve, sign up, sign me up, fit me in, squeeze me in, an appointment, an appt, "
    "a booking, a reservation, a slot, come in",
    Cue.AGAIN: "same as last time, same as before, same as usual, same as always, same again, the usual, my usual, "
    "as usual, like last time, as last time, same thing, book again, rebook",
    Cue.MOVE: "move, moving, reschedul(e|ing), re - schedule, reshedule, rearrange, postpone, push, shift, "
    + ", ".join(f"{verb} {what}" for verb in ("change", "switch", "swap") for what in _CHANGED.split(", ")),
    Cue.CANCEL: "cancel(l|ling|ing), cancle, cansel, cancell, call off",
    Cue.PRICE: "how much, price(s), pricing, pricelist, cost(s), you charge, rates, fee(s)",
    Cue.WHERE: "where are you, where r u, where are u, where you are, where is the salon, where is the studio, "
    "where is it, where is your, address, located, location, directions, get to you, get there, find you",
    Cue.HOURS: "you open, u open, you close(d), u close, opening hours, opening times, your hours, working hours, "
    "business hours, closing time, open until, open till, salon open, still open",
}

_RUSSIAN: Table = {
    Word.FILLER: "бы, же, ли, ну, уже, еще, только, очень, ровно, мою, свою",
    Word.AT: "в, во, к, ко, на, по",
    Word.AND: "и, или, либо, ни, а также, ну или",
    Word.FROM: "с, со, от, начиная с, начиная со, не раньше, не ранее, не раньше чем",
    Word.TO: "до, по",
    Word.NUMBER: {2: "двум", 3: "трем", 4: "четырем"},
    Word.QUARTERS: {1: "четверти", 2: "половин(а|е|у|ы)"},
    Word.TIME: {hour * 60 + 15: f"начале {name}, начало {name}" for hour, name in NEXT_HOUR.items()},
    Word.OCLOCK: "часиков, часикам",
    Word.PART: {
        Part.MORNING: "утрам, утречком, с утра, утренн(ее|ие)",
        Part.AFTERNOON: "дневное",
        Part.EVENING: "вечерам, вечерком, вечерн(ее|ие)",
    },
    Word.DAYS_AHEAD: {
        0: "сег, седня, сення, сегодняшн(ий|юю|ее|яя), прямо сейчас",
        1: "завтр, завтрашн(ий|юю|ее|яя)",
        2: "после завтра, после - завтра",
    },
    Word.WEEKS_AHEAD: {0: "этом, текущ(ей|ем), ближайш(ей|их)", 1: "сл, следущ(ей|ую|ий), следующем, будущей, той"},
    Word.WEEKDAY: {0: "понед, понедельнику", 1: "втор, вторнику", 2: "сред(е|ам)", 3: "чет(в), четвергу"}
    | {4: "пят(н), пятнице", 5: "субб, субботе", 6: "воскрес, воскресенью"},
    Word.WEEKDAYS: {WORKDAYS: "будний день, будние, в рабочий день", WEEKEND: "вых, выхи"},
    Word.MONTH: dict(
        enumerate(["январе", "феврале", "марте", "апреле", "мае", "июне", "июле", "августе", "сентябре"], 1)
    )
    | {10: "октябре", 11: "ноябре", 12: "декабре"},
    Word.ORDINAL: "ого, - ого",
    Cue.NTH: _nth(
        "перв втор треть четверт пят шест седьм восьм девят десят одиннадцат двенадцат тринадцат четырнадцат "
        "пятнадцат шестнадцат семнадцат восемнадцат девятнадцат двадцат тридцат",
        ("ого", "ое", "его", "е"),
    ),
    Cue.PLAIN: "я, мы, вы, вас, вам, мне, меня, нас, у, для, если, то, что, как, время, будет, привет, здравствуйте, "
    "спасибо, подскажите, среди, завтрак, четверо, доброе утро, доброго утра, утро доброе, добрый вечер, "
    "доброго вечера, вечер добрый, добрый день, доброго дня, доброй ночи, хорошего вечера, хорошего дня, "
    "хороших выходных, до завтра, не подскажете, не знаю, не важно, не против, не проблема, если не, "
    "если нет, или нет, не сложно, не трудно, не занято, электронный адрес, с 8 марта, с 23 февраля",
    Cue.COUNTED: "человек(а), чел, персон(ы), гост(я|ей), дет(ей|ям), ребенка, раз(а), этаж(е), кабинет(е), "
    "р, руб(ля|лей), ₽, тыс(яч|ячи), процент(а|ов), ногт(я|ей), сеанс(а|ов), класс(е), дом(е), подъезд(е), мест(а)",
    Cue.ONTO: "на",
    Cue.OR: "или, либо",
    Cue.SPAN: {
        hours(0, 11): "рано утром, с самого утра, раннее утро",
        hours(0, 12): "пораньше, до работы",
        hours(0, 13): "первой половине, первой половине дня, первая половина дня, первую половину дня",
        hours(0, 24): "весь день, целый день",
        hours(11, 14): "ближе к обеду, к обеду",
        hours(12, 14): "обед, обеденное время, обеденный перерыв, середине дня",
        hours(13, 24): "второй половине, второй половине дня, вторая половина дня, вторую половину дня",
        hours(16, 19): "ближе к вечеру, к вечеру, под вечер",
        hours(17, 24): "попозже, конце дня, конец дня",
        hours(18, 24): "после работы",
        hours(19, 24): "поздно вечером",
    },
    Cue.AROUND: "около, примерно, приблизительно, районе, где - то, где то, ближе к, часов в, часа в, часиков в, "
    "часика в, часов на, часа на, часиков на, часам к, часикам к, плюс минус",
    Cue.AFTER: "после, позже, позднее, часов после, часов с, заканчиваю в, освобожусь в, освобождаюсь в",
    Cue.BEFORE: "до, раньше, часов до",
    Cue.LATEST: "не позже, не позднее, не позже чем, максимум, крайний срок",
    Cue.ONWARDS: "или позже, и позже, и позднее, и дальше",
    Cue.AT_MOST: "или раньше, и раньше",
    Cue.SHORT_OF: "без",
    Cue.NTH_WEEK: {0: "первой неделе", 1: "второй неделе", 2: "третьей неделе", -1: "последней неделе"},
    Cue.THIRD: {0: "начал(е|о)", 1: "середин(е|у|а)", 2: "конце, конца, конец, ближе к концу"},
    Cue.EVERY: "кажд(ый|ую|ое|ые), люб(ой|ую|ое|ые), понедельникам, вторникам, средам, четвергам, пятницам, "
    "субботам, воскресеньям, выходным",
    Cue.SOON: "как можно скорее, как можно быстрее, как можно раньше, срочно, поскорее, ближайшее время, "
    "ближайшее окно, ближайшее окошко, ближайшее свободное, ближайшие дни, на днях",
    Cue.ANY: "люб(ой|ую|ое|ые), когда угодно, другой день",
    Cue.YES: "можно, мож(ет|ем|ете), могу, смогу, сможете, хочу, хот(им|ела|ел|елось), нуж(но|ен|на), надо, "
    "давай(те), лучше, удобн(о|ее), подход(ит|ят), подойдет, устро(ит), получится, выйдет, есть, свободн(о|а), "
    "свободен, пожалуйста, пжл, пж, плиз, тогда, да, ок, не могли, нет ли, не найдется, не будет ли, нельзя ли, "
    "окошк(о|а|и), окошек, окн(о|а), нет мест(а), нет окош(ка|ек), нет окна, нет свободн(ого|ых), нет записи",
    Cue.NO: "нет, неа",
    Cue.NOT: "не, ни",
    Cue.CANNOT: "не могу, не смогу, не можем, не сможем, немогу, несмогу, не получ(ится|ается), не выйдет, "
    "не выходит, не успе(ю|ваю|ем), не приду, не придем, не подходит, не подойдет, никак, неудобно, нельзя, "
    "занят(а|ы), работаю, на работе, отпуске, командировке, уезжаю, уеду, в отъезде, болею, заболел(а), "
    "нет времени, нет возможности, не вариант, отпадает, вряд ли, врядли, не уверен(а) что, не думаю что",
    Cue.EXCEPT: "кроме, кроме как, исключая, за исключением, помимо",
    Cue.INSTEAD: "вместо",
    Cue.BUT: "а, но, зато, поэтому, так что, потому что",
    Cue.RATHER: "ой, точнее, вернее, то есть, давай(те)",
    Cue.TOLD: "до встречи, увидимся, спасибо за, был(а|и), назад, опазд(ываю|ываем), опозда(ю|ем), задерж(усь|иваюсь), "
    "буду через, еду, оплат(ил|ила), оплачу, перевел(а), переведу, позвон(ю|ите), перезвон(ю|ите), напишу, "
    "записан(а|ы), у меня запись, подтвержда(ю), в силе, поздравля(ю|ем), забыл(а), "
    "оставил(а), буду в, во сколько у меня, когда у меня, хорошего, хороших, приятного, приятных",
    Cue.VISIT: "запис(ь|и), визит",
    Cue.BOOK: "запис(аться|ать|атся), запиш(ите|и|ете|усь), забронир(овать|уйте), попасть",
    Cue.AGAIN: "как в прошлый раз, как в тот раз, как обычно, как всегда, то же самое, тоже самое, как раньше, "
    "что и в прошлый раз, повтор(ить|ите)",
    Cue.MOVE: "перен(ести|есите|еси|есем|ос|осим|осите|осить), перезапи(сать|саться|шите), сдвин(уть|ьте|ем), "
    "передвин(уть|ьте), поменя(ть|йте) время, поменя(ть|йте) запись, поменя(ть|йте) день, "
    "измен(ить|ите) время, измен(ить|ите) запись, поменя(ть|йте) дату, измен(ить|ите) дату",
    Cue.CANCEL: "отмен(а|у|и|ить|ите|яю|яем|яйте|ять), отказ(аться|ываюсь), снимите запись, удалите запись",
    Cue.PRICE: "сколько сто(ит|ят), скок(а) стоит, будет стоить, сколько у вас стоит, почем, цен(а|ы|у|е|ам|ник), "
    "стоимост(ь|и), прайс, расценки, сколько берете",
    Cue.WHERE: "где вы, вы где, где наход(ится|итесь), находитесь, адрес(у), добраться, доехать, как пройти, "
    "как проехать, вас найти",
    Cue.HOURS: "работаете, до скольки, до скольких, со скольки, часы работы, режим работы, график, время работы, "
    "открыва(етесь), закрыва(етесь), открыты",
}

_NOT_SHARED = {Word.FILLER, Word.YES, Word.NO, Word.NOW, Word.EXCEPT, Word.ALL_DAY, Word.CLOSED, Word.BREAK}
_OWN = {Word.AT, Word.AND, Word.FROM, Word.TO}
"""A message tells apart what a field need not, such as `from` and `after`. Only their marks are shared."""
_MISLEADING: dict[Enum, set[str]] = {
    Word.WEEKDAY: {"mo", "we", "th", "su", "sa", "tu"},
    Word.UNIT: {"s", "d", "w", "y", "с", "д", "н", "second", "накануне"},
    Word.WEEKS_AHEAD: {"coming", "это"},
}
"""Spellings that in a sentence are more often other words."""

NICKNAMES = {"mani": "manicure", "pedi": "pedicure", "trim": "haircut", "маник": "маникюр"}
NICKNAMES |= dict.fromkeys(["подстричься", "постричься", "подстричь", "постричь"], "стрижка")
NICKNAMES |= dict.fromkeys(["покраситься", "покрасить", "покраску"], "окрашивание")
"""What people call common services."""


def _spellings() -> Iterator[tuple[str, Enum, int]]:
    for spelling, word, number in spellings():
        is_own = word in _OWN and spelling[0].isalpha()
        if not is_own and word not in _NOT_SHARED and spelling.lower() not in _MISLEADING.get(word, ()):
            yield spelling, word, number
    for table in (_ENGLISH, _RUSSIAN):
        yield from spellings_in(table)


@cache
def lexicon() -> Lexicon:
    return Lexicon(_spellings(), marks="?")
