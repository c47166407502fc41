"""A booking's card, and the questions that staff answer on it."""

from collections.abc import Sequence
from datetime import datetime

from aiogram.types import ForceReply

from bot import facts
from bot.chat.payments.screens import money
from bot.chat.screen import Button, Row, Screen, back, button, paged
from bot.chat.taps.review import Approve, Card, End, Keep, Mark, More, Requests, Reschedule
from bot.chat.taps.sales import Complete, Extend, OpenDeal
from bot.chat.taps.schedule import Roster
from bot.i18n import Html, Words, bold, dotted, escape, lines, paragraphs
from core.access import Actor
from core.bookings.model import Booking, Dossier, Origin, Reason, Status
from core.parsing.scalars import NOTE_LIMIT
from core.studio.catalog import Kind
from core.studio.model import Studio

_REASONS = {
    "reject": (Reason.UNAVAILABLE, Reason.SPECIALIST_AWAY, Reason.UNREACHABLE, Reason.OTHER),
    "cancel": (Reason.CLIENT_ASKED, Reason.SPECIALIST_AWAY, Reason.UNAVAILABLE, Reason.OTHER),
}
_UNIT_REASONS = (Reason.CLIENT_ASKED, Reason.UNREACHABLE, Reason.OTHER)


def card(words: Words, studio: Studio, dossier: Dossier, now: datetime) -> Screen:
    return Screen(
        _text(words, studio, dossier),
        [*money.card_rows(words, dossier.booking), *_choices(words, studio, dossier.booking, now)],
    )


def reasons(words: Words, studio: Studio, dossier: Dossier, tap: End) -> Screen:
    rows: list[Row] = [
        [button(words.label(f"reason-{reason}"), tap.but(reason=reason))]
        for reason in (_UNIT_REASONS if dossier.booking.is_unit else _REASONS[tap.how])
    ]
    text = paragraphs(_text(words, studio, dossier), words(f"why-{tap.how}"))
    return Screen(text, [*rows, [back(words, Card(studio=tap.studio, booking=tap.booking))]])


def ask_reason(words: Words, actor: Actor, booking: Booking) -> Screen:
    return ask(actor, words("type-reason", id=str(booking.id), limit=NOTE_LIMIT))


def ask(actor: Actor, question: Html) -> Screen:
    """A question to type an answer to. In a group the bot hears only replies, and the mention aims the prompt."""
    mention = f'<a href="tg://user?id={actor.id}">{escape(actor.name or "")}</a>'
    return Screen(Html(f"{mention}, {question}"), keyboard=ForceReply(selective=True))


def outcome(words: Words, booking: Booking) -> str:
    """How a booking stands and who made it so, for a toast or the card's last line."""
    who = booking.decided_by or ""
    if booking.moved_to:
        return words.label("outcome-moved", when=booking.moved_to)
    if booking.status is Status.AWAITING_PAYMENT and booking.receipt_at:
        return words.label("outcome-receipt", when=booking.receipt_at)
    if booking.status is Status.AWAITING_PAYMENT and booking.needs_contract:  # any file would go out as the contract
        return words.label("outcome-needs-contract", deadline=booking.deadline)
    if booking.status is Status.EXPIRED:
        no_contract = booking.phase is Status.AWAITING_PAYMENT and booking.needs_contract
        return words.label("outcome-expired", phase="contract" if no_contract else booking.phase)
    if booking.is_unit and booking.status is Status.CONFIRMED:
        return words.label("outcome-kept", deadline=booking.deadline, extensions=booking.extensions)
    if booking.is_unit and booking.status is Status.COMPLETED:
        return words.label("outcome-unsold" if booking.released else "outcome-on-sale", who=who)
    if booking.status is Status.CANCELLED and not who and booking.reason is Reason.CLIENT_ASKED:
        return words.label("outcome-withdrawn")
    if booking.status is Status.CONFIRMED and booking.origin is Origin.STAFF:
        return words.label("outcome-entered", who=who, known=len(who[:1]))
    return words.label(f"outcome-{booking.status}", who=who, known=len(who[:1]), deadline=booking.deadline or "")


def aside(words: Words, key: str, booking: Booking) -> Screen:
    """A short message that rings, sent in reply to the card."""
    about = dotted(f"#{booking.id}", facts.in_brief(words, booking))
    return Screen(
        lines(
            words(key, deadline=booking.deadline or "", status=booking.status, outcome=outcome(words, booking)),
            about,
            facts.whom(booking),
        )
    )


