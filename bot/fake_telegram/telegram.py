"""One bot's whole Telegram: its state, served on loopback, with the controls that a test or the demo holds."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Self

from bot.fake_telegram.accounts import ANONYMOUS_ADMIN
from bot.fake_telegram.chats import SUPERGROUP_IDS, Chat, Message
from bot.fake_telegram.failures import Failure, Fault, Stall
from bot.fake_telegram.limits import Limit
from bot.fake_telegram.people import User
from bot.fake_telegram.server import Server
from bot.fake_telegram.state import State


class Telegram(State):
    """Serves on a free loopback port inside `async with`. With `history=False`, memory does not grow with traffic."""

    def __init__(self, now: Callable[[], datetime] = lambda: datetime.now(UTC), *, history: bool = True) -> None:
        super().__init__(now, history=history)
        self.url = ""
        self.users: dict[int, User] = {}
        self._server = Server(self)

    async def __aenter__(self) -> Self:
        self.url = await self._server.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self.heal()
        self.updates.end_poll()
        await self._server.stop()
        await self.webhook.stop()

    @property
    def backends(self) -> list[str]:
        """Loopback base URLs that take webhook deliveries in turn, as behind a proxy."""
        return self.webhook.backends

    @backends.setter
    def backends(self, urls: list[str]) -> None:
        self.webhook.backends = urls

    def user(self, user_id: int, first_name: str, language: str | None = "en", last_name: str | None = None) -> User:
        self.chat(user_id).title = first_name
        user = User(user_id, first_name, language, last_name, telegram=self)
        self.users[user_id] = self.accounts[user_id] = user
        return user

    def upgrade(self, group_id: int) -> int:
        """Turn a group into a supergroup, which has a new id and none of the old messages."""
        old = self.chat(group_id)
        new = self.group(SUPERGROUP_IDS + group_id, old.title)
        new.members, new.bot_status, old.migrated_to = dict(old.members), old.bot_status, new.id
        new.forbidden, new.forbidden_to_bot = set(old.forbidden), set(old.forbidden_to_bot)
        for chat, extra in (old, {"migrate_to_chat_id": new.id}), (new, {"migrate_from_chat_id": old.id}):
            message = Message(chat.next_id(), chat.id, ANONYMOUS_ADMIN, self.now(), extra=extra)
            self.post(chat, message)
            if chat.has_bot:
                self.push({"message": chat.describe_message(message)})
        return new.id

    async def drained(self) -> None:
        """Return once the bot has acknowledged every update. Its replies may still be on their way."""
        await self.updates.drained()

    def fail(
        self,
        failure: Failure,
        method: str | None = None,
        chat: Chat | int | None = None,
        times: int | None = 1,
        retry_after: int = 1,
    ) -> None:
        """Fail the next calls that match, or with `times=None` all of them until `heal`."""
        self.faults.add(Fault(failure, method, chat.id if isinstance(chat, Chat) else chat, times, retry_after))

    def enforce(self, *limits: Limit) -> None:
        """Count calls against these flood limits until `heal`, by the clock that `now` reads."""
        self.limits.in_force.update(limits)

    def stall(self, chat: Chat | int) -> Stall:
        return self.faults.stall(chat.id if isinstance(chat, Chat) else chat)

    def heal(self) -> None:
        """End every failure, stall and flood limit."""
        self.limits.in_force.clear()
        self.faults.clear()
