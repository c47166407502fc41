"""The schema as declared. `migrations/` builds it, and a test holds the two equal."""

from datetime import timedelta
from decimal import Decimal
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)
from sqlalchemy.schema import SchemaItem

from core.bookings.deals import Stage
from core.bookings.documents import DocumentKind
from core.bookings.limits import Act
from core.bookings.model import Origin, Reason, Status
from core.bookings.terms import Terms
from core.chat.prompts import Asked, PromptState
from core.exchange.ical.outcomes import Failure
from core.exchange.webhooks import Health
from core.money.closing import Closing
from core.money.passes import Credit, PassState
from core.money.payments import EarlierUse, Method, Refund
from core.notices import Topic
from core.schedule.outside import Version
from core.schedule.waitlist import Part
from core.studio.catalog import PassOffer, Team
from core.studio.model import Role
from core.times.hours import Week
from core.wishes.wish import Wish
from storage.db.columns import Instant, Packed, Serial, choice

# SQLite loses unnamed constraints when a migration rebuilds a table, so each gets a name.
metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "fk": "%(table_name)s_%(column_0_name)s_fk",
        "uq": "%(table_name)s_%(column_0_N_name)s_key",
    }
)
Json = Packed(dict[str, Any])
_LIVE = "('held', 'pending', 'awaiting_payment', 'confirmed')"
ABANDONED = "requested_at IS NULL AND deadline IS NULL AND origin = 'client'"
_OPEN_MOVE = "(status = 'pending' OR (status = 'held' AND origin <> 'client')) AND replaces IS NOT NULL"


def _table(name: str, *items: SchemaItem) -> Table:
    """A table of one studio's rows. Ids are never reused, so an old button cannot hit a new row."""
    head = Column("id", Serial, primary_key=True), _link("studio", "studios.number")
    return Table(name, metadata, *head, *items, sqlite_autoincrement=True)


def _column(name: str, kind: Any, *, optional: bool = False) -> Column[Any]:
    return Column(name, kind, nullable=optional)


def _link(name: str, target: str, *, optional: bool = False) -> Column[Any]:
    return Column(name, BigInteger, ForeignKey(target), nullable=optional)


def _index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where))


studios = Table(
    "studios",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    _column("revision", Text),
    _column("writes", BigInteger),  # raised by every transaction, which is how it locks the studio
    _column("staff_chat", BigInteger, optional=True),
    _column("staff_thread", BigInteger, optional=True),
    _column("staff_chat_lost", Boolean),
    _column("catalog", Json),
    _column("imported", Json, optional=True),  # the catalog as last imported, to tell which edits were made in chat
    _column("digest_at", Instant, optional=True),  # when the next is due; unset until that has been worked out
    _column("excused_until", Instant, optional=True),  # its deadlines allow for the bot's absence up to then
    Column("payment_token", Text, nullable=False, server_default=""),
    Column("link_key", Text, nullable=False, server_default=""),
    Index("studios_by_chat", "staff_chat"),
    Index("studios_by_digest", "digest_at"),
    sqlite_autoincrement=True,
)

# One row: when a worker last could hear Telegram.
heartbeat = Table(
    "heartbeat", metadata, Column("id", Integer, primary_key=True, autoincrement=False), _column("at", Instant)
)

staff = _table(
    "staff",
    _column("person", BigInteger),
    _column("role", choice(Role)),
    _column("resource", Text, optional=True),
    UniqueConstraint("studio", "person"),
    Index("staff_by_person", "person"),
)

# Everyone who has acted as staff, by the name that they last had. Bookings, deals and events keep only their ids.
staff_names = _table(
    "staff_names",
    _column("person", BigInteger),
    _column("name", Text),
    UniqueConstraint("person", "studio"),
    Index("staff_names_by_studio", "studio"),
)

# In which group each of the staff was last seen, so that only those who were there can be found to have left.
presence = _table(
    "presence",
    _column("person", BigInteger),
    _column("seen_in", BigInteger, optional=True),
    _column("checked_at", Instant),
    UniqueConstraint("studio", "person"),
)

# One-time links. What `data` holds depends on the purpose.
invites = Table(
    "invites",
    metadata,
    Column("digest", Text, primary_key=True),  # of the code, so that a copy of the database opens no door
    _link("studio", "studios.number", optional=True),
    _column("purpose", Text),
    _column("data", Json),
    _column("expires_at", Instant),
    _column("used_by", BigInteger, optional=True),
    Index("invites_by_user", "used_by"),
)

