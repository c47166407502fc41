"""Reads phone numbers as people type them into E.164, and writes them back for reading."""

from typing import NewType

import phonenumbers

from core.errors import Refusal, RefusalCode
from core.parsing.folding import visible

Phone = NewType("Phone", str)
"""A number in E.164."""


def read_phone(text: str, country: str | None) -> Phone:
    """A number without `+` is tried as one of `country` first, and then as an international one."""
    text = visible(text)
    digits = phonenumbers.normalize_digits_only(text)
    readings = [(text, country)] if "+" in text else [(text, country), ("+" + digits.removeprefix("00"), None)]
    for spelling, region in readings:
        try:
            number = phonenumbers.parse(spelling, region)
        except phonenumbers.NumberParseException:
            continue
        # A range too new for the library's tables still passes, when its country is spelt out and its length fits.
        possible = phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE
        if phonenumbers.is_valid_number(number) or (possible and "+" in text):
            return Phone(phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164))
    raise Refusal(
        RefusalCode.BAD_PHONE if country or "+" in text else RefusalCode.BAD_LOCAL_PHONE, example=example_phone(country)
    )


def read_shared_phone(text: str) -> Phone:
    """The sender's own number, which Telegram has verified and always gives with its country code."""
    return Phone("+" + phonenumbers.normalize_digits_only(text))


def split_phone(text: str, country: str | None) -> tuple[str, Phone | None]:
    """Take "Kim Lee, 020 7946 0123" apart into the name and the phone, if there is one."""
    text = visible(text)
    start = next((i for i, c in enumerate(text) if c.isdigit() or c == "+"), len(text))
    end = max((i + 1 for i, c in enumerate(text) if c.isdigit()), default=start)
    if sum(c.isdigit() for c in text) < 5:
        return text, None
    return f"{text[:start].rstrip('(')} {text[end:]}".strip(" ,;:-\n"), read_phone(text[start:end], country)


def write_phone(phone: str) -> str:
    try:
        return phonenumbers.format_number(phonenumbers.parse(phone), phonenumbers.PhoneNumberFormat.INTERNATIONAL)
    except phonenumbers.NumberParseException:  # Telegram sells anonymous numbers that belong to no country
        return phone


def example_phone(country: str | None) -> str:
    number = phonenumbers.example_number_for_type(country or "GB", phonenumbers.PhoneNumberType.MOBILE)
    if number is None:
        return "+…"
    spaced = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.INTERNATIONAL)
    return spaced.replace(" ", "\N{NO-BREAK SPACE}")
