"""A visitor's entry on the waitlist."""

from bot import wish_facts
from bot.chat.booking.screens import home
from bot.chat.screen import Button, Row, Screen, back, button, grid, paged
from bot.chat.taps.waitlist import Leave, Narrow, Waiting
from bot.i18n import Words, capital, paragraphs
from core.schedule.waitlist import Part, WaitlistEntry
from core.studio.model import Studio


def waiting(words: Words, studio: Studio, entry: WaitlistEntry) -> Screen:
    service = studio.find_service(entry.service)
    ref = {"studio": studio.number, "entry": entry.id}
    rows: list[Row] = []
    if not (entry.session or entry.wish):
        rows = grid((_narrow(studio, entry, words.label(f"part-{part}"), part, entry.specialist) for part in Part), 2)
    if service and len(studio.pickable_for(service)) > 1 and not entry.session:
        name = studio.resource(entry.specialist).name if entry.specialist else home.anyone(words, studio, service)
        rows.append([button(f"{name} ▾", Waiting(**ref, choosing=True))])
    rows.append([button(words.label("leave-waitlist"), Leave(**ref)), home.book(words, studio)])
    return Screen(words("on-waitlist", wish=wish_facts.entry(words, studio, entry)), rows)


def specialists(words: Words, studio: Studio, entry: WaitlistEntry, tap: Waiting) -> Screen:
    service = studio.service(entry.service)
    everyone = studio.pickable_for(service)
    shown, arrows = paged(words, everyone, tap.page, 10, lambda n: tap.but(page=n))
    rows: list[Row] = [
        [_narrow(studio, entry, home.anyone(words, studio, service), entry.part, None)],
        *grid((_narrow(studio, entry, one.name, entry.part, one.id) for one in shown), 2),
        arrows,
        [back(words, Waiting(studio=tap.studio, entry=tap.entry))],
    ]
    return Screen(paragraphs(wish_facts.entry(words, studio, entry), home.which(words, studio, service)), rows)


def _narrow(studio: Studio, entry: WaitlistEntry, label: str, part: Part, specialist: str | None) -> Button:
    mark = "• " if (part, specialist) == (entry.part, entry.specialist) else ""
    return button(
        mark + capital(label), Narrow(studio=studio.number, entry=entry.id, part=part, who=studio.code_of(specialist))
    )
