"""A held time, and the details that turn it into a request."""

import html

from aiogram.types import KeyboardButton, ReplyKeyboardMarkup, ReplyKeyboardRemove

from bot import facts
from bot.chat.booking.screens import home, programs
from bot.chat.questions import WhosePhone
from bot.chat.screen import Button, Row, Screen, back, button
from bot.chat.taps.booking import (
    Cancel,
    Confirm,
    Detail,
    ForMe,
    Move,
    Open,
    OpenQuestion,
    PhoneOf,
    Profile,
    Release,
    Seats,
)
from bot.chat.taps.series import Plan
from bot.i18n import Html, Words, lines, paragraphs
from core.bookings.deadlines import rules_of
from core.bookings.model import Booking, Origin
from core.clients.identity import Brought
from core.parsing.phones import example_phone
from core.studio.model import Studio


def held(words: Words, studio: Studio, hold: Booking, on_pass: Html) -> Screen:
    """A time that the visitor has picked."""
    assert hold.deadline
    ref = {"studio": studio.number, "booking": hold.id}
    ready = hold.phone or hold.replaces
    text = paragraphs(
        words("moving-to", old=hold.moved_from) if hold.moved_from else None,
        lines(
            facts.for_client(words, studio, hold),
            None if hold.for_other else words("line-client", client=facts.whom(hold)),
            facts.comment(words, hold),
        ),
        None if hold.replaces else programs.of_booking(words, hold),
        on_pass,
        words(
            "held-confirm" if ready else "held-until",
            time=words.time(hold.deadline),
            unit=int(hold.is_unit),
            approval=rules_of(studio, hold).approval,
        ),
    )
    confirm = button(words.label("confirm"), Confirm(**ref), "success") if ready else None
    return Screen(
        text,
        [[confirm], *([] if hold.replaces else _options(words, studio, hold)), [back(words, Release(**ref))]],
        hold=hold,
    )


def held_in_series(words: Words, studio: Studio, hold: Booking, later: int, who: int) -> Screen:
    """A new time for one visit, which may be meant for those that follow as well. `who` is unset for anyone."""
    assert hold.deadline
    words = words.about(hold)
    ref = {"studio": studio.number, "booking": hold.id}
    until = words.time if hold.origin is Origin.CLIENT else words.moment  # an offer is held for a day or so
    rest = Plan(studio=studio.number, booking=hold.replaces or 0, start=int(hold.starts_at.timestamp()), who=who)
    text = paragraphs(
        words("moving-to", old=hold.moved_from),
        facts.for_client(words, studio, hold),
        words("series-which-move", count=later),
        words("held-until", time=until(hold.deadline), unit=0),
    )
    rows = [
        [button(words.label("series-only-this"), Confirm(**ref), "success")],
        [button(words.label("series-rest", count=later), rest)],
        [back(words, Release(**ref))],
    ]
    return Screen(text, rows, hold=hold)


def picked(words: Words, hold: Booking) -> Screen:
    """What is left of a hold's message once the visitor has moved on from it."""
    return Screen(facts.brief_for_client(words, hold))


def offered(words: Words, studio: Studio, offer: Booking, on_pass: Html, *, for_request: bool) -> Screen:
    """A time that the studio holds for someone who did not pick it."""
    ref = {"studio": studio.number, "booking": offer.id}
    text = paragraphs(
        words("offer-for-request" if for_request else f"offer-{offer.origin}", old=offer.moved_from or ""),
        facts.for_client(words, studio, offer),
        None if offer.origin is Origin.RESCUE else programs.of_booking(words, offer),
        on_pass,
        words("offer-until", deadline=offer.deadline, origin=offer.origin),
    )
    accept = button(words.label("accept"), Confirm(**ref), "success")
    if offer.origin is Origin.RESCUE:  # where declining would leave the client with a time that is no more
        old = {"studio": studio.number, "booking": offer.replaces}
        another = button(words.label("another-time"), Move(**old))
        return Screen(text, [[accept], [another], [button(words.label("cancel"), Cancel(**old))]], hold=offer)
    return Screen(text, [[accept, button(words.label("decline"), Release(**ref))]], hold=offer)


def questions(words: Words, studio: Studio, booking: Booking) -> Button | None:
    service = studio.find_service(booking.service)
    left = [question for question in service.questions if question not in dict(booking.answers)] if service else []
    label = words.label("answer-questions", count=len(left))
    return button(label, OpenQuestion(studio=studio.number, booking=booking.id), "primary") if left else None


def ask_question(words: Words, booking: Booking, asked: tuple[str, ...], place: int) -> Screen:
    ref = {"studio": booking.studio, "booking": booking.id}
    text = words("ask-question", place=place + 1, count=len(asked), question=asked[place])
    return Screen(text, [[back(words, Open(**ref)), button(words.label("skip"), OpenQuestion(**ref, place=place + 1))]])


def ask_contact(words: Words, studio: Studio, text: Html | None = None) -> Screen:
    """Telegram offers a contact button only on a reply keyboard, which takes a message of its own."""
    share = KeyboardButton(text=words.label("share-phone"), request_contact=True)
    keyboard = ReplyKeyboardMarkup(keyboard=[[share]], resize_keyboard=True, one_time_keyboard=True)
    question = text or words("ask-contact", example=example_phone(studio.country))
    return Screen(paragraphs(question, _privacy_note(words, studio)), keyboard=keyboard)


def whose_phone(words: Words, question: WhosePhone) -> Screen:
    rows = [
        [button(words.label(f"phone-of-{who}", name=question.name), PhoneOf(studio=question.studio or 0, who=who))]
        for who in ("nobody", "me", "guest")
    ]
    return Screen(words("whose-phone", name=question.name), rows, question=question)


def found_by_phone(words: Words, brought: Brought | None) -> Html | None:
    return words("phone-brought", what=brought) if brought else None


def put_keyboard_away(text: Html) -> Screen:
    return Screen(text, keyboard=ReplyKeyboardRemove())


def ask_detail(words: Words, studio: Studio, tap: Detail) -> Screen:
    way_back = Open(studio=tap.studio, booking=tap.booking) if tap.booking else Profile(studio=tap.studio)
    return Screen(words(f"ask-{tap.field}", example=example_phone(studio.country)), [[back(words, way_back)]])


def _options(words: Words, studio: Studio, hold: Booking) -> list[Row]:
    ref = {"studio": studio.number, "booking": hold.id}
    service = studio.find_service(hold.service)
    fewer = button(words.label("seat-fewer"), Seats(**ref, seats=hold.seats - 1)) if hold.seats > 1 else None
    more = button(words.label("seat-more"), Seats(**ref, seats=hold.seats + 1))
    for_me = button(words.label("for-me"), ForMe(**ref))
    whom = for_me if hold.for_other else button(words.label("for-other"), Detail(**ref, field="guest"))
    return [
        [fewer, more] if service and service.seats > 1 else [],
        [questions(words, studio, hold)],
        [button(words.label("add-comment"), Detail(**ref, field="comment")), whom],
        [] if hold.for_other else home.own_details(words, studio, hold.id)[: 2 if hold.phone else 1],
    ]


def _privacy_note(words: Words, studio: Studio) -> Html:
    """Who gets the phone, which goes with every request for one."""
    policy = Html(f'<a href="{html.escape(studio.privacy_url)}">{words("privacy-policy")}</a>')
    return lines(words("privacy-note", studio=studio.name), policy if studio.privacy_url else None)
