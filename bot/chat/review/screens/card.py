"""A booking's card, and the questions that staff answer on it."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Literal

from bot import facts
from bot.chat import questions
from bot.chat.review.screens import money
from bot.chat.review.screens.clients import past_visits
from bot.chat.screen import Button, Row, Screen, ask, back, button, button_for, paged
from bot.chat.taps.passes import OpenPass
from bot.chat.taps.review import Approve, Card, End, Keep, Mark, More, Requests, Reschedule
from bot.chat.taps.sales import Complete, Extend, OpenDeal
from bot.chat.taps.schedule import Roster
from bot.i18n import Html, Words, bold, dotted, lines, paragraphs
from core.access import Account
from core.bookings import stamps
from core.bookings.model import REQUESTED, UNSERVED, Booking, Dossier, Origin, Reason, StaffNames, Status
from core.bookings.options import Option
from core.clients.money import PassFile
from core.parsing.texts import NOTE_LIMIT
from core.schedule.rescue import is_displaced
from core.studio.catalog import Kind
from core.studio.model import Studio

_REASONS = {
    "reject": (Reason.UNAVAILABLE, Reason.SPECIALIST_AWAY, Reason.UNREACHABLE, Reason.OTHER),
    "cancel": (Reason.CLIENT_ASKED, Reason.SPECIALIST_AWAY, Reason.UNAVAILABLE, Reason.OTHER),
}
_UNIT_REASONS = (Reason.CLIENT_ASKED, Reason.UNREACHABLE, Reason.OTHER)


def card(words: Words, studio: Studio, dossier: Dossier, options: Collection[Option]) -> Screen:
    booking = dossier.booking
    rows = [
        *money.card_rows(words, dossier, options),
        *money.closing_rows(words, studio, dossier, options),
        *_choices(words, studio, booking, options),
    ]
    return Screen(_text(words, studio, dossier, for_desk=Option.CANCEL in options), rows)


def reasons(words: Words, studio: Studio, dossier: Dossier, tap: End) -> Screen:
    rows: list[Row] = [
        [button(words.label(f"reason-{reason}"), tap.but(reason=reason))]
        for reason in (_UNIT_REASONS if dossier.booking.is_unit else _REASONS[tap.how])
        if reason is not Reason.SPECIALIST_AWAY or studio.among(dossier.booking.resources, Kind.SPECIALIST)
    ]
    text = paragraphs(
        _text(words, studio, dossier), words("series-rest-too") if tap.following else None, words(f"why-{tap.how}")
    )
    question = why_end(dossier.booking, tap.how, following=bool(tap.following), offhand=True)
    return Screen(text, [*rows, [back(words, Card(studio=tap.studio, booking=tap.booking))]], question=question)


def which_visits(words: Words, studio: Studio, dossier: Dossier, later: int, tap: End) -> Screen:
    rows = [
        [button(words.label("series-only-this"), tap.but(following=False))],
        [button(words.label("series-rest", count=later), tap.but(following=True))],
        [back(words, Card(studio=tap.studio, booking=tap.booking))],
    ]
    return Screen(paragraphs(_text(words, studio, dossier), words("series-which-cancel", count=later)), rows)


def closed_then(words: Words, studio: Studio, dossier: Dossier) -> Screen:
    """What Approve leads to, for a request whose time is closed."""
    booking, trouble = dossier.booking, _trouble(studio, dossier.booking)
    ref = {"studio": studio.number, "booking": booking.id}
    rows: list[Row] = [
        [None if booking.asks_move else button(words.label("offer-another-time"), Reschedule(**ref), "primary")],
        [button(words.label("approve-anyway"), Approve(**ref, anyway=True)) if trouble == "closed" else None],
        [back(words, Card(**ref)), button(words.label("reject"), End(**ref, how="reject"))],
    ]
    return Screen(paragraphs(_text(words, studio, dossier), words(f"not-approved-{trouble}")), rows)


def ask_reason(
    words: Words, account: Account, booking: Booking, how: Literal["reject", "cancel"], *, following: bool = False
) -> Screen:
    question = why_end(booking, how, following=following)
    return ask(account, words("type-reason", id=str(booking.id), limit=NOTE_LIMIT), question)


def why_end(
    booking: Booking, how: Literal["reject", "cancel"], *, following: bool = False, offhand: bool = False
) -> questions.WhyEnd:
    return questions.WhyEnd(
        studio=booking.studio,
        booking=booking.id,
        how=how,
        seen=stamps.of_cancellation(booking),
        following=following,
        offhand=offhand,
    )


def outcome(words: Words, booking: Booking, staff: StaffNames, *, for_desk: bool = True) -> str:
    """How a booking stands and who made it so, for a toast or the card's last line. Only the desk attaches files."""
    who = staff[booking.decided_by]
    if booking.follows:
        return words.label("series-undecided")
    if booking.moved_to:
        is_same_time = booking.moved_to == booking.starts_at
        return words.label("outcome-same-time") if is_same_time else words.label("outcome-moved", when=booking.moved_to)
    if booking.status is Status.AWAITING_PAYMENT and booking.receipt_at:
        return words.label("outcome-receipt", when=booking.receipt_at)
    if booking.status is Status.AWAITING_PAYMENT and not (for_desk or booking.awaits_client):
        needs = "contract" if booking.needs_contract else "receipt"
        return words.label("outcome-desk-attaches", needs=needs, deadline=booking.deadline)
    if booking.status is Status.AWAITING_PAYMENT and booking.needs_contract:  # any file would go out as the contract
        return words.label("outcome-needs-contract", deadline=booking.deadline)
    if booking.awaits_client or (booking.rescue and booking.status is Status.EXPIRED):
        return words.label(
            "outcome-clients-turn" if booking.deadline else "outcome-not-moved", deadline=booking.deadline or ""
        )
    if booking.was_left_displaced:
        return words.label("outcome-left-displaced")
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


