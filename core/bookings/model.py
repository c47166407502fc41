"""A booking, and the people around it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum, auto
from zoneinfo import ZoneInfo

from core.bookings.terms import Terms
from core.money.closing import Closing
from core.money.passes import Credit, Pass
from core.money.payments import Payment, Refund
from core.parsing.quotes import Quote
from core.studio.catalog import Catalog, Team, pauses_in
from core.times.spans import FOREVER, Span

BLANK = "—"
"""Stands for a name or a reason that was never given, or has been erased."""
FORGOTTEN = 0
"""Stands for the id of someone who has been erased."""


class Status(StrEnum):
    HELD = auto()
    PENDING = auto()
    AWAITING_PAYMENT = auto()
    CONFIRMED = auto()
    COMPLETED = auto()
    NO_SHOW = auto()
    REJECTED = auto()
    CANCELLED = auto()
    EXPIRED = auto()


REQUESTED = (Status.PENDING, Status.AWAITING_PAYMENT, Status.CONFIRMED)
OPEN = (Status.HELD, Status.PENDING)
"""Not yet approved."""
ACTIVE = (Status.HELD, *REQUESTED)
UNSERVED = (Status.REJECTED, Status.CANCELLED, Status.EXPIRED)
"""The endings that give the time back."""


class Origin(StrEnum):
    """Whose idea a booking was."""

    CLIENT = auto()
    STAFF = auto()
    AGENT = auto()
    WAITLIST = auto()
    PROPOSAL = auto()
    """Staff answered a request with another time."""
    RESCUE = auto()
    """Time off fell on a booking, and another time was found for it."""


class Reason(StrEnum):
    """Why a booking was rejected or cancelled. Ready-made reasons reach each reader in their own language."""

    CLIENT_ASKED = auto()
    UNAVAILABLE = auto()
    SPECIALIST_AWAY = auto()
    UNREACHABLE = auto()
    SESSION_CANCELLED = auto()
    DEAL_CANCELLED = auto()
    OTHER = auto()
    MOVED = auto()
    """Another booking took its place, so it counts as no cancellation."""
    SUPERSEDED = auto()
    """A move or an offer that lost its point."""


_STUDIOS_REASONS = (Reason.UNAVAILABLE, Reason.SPECIALIST_AWAY, Reason.SESSION_CANCELLED)


@dataclass(frozen=True, slots=True, kw_only=True)
class Details:
    """What a client has said about a booking. Every field here goes with them when it is renewed or moved."""

    name: str
    phone: str | None = None
    for_other: bool = False
    """The name and phone are those of someone whom the client books for."""
    comment: str = ""
    answers: tuple[tuple[str, str], ...] = ()
    """The service's questions, each with its answer."""
    seats: int = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Booking(Details):
    id: int = 0
    studio: int
    slot: int = 0
    status: Status = Status.HELD
    version: int = 1
    deadline: datetime | None = None
    origin: Origin = Origin.CLIENT

    service: str
    resources: Team
    starts_at: datetime
    ends_at: datetime
    terms: Terms

    client: int
    person: int | None = None
    """The client's Telegram id, which is also their chat."""

    by_choice: bool = False
    """Its specialist, or its court, was asked for by name."""

    replaces: int | None = None
    moved_from: datetime | None = None
    """The start of the booking that it replaces, unless that had ended before this one was decided on."""
    forced: bool = False
    """A move away from a time that the studio cannot keep."""
    moved_to: datetime | None = None
    awaits_client: bool = False
    """A request that has been answered with an offer of another time, and ends when that lapses."""
    entry: int | None = None
    """The waitlist entry that it was offered to."""
    rescue: int | None = None
    """Set once its client has been told that the studio cannot keep it."""
    off_hours: bool = False
    """Staff entered it outside the hours, or off the timetable, on purpose."""
    hidden: bool = False
    """Made by mistake, and left out of lists and figures."""

    deal: int | None = None
    agent: int | None = None
    extensions: int = 0
    released: bool = False
    """Over, and its claims given back after all: a sale that fell through, or a visit hidden as a mistake."""

    payable: bool = False
    """Its program has a price. The database refuses to confirm such a booking unpaid."""
    has_contract: bool = False
    paid_at: datetime | None = None
    payment: Payment | None = None
    """Its deposit. That is a row of its own, and goes with a move."""
    credits: tuple[Credit, ...] = ()
    """Those that it has reserved or used. They go with a move too."""
    closing: Closing | None = None

    created_at: datetime
    shown_in: int | None = None
    """The message that last showed it to its client while it was held."""
    requested_at: datetime | None = None
    """Unset for a hold that never became a request."""
    cancel_asked: bool = False
    coming: bool = False
    running_late: bool = False
    decided_by: int | None = None
    """The member of staff who gave it its status. Unset where its client, a rule or a deadline did."""
    reason: Reason | None = None
    reason_text: str = ""
    phase: Status | None = None
    """The status in which it was rejected, cancelled or expired."""
    series: int | None = None
    leader: int | None = None
    """The earlier visit of its series with which it got its present status, and whose card and news speak for both."""
    link_seed: int | None = None
    """What its link's code is made from, where that is not its slot: as after a move, or later in a series."""
    client_zone: ZoneInfo | None = None
    """For an online visit, once its client has said. It is stored with them, and not with the booking."""

    @property
    def details(self) -> Details:
        return Details(**{each.name: getattr(self, each.name) for each in fields(Details)})

    def with_details(self, details: Details) -> "Booking":
        return replace(self, **{each.name: getattr(details, each.name) for each in fields(Details)})

    @property
    def visit(self) -> Span:
        return Span(self.starts_at, self.ends_at)

    @property
    def is_unit(self) -> bool:
        """A unit is held from the moment that it is picked, with no end."""
        return self.ends_at == FOREVER

    @property
    def gave_back(self) -> bool:
        """Whether its seats and claims are free for others."""
        return self.status in UNSERVED or self.released

    def zone_in(self, studio: Catalog) -> ZoneInfo:
        """The zone in which its client reads its times."""
        return self.client_zone or studio.zone

    def has_begun(self, now: datetime) -> bool:
        return not self.is_unit and self.starts_at <= now

    @property
    def amount(self) -> Decimal | None:
        """What has to be paid before it is confirmed."""
        program, seats = self.terms.program, self.seats - self.terms.on_pass
        return program.price * seats if program and program.price and seats > 0 else None

    @property
    def owes(self) -> bool:
        return self.payable and not self.paid_at

    @property
    def may_have_paid(self) -> bool:
        return bool(self.payment and self.payment.may_be_real)

    @property
    def receipt_at(self) -> datetime | None:
        return self.payment.receipt_at if self.payment else None

    @property
    def refund(self) -> Refund | None:
        return self.payment.refund if self.payment else None

    @property
    def is_asked_to_pay(self) -> bool:
        return self.awaits_receipt and not self.needs_contract and not self.rescue

    @property
    def awaits_receipt(self) -> bool:
        return self.status is Status.AWAITING_PAYMENT and not self.receipt_at

    @property
    def needs_contract(self) -> bool:
        return bool(self.terms.program and self.terms.program.contract) and not self.has_contract

    @property
    def standing(self) -> str:
        """Its status as people are told it. One that has moved is stored as cancelled."""
        return "moved" if self.moved_to else self.status.value

    @property
    def is_unapproved(self) -> bool:
        """It is a request that waits for a decision, or that ended while it waited."""
        return (self.phase or self.status) is Status.PENDING

    @property
    def asks_move(self) -> bool:
        """It is a move that staff have yet to answer."""
        return self.moved_from is not None and self.status is Status.PENDING

    @property
    def follows(self) -> bool:
        """It was asked for in one request with an earlier visit of its series, and is decided with that."""
        return self.leader is not None and self.status is Status.PENDING

    @property
    def was_left_displaced(self) -> bool:
        """The studio could not keep it, and it ran out with no word from its client or from staff."""
        lapsed = self.status is Status.CANCELLED and self.reason is Reason.UNAVAILABLE and self.decided_by is None
        return bool(self.rescue) and (lapsed or self.status is Status.EXPIRED)

    @property
    def is_let_down(self) -> bool:
        """The studio could not keep it. Whoever then ends it, that is not held against its client."""
        return bool(self.rescue) or self.reason in _STUDIOS_REASONS

    @property
    def was_revoked(self) -> bool:
        """A hold or an offer that the studio took back before its client had answered."""
        return not self.requested_at and self.reason in _STUDIOS_REASONS

    @property
    def refund_policy(self) -> str | None:
        """What its client agreed to about cancelling, where that still applies."""
        return self.terms.program.refund_policy if self.terms.program and not self.is_let_down else None

    @property
    def waits_for_staff(self) -> bool:
        """For a decision, a contract, or a look at its receipt."""
        money_stuck = self.owes and (self.receipt_at is not None or self.needs_contract)
        is_undecided = self.status is Status.PENDING and not self.awaits_client and not self.follows
        return is_undecided or self.cancel_asked or money_stuck

    @property
    def total(self) -> Quote | None:
        """For all its seats."""
        return self.terms.quote and self.terms.quote.times(self.seats)

    @property
    def pauses(self) -> list[Span]:
        return pauses_in(self.visit, self.terms.pauses)