def requests(words: Words, studio: Studio, waiting: Sequence[Booking], page: int) -> Screen:
    shown, arrows = paged(words, waiting, page, 10, lambda n: Requests(studio=studio.number, page=n))
    rows: list[Row] = [
        [button(dotted(facts.in_brief(words, b), b.name), Card(studio=studio.number, booking=b.id))] for b in shown
    ]
    return Screen(words("requests", count=len(waiting)), [*rows, arrows])


def _text(words: Words, studio: Studio, dossier: Dossier) -> Html:
    booking = dossier.booking

    return lines(
        dotted(bold(title(words, booking)), f"#{booking.id}"),
        facts.what(words, studio, booking),
        dotted(facts.when(words, booking), facts.names(studio, booking, Kind.ROOM)),
        words("card-instead-of", old=booking.moved_from, id=str(booking.replaces)) if booking.moved_from else None,
        words("card-from-waitlist") if booking.entry else None,
        facts.whom(booking),
        words("card-booked-by", client=dossier.client.name) if booking.for_other else None,
        None if booking.is_unit else facts.history(words, dossier.history),
        facts.comment(words, booking),
        words("card-unreachable") if dossier.unreachable else None,
        money.card_lines(words, booking),
        outcome(words, booking),
        facts.reason(words, booking) if booking.decided_by and not booking.moved_to else None,
        words("card-open-move", when=move.starts_at, origin=move.origin) if (move := dossier.move) else None,
        words("card-displaced") if booking.rescue and booking.deadline else None,
        words("card-coming") if booking.coming and booking.status is Status.CONFIRMED else None,
        words("card-cancel-asked") if booking.cancel_asked else None,
    )


def _choices(words: Words, studio: Studio, booking: Booking, now: datetime) -> list[Row]:
    ref = {"studio": booking.studio, "booking": booking.id}
    more = button(words.label("more"), More(**ref))
    came, no_show = (button(words.label(key), Mark(**ref, came=key == "came")) for key in ("came", "no-show"))
    cancel = button(words.label("cancel"), End(**ref, how="cancel"))
    deal = None
    if booking.deal:
        deal = button(words.label("open-deal"), OpenDeal(studio=booking.studio, deal=booking.deal, fresh=True))
    if booking.status is Status.PENDING:
        approve = button(words.label("approve"), Approve(**ref), "success")
        other_time = deal if booking.replaces or deal else button(words.label("offer-another-time"), Reschedule(**ref))
        return [[approve, button(words.label("reject"), End(**ref, how="reject"), "danger")], [other_time, more]]
    if booking.status is Status.AWAITING_PAYMENT:
        return [[deal or button(words.label("move"), Reschedule(**ref)), cancel, more]]
    if deal and booking.status is Status.CONFIRMED:
        extend = button(words.label("extend"), Extend(**ref, seen=booking.extensions))
        return [[extend, button(words.label("complete"), Complete(**ref), "success")], [deal, cancel, more]]
    if deal:
        return [[deal, more]]
    if booking.cancel_asked:
        agree = button(words.label("cancel-as-asked"), End(**ref, how="cancel", reason=Reason.CLIENT_ASKED), "danger")
        return [[agree, button(words.label("keep"), Keep(**ref)), more]]
    if booking.status is Status.CONFIRMED:
        move = button(words.label("move"), Reschedule(**ref))
        return [
            [came, no_show] if booking.starts_at <= now else [],
            [move, cancel],
            [_roster(words, studio, booking), more],
        ]
    return [[{Status.COMPLETED: no_show, Status.NO_SHOW: came}.get(booking.status), more]]


def _roster(words: Words, studio: Studio, booking: Booking) -> Button | None:
    service = studio.find_service(booking.service)
    if not service or service.seats == 1:
        return None
    start = int(booking.starts_at.timestamp())
    return button(
        words.label("open-roster"),
        Roster(studio=studio.number, service=studio.code_of(service.id), start=start, fresh=True),
    )


def title(words: Words, booking: Booking) -> str:
    if booking.moved_to:
        return words.label("card-moved")
    title = words.label("card-move" if booking.asks_move else f"card-{booking.status}")
    return f"{words.label('status-mark', status=booking.status)} {title}"
