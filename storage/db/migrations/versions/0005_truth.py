"""Keeps whose turn it is on a request, void receipts, what each account has sent lately, and who is in the group."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
INSTANT = sa.DateTime(timezone=True).with_variant(sa.Text(), "sqlite")
ABANDONED = "requested_at IS NULL AND deadline IS NULL AND origin = 'client'"
OPEN_MOVE = "(status = 'pending' OR (status = 'held' AND origin <> 'client')) AND replaces IS NOT NULL"


def upgrade() -> None:
    for name in ("by_choice", "awaits_client"):
        op.add_column("bookings", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("bookings", sa.Column("void_receipts", sa.Integer(), nullable=False, server_default="0"))
    op.execute("UPDATE bookings SET void_receipts = 1 WHERE receipt_doubt = '#missing'")
    op.drop_index("one_move_each", "bookings")
    _index("one_move_each", "bookings", "replaces", OPEN_MOVE, unique=True)
    _index("abandoned_holds", "bookings", "created_at", ABANDONED)
    _index("bookings_by_reuse", "bookings", "reused_from", "reused_from IS NOT NULL")
    op.create_index("claims_by_family", "claims", ["family"])
    op.add_column("outbox", sa.Column("rank", sa.Integer(), nullable=False, server_default="1"))
    # A room or a buffer that a service was given never used to reach its bookings.
    op.execute(
        """UPDATE studios SET catalog = '{"unfitted": true,' || substr(catalog, 2)"""
        " WHERE number IN (SELECT studio FROM bookings WHERE deadline IS NOT NULL)"
    )
    _create_acts()
    _create_presence()


def _create_acts() -> None:
    op.create_table(
        "acts",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("client", sa.BigInteger(), nullable=False),
        sa.Column("mark", sa.Text(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("at", INSTANT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="acts_pk"),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name="acts_studio_fk"),
        sa.ForeignKeyConstraint(["client"], ["clients.id"], name="acts_client_fk"),
        sqlite_autoincrement=True,
    )
    for name, column in (("acts_by_mark", "mark"), ("acts_by_client", "client"), ("acts_by_age", "at")):
        op.create_index(name, "acts", [column])


def _create_presence() -> None:
    op.create_table(
        "presence",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("person", sa.BigInteger(), nullable=False),
        sa.Column("seen_in", sa.BigInteger()),
        sa.Column("checked_at", INSTANT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="presence_pk"),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name="presence_studio_fk"),
        sa.UniqueConstraint("studio", "person", name="presence_studio_person_key"),
        sqlite_autoincrement=True,
    )


def _index(name: str, table: str, column: str, where: str, *, unique: bool = False) -> None:
    op.create_index(name, table, [column], unique=unique, sqlite_where=sa.text(where), postgresql_where=sa.text(where))
