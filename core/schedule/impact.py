"""What a change of the catalog means for live bookings. Chat edits, files and imports all ask here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum, auto

from core.bookings import stamps
from core.bookings.meetings import following_service, link_of
from core.bookings.model import Booking, Origin, Status
from core.errors import Refusal, RefusalCode
from core.parsing.folding import fold
from core.schedule import retime, rezone
from core.schedule.heirs import Heirs
from core.schedule.refit import Claim, Steps, TrialClaims, demand, is_within, refit
from core.schedule.rescue import is_stranded
from core.schedule.session_moves import SessionMoves
from core.schedule.timetable import session_at, sessions_within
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
    NEW_TIME = auto()
    """It follows its session, which the timetable has moved."""
    NEW_ADDRESS = auto()
    NEW_LINK = auto()
    """It has another link, or is now online, or no longer is."""
    WITHDRAWN = auto()
    """It is an offer that could no longer be kept."""
    NEW_TEAM = auto()
    LONGER = auto()
    """It takes longer buffers."""


_ENDS_AN_OFFER = frozenset({Effect.STRANDED, Effect.CRAMPED, Effect.DROPPED, Effect.UNLISTED, Effect.OVERFULL})


@dataclass(frozen=True, slots=True)
class Touched:
    before: Booking
    after: Booking
    effects: tuple[Effect, ...]
    was_stranded: bool
    is_stranded: bool


@dataclass(frozen=True)
class Impact:
    studio: Studio
    """As it will be."""
    touched: Sequence[Touched]
    """Every booking or hold that changes, or that the change bears on."""
    named: Mapping[Effect, Sequence[Touched]]
    """What the owner has to see first. Visitors' own holds come and go, and do not count."""
    claims: Mapping[int, Sequence[Claim]]
    """The new claims of the slots whose claims change."""
    reminded_anew: Sequence[Booking]
    """The confirmed visits whose service has other reminders now, or another link."""
    waits_ended: Sequence[WaitlistEntry]
    """The entries that no time could suit any more."""
    waits_changed: Sequence[WaitlistEntry]
    """Those that follow a session, a zone, or the new id of a service or a specialist, as they will be."""

    @property
    def is_felt(self) -> bool:
        """Whether the owner has to see it before it is applied."""
        return bool(self.named or self.waits_ended)

    @property
    def stamp(self) -> int:
        groups = ((effect.value, [each.before.id for each in group]) for effect, group in self.named.items())
        return stamps.stamp(*groups, len(self.waits_ended))


def revised(
    old: Studio, catalog: Catalog, live: Sequence[Booking], now: datetime, *, keep_hour: bool
) -> tuple[Studio, Heirs]:
    """The studio under a new catalog, before any booking is refitted. Of `live`, only dropped services' matter."""
    new = old.but(
        **{name: getattr(catalog, name) for name in Catalog.model_fields},
        archive=old.archive | old.resources,
    )
    heirs = Heirs(old, new, (booking for booking in live if booking.service not in old.services))
    blocked = rezone.time_off(old, catalog, now, keep_hour=keep_hour)
    moves = SessionMoves(old, new, heirs, now)
    new = new.but(time_off=tuple(moves.cancellation(heirs.time_off(off, now)) for off in blocked))
    return new.but(stand_ins=SessionMoves(old, new, heirs, now).stand_ins()), heirs


def to_refit(old: Studio, new: Studio, heirs: Heirs, live: Sequence[Booking]) -> Steps[list[Booking]]:
    """The visits that may have to take other rooms or buffers."""
    changed: dict[str, bool] = {}
    found = []
    for booking in live:
        key = heirs.service(booking.service)
        if key not in changed:
            changed[key] = old.unfitted or demand(old, key) != demand(new, key)
        if not booking.is_unit and (changed[key] or booking.slot in old.cramped or heirs.is_owed(booking)):
            found.append(booking)
        yield
    return found


