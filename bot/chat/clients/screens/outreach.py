"""What a studio writes unasked, and the owner's way to it."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from bot import facts
from bot.chat import questions
from bot.chat.booking.screens import home
from bot.chat.screen import Button, Row, Screen, back, button, grid
from bot.chat.taps.booking import Choice, Hold, Times
from bot.chat.taps.clients import FindClient, Mail, OptOut
from bot.i18n import Html, Words, capital, escape, lines, paragraphs
from core.bookings.model import Booking
from core.studio.model import Studio


def invitation(words: Words, studio: Studio, last: Booking, choice: Choice, starts: Sequence[datetime]) -> Screen:
    text = words(
        "recall", studio=studio.name, what=facts.service(words, studio, last), day=words.day_of(last.starts_at)
    )
    times = (button(capital(words.moment(start)), choice.then(Hold, start=int(start.timestamp()))) for start in starts)
    rows = [*grid(times, 2), [button(words.label("recall-other-times"), choice.then(Times))], [_opt_out(words, studio)]]
    return Screen(lines(text, words("recall-nearest", zone=words.zone_name()) if starts else None), rows)


def news(words: Words, studio: Studio, text: str) -> Screen:
    rows = [[home.book(words, studio)], [_opt_out(words, studio)]]
    question = questions.ForStudio(studio=studio.number)
    return Screen(lines(words("studio-writes", studio=studio.name), text), rows, question=question)


def opted(words: Words, studio: Studio, *, out: bool) -> Screen:
    undo = button(words.label("opt-in"), OptOut(studio=studio.number, out=False)) if out else None
    return Screen(words("opted-out" if out else "opted-in", studio=studio.name), [[undo]])


def to_whom(words: Words, studio: Studio, counts: Mapping[int, int]) -> Screen:
    rows: list[Row] = [
        [button(words.label("mail-readers", months=months, count=count), Mail(studio=studio.number, months=months))]
        for months, count in counts.items()
    ]
    return Screen(words("mail-whom"), [*rows, [back(words, FindClient(studio=studio.number))]])


def ask_text(words: Words, draft: questions.Mailing, count: int) -> Screen:
    readers = words("mail-readers", months=draft.months, count=count)
    way_back = [[back(words, Mail(studio=draft.studio or 0))]]
    return Screen(
        lines(readers, words("mail-type" if count else "mail-nobody")), way_back, question=draft if count else None
    )


def preview(words: Words, studio: Studio, draft: questions.Mailing, count: int) -> Screen:
    quoted = Html(
        f"<blockquote>{lines(words('studio-writes', studio=studio.name), escape(draft.text or ''))}</blockquote>"
    )
    text = paragraphs(words("mail-readers", months=draft.months, count=count), quoted, words("mail-sure"))
    send = button(
        words.label("mail-send", count=count), Mail(studio=studio.number, months=draft.months, sure=True), "success"
    )
    return Screen(text, [[send, back(words, Mail(studio=studio.number))]], question=draft)


def _opt_out(words: Words, studio: Studio) -> Button:
    return button(words.label("opt-out"), OptOut(studio=studio.number, out=True))
