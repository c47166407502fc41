"""What there is to tell, and to whom. A notice holds no words: it is written when it is sent."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Any

from core.bookings.model import Booking
from core.studio.model import Studio


class Topic(StrEnum):
    # To a client
    STATUS = auto()
    HOLD_LAPSED = auto()
    HOLD_OVER = auto()
    REMINDER = auto()
    KEPT = auto()
    REINSTATED = auto()
    REZONED = auto()
    RETIMED = auto()
    NEW_ADDRESS = auto()
    NEW_LINK = auto()
    NEW_ROOM = auto()
    MOVE_NEEDED = auto()
    ANSWER = auto()
    ANSWER_FILES = auto()
    CONTRACT = auto()
    DUE_SOON = auto()
    LATE_RECEIPT = auto()
    LATE_CHARGE = auto()
    EXTENDED = auto()
    SOLD = auto()
    WAIT_ENDED = auto()
    WAIT_MOVED = auto()
    NOT_YOURS = auto()
    SERIES_ENDS = auto()
    NEW_TEACHER = auto()
    CLASS_NEWS = auto()
    RECALL = auto()
    MAILING = auto()
    REFUND = auto()
    RESIZED = auto()
    INVOICE = auto()
    INVOICE_FAILED = auto()
    COVERED = auto()
    PASS_NEWS = auto()
    PASS_ENDS = auto()
    SPARE = auto()
    # To staff
    CARD = auto()
    REDRAW = auto()
    NUDGE = auto()
    CLIENT_CANCELLED = auto()
    CANCEL_ASKED = auto()
    PHONE_CLIENT = auto()
    NOT_ACCEPTED = auto()
    SOMEONE_FITS = auto()
    TALLY = auto()
    DOCUMENT = auto()
    RAN_OUT = auto()
    DEAL_NEWS = auto()
    DIGEST = auto()
    QUESTION = auto()
    QUESTION_FILES = auto()
    ANSWER_LOST = auto()
    SAME_PHONE = auto()
    RUNNING_LATE = auto()
    STAND_IN = auto()
    PAID_LATE = auto()
    PASS_RECEIPT = auto()
    PASS_CARD = auto()
    STARTING = auto()
    STILL_DISPLACED = auto()
    TO_PHONE = auto()
    # To a specialist, in private
    OWN_VISIT = auto()
    OWN_DAY = auto()
    OWN_LINK = auto()
    OWN_CLASS = auto()
    # To whoever looks after an outside calendar, in private
    OUTSIDE_STATE = auto()
    OUTSIDE_REFUSED = auto()
    OUTSIDE_CLASH = auto()
    # To an owner
    ACCESS_ASKED = auto()
    STAFF_CHANGED = auto()
    UNDELIVERED = auto()
    CHAT_LOST = auto()
    STRANDED = auto()
    FILES_DIVERTED = auto()
    WEBHOOK = auto()
    CARDS_REFUSED = auto()
    MENU = auto()


@dataclass(frozen=True)
class Notice:
    topic: Topic
    chat: int
    booking: int | None = None
    due_at: datetime | None = None
    """Unset means now. What is planned ahead gives way to what has just happened."""
    data: dict[str, Any] = field(default_factory=dict)
    for_staff: bool = False
    """It is meant for the chats that get the cards, and follows when they change."""
    rank: int = 1
    """The lower goes first."""


UNASKED = 2
"""The rank of what no client has asked for. It is planned too, and so waits behind everything else."""


MOST_TO_PHONE = 40
"""So many fit one message."""
LINK_AHEAD = timedelta(minutes=10)
"""So long before an online visit, whoever gives it is sent its link."""


def to_client(topic: Topic, booking: Booking, due_at: datetime | None = None, **data: Any) -> list[Notice]:
    return [Notice(topic, booking.person, booking.id, due_at, data)] if booking.person else []


def to_staff(
    topic: Topic, studio: Studio, booking: Booking | None = None, due_at: datetime | None = None, **data: Any
) -> list[Notice]:
    return [Notice(topic, chat, booking.id if booking else None, due_at, data, True) for chat in studio.card_chats]


def to_phone(news: Topic, studio: Studio, visits: Iterable[Booking]) -> list[Notice]:
    """Asks staff to pass the news of these visits on to those who are not on Telegram, each named once."""
    firsts: dict[tuple[int, str], int] = {}
    for visit in sorted((each for each in visits if each.requested_at and not each.person), key=lambda b: b.starts_at):
        firsts.setdefault((visit.client, visit.name), visit.id)
    listed = list(firsts.values())[:MOST_TO_PHONE]
    return (
        to_staff(Topic.TO_PHONE, studio, news=news, bookings=listed, more=len(firsts) - len(listed)) if listed else []
    )


def to_owners(topic: Topic, studio: Studio, **data: Any) -> list[Notice]:
    return [Notice(topic, chat, data=data) for chat in studio.alert_chats]


def specialist_chats(studio: Studio, team: Collection[str], but: int | None = None) -> list[int]:
    """The staff whose own work a team's is, unless they get every card in private anyway."""
    return [each.id for each in studio.staff if each.resource in team and each.id not in (but, *studio.card_chats)]


def redraw(booking: int, chat: int, message: int, now: datetime) -> Notice:
    """Brings a card up to date where it stands. Being planned, it gives way to news."""
    return Notice(Topic.REDRAW, chat, due_at=now, data={"card_of": booking, "message": message})


def redraw_pass(pass_id: int, chat: int, message: int, now: datetime) -> Notice:
    return Notice(Topic.REDRAW, chat, due_at=now, data={"pass_id": pass_id, "message": message})


def new_menu(chat: int) -> Notice:
    """Menus have one flood limit between them, so they queue together, where they hold up no chat."""
    return Notice(Topic.MENU, 0, data={"chat": chat})


def renewal_time(booking: Booking, now: datetime) -> datetime | None:
    """When to offer more visits, should this one then be the last of its series."""
    due_at = booking.starts_at - timedelta(days=2)
    return due_at if booking.series and due_at > now else None


def starting(studio: Studio, booking: Booking, now: datetime) -> list[Notice]:
    """Marks the moment for sending the link. Who gets it is settled only then, as staff come and go."""
    if not booking.terms.link or booking.starts_at <= now:
        return []
    return to_staff(Topic.STARTING, studio, booking, max(booking.starts_at - LINK_AHEAD, now))


def reminders(studio: Studio, booking: Booking, now: datetime) -> list[Notice]:
    """One for each lead that is still ahead. Each goes stale when the next is due, and the last at the start."""
    leads = studio.rules_of(studio.find_service(booking.service)).reminders
    times = sorted({booking.starts_at - lead for lead in leads if booking.starts_at - lead > now})
    renewal = renewal_time(booking, now)
    return (to_client(Topic.SERIES_ENDS, booking, renewal) if renewal else []) + [
        notice
        for due_at, stale_at in zip(times, [*times[1:], booking.starts_at], strict=False)
        for notice in to_client(Topic.REMINDER, booking, due_at, stale_at=stale_at.isoformat())
    ]
