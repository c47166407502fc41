"""Keeps and finds a booking's receipts and contracts."""

from dataclasses import asdict

from sqlalchemy import insert, select, update

from core.bookings.documents import MOST_PAGES, BookingDocument, DocumentKind, Pages
from core.bookings.model import REQUESTED, Booking
from core.errors import Refusal, RefusalCode
from storage.db.database import Source
from storage.db.tables import bookings, documents
from storage.transaction import Transaction


async def of(db: Source, booking: Booking) -> list[tuple[DocumentKind, Pages]]:
    """A booking's documents, oldest first."""
    found: list[tuple[DocumentKind, Pages]] = []
    for row in await db.execute(select(documents).where(documents.c.booking == booking.id).order_by(documents.c.id)):
        earlier = found.pop()[1] if row.page else ()
        found.append((row.kind, (*earlier, BookingDocument(row.file_id, row.fingerprint, row.is_photo))))
    return found


async def first_use(tx: Transaction, document: BookingDocument) -> int | None:
    """The booking for which this very file was first sent as a receipt."""
    same = documents.c.studio == tx.studio.number, documents.c.fingerprint == document.fingerprint
    query = select(documents.c.booking).where(*same, documents.c.kind == DocumentKind.RECEIPT).order_by(documents.c.id)
    booking: int | None = (await tx.execute(query)).scalar()
    return booking


async def contract_for(db: Source, person: int, fingerprint: str) -> tuple[int, int] | None:
    """The studio, and this person's live booking, whose contract is this very file."""
    query = select(bookings.c.studio, bookings.c.id).join(documents, documents.c.booking == bookings.c.id)
    theirs = bookings.c.person == person, bookings.c.status.in_(REQUESTED)
    query = query.where(*theirs, documents.c.kind == DocumentKind.CONTRACT, documents.c.fingerprint == fingerprint)
    row = (await db.execute(query.order_by(documents.c.id.desc()))).first()
    return (row.studio, row.id) if row else None


async def add(tx: Transaction, booking: Booking, kind: DocumentKind, pages: Pages) -> int:
    """Keep a document, and return its place among the booking's."""
    kept = await of(tx, booking)
    if not pages:
        raise Refusal(RefusalCode.WRONG_FILE)
    if sum(len(earlier) for _, earlier in kept) + len(pages) > MOST_PAGES:
        raise Refusal(RefusalCode.TOO_MANY_FILES, limit=MOST_PAGES)
    ours = {"studio": booking.studio, "booking": booking.id, "kind": kind}
    for number, page in enumerate(pages):
        await tx.execute(insert(documents), asdict(page) | ours | {"page": number})
    return len(kept)


async def hand_over(tx: Transaction, old: Booking, new: Booking) -> None:
    await tx.execute(update(documents).where(documents.c.booking == old.id).values(booking=new.id))