@dataclass(frozen=True, slots=True)
class Client:
    """Someone as one studio knows them. Studios share nothing about their clients."""

    id: int
    studio: int
    person: int | None
    name: str
    phone: str | None
    note: str = ""
    """By staff, for staff."""
    banned: bool = False
    talks_until: datetime | None = None
    """Until when their conversation with the studio is open."""
    erased: bool = False
    """Their data was erased once. More may have been added since."""
    proven: bool = False
    """The phone is known to be this account's: they shared it as their own contact, or staff picked them by name."""
    known_as: str = ""
    """The other names of the records that were joined with this one, between commas. For staff."""
    merged_into: int | None = None
    opted_out: bool = False
    """They want no invitations and no news."""
    recalled_at: datetime | None = None
    """When they were last invited back."""
    kept_for_money: bool = False
    """They have been erased but for the name and phone that an open pass or a refund needs."""

    @property
    def names(self) -> list[str]:
        return [self.name, *filter(None, self.known_as.split(", "))]


@dataclass(frozen=True, slots=True)
class History:
    visits: int = 0
    no_shows: int = 0


@dataclass(frozen=True, slots=True)
class StaffNames:
    """The names of all who have ever acted as a studio's staff, by id."""

    known: Mapping[int, str]

    def __getitem__(self, person: int | None) -> str:
        """Empty for nobody, and a blank for someone who has been erased."""
        return "" if person is None else self.known.get(person, BLANK)


