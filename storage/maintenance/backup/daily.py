"""Keeps a week of daily backups of a SQLite database, whose owner seldom has anyone else to do it."""

import glob
import logging
from datetime import UTC, datetime
from pathlib import Path

from storage.db.database import Database
from storage.maintenance.backup.backup_file import BadBackup
from storage.maintenance.backup.save import back_up
from storage.studio import studios

log = logging.getLogger(__name__)

KEPT = 7
PAUSE_SECONDS = 0.005
"""Between batches. A tap needs dozens of turns of the event loop, and without a pause waits for a batch at each."""


async def keep(db: Database, folder: Path, now: datetime) -> None:
    """Make today's backup unless there is one. A relative `folder` is beside the database."""
    if not db.file:
        return
    folder = db.file.parent / folder
    today = folder / f"{db.file.stem}-{now.astimezone(UTC).date()}.bak"
    any_day = f"{glob.escape(db.file.stem)}-????-??-??.bak"
    try:
        if today.exists() or not await studios.ids(db):
            return
        folder.mkdir(0o700, parents=True, exist_ok=True)
        for draft in folder.glob(f".{any_day}.*.part"):  # left by a process that was killed
            draft.unlink()
        await back_up(db, today, pause=PAUSE_SECONDS)
        for old in sorted(set(folder.glob(any_day)) - {today}, reverse=True)[KEPT - 1 :]:
            old.unlink()
    except (BadBackup, OSError) as error:
        log.warning("The daily backup failed, and will be tried again: %s", error)
