"""Clients that were found, and one client's card."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime

from bot import facts
from bot.chat.booking.screens.passes import balance
from bot.chat.review.screens.clients import client_label, past_visits
from bot.chat.screen import Row, Screen, back, button, paged
from bot.chat.taps.clients import Answer, Ban, ClientCard, Erase, FindClient, Merge, Note
from bot.chat.taps.passes import OpenPass, SellPass
from bot.chat.taps.review import BookFor, Card
from bot.facts import mark
from bot.i18n import Html, Words, bold, clip, dotted, lines, paragraphs
from core.bookings.model import BLANK, Booking, Client, History, Status
from core.clients.erasure import ErasurePreview, has_left, is_erased
from core.money.passes import Pass, PassState
from core.parsing.phones import write_phone
from core.studio.model import Studio

MOST_FOUND = 12
MOST_LISTED = 10
MOST_PASSES = 4
PAGE = 6


def whom(words: Words, client: Client) -> Html:
    return dotted(bold(client.name or words.label("client-nameless")), client.phone and write_phone(client.phone))


def found(words: Words, studio: Studio, clients: Sequence[Client]) -> Screen:
    rows: list[Row] = [
        [button(client_label(words, client), ClientCard(studio=studio.number, client=client.id, fresh=True))]
        for client in clients[:MOST_FOUND]
    ]
    too_many = len(clients) > MOST_FOUND
    return Screen(
        words("clients-many", count=MOST_FOUND) if too_many else words("clients-found", count=len(rows)), rows
    )


def card(
    words: Words,
    studio: Studio,
    client: Client,
    bookings: Sequence[Booking],
    now: datetime,
    page: int,
    *,
    can_be_blocked: bool,
    same_phone: Sequence[Client],
    passes: Sequence[Pass],
) -> Screen:
    today, passes = studio.day_of(now), _worth_showing(passes, studio.day_of(now))
    statuses, number = Counter(booking.status for booking in bookings if not booking.is_unit), client.studio
    cancelled = sum(each.status is Status.CANCELLED and not (each.is_unit or each.is_let_down) for each in bookings)
    guests = ", ".join(dict.fromkeys(each.name for each in bookings if each.for_other and each.name != BLANK))
    text = paragraphs(
        lines(
            whom(words, client),
            words("client-known-as", names=client.known_as) if client.known_as else None,
            words("client-guests", names=clip(guests, 300)) if guests else None,
            words("client-on-telegram" if client.person else "client-off-telegram"),
            words("client-unproven") if client.person and client.phone and not client.proven else None,
            words("client-same-phone", names=", ".join(each.name for each in same_phone[:5])) if same_phone else None,
            words("client-opted-out") if client.opted_out else None,
            past_visits(words, History(statuses[Status.COMPLETED], statuses[Status.NO_SHOW])),
            words("figures-cancelled", count=cancelled) if cancelled and not has_left(client) else None,
        ),
        lines(*(balance(words, held, today) for held in passes)),
        words("client-kept-for-money") if client.kept_for_money else None,
        words("client-note", text=clip(client.note, 3000)) if client.note else None,
        words("client-banned") if client.banned else None,
    )
    shown, arrows = paged(words, bookings, page, PAGE, lambda n: ClientCard(studio=number, client=client.id, page=n))
    history: list[Row] = [
        [
            button(
                dotted(
                    f"{mark(words, studio, booking)} {booking.terms.unit or words.far_moment(booking.starts_at, now)}",
                    booking.terms.name,
                ),
                Card(studio=number, booking=booking.id, fresh=True),
            )
        ]
        for booking in shown
    ]
    note = Note(studio=number, client=client.id)
    erase = button(words.label("erase-note"), note.but(erase=True))
    ban = Ban(studio=number, client=client.id, banned=not client.banned)
    on_telegram = [
        button(words.label("write-to-client"), Answer(studio=number, client=client.id)) if client.person else None,
        button(words.label("ban" if ban.banned else "unban"), ban) if can_be_blocked else None,
    ]
    book = button(words.label("book-for"), BookFor(studio=number, client=client.id), "primary")
    merge = button(words.label("merge"), Merge(studio=number, client=client.id))
    has_visits = any(not service.is_unit for service in studio.services.values())
    sell = button(words.label("sell-pass"), SellPass(studio=number, client=client.id))
    rows: list[Row] = [
        *(
            [button(words.label("pass-mark", name=held.terms.name), OpenPass(studio=number, pass_id=held.id))]
            for held in passes
        ),
        [] if is_erased(client) else [book if has_visits else None, merge],
        [sell if studio.passes and not is_erased(client) else None],
        [button(words.label("edit-note"), note), erase if client.note else None],
        on_telegram,
        [
            button(words.label("find-another"), FindClient(studio=number)),
            None if is_erased(client) else button(words.label("erase-client"), Erase(studio=number, client=client.id)),
        ],
    ]
    return Screen(text, [*history, arrows, *rows])


def sure_to_erase(words: Words, client: Client, preview: ErasurePreview) -> Screen:
    upcoming, yes = preview.upcoming, Erase(studio=client.studio, client=client.id, newest=preview.newest)
    listed = (facts.in_brief(words, booking) for _, booking in upcoming[:MOST_LISTED])
    more = "…" if upcoming[MOST_LISTED:] else None
    text = paragraphs(
        whom(words, client),
        words("sure-erase-client"),
        lines(words("forget-cancels", count=len(upcoming)), *listed, more) if upcoming else None,
        _what_stays(words, preview),
    )
    way_back = back(words, ClientCard(studio=client.studio, client=client.id))
    return Screen(text, [[button(words.label("yes-erase-client"), yes, "danger")], [way_back]])


def erased(words: Words, client: Client, preview: ErasurePreview) -> Screen:
    another = button(words.label("find-another"), FindClient(studio=client.studio))
    return Screen(paragraphs(words("client-erased"), _what_stays(words, preview)), [[another]])


def _worth_showing(passes: Sequence[Pass], today: date) -> list[Pass]:
    """The open ones, and the latest of the rest, which may need extending. An order counts once money may have come."""
    real = [
        held
        for held in passes
        if held.state is PassState.ACTIVE
        or (held.state is PassState.ORDERED and held.payment and held.payment.may_be_real)
    ]
    return sorted(real, key=lambda held: held.is_open(today) or held.state is PassState.ORDERED)[-MOST_PASSES:]


def _what_stays(words: Words, preview: ErasurePreview) -> Html:
    return lines(
        words("erase-stays"),
        words("erase-stays-money") if preview.money_in else None,
        words("erase-stays-pass") if preview.passes_in else None,
        words("erase-stays-ban") if preview.banned_in else None,
    )
