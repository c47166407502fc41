"""Makes the cost of adding a claim, and of deleting a hold, independent of how many other rows there are."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_SQLITE_TRIGGER = """
CREATE TRIGGER claims_never_overlap_on_{event} AFTER {event} ON claims
WHEN EXISTS (
    SELECT 1 FROM claims AS other
    WHERE other.studio = NEW.studio AND other.resource = NEW.resource AND other.family <> NEW.family
      AND other.ends_at > NEW.starts_at AND other.ends_at <= NEW.ends_at
) OR EXISTS (
    SELECT 1 FROM claims AS other INDEXED BY claims_by_family
    WHERE other.studio = NEW.studio AND other.resource = NEW.resource AND other.family <> NEW.family
      AND other.ends_at > NEW.ends_at AND other.starts_at < NEW.ends_at
      AND other.family = (
        SELECT family FROM claims
        WHERE studio = NEW.studio AND resource = NEW.resource AND ends_at > NEW.ends_at
        ORDER BY ends_at LIMIT 1
      )
)
BEGIN SELECT RAISE(ABORT, 'claims_never_overlap'); END
"""


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        for event in ("insert", "update"):
            op.execute(f"DROP TRIGGER claims_never_overlap_on_{event}")
            op.execute(_SQLITE_TRIGGER.format(event=event))
    where = sa.text("booking IS NOT NULL")
    op.create_index("outbox_by_booking", "outbox", ["booking"], sqlite_where=where, postgresql_where=where)
    op.create_index("deliveries_by_event", "deliveries", ["event"])
