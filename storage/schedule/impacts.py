"""Loads what a change of the catalog bears on, and stores what it does to bookings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from sqlalchemy import bindparam, delete, insert, update

from core.access import SYSTEM
from core.bookings.deadlines import warnings
from core.bookings.model import Booking, Origin, Reason, Status
from core.bookings.series import with_leaders
from core.bookings.steps import Step
from core.notices import Notice, Topic, specialist_chats, to_client, to_owners, to_phone
from core.schedule import reach, retime, teachers_news
from core.schedule.heirs import Heirs
from core.schedule.impact import Effect, Impact, Touched, assess, check_units, has_other_room, revised, to_refit
from core.schedule.refit import Claim
from core.schedule.session_moves import SessionMoves
from core.schedule.spared import spares_visits
from core.schedule.waitlist import WaitlistEntry
from core.studio import shares
from core.studio.catalog import Catalog, Kind
from core.studio.model import Studio
from core.times.spans import FOREVER, Span
from storage.bookings import queries
from storage.db.database import Source
from storage.db.tables import bookings, claims, outbox, slots, time_off
from storage.exchange import outside_calendars
from storage.pacing import in_batches, paced, worked_out
from storage.schedule import offers, outside_times, reached, rescues, stand_ins, waitlist
from storage.studio import staff_chats, studios
from storage.transaction import Transaction


async def of(db: Source, studio: Studio, catalog: Catalog, now: datetime, *, keep_hour: bool) -> Impact:
    """What this catalog would mean. Refuses one that would put a unit on sale twice."""
    known = studio.archive | studio.resources
    units = tuple(key for key, resource in known.items() if resource.kind is Kind.UNIT)
    taken = [b for b in await queries.in_the_way(db, studio, units, Span(now, FOREVER), now) if b.is_unit]
    check_units(studio, catalog, taken)
    live, near = [booking for booking in taken if booking.deadline], list[Claim]()
    if not spares_visits(studio, catalog):
        visits, near = await _within_reach(db, studio, catalog, now, keep_hour=keep_hour)
        live = sorted([*live, *visits], key=queries.by_start)
    queue = await waitlist.waiting(db, studio, now) if catalog is not studio else []
    return await worked_out(assess(studio, catalog, live, near, queue, now, keep_hour=keep_hour), db)


async def _within_reach(
    db: Source, old: Studio, catalog: Catalog, now: datetime, *, keep_hour: bool
) -> tuple[list[Booking], list[Claim]]:
    """The visits that a change can bear on, and the claims that they could run into."""
    booked = await reached.services(db, old, now)
    dropped = reach.Reach(services={key for key in booked if not old.find_service(key)})
    orphans = sorted([booking async for booking in reached.live(db, old, dropped, now)], key=queries.by_start)
    new, heirs = revised(old, catalog, orphans, now, keep_hour=keep_hour)
    within = await worked_out(reach.of_change(old, new, heirs, booked, await reached.ahead(db, old, now)), db)
    visits = [booking async for booking in reached.live(db, old, within, now) if not booking.is_unit]
    if keep_hour and old.timezone != new.timezone:
        return visits, await reached.claims_near(db, old, visits, 4)  # zones lie up to 26 hours apart
    unsettled = await worked_out(to_refit(old, new, heirs, visits), db)
    moves, renamed = SessionMoves(old, new, heirs, now), [heirs.booking(visit) for visit in visits]
    shifts = await worked_out(retime.to_follow(old, new, moves, renamed, now), db)
    unsettled += [visit for visit in visits if visit.slot in shifts]
    return visits, await reached.claims_near(db, old, unsettled, 2)  # the longest buffer, on the shortest day


async def apply(tx: Transaction, catalog: Catalog, impact: Impact) -> None:
    """Store a catalog, with all that it does to bookings."""
    old = tx.studio
    for off in [off for was, off in zip(old.time_off, impact.studio.time_off, strict=True) if off is not was]:
        row = update(time_off).where(time_off.c.id == off.id)
        await tx.execute(
            row.values(resource=off.resource, service=off.service, starts_at=off.span.start, ends_at=off.span.end)
        )
    heirs = Heirs(old, impact.studio, ())
    for calendar in old.calendars:
        if (heir := heirs.resource(calendar.resource)) != calendar.resource:
            await outside_calendars.hand_over(tx, calendar.id, heir)
    await _tell_those_waiting(tx, old, impact)
    for entry in impact.waits_changed:
        await offers.save_entry(tx, entry)
    await stand_ins.store(tx, impact.studio)
    past_shares = shares.after_change(old.past_shares, old, catalog, old.day_of(tx.now))
    await staff_chats.revise(tx, catalog=studios.stored_form(catalog, old, impact.studio.shortfalls, past_shares))
    await _store_claims(tx, impact)
    redraws = await _store_bookings(tx, impact)
    await _tell_of_new_times(tx, [each for each in impact.touched if Effect.NEW_TIME in each.effects])
    moves = SessionMoves(old, impact.studio, heirs, tx.now)
    await tx.notify(teachers_news.notices(old, impact.studio, moves, tx.now, but=tx.signer))
    await _plan_reminders(tx, impact.reminded_anew)
    for effect, topic in ((Effect.NEW_ADDRESS, Topic.NEW_ADDRESS), (Effect.NEW_LINK, Topic.NEW_LINK)):
        await _tell_each_once(tx, topic, [touched.after for touched in impact.named.get(effect, ())])
    rehoused = [each.after async for each in paced(impact.touched, tx) if has_other_room(impact.studio, each)]
    await _tell_each_once(tx, Topic.NEW_ROOM, rehoused)
    for entry in impact.waits_ended:
        await offers.call_off(tx, entry, _name(old, entry))
    for touched in impact.named.get(Effect.WITHDRAWN, ()):
        if (offer := await tx.booking(touched.before.id)).status is Status.HELD:  # or it has gone with its entry
            await tx.take(Step.REVOKE, offer, SYSTEM, reason=Reason.UNAVAILABLE)
    if redraws:
        await staff_chats.redraw_cards(tx)
    await rescues.reinstate(tx)
    if Effect.STRANDED in impact.named:  # staff are about to offer them whatever has opened, ahead of the waitlist
        tx.freed.anything = False


async def relieve(tx: Transaction) -> bool:
    """Give cramped bookings whatever has come free, before anyone else can have it. Returns whether any changed."""
    if not (tx.studio.shortfalls or tx.studio.unfitted):
        return False
    impact = await of(tx, tx.studio, tx.studio, tx.now, keep_hour=False)
    if not (impact.claims or tx.studio.unfitted) and set(impact.studio.shortfalls) == set(tx.studio.shortfalls):
        return False
    if tx.studio.unfitted and impact.studio.shortfalls:
        await tx.notify(to_owners(Topic.STRANDED, tx.studio))
    await apply(tx, tx.studio, impact)
    return True


async def _store_claims(tx: Transaction, impact: Impact) -> None:
    changed = list(impact.claims)
    async for some in in_batches(changed, tx):  # all go first, as one may move into what another leaves
        await tx.execute(delete(claims).where(claims.c.slot.in_(some)))
    async for some in in_batches(changed, tx):
        rows = [
            {"studio": tx.studio.number, "slot": slot, "family": claim.family, "resource": claim.resource}
            | {"starts_at": claim.span.start, "ends_at": claim.span.end}
            for slot in some
            for claim in impact.claims[slot]
        ]
        await tx.connection.execute(insert(claims), rows)


async def _store_bookings(tx: Transaction, impact: Impact) -> bool:
    """Returns whether any card is now behind its booking."""
    behind, amended, moved, rezoned, old_starts = [], False, [], [], {}
    async for touched in paced(impact.touched, tx):
        retimed = Effect.SAME_HOUR in touched.effects or Effect.OTHER_HOUR in touched.effects
        if not retimed and touched.after is touched.before:
            if touched.was_stranded != touched.is_stranded:
                behind.append(touched.before.id)
            continue
        booking, amended = await tx.amend(touched.before, touched.after), True
        if booking.service != touched.before.service:
            await tx.execute(update(slots).where(slots.c.id == booking.slot).values(service=booking.service))
        if booking.starts_at != touched.before.starts_at:
            moved.append(booking)
            old_starts[booking.id] = touched.before.starts_at.isoformat()
            if (
                booking.status is not Status.CONFIRMED
                and booking.requested_at
                and booking.deadline != touched.before.deadline
            ):
                await tx.notify(warnings(tx.studio, touched.before, booking, tx.now))
        if booking.requested_at:
            await tx.log("booking.adjusted", booking)
        if retimed:
            rezoned.append(booking)
    await _tell_of_new_zone(tx, rezoned, old_starts)
    await outside_times.tell_if_covered(tx, moved)
    async for some in in_batches(moved, tx):
        await _follow_starts(tx, some)
    async for ids in in_batches(behind, tx):
        await tx.execute(update(bookings).where(bookings.c.id.in_(ids)).values(version=bookings.c.version + 1))
    return amended or bool(behind)


async def _follow_starts(tx: Transaction, moved: Sequence[Booking]) -> None:
    """Move what hangs on these bookings' starts: their slots, and the notices that are planned for them."""
    rows = [{"its_slot": booking.slot, "starts_at": booking.starts_at} for booking in moved]
    await tx.connection.execute(update(slots).where(slots.c.id == bindparam("its_slot")), rows)
    if confirmed := [booking for booking in moved if booking.status is Status.CONFIRMED]:
        markable = outbox.c.booking == bindparam("visit"), outbox.c.planned, outbox.c.topic == Topic.CARD
        rows = [{"visit": booking.id, "due_at": booking.starts_at} for booking in confirmed]
        await tx.connection.execute(update(outbox).where(*markable), rows)
        await _plan_reminders(tx, confirmed)


