"""Failures on demand: which calls they hit, and what the bot gets instead of an answer."""

import asyncio
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from bot.fake_telegram.updates import OTHER_POLLER
from bot.fake_telegram.wire import BadRequest, Conflict, Forbidden, Refusal, TooManyRequests

QUERY_TOO_OLD = "query is too old and response timeout expired or query ID is invalid"


class Failure(Enum):
    FLOOD = auto()
    BLOCKED = auto()
    DEACTIVATED = auto()
    KICKED = auto()
    NOT_A_MEMBER = auto()
    GROUP_DELETED = auto()
    CHAT_NOT_FOUND = auto()
    TOPIC_CLOSED = auto()
    QUERY_TOO_OLD = auto()
    BAD_REQUEST = auto()  # a permanent refusal that the bot has no special answer to
    CONFLICT = auto()  # another program polls with the same token
    SERVER_ERROR = auto()
    BAD_GATEWAY = auto()  # a proxy's page, which is not JSON
    DROP_BEFORE = auto()  # the connection breaks and the call has no effect
    DROP_AFTER = auto()  # the call takes effect and its answer is lost, so a retry makes a duplicate


_OUTAGES = {Failure.SERVER_ERROR, Failure.BAD_GATEWAY, Failure.DROP_BEFORE, Failure.DROP_AFTER}


@dataclass(eq=False)
class Fault:
    """A failure that waits for the calls that it was ordered for."""

    failure: Failure
    method: str | None
    chat_id: int | None
    times: int | None
    retry_after: int

    def hits(self, method: str, chat_id: int | None) -> bool:
        if self.chat_id is not None and chat_id != self.chat_id:
            return False
        if self.method is not None:
            return method.lower() == self.method.lower()
        if self.failure is Failure.QUERY_TOO_OLD:
            return method == "answerCallbackQuery"
        if self.failure is Failure.CONFLICT:
            return method == "getUpdates"
        if self.failure in _OUTAGES:
            # The poll in the background would use up a counted failure at a moment that nobody chose.
            return self.times is None or method != "getUpdates"
        return chat_id is not None

    def refusal(self, chat_type: str) -> Refusal:
        group = "supergroup" if chat_type == "supergroup" else "group"
        return {
            Failure.FLOOD: TooManyRequests(self.retry_after),
            Failure.BLOCKED: Forbidden("bot was blocked by the user"),
            Failure.DEACTIVATED: Forbidden("user is deactivated"),
            Failure.KICKED: Forbidden(f"bot was kicked from the {group} chat"),
            Failure.NOT_A_MEMBER: Forbidden(f"bot is not a member of the {group} chat"),
            Failure.GROUP_DELETED: Forbidden("the group chat was deleted"),
            Failure.CHAT_NOT_FOUND: BadRequest("chat not found"),
            Failure.TOPIC_CLOSED: BadRequest("TOPIC_CLOSED"),
            Failure.QUERY_TOO_OLD: BadRequest(QUERY_TOO_OLD),
            Failure.BAD_REQUEST: BadRequest("BUTTON_USER_PRIVACY_RESTRICTED"),
            Failure.CONFLICT: Conflict(OTHER_POLLER),
            Failure.SERVER_ERROR: Refusal(500, "Internal Server Error"),
        }[self.failure]


class Stall:
    """Holds one chat's calls until it is released, or until its `with` block ends."""

    def __init__(self) -> None:
        self._reached = asyncio.Event()
        self._released = asyncio.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        self._released.set()

    async def reached(self) -> None:
        """Return once a call is being held."""
        await self._reached.wait()

    async def hold(self) -> None:
        self._reached.set()
        await self._released.wait()


class Faults:
    """The failures and stalls now in force."""

    def __init__(self) -> None:
        self._waiting: list[Fault] = []
        self._stalls: dict[int, Stall] = {}

    def add(self, fault: Fault) -> None:
        if fault.times != 0:
            self._waiting.append(fault)

    def stall(self, chat_id: int) -> Stall:
        if earlier := self._stalls.get(chat_id):
            earlier.release()
        stall = self._stalls[chat_id] = Stall()
        return stall

    def clear(self) -> None:
        for stall in self._stalls.values():
            stall.release()
        self._stalls.clear()
        self._waiting.clear()

    async def meet(self, method: str, chat_id: int | None) -> Fault | None:
        """Wait out the chat's stall, then use up the oldest fault that hits this call."""
        if chat_id is not None and (stall := self._stalls.get(chat_id)):
            await stall.hold()
        fault = next((fault for fault in self._waiting if fault.hits(method, chat_id)), None)
        if fault and fault.times is not None:
            fault.times -= 1
            if not fault.times:
                self._waiting.remove(fault)
        return fault
