"""What people mean by what they send, going only by what their chat shows.

A destination is (kind, whose): ("reason", 12) is the reason for booking 12, and ("name", a Telegram id) is that
person's name. With `ANY`, the chat did not show whose.
"""

import re
from functools import cache

from bot.i18n import LANGUAGES, Words
from tests.simulation import privacy

ANY = "any"
_BLANKS = dict.fromkeys(("id", "limit", "studio", "example", "whom", "name", "old", "has", "status"), "§")
_BLANKS |= dict.fromkeys(("service", "when", "day", "what", "count", "names"), "§")
_PROMPTS = {
    "type-reason": "reason",
    "type-doubt": "doubt",
    "type-client": "walk-in",
    "type-buyer": "buyer",
    "type-note": "note",
    "type-visit-note": "visit-note",
    "class-type-client": "seat",
    "class-type-message": "class",
    "type-answer": "client",
    "question-hint": "client",
    "type-question": "studio",
    "ask-comment": "comment",
    "ask-guest": "guest",
    "ask-name": "name",
    "ask-phone": "phone",
    "ask-contact": "phone",
    "ask-contact-to-wait": "phone",
    "ask-contact-for-pass": "phone",
    "ask-signed": "signed",
}


@cache
def _wordings(key):
    """The longest stretch of a text that never varies, in each language."""
    return [max(Words(language)(key, **_BLANKS).plain().split("§"), key=len) for language in LANGUAGES]


def says(text, key):
    return any(wording in text for wording in _wordings(key))


@cache
def asked_for(text):
    """The kind of thing that one of the bot's messages invites, if any."""
    if text.startswith("Any allergies?"):
        return "answers"
    return next((kind for key, kind in _PROMPTS.items() if says(text, key)), None)


def destination(run, person, prompt):
    """Where someone who answers this prompt expects their answer to go."""
    kind = asked_for(prompt.text)
    if kind in ("reason", "doubt"):
        return kind, booking_in(prompt)
    if kind == "walk-in":
        return "name", booking_in(prompt)
    if kind in ("buyer", "seat"):
        return "name", ANY
    if kind == "class":
        return "client", ANY
    if kind == "visit-note":  # the prompt has the visit's name, which need not be its client's
        return "note", ANY
    if kind in ("client", "note"):
        named = privacy.named_in(prompt.text, run.people)
        return kind, named[0] if len(named) == 1 else ANY
    if kind == "studio":
        return kind, next((place.id for place in run.places if place.name in prompt.text), ANY)
    return kind, person.user.id


def booking_in(message):
    found = re.search(r"[#№]\s?(\d+)", message.text)
    return int(found[1]) if found else ANY
