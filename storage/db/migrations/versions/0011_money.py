"""Moves each booking's receipts, payment and refund to `payments`, and adds passes and card payments."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations

revision = "0011"
down_revision = "0010"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
INSTANT = sa.DateTime(timezone=True).with_variant(sa.Text(), "sqlite")
MOVED = ("receipts", "void_receipts", "receipt_at", "receipt_doubt", "reused_from", "paid_by", "refund", "refund_by")


def upgrade() -> None:
    op.add_column("studios", sa.Column("payment_token", sa.Text(), nullable=False, server_default=""))
    op.add_column("clients", sa.Column("kept_for_money", sa.Boolean(), nullable=False, server_default=sa.false()))
    _index("clients_kept_for_money", "clients", "studio", where="kept_for_money")
    _create_passes()
    _create_payments()
    _move_money()
    _respell_notices()
    for name in ("bookings_by_refund", "bookings_by_reuse"):
        op.drop_index(name, "bookings")
    with _altering("bookings") as bookings:
        bookings.drop_constraint("never_paid_without_receipt", "check")
        bookings.drop_constraint("bookings_reused_from_fk", "foreignkey")
        for name in MOVED:
            bookings.drop_column(name)
        bookings.add_column(sa.Column("credits", sa.Text(), nullable=False, server_default="[]"))
        bookings.add_column(sa.Column("closing", sa.Text()))
    with _altering("documents") as documents:
        documents.alter_column("booking", nullable=True)
        documents.add_column(sa.Column("pass_id", sa.BigInteger()))
        documents.create_foreign_key("documents_pass_id_fk", "passes", ["pass_id"], ["id"])
    _index("documents_by_pass", "documents", "pass_id", where="pass_id IS NOT NULL")


def _create_passes() -> None:
    _create(
        "passes",
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("client", sa.BigInteger(), nullable=False),
        sa.Column("offer", sa.Text(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.Column("currency", sa.Text()),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("remaining", sa.Integer(), nullable=False),
        sa.Column("ordered_at", INSTANT, nullable=False),
        sa.Column("until", sa.Date()),
        sa.Column("warn_at", INSTANT),
        sa.CheckConstraint("remaining >= 0", name="passes_never_overdrawn"),
        client="clients",
    )
    op.create_index("passes_by_client", "passes", ["client"])
    _index("passes_to_warn_of", "passes", "warn_at", where="warn_at IS NOT NULL")
    _index("passes_ordered", "passes", "studio", where="state = 'ordered'")
    _create(
        "ledger",
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("pass_id", sa.BigInteger(), nullable=False),
        sa.Column("booking", sa.BigInteger()),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.Column("at", INSTANT, nullable=False),
        pass_id="passes",
        booking="bookings",
    )
    op.create_index("ledger_by_pass", "ledger", ["pass_id"])
    _index("ledger_by_booking", "ledger", "booking", where="booking IS NOT NULL")


def _create_payments() -> None:
    _create(
        "payments",
        *(sa.Column(name, sa.BigInteger()) for name in ("studio", "booking", "pass_id", "client")),
        *(sa.Column(name, sa.BigInteger()) for name in ("payer", "paid_by", "refund_by")),
        *(sa.Column(name, sa.Text()) for name in ("currency", "reused", "charge", "provider_charge", "payload")),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("amount", "doubt")),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("receipts", "void_receipts")),
        *(sa.Column(name, INSTANT) for name in ("receipt_at", "paid_at")),
        sa.Column("spare", sa.Boolean(), nullable=False),
        sa.Column("method", sa.String(32), nullable=False),
        sa.Column("refund", sa.String(32)),
        sa.UniqueConstraint("charge", name="payments_charge_key"),
        sa.CheckConstraint(
            "method <> 'receipt' OR paid_at IS NULL OR receipt_at IS NOT NULL", name="never_paid_without_receipt"
        ),
        sa.CheckConstraint("NOT spare OR paid_at IS NULL OR refund IS NOT NULL", name="spare_money_is_owed_back"),
        booking="bookings",
        pass_id="passes",
        client="clients",
    )
    _index("one_payment_a_booking", "payments", "booking", where="booking IS NOT NULL AND NOT spare", unique=True)
    _index("one_payment_a_pass", "payments", "pass_id", where="pass_id IS NOT NULL AND NOT spare", unique=True)
    _index("payments_by_booking", "payments", "booking", where="booking IS NOT NULL")
    _index("payments_by_client", "payments", "client", where="client IS NOT NULL")
    _index("payments_by_refund", "payments", "studio", "refund", where="refund IS NOT NULL")
    _index("payments_for_passes", "payments", "studio", "paid_at", where="pass_id IS NOT NULL")
    _index("payments_unapplied", "payments", "payer", where="payer IS NOT NULL")


def _move_money() -> None:
    """A move copied the money to the booking that took its place, which is the one that keeps it."""
    connection = op.get_bind()
    connection.execute(
        sa.text(
            "INSERT INTO payments (studio, booking, spare, method, amount, receipts, void_receipts, receipt_at, doubt,"
            " reused, paid_at, paid_by, refund, refund_by)"
            " SELECT studio, id, false, 'receipt', '', receipts, void_receipts, receipt_at, receipt_doubt,"
            " '[' || reused_from || ',null]', paid_at, paid_by, refund, refund_by FROM bookings"
            " WHERE (receipts > 0 OR refund IS NOT NULL) AND NOT (moved_to IS NOT NULL AND EXISTS"
            " (SELECT 1 FROM bookings AS heir WHERE heir.replaces = bookings.id AND heir.receipts > 0)) ORDER BY id"
        )
    )
    agreed = "SELECT payments.id, seats, terms FROM payments JOIN bookings ON bookings.id = payments.booking"
    sums = [_sum(*row) for row in connection.execute(sa.text(agreed))]
    if sums:
        connection.execute(sa.text("UPDATE payments SET amount = :amount, currency = :currency WHERE id = :id"), sums)


def _respell_notices() -> None:
    """An unsent receipt still warns that it was sent before."""
    connection = op.get_bind()
    for notice, packed in connection.execute(sa.text("SELECT id, data FROM outbox WHERE topic = 'document'")).all():
        data = json.loads(packed)
        if earlier := data.pop("reused_from", None):
            row = {"id": notice, "data": json.dumps(data | {"reused": [earlier, None]}, separators=(",", ":"))}
            connection.execute(sa.text("UPDATE outbox SET data = :data WHERE id = :id"), row)


def _sum(payment: int, seats: int, packed: str) -> dict[str, object]:
    terms = json.loads(packed)
    deposit = Decimal(str((terms.get("program") or {}).get("price") or 0))
    return {"id": payment, "amount": json.dumps(str(deposit * seats)), "currency": terms["currency"]}


def _create(table: str, *items: Any, **links: str) -> None:
    op.create_table(
        table,
        sa.Column("id", SERIAL, nullable=False),
        *items,
        sa.PrimaryKeyConstraint("id", name=f"{table}_pk"),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=f"{table}_studio_fk"),
        *(sa.ForeignKeyConstraint([name], [f"{to}.id"], name=f"{table}_{name}_fk") for name, to in links.items()),
        sqlite_autoincrement=True,
    )


def _index(name: str, table: str, *columns: str, where: str, unique: bool = False) -> None:
    op.create_index(name, table, columns, unique=unique, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


@contextmanager
def _altering(table: str) -> Iterator[BatchOperations]:
    """SQLite has to rebuild the table, which would forget the highest id that it has given out."""
    connection, highest = op.get_bind(), None
    if connection.dialect.name == "sqlite":
        highest = connection.scalar(sa.text("SELECT seq FROM sqlite_sequence WHERE name = :table"), {"table": table})
    with op.batch_alter_table(table, table_kwargs={"sqlite_autoincrement": True}) as batch:
        yield batch
    if highest:
        counter = {"table": table, "highest": highest}
        connection.execute(sa.text("DELETE FROM sqlite_sequence WHERE name = :table"), counter)
        connection.execute(sa.text("INSERT INTO sqlite_sequence VALUES (:table, :highest)"), counter)
