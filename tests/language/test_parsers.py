"""Whatever is typed or tapped is read as it was meant, or refused by name."""

from datetime import timedelta
from decimal import Decimal
from functools import partial

import phonenumbers
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.taps import read_tap
from bot.chat.taps.booking import Hold, Times
from core.errors import Refusal, RefusalCode
from core.parsing import prices, texts
from core.parsing.phones import read_phone, split_phone, write_phone
from core.parsing.quotes import read_quote, write_quote
from core.times import durations, hours

british = partial(read_phone, country="GB")


@pytest.mark.parametrize(
    ("read", "meaning", "spellings"),
    [
        (
            durations.read_duration,
            timedelta(minutes=90),
            ["90", "90 min", "1h30m", "1H 30", "1:30", "1,5 ч", "1 час 30 мин."],
        ),
        (prices.read_price, Decimal(1500), ["1500", "1 500", "1\u00a0500 ₽", "£1,500.00", "1.500,00", "1500 руб."]),
        (hours.read_ranges, ((540, 1080),), ["09:00-18:00", "9-18", "9.00 – 18.00", "9am to 6 PM", "9:00—18:00,"]),
        (hours.read_ranges, ((1200, 1560),), ["20:00-02:00", "20-2", "8pm-2am"]),
        (hours.read_ranges, ((0, 1440),), ["00:00-24:00", "00:00-00:00"]),
        (hours.read_weekdays, [4, 5, 6, 0], ["fri-mon", "Friday – Monday", "пт-пн", "fri, weekends, mon"]),
        (british, "+442079460123", ["020 7946 0123", "+44 (0)20 7946-0123", "0044 20 7946 0123", "442079460123"]),
        (
            british,
            "+442079460123",
            ["tel: 020.7946.0123", "\u202a+44 20 7946\u20110123\u202c", "＋４４２０７９４６０１２３"],
        ),
        (partial(read_phone, country="RU"), "+79161234567", ["8 (916) 123-45-67", "79161234567", "916 123 45 67"]),
        (partial(split_phone, country="GB"), ("Kim", "+442079460123"), ["Kim (020) 7946 0123", "02079460123 Kim"]),
    ],
)
def test_the_ways_that_people_write_one_thing_mean_the_same(read, meaning, spellings):
    assert {text: read(text) for text in spellings} == dict.fromkeys(spellings, meaning)


@pytest.mark.parametrize(
    ("read", "code", "texts"),
    [
        (durations.read_duration, RefusalCode.BAD_DURATION, ["", "1.30", "-5", "30m1h", "5 parsecs", "1 30", "99999d"]),
        (prices.read_price, RefusalCode.AMBIGUOUS_PRICE, ["1.500", "1,500"]),
        (prices.read_price, RefusalCode.BAD_PRICE, ["-5", "1e3", "nan", "30-40", "1,50,0"]),
        (hours.read_ranges, RefusalCode.AMBIGUOUS_HOURS, ["9-5", "9:00-5:30", "10am-6"]),
        (hours.read_ranges, RefusalCode.BAD_HOURS, ["9", "25-26", "09:60-10:00", "10-10", "24:00-02:00"]),
        (hours.read_ranges, RefusalCode.OVERLAPPING_HOURS, ["9-13, 12-18"]),
        (british, RefusalCode.BAD_PHONE, ["12345", "call me", "+44 20 7946", "020 7946 0123 456 789"]),
        (partial(read_phone, country=None), RefusalCode.BAD_LOCAL_PHONE, ["020 7946 0123"]),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_cause(read, code, texts):
    for text in texts:
        with pytest.raises(Refusal, match=f"^{code}$"):
            read(text)


@given(st.integers(0, 3660 * 86400))
def test_a_duration_reads_back_as_written(seconds):
    assert durations.read_duration(durations.write_duration(timedelta(seconds=seconds))).total_seconds() == seconds


@given(st.integers(0, 10**13), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_price_reads_the_same_in_every_countrys_punctuation(cents, marks):
    price = Decimal(cents) / 100
    assert prices.read_price(f"{price:,.2f}".translate(str.maketrans(",.", marks))) == price


@settings(max_examples=300)
@given(st.integers(0, 47), st.integers(1, 47))
def test_hours_read_back_as_written(opens, length):
    ranges = ((30 * opens, 30 * (opens + length)),)
    assert hours.read_ranges(hours.write_ranges(ranges)) == ranges


@given(st.tuples(*[st.sampled_from([(), ((540, 720),), ((540, 720), (780, 1500))])] * 7))
def test_a_week_reads_back_as_written(week):
    written = hours.write_week(week, hours.write_ranges)
    assert hours.spread_over_week({days: hours.read_ranges(text) for days, text in written.items()}) == week


def test_a_price_with_three_places_reads_back_from_a_quote():
    quote = read_quote("from 1,500.125")
    assert read_quote(write_quote(quote)) == quote


def test_a_name_has_no_gap_where_a_control_character_was():
    assert texts.read_name("Kim \0 Lee") == "Kim Lee"


def test_every_countrys_phone_is_read_as_written_at_home_and_abroad():
    for country in sorted(phonenumbers.SUPPORTED_REGIONS):
        number = phonenumbers.example_number(country)
        e164 = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
        national = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)
        assert read_phone(national, country) == read_phone(write_phone(e164), None) == e164


@given(
    st.integers(0, 2**53 - 1),
    st.integers(0, 99_999),
    st.integers(10**9, 7 * 10**9),
    st.none() | st.integers(730_000, 800_000),
)
def test_a_button_reads_back_as_written(studio, code, start, day):
    choice = {"studio": studio, "service": code, "who": code}
    for tap in Hold(**choice, start=start), Times(**choice, day=day, page=code):
        assert read_tap(tap.pack()) == tap
