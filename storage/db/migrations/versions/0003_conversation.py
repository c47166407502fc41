"""Keeps each prompt by its message, albums until they are whole, and who is in a conversation with whom."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
INSTANT = sa.DateTime(timezone=True).with_variant(sa.Text(), "sqlite")

RENAMED = {"entry": "new-item", "entry-name": "find-item", "question": "service-question"}
RENAMED_DATA = {"entry": "item", "question": "step"}


def upgrade() -> None:
    _create_tables()
    op.add_column("clients", sa.Column("talks_until", INSTANT))
    op.add_column("bookings", sa.Column("running_late", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("documents", sa.Column("page", sa.Integer(), nullable=False, server_default="0"))
    _move_dialogs()
    op.drop_index("people_by_question", "people")
    op.execute("ALTER TABLE people DROP COLUMN dialog")
    op.execute("ALTER TABLE people DROP COLUMN asked_at")


def _create_tables() -> None:
    op.create_table(
        "prompts",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("chat", sa.BigInteger(), nullable=False),
        sa.Column("message", sa.BigInteger()),
        sa.Column("after", sa.BigInteger(), nullable=False),
        sa.Column("person", sa.BigInteger()),
        sa.Column("asked", sa.Text(), nullable=False),
        sa.Column("choices", sa.Text(), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("asked_at", INSTANT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="prompts_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("prompts_by_message", "prompts", ["chat", "message"])
    op.create_index("prompts_by_age", "prompts", ["asked_at"])
    op.create_table(
        "album_pages",
        sa.Column("chat", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.Column("message", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.Column("person", sa.BigInteger(), nullable=False),
        sa.Column("album", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("received_at", INSTANT, nullable=False),
        sa.PrimaryKeyConstraint("chat", "message", name="album_pages_pk"),
    )


def _move_dialogs() -> None:
    """Each person's one open question becomes a prompt, whose message is not known."""
    connection = op.get_bind()
    add = sa.text(
        'INSERT INTO prompts (chat, "after", person, asked, choices, state, asked_at)'
        " SELECT :chat, 0, id, :asked, '[]', 'latest', asked_at FROM people WHERE id = :person"
    )
    open_ones = sa.text("SELECT id, dialog FROM people WHERE dialog IS NOT NULL AND asked_at IS NOT NULL")
    for person, text in connection.execute(open_ones).all():
        dialog = json.loads(text)
        if dialog["step"] != "waiting-phone":  # the waitlist entry itself now waits for it
            asked = json.dumps(_asked(dialog), ensure_ascii=False, separators=(",", ":"))
            connection.execute(add, {"chat": dialog["chat"], "asked": asked, "person": person})
    heard = (
        "UPDATE idempotency_keys SET action = 'chat.heard', result = :taken"
        " WHERE action = 'people.dialog' AND key LIKE :key"
    )
    connection.execute(sa.text(heard), {"taken": '{"taken":true}', "key": "message:%"})
    op.execute("DELETE FROM idempotency_keys WHERE action = 'people.dialog'")


def _asked(dialog: dict[str, Any]) -> dict[str, Any]:
    kind, data = RENAMED.get(dialog["step"], dialog["step"]), dialog["data"]
    if kind == "question-draft":
        data = {"remarks": [data]}
    elif kind == "file-sent":
        file = {"kind": "photo" if data.pop("is_photo") else "document", **data}
        data = {"remarks": [{"message": 0, "files": [file]}]}
    elif isinstance(data.get("place"), dict):
        data["page"] = data.pop("place")
    return {"kind": kind, "studio": dialog["studio"], "data": {RENAMED_DATA.get(k, k): v for k, v in data.items()}}
