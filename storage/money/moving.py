"""Takes a booking's deposit and credits along to the booking that replaces it."""

from dataclasses import replace

from core.access import System
from core.bookings.model import REQUESTED, Booking
from core.bookings.moves import with_money_of
from core.bookings.steps import Step
from core.money.payments import Refund
from storage.bookings import documents
from storage.money import credits
from storage.transaction import Transaction


async def carry_money(tx: Transaction, old: Booking, new: Booking) -> Booking:
    """A deposit follows a move. So does one that came too late, when staff rebook rather than refund."""
    if old.status in REQUESTED:
        return await _move(tx, old, new)
    if old.payment and old.refund is Refund.DUE:
        await documents.hand_over(tx, old, new)
        new = await tx.amend(new, with_money_of(old, new))
        note = replace(old.payment.settled(Refund.REBOOKED, tx.signer), id=0, charge=None, provider_charge=None)
        await tx.take(Step.SETTLE, old, System(tx.signer), payment=note)
        if not old.terms.on_pass:
            return new
    return await credits.take(tx, new)


async def _move(tx: Transaction, old: Booking, new: Booking) -> Booking:
    if not (old.terms.program or old.credits or new.terms.on_pass):
        return new
    await documents.hand_over(tx, old, new)
    await tx.amend(old, replace(old, payment=None, credits=()))  # first, or the pass could run short
    return await tx.amend(new, replace(with_money_of(old, new), credits=old.credits))
