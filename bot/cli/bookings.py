"""Commands that read and write a studio's diary."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Annotated

import typer

from bot import wish_facts
from bot.cli.console import (
    AsJson,
    ServiceId,
    StudioId,
    fail,
    json_list,
    operator,
    print_all,
    print_json,
    read_instant,
    unknown,
    with_studio,
)
from bot.clock import Clock
from bot.i18n import Words, dotted
from core.access import SYSTEM
from core.bookings.model import Booking
from core.bookings.series import MOST_VISITS, MOST_WEEKS
from core.exchange.events import describe
from core.parsing.phones import read_phone
from core.parsing.texts import read_name
from core.schedule.availability import Search
from core.schedule.series import weeks_after
from core.studio.catalog import Service
from core.studio.fields import read_date
from core.studio.model import Studio
from core.times.durations import read_duration
from core.times.spans import days
from core.wishes.context import Context
from core.wishes.reader import read_message
from storage.actions import series, staff_booking
from storage.actions.action import Call
from storage.db.database import Database
from storage.views import bookings as views
from storage.views import free
from storage.views import series as series_views

commands = typer.Typer()

Length = Annotated[str | None, typer.Option(metavar="DURATION", help="One of the service's lengths, as 1h30m.")]


@commands.command()
def slots(
    studio_id: StudioId,
    service_id: ServiceId,
    date: Annotated[str | None, typer.Option(metavar="DAY", help="A day on the studio's calendar: 2027-01-12.")] = None,
    wish: Annotated[str | None, typer.Option(metavar="TEXT", help="Or as a client writes: friday after 6.")] = None,
    length: Length = None,
    now: Annotated[str | None, typer.Option(metavar="INSTANT", help="Look as if it were this moment.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the starts that a visitor is offered on a day, or that suit a wish."""
    if (date is None) == (wish is None):
        fail("Give either --date or --wish.")

    async def work(db: Database, studio: Studio) -> None:
        service = _service(studio, service_id).lasting(read_duration(length) if length else None)
        if not service.is_bookable():
            fail(f'Visitors cannot book {service.id} by itself: it has bookable = "{service.bookable}".')
        search = Search(studio, service, read_instant(now, studio) if now else Clock().now())
        if date is not None:
            first = last = read_date(date)
        else:
            search, first, last = _wished(search, wish or ""), search.first_day, search.last_day
        found = await free.between(operator(db, studio), search, first, last)
        starts = [start.astimezone(studio.zone).isoformat() for day in days(first, last) for start in found.on(day)]
        if as_json:
            print_json(starts)
        elif starts:
            typer.echo("\n".join(starts))

    with_studio(studio_id, work)


def _wished(search: Search, text: str) -> Search:
    wishes = [each.wish for each in read_message(text, Context.of(search.studio, search.now)) if each.wish.times]
    if not wishes:
        fail("That asks for no day or time to come. Try: friday after 6.")
    if len(wishes) > 1:
        words = Words("en", search.studio)
        meanings = (dotted(wish_facts.times(words, each), each.specialist).plain() for each in wishes)
        fail(f"That can mean several things: {'; '.join(meanings)}.")
    who = wishes[0].specialist
    if who and not search.studio.teams_of(search.service, who):
        fail(f"{who} does not do {search.service.id}.")
    service = search.studio.service(search.service.id).lasting(wishes[0].length or search.picked_length)
    return replace(search, service=service, wish=wishes[0], resource=who)


