"""Who a studio's staff are, and what they have set up."""

from collections.abc import Mapping, Sequence

from core.access import Right
from core.bookings.model import StaffNames
from core.errors import Refusal, RefusalCode
from core.exchange.calendars import Appointment
from core.exchange.feeds import Feed, Scope, scopes_for
from core.schedule.impact import Impact
from core.studio.catalog import Catalog
from core.studio.diff import Difference, undone
from core.studio.invites import Invite
from core.studio.studio_file import StudioFile
from storage.chat import people
from storage.db.database import Source
from storage.exchange import calendars, feeds
from storage.schedule import impacts
from storage.studio import invites, staff_names, studios
from storage.views.viewer import Viewer


async def names(viewer: Viewer) -> StaffNames:
    """The names behind the ids that bookings, deals and events keep."""
    viewer.require(Right.BELONG)
    return await staff_names.of(viewer.db, viewer.studio)


async def members(viewer: Viewer) -> Mapping[int, str]:
    """Today's staff, each by name or else by id."""
    viewer.require(Right.CONFIGURE)
    ids = [member.id for member in viewer.studio.staff]
    known = {**(await names(viewer)).known, **await people.names(viewer.db, ids)}
    return {person: known.get(person) or str(person) for person in ids}


async def invitations(viewer: Viewer) -> Sequence[Invite]:
    """The links that would still give somebody a role."""
    viewer.require(Right.CONFIGURE)
    return await invites.open_to_staff(viewer.db, viewer.studio.number, viewer.now)


async def undone_by(viewer: Viewer, file: StudioFile) -> Sequence[Difference]:
    """The edits made in chat that importing this file would take back."""
    viewer.require(Right.CONFIGURE)
    return undone(await studios.imported(viewer.db, viewer.studio), viewer.studio, file)


async def impact_of(viewer: Viewer, catalog: Catalog, *, keep_hour: bool = False) -> Impact:
    """What this catalog would do to the bookings. `keep_hour` is for a change of zone."""
    viewer.require(Right.CONFIGURE)
    return await impacts.of(viewer.db, viewer.studio, catalog, viewer.now, keep_hour=keep_hour)


async def own_feeds(viewer: Viewer) -> Sequence[Feed]:
    viewer.require(Right.BELONG)
    return await feeds.of(viewer.db, viewer.studio, viewer.account.id)


async def feed(db: Source, token: str) -> Feed | None:
    """The feed that a token opens. Having the token is the right."""
    return await feeds.find(db, token)


async def appointments(viewer: Viewer, scope: Scope) -> Sequence[Appointment]:
    if scope not in scopes_for(viewer.studio, viewer.account):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    return await calendars.in_feed(viewer.db, viewer.studio, scope, viewer.now)
