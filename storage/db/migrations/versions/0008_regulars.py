"""Keeps what regular clients need: proven phones, merged records, series, stand-ins and weekly time off."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
INSTANT = sa.DateTime(timezone=True).with_variant(sa.Text(), "sqlite")


def upgrade() -> None:
    _extend_clients()
    _create_series()
    _create_stand_ins()
    op.add_column("time_off", sa.Column("weekly", sa.Text()))
    op.add_column("time_off", sa.Column("label", sa.Text(), nullable=False, server_default=""))
    op.drop_index("outbox_in_turn", "outbox")
    op.create_index("outbox_in_turn", "outbox", ["planned", "rank", "due_at", "id"])


def _extend_clients() -> None:
    for name in ("proven", "opted_out"):
        op.add_column("clients", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("clients", sa.Column("known_as", sa.Text(), nullable=False, server_default=""))
    op.add_column("clients", sa.Column("merged_into", sa.BigInteger()))
    op.add_column("clients", sa.Column("recalled_at", INSTANT))
    # Whoever has written to a studio can be found there. Their conversation is long closed.
    connection = op.get_bind()
    has_written = sa.text(
        "UPDATE clients SET talks_until = (SELECT at FROM events WHERE id = :event)"
        " WHERE id = :client AND talks_until IS NULL AND NOT erased"
    )
    for event, data in connection.execute(sa.text("SELECT id, data FROM events WHERE type = 'question.asked'")).all():
        connection.execute(has_written, {"event": event, "client": json.loads(data).get("client")})


def _create_series() -> None:
    op.create_table(
        "series",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("weeks", sa.Integer(), nullable=False),
        sa.Column("called_off", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="series_pk"),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name="series_studio_fk"),
        sqlite_autoincrement=True,
    )
    op.add_column("bookings", sa.Column("series", sa.BigInteger()))
    op.add_column("bookings", sa.Column("leader", sa.BigInteger()))
    where = sa.text("series IS NOT NULL")
    op.create_index("bookings_by_series", "bookings", ["series"], sqlite_where=where, postgresql_where=where)


def _create_stand_ins() -> None:
    op.create_table(
        "stand_ins",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("service", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("minute", sa.Integer(), nullable=False),
        sa.Column("team", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="stand_ins_pk"),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name="stand_ins_studio_fk"),
        sa.UniqueConstraint("studio", "service", "day", "minute", name="stand_ins_studio_service_day_minute_key"),
        sqlite_autoincrement=True,
    )