@commands.command()
def book(
    studio_id: StudioId,
    service_id: ServiceId,
    at: Annotated[str, typer.Option(metavar="INSTANT", help="ISO 8601. Without an offset, studio time.")],
    name: Annotated[str, typer.Option(help="The client's name.")],
    phone: Annotated[str | None, typer.Option(help="The client's phone.")] = None,
    resource: Annotated[str | None, typer.Option(help="The id of a specialist or room to use.")] = None,
    length: Length = None,
    repeat: Annotated[
        int | None, typer.Option(min=2, max=MOST_VISITS, metavar="N", help="Book N visits as a series.")
    ] = None,
    weeks: Annotated[
        int | None, typer.Option(min=1, max=MOST_WEEKS, metavar="W", help="Weeks between them; 1 by default.")
    ] = None,
    skip_taken: Annotated[bool, typer.Option("--skip-taken", help="Leave out the dates that do not work.")] = False,
    anyway: Annotated[bool, typer.Option("--anyway", help="Book over an outside calendar's busy time.")] = False,
) -> None:
    """Enter a booking as staff, confirmed at once. It may ignore the hours, and never overlaps."""
    if not repeat and (weeks or skip_taken):
        fail("--weeks and --skip-taken go with --repeat.")

    async def work(db: Database, studio: Studio) -> None:
        if resource and resource not in studio.resources:
            unknown("resource", resource, list(studio.resources))
        call, start = Call(db, studio.number, Clock().now(), SYSTEM), read_instant(at, studio)
        number = read_phone(phone, studio.country) if phone else None
        what = _service(studio, service_id).id, start, read_name(name), number, resource
        lasting = read_duration(length) if length else None
        if repeat:
            first = await series.enter(
                call, *what, lasting, count=repeat, weeks=weeks or 1, skip_taken=skip_taken, anyway=anyway
            )
        else:
            first = await staff_booking.enter(call, *what, lasting, anyway=anyway)
        where = await series_views.of(operator(db, studio), first.id)
        booked = {visit.starts_at: visit for visit in (first, *(where.later if where else ()))}
        for due in (weeks_after(studio, start, n * (weeks or 1)) for n in range(repeat or 1)):
            when = due.astimezone(studio.zone).isoformat(timespec="seconds")
            visit = booked.get(due)
            typer.echo(f"Booked #{visit.id}: {when} with {', '.join(visit.resources)}" if visit else f"Skipped: {when}")

    with_studio(studio_id, work)


@commands.command()
def bookings(
    studio_id: StudioId,
    as_json: AsJson = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Print a spreadsheet, without holds and hidden bookings.")
    ] = False,
) -> None:
    """List bookings of every status, by start."""
    if as_json and as_csv:
        fail("Choose either --json or --csv.")

    async def work(db: Database, studio: Studio) -> None:
        found = await views.everything(operator(db, studio))
        if as_csv:
            await print_all(_spreadsheet(studio, found))
        elif as_json:
            await print_all(json_list(_listed(studio, booking) async for booking in found))
        else:
            await print_all(_line(_listed(studio, booking)) async for booking in found)

    with_studio(studio_id, work)


@commands.command()
def events(studio_id: StudioId, as_json: AsJson = False) -> None:
    """Print the event log, oldest first."""

    async def work(db: Database, studio: Studio) -> None:
        log = await views.events(operator(db, studio))
        if as_json:
            await print_all(json_list(event.payload() async for event in log))
        else:
            await print_all(
                f"{event.id}\t{event.at.isoformat(timespec='seconds')}\t{event.type}\t{event.booking or ''}\n".encode()
                async for event in log
            )

    with_studio(studio_id, work)


def _listed(studio: Studio, booking: Booking) -> dict[str, object]:
    personal = {"name": booking.name, "phone": booking.phone, "comment": booking.comment}
    return {"id": booking.id} | describe(studio, booking) | personal


def _line(listed: dict[str, object]) -> bytes:
    cells = (str(listed[key] or "") for key in ("id", "start", "status", "service", "name", "phone"))
    return "\t".join(cells).encode() + b"\n"


def _spreadsheet(studio: Studio, found: AsyncIterator[Booking]) -> AsyncIterator[bytes]:
    from bot.exports import spreadsheet  # the locales are slow to load, and no other listing needs them

    return spreadsheet.lines(Words.of(None, studio), studio, found)


def _service(studio: Studio, service_id: str) -> Service:
    return studio.services.get(service_id) or unknown("service", service_id, list(studio.services))
