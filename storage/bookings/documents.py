"""Keeps and finds receipts and contracts."""

from dataclasses import asdict

from sqlalchemy import Column, insert, select, update

from core.bookings.documents import MOST_PAGES, BookingDocument, DocumentKind, Pages
from core.bookings.model import REQUESTED, Booking
from core.errors import Refusal, RefusalCode
from core.money.passes import Pass
from core.money.payments import EarlierUse
from storage.db.database import Source
from storage.db.tables import bookings, documents
from storage.transaction import Transaction


async def of(db: Source, owner: Booking | Pass) -> list[tuple[DocumentKind, Pages]]:
    """A booking's or a pass's documents, oldest first."""
    found: list[tuple[DocumentKind, Pages]] = []
    for row in await db.execute(select(documents).where(_column(owner) == owner.id).order_by(documents.c.id)):
        earlier = found.pop()[1] if row.page else ()
        found.append((row.kind, (*earlier, BookingDocument(row.file_id, row.fingerprint, row.is_photo))))
    return found


async def first_uses(tx: Transaction, pages: Pages) -> list[EarlierUse | None]:
    """For each page, what that very file was first sent as a receipt for."""
    ours = documents.c.studio == tx.studio.number, documents.c.kind == DocumentKind.RECEIPT
    query = select(documents.c.booking, documents.c.pass_id).where(*ours).order_by(documents.c.id)
    rows = [(await tx.execute(query.where(documents.c.fingerprint == page.fingerprint))).first() for page in pages]
    return [EarlierUse(*row) if row else None for row in rows]


async def contract_for(db: Source, person: int, fingerprint: str) -> tuple[int, int] | None:
    """The studio, and this person's live booking, whose contract is this very file."""
    query = select(bookings.c.studio, bookings.c.id).join(documents, documents.c.booking == bookings.c.id)
    theirs = bookings.c.person == person, bookings.c.status.in_(REQUESTED)
    query = query.where(*theirs, documents.c.kind == DocumentKind.CONTRACT, documents.c.fingerprint == fingerprint)
    row = (await db.execute(query.order_by(documents.c.id.desc()))).first()
    return (row.studio, row.id) if row else None


async def add(tx: Transaction, owner: Booking | Pass, kind: DocumentKind, pages: Pages) -> int:
    """Keep a document, and return its place among its owner's."""
    kept = await of(tx, owner)
    if not pages:
        raise Refusal(RefusalCode.WRONG_FILE)
    if sum(len(earlier) for _, earlier in kept) + len(pages) > MOST_PAGES:
        raise Refusal(RefusalCode.TOO_MANY_FILES, limit=MOST_PAGES)
    ours = {"studio": owner.studio, _column(owner).name: owner.id, "kind": kind}
    for number, page in enumerate(pages):
        await tx.execute(insert(documents), asdict(page) | ours | {"page": number})
    return len(kept)


async def hand_over(tx: Transaction, old: Booking, new: Booking) -> None:
    await tx.execute(update(documents).where(documents.c.booking == old.id).values(booking=new.id))


def _column(owner: Booking | Pass) -> Column[int]:
    return documents.c.pass_id if isinstance(owner, Pass) else documents.c.booking