async def _plan_reminders(tx: Transaction, visits: Sequence[Booking]) -> None:
    async for some in in_batches(visits, tx):
        await tx.plan_reminders(some)


async def _tell_of_new_zone(tx: Transaction, visits: Sequence[Booking], old_starts: Mapping[int, str]) -> None:
    """An offer speaks for the booking that it would replace. A specialist hears once, with her first visit."""
    speakers = [visit async for visit, leader in paced(_with_speakers(visits), tx) if not leader]
    offered = {each.replaces for each in speakers if each.status is Status.HELD and each.origin is not Origin.CLIENT}
    async for visit in paced([each for each in speakers if each.id not in offered], tx):
        await tx.notify(to_client(Topic.REZONED, visit, status=visit.status, was=old_starts.get(visit.id)))
    await tx.notify(to_phone(Topic.REZONED, tx.studio, visits))
    theirs = defaultdict(list)
    async for visit in paced([each for each in visits if each.status is Status.CONFIRMED], tx):
        for chat in specialist_chats(tx.studio, visit.resources, but=tx.signer):
            theirs[chat].append(visit.id)
    await tx.notify(Notice(Topic.OWN_VISIT, chat, ids[0], data={"rezoned": len(ids)}) for chat, ids in theirs.items())


async def _tell_those_waiting(tx: Transaction, old: Studio, impact: Impact) -> None:
    """Those whose session now begins at another hour on their clock, unless an open offer brings them the news."""
    if not impact.waits_changed:
        return
    were, new = {each.id: each.session for each in await waitlist.waiting(tx, old, tx.now)}, impact.studio
    offered = {each.before.entry for each in impact.named.get(Effect.NEW_TIME, ()) if not each.before.requested_at}
    for entry in impact.waits_changed:
        if not (entry.session and (was := were.get(entry.id))) or entry.id in offered:
            continue
        if f"{was.astimezone(entry.zone_in(old)):%F %R}" != f"{entry.session.astimezone(entry.zone_in(new)):%F %R}":
            about = {"service": _name(new, entry), "start": entry.session.isoformat(), "online": bool(entry.timezone)}
            await tx.notify([Notice(Topic.WAIT_MOVED, entry.person, data={"client": entry.client, **about})])


