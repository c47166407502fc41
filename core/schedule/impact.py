"""What a change of the catalog means for live bookings. Chat edits, files and imports all ask here."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto

from core.bookings import stamps
from core.bookings.model import Booking, Origin, Status
from core.errors import Refusal, RefusalCode
from core.parsing.folding import fold
from core.schedule import rezone
from core.schedule.heirs import Heirs
from core.schedule.refit import Claim, Ledger, demand, refit
from core.schedule.rescue import is_stranded
from core.schedule.timetable import sessions_within
from core.schedule.waitlist import Prospects, WaitlistEntry
from core.studio.catalog import Catalog, Kind
from core.studio.model import Studio


class Effect(StrEnum):
    """What a change does to one booking."""

    STRANDED = auto()
    CRAMPED = auto()
    """It cannot take the room or the buffer that its service now needs."""
    OVERFULL = auto()
    """Its session has more seats taken than the class now has."""
    SHARED = auto()
    """It was made as a visit of one's own, and others can now join it."""
    IN_SESSION = auto()
    """The timetable now has a session of another class in its time."""
    UNLISTED = auto()
    """Its specialist or its unit is no longer among its service's."""
    DROPPED = auto()
    """Its service is gone."""
    OLD_PAY_TO = auto()
    """It is unpaid, and its terms name a place to pay that its program no longer does."""
    OTHER_HOUR = auto()
    """It keeps its instant, which is another hour in the new zone."""
    SAME_HOUR = auto()
    """It keeps its hour, which is another instant in the new zone."""
    NEW_ADDRESS = auto()
    WITHDRAWN = auto()
    """It is an offer that could no longer be kept."""
    NEW_TEAM = auto()
    LONGER = auto()
    """It takes longer buffers."""


_ENDS_AN_OFFER = frozenset({Effect.STRANDED, Effect.CRAMPED, Effect.DROPPED, Effect.UNLISTED, Effect.OVERFULL})


@dataclass(frozen=True)
class Touched:
    before: Booking
    after: Booking
    effects: tuple[Effect, ...]


@dataclass(frozen=True)
class Impact:
    studio: Studio
    """As it will be."""
    touched: Sequence[Touched]
    """Every booking or hold that changes, or that the change bears on."""
    claims: Mapping[int, Sequence[Claim]]
    """The new claims of the slots whose claims change."""
    reminded_anew: Sequence[Booking]
    """The confirmed visits whose service has other reminders now."""
    waits_ended: Sequence[WaitlistEntry]
    """The entries that no time could suit any more."""
    waits_renamed: Sequence[WaitlistEntry]
    """Those whose service or specialist has a new id, with that id."""

    @property
    def is_felt(self) -> bool:
        """Whether the owner has to see it before it is applied."""
        return bool(self.named or self.waits_ended)

    @property
    def named(self) -> dict[Effect, list[Touched]]:
        """What the owner has to see first. Visitors' own holds come and go, and do not count."""
        requested = [each for each in self.touched if each.before.requested_at or _is_offer(each.before)]
        groups = {effect: [each for each in requested if effect in each.effects] for effect in Effect}
        return {effect: group for effect, group in groups.items() if group}

    @property
    def stamp(self) -> int:
        groups = ((effect.value, [each.before.id for each in group]) for effect, group in self.named.items())
        return stamps.stamp(*groups, len(self.waits_ended))


def assess(
    old: Studio,
    catalog: Catalog,
    live: Sequence[Booking],
    claims: Sequence[Claim],
    queue: Sequence[WaitlistEntry],
    now: datetime,
    *,
    keep_hour: bool,
) -> Impact:
    """Work out a change. `live` are the bookings and holds that are not over, and `claims` all those of visits ahead.

    With the same catalog, this gives cramped bookings whatever has come free.
    """
    _check_services(old, catalog, live)
    new = old.but(
        **{name: getattr(catalog, name) for name in Catalog.model_fields},
        archive=old.archive | old.resources,
    )
    heirs, blocked = Heirs(old, new, live), rezone.time_off(old, catalog, now, keep_hour=keep_hour)
    new = new.but(time_off=tuple(heirs.time_off(off, now) for off in blocked))
    stored, ledger = Ledger(claims), Ledger(claims)
    inherited = [heirs.booking(booking) for booking in live]
    visits = [booking for booking in inherited if not booking.is_unit]
    if keep_hour:
        visits = rezone.keep_hours(old, new, visits, ledger, now)
    changed = {key for key in {b.service for b in visits} if old.unfitted or demand(old, key) != demand(new, key)}
    unsettled = [b for b in visits if b.service in changed or b.slot in old.cramped or heirs.is_owed(b)]
    fitted, shortfalls = refit(new, unsettled, ledger, heirs)
    new = new.but(shortfalls=shortfalls)
    after = {booking.id: booking for booking in (*inherited, *visits, *fitted)}
    taken = Counter[int]()
    for booking in visits:
        taken[booking.slot] += booking.seats
    has_moved = bool(new.address) and fold(old.address) != fold(new.address)
    touched = []
    for was in live:
        becomes = after[was.id]
        effects = [*_on_terms(old, new, was, becomes)]
        if not was.is_unit:
            effects += [*_on_place(old, new, was, becomes, taken[was.slot]), *_on_hour(old, new, was, becomes)]
            if not effects and _has_grown(was, stored, ledger):
                effects.append(Effect.LONGER)
            if has_moved and was.requested_at and not was.asks_move:
                effects.append(Effect.NEW_ADDRESS)
        if _is_offer(was) and not _ENDS_AN_OFFER.isdisjoint(effects):
            effects = [Effect.WITHDRAWN]
        if effects or becomes != was or is_stranded(old, was) != is_stranded(new, becomes):
            touched.append(Touched(was, becomes, tuple(effects)))
    reclaimed = {slot: ledger.of(slot) for slot in taken if set(ledger.of(slot)) != set(stored.of(slot))}
    replanned = {key for key in {b.service for b in visits} if _leads(old, key) != _leads(new, key)}
    reminded = [b for b in visits if b.status is Status.CONFIRMED and b.service in replanned]
    could, can = Prospects(old, now), Prospects(new, now)
    waits = {entry: heirs.entry(entry) for entry in queue}
    ended = [was for was, wait in waits.items() if could.meet(was) and not can.meet(wait)]
    renamed = [wait for was, wait in waits.items() if wait != was and can.meet(wait)]
    return Impact(new, touched, reclaimed, reminded, ended, renamed)


