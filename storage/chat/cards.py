"""Which message is which booking's card."""

from sqlalchemy import select

from storage.db.database import Source
from storage.db.tables import cards


async def message_of(db: Source, booking_id: int, chat: int) -> int | None:
    """The message that is this booking's card in a chat."""
    query = select(cards.c.message).where(cards.c.booking == booking_id, cards.c.chat == chat)
    message: int | None = (await db.execute(query)).scalar()
    return message


async def booking_at(db: Source, chat: int, message: int) -> tuple[int, int] | None:
    """The studio and booking whose card this message is."""
    row = (await db.execute(select(cards).where(cards.c.chat == chat, cards.c.message == message))).first()
    return (row.studio, row.booking) if row else None