people = Table(
    "people",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False, default=""),
    _column("telegram_language", Text, optional=True),
    _column("chosen_language", Text, optional=True),
    _link("studio", "studios.number", optional=True),
    Column("blocked", Boolean, nullable=False, default=False),
    _column("timezone", Text, optional=True),
)

prompts = Table(
    "prompts",
    metadata,
    Column("id", Serial, primary_key=True),
    _column("chat", BigInteger),
    _column("message", BigInteger, optional=True),
    _column("after", BigInteger),
    _column("person", BigInteger, optional=True),
    _column("asked", Packed(Asked)),
    _column("choices", Packed(tuple[str, ...])),
    _column("state", choice(PromptState)),
    _column("asked_at", Instant),
    Index("prompts_by_message", "chat", "message"),
    Index("prompts_by_age", "asked_at"),
    sqlite_autoincrement=True,
)

# Updates that have to wait, by Telegram's ids. Of one that Telegram still keeps, only the tries are here.
inbox = Table(
    "inbox",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _column("person", BigInteger, optional=True),
    _column("content", Json, optional=True),
    _column("tries", Integer),
    _column("received_at", Instant),
)

# The pages of albums, until each album is whole.
album_pages = Table(
    "album_pages",
    metadata,
    Column("chat", BigInteger, primary_key=True, autoincrement=False),
    Column("message", BigInteger, primary_key=True, autoincrement=False),
    _column("person", BigInteger),
    _column("album", Text),
    _column("content", Json),
    _column("received_at", Instant),
)

clients = _table(
    "clients",
    _column("person", BigInteger, optional=True),
    _column("name", Text),
    _column("phone", Text, optional=True),
    Column("note", Text, nullable=False, default=""),
    Column("banned", Boolean, nullable=False, default=False),
    _column("talks_until", Instant, optional=True),
    Column("erased", Boolean, nullable=False, server_default=false()),
    Column("proven", Boolean, nullable=False, server_default=false()),
    Column("known_as", Text, nullable=False, server_default=""),
    _column("merged_into", BigInteger, optional=True),
    Column("opted_out", Boolean, nullable=False, server_default=false()),
    _column("recalled_at", Instant, optional=True),
    Column("kept_for_money", Boolean, nullable=False, server_default=false()),
    _index("clients_merged", "merged_into", where="merged_into IS NOT NULL"),
    _index("clients_kept_for_money", "studio", where="kept_for_money"),
    UniqueConstraint("person", "studio"),
    Index("clients_by_phone", "studio", "phone"),
)

acts = _table(
    "acts",
    _link("client", "clients.id"),
    _column("mark", Text),
    _column("kind", choice(Act)),
    _column("at", Instant),
    Index("acts_by_mark", "mark"),
    Index("acts_by_client", "client"),
    Index("acts_by_age", "at"),
)

deals = _table(
    "deals",
    _link("client", "clients.id"),
    _column("agent", BigInteger, optional=True),
    _column("stage", choice(Stage)),
    _column("created_at", Instant),
    Index("deals_by_stage", "studio", "stage"),
    Index("deals_by_client", "client"),
    _index("one_open_deal_each", "client", where="stage IN ('application', 'booking', 'sale')", unique=True),
)

time_off = _table(
    "time_off",
    _column("resource", Text, optional=True),
    _column("service", Text, optional=True),
    _column("starts_at", Instant),
    _column("ends_at", Instant),
    _column("weekly", Packed(Week), optional=True),
    Column("label", Text, nullable=False, server_default=""),
    CheckConstraint("starts_at < ends_at", name="time_off_takes_time"),
    Index("time_off_by_end", "studio", "ends_at"),
)

# Who teaches one session of a class instead. By the wall clock, as the timetable is.
stand_ins = _table(
    "stand_ins",
    _column("service", Text),
    _column("day", Date),
    _column("minute", Integer),
    _column("team", Packed(Team)),
    UniqueConstraint("studio", "service", "day", "minute"),
)

series = _table("series", _column("weeks", Integer), _column("called_off", Boolean))

# One round of offers to the clients whom time off has displaced, and the message that shows its tally.
rescues = _table("rescues", _column("chat", BigInteger), _column("message", BigInteger))

# The waitlist.
entries = _table(
    "entries",
    _link("client", "clients.id"),
    _column("person", BigInteger),
    _column("service", Text),
    _column("day", Date, optional=True),
    _column("session", Instant, optional=True),
    _column("part", choice(Part)),
    _column("specialist", Text, optional=True),
    _column("program", Text, optional=True),
    _column("created_at", Instant),
    _column("ends_at", Instant),
    _column("missed", Integer),
    _column("flagged_for", Instant, optional=True),
    _column("wish", Packed(Wish), optional=True),
    _column("length", Packed(timedelta), optional=True),
    _column("timezone", Text, optional=True),
    Index("entries_by_end", "studio", "ends_at"),
    Index("entries_by_person", "person"),
)