def units_of(catalog: Catalog) -> dict[str, str]:
    """The units' folded names, by id."""
    return {key: fold(unit.name) for key, unit in catalog.resources.items() if unit.kind is Kind.UNIT}


def check_units(old: Studio, new: Catalog, taken: Sequence[Booking]) -> None:
    """Refuse what would put a booked or sold unit on sale again. `taken` are the bookings that have a unit."""
    were, are = units_of(old), units_of(new)
    newly_named = {name: key for key, name in are.items() if were.get(key) != name}
    for booking in taken:
        unit = old.resource(booking.resources[0])
        if unit.id not in are and (unit.id in were or unit.id in new.resources):
            raise Refusal(RefusalCode.UNIT_IN_USE, name=unit.name)
        for name in (unit.name, booking.terms.unit or unit.name):
            if newly_named.get(fold(name), unit.id) != unit.id:
                raise Refusal(RefusalCode.UNIT_NAMESAKE, name=name)


def _is_offer(booking: Booking) -> bool:
    return booking.status is Status.HELD and booking.origin is not Origin.CLIENT


def _leads(studio: Studio, service: str) -> set[timedelta]:
    return set(studio.rules_of(studio.find_service(service)).reminders)


def _check_services(old: Studio, new: Catalog, live: Sequence[Booking]) -> None:
    """Refuse to turn what has visits into a matter of units, or the other way round."""
    units = units_of(new).keys() - units_of(old).keys()
    for booking in live:
        was, service = old.services.get(booking.service), new.services.get(booking.service)
        if service and service.is_unit != booking.is_unit and not (was and was.is_unit == service.is_unit):
            raise Refusal(RefusalCode.KIND_IN_USE, name=service.name)
        if not booking.is_unit and (turned := units.intersection(booking.resources)):
            raise Refusal(RefusalCode.KIND_IN_USE, name=old.resource(min(turned)).name)


def _on_terms(old: Studio, new: Studio, was: Booking, becomes: Booking) -> Iterator[Effect]:
    if old.find_service(was.service) and not new.find_service(becomes.service):
        yield Effect.DROPPED
    if _is_unlisted(new, becomes) and not _is_unlisted(old, was):
        yield Effect.UNLISTED
    if _pays_elsewhere(new, was) and not _pays_elsewhere(old, was):
        yield Effect.OLD_PAY_TO


def _on_place(old: Studio, new: Studio, was: Booking, becomes: Booking, taken: int) -> Iterator[Effect]:
    if was.slot in new.cramped - old.cramped:
        yield Effect.CRAMPED
    elif is_stranded(new, becomes) and not is_stranded(old, was):
        yield Effect.STRANDED
    if becomes.resources != was.resources and was.slot not in old.cramped:
        yield Effect.NEW_TEAM
    if _is_in_session(new, becomes) and not _is_in_session(old, was):
        yield Effect.IN_SESSION
    before, service = old.find_service(was.service), new.find_service(becomes.service)
    if before and service and service.seats < min(taken, before.seats):
        yield Effect.OVERFULL
    if before and service and before.seats == taken == 1 and service.seats > 1:
        yield Effect.SHARED


def _on_hour(old: Studio, new: Studio, was: Booking, becomes: Booking) -> Iterator[Effect]:
    if becomes.starts_at != was.starts_at:
        yield Effect.SAME_HOUR
    elif was.starts_at.astimezone(old.zone).utcoffset() != was.starts_at.astimezone(new.zone).utcoffset():
        yield Effect.OTHER_HOUR


def _has_grown(booking: Booking, stored: Ledger, ledger: Ledger) -> bool:
    had = {claim.resource: claim.span for claim in stored.of(booking.slot)}
    return any(c.resource in had and not had[c.resource].covers(c.span) for c in ledger.of(booking.slot))


def _is_unlisted(studio: Studio, booking: Booking) -> bool:
    service = studio.find_service(booking.service)
    if service is None or booking.slot in studio.cramped:
        return False
    needs = studio.needs_of(service)
    return any(key in studio.resources and not any(key in need for need in needs) for key in booking.resources)


def _pays_elsewhere(studio: Studio, booking: Booking) -> bool:
    agreed, program = booking.terms.program, studio.programs.get(booking.terms.program_id or "")
    if agreed is None or not booking.owes or booking.receipt_at:
        return False
    return program is None or program.pay_to != agreed.pay_to


def _is_in_session(studio: Studio, booking: Booking) -> bool:
    sessions = sessions_within(studio, booking.visit)
    return any(s.service != booking.service and set(s.team) & set(booking.resources) for s in sessions)
