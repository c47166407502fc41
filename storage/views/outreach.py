"""Who would get what a studio writes unasked."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import func, select

from core.access import Right
from storage.clients import outreach
from storage.views.viewer import Viewer


async def count(viewer: Viewer, away: timedelta | None) -> int:
    viewer.require(Right.CONFIGURE)
    readers = outreach.readers(viewer.studio, viewer.now, away).subquery()
    total: int = (await viewer.db.execute(select(func.count()).select_from(readers))).scalar_one()
    return total


async def due_for_recall(viewer: Viewer) -> Sequence[int]:
    viewer.require(Right.OPERATE)
    return await outreach.due_for_recall(viewer.db, viewer.studio, viewer.now)


async def is_welcome(viewer: Viewer, last_visit: int | None = None) -> bool:
    """Whether the viewer wants such messages and, given their last visit, has booked nothing since."""
    since = (await viewer.booking(Right.OWN, last_visit)).starts_at if last_visit else None
    return await outreach.is_still_welcome(viewer.db, viewer.studio, viewer.account.id, since)