def aside(words: Words, key: str, booking: Booking, staff: StaffNames) -> Screen:
    """A short message that rings, sent in reply to the card."""
    about = dotted(f"#{booking.id}", facts.in_brief(words, booking))
    return Screen(
        lines(
            words(key, deadline=booking.deadline or "", status=booking.status, outcome=outcome(words, booking, staff)),
            about,
            facts.whom(booking),
        )
    )


def requests(words: Words, studio: Studio, waiting: Sequence[Booking | PassFile], page: int) -> Screen:
    shown, arrows = paged(words, waiting, page, 10, lambda n: Requests(studio=studio.number, page=n))
    return Screen(words("requests", count=len(waiting)), [*([_waiting(words, each)] for each in shown), arrows])


def _waiting(words: Words, item: Booking | PassFile) -> Button:
    if isinstance(item, Booking):
        return button(dotted(facts.in_brief(words, item), item.name), Card(studio=item.studio, booking=item.id))
    label = dotted(words.label("pass-mark", name=item.held.terms.name), item.client.name)
    return button(label, OpenPass(studio=item.held.studio, pass_id=item.held.id))


def _text(words: Words, studio: Studio, dossier: Dossier, *, for_desk: bool = True) -> Html:
    booking = dossier.booking

    return lines(
        dotted(bold(title(words, booking)), f"#{booking.id}"),
        facts.what(words, studio, booking),
        dotted(facts.when(words, booking), facts.pauses(words, booking), facts.names(studio, booking, Kind.ROOM)),
        facts.clients_time(words, booking),
        facts.link(words, studio, booking),
        _instead_of(words, booking),
        _series(words, studio, dossier),
        words("card-from-waitlist") if booking.entry else None,
        facts.whom(booking),
        words("client-known-as", names=others) if (others := _other_names(dossier)) else None,
        words("card-booked-by", client=dossier.client.name) if booking.for_other else None,
        None if booking.is_unit else past_visits(words, dossier.history),
        facts.comment(words, booking),
        words("card-unreachable") if dossier.unreachable else None,
        money.card_lines(words, studio, dossier),
        outcome(words, booking, dossier.staff, for_desk=for_desk),
        facts.reason(words, booking) if _has_own_reason(dossier) else None,
        words("card-not-told") if _is_untold(studio, dossier) else None,
        _open_move(words, studio, booking, dossier.move) if dossier.move else None,
        warning(words, studio, booking),
        words("card-coming") if booking.coming and booking.status is Status.CONFIRMED else None,
        words("card-late") if booking.running_late and booking.status is Status.CONFIRMED else None,
        words("card-cancel-asked") if booking.cancel_asked else None,
    )


def warning(words: Words, studio: Studio, booking: Booking) -> Html | None:
    """That the studio cannot keep a booking or, where its outcome does not say so, that it could not."""
    if is_displaced(studio, booking):
        return words(f"card-{_trouble(studio, booking)}")
    is_given_up = booking.status is Status.CANCELLED and not (booking.moved_to or booking.was_left_displaced)
    return words("card-was-closed") if booking.rescue and is_given_up else None


def _instead_of(words: Words, booking: Booking) -> Html | None:
    if booking.moved_from == booking.starts_at:
        return words("card-same-time", id=str(booking.replaces))
    return words("card-instead-of", old=booking.moved_from, id=str(booking.replaces)) if booking.moved_from else None


