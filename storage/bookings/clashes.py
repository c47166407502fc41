"""Names what is in the way of a time that staff have asked for."""

from collections.abc import Iterable
from typing import NoReturn

from core.access import Right, may
from core.bookings.model import Booking
from core.errors import Refusal, RefusalCode
from core.schedule.timetable import sessions_within
from core.studio.catalog import Team
from core.times.spans import Span
from storage.bookings import queries
from storage.schedule import outside_times
from storage.transaction import Transaction


async def refuse(tx: Transaction, team: Team, claim: Span, service: str, own: Booking | None) -> NoReturn:
    """Say what keeps a team from a span, other than `own` booking and its service's sessions."""

    def shared(others: Team) -> str:
        return tx.studio.resource(next(key for key in team if key in others)).name

    for other in await queries.in_the_way(tx, tx.studio, team, claim, tx.now):
        if not own or other.id != own.id:
            name = other.name if may(tx.studio, tx.by, Right.SEE, other) else "…"
            about = {"service": other.terms.name, "name": name, "when": other.visit, "id": str(other.id)}
            raise Refusal(RefusalCode.CLASH, resource=shared(other.resources), **about)
    for session in sessions_within(tx.studio, claim):
        if session.service != service and set(session.team) & set(team):
            about = {"service": tx.studio.service(session.service).name, "when": session.visit}
            raise Refusal(RefusalCode.CLASS_CLASH, resource=shared(session.team), **about)
    for off in tx.studio.time_off_of(team, claim):
        raise Refusal(RefusalCode.TIME_OFF, resource=shared((off.resource,) if off.resource else team), when=off.span)
    raise Refusal(RefusalCode.TAKEN)


async def warn_of_outside(tx: Transaction, claims: Iterable[tuple[str, Span]]) -> None:
    """Refuse claims that an outside calendar has as busy, and say when. Staff may then book anyway."""
    for key, claim in claims:
        for span in (await outside_times.within(tx, tx.studio, [key], claim)).get(key, ()):
            raise Refusal(RefusalCode.OUTSIDE_BUSY, resource=tx.studio.resource(key).name, when=span)