def assess(
    old: Studio,
    catalog: Catalog,
    live: Sequence[Booking],
    claims: Sequence[Claim],
    queue: Sequence[WaitlistEntry],
    now: datetime,
    *,
    keep_hour: bool,
) -> Steps[Impact]:
    """Work out a change. With the same catalog, this gives cramped bookings whatever has come free.

    `live` are the bookings and holds that are not over, by start: at least those within the change's reach.
    `claims` are at least those near the visits that it refits or moves.
    """
    yield from _check_services(old, catalog, live)
    new, heirs = revised(old, catalog, live, now, keep_hour=keep_hour)
    moves, trial = SessionMoves(old, new, heirs, now), TrialClaims()
    yield from trial.load(claims)
    after: dict[int, Booking] = {}
    taken = Counter[int]()
    for booking in live:
        after[booking.id] = following_service(new, heirs.booking(booking))
        if not booking.is_unit:
            taken[booking.slot] += booking.seats
        yield
    visits = [booking for booking in after.values() if not booking.is_unit]
    if keep_hour and old.timezone != new.timezone:
        visits = yield from rezone.keep_hours(old, new, visits, trial, now)
    else:
        visits = yield from retime.follow_timetable(old, new, moves, visits, trial, now)
    fitted, shortfalls = yield from refit(new, (yield from to_refit(old, new, heirs, visits)), trial, heirs)
    new = new.but(shortfalls=shortfalls)
    after |= {booking.id: booking for booking in (*visits, *fitted)}
    touched, reclaimed = [], {}
    for was in live:
        each = _touch(old, new, was, after[was.id], taken[was.slot], trial)
        if each.effects or each.after != was or each.was_stranded != each.is_stranded:
            touched.append(each)
        if set(trial.of(was.slot)) != set(trial.stored(was.slot)):
            reclaimed[was.slot] = trial.of(was.slot)
        yield
    replanned = {key for key in {b.service for b in visits} if leads(old, key) != leads(new, key)}
    relinked = {each.after.id for each in touched if Effect.NEW_LINK in each.effects}
    reminded = [b for b in visits if (b.service in replanned or b.id in relinked) and b.status is Status.CONFIRMED]
    waits = ((was, moves.entry(heirs.entry(was), keep_hour=keep_hour)) for was in queue)
    ended, changed = yield from _on_waits(old, new, waits, now)
    gone = {entry.id for entry in ended}  # each takes its open offer along
    touched = [replace(each, effects=(Effect.WITHDRAWN,)) if _ends_with(each, gone) else each for each in touched]
    return Impact(new, touched, (yield from _named(touched)), reclaimed, reminded, ended, changed)


def has_moved(old: Catalog, new: Catalog) -> bool:
    """Whether the studio has another address."""
    return bool(new.address) and old.address != new.address and fold(old.address) != fold(new.address)


def has_other_room(studio: Studio, touched: Touched) -> bool:
    """Whether a visit has left a room or a court that its client was told of, for another."""
    were, are = ({room.name for room in studio.among(b.resources, Kind.ROOM)} for b in (touched.before, touched.after))
    return bool(touched.before.requested_at and were - are and are - were)


def leads(studio: Studio, service: str) -> set[timedelta]:
    """How long before a service's visits their reminders go out."""
    return set(studio.rules_of(studio.find_service(service)).reminders)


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


def _ends_with(touched: Touched, entries: set[int]) -> bool:
    return bool(touched.effects) and _is_offer(touched.before) and touched.before.entry in entries


def _touch(old: Studio, new: Studio, was: Booking, becomes: Booking, taken: int, trial: TrialClaims) -> Touched:
    were, are = is_stranded(old, was), is_stranded(new, becomes)
    effects = [*_on_terms(old, new, was, becomes)]
    if not was.is_unit:
        if was.slot in new.cramped and was.slot not in old.cramped:
            effects.append(Effect.CRAMPED)
        elif are and not were:
            effects.append(Effect.STRANDED)
        effects += [*_on_place(old, new, was, becomes, taken), *_on_hour(old, new, was, becomes)]
        if not effects and _has_grown(was, trial):
            effects.append(Effect.LONGER)
        if was.requested_at and not was.asks_move:
            effects += _on_meeting(old, new, was, becomes)
    if _is_offer(was) and not _ENDS_AN_OFFER.isdisjoint(effects):
        effects = [Effect.WITHDRAWN]
    return Touched(was, becomes, tuple(effects), were, are)


