"""Acts on deadlines that nobody's tap has run into yet."""

from core.access import Right
from storage.actions.action import action
from storage.bookings import absence
from storage.transaction import Transaction


@action(Right.OPERATE, key=None)
async def sweep(tx: Transaction) -> None:
    """Settle the studio's deadlines, as every transaction does first, and keep unseen requests ahead of theirs."""
    await absence.wait_for_cards(tx)
