"""The words of a message, beyond those of `core.parsing.vocabulary`, and written as they are there.

The longest phrase wins, so a phrase under `PLAIN` hides the words in it: `good morning` is no time.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache

from core.parsing.tokens import Lexicon
from core.parsing.vocabulary import (
    NEXT_HOUR,
    WEEKEND,
    WORKDAYS,
    Meaning,
    Part,
    Table,
    Unit,
    Word,
    spellings,
    spellings_in,
)


class Cue(Meaning):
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
    BEFORE_HOUR = auto()
    """The bare number after it is an hour: `make it 4`."""
    AFTER_HOUR = auto()
    """The bare number before it is an hour: `4 works`."""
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
    WITHIN = auto()
    """Before a length of time, the days from today to its end."""
    ANY = auto()
    YES = auto()
    """Asks for a time, or agrees to one."""
    AGREED = auto()
    """A `YES` that may go with anything, and so does not ask by itself."""
    QUESTION = auto()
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
    CHANGE = auto()
    """A move if a visit or its time follows, which `change my colour` is not."""
    CANCEL = auto()
    DROP = auto()
    """A cancellation if a visit follows."""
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
        Part.MORNING: "mornings, morn, in the mornings, one morning, mornin, forenoon",
        Part.AFTERNOON: "afternoons, arvo, aft, daytime, during the day, in the afternoons, one afternoon, this arvo",
        Part.EVENING: "evenings, eve(s), in the evenings, tonite, this eve, one evening, 2nite, 2night, tonigh, "
        "evenin, evng",
        Part.NIGHT: "nights, nite",
    },
    Word.DAYS_AHEAD: {
        0: "tonight, tonite, this morning, this afternoon, this evening, 2day, tdy, todays, this eve, this arvo, "
        "2nite, 2night, tonigh, toady, todya, tody, tday",
        1: "tmrw, tmw, tmrow, tomo, tomoz, tomm, tomor(o), tommorow, 2moro, 2morrow, 2mrw, tomorrows, tmoro, tmrrw, "
        "tomoro(w), 2mro, 2morow, 2moz, tomrw",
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
    "s, hi, hey, hello, thanks, thank, thx, sorry, new, full, later, sundae, may be, 24/7, good morning, "
    "good afternoon, good evening, good night, nice weekend, good weekend, great weekend, lovely weekend, "
    "nice evening, good day, that night, if not, why not, not sure, don t know, dont know, don t mind, dont mind, "
    "doesn t matter, no problem, no worries, no rush, can t wait, cant wait, or not, isn t there, don t you, "
    "if you re not busy, not too, one more, this one, that one, my number, in mind, changed my mind, change my mind, "
    "change of plan(s), how much time, how much longer, email address, i sat, the sun, was wondering, was hoping, "
    "was thinking, were hoping, were wondering, come, pop, get, have, has, got, your, ur, for me, hiya, heya, cheers, "
    "ta, ty, oh, um, well, hope, all, him, her, he, she, they, them, what, which, should be, sounds, think, guess, "
    "either, whichever, too, also, date, ll, ve, re, done, go, i have to, we have to, anythin, smth, something, "
    "somewhere, mistake, wait, hmm, preferred, be happy, after all, as well, who, working, anyone, anybody, someone, "
    "left, still, open, taken, not late, not too late, not too early, right, alright, mum, son, daughter, message(s), "
    "passage, visiting, clinic, salon, doctor, dentist, stylist, therapist, place, r, uh, negative, whether, find, "
    "see, know, tell, said, same time, at the same time",
    Cue.COUNTED: "people, person(s), ppl, pax, guest(s), kid(s), child(ren), adult(s), friend(s), girls, ladies, us, "
    "of us, times, visit(s), session(s), floor, street, avenue, ave, road, birthday, anniversary, "
    "dollar(s), pound(s), euro(s), bucks, quid, usd, eur, percent, %, $, £, €, star(s), nail(s), attempt, try",
    Cue.ONTO: "for, to, till, until",
    Cue.ON_THE: "on the",
    Cue.OR: "or, or maybe",
    Cue.SPAN: {
        hours(0, 11): "first thing, first thing in the morning, early morning, early in the morning, when you open, "
        "at opening, first appt, first slot, first appointment of the day",
        hours(0, 12): "early, as early as possible, first half of the day, before work, before school, "
        "earliest you have",
        hours(0, 24): "all day",
        hours(9, 12): "mid morning, mid - morning, midmorning",
        hours(10, 12): "late morning",
        hours(12, 14): "lunchtime, lunch time, lunch break, middle of the day, lunch hour, over lunch, during lunch, "
        "at lunch, around lunch",
        hours(12, 15): "early afternoon",
        hours(13, 24): "after lunch, after noon, second half of the day, later in the day",
        hours(14, 16): "mid afternoon, mid - afternoon",
        hours(15, 18): "late afternoon, late in the afternoon",
        hours(15, 24): "after school",
        hours(17, 19): "early evening",
        hours(17, 24): "end of the day, end of day, last appointment, last slot, latest slot, latest appointment, "
        "last thing, as late as possible",
        hours(18, 24): "after work",
        hours(19, 24): "late evening, late in the evening, before closing, before you close",
        hours(11, 13): "noonish",
    },
    Word.TIME: {12 * 60: "lunch"},
    Cue.AROUND: "around, about, approx(imately), roughly, near, close to, ish, - ish, or so, round, abt, arnd, circa, "
    "towards",
    Cue.AFTER: "after, later than, past, get off at, get off work at, finish work at, i finish at, "
    "after i finish work at, after i get off at",
    Cue.BEFORE: "before, b4, earlier than, prior to, between now and, from now until, from now till",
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
    "next available, earliest slot, earliest appointment, urgently, sooner the better, soon as poss, as soon as poss, "
    "earliest possible, first opening, next opening",
    Cue.ANY: "any, anything, anytime, any time, any day, whenever, every day, other day, another day",
    Cue.YES: "?, can, could, may i, may we, want, wanna, need, would, d like, prefer, let s, lets, how about, "
    "what about, maybe, perhaps, please, pls, plz, ok, okay, fine, good, great, better, best, works, work, suit(s), "
    "free, available, possible, able, instead, make it, try, yes, slot(s), opening(s), availability, anything, "
    "to be there, can be there, could be there, can to get there, see me, take me, space(s), spot(s), chance, hoping, "
    "looking for, love to, yeah, yep, sure, perfect, ideal(ly), preferably, convenient, go with, go for, take, set, "
    "put me, make that, can do, could do, let s do, lets do, would work, is fine, is good, is ok, would be, is better, "
    "do you have, do u have, have you got, poss, get me in, wan t, wish, have time, i have time, day off, i m off, "
    "im off, interested, should be, should work, will do, how s, hows, like to, i d like, id like, require, arrange, "
    "check, can i have, could i have, may i have, can we have, could we have, ll have, cancellations, "
    "any cancellation, pref, put me down, needed, wanted, plan on, plan to, planning, rather, gap(s), luck, hope to, "
    "shoot for, comfortable, rather it were, rather it was",
    Cue.NO: "no, nope, nah",
    Cue.NOT: "not, never, neither, don t, dont, doesn t, doesnt, isn t, isnt, aren t, didn t, wouldn t, no need, "
    "no longer need, don t need, dont need, won t need, won t be needing",
    Cue.CANNOT: "can t, cant, cannot, can not, couldn t, won t, wont, unable, unavailable, impossible, busy, away, "
    "no good, is out, is bad, i work, i m working, i am working, im working, at work, have work, on holiday, "
    "on vacation, out of town, tied up, sick, have plans, have a meeting, no longer, don t think i can, "
    "dont think i can, not sure i can, doubt i can, no way, full for me, hard for me, are bad, are out, is difficult, "
    "is tricky, is hard, too early, too late, too soon, have class, have school, have a class, i have work, "
    "i have plans, i have a meeting, i have class, i have a class, i have school",
    Cue.EXCEPT: "except, excluding, apart from, other than, besides, avoid, anything but, any day but, "
    "any time but, anytime but, anyone but, any day but not, any time but not, anytime but not",
    Cue.INSTEAD: "instead of, rather than",
    Cue.BUT: "but, so, though, however, because, as, since",
    Cue.RATHER: "i mean(t), actually, oops, no wait, scratch that, let s, lets, how about, what about, let s do, "
    "lets do, make that",
    Cue.TOLD: "see you, see u, see ya, thanks for, thank you for, was, were, came, paid, sent, ago, running late, "
    "be late, m late, am late, minutes late, min(s) late, on my way, be there, i left, call me, call you, ll call, "
    "will call, ll pay, will pay, let you know, have an appointment, have a booking, m booked, am booked, "
    "already booked, confirm(ed|ing), still on, what time is my, when is my, have a nice, have a good, have a great, "
    "have a lovely, have a wonderful, enjoy your, my appointment is, my appt is, my booking is, is my, still ok(ay), "
    "still good, got an appointment, i booked, ve booked, ring me, text me, message me, phone me, email me, ll text, "
    "ll ring, ll message, get back to you, should i, do i need to, pay, parking, park, i live, look(ing) forward, "
    "sorry about, sorry for, as agreed, as planned, as arranged, outside, be with you, traffic, remind(er), thx for, "
    "missed, i have, we have, i ve got, she has, he has, happy friday, happy monday, booked in, ll be there, "
    "will be there, i have an appointment, we have an appointment, i have a booking, i have an appt, "
    "i ve got an appointment, m down for, am down for, i m down for, i m booked, i am booked, i m late, i am late, "
    "i m running late, valid, expire(s), has been, have been, our address, my address, feeling, got your, got it, "
    "noted, do we need, m in for, i m in for, is that right",
    Cue.VISIT: "appointment, appt, booking, reservation, s, lesson, visit, session, slot, class",
    Cue.BOOK: "book, schedule, reserve, sign up, sign me up, fit me in, squeeze me in, an appointment, an appt, "
    "a booking, a reservation, a slot, come in",
    Cue.AGAIN: "same as last time, same as before, same as usual, same as always, same again, the usual, my usual, "
    "as usual, like last time, as last time, same thing, book again, rebook, same as last, had last time, "
    "did last time, as before, repeat, same service, my regular, my normal, usual please",
    Cue.MOVE: "move, moving, reschedul(e|ing), re - schedule, reshedule, rearrange, postpone, push, shift, change it, "
    "change that, change me, switch it, switch me, swap it, swap me, bring forward, bring it forward, "
    "appointment forward, booking forward, resched, bump, different day for, different time for, another time for my, "
    "another day for my, be moved, be rescheduled, be pushed, be changed",
    Cue.CANCEL: "cancel(l|ling|ing), cancle, cansel, cancell, call off, take me off, cancellation please, cxl, "
    "be cancelled, be canceled",
    Cue.PRICE: "how much, price(s), pricing, pricelist, cost(s), you charge, rates, fee(s), how expensive, how pricey, "
    "the charge",
    Cue.WHERE: "where are you, where r u, where are u, where you are, where is the salon, where is the studio, "
    "where is it, where is your, address, located, location, directions, get there, find you, whereabouts, postcode, "
    "where r you, where do i go, where is the clinic, where s the salon, where are you based, nearest station, "
    "i get to you, i get there, how to get, where exactly, where is the, where s the, wheres the, where are u based, "
    "where do you, what street, wheres ur, wheres your, where s your, where is ur, where s ur",
    Cue.HOURS: "you open, u open, you close(d), u close, opening hours, opening times, your hours, working hours, "
    "business hours, closing time, open until, open till, salon open, still open, you shut, u shut, do you work, "
    "do u work, you working, you guys open, ur hours, are your hours, clinic open, what hours, r u open, it open, "
    "guys working, u working, guys open, till what time, until what time, from what time, you open until, "
    "you open till, u open till, do you start, do u start, do you finish",
    Cue.CHANGE: "change, changing, switch, swap, amend, alter",
    Cue.DROP: "no longer need, don t need, dont need, won t need, won t be needing, remove, delete, drop, scrap",
    Cue.WITHIN: "within, within the next, in the next, over the next, during the next",
    Word.NUMBER: {3: "few"},
    Word.NOW: "straight away, right away, immediately",
    Cue.BEFORE_HOUR: "instead of, rather than, make it, make that, how about, what about, try, prefer, maybe, can do, "
    "could do, let s do, lets do, come by, stop by, drop by, pop by, swing by",
    Cue.AFTER_HOUR: "instead, instead of, rather than, works, suits, would work, is fine, is good, is ok, would be, "
    "is better",
    Word.BETWEEN: "b / w, btwn, btw, betw",
    Word.IN: "come in",
    Word.UNIT: {Unit.HOUR: "an hr"},
    Cue.QUESTION: "?",
    Cue.AGREED: "ok, okay, good, great, better, yes",
}

_RUSSIAN: Table = {
    Word.FILLER: "бы, же, ли, ну, уже, еще, только, очень, ровно, мою, свою",
    Word.AT: "в, во, к, ко, на, по",
    Word.AND: "и, или, либо, ни, а также, ну или",
    Word.FROM: "с, со, от, начиная с, начиная со, не раньше, не ранее, не раньше чем",
    Word.TO: "до, по",
    Word.NUMBER: {
        2: "двум, двумя",
        3: "трем, тремя",
        4: "четырем, четырьмя",
        5: "пятью",
        6: "шестью",
    },
    Word.QUARTERS: {1: "четверти", 2: "половин(а|е|у|ы)"},
    Word.TIME: {hour * 60 + 15: f"начале {name}, начало {name}" for hour, name in NEXT_HOUR.items()} | {60: "часик"},
    Word.OCLOCK: "часиков, часикам",
    Word.PART: {
        Part.MORNING: "утрам, утречком, с утра, утренн(ее|ие), утречко, утрецом, с утречка, утреца, с утреца",
        Part.AFTERNOON: "дневное",
        Part.EVENING: "вечерам, вечерком, вечерн(ее|ие), вечерочком, вечерок, веч",
    },
    Word.DAYS_AHEAD: {
        0: "сег, седня, сення, сегодняшн(ий|юю|ее|яя)",
        1: "завтр, завтрашн(ий|юю|ее|яя)",
        2: "после завтра, после - завтра",
    },
    Word.WEEKS_AHEAD: {0: "этом, текущ(ей|ем), ближайш(ей|их)", 1: "сл, следущ(ей|ую|ий), следующем, будущей, той"},
    Word.WEEKDAY: {
        0: "понед, понедельнику, понедельничн(ый|ую|ое|ая)",
        1: "втор, вторнику, вторничн(ый|ую|ое|ая)",
        2: "сред(е|ам)",
        3: "чет(в), четвергу, четвергов(ый|ую|ое|ая)",
        4: "пят(н), пятнице, пятничн(ый|ую|ое|ая)",
        5: "субб, субботе, субботн(ий|юю|ее|яя)",
        6: "воскрес, воскресенью, воскресн(ый|ую|ое|ая)",
    },
    Word.WEEKDAYS: {
        WORKDAYS: "будний день, будние, в рабочий день, будний, будням",
        WEEKEND: "вых, выхи, выхах, к выходным, ближе к выходным",
    },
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
    "хороших выходных, до завтра, не подскажете, не знаю, не важно, не против, не проблема, если не, если нет, "
    "или нет, не сложно, не трудно, не занято, электронный адрес, с 8 марта, с 23 февраля, минут на, прийти, придти, "
    "подойти, подъехать, приехать, к вам, здрасте, здравствуй, дд, добрый, спс, благодарю, извините, простите, "
    "скажите, девочки, нибудь, это, там, тут, вот, все, так, вообще, какое, какие, когда, наверное, кто, без разницы, "
    "разницы, день, сами, не поздно, не рано, не очень поздно, не очень рано, не слишком поздно, не слишком рано, "
    "норм, реально, осталось, нормально, в то же время, в это же время, подойду, подъеду",
    Cue.COUNTED: "человек(а), чел, персон(ы), гост(я|ей), дет(ей|ям), ребенка, раз(а), этаж(е), кабинет(е), "
    "р, руб(ля|лей), ₽, тыс(яч|ячи), процент(а|ов), ногт(я|ей), сеанс(а|ов), класс(е), дом(е), подъезд(е), мест(а)",
    Cue.ONTO: "на",
    Cue.OR: "или, либо",
    Cue.SPAN: {
        hours(0, 11): "рано утром, с самого утра, раннее утро, к открытию, с открытия",
        hours(0, 12): "пораньше, до работы",
        hours(0, 13): "первой половине, первой половине дня, первая половина дня, первую половину дня",
        hours(0, 24): "весь день, целый день, в течени(е|и) дня",
        hours(11, 14): "ближе к обеду, к обеду, перед обедом",
        hours(12, 14): "обед, обеденное время, обеденный перерыв, середине дня",
        hours(13, 24): "второй половине, второй половине дня, вторая половина дня, вторую половину дня",
        hours(16, 19): "ближе к вечеру, к вечеру, под вечер",
        hours(17, 24): "попозже, конце дня, конец дня, крайнее время, последнее время, самое позднее, как можно позже",
        hours(18, 24): "после работы",
        hours(19, 24): "поздно вечером, перед закрытием, к закрытию, ближе к закрытию",
        hours(15, 24): "после школы, после уроков, после учебы",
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
    "ближайшее окно, ближайшее окошко, ближайшее свободное, ближайшие дни, на днях, чем раньше тем лучше, чем раньше, "
    "чем быстрее, чем скорее, побыстрее, на ближайшее",
    Cue.ANY: "люб(ой|ую|ое|ые), когда угодно, другой день",
    Cue.YES: "можно, мож(ет|ем|ете), могу, смогу, сможете, хочу, хот(им|ела|ел|елось), нуж(но|ен|на), надо, давай(те), "
    "лучше, удобн(о|ее), подход(ит|ят), подойдет, устро(ит), получится, выйдет, есть, свободн(о|а), свободен, "
    "пожалуйста, пжл, пж, плиз, тогда, да, ок, не могли, нет ли, не найдется, не будет ли, нельзя ли, окошк(о|а|и), "
    "окошек, окн(о|а), нет мест(а), нет окош(ка|ек), нет окна, нет свободн(ого|ых), нет записи, примете, принять, "
    "возьмете, желательно, удобн(ее|ей), мест(о|а|ечко), возможно, найдется, мне бы, нам бы, интересует, пож, пжлст, "
    "пожалуста, пойдет, отлично, хорошо, свободн(ый|ое|ые|ы), буду свобод(на|ен), буду рад(а), буду благодар(на|ен), "
    "у меня выходной, примите, жду, хотелось, планирую, будет ли, устраивает, никак ?, можна, записываюсь, успеете, "
    "хоть, сможем",
    Cue.NO: "нет, неа",
    Cue.NOT: "не, ни",
    Cue.CANNOT: "не могу, не смогу, не можем, не сможем, немогу, несмогу, не получ(ится|ается), не выйдет, не выходит, "
    "не успе(ю|ваю|ем), не приду, не придем, не подходит, не подойдет, никак, неудобно, нельзя, занят(а|ы), работаю, "
    "на работе, отпуске, командировке, уезжаю, уеду, в отъезде, болею, заболел(а), нет времени, нет возможности, "
    "не вариант, отпадает, вряд ли, врядли, не уверен(а) что, не думаю что, улетаю, уезжаем, улетаем, дежурю, учусь",
    Cue.EXCEPT: "кроме, кроме как, исключая, за исключением, помимо",
    Cue.INSTEAD: "вместо",
    Cue.BUT: "а, но, зато, поэтому, так что, потому что",
    Cue.RATHER: "ой, точнее, вернее, то есть, давай(те)",
    Cue.TOLD: "до встречи, увидимся, спасибо за, был(а|и), назад, опазд(ываю|ываем), опозда(ю|ем), задерж(усь|иваюсь), "
    "буду через, еду, оплат(ил|ила), оплачу, перевел(а), переведу, позвон(ю|ите), перезвон(ю|ите), напишу, "
    "записан(а|ы), у меня запись, подтвержда(ю), в силе, поздравля(ю|ем), забыл(а), оставил(а), буду в, "
    "во сколько у меня, когда у меня, хорошего, хороших, приятного, приятных, спасибо вам за, благодарю за, "
    "как договаривались, как договорились, наберите, набер(у), напишите, напомните, сообщу, отпишусь, "
    "задерж(имся|иваемся), подхожу, подъезжаю, выезжаю, выхожу, на месте, пробк(е|и|ах), парковка, оплат(ить|а), "
    "взять с собой, что взять, брать, моя запись, записал(ась|ся|ись), записывал(ась|ся|ись), извините за, буду, "
    "будем, приду, придем, у меня, у нас, с праздником, остается, отвечу, скину, понравил(ось|ся|ась), ждите, "
    "ждем вас, жду вас, действует, акция, с собой, понял(а), занятие будет, урок будет",
    Cue.VISIT: "запис(ь|и), визит, заняти(е|я), урок, прием, бронь, сеанс",
    Cue.BOOK: "запис(аться|ать|атся), запиш(ите|и|ете|усь), забронир(овать|уйте), попасть, окошко есть, есть окошко, "
    "есть окошки, окошки есть, запишем(ся), поставьте",
    Cue.AGAIN: "как в прошлый раз, как в тот раз, как обычно, как всегда, то же самое, тоже самое, как раньше, "
    "что и в прошлый раз, повтор(ить|ите), как прошлый раз, как в последний раз, как и в прошлый раз, как тогда, "
    "повторим, то же что, тоже что",
    Cue.MOVE: "перен(ести|есите|еси|есем|ос|осим|осите|осить), перезапи(сать|саться|шите), сдвин(уть|ьте|ем), "
    "передвин(уть|ьте), смест(ить|ите|им), подвин(уть|ьте), передвинем",
    Cue.CANCEL: "отмен(а|у|и|ить|ите|яю|яем|яйте|ять), отказ(аться|ываюсь), снимите запись, снять запись, отменим, "
    "снимите меня, вычеркните, выпишите меня, отменяется",
    Cue.PRICE: "сколько сто(ит|ят), скок(а) стоит, будет стоить, сколько у вас стоит, почем, цен(а|ы|у|е|ам|ник), "
    "стоимост(ь|и), прайс, расценки, сколько берете, сколько за, скольк(о) будет, во сколько обойдется, "
    "сколько выйдет, скок(а) за, по деньгам, ск стоит, дорого",
    Cue.WHERE: "где вы, вы где, где наход(ится|итесь), находитесь, адрес(у), добраться, доехать, как пройти, "
    "как проехать, вас найти, геолокаци(я|ю), локаци(я|ю), где салон, где студия, где клиника, куда ехать, куда идти, "
    "куда подъехать, куда подойти, какое метро, какой вы улице, какой улице, каком районе, каком этаже",
    Cue.HOURS: "работаете, до скольки, до скольких, со скольки, часы работы, режим работы, график, время работы, "
    "открыва(етесь), закрыва(етесь), открыты, открыт(о), работает, рабочий день у вас",
    Cue.CHANGE: "поменя(ть|йте|ем), измен(ить|ите|им), смен(ить|ите), перекин(уть|ьте), перестав(ить|ьте)",
    Cue.DROP: "убер(ите|и), убрать, удал(ите|ить|и), аннулир(овать|уйте)",
    Cue.WITHIN: "в течени(е|и), в ближайш(ие|ую)",
    Word.NOW: "щас, сейчас же",
    Word.UNIT: {Unit.HOUR: "часок", Unit.WEEK: "недельк(у|и|е)"},
    Cue.BEFORE_HOUR: "вместо, давай(те), лучше",
    Cue.AFTER_HOUR: "вместо, подойдет, устроит, подходит",
    Cue.AGREED: "да, ок, хорошо, отлично",
}

_NOT_SHARED = {Word.FILLER, Word.YES, Word.NO, Word.EXCEPT, Word.ALL_DAY, Word.CLOSED, Word.BREAK}
_OWN = {Word.AT, Word.AND, Word.FROM, Word.TO}
"""A message tells apart what a field need not, such as `from` and `after`. Only their marks are shared."""
_MISLEADING: dict[Enum, set[str]] = {
    Word.WEEKDAY: {"mo", "we", "th", "su", "sa", "tu"},
    Word.UNIT: {"s", "d", "w", "y", "с", "д", "н", "second", "накануне"},
    Word.WEEKS_AHEAD: {"coming", "это"},
}
"""Spellings that in a sentence are more often other words."""

NICKNAMES = {"mani": "manicure", "pedi": "pedicure", "trim": "haircut", "cut": "haircut", "маник": "маникюр"}
NICKNAMES |= dict.fromkeys(["подстричься", "постричься", "подстричь", "постричь"], "стрижка")
NICKNAMES |= dict.fromkeys(["покраситься", "покрасить", "покраску"], "окрашивание")
_PET_NAMES = (
    "анна ан анечк анют аннушк, мария маш машеньк, екатерина кат катюш, елена лен леночк, ольга ол олечк, "
    "татьяна тан танюш, наталья наташ, анастасия наст, ирина ир ирочк, светлана свет светочк, юлия юлечк, дарья даш, "
    "ксения ксюш, елизавета лиз, виктория вик, надежда над, любовь люб, галина гал, людмила люд, маргарита рит, "
    "софия сон, валерия лер, александр саш, алексей леш, дмитрий дим, михаил миш, павел паш, сергей сереж, борис бор, "
    "иван ван, николай кол, владимир волод вов, константин кост"
)
NICKNAMES |= {
    stem + ending: name
    for name, *stems in map(str.split, _PET_NAMES.split(", "))
    for stem in stems
    for ending in ("а", "я", "е", "и", "ы", "у", "ю", "ой", "ей")
    if stem + ending not in ("люди", "людей", "кости")
}
"""What people call common services, and Russian pet names in all their cases."""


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
