"""One bot's whole Telegram: its chats, people and updates, and the controls that a test or the demo holds."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from secrets import randbelow, token_urlsafe
from typing import Self

from bot.fake_telegram.chats import SUPERGROUP_IDS, Chat, Message
from bot.fake_telegram.failures import Failure, Fault, Faults, Stall
from bot.fake_telegram.files import File
from bot.fake_telegram.methods import Menu, describe_member
from bot.fake_telegram.people import ANONYMOUS_ADMIN, User
from bot.fake_telegram.server import Server
from bot.fake_telegram.updates import Updates
from bot.fake_telegram.webhook import Webhook
from bot.fake_telegram.wire import Json

BOT_ID = 7000000001
RECENT_ANSWERS = 1000  # what is kept without history


@dataclass(frozen=True)
class Answer:
    """The bot's answer to a tap: a toast, an alert, or with no text just the end of the spinner."""

    text: str
    alert: bool


class Telegram:
    """Serves on a free loopback port inside `async with`. With `history=False`, memory does not grow with traffic."""

    def __init__(self, now: Callable[[], datetime] = lambda: datetime.now(UTC), *, history: bool = True) -> None:
        self.now = now
        self.history = history
        self.url = ""
        self.token = f"{BOT_ID}:{token_urlsafe(26)}"
        self.username = "slotkeeper_sandbox_bot"
        self.me: Json = {"id": BOT_ID, "is_bot": True, "first_name": "Slotkeeper", "username": self.username}
        self.chats: dict[int, Chat] = {}
        self.users: dict[int, User] = {}
        self.files: dict[str, File] = {}
        self.answers: dict[str, Answer] = {}
        self.unanswered: set[str] = set()
        self.commands: dict[Menu, dict[str, str]] = {}
        self.malformed: list[str] = []
        self.calls: Counter[str] = Counter()
        self.on_change: Callable[[Chat | None], None] | None = None  # gets None for an answered tap or a new menu
        self.updates = Updates(now)
        self.webhook = Webhook(self.updates)
        self.faults = Faults()
        self._query_ids = count(randbelow(10**18))  # a database may outlive this object, and remembers the ids
        self._changed = asyncio.Event()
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

    def chat(self, chat: Chat | int) -> Chat:
        """A registered group, or anyone's private chat."""
        if isinstance(chat, Chat):
            return chat
        if chat > 0 and chat not in self.chats:
            self.chats[chat] = Chat(chat, str(chat), self.history)
        return self.chats[chat]

    def group(self, chat_id: int, title: str = "Staff", forum: bool = False) -> Chat:
        """A group that the bot is in. Ids like -1001234567890 make a supergroup."""
        if chat_id not in self.chats:
            self.chats[chat_id] = Chat(chat_id, title, self.history, forum=forum, started=True)
        return self.chats[chat_id]

    def user(self, user_id: int, first_name: str, language: str | None = "en", last_name: str | None = None) -> User:
        self.chat(user_id).title = first_name
        user = self.users[user_id] = User(self, user_id, first_name, language, last_name)
        return user

    def upgrade(self, group_id: int) -> int:
        """Turn a group into a supergroup, which has a new id and none of the old messages."""
        old = self.chat(group_id)
        new = self.group(SUPERGROUP_IDS + group_id, old.title)
        new.members, new.bot_status, old.migrated_to = dict(old.members), old.bot_status, new.id
        for chat, extra in (old, {"migrate_to_chat_id": new.id}), (new, {"migrate_from_chat_id": old.id}):
            message = Message(chat.next_id(), chat.id, ANONYMOUS_ADMIN, self.now(), extra=extra)
            self.post(chat, message)
            if chat.has_bot:
                self.push({"message": chat.describe_message(message)})
        return new.id

    def push(self, update: Json) -> Json:
        """Queue an update under a new update_id. A tap that is pushed again awaits a new answer."""
        update = self.updates.number(update)
        if self.updates.add(update):
            if query := update.get("callback_query"):
                self.unanswered.add(query["id"])
            self.webhook.offer(update)
        return update

    async def drained(self) -> None:
        """Return once the bot has acknowledged every update. Its replies may still be on their way."""
        await self.updates.drained()

    async def until(self, condition: Callable[[], object]) -> None:
        """Return once the condition holds, checking it whenever a chat changes or a tap is answered."""
        while not condition():
            await self._changed.wait()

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

    def stall(self, chat: Chat | int) -> Stall:
        return self.faults.stall(chat.id if isinstance(chat, Chat) else chat)

    def heal(self) -> None:
        """End every failure and stall."""
        self.faults.clear()

    # The rest is how people and Bot API methods change this world.

    def post(self, chat: Chat, message: Message) -> None:
        if message.file:
            self.files[message.file.id] = message.file
        chat.add(message)
        self.changed(chat)

    def set_bot_status(self, chat: Chat, status: str, *, by: Json) -> Json:
        before, chat.bot_status = chat.bot_status, status
        change = {
            "chat": chat.describe(),
            "from": by,
            "date": int(self.now().timestamp()),
            "old_chat_member": describe_member(self.me, before),
            "new_chat_member": describe_member(self.me, status),
        }
        self.changed(chat)
        return self.push({"my_chat_member": change})

    def new_query_id(self) -> str:
        return str(next(self._query_ids))

    def answer(self, query_id: str, text: str, *, alert: bool) -> bool:
        """Record the answer to a tap, unless none is awaited."""
        if query_id not in self.unanswered:
            return False
        self.unanswered.remove(query_id)
        self.answers[query_id] = Answer(text, alert)
        if not self.history and len(self.answers) > RECENT_ANSWERS:
            del self.answers[next(iter(self.answers))]
        self.changed(None)
        return True

    def changed(self, chat: Chat | None) -> None:
        self._changed.set()  # wakes those who wait now; clearing it does not put them back to sleep
        self._changed.clear()
        if self.on_change:
            self.on_change(chat)
