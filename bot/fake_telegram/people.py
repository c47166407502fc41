"""A person with a Telegram app: each thing that they do becomes an update for the bot."""

import re
from dataclasses import dataclass, field

from bot.fake_telegram.accounts import ANONYMOUS_ADMIN, Account
from bot.fake_telegram.chats import Chat, Message
from bot.fake_telegram.files import File
from bot.fake_telegram.formatting import Text, unformatted, utf16_length
from bot.fake_telegram.keyboards import Button
from bot.fake_telegram.state import State
from bot.fake_telegram.wire import Json

_COMMAND = re.compile(r"(?<!\S)/[A-Za-z0-9_]{1,64}(?:@(\w+))?")


@dataclass(eq=False)
class User(Account):
    """An account in a person's hands.

    Methods return their update, even one that privacy mode or `allowed_updates` keeps from the bot.
    """

    telegram: State = field(repr=False, kw_only=True)

    @property
    def chat(self) -> Chat:
        """Their private chat with the bot."""
        return self.telegram.chat(self.id)

    def say(
        self,
        text: str,
        chat: Chat | int | None = None,
        reply_to: Message | int | None = None,
        thread: int | None = None,
        anonymous: bool = False,
    ) -> Json:
        return self._send(unformatted(text), chat, reply_to, thread, anonymous=anonymous)

    def share_contact(self, phone: str, own: bool = True, name: str | None = None) -> Json:
        contact: Json = {"phone_number": phone, "first_name": name or self.first_name}
        if own:
            contact["user_id"] = self.id
            if self.last_name and not name:
                contact["last_name"] = self.last_name
        return self._send(extra={"contact": contact})

    def send_sticker(self, chat: Chat | int | None = None) -> Json:
        return self._send(chat=chat, file=File("sticker", "sticker.webp", b"sticker", "image/webp"))

    def send_photo(
        self, data: bytes, caption: str = "", chat: Chat | int | None = None, reply_to: Message | int | None = None
    ) -> Json:
        return self._send(unformatted(caption), chat, reply_to, file=File("photo", "photo.jpg", data, "image/jpeg"))

    def send_document(
        self,
        name: str,
        data: bytes,
        mime: str = "application/octet-stream",
        caption: str = "",
        chat: Chat | int | None = None,
        reply_to: Message | int | None = None,
    ) -> Json:
        return self._send(unformatted(caption), chat, reply_to, file=File("document", name, data, mime))

    def press(self, message: Message, button_or_data: Button | str, inaccessible: bool = False) -> Json:
        """Tap a button. Data given as text need not be on the message, as with a modified client."""
        data = button_or_data.data if isinstance(button_or_data, Button) else button_or_data
        if data is None:
            raise ValueError(f"{button_or_data} sends nothing to the bot")
        chat = self._enter(message.chat_id)
        if inaccessible or not (chat.find(message.id) or chat.forgot(message.id)):
            described = {"chat": chat.describe(), "message_id": message.id, "date": 0}
        else:
            described = chat.describe_message(message)
        query = {"from": self.describe(), "message": described, "chat_instance": str(chat.id), "data": data}
        return self.telegram.push({"callback_query": {"id": self.telegram.new_query_id(), **query}})

    def block(self) -> Json:
        return self.telegram.set_bot_status(self.chat, "kicked", by=self.describe())

    def unblock(self) -> Json:
        return self.telegram.set_bot_status(self.chat, "member", by=self.describe())

    def add_bot(self, chat: Chat | int, payload: str | None = None) -> Json:
        """Add the bot to a group, which is made if it is new. A payload is that of a `startgroup` link."""
        if isinstance(chat, int) and chat not in self.telegram.chats:
            self.telegram.group(chat).bot_status = "left"
        group = self._enter(chat)
        update = self.telegram.set_bot_status(group, "member", by=self.describe())
        return update if payload is None else self.say(f"/start@{self.telegram.username} {payload}", group)

    def remove_bot(self, chat: Chat | int) -> Json:
        return self.telegram.set_bot_status(self._enter(chat), "kicked", by=self.describe())

    def join(self, chat: Chat | int) -> Json:
        self._enter(chat).members[self.id] = "member"
        return self._send(chat=chat, extra={"new_chat_members": [self.describe()]}, service=True)

    def leave(self, chat: Chat | int) -> Json:
        self._enter(chat).members[self.id] = "left"
        return self._send(chat=chat, extra={"left_chat_member": self.describe()}, service=True)

    def delete(self, message: Message) -> None:
        """Delete a message for everyone. Telegram tells bots nothing of it."""
        chat = self.telegram.chat(message.chat_id)
        chat.remove(message.id)
        self.telegram.changed(chat)

    def _enter(self, chat: Chat | int | None) -> Chat:
        entered = self.telegram.chat(self.id if chat is None else chat)
        entered.members.setdefault(self.id, "member")
        return entered

    def _send(
        self,
        text: Text | None = None,
        chat: Chat | int | None = None,
        reply_to: Message | int | None = None,
        thread: int | None = None,
        *,
        file: File | None = None,
        extra: Json | None = None,
        anonymous: bool = False,
        service: bool = False,
    ) -> Json:
        if chat is None and isinstance(reply_to, Message):
            chat = reply_to.chat_id
        target = self._enter(chat)
        target.started = True
        message = Message(target.next_id(), target.id, self.describe(), self.telegram.now(), file=file)
        message.extra = extra or {}
        message.reply_to = reply_to.id if isinstance(reply_to, Message) else reply_to
        original = target.find(message.reply_to or 0)
        message.thread = thread or (original.thread if original else None)
        if message.thread:
            target.topics.add(message.thread)
        if text:
            message.text, message.html = text.plain, text.html
        if commands := _command_entities(message.text):
            message.extra["caption_entities" if file else "entities"] = commands
        if anonymous:
            message.author = ANONYMOUS_ADMIN
            message.extra["sender_chat"] = target.describe()
        heard = target.has_bot and (service or self._passes_privacy_mode(target, message, original))
        self.telegram.post(target, message)
        update = {"message": target.describe_message(message)}
        return self.telegram.push(update) if heard else self.telegram.updates.number(update)

    def _passes_privacy_mode(self, chat: Chat, message: Message, original: Message | None) -> bool:
        if chat.private or chat.bot_status == "administrator" or (original and original.from_bot):
            return True
        command = _COMMAND.match(message.text)
        if not command:
            return False
        return command[1].lower() == self.telegram.username.lower() if command[1] else chat.bot_posted_last


def _command_entities(text: str) -> list[Json]:
    return [
        {"type": "bot_command", "offset": utf16_length(text[: found.start()]), "length": utf16_length(found[0])}
        for found in _COMMAND.finditer(text)
    ]
