"""What one person has across all studios. Only they can ask."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select, union

from core.access import Account, require_account, require_sender
from core.bookings.checkout import takes_receipts
from core.bookings.model import ACTIVE, Booking, Origin, Status
from core.clients.erasure import ErasurePreview, is_called_off
from core.schedule.waitlist import WaitlistEntry
from core.studio.invites import Answers, Invite
from core.studio.model import Studio
from storage.bookings import documents, queries
from storage.clients import directory, erasure
from storage.db.database import Source
from storage.db.tables import bookings, clients, entries
from storage.schedule import waitlist
from storage.studio import invites, studios

Booked = tuple[Studio, Booking]
_TALKING_TO = select(clients.c.studio).where(
    clients.c.person == bindparam("person"), clients.c.talks_until > bindparam("now")
)
_MAY_GO_ON = bookings.c.status.in_(ACTIVE) | bookings.c.deal.is_not(None)
_PLANNED_IN = union(
    select(bookings.c.studio).where(bookings.c.person == bindparam("person"), _MAY_GO_ON),
    select(entries.c.studio).where(entries.c.person == bindparam("person"), entries.c.ends_at > bindparam("now")),
)


@dataclass(frozen=True)
class Plans:
    booked: Sequence[Booked]
    """Upcoming bookings, open offers and units whose sale is under way, by start."""
    waiting: Sequence[tuple[Studio, WaitlistEntry]]
    picked: Sequence[Booked]
    """The times that they have picked and not sent yet: one in a studio at most."""

    @property
    def paid_by(self) -> set[int]:
        """The passes that pay for any of the bookings."""
        return {credit.pass_id for _, booking in self.booked for credit in booking.credits}


async def plans(db: Source, account: Account, now: datetime) -> Plans:
    person = require_account(account).id
    numbers = list((await db.execute(_PLANNED_IN, {"person": person, "now": now})).scalars())
    if not numbers:
        return Plans((), (), ())
    booked, waiting, picked = [], [], []
    for number in sorted(numbers):
        studio = await studios.load(db, number)
        alive = await queries.alive_for(db, studio, person, now)
        booked += [(studio, b) for b in alive if (b.requested_at or b.origin is not Origin.CLIENT) and not b.follows]
        picked += [(studio, b) for b in alive if b.status is Status.HELD and b.origin is Origin.CLIENT]
        waiting += [(studio, entry) for entry in await waitlist.waiting(db, studio, now, person)]
    booked += [(await studios.load(db, unit.studio), unit) for unit in await queries.in_sale(db, person)]
    return Plans(sorted(booked, key=lambda pair: queries.by_start(pair[1])), waiting, picked)


async def latest_pick(db: Source, account: Account, now: datetime) -> Booked | None:
    """The last time that they picked, if it was within a day."""
    return await _load(db, now, await queries.latest_of(db, require_account(account).id, now))


async def talking_to(db: Source, account: Account, now: datetime) -> Sequence[Studio]:
    """The studios with which their conversation is open."""
    numbers = (await db.execute(_TALKING_TO, {"person": require_account(account).id, "now": now})).scalars()
    return [await studios.load(db, number) for number in sorted(numbers)]


async def billed(db: Source, account: Account, now: datetime) -> Sequence[Booked]:
    """What a receipt from them could be for."""
    found = await queries.billed(db, require_account(account).id, now)
    owed = [(await studios.load(db, booking.studio), booking) for booking in found]
    return [(studio, booking) for studio, booking in owed if takes_receipts(studio, booking)]


async def with_contract(db: Source, account: Account, now: datetime, fingerprint: str) -> Booked | None:
    """Their live booking whose contract is this very file."""
    return await _load(db, now, await documents.contract_for(db, require_account(account).id, fingerprint))


async def invite(db: Source, account: Account, now: datetime, code: str) -> Invite | None:
    """What a code that they have brought is for."""
    return await invites.find(db, code, require_sender(account).id, now)


async def wizard_answers(db: Source, account: Account, now: datetime) -> Answers | None:
    """Their answers so far, if they are in the middle of setting a studio up."""
    return await invites.answers_of(db, require_account(account).id)


async def erasure_preview(db: Source, account: Account, now: datetime) -> ErasurePreview:
    person = require_account(account).id
    upcoming, banned_in, money_in, passes_in = [], [], [], []
    for number in await erasure.studios_knowing(db, person):
        studio = await studios.load(db, number)
        ahead = [b for b in await queries.alive_for(db, studio, person, now) if is_called_off(b, now)]
        upcoming += [(studio, booking) for booking in ahead]
        if await erasure.leaves_money(db, studio, now, bookings.c.person == person, ahead):
            money_in.append(studio)
        client = await directory.client_of(db, studio, person)
        if client and client.banned:
            banned_in.append(studio)
        if client and await erasure.leaves_pass(db, studio, client.id, now, ahead):
            passes_in.append(studio)
    upcoming.sort(key=lambda pair: queries.by_start(pair[1]))
    newest = await erasure.newest_booking(db, bookings.c.person == person)
    return ErasurePreview(upcoming, banned_in, await studios.employing(db, person), money_in, passes_in, newest)


async def _load(db: Source, now: datetime, found: tuple[int, int] | None) -> Booked | None:
    if found is None:
        return None
    studio = await studios.load(db, found[0])
    return studio, await queries.booking(db, studio, found[1], now)
