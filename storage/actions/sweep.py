"""Acts on deadlines that nobody's tap has run into yet."""

from core.access import Right
from storage.actions.action import action
from storage.transaction import Transaction


@action(Right.OPERATE, key=None)
async def sweep(tx: Transaction) -> None:
    """Do nothing more than every transaction does: it begins by settling its studio's deadlines."""