def _has_own_reason(dossier: Dossier) -> bool:
    """Whether its reason says more than its outcome does. An erasure cancels as if the client had asked for that."""
    booking = dossier.booking
    may_be_erasure = dossier.client.erased and not booking.person and booking.reason is Reason.CLIENT_ASKED
    if booking.moved_to or booking.was_left_displaced or may_be_erasure:
        return False
    is_called_off = booking.status is Status.CANCELLED and booking.reason is not Reason.CLIENT_ASKED
    return is_called_off or booking.decided_by is not None


def _is_untold(studio: Studio, dossier: Dossier) -> bool:
    """Whether staff have moved or ended what lay ahead of someone who is not on Telegram."""
    booking = dossier.booking
    if booking.person or not booking.phone or booking.decided_by is None:
        return False
    is_moved = booking.moved_from is not None and booking.status in REQUESTED
    is_ended = booking.status in UNSERVED and booking.reason is not Reason.CLIENT_ASKED
    return (is_moved or is_ended) and (booking.is_unit or studio.day_of(booking.starts_at) >= dossier.today)


def _series(words: Words, studio: Studio, dossier: Dossier) -> Html:
    booking, service = dossier.booking, studio.find_service(dossier.booking.service)
    is_asked_for = booking.series and booking.status is Status.PENDING and not booking.replaces
    has_deposit = service and any(studio.programs[key].price for key in service.programs)
    return lines(
        facts.series(words, studio, booking, dossier.series),
        words("series-follows", id=str(booking.leader)) if booking.follows else None,
        words("series-no-deposit") if is_asked_for and has_deposit else None,
    )


def _other_names(dossier: Dossier) -> str:
    """What the desk calls a client, if the booking does not."""
    return ", ".join(name for name in dossier.client.names[1:] if name != dossier.booking.name)


def _trouble(studio: Studio, booking: Booking) -> str:
    """Why a booking cannot simply take place."""
    if booking.rescue:
        return "displaced"
    return "cramped" if booking.slot in studio.cramped else "closed"


def _open_move(words: Words, studio: Studio, booking: Booking, move: Booking) -> Html:
    """It names a new specialist and, where the time stays or there is no specialist, a new room."""
    room_matters = move.starts_at == booking.starts_at or not facts.names(studio, move, Kind.SPECIALIST)
    kinds = (Kind.SPECIALIST, Kind.ROOM) if room_matters else (Kind.SPECIALIST,)
    new = (names for kind in kinds if (names := facts.names(studio, move, kind)) != facts.names(studio, booking, kind))
    changed = "".join(f" · {names}" for names in new if names)
    return words("card-open-move", when=move.starts_at, origin=move.origin, changed=changed)


def _choices(words: Words, studio: Studio, booking: Booking, options: Collection[Option]) -> list[Row]:
    """The status decides the layout, and the reader's options which of its buttons are there."""

    offer = partial(button_for, words, options)
    ref = {"studio": booking.studio, "booking": booking.id}
    more = button(words.label("more"), More(**ref))
    cancel = offer(Option.CANCEL, "cancel", End(**ref, how="cancel"))
    move = offer(Option.RESCHEDULE, "move", Reschedule(**ref))
    came = offer(Option.MARK_CAME, "came", Mark(**ref, came=True))
    no_show = offer(Option.MARK_NO_SHOW, "no-show", Mark(**ref, came=False))
    deal = None
    if booking.deal:
        deal = button(words.label("open-deal"), OpenDeal(studio=booking.studio, deal=booking.deal, fresh=True))
    if booking.follows:
        return [[button(words.label("series-open-request"), Card(studio=booking.studio, booking=booking.leader)), more]]
    if booking.status is Status.PENDING:
        approve = offer(Option.APPROVE, "approve", Approve(**ref), "success")
        reject = offer(Option.REJECT, "reject", End(**ref, how="reject"), "danger")
        return [[approve, reject], [deal, offer(Option.RESCHEDULE, "offer-another-time", Reschedule(**ref)), more]]
    if booking.status is Status.AWAITING_PAYMENT:
        return [[deal, move, cancel, more]]
    if deal:
        extend = offer(Option.EXTEND, "extend", Extend(**ref, seen=booking.extensions))
        return [[extend, offer(Option.SELL, "complete", Complete(**ref), "success")], [deal, cancel, more]]
    if Option.KEEP in options:
        agree = offer(
            Option.CANCEL,
            "cancel-as-asked",
            End(**ref, how="cancel", reason=Reason.CLIENT_ASKED, seen=stamps.of_cancellation(booking)),
            "danger",
        )
        return [[agree, offer(Option.KEEP, "keep", Keep(**ref)), more]]
    if booking.status is Status.CONFIRMED:
        return [[came, no_show], [move, cancel], [_roster(words, studio, booking), more]]
    return [[came, no_show, more]]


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