@dataclass(frozen=True, slots=True)
class InSeries:
    """Where a visit stands in its series."""

    place: int
    """From 1, among the visits that stand. 0 for one that does not."""
    total: int
    along: Sequence[Booking]
    """The others that got their status with it."""
    later: Sequence[Booking]
    """Those that follow it, and are still to come."""

    @property
    def later_confirmed(self) -> list[Booking]:
        """Those that can move with it."""
        return [visit for visit in self.later if visit.status is Status.CONFIRMED]


@dataclass(frozen=True, slots=True)
class Dossier:
    """A booking with what staff need to know around it."""

    booking: Booking
    client: Client
    history: History
    unreachable: bool
    """The client has Telegram, and the bot cannot write to them."""
    staff: StaffNames
    today: date
    move: Booking | None = None
    """A move that has been asked for or offered, and is not settled yet."""
    series: InSeries | None = None
    passes: Sequence[Pass] = ()
    """The client's."""


def counts(booking: Booking) -> bool:
    """Whether it stands for a visit of its own. Of a booking and its move, only the one in force does."""
    unsettled_move = booking.moved_from and (booking.phase or booking.status) in OPEN
    replaced = booking.reason in (Reason.MOVED, Reason.SUPERSEDED)
    return bool(booking.requested_at) and not (booking.hidden or replaced or unsettled_move)


def can_hide(booking: Booking) -> bool:
    """Whether a booking is finished. A unit that is sold stays in sight until it is put back on sale."""
    return booking.gave_back if booking.is_unit else booking.status not in ACTIVE
