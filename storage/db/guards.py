"""The statements with which each database itself refuses to sell a time twice. Claims of one family may overlap."""

# A claim in the way ends either within the new one or after it, and neither search reads on through later claims.
# One that ends after it also overlaps whichever claim is the next to end. Both have passed this guard, so they are
# of one family, and only that family has to be read.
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

GUARDS = {
    "sqlite": [_SQLITE_TRIGGER.format(event=event) for event in ("insert", "update")],
    "postgresql": [
        "CREATE EXTENSION IF NOT EXISTS btree_gist",
        """
        ALTER TABLE claims ADD CONSTRAINT claims_never_overlap EXCLUDE USING gist
        (studio WITH =, resource WITH =, tstzrange(starts_at, ends_at) WITH &&, family WITH <>)
        """,
    ],
}
