"""The parsers of typed values, each with some real inputs and the way in which the bot writes its readings."""

import re
from datetime import UTC, timedelta

from bot.chat import readings
from bot.chat.settings.screens import editors, time_editors
from core.chat.links import read_link
from core.parsing import contacts, phones, price_lists, prices, quotes, texts, time_zones, vocabulary
from core.parsing.clocks import read_clock
from core.parsing.dates import read_dates, read_day, read_rota
from core.parsing.durations import read_duration, read_durations
from core.parsing.grammar import LONGEST_FIELD
from core.parsing.moments import TimeContext, read_day_alone, read_moment
from core.parsing.ranges import read_quiet
from core.parsing.stretches import read_stretch
from core.parsing.weekly_off import read_weekly_off, says_it_repeats
from core.parsing.weeks import read_timetable, read_week
from core.studio import fields
from core.times import durations, hours
from tests.fuzzing.inputs import any_text
from tests.fuzzing.trial import Parser

WORDS = sorted({spelling for spelling, _, _ in vocabulary.spellings()})
A_VISIT = (timedelta(minutes=1), timedelta(hours=8))


def one(examples, read, write=None, words=None):
    """A parser that gives one value. `|` parts its examples."""
    return several(examples, lambda text, scene: [read(text, scene)], write, words)


def several(examples, read, write=None, words=None):
    """A parser that gives every likely reading. One that is written out has just that reading."""
    examples = examples.split("|")
    words = words or WORDS
    own = re.findall(r"\w+|\S", " ".join(examples))

    def make(chance):
        return any_text(chance, examples, chance.choice([words, own]))

    def read_some(text, scene):
        found = read(text, scene)
        assert found
        return found

    def check(found, scene):
        for value in found:
            written = write(value, scene)
            if len(written) <= LONGEST_FIELD:
                assert read(written, scene) == [value], written

    return Parser(make, read_some, check if write else None)


def context(scene):
    studio = scene.studio

    def hours_on(day):
        return hours.on_day(studio.hours[day.weekday()], day, studio.zone)

    return TimeContext(scene.now.astimezone(UTC), studio.zone, studio.country, hours_on)


def shown(editor, spell):
    """As a setting is shown, from the studio file's spelling."""
    return lambda value, s: editor.show(editors.Spot(s.words, s.studio, s.now, None, {}), spell(value))


def write_day(day, scene):
    return readings.day(scene.words, scene.today, day)


def read_contact(text, scene):
    contact = contacts.contact_in(text)
    if contact:
        contacts.is_full_name(contact[0])
    return contact, contacts.could_be_name(text), phones.split_phone(text, scene.studio.country)


def read_place(text, scene):
    return time_zones.keeping_offset(text, scene.now) or time_zones.find_zones(text), time_zones.has_unknown_part(text)


