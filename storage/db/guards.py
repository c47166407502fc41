"""The statements with which each database itself refuses to sell a time twice. Claims of one family may overlap."""

_SQLITE_TRIGGER = """
CREATE TRIGGER claims_never_overlap_on_{event} AFTER {event} ON claims
WHEN EXISTS (
    SELECT 1 FROM claims AS other
    WHERE other.studio = NEW.studio AND other.resource = NEW.resource AND other.family <> NEW.family
      AND other.ends_at > NEW.starts_at AND other.starts_at < NEW.ends_at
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
