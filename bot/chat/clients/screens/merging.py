"""Joining two records of one client."""

from collections.abc import Sequence

from bot.chat import questions
from bot.chat.clients.screens.client_cards import MOST_FOUND, whom
from bot.chat.review.screens.clients import client_label
from bot.chat.screen import Button, Row, Screen, back, button
from bot.chat.taps.clients import ClientCard, Merge
from bot.i18n import Html, Words, clip, dotted, lines, paragraphs
from core.bookings.model import Booking, Client
from core.clients.identity import joined

Record = tuple[Client, Sequence[Booking]]


def which(words: Words, client: Client, others: Sequence[Client], text: str) -> Screen:
    merge = Merge(studio=client.studio, client=client.id)
    rows: list[Row] = [[button(client_label(words, each), merge.but(other=each.id))] for each in others[:MOST_FOUND]]
    return Screen(
        paragraphs(whom(words, client), words(text)),
        [*rows, [back(words, ClientCard(studio=client.studio, client=client.id))]],
        question=questions.WhichOther(studio=client.studio, client=client.id),
    )


def preview(words: Words, one: Record, other: Record, tap: Merge) -> Screen:
    kept, gone = joined(one[0], other[0])
    result = lines(
        words("merge-result", whom=whom(words, kept), count=len(one[1]) + len(other[1])),
        words("client-note", text=clip(kept.note, 2000)) if kept.note else None,
        words("merge-opens", name=gone.name) if kept.person else None,
        words("client-banned") if kept.banned else None,
    )
    text = paragraphs(words("sure-merge"), lines(_line(words, *one), _line(words, *other)), result)
    yes = button(words.label("yes-merge"), tap.but(sure=True), "primary")
    return Screen(text, [[yes, back(words, tap.but(other=0))]])


def same_phone(words: Words, client: Client, others: Sequence[Client], merge: Button) -> Screen:
    names = ", ".join(each.name for each in others[:5])
    return Screen(words("same-phone", whom=whom(words, client), names=names), [[merge]])


def _line(words: Words, client: Client, bookings: Sequence[Booking]) -> Html:
    return dotted(client_label(words, client), words("merge-bookings", count=len(bookings)))
