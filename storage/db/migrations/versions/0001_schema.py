"""The whole schema. A migration is frozen once released, so it imports nothing of ours."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
INSTANT = sa.DateTime(timezone=True).with_variant(sa.Text(), "sqlite")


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


def upgrade() -> None:
    op.create_table(
        "idempotency_keys",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("result", sa.Text(), nullable=False),
        sa.Column("at", INSTANT, nullable=False),
        sa.PrimaryKeyConstraint("key", "action", name=op.f("idempotency_keys_pk")),
    )
    op.create_index("keys_by_age", "idempotency_keys", ["at"])
    op.create_table(
        "studios",
        sa.Column("number", SERIAL, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("revision", sa.Text(), nullable=False),
        sa.Column("writes", sa.BigInteger(), nullable=False),
        sa.Column("staff_chat", sa.BigInteger(), nullable=True),
        sa.Column("staff_thread", sa.BigInteger(), nullable=True),
        sa.Column("staff_chat_lost", sa.Boolean(), nullable=False),
        sa.Column("catalog", sa.Text(), nullable=False),
        sa.Column("imported", sa.Text(), nullable=True),
        sa.Column("digest_at", INSTANT, nullable=True),
        sa.PrimaryKeyConstraint("number", name=op.f("studios_pk")),
        sa.UniqueConstraint("id", name=op.f("studios_id_key")),
        sqlite_autoincrement=True,
    )
    op.create_index("studios_by_chat", "studios", ["staff_chat"])
    op.create_index("studios_by_digest", "studios", ["digest_at"])
    op.create_table(
        "clients",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("person", sa.BigInteger(), nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("phone", sa.Text(), nullable=True),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("banned", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("clients_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("clients_pk")),
        sa.UniqueConstraint("person", "studio", name=op.f("clients_person_studio_key")),
        sqlite_autoincrement=True,
    )
    op.create_index("clients_by_phone", "clients", ["studio", "phone"])
    op.create_table(
        "feeds",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("person", sa.BigInteger(), nullable=False),
        sa.Column("resource", sa.Text(), nullable=True),
        sa.Column("agent", sa.BigInteger(), nullable=True),
        sa.Column("token", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("feeds_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("feeds_pk")),
        sa.UniqueConstraint("token", name=op.f("feeds_token_key")),
        sqlite_autoincrement=True,
    )
    op.create_index("feeds_by_person", "feeds", ["studio", "person"])
    op.create_table(
        "invites",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=True),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("data", sa.Text(), nullable=False),
        sa.Column("expires_at", INSTANT, nullable=False),
        sa.Column("used_by", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("invites_studio_fk")),
        sa.PrimaryKeyConstraint("digest", name=op.f("invites_pk")),
    )
    op.create_index("invites_by_user", "invites", ["used_by"])
    op.create_table(
        "people",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("telegram_language", sa.Text(), nullable=True),
        sa.Column("chosen_language", sa.Text(), nullable=True),
        sa.Column("studio", sa.BigInteger(), nullable=True),
        sa.Column("blocked", sa.Boolean(), nullable=False),
        sa.Column("dialog", sa.Text(), nullable=True),
        sa.Column("asked_at", INSTANT, nullable=True),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("people_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("people_pk")),
    )
    op.create_index(
        "people_by_question",
        "people",
        ["asked_at"],
        sqlite_where=sa.text("asked_at IS NOT NULL"),
        postgresql_where=sa.text("asked_at IS NOT NULL"),
    )
    op.create_table(
        "rescues",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("chat", sa.BigInteger(), nullable=False),
        sa.Column("message", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("rescues_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("rescues_pk")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "slots",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("service", sa.Text(), nullable=False),
        sa.Column("starts_at", INSTANT, nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("taken", sa.Integer(), nullable=False),
        sa.CheckConstraint("taken BETWEEN 0 AND seats", name="seats_add_up"),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("slots_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("slots_pk")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "staff",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("person", sa.BigInteger(), nullable=False),
        sa.Column("role", sa.String(32), nullable=False),
        sa.Column("resource", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("staff_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("staff_pk")),
        sa.UniqueConstraint("studio", "person", name=op.f("staff_studio_person_key")),
        sqlite_autoincrement=True,
    )
    op.create_index("staff_by_person", "staff", ["person"])
    op.create_table(
        "time_off",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("resource", sa.Text(), nullable=True),
        sa.Column("service", sa.Text(), nullable=True),
        sa.Column("starts_at", INSTANT, nullable=False),
        sa.Column("ends_at", INSTANT, nullable=False),
        sa.CheckConstraint("starts_at < ends_at", name="time_off_takes_time"),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("time_off_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("time_off_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index("time_off_by_end", "time_off", ["studio", "ends_at"])
    op.create_table(
        "webhooks",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("health", sa.String(32), nullable=False),
        sa.Column("failing_since", INSTANT, nullable=True),
        sa.Column("busy_until", INSTANT, nullable=True),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("webhooks_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("webhooks_pk")),
        sa.UniqueConstraint("studio", "url", name=op.f("webhooks_studio_url_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "claims",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("slot", sa.BigInteger(), nullable=False),
        sa.Column("family", sa.BigInteger(), nullable=False),
        sa.Column("resource", sa.Text(), nullable=False),
        sa.Column("starts_at", INSTANT, nullable=False),
        sa.Column("ends_at", INSTANT, nullable=False),
        sa.CheckConstraint("starts_at < ends_at", name="claims_take_time"),
        sa.ForeignKeyConstraint(["family"], ["slots.id"], name=op.f("claims_family_fk")),
        sa.ForeignKeyConstraint(["slot"], ["slots.id"], name=op.f("claims_slot_fk")),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("claims_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("claims_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index("claims_by_end", "claims", ["studio", "resource", "ends_at", "starts_at", "slot", "family"])
    op.create_index("claims_by_slot", "claims", ["slot"])
    op.create_table(
        "deals",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("client", sa.BigInteger(), nullable=False),
        sa.Column("agent", sa.BigInteger(), nullable=True),
        sa.Column("agent_name", sa.Text(), nullable=True),
        sa.Column("stage", sa.String(32), nullable=False),
        sa.Column("created_at", INSTANT, nullable=False),
        sa.ForeignKeyConstraint(["client"], ["clients.id"], name=op.f("deals_client_fk")),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("deals_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("deals_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index("deals_by_client", "deals", ["client"])
    op.create_index("deals_by_stage", "deals", ["studio", "stage"])
    op.create_index(
        "one_open_deal_each",
        "deals",
        ["client"],
        unique=True,
        sqlite_where=sa.text("stage IN ('application', 'booking', 'sale')"),
        postgresql_where=sa.text("stage IN ('application', 'booking', 'sale')"),
    )
    op.create_table(
        "entries",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("client", sa.BigInteger(), nullable=False),
        sa.Column("person", sa.BigInteger(), nullable=False),
        sa.Column("service", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=True),
        sa.Column("session", INSTANT, nullable=True),
        sa.Column("part", sa.String(32), nullable=False),
        sa.Column("specialist", sa.Text(), nullable=True),
        sa.Column("program", sa.Text(), nullable=True),
        sa.Column("created_at", INSTANT, nullable=False),
        sa.Column("ends_at", INSTANT, nullable=False),
        sa.Column("missed", sa.Integer(), nullable=False),
        sa.Column("flagged_for", INSTANT, nullable=True),
        sa.ForeignKeyConstraint(["client"], ["clients.id"], name=op.f("entries_client_fk")),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("entries_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("entries_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index("entries_by_end", "entries", ["studio", "ends_at"])
    op.create_index("entries_by_person", "entries", ["person"])
    op.create_table(
        "bookings",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("slot", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.String(32), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("deadline", INSTANT, nullable=True),
        sa.Column("origin", sa.String(32), nullable=False),
        sa.Column("service", sa.Text(), nullable=False),
        sa.Column("resources", sa.Text(), nullable=False),
        sa.Column("starts_at", INSTANT, nullable=False),
        sa.Column("ends_at", INSTANT, nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.Column("client", sa.BigInteger(), nullable=False),
        sa.Column("person", sa.BigInteger(), nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("phone", sa.Text(), nullable=True),
        sa.Column("for_other", sa.Boolean(), nullable=False),
        sa.Column("comment", sa.Text(), nullable=False),
        sa.Column("answers", sa.Text(), nullable=False),
        sa.Column("replaces", sa.BigInteger(), nullable=True),
        sa.Column("moved_from", INSTANT, nullable=True),
        sa.Column("forced", sa.Boolean(), nullable=False),
        sa.Column("moved_to", INSTANT, nullable=True),
        sa.Column("entry", sa.BigInteger(), nullable=True),
        sa.Column("rescue", sa.BigInteger(), nullable=True),
        sa.Column("off_hours", sa.Boolean(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("deal", sa.BigInteger(), nullable=True),
        sa.Column("agent", sa.BigInteger(), nullable=True),
        sa.Column("extensions", sa.Integer(), nullable=False),
        sa.Column("released", sa.Boolean(), nullable=False),
        sa.Column("payable", sa.Boolean(), nullable=False),
        sa.Column("has_contract", sa.Boolean(), nullable=False),
        sa.Column("receipts", sa.Integer(), nullable=False),
        sa.Column("receipt_at", INSTANT, nullable=True),
        sa.Column("receipt_doubt", sa.Text(), nullable=False),
        sa.Column("reused_from", sa.BigInteger(), nullable=True),
        sa.Column("paid_at", INSTANT, nullable=True),
        sa.Column("paid_by", sa.Text(), nullable=True),
        sa.Column("refund", sa.String(32), nullable=True),
        sa.Column("refund_by", sa.Text(), nullable=True),
        sa.Column("created_at", INSTANT, nullable=False),
        sa.Column("shown_in", sa.BigInteger(), nullable=True),
        sa.Column("requested_at", INSTANT, nullable=True),
        sa.Column("cancel_asked", sa.Boolean(), nullable=False),
        sa.Column("coming", sa.Boolean(), nullable=False),
        sa.Column("decided_by", sa.Text(), nullable=True),
        sa.Column("reason", sa.String(32), nullable=True),
        sa.Column("reason_text", sa.Text(), nullable=False),
        sa.Column("phase", sa.String(32), nullable=True),
        sa.CheckConstraint(
            "(status IN ('held', 'pending', 'awaiting_payment', 'confirmed')) = (deadline IS NOT NULL)",
            name="the_live_have_deadlines",
        ),
        sa.CheckConstraint(
            "status <> 'confirmed' OR NOT payable OR paid_at IS NOT NULL", name="never_confirmed_unpaid"
        ),
        sa.CheckConstraint(
            "status NOT IN ('rejected', 'cancelled') OR reason IS NOT NULL", name="endings_have_reasons"
        ),
        sa.CheckConstraint("paid_at IS NULL OR receipt_at IS NOT NULL", name="never_paid_without_receipt"),
        sa.ForeignKeyConstraint(["client"], ["clients.id"], name=op.f("bookings_client_fk")),
        sa.ForeignKeyConstraint(["deal"], ["deals.id"], name=op.f("bookings_deal_fk")),
        sa.ForeignKeyConstraint(["entry"], ["entries.id"], name=op.f("bookings_entry_fk")),
        sa.ForeignKeyConstraint(["replaces"], ["bookings.id"], name=op.f("bookings_replaces_fk")),
        sa.ForeignKeyConstraint(["rescue"], ["rescues.id"], name=op.f("bookings_rescue_fk")),
        sa.ForeignKeyConstraint(["reused_from"], ["bookings.id"], name=op.f("bookings_reused_from_fk")),
        sa.ForeignKeyConstraint(["slot"], ["slots.id"], name=op.f("bookings_slot_fk")),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("bookings_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("bookings_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "bookings_alive",
        "bookings",
        ["studio", "deadline"],
        sqlite_where=sa.text("deadline IS NOT NULL"),
        postgresql_where=sa.text("deadline IS NOT NULL"),
    )
    op.create_index("bookings_by_client", "bookings", ["client"])
    op.create_index(
        "bookings_by_deadline",
        "bookings",
        ["deadline"],
        sqlite_where=sa.text("deadline IS NOT NULL"),
        postgresql_where=sa.text("deadline IS NOT NULL"),
    )
    op.create_index(
        "bookings_by_deal",
        "bookings",
        ["deal"],
        sqlite_where=sa.text("deal IS NOT NULL"),
        postgresql_where=sa.text("deal IS NOT NULL"),
    )
    op.create_index("bookings_by_person", "bookings", ["person", "studio"])
    op.create_index(
        "bookings_by_refund",
        "bookings",
        ["studio", "refund"],
        sqlite_where=sa.text("refund IS NOT NULL"),
        postgresql_where=sa.text("refund IS NOT NULL"),
    )
    op.create_index(
        "bookings_by_replaced",
        "bookings",
        ["replaces"],
        sqlite_where=sa.text("replaces IS NOT NULL"),
        postgresql_where=sa.text("replaces IS NOT NULL"),
    )
    op.create_index(
        "bookings_by_rescue",
        "bookings",
        ["rescue"],
        sqlite_where=sa.text("rescue IS NOT NULL"),
        postgresql_where=sa.text("rescue IS NOT NULL"),
    )
    op.create_index("bookings_by_slot", "bookings", ["slot"])
    op.create_index("bookings_by_start", "bookings", ["studio", "starts_at"])
    op.create_index(
        "bookings_offered",
        "bookings",
        ["studio", "entry"],
        sqlite_where=sa.text("entry IS NOT NULL"),
        postgresql_where=sa.text("entry IS NOT NULL"),
    )
    op.create_index(
        "one_booking_a_deal",
        "bookings",
        ["deal"],
        unique=True,
        sqlite_where=sa.text("status IN ('held', 'pending', 'awaiting_payment', 'confirmed') AND deal IS NOT NULL"),
        postgresql_where=sa.text("status IN ('held', 'pending', 'awaiting_payment', 'confirmed') AND deal IS NOT NULL"),
    )
    op.create_index(
        "one_hold_each",
        "bookings",
        ["person", "studio"],
        unique=True,
        sqlite_where=sa.text("status = 'held' AND origin = 'client'"),
        postgresql_where=sa.text("status = 'held' AND origin = 'client'"),
    )
    op.create_index(
        "one_move_each",
        "bookings",
        ["replaces"],
        unique=True,
        sqlite_where=sa.text("status IN ('held', 'pending') AND replaces IS NOT NULL"),
        postgresql_where=sa.text("status IN ('held', 'pending') AND replaces IS NOT NULL"),
    )
    op.create_index(
        "one_offer_each",
        "bookings",
        ["person", "studio"],
        unique=True,
        sqlite_where=sa.text("status = 'held' AND origin = 'waitlist'"),
        postgresql_where=sa.text("status = 'held' AND origin = 'waitlist'"),
    )
    op.create_table(
        "cards",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("booking", sa.BigInteger(), nullable=False),
        sa.Column("chat", sa.BigInteger(), nullable=False),
        sa.Column("message", sa.BigInteger(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["booking"], ["bookings.id"], name=op.f("cards_booking_fk")),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("cards_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("cards_pk")),
        sa.UniqueConstraint("booking", "chat", name=op.f("cards_booking_chat_key")),
        sqlite_autoincrement=True,
    )
    op.create_index("cards_by_message", "cards", ["chat", "message"])
    op.create_table(
        "events",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("booking", sa.BigInteger(), nullable=True),
        sa.Column("deal", sa.BigInteger(), nullable=True),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("at", INSTANT, nullable=False),
        sa.Column("actor", sa.BigInteger(), nullable=True),
        sa.Column("actor_name", sa.Text(), nullable=True),
        sa.Column("data", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["booking"], ["bookings.id"], name=op.f("events_booking_fk")),
        sa.ForeignKeyConstraint(["deal"], ["deals.id"], name=op.f("events_deal_fk")),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("events_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("events_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "events_by_actor",
        "events",
        ["actor"],
        sqlite_where=sa.text("actor IS NOT NULL"),
        postgresql_where=sa.text("actor IS NOT NULL"),
    )
    op.create_index("events_by_booking", "events", ["booking"])
    op.create_index(
        "events_by_deal",
        "events",
        ["deal"],
        sqlite_where=sa.text("deal IS NOT NULL"),
        postgresql_where=sa.text("deal IS NOT NULL"),
    )
    op.create_index("events_by_studio", "events", ["studio", "id"])
    op.create_table(
        "outbox",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("topic", sa.String(32), nullable=False),
        sa.Column("chat", sa.BigInteger(), nullable=False),
        sa.Column("for_desk", sa.Boolean(), nullable=False),
        sa.Column("booking", sa.BigInteger(), nullable=True),
        sa.Column("data", sa.Text(), nullable=False),
        sa.Column("planned", sa.Boolean(), nullable=False),
        sa.Column("due_at", INSTANT, nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("busy_until", INSTANT, nullable=True),
        sa.ForeignKeyConstraint(["booking"], ["bookings.id"], name=op.f("outbox_booking_fk")),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("outbox_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("outbox_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "outbox_busy",
        "outbox",
        ["chat", "busy_until"],
        sqlite_where=sa.text("busy_until IS NOT NULL"),
        postgresql_where=sa.text("busy_until IS NOT NULL"),
    )
    op.create_index("outbox_by_chat", "outbox", ["chat", "due_at"])
    op.create_index("outbox_in_turn", "outbox", ["planned", "due_at", "id"])
    op.create_table(
        "papers",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("booking", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("file_id", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("is_photo", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["booking"], ["bookings.id"], name=op.f("papers_booking_fk")),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("papers_studio_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("papers_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index("papers_by_booking", "papers", ["booking"])
    op.create_index("papers_by_file", "papers", ["studio", "fingerprint"])
    op.create_table(
        "deliveries",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("studio", sa.BigInteger(), nullable=False),
        sa.Column("webhook", sa.BigInteger(), nullable=False),
        sa.Column("event", sa.BigInteger(), nullable=False),
        sa.Column("lane", sa.Text(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("due_at", INSTANT, nullable=True),
        sa.ForeignKeyConstraint(["event"], ["events.id"], name=op.f("deliveries_event_fk")),
        sa.ForeignKeyConstraint(["studio"], ["studios.number"], name=op.f("deliveries_studio_fk")),
        sa.ForeignKeyConstraint(["webhook"], ["webhooks.id"], name=op.f("deliveries_webhook_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("deliveries_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "deliveries_due",
        "deliveries",
        ["due_at", "webhook"],
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index("deliveries_in_lane", "deliveries", ["webhook", "lane", "id"])
    for statement in GUARDS[op.get_bind().dialect.name]:
        op.execute(statement)
