"""What a visitor is told about erasing their data."""

from bot import facts
from bot.chat.screen import Screen, back, button
from bot.chat.taps.clients import Forget, Stay
from bot.i18n import Html, Words, dotted, lines, paragraphs
from core.clients.erasure import ErasurePreview

MOST_LISTED = 10


def ask_to_forget(words: Words, preview: ErasurePreview) -> Screen:
    upcoming, yes = preview.upcoming, Forget(studio=0, newest=preview.newest)
    listed = (
        dotted(facts.brief_for_client(Words(words.language, studio), booking), studio.name)
        for studio, booking in upcoming[:MOST_LISTED]
    )
    more = "…" if upcoming[MOST_LISTED:] else None
    text = paragraphs(
        words("forget-ask"),
        lines(words("forget-cancels", count=len(upcoming)), *listed, more) if upcoming else None,
        _what_stays(words, preview),
    )
    return Screen(text, [[button(words.label("forget-yes"), yes, "danger")], [back(words, Stay(studio=0))]])


def forgotten(words: Words, preview: ErasurePreview) -> Screen:
    return Screen(paragraphs(words("forget-done"), _what_stays(words, preview), words("forget-return")))


def _what_stays(words: Words, preview: ErasurePreview) -> Html:
    exceptions = (
        words(f"forget-stays-{why}", studios=", ".join(studio.name for studio in studios[:MOST_LISTED]))
        for why, studios in (
            ("money", preview.money_in),
            ("pass", preview.passes_in),
            ("ban", preview.banned_in),
            ("staff", preview.staff_in),
        )
        if studios
    )
    return lines(words("forget-stays"), *exceptions)
