"""What has to be true of the rows after any commit, checked in SQL, without the code that wrote them.

Each rule is one statement, so it sees one moment while the bot writes, and its work grows in step with the rows.
"""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import JSON, ColumnElement, FromClause, Select, Text, cast, func, select, text, type_coerce

from storage.db.database import Database
from storage.db.tables import bookings, claims, events, ledger, passes, payments, slots, studios

EXAMPLES = 5
_UNSERVED = ("rejected", "cancelled", "expired")


@dataclass(frozen=True)
class Breach:
    rule: str
    count: int
    examples: list[str]


async def breaches(db: Database) -> list[Breach]:
    """The rules that are broken. None should ever be."""
    if db.is_sqlite and (damage := await _file_damage(db)):
        return [damage]  # the rows of a damaged file prove nothing
    found = []
    for rule, noun, query in (
        ("a time is sold twice", "claim", _overlapping_claims()),
        ("visits overlap, and neither is a move of the other", "booking", _overlapping_moves()),
        ("a move is settled, yet the old booking stands", "booking", _unfinished_moves()),
        ("seats do not add up", "slot", _miscounted_seats()),
        ("a booking does not occupy what it needs", "booking", _unclaimed(db)),
        ("a time is occupied by no booking", "claim", _abandoned_claims()),
        ("the event log ends in another status", "booking", _unlogged(db)),
        ("a pass's credits do not add up", "pass", _miscounted_credits()),
        ("a booking's credits are not those in the ledger", "booking", _unledgered(db)),
        ("a payment neither pays for anything nor is owed back", "payment", _lost_payments()),
        ("a booking is paid with no payment", "booking", _paid_by_nothing()),
    ):
        broken = query.subquery()
        named = select(studios.c.id, broken.c.id, func.count().over()).join(broken, broken.c.studio == studios.c.number)
        if rows := (await db.execute(named.order_by(broken.c.id).limit(EXAMPLES))).all():
            found.append(Breach(rule, rows[0][2], [f"{noun} #{key} of {studio}" for studio, key, _ in rows]))
    if strays := (await db.execute(select(payments.c.provider_charge).where(payments.c.studio.is_(None)))).all():
        examples = [f"charge {charge}" for (charge,) in strays[:EXAMPLES]]
        found.append(
            Breach("a card was charged for a studio that is not here, and needs a refund", len(strays), examples)
        )
    return found


async def _file_damage(db: Database) -> Breach | None:
    remarks = (await db.execute(text(f"PRAGMA integrity_check({EXAMPLES})"))).scalars().all()
    lines = [" ".join(remark.split()) for remark in remarks if remark != "ok"]
    return Breach("SQLite finds its file damaged", len(lines), lines) if lines else None


def _kept(booking: FromClause) -> ColumnElement[bool]:
    return booking.c.status.not_in(_UNSERVED) & ~booking.c.released


def _where(table: FromClause, *conditions: ColumnElement[bool]) -> Select[Any, Any]:
    return select(table.c.studio, table.c.id).where(*conditions)


def _count(*conditions: ColumnElement[bool]) -> ColumnElement[int]:
    """Not EXISTS, which PostgreSQL may turn into a join of all of a resource's claims with each other."""
    return select(func.count()).where(*conditions).scalar_subquery()


def _ends_within(other: FromClause) -> ColumnElement[bool]:
    """Of two claims that overlap, one ends within the other, which the index finds at once."""
    same = (other.c.studio == claims.c.studio) & (other.c.resource == claims.c.resource)
    return same & (other.c.ends_at > claims.c.starts_at) & (other.c.ends_at <= claims.c.ends_at)


def _overlapping_claims() -> Select[Any, Any]:
    other = claims.alias()
    return _where(claims, _count(_ends_within(other), other.c.family != claims.c.family) > 0)


def _overlapping_moves() -> Select[Any, Any]:
    """The database lets the claims of one family overlap, so this is the code's to keep."""
    claim, other_claim, other = claims.alias(), claims.alias(), bookings.alias()
    families = select(claims.c.family).where(claims.c.family != claims.c.slot)
    return _where(
        bookings,
        claim.c.family.in_(families),
        other_claim.c.family == claim.c.family,
        other_claim.c.resource == claim.c.resource,
        other_claim.c.slot != claim.c.slot,
        (bookings.c.slot == claim.c.slot) & _kept(bookings),
        (other.c.slot == other_claim.c.slot) & _kept(other),
        (other.c.id < bookings.c.id) & bookings.c.replaces.is_distinct_from(other.c.id),
        (other.c.starts_at < bookings.c.ends_at) & (bookings.c.starts_at < other.c.ends_at),
    ).distinct()


