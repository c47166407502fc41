"""Records staff by id, with their names in a table of their own, and renames `papers` and `for_desk`."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
BLANK, FORGOTTEN = "—", 0

SIGNATURES = {
    "decided_by": "type NOT IN ('booking.paid', 'booking.refund_settled')",
    "paid_by": "type = 'booking.paid'",
    "refund_by": "type = 'booking.refund_settled'",
}
"""Each column that held a name, and the events of its booking that say which of two namesakes it was."""

RENAMED_ACTIONS = {
    "booking.": "own_booking.",
    "desk.": "client_cards.",
    "entry.": "staff_booking.",
    "setup.add_entry": "setup.add_item",
}


def upgrade() -> None:
    _rename_papers()
    op.execute("ALTER TABLE outbox RENAME COLUMN for_desk TO for_staff")
    for old, new in RENAMED_ACTIONS.items():
        _run(
            "UPDATE idempotency_keys SET action = replace(action, :old, :new) WHERE action LIKE :like",
            old=old,
            new=new,
            like=f"{old}%",
        )
    _record_staff_by_id()


def _rename_papers() -> None:
    """By copying, which also gives the constraints their new names."""
    op.create_table(
        "documents",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("booking", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("file_id", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("is_photo", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["booking"], ["bookings.id"], name="documents_booking_fk"),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name="documents_studio_fk"),
        sa.PrimaryKeyConstraint("id", name="documents_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("documents_by_booking", "documents", ["booking"])
    op.create_index("documents_by_file", "documents", ["studio", "fingerprint"])
    columns = "studio, booking, kind, file_id, fingerprint, is_photo"
    op.execute(f"INSERT INTO documents ({columns}) SELECT {columns} FROM papers ORDER BY id")
    op.drop_table("papers")
    op.execute("UPDATE outbox SET topic = 'document' WHERE topic = 'paper'")


def _record_staff_by_id() -> None:
    """Columns are altered in place: rebuilding a table on SQLite would forget the highest id that it has given out."""
    staff_names = op.create_table(
        "staff_names",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("person", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name="staff_names_studio_fk"),
        sa.PrimaryKeyConstraint("id", name="staff_names_pk"),
        sa.UniqueConstraint("person", "studio", name="staff_names_person_studio_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("staff_names_by_studio", "staff_names", ["studio"])
    ids, names = _who_is_who()
    op.bulk_insert(staff_names, [{"studio": s, "person": person, "name": name} for (s, person), name in names.items()])

    op.add_column("events", sa.Column("by_staff", sa.Boolean(), nullable=False, server_default=sa.false()))
    for column in SIGNATURES:
        op.execute(f"ALTER TABLE bookings RENAME COLUMN {column} TO {column}_name")
        op.add_column("bookings", sa.Column(column, sa.BigInteger()))
    for (studio, name), person in ids.items():
        who = {"studio": studio, "name": name, "person": person}
        for column, kind in SIGNATURES.items():
            signer = _signer("bookings.id", kind)
            _run(f"UPDATE bookings SET {column} = {signer} WHERE studio = :studio AND {column}_name = :name", **who)
        signer = _signer("events.booking", "signed.id < events.id")
        _run(
            f"UPDATE events SET actor = {signer} WHERE studio = :studio AND actor_name = :name AND actor IS NULL", **who
        )
    op.execute(f"UPDATE events SET by_staff = true WHERE actor_name <> '' AND actor <> {FORGOTTEN}")
    op.execute(f"UPDATE events SET actor = NULL WHERE actor = {FORGOTTEN}")

    for column in SIGNATURES:
        op.execute(f"ALTER TABLE bookings DROP COLUMN {column}_name")
    op.execute("ALTER TABLE events DROP COLUMN actor_name")
    op.execute("ALTER TABLE deals DROP COLUMN agent_name")


def _who_is_who() -> tuple[dict[tuple[int, str], int], dict[tuple[int, int], str]]:
    """For each studio, the id that last went by each name, and the name that each id last went by."""
    signed = _run(
        "SELECT studio, agent, agent_name, 0 AS seen FROM deals WHERE agent IS NOT NULL AND agent_name <> ''"
        " UNION SELECT studio, actor, actor_name, max(id) FROM events WHERE actor IS NOT NULL AND actor_name <> ''"
        " GROUP BY studio, actor, actor_name ORDER BY seen"
    ).all()
    ids = {(studio, name): person for studio, person, name, _ in signed}
    names = {(studio, person): name for studio, person, name, _ in signed}
    columns = (("events", "actor_name"), *(("bookings", column) for column in SIGNATURES))
    for studio, name in _run(
        " UNION ".join(f"SELECT studio, {c} FROM {table} WHERE {c} <> ''" for table, c in columns)
    ):
        if name == BLANK:
            ids.setdefault((studio, name), FORGOTTEN)
        elif (studio, name) not in ids:  # the log has lost their id, so the name is kept under one that nobody has
            ids[studio, name] = stand_in = -len(ids) - 1
            names[studio, stand_in] = name
    return ids, names


def _signer(booking: str, condition: str) -> str:
    """Who last acted on this booking under `:name`, or else `:person`."""
    latest = f"signed.booking = {booking} AND signed.actor_name = :name AND signed.actor IS NOT NULL AND {condition}"
    query = f"SELECT signed.actor FROM events AS signed WHERE {latest} ORDER BY signed.id + 0 DESC LIMIT 1"
    return f"coalesce(({query}), :person)"


def _run(statement: str, **values: object) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(statement), values)