def _named(touched: Sequence[Touched]) -> Steps[dict[Effect, list[Touched]]]:
    groups: dict[Effect, list[Touched]] = {effect: [] for effect in Effect}
    for each in touched:
        if each.before.requested_at or _is_offer(each.before):
            for effect in each.effects:
                groups[effect].append(each)
        yield
    return {effect: group for effect, group in groups.items() if group}


def _on_waits(
    old: Studio, new: Studio, waits: Iterable[tuple[WaitlistEntry, WaitlistEntry]], now: datetime
) -> Steps[tuple[list[WaitlistEntry], list[WaitlistEntry]]]:
    """The entries that end, and those that change. Each is given as it was and as it would be."""
    could, can = Prospects(old, now), Prospects(new, now)
    ended, changed = [], []
    for was, wait in waits:
        if (not can.meet(wait) or _loses_session(old, new, was, wait)) and could.meet(was):
            ended.append(was)
        elif wait != was:
            changed.append(wait)
        yield
    return ended, changed


def _loses_session(old: Studio, new: Studio, was: WaitlistEntry, wait: WaitlistEntry) -> bool:
    """Whether the timetable drops the one session that is waited for."""
    if not (was.session and wait.session and new.service(wait.service).starts):
        return False
    return bool(session_at(old, was.service, was.session)) and not session_at(new, wait.service, wait.session)


def _check_services(old: Studio, new: Catalog, live: Sequence[Booking]) -> Steps[None]:
    """Refuse to turn what has visits into a matter of units, or the other way round."""
    units = units_of(new).keys() - units_of(old).keys()
    for booking in live:
        was, service = old.services.get(booking.service), new.services.get(booking.service)
        if service and service.is_unit != booking.is_unit and not (was and was.is_unit == service.is_unit):
            raise Refusal(RefusalCode.KIND_IN_USE, name=service.name)
        if not booking.is_unit and (turned := units.intersection(booking.resources)):
            raise Refusal(RefusalCode.KIND_IN_USE, name=old.resource(min(turned)).name)
        yield


def _on_terms(old: Studio, new: Studio, was: Booking, becomes: Booking) -> Iterator[Effect]:
    if old.find_service(was.service) and not new.find_service(becomes.service):
        yield Effect.DROPPED
    if _is_unlisted(new, becomes) and not _is_unlisted(old, was):
        yield Effect.UNLISTED
    if _pays_elsewhere(new, was) and not _pays_elsewhere(old, was):
        yield Effect.OLD_PAY_TO


def _on_place(old: Studio, new: Studio, was: Booking, becomes: Booking, taken: int) -> Iterator[Effect]:
    if becomes.resources != was.resources and was.slot not in old.cramped:
        yield Effect.NEW_TEAM
    if _is_in_session(new, becomes) and not _is_in_session(old, was):
        yield Effect.IN_SESSION
    before, service = old.find_service(was.service), new.find_service(becomes.service)
    if before and service and service.seats < min(taken, before.seats):
        yield Effect.OVERFULL
    if before and service and before.seats == taken == 1 and service.seats > 1:
        yield Effect.SHARED


def _on_meeting(old: Studio, new: Studio, was: Booking, becomes: Booking) -> Iterator[Effect]:
    if was.terms.online != becomes.terms.online or link_of(old, was) != link_of(new, becomes):
        yield Effect.NEW_LINK
    elif has_moved(old, new) and not was.terms.online:
        yield Effect.NEW_ADDRESS


def _on_hour(old: Studio, new: Studio, was: Booking, becomes: Booking) -> Iterator[Effect]:
    if becomes.starts_at != was.starts_at:
        yield Effect.NEW_TIME if old.timezone == new.timezone else Effect.SAME_HOUR
    elif was.starts_at.astimezone(old.zone).utcoffset() != was.starts_at.astimezone(new.zone).utcoffset():
        yield Effect.OTHER_HOUR


def _has_grown(booking: Booking, trial: TrialClaims) -> bool:
    had = trial.stored(booking.slot)
    resources = {claim.resource for claim in had}
    return any(claim.resource in resources and not is_within(claim, had) for claim in trial.of(booking.slot))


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
