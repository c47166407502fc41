"""Which message shows which booking or pass."""

from sqlalchemy import ColumnElement, insert, select, update

from storage.db.database import Source
from storage.db.tables import bookings, cards, pass_cards, passes


async def message_of(db: Source, booking_id: int, chat: int) -> int | None:
    """The message that is this booking's card in a chat."""
    query = select(cards.c.message).where(cards.c.booking == booking_id, cards.c.chat == chat)
    message: int | None = (await db.execute(query)).scalar()
    return message


async def booking_at(db: Source, chat: int, message: int) -> tuple[int, int] | None:
    """The studio and booking whose card this message is."""
    row = (await db.execute(select(cards).where(cards.c.chat == chat, cards.c.message == message))).first()
    return (row.studio, row.booking) if row else None


async def version_on(db: Source, chat: int, message: int) -> int | None:
    """Which version of its booking a message shows, if it is a card."""
    query = select(cards.c.version).where(cards.c.chat == chat, cards.c.message == message)
    version: int | None = (await db.execute(query)).scalar()
    return version


async def note_hold(tx: Source, booking_id: int, message: int) -> None:
    """Remember which message has a hold's buttons, so that they can go when it ends."""
    await tx.execute(update(bookings).where(bookings.c.id == booking_id).values(shown_in=message))


async def has_card(db: Source, booking_id: int) -> bool:
    """Whether a booking has been shown to staff in any chat."""
    return (await db.execute(select(cards.c.id).where(cards.c.booking == booking_id))).first() is not None


async def note_pass(tx: Source, studio: int, pass_id: int, chat: int, message: int) -> None:
    await tx.execute(insert(pass_cards), {"studio": studio, "pass_id": pass_id, "chat": chat, "message": message})


async def of_passes(db: Source, which: ColumnElement[bool]) -> list[tuple[int, int, int]]:
    """The pass, the chat and the message of each card that shows one of these passes."""
    query = select(passes.c.id, pass_cards.c.chat, pass_cards.c.message).join_from(passes, pass_cards).where(which)
    return [(pass_id, chat, message) for pass_id, chat, message in await db.execute(query)]
