"""Keeps the bot's heartbeat, how much of an absence each studio has accounted for, and which clients were erased."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

INSTANT = sa.DateTime(timezone=True).with_variant(sa.Text(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "heartbeat",
        sa.Column("id", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("at", INSTANT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="heartbeat_pk"),
    )
    op.add_column("studios", sa.Column("excused_until", INSTANT))
    op.add_column("clients", sa.Column("erased", sa.Boolean(), nullable=False, server_default=sa.false()))
    connection = op.get_bind()
    for data in connection.scalars(sa.text("SELECT data FROM events WHERE type = 'client.erased'")).all():
        connection.execute(
            sa.text("UPDATE clients SET erased = true WHERE id = :id"), {"id": json.loads(data)["client"]}
        )