slots = _table(
    "slots",
    _column("service", Text),
    _column("starts_at", Instant),
    _column("seats", Integer),
    _column("taken", Integer),
    CheckConstraint("taken BETWEEN 0 AND seats", name="seats_add_up"),
)

# `guards` makes the database refuse claims that overlap. One is edited only with a new revision of its studio.
claims = _table(
    "claims",
    _link("slot", "slots.id"),
    _link("family", "slots.id"),
    _column("resource", Text),
    _column("starts_at", Instant),
    _column("ends_at", Instant),
    CheckConstraint("starts_at < ends_at", name="claims_take_time"),
    # By the end, not the start: a look at next week then never walks through past years. The rest spares the rows.
    Index("claims_by_end", "studio", "resource", "ends_at", "starts_at", "slot", "family"),
    Index("claims_by_slot", "slot"),
    Index("claims_by_family", "family"),  # or deleting a slot would read every claim
)

bookings = _table(
    "bookings",
    _link("slot", "slots.id"),
    _column("status", choice(Status)),
    _column("version", Integer),
    _column("deadline", Instant, optional=True),
    _column("origin", choice(Origin)),
    _column("service", Text),
    _column("resources", Packed(Team, shared=True)),
    _column("starts_at", Instant),
    _column("ends_at", Instant),
    _column("seats", Integer),
    _column("terms", Packed(Terms, shared=True)),
    _link("client", "clients.id"),
    _column("person", BigInteger, optional=True),
    _column("name", Text),
    _column("phone", Text, optional=True),
    _column("for_other", Boolean),
    _column("comment", Text),
    _column("answers", Packed(tuple[tuple[str, str], ...])),
    Column("by_choice", Boolean, nullable=False, server_default=false()),
    _link("replaces", "bookings.id", optional=True),
    _column("moved_from", Instant, optional=True),
    _column("forced", Boolean),
    _column("moved_to", Instant, optional=True),
    Column("awaits_client", Boolean, nullable=False, server_default=false()),
    _link("entry", "entries.id", optional=True),
    _link("rescue", "rescues.id", optional=True),
    _column("off_hours", Boolean),
    _column("hidden", Boolean),
    _link("deal", "deals.id", optional=True),
    _column("agent", BigInteger, optional=True),
    _column("extensions", Integer),
    _column("released", Boolean),
    _column("payable", Boolean),
    _column("has_contract", Boolean),
    _column("paid_at", Instant, optional=True),
    Column("credits", Packed(tuple[Credit, ...], shared=True), nullable=False, server_default="[]"),
    _column("closing", Packed(Closing), optional=True),
    _column("created_at", Instant),
    _column("shown_in", BigInteger, optional=True),
    _column("requested_at", Instant, optional=True),
    _column("cancel_asked", Boolean),
    _column("coming", Boolean),
    Column("running_late", Boolean, nullable=False, server_default=false()),
    _column("decided_by", BigInteger, optional=True),
    _column("reason", choice(Reason), optional=True),
    _column("reason_text", Text),
    _column("phase", choice(Status), optional=True),
    _column("series", BigInteger, optional=True),
    _column("leader", BigInteger, optional=True),
    _column("link_seed", BigInteger, optional=True),
    CheckConstraint("status NOT IN ('rejected', 'cancelled') OR reason IS NOT NULL", name="endings_have_reasons"),
    CheckConstraint(f"(status IN {_LIVE}) = (deadline IS NOT NULL)", name="the_live_have_deadlines"),
    CheckConstraint("status <> 'confirmed' OR NOT payable OR paid_at IS NOT NULL", name="never_confirmed_unpaid"),
    _index("one_booking_a_deal", "deal", where=f"status IN {_LIVE} AND deal IS NOT NULL", unique=True),
    _index("bookings_by_deal", "deal", where="deal IS NOT NULL"),
    Index("bookings_by_start", "studio", "starts_at"),
    Index("bookings_by_client", "client"),
    Index("bookings_by_slot", "slot"),
    Index("bookings_by_person", "person", "studio"),
    _index("bookings_by_deadline", "deadline", where="deadline IS NOT NULL"),
    _index("bookings_alive", "studio", "deadline", where="deadline IS NOT NULL"),
    _index("one_hold_each", "person", "studio", where="status = 'held' AND origin = 'client'", unique=True),
    _index("one_offer_each", "person", "studio", where="status = 'held' AND origin = 'waitlist'", unique=True),
    _index("one_move_each", "replaces", where=_OPEN_MOVE, unique=True),
    _index("bookings_by_replaced", "replaces", where="replaces IS NOT NULL"),
    _index("bookings_by_series", "series", where="series IS NOT NULL"),
    _index("bookings_by_rescue", "rescue", where="rescue IS NOT NULL"),
    _index("abandoned_holds", "created_at", where=ABANDONED),
    _index("bookings_offered", "studio", "entry", where="entry IS NOT NULL"),
)