DAYS = "25 dec|next friday|через 3 недели|31.12.2027|12/31/27|fri 14 jan|the 15th|in 2 months|friday next week|29 feb"
PRICES = "35|35.50|1 500|£1,500.00|1.500,00|1500 руб."
TYPED = {
    "clock": several(
        "14:30|2.30 pm|half past two|noon|в 7 вечера|полшестого|17-00|14h30|quarter to 5",
        lambda text, _: read_clock(text),
        lambda minute, _: hours.write_clock(minute),
    ),
    "day": several(DAYS, lambda text, s: read_day(text, s.today, s.studio.country), write_day),
    "day alone": several(DAYS, lambda text, s: read_day_alone(text, context(s)), write_day),
    "dates": several(
        "1, 7-9 jan|31 dec 10-15; 1 jan closed|с 1 по 8 января|from monday for two weeks|august|24 dec until 3"
        "|jan 1, 7, 8|next week all day|tomorrow after 15:00|between 3 and 5 may",
        lambda text, s: read_dates(text, s.today, s.studio.country, s.studio.hours),
        shown(time_editors.DATES, lambda dates: {str(day): hours.write_ranges(each) for day, each in dates.items()}),
    ),
    "rota": several(
        "2/2 from 4 jan|2 on 2 off starting tomorrow|сутки через трое с понедельника|week on week off from 1.03",
        lambda text, s: read_rota(text, s.today, s.studio.country),
        shown(time_editors.ROTA, str),
    ),
    "moment": several(
        "2:30|пятница 18:30|tomorrow at 1:30|15 в 14|in 20 minutes|31 oct 01:30 UTC+01:00|12.10 10.05|midnight",
        lambda text, s: read_moment(text, context(s), s.today),
        lambda moment, s: readings.moment(s.words, s.today, moment),
    ),
    "stretch": several(
        "tomorrow 2-4 pm|12-15 jan|fri 18:00 - mon 9:00|for 2 hours|на неделю|from 2 for an hour|завтра до обеда"
        "|now until friday 10:00|next week|friday morning",
        lambda text, s: read_stretch(text, context(s)),
        lambda span, s: readings.stretch(s.words, s.today, span),
    ),
    "week": several(
        "mon-fri 9-6, lunch 1-2, sat 10-14|с 10 до 20 без выходных|daily except sunday 10-8|24/7|fri-sat 20-2"
        "|9-17, выходные: сб, вс|mon-fri 9-6, sat until 3|Monday\t9 AM – 1 PM\n2–6 PM|mon 9-12, mon 14-18",
        lambda text, _: read_week(text),
        shown(time_editors.WEEK, lambda week: hours.write_week(week, hours.write_ranges)),
    ),
    "timetable": several(
        "tue 17:00; thu 10, 5 pm|пн, ср в 19|mon-fri 10:00, wed 18:00|daily at 7 except sunday",
        lambda text, s: read_timetable(text, s.studio.hours),
        shown(time_editors.TIMETABLE, lambda week: hours.write_week(week, fields.write_starts)),
    ),
    "quiet hours": several(
        "22-8|10 pm to 7 am|с 23 до 9|off|13-14, 22:00-08:00",
        lambda text, _: read_quiet(text),
        lambda ranges, _: hours.write_ranges(ranges),
    ),
    "weekly time off": several(
        "every tuesday 14-16 team meeting|обед по будням 13-14|Weekly: Fri 09:00–10:00 “Stock”|sundays",
        lambda text, _: (says_it_repeats(text), read_weekly_off(text))[1],
        lambda off, s: readings.weekly_off(s.words, off),
    ),
    "duration": several(
        "90 min|1h30|half an hour|полтора часа|2 months|1:30|1.30 h|45|1 1/2 hours|минут 40",
        lambda text, _: read_duration(text, A_VISIT),
        lambda length, s: s.words.duration(length),
    ),
    "durations": several(
        "2 days, 3 h|за день и за 2 часа|24, 2|none",
        lambda text, _: read_durations(text, A_VISIT),
        shown(time_editors.REMINDERS, lambda lengths: list(map(durations.write_duration, lengths))),
    ),
    "price": one(PRICES, lambda text, _: prices.read_price(text), lambda price, _: str(quotes.write_amount(price))),
    "quote": one(
        PRICES + "|from 35|35+|от 1500 до 2500 руб.|35-50",
        lambda text, _: quotes.read_quote(text),
        lambda quote, _: str(quotes.write_quote(quote)),
    ),
    "rates": one(
        "20; mon-fri 18-23 30; sat-sun 25|600\nпо будням с 18 до 23 1 800 руб|after 6pm 30|20, sat £25",
        lambda text, _: price_lists.read_rates(text),
    ),
    "stages": one("45 + 40 free + 45|1h + (30 пауза) + 15", lambda text, _: price_lists.read_stages(text)),
    "name": one("Kim Lee|Алёна|Zoë-Ann", lambda text, _: texts.read_name(text), lambda name, _: name),
    "phone": one(
        "020 7946 0123|+7 (916) 123-45-67|0044 20 7946 0123|+1 202 555 0143 ext. 5",
        lambda text, s: phones.read_phone(text, s.studio.country),
        lambda phone, _: phones.write_phone(phone),
    ),
    "contact": one("Kim Lee, +44 20 7946 0123|my number is 07700 900123|меня зовут Анна +79161234567", read_contact),
    "place": one(
        "London|I live in Berlin|Atlanta, Georgia|г. Казань|UTC+3|GMT-5:30|Europe/Kyiv|USA|Moscow time",
        read_place,
        words=sorted(time_zones.zone_names()),
    ),
    "start link": one("lotus|lotus__haircut|lotus__haircut__anna", lambda text, _: read_link(text)),
    # The studio file's strict spellings, which the command line takes too.
    "spelt duration": one(
        "90|1h30m|1:30|1,5 ч|2d 3h",
        lambda text, _: durations.read_duration(text),
        lambda length, _: durations.write_duration(length),
    ),
    "spelt hours": one(
        "09:00-13:00, 14:00-18:00|9am to 6 PM|20:00-02:00|closed",
        lambda text, _: hours.read_ranges(text),
        lambda ranges, _: hours.write_ranges(ranges),
    ),
    "spelt quiet hours": one("22:00-08:00|off", lambda text, _: fields.read_quiet(text)),
    "spelt weekdays": one("mon|fri-mon|пн, ср|daily", lambda text, _: hours.read_weekdays(text)),
    "spelt date": one("2027-01-31|20280229", lambda text, _: fields.read_date(text), lambda day, _: str(day)),
    "id": one("lotus|hair-cut_2", lambda text, _: fields.read_id(text)),
    "country": one("GB|ru", lambda text, _: fields.read_country(text)),
    "currency": one("GBP|rub", lambda text, _: fields.read_currency(text)),
}
