"""Reads the cells that bookings, clients and price lists share: names, phones, flags and prices."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal

import phonenumbers
from babel.numbers import get_currency_symbol, is_currency

from core.errors import Refusal, RefusalCode
from core.exchange.spreadsheets.problems import Problem
from core.parsing.folding import fold, visible
from core.parsing.phones import example_phone, read_phone
from core.parsing.prices import read_price
from core.parsing.quotes import Quote, read_quote

Cells = Mapping[str, str]
"""A row's text by field. Where several columns are one field, each has a line."""

_NOTHING = {"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "none", "null", "нет", "no label"}
_NO = re.compile(r"no|n|false|0([.,]0+)?|☐|⬜|off|fixed|not cancell?ed|нет|ложь|выкл|не отмен\w+|фикс\w*")
_FREE = ("free", "бесплатно")
_SIGNS = {"£": "GBP", "€": "EUR", "₽": "RUB", "руб": "RUB", "₴": "UAH", "₸": "KZT", "₹": "INR", "$": "USD"}
_SHARED = {"руб": ("BYN",), "£": ("EGP", "GIP"), "$": ("ARS", "CLP", "COP", "SGD", "UYU")}


def is_nothing(text: str) -> bool:
    return text.lower() in _NOTHING


def says_anything(text: str) -> bool:
    """Unlike the other words for nothing, `нет` may be the answer to "Did they come?"."""
    return text.lower() == "нет" or not is_nothing(text)


def is_set(flag: str) -> bool:
    """Whether a flag says yes. A date or a name in it does."""
    return not is_nothing(flag) and not _NO.fullmatch(flag.lower())


def given_in(cells: Cells) -> dict[str, str]:
    """The cells that say something, with the usual digits and spaces."""
    usual = ((field, t if t.isascii() else unicodedata.normalize("NFKC", visible(t))) for field, t in cells.items())
    return {field: text for field, text in usual if not is_nothing(text)}


def full_name(cells: Cells) -> str:
    name, last = cells.get("name") or cells.get("first_name", ""), cells.get("last_name", "")
    if is_nothing(last) or ("first_name" in cells and cells.get("name")) or f" {fold(last)} " in f" {fold(name)} ":
        return name
    return f"{name} {last}".strip()


def phones_in(given: Cells) -> list[str]:
    """Each number of a row, as written."""
    parts = re.split(r"[;\n]|,(?= ?[+(\d][\d ()-]{6})", given.get("phone", ""))
    return [part.strip() for part in parts if not is_nothing(part.strip())]


def first_phone(given: Cells, country: str | None) -> str | None:
    """The row's first number, dialled from the country of its code or else from the studio's."""
    if not (written := phones_in(given)):
        return None
    text, code = written[0], given.get("country_code", "").lstrip("'+0").upper()
    if re.fullmatch(r"[0-9][.,]?[0-9]*e\+?[0-9]+", text, re.IGNORECASE):
        raise Problem("import-rounded-phone", text=text)
    if re.fullmatch(r"\+888[0-9]{8}", text):  # one of Telegram's anonymous numbers, which belong to no country
        return text
    dialled_from = country
    if digits := re.fullmatch(r"([0-9]{1,3})([.,]0)?", code):
        dialled_from = phonenumbers.region_code_for_country_code(int(digits[1]))
    elif code:
        dialled_from = code
    try:
        return read_phone(re.sub(r"^([0-9]+)[.,]0$", r"\1", text), dialled_from)
    except Refusal:
        raise Problem("import-bad-phone", text=text, example=example_phone(country)) from None


def price_in(given: Cells) -> Quote | None:
    """A `from` or a range is in the price's own cell, or in those beside it."""
    text = given.get("price") or given.get("least")
    if not text:  # takings of nothing say that a visit is unpaid, and not that it is free
        takings = read_quote(_plain(given["sales"])) if given.get("sales", "-")[0] not in "-(" else None
        return takings if takings and takings.least else None
    quote = read_quote(_plain(text))
    if most := given.get("price_to") and read_price(_plain(given["price_to"])):
        return Quote(quote.least, max(most, quote.least))
    is_least = "price" not in given or (is_set(given.get("price_from", "")) and fold(given["price_from"]) not in _FREE)
    return Quote(quote.least, None) if is_least else quote


def charged_in(given: Cells) -> Decimal | None:
    """What a visit cost in the end, for all its seats."""
    return read_price(_plain(given["charged"])) if given.get("charged", "-")[0] not in "-(" else None


def currency_in(given: Cells, usual: str | None) -> str | None:
    """That of the row's own column, or of the price's sign, or else the studio's."""
    text = given.get("currency") or given.get("price") or given.get("least") or given.get("sales", "")
    if "currency" in given and re.fullmatch("[A-Za-z]{3}", text):
        return text.upper()
    for sign, currency in _SIGNS.items():
        if sign in text:  # several countries have a dollar, a pound or a rouble
            is_ours = usual and (sign in get_currency_symbol(usual, "en") or usual in _SHARED.get(sign, ()))
            return usual if is_ours else currency
    if "currency" in given:
        raise Refusal(RefusalCode.BAD_CURRENCY, text=text)
    code = re.search(r"\b[A-Z]{3}\b", text)
    return code[0] if code and is_currency(code[0]) else usual


def _plain(price: str) -> str:
    """Without a plus in front, an exponent, or the stray digits of a spreadsheet's arithmetic."""
    price = price.removeprefix("+")
    if re.fullmatch(r"[0-9]{1,12}([.,][0-9]{1,20})?e[+-]?0?[0-9]|[0-9]{1,12}\.[0-9]{4,20}", price, re.IGNORECASE):
        return f"{Decimal(price.replace(',', '.')):.2f}".removesuffix(".00")
    return "0" if price.lower() in _FREE else price