passes = _table(
    "passes",
    _link("client", "clients.id"),
    _column("offer", Text),
    _column("terms", Packed(PassOffer, shared=True)),
    _column("currency", Text, optional=True),
    _column("state", choice(PassState)),
    _column("remaining", Integer),
    _column("ordered_at", Instant),
    _column("until", Date, optional=True),
    _column("warn_at", Instant, optional=True),
    CheckConstraint("remaining >= 0", name="passes_never_overdrawn"),
    Index("passes_by_client", "client"),
    _index("passes_to_warn_of", "warn_at", where="warn_at IS NOT NULL"),
    _index("passes_ordered", "studio", where="state = 'ordered'"),
)

# Every credit that a pass has been sold with, has given to a booking or has got back. Rows are only ever added.
ledger = _table(
    "ledger",
    _link("pass_id", "passes.id"),
    _link("booking", "bookings.id", optional=True),
    _column("change", Integer),
    _column("at", Instant),
    Index("ledger_by_pass", "pass_id"),
    _index("ledger_by_booking", "booking", where="booking IS NOT NULL"),
)

payments = Table(
    "payments",
    metadata,
    Column("id", Serial, primary_key=True),
    _link("studio", "studios.number", optional=True),
    _link("booking", "bookings.id", optional=True),
    _link("pass_id", "passes.id", optional=True),
    _column("spare", Boolean),
    _link("client", "clients.id", optional=True),
    _column("method", choice(Method)),
    _column("amount", Packed(Decimal)),
    _column("currency", Text, optional=True),
    _column("receipts", Integer),
    _column("void_receipts", Integer),
    _column("receipt_at", Instant, optional=True),
    _column("doubt", Text),
    _column("reused", Packed(EarlierUse), optional=True),
    Column("charge", Text, unique=True),
    _column("provider_charge", Text, optional=True),
    _column("payload", Text, optional=True),
    _column("payer", BigInteger, optional=True),
    _column("paid_at", Instant, optional=True),
    _column("paid_by", BigInteger, optional=True),
    _column("refund", choice(Refund), optional=True),
    _column("refund_by", BigInteger, optional=True),
    CheckConstraint(
        "method <> 'receipt' OR paid_at IS NULL OR receipt_at IS NOT NULL", name="never_paid_without_receipt"
    ),
    CheckConstraint("NOT spare OR paid_at IS NULL OR refund IS NOT NULL", name="spare_money_is_owed_back"),
    _index("one_payment_a_booking", "booking", where="booking IS NOT NULL AND NOT spare", unique=True),
    _index("one_payment_a_pass", "pass_id", where="pass_id IS NOT NULL AND NOT spare", unique=True),
    _index("payments_by_booking", "booking", where="booking IS NOT NULL"),
    _index("payments_by_client", "client", where="client IS NOT NULL"),
    _index("payments_by_refund", "studio", "refund", where="refund IS NOT NULL"),
    _index("payments_for_passes", "studio", "paid_at", where="pass_id IS NOT NULL"),
    _index("payments_unapplied", "payer", where="payer IS NOT NULL"),
    sqlite_autoincrement=True,
)

documents = _table(
    "documents",
    _link("booking", "bookings.id", optional=True),
    _link("pass_id", "passes.id", optional=True),
    _column("kind", choice(DocumentKind)),
    _column("file_id", Text),
    _column("fingerprint", Text),
    _column("is_photo", Boolean),
    Column("page", Integer, nullable=False, server_default="0"),
    Index("documents_by_booking", "booking"),
    _index("documents_by_pass", "pass_id", where="pass_id IS NOT NULL"),
    Index("documents_by_file", "studio", "fingerprint"),
)

