"""Adds outside calendars, and the busy times that were last read in them."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
INSTANT = sa.DateTime(timezone=True).with_variant(sa.Text(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "outside_calendars",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("resource", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("from_chat", sa.Boolean(), nullable=False),
        sa.Column("person", sa.BigInteger()),
        sa.Column("due_at", INSTANT, nullable=False),
        sa.Column("asked_by", sa.BigInteger()),
        sa.Column("read_at", INSTANT),
        sa.Column("version", sa.Text()),
        sa.Column("skipped", sa.Integer(), nullable=False),
        sa.Column("failure", sa.String(32)),
        sa.Column("failing_since", INSTANT),
        sa.Column("told", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="outside_calendars_pk"),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name="outside_calendars_studio_fk"),
        sqlite_autoincrement=True,
    )
    op.create_index("outside_calendars_by_studio", "outside_calendars", ["studio"])
    op.create_index("outside_calendars_due", "outside_calendars", ["due_at"])
    op.create_table(
        "outside_times",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("calendar", sa.BigInteger(), nullable=False),
        sa.Column("resource", sa.Text(), nullable=False),
        sa.Column("starts_at", INSTANT, nullable=False),
        sa.Column("ends_at", INSTANT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="outside_times_pk"),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name="outside_times_studio_fk"),
        sa.ForeignKeyConstraint(["calendar"], ["outside_calendars.id"], name="outside_times_calendar_fk"),
        sa.CheckConstraint("starts_at < ends_at", name="outside_times_take_time"),
        sqlite_autoincrement=True,
    )
    op.create_index("outside_times_by_end", "outside_times", ["studio", "resource", "ends_at", "starts_at"])
    op.create_index("outside_times_by_calendar", "outside_times", ["calendar"])
