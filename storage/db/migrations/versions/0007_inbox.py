"""Keeps the updates that have to wait, and gives the menus that wait to be set a queue of their own."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

INSTANT = sa.DateTime(timezone=True).with_variant(sa.Text(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "inbox",
        sa.Column("id", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.Column("person", sa.BigInteger()),
        sa.Column("content", sa.Text()),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("received_at", INSTANT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="inbox_pk"),
    )
    op.execute("""UPDATE outbox SET data = '{"chat"\\:' || CAST(chat AS TEXT) || '}', chat = 0 WHERE topic = 'menu'""")