events = _table(
    "events",
    _link("booking", "bookings.id", optional=True),
    _link("deal", "deals.id", optional=True),
    _column("type", Text),
    _column("at", Instant),
    _column("actor", BigInteger, optional=True),
    Column("by_staff", Boolean, nullable=False, server_default=false()),
    _column("data", Json),
    Index("events_by_studio", "studio", "id"),
    Index("events_by_booking", "booking"),
    _index("events_by_actor", "actor", where="actor IS NOT NULL"),  # anyone may send /forget, which looks here
    _index("events_by_deal", "deal", where="deal IS NOT NULL"),
)

webhooks = _table(
    "webhooks",
    _column("place", Integer),  # in the studio file, from 1
    _column("url", Text),
    _column("secret", Text),
    _column("health", choice(Health)),
    _column("failing_since", Instant, optional=True),
    _column("busy_until", Instant, optional=True),  # a worker's lease
    UniqueConstraint("studio", "url"),
)

# The events that a webhook has yet to accept.
deliveries = _table(
    "deliveries",
    _link("webhook", "webhooks.id"),
    _link("event", "events.id"),
    _column("lane", Text),
    _column("attempts", Integer),
    _column("due_at", Instant, optional=True),  # unset behind an earlier one of its lane
    Index("deliveries_in_lane", "webhook", "lane", "id"),
    Index("deliveries_by_event", "event"),  # or deleting an event would read every delivery
    _index("deliveries_due", "due_at", "webhook", where="due_at IS NOT NULL"),
)

feeds = _table(
    "feeds",
    _column("person", BigInteger),
    _column("resource", Text, optional=True),
    _column("agent", BigInteger, optional=True),
    Column("token", Text, nullable=False, unique=True),
    Index("feeds_by_person", "studio", "person"),
)

outside_calendars = _table(
    "outside_calendars",
    _column("resource", Text),
    _column("url", Text),
    _column("from_chat", Boolean),
    _column("person", BigInteger, optional=True),
    _column("due_at", Instant),  # also a worker's lease
    _column("asked_by", BigInteger, optional=True),
    _column("read_at", Instant, optional=True),
    _column("version", Packed(Version), optional=True),
    _column("skipped", Integer),
    _column("failure", choice(Failure), optional=True),
    _column("failing_since", Instant, optional=True),
    _column("told", Boolean),
    Index("outside_calendars_by_studio", "studio"),
    Index("outside_calendars_due", "due_at"),
)

# The last good copy of each: times only. Unlike claims, they may overlap anything.
outside_times = _table(
    "outside_times",
    _link("calendar", "outside_calendars.id"),
    _column("resource", Text),
    _column("starts_at", Instant),
    _column("ends_at", Instant),
    CheckConstraint("starts_at < ends_at", name="outside_times_take_time"),
    Index("outside_times_by_end", "studio", "resource", "ends_at", "starts_at"),
    Index("outside_times_by_calendar", "calendar"),
)

outbox = _table(
    "outbox",
    _column("topic", choice(Topic)),
    _column("chat", BigInteger),
    _column("for_staff", Boolean),
    _link("booking", "bookings.id", optional=True),
    _column("data", Json),
    _column("planned", Boolean),
    Column("rank", Integer, nullable=False, server_default="1"),
    _column("due_at", Instant),
    _column("attempts", Integer),
    _column("busy_until", Instant, optional=True),  # being sent, or waiting to be tried again
    Index("outbox_in_turn", "planned", "rank", "due_at", "id"),
    Index("outbox_by_chat", "chat", "due_at"),
    _index("outbox_busy", "chat", "busy_until", where="busy_until IS NOT NULL"),
    _index("outbox_by_booking", "booking", where="booking IS NOT NULL"),  # for deleting a hold
)

cards = _table(
    "cards",
    _link("booking", "bookings.id"),
    _column("chat", BigInteger),
    _column("message", BigInteger),
    _column("version", Integer),  # of the booking, when the card was last drawn
    UniqueConstraint("booking", "chat"),
    Index("cards_by_message", "chat", "message"),
)

# The cards of passes that have been posted. Each new receipt brings another.
pass_cards = _table(
    "pass_cards",
    _link("pass_id", "passes.id"),
    _column("chat", BigInteger),
    _column("message", BigInteger),
    Index("pass_cards_by_pass", "pass_id"),
    Index("pass_cards_by_chat", "chat"),
)

idempotency_keys = Table(
    "idempotency_keys",
    metadata,
    Column("key", Text, primary_key=True),
    Column("action", Text, primary_key=True),
    _column("fingerprint", Text),
    _column("result", Json),
    _column("at", Instant),
    Index("keys_by_age", "at"),
)
