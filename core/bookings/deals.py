"""A deal is one client's way to a unit, over however many reservations it takes."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from core.access import Actor, Right, may, person_behind
from core.bookings.model import Status
from core.errors import Refusal, RefusalCode
from core.studio.model import Studio


class Stage(StrEnum):
    APPLICATION = auto()
    BOOKING = auto()
    SALE = auto()
    COMPLETED = auto()
    CANCELLED = auto()


OPEN_STAGES = (Stage.APPLICATION, Stage.BOOKING, Stage.SALE)
RESERVING = (Stage.APPLICATION, Stage.BOOKING)


@dataclass(frozen=True, slots=True)
class Deal:
    id: int
    studio: int
    client: int
    agent: int | None
    stage: Stage
    created_at: datetime


class UnitState(StrEnum):
    FREE = auto()
    RESERVED = auto()
    BOOKED = auto()
    SOLD = auto()


@dataclass(frozen=True, slots=True)
class UnitHolder:
    """Who has a unit. Whoever may not handle its deal gets only the state."""

    state: UnitState
    name: str | None = None
    deal: int | None = None
    agent: int | None = None


def state_of(status: Status, stage: Stage | None) -> UnitState:
    if stage is Stage.COMPLETED:
        return UnitState.SOLD
    return UnitState.BOOKED if status in (Status.CONFIRMED, Status.COMPLETED) else UnitState.RESERVED


def may_handle(studio: Studio, actor: Actor, agent: int | None) -> bool:
    """The desk handles every deal, and an agent their own."""
    return may(studio, actor, Right.DECIDE) or (may(studio, actor, Right.DEAL) and agent == person_behind(actor))


def check_stage(deal: Deal, *allowed: Stage) -> None:
    if deal.stage not in allowed:
        raise Refusal(RefusalCode.WRONG_STAGE, stage=deal.stage.value)
