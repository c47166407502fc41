"""Chats and their messages, as a reader sees them and as the Bot API describes them."""

from dataclasses import dataclass, field
from datetime import datetime

from bot.fake_telegram.accounts import ANONYMOUS_ADMIN, SENDING_RIGHTS
from bot.fake_telegram.files import File
from bot.fake_telegram.keyboards import Rows
from bot.fake_telegram.wire import BadRequest, Forbidden, Json

RECENT_MESSAGES = 8  # what a chat without history keeps, so that its buttons can still be pressed
SUPERGROUP_IDS = -(10**12)  # supergroups have the ids below this one


@dataclass(eq=False)
class Message:
    id: int
    chat_id: int
    author: Json = field(repr=False)
    date: datetime = field(repr=False)
    from_bot: bool = False
    text: str = ""
    html: str = field(default="", repr=False)
    buttons: Rows = field(default_factory=list)
    markup: Json = field(default_factory=dict, repr=False)
    silent: bool = False
    reply_to: int | None = None
    thread: int | None = None
    file: File | None = None
    media_group_id: str | None = None  # the same for all the pages of an album
    invoice: Json | None = field(default=None, repr=False)  # what paying it would charge, and through whom
    extra: Json = field(default_factory=dict, repr=False)  # further Bot API fields: a contact, a member who left

    @property
    def force_reply(self) -> bool:
        return bool(self.markup.get("force_reply"))


@dataclass(eq=False)
class Chat:
    id: int
    title: str  # of a group, or the person's first name
    history: bool = True
    forum: bool = False
    started: bool = False  # the person has written to the bot, or the bot has been in the group
    bot_status: str = "member"  # or administrator, restricted, left, kicked; a block is "kicked" too
    forbidden: set[str] = field(default_factory=set)  # what only admins may send: text, photo, document and so on
    forbidden_to_bot: set[str] = field(default_factory=set)  # besides those, while it is restricted
    migrated_to: int | None = None
    members: dict[int, str] = field(default_factory=dict)
    topics: set[int] = field(default_factory=set)
    reply_keyboard: Rows | None = None
    shown: list[str] = field(default_factory=list)  # every text that the bot sent or edited in
    sent: list[str] = field(default_factory=list)  # the texts of its new messages only
    bot_posted_last: bool = False  # among bots; clear it to act as if another bot had spoken since
    last_id: int = 0
    _messages: dict[int, Message] = field(default_factory=dict, repr=False)

    @property
    def messages(self) -> list[Message]:
        """Everyone's messages as they now stand, oldest first."""
        return list(self._messages.values())

    @property
    def private(self) -> bool:
        return self.id > 0

    @property
    def type(self) -> str:
        if self.private:
            return "private"
        return "supergroup" if self.forum or self.id < SUPERGROUP_IDS else "group"

    @property
    def has_bot(self) -> bool:
        return self.bot_status in {"member", "administrator", "restricted"}

    def check_access(self) -> None:
        """Refuse the bot a chat in which it may not write."""
        if self.migrated_to:
            raise BadRequest("group chat was upgraded to a supergroup chat", migrate_to_chat_id=self.migrated_to)
        if self.bot_status == "kicked":
            raise Forbidden(
                "bot was blocked by the user" if self.private else f"bot was kicked from the {self.type} chat"
            )
        if self.bot_status == "left":
            raise Forbidden(f"bot is not a member of the {self.type} chat")
        if not self.started:
            raise Forbidden("bot can't initiate conversation with a user")

    def check_right(self, kind: str) -> None:
        """Refuse the bot a kind of message that it may not send here."""
        if self.bot_status != "administrator" and kind in self.forbidden | self.forbidden_to_bot:
            raise BadRequest(f"not enough rights to send {SENDING_RIGHTS[kind][1]} to the chat")

    def next_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def add(self, message: Message) -> None:
        self._messages[message.id] = message
        if message.from_bot:
            self.bot_posted_last = True
        if not self.history:
            if len(self._messages) > RECENT_MESSAGES:
                del self._messages[next(iter(self._messages))]
        elif message.from_bot:
            self.sent.append(message.text)
            self.shown.append(message.text)

    def find(self, message_id: int) -> Message | None:
        return self._messages.get(message_id)

    def forgot(self, message_id: int) -> bool:
        """Whether this message fell out of a chat that keeps no history."""
        return not self.history and 0 < message_id < min(self._messages, default=0)

    def remove(self, message_id: int) -> None:
        self._messages.pop(message_id, None)

    def describe(self) -> Json:
        described: Json = {"id": self.id, "type": self.type, "first_name" if self.private else "title": self.title}
        return described | {"is_forum": True} if self.forum else described

    def describe_message(self, message: Message, *, with_reply: bool = True) -> Json:
        described: Json = {
            "message_id": message.id,
            "date": int(message.date.timestamp()),
            "chat": self.describe(),
            "from": message.author,
            **message.extra,
        }
        if message.file:
            described |= message.file.content()
        if message.media_group_id:
            described["media_group_id"] = message.media_group_id
        if message.text:
            described["caption" if message.file else "text"] = message.text
        if message.buttons:
            described["reply_markup"] = message.markup
        if message.thread:
            described |= {"message_thread_id": message.thread, "is_topic_message": True}
        elif message.reply_to and self.type == "supergroup":
            described["message_thread_id"] = message.reply_to  # a thread of replies, which cannot be posted to
        if with_reply and message.reply_to and (original := self.find(message.reply_to)):
            described["reply_to_message"] = self.describe_message(original, with_reply=False)
        elif with_reply and message.thread and not message.reply_to:
            described["reply_to_message"] = self._describe_topic_root(message.thread, message.date)
        return described

    def _describe_topic_root(self, thread: int, date: datetime) -> Json:
        """The service message that opened a topic. Whatever is said there and quotes nothing else quotes this."""
        opened = {"sender_chat": self.describe(), "forum_topic_created": {"name": "Topic", "icon_color": 0x6FB9F0}}
        root = Message(thread, self.id, ANONYMOUS_ADMIN, date, thread=thread, extra=opened)
        return self.describe_message(root, with_reply=False)
