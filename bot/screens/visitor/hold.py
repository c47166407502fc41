"""A held time, and the details that turn it into a request."""

from aiogram.types import KeyboardButton, ReplyKeyboardMarkup, ReplyKeyboardRemove

from bot.i18n import Html, Words, lines, paragraphs
from bot.screens import Row, Screen, back, button, facts
from bot.screens.visitor import home
from bot.taps.visitor import Confirm, Detail, ForMe, Open, Profile, Release
from core.booking import Booking
from core.phones import example_phone
from core.studio import Studio


def held(words: Words, studio: Studio, hold: Booking) -> Screen:
    assert hold.deadline
    ref = {"studio": studio.number, "booking": hold.id}
    text = paragraphs(
        lines(
            facts.for_client(words, studio, hold),
            None if hold.for_other else words("line-client", client=facts.whom(hold)),
            facts.comment(words, hold),
        ),
        words("held-confirm" if hold.phone else "held-until", time=words.time(hold.deadline)),
    )
    if hold.for_other:
        whom = button(words.label("for-me"), ForMe(**ref))
    else:
        whom = button(words.label("for-other"), Detail(**ref, field="guest"))
    rows: list[Row] = [
        [button(words.label("confirm"), Confirm(**ref), "success") if hold.phone else None],
        [button(words.label("add-comment"), Detail(**ref, field="comment")), whom],
        [] if hold.for_other else home.own_details(words, studio, hold.id)[: 2 if hold.phone else 1],
        [back(words, Release(**ref))],
    ]
    return Screen(text, rows)


def ask_contact(words: Words, studio: Studio, text: Html | None = None) -> Screen:
    """Telegram offers a contact button only on a reply keyboard, which takes a message of its own."""
    share = KeyboardButton(text=words.label("share-phone"), request_contact=True)
    keyboard = ReplyKeyboardMarkup(keyboard=[[share]], resize_keyboard=True, one_time_keyboard=True)
    return Screen(text or words("ask-contact", example=example_phone(studio.country)), keyboard=keyboard)


def put_keyboard_away(text: Html) -> Screen:
    return Screen(text, keyboard=ReplyKeyboardRemove())


def ask_detail(words: Words, studio: Studio, tap: Detail) -> Screen:
    way_back = Open(studio=tap.studio, booking=tap.booking) if tap.booking else Profile(studio=tap.studio)
    return Screen(words(f"ask-{tap.field}", example=example_phone(studio.country)), [[back(words, way_back)]])
