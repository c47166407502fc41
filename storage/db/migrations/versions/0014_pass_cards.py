"""Adds the messages that show passes, and finds the records that were merged into a client."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "pass_cards",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("pass_id", sa.BigInteger(), nullable=False),
        sa.Column("chat", sa.BigInteger(), nullable=False),
        sa.Column("message", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pass_cards_pk"),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name="pass_cards_studio_fk"),
        sa.ForeignKeyConstraint(["pass_id"], ["passes.id"], name="pass_cards_pass_id_fk"),
        sqlite_autoincrement=True,
    )
    op.create_index("pass_cards_by_pass", "pass_cards", ["pass_id"])
    op.create_index("pass_cards_by_chat", "pass_cards", ["chat"])
    merged = sa.text("merged_into IS NOT NULL")
    op.create_index("clients_merged", "clients", ["merged_into"], sqlite_where=merged, postgresql_where=merged)