def _unfinished_moves() -> Select[Any, Any]:
    old = bookings.alias()
    settled = _kept(bookings) & bookings.c.status.not_in(("held", "pending"))
    return _where(bookings, settled, old.c.id == bookings.c.replaces, _kept(old))


def _miscounted_seats() -> Select[Any, Any]:
    booked = select(func.coalesce(func.sum(bookings.c.seats), 0)).where(bookings.c.slot == slots.c.id, _kept(bookings))
    return _where(slots, (slots.c.taken != booked.scalar_subquery()) | (slots.c.taken > slots.c.seats))


def _unclaimed(db: Database) -> Select[Any, Any]:
    team = type_coerce(bookings.c.resources, Text)
    needed = func.json_array_length(team if db.is_sqlite else cast(team, JSON))
    its_own = claims.c.slot == bookings.c.slot, _in_team()
    at_start = _count(*its_own, claims.c.starts_at <= bookings.c.starts_at, bookings.c.starts_at < claims.c.ends_at)
    at_end = _count(*its_own, claims.c.starts_at < bookings.c.ends_at, bookings.c.ends_at <= claims.c.ends_at)
    has_a_pause = type_coerce(bookings.c.terms, Text).contains('"pauses":[[')
    is_broken = ~has_a_pause & (_count(*its_own) != needed)
    return _where(bookings, _kept(bookings), (at_start != needed) | (at_end != needed) | is_broken)


def _abandoned_claims() -> Select[Any, Any]:
    return _where(claims, _count(bookings.c.slot == claims.c.slot, _kept(bookings), _in_team()) == 0)


def _in_team() -> ColumnElement[bool]:
    team = type_coerce(bookings.c.resources, Text)
    return func.replace(team, '"' + claims.c.resource + '"', "") != team


def _unlogged(db: Database) -> Select[Any, Any]:
    data = type_coerce(events.c.data, Text)
    status = func.json_extract(data, "$.status") if db.is_sqlite else cast(data, JSON)["status"].as_string()
    # The sum keeps PostgreSQL from walking the whole log backwards in search of each booking's last event.
    last = select(status).where(events.c.booking == bookings.c.id).order_by((events.c.id + 0).desc()).limit(1)
    return _where(bookings, type_coerce(bookings.c.status, Text).is_distinct_from(last.scalar_subquery()))


def _sum_in_ledger(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return select(func.coalesce(func.sum(ledger.c.change), 0)).where(condition).scalar_subquery()


def _miscounted_credits() -> Select[Any, Any]:
    return _where(passes, passes.c.remaining != _sum_in_ledger(ledger.c.pass_id == passes.c.id))


def _unledgered(db: Database) -> Select[Any, Any]:
    credits = type_coerce(bookings.c.credits, Text)
    count = func.json_array_length(credits if db.is_sqlite else cast(credits, JSON))
    has_had_any = (credits != "[]") | bookings.c.id.in_(select(ledger.c.booking))
    return _where(bookings, has_had_any, count + _sum_in_ledger(ledger.c.booking == bookings.c.id) != 0)


def _lost_payments() -> Select[Any, Any]:
    for_booking = _count(bookings.c.id == payments.c.booking, bookings.c.status.not_in(_UNSERVED))
    for_pass = _count(passes.c.id == payments.c.pass_id, (passes.c.state == "active") | (passes.c.remaining == 0))
    is_money = payments.c.paid_at.is_not(None), payments.c.refund.is_(None)
    return _where(payments, *is_money, for_booking + for_pass == 0)


def _paid_by_nothing() -> Select[Any, Any]:
    paid = _count(payments.c.booking == bookings.c.id, ~payments.c.spare, payments.c.paid_at.is_not(None))
    return _where(bookings, bookings.c.paid_at.is_not(None), bookings.c.moved_to.is_(None), paid != 1)
