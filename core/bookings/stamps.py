"""What a confirmation asked about, in a number that fits its button. A Yes with another number is asked again."""

from collections.abc import Iterable
from datetime import datetime
from zlib import crc32

from core.bookings.deals import Deal
from core.bookings.lifecycle import is_late
from core.bookings.model import Booking
from core.errors import Refusal, RefusalCode
from core.money.passes import Pass, PassState
from core.studio.catalog import PassOffer


def stamp(*facts: object) -> int:
    return crc32(" ".join(map(str, facts)).encode(errors="replace")) % 999_999 + 1


def check(seen: int | None, current: int) -> None:
    """Refuse a Yes to something that has changed. `seen` is None where nobody was asked."""
    if seen is not None and seen != current:
        raise Refusal(RefusalCode.ASK_AGAIN)


def of_withdrawal(booking: Booking, now: datetime) -> int:
    return stamp(booking.asks_move, is_late(booking, now), booking.may_have_paid)


def of_cancellation(booking: Booking) -> int:
    return stamp(booking.status, booking.cancel_asked, booking.may_have_paid)


def of_affected(bookings: Iterable[Booking]) -> int:
    """For what falls on several clients. Holds come and go, and do not count."""
    return stamp(*sorted(booking.id for booking in bookings if booking.requested_at))


def of_deal(deal: Deal, attempts: Iterable[Booking]) -> int:
    return stamp(deal.stage, *((booking.id, booking.status.value, booking.may_have_paid) for booking in attempts))


def of_sale(terms: PassOffer, theirs: Iterable[Pass]) -> int:
    return stamp(terms, *(held.id for held in theirs if held.state is not PassState.ORDERED))