async def _tell_of_new_times(tx: Transaction, moved: Sequence[Touched]) -> None:
    """The first visit of a series speaks for those after it."""
    led = list(_with_speakers([each.after for each in moved]))
    was, later = {each.before.id: each.before.starts_at for each in moved}, Counter(leader for _, leader in led)
    async for visit in paced([visit for visit, leader in led if not leader], tx):
        await tx.notify(to_client(Topic.RETIMED, visit, was=was[visit.id].isoformat(), later=later[visit.id]))
    await tx.notify(to_phone(Topic.RETIMED, tx.studio, (each.after for each in moved)))


async def _tell_each_once(tx: Transaction, topic: Topic, visits: Sequence[Booking]) -> None:
    """Each client hears once, with their next visit. `visits` are by start."""
    next_visits = {visit.person: visit for visit in reversed(visits)}.values()
    async for some in in_batches(list(next_visits), tx):
        await tx.notify(notice for visit in some for notice in to_client(topic, visit))
    await tx.notify(to_phone(topic, tx.studio, visits))


def _with_speakers(visits: Sequence[Booking]) -> Iterator[tuple[Booking, int | None]]:
    """Each visit, with the earlier one whose news covers it: of its series, or of the same request."""
    firsts: dict[int, int] = {}
    for visit, leader in with_leaders(visits):
        first = firsts.setdefault(visit.leader if visit.follows and visit.leader else visit.id, visit.id)
        yield visit, leader or (None if first == visit.id else first)


def _name(studio: Studio, entry: WaitlistEntry) -> str:
    service = studio.find_service(entry.service)
    return service.name if service else entry.service
