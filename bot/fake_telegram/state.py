"""What Telegram holds for one bot, and the changes that people and Bot API methods make to it."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from secrets import randbelow, token_urlsafe

from bot.fake_telegram.accounts import Account, describe_member
from bot.fake_telegram.chats import Chat, Message
from bot.fake_telegram.failures import Faults
from bot.fake_telegram.files import File
from bot.fake_telegram.limits import Limits
from bot.fake_telegram.updates import Updates
from bot.fake_telegram.webhook import Webhook
from bot.fake_telegram.wire import Json

BOT_ID = 7000000001
RECENT_ANSWERS = 1000  # what is kept without history

Menu = tuple[str, int | None, str | None]  # scope type, chat id, language


@dataclass(frozen=True)
class Answer:
    """The bot's answer to a tap: a toast, an alert, or with no text just the end of the spinner."""

    text: str
    alert: bool


@dataclass
class Checkout:
    """Someone is about to be charged, if the bot agrees."""

    order: Json
    asked_at: datetime
    ok: bool | None = None
    error: str = ""


class State:
    """The chats, accounts, files and updates of one bot."""

    def __init__(self, now: Callable[[], datetime], *, history: bool) -> None:
        self.now = now
        self.history = history
        self.token = f"{BOT_ID}:{token_urlsafe(26)}"
        self.username = "slotkeeper_sandbox_bot"
        self.me: Json = {"id": BOT_ID, "is_bot": True, "first_name": "Slotkeeper", "username": self.username}
        self.chats: dict[int, Chat] = {}
        self.accounts: dict[int, Account] = {}
        self.files: dict[str, File] = {}
        self.answers: dict[str, Answer] = {}
        self.providers: set[str] = set()  # the payment tokens that @BotFather has given this bot
        self.checkouts: dict[str, Checkout] = {}
        self.unanswered: set[str] = set()
        self.commands: dict[Menu, dict[str, str]] = {}
        self.descriptions: dict[str | None, str] = {}  # by language
        self.short_descriptions: dict[str | None, str] = {}
        self.older_server = False  # one from before Bot API 10.3: no disabled buttons, fewer rights in a member
        self.local_files: Path | None = None  # the directory of a self-hosted server that runs with --local
        self.malformed: list[str] = []
        self.calls: Counter[str] = Counter()
        self.on_change: Callable[[Chat | None], None] | None = None  # gets None for an answered tap or a new menu
        self.updates = Updates(now)
        self.webhook = Webhook(self.updates)
        self.faults = Faults()
        self.limits = Limits(now)
        self._ids = count(randbelow(10**18))  # a database may outlive this object, and remembers the ids
        self._changed = asyncio.Event()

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

    def push(self, update: Json) -> Json:
        """Queue an update under a new update_id. A tap that is pushed again awaits a new answer."""
        update = self.updates.number(update)
        if self.updates.add(update):
            if query := update.get("callback_query"):
                self.unanswered.add(query["id"])
            self.webhook.offer(update)
        return update

    async def until(self, condition: Callable[[], object]) -> None:
        """Return once the condition holds, checking it whenever a chat changes or a tap is answered."""
        while not condition():
            await self._changed.wait()

    def post(self, chat: Chat, message: Message) -> None:
        if message.file:
            self.files[message.file.id] = message.file
        chat.add(message)
        self.changed(chat)

    def set_bot_status(self, chat: Chat, status: str, *, by: Json, forbidden: Collection[str] = ()) -> Json:
        before = self.describe_bot_in(chat)
        chat.bot_status, chat.forbidden_to_bot = status, set(forbidden)
        self.changed(chat)
        return self.push({"my_chat_member": self.member_change(chat, before, self.describe_bot_in(chat), by=by)})

    def describe_bot_in(self, chat: Chat) -> Json:
        forbidden = chat.forbidden | chat.forbidden_to_bot
        return describe_member(self.me, chat.bot_status, forbidden, older_server=self.older_server)

    def describe_member(self, chat: Chat, account: Account) -> Json:
        status = chat.members.get(account.id, "left")
        return describe_member(account.describe(), status, chat.forbidden, older_server=self.older_server)

    def member_change(self, chat: Chat, before: Json, after: Json, *, by: Json) -> Json:
        return {
            "chat": chat.describe(),
            "from": by,
            "date": int(self.now().timestamp()),
            "old_chat_member": before,
            "new_chat_member": after,
        }

    def new_query_id(self) -> str:
        return str(next(self._ids))

    def new_media_id(self) -> str:
        """An id for an album or a poll."""
        return str(next(self._ids))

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
