"""A person with a Telegram app: each thing that they do becomes an update for the bot."""

import re
from dataclasses import dataclass, field
from itertools import cycle, islice

from bot.fake_telegram.accounts import ANONYMOUS_ADMIN, Account
from bot.fake_telegram.chats import Chat, Message
from bot.fake_telegram.files import ALBUM_SIZES, File
from bot.fake_telegram.formatting import Text, unformatted, utf16_length
from bot.fake_telegram.keyboards import Button
from bot.fake_telegram.state import Checkout, State
from bot.fake_telegram.updates import kind_of
from bot.fake_telegram.wire import Json

_COMMAND = re.compile(r"(?<!\S)/[A-Za-z0-9_]{1,64}(?:@(\w+))?")
_PAGE_FORMATS = {"photo": ("jpg", "image/jpeg"), "video": ("mp4", "video/mp4"), "document": ("pdf", "application/pdf")}
_DAY_SECONDS = 24 * 60 * 60
_RICH_STYLES = ("bold", "italic", "underline", "strikethrough", "spoiler")
_MOST_STYLES = 16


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

    def send_rich(
        self, text: str, styles: int, chat: Chat | int | None = None, reply_to: Message | int | None = None
    ) -> Json:
        """Send a Premium user's rich message: one paragraph, inside so many nested styles."""
        if styles > _MOST_STYLES:
            raise ValueError(f"At most {_MOST_STYLES} styles can be nested")
        styled: Json | str = text
        for style in islice(cycle(_RICH_STYLES), styles):
            styled = {"type": style, "text": styled}
        return self._send(
            None, chat, reply_to, extra={"rich_message": {"blocks": [{"type": "paragraph", "text": styled}]}}
        )

    def forward(self, text: str, origin: str = "hidden_user", chat: Chat | int | None = None) -> Json:
        """Forward someone's words. The kind of origin may be one that no library knows yet."""
        source = {"type": origin, "date": int(self.telegram.now().timestamp()), "sender_user_name": "Someone"}
        return self._send(unformatted(text), chat, extra={"forward_origin": source})

    def share_contact(
        self,
        phone: str,
        own: bool = True,
        name: str | None = None,
        chat: Chat | int | None = None,
        reply_to: Message | int | None = None,
        user_id: int | None = None,
    ) -> Json:
        """Send their own card or a friend's, which has a `user_id` if the friend is on Telegram."""
        contact: Json = {"phone_number": phone, "first_name": name or self.first_name}
        if own:
            contact["user_id"] = self.id
            if self.last_name and not name:
                contact["last_name"] = self.last_name
        elif user_id:
            contact["user_id"] = user_id
        return self._send(None, chat, reply_to, extra={"contact": contact})

    def send_sticker(self, chat: Chat | int | None = None, reply_to: Message | int | None = None) -> Json:
        return self._send(None, chat, reply_to, file=File("sticker", "sticker.webp", b"sticker", "image/webp"))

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

    def send_album(
        self,
        files: list[bytes],
        caption: str = "",
        chat: Chat | int | None = None,
        reply_to: Message | int | None = None,
        kind: str = "photo",
    ) -> list[Json]:
        """Send photos, videos or PDFs together. Each page is an update of its own, and nothing marks the last."""
        if len(files) not in ALBUM_SIZES:
            raise ValueError("An album has 2 to 10 pages")
        extension, mime = _PAGE_FORMATS[kind]
        album = self.telegram.new_media_id()
        updates = []
        for number, data in enumerate(files, 1):
            text = unformatted(caption if number == 1 else "")
            page = File(kind, f"page{number}.{extension}", data, mime)
            updates.append(self._send(text, chat, reply_to, file=page, album=album))
        return updates

    def send_voice(self, data: bytes, chat: Chat | int | None = None, reply_to: Message | int | None = None) -> Json:
        return self._send(None, chat, reply_to, file=File("voice", "voice.ogg", data, "audio/ogg"))

    def send_video(
        self, data: bytes, caption: str = "", chat: Chat | int | None = None, reply_to: Message | int | None = None
    ) -> Json:
        return self._send(unformatted(caption), chat, reply_to, file=File("video", "video.mp4", data, "video/mp4"))

    def send_video_note(
        self, data: bytes, chat: Chat | int | None = None, reply_to: Message | int | None = None
    ) -> Json:
        return self._send(None, chat, reply_to, file=File("video_note", "note.mp4", data, "video/mp4"))

    def send_location(
        self, latitude: float, longitude: float, chat: Chat | int | None = None, reply_to: Message | int | None = None
    ) -> Json:
        return self._send(None, chat, reply_to, extra={"location": {"latitude": latitude, "longitude": longitude}})

    def send_poll(self, question: str, chat: Chat | int | None = None, reply_to: Message | int | None = None) -> Json:
        poll = {
            "id": self.telegram.new_media_id(),
            "question": question,
            "options": [{"persistent_id": text, "text": text, "voter_count": 0} for text in ("Yes", "No")],
            "total_voter_count": 0,
            "type": "regular",
            "is_anonymous": True,
            **dict.fromkeys(("is_closed", "allows_multiple_answers", "allows_revoting", "members_only"), False),
        }
        return self._send(None, chat, reply_to, extra={"poll": poll})

    def edit(self, message: Message | Json, text: str) -> Json:
        """Change the text or caption of their own message, which keeps its id and date."""
        chat, edited = self._locate(message)
        if edited.author["id"] not in {self.id, ANONYMOUS_ADMIN["id"]}:
            raise ValueError("Only its author can edit a message")
        if not (edited.file.takes_caption if edited.file else edited.text):
            raise ValueError("This message has no text to edit")
        new = unformatted(text)
        if new.plain == edited.text or not (new.plain or edited.file):
            raise ValueError("An edit needs a new text")
        _write(edited, new)
        edited.extra["edit_date"] = int(self.telegram.now().timestamp())
        self.telegram.changed(chat)
        heard = self._passes_privacy_mode(chat, edited, chat.find(edited.reply_to or 0))
        return self._report("edited_message", chat, edited, heard=heard)

    def pin(self, message: Message | Json) -> Json:
        chat, pinned = self._locate(message)
        described = chat.describe_message(pinned, with_reply=False)
        return self._send(chat=chat, thread=pinned.thread, extra={"pinned_message": described}, service=True)

    def set_auto_delete(self, chat: Chat | int | None = None) -> Json:
        """Announce a timer of one day. The messages themselves stay."""
        timer = {"message_auto_delete_time": _DAY_SECONDS}
        return self._send(chat=chat, extra={"message_auto_delete_timer_changed": timer}, service=True)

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

    def check_out(self, invoice: Message) -> Checkout:
        """Tap Pay, and give a card. The bot has ten seconds to agree."""
        if not invoice.invoice or invoice.chat_id != self.id:
            raise ValueError("Only an invoice in one's own chat can be paid")
        order = {name: invoice.invoice[name] for name in ("currency", "total_amount", "invoice_payload")}
        query = self.telegram.new_query_id()
        checkout = self.telegram.checkouts[query] = Checkout(order, self.telegram.now())
        self.telegram.push({"pre_checkout_query": {"id": query, "from": self.describe(), **order}})
        return checkout

    def be_charged(self, checkout: Checkout) -> Json:
        """The provider takes the money, some time after the bot has agreed."""
        if not checkout.ok:
            raise ValueError("The bot has not agreed to this checkout")
        charge = self.telegram.new_query_id()
        ids = {"telegram_payment_charge_id": f"tg-{charge}", "provider_payment_charge_id": f"ch-{charge}"}
        return self._send(extra={"successful_payment": checkout.order | ids}, service=True)

    def block(self) -> Json:
        return self.telegram.set_bot_status(self.chat, "kicked", by=self.describe())

    def unblock(self) -> Json:
        return self.telegram.set_bot_status(self.chat, "member", by=self.describe())

    def add_bot(
        self, chat: Chat | int, payload: str | None = None, *, admin: bool = False, anonymous: bool = False
    ) -> Json:
        """Add the bot to a group, which is made if it is new. A payload is that of a `startgroup` link."""
        if isinstance(chat, int) and chat not in self.telegram.chats:
            self.telegram.group(chat).bot_status = "left"
        group = self._enter(chat)
        was_there, by = group.has_bot, ANONYMOUS_ADMIN if anonymous else self.describe()
        update = self.telegram.set_bot_status(group, "administrator" if admin else "member", by=by)
        if not was_there:
            self._send(chat=group, extra={"new_chat_members": [self.telegram.me]}, anonymous=anonymous, service=True)
        if payload is None:
            return update
        return self.say(f"/start@{self.telegram.username} {payload}", group, anonymous=anonymous)

    def restrict_bot(self, chat: Chat | int, *kinds: str) -> Json:
        """Forbid the bot alone these kinds of message, or with none lift that. Of `Chat.forbidden` it is never told."""
        status = "restricted" if kinds else "member"
        return self.telegram.set_bot_status(self._enter(chat), status, by=self.describe(), forbidden=kinds)

    def remove_bot(self, chat: Chat | int) -> Json:
        return self.telegram.set_bot_status(self._enter(chat), "kicked", by=self.describe())

    def join(self, chat: Chat | int) -> Json:
        self._enter(chat).members[self.id] = "member"
        return self._send(chat=chat, extra={"new_chat_members": [self.describe()]}, service=True)

    def leave(self, chat: Chat | int) -> Json:
        self._enter(chat).members[self.id] = "left"
        return self._send(chat=chat, extra={"left_chat_member": self.describe()}, service=True)

    def remove(self, other: "User", chat: Chat | int) -> None:
        """Remove someone from a large group, which posts no message about it. Only a bot that is an admin hears."""
        group = self._enter(chat)
        before = self.telegram.describe_member(group, other)
        group.members[other.id] = "kicked"
        if group.bot_status == "administrator":
            after = self.telegram.describe_member(group, other)
            self.telegram.push({"chat_member": self.telegram.member_change(group, before, after, by=self.describe())})

    def delete(self, message: Message) -> None:
        """Delete a message for everyone. Telegram tells bots nothing of it."""
        chat = self.telegram.chat(message.chat_id)
        chat.remove(message.id)
        self.telegram.changed(chat)

    def _enter(self, chat: Chat | int | None) -> Chat:
        entered = self.telegram.chat(self.id if chat is None else chat)
        entered.members.setdefault(self.id, "member")
        return entered

    def _locate(self, message: Message | Json) -> tuple[Chat, Message]:
        """Find a message that is given as itself or as the update that sent it."""
        if isinstance(message, Message):
            chat_id, message_id = message.chat_id, message.id
        else:
            described = message[kind_of(message)]
            chat_id, message_id = described["chat"]["id"], described["message_id"]
        chat = self._enter(chat_id)
        found = chat.find(message_id)
        if not found:
            raise ValueError("The message is no longer in the chat")
        return chat, found

    def _send(
        self,
        text: Text | None = None,
        chat: Chat | int | None = None,
        reply_to: Message | int | None = None,
        thread: int | None = None,
        *,
        file: File | None = None,
        album: str | None = None,
        extra: Json | None = None,
        anonymous: bool = False,
        service: bool = False,
    ) -> Json:
        if chat is None and isinstance(reply_to, Message):
            chat = reply_to.chat_id
        target = self._enter(chat)
        target.started = True
        message = Message(target.next_id(), target.id, self.describe(), self.telegram.now(), file=file)
        message.media_group_id = album
        message.extra = extra or {}
        message.reply_to = reply_to.id if isinstance(reply_to, Message) else reply_to
        original = target.find(message.reply_to or 0)
        message.thread = thread or (original.thread if original else None)
        if message.thread:
            target.topics.add(message.thread)
        if text:
            _write(message, text)
        if anonymous:
            message.author = ANONYMOUS_ADMIN
            message.extra["sender_chat"] = target.describe()
        heard = service or self._passes_privacy_mode(target, message, original)
        self.telegram.post(target, message)
        return self._report("message", target, message, heard=heard)

    def _report(self, kind: str, chat: Chat, message: Message, *, heard: bool) -> Json:
        update = {kind: chat.describe_message(message)}
        if heard and chat.has_bot:
            return self.telegram.push(update)
        return self.telegram.updates.number(update)

    def _passes_privacy_mode(self, chat: Chat, message: Message, original: Message | None) -> bool:
        if chat.private or chat.bot_status == "administrator" or (original and original.from_bot):
            return True
        command = _COMMAND.match(message.text)
        if not command:
            return False
        return command[1].lower() == self.telegram.username.lower() if command[1] else chat.bot_posted_last


def _write(message: Message, text: Text) -> None:
    message.text, message.html = text.plain, text.html
    entities = "caption_entities" if message.file else "entities"
    message.extra.pop(entities, None)
    if commands := _command_entities(text.plain):
        message.extra[entities] = commands


def _command_entities(text: str) -> list[Json]:
    return [
        {"type": "bot_command", "offset": utf16_length(text[: found.start()]), "length": utf16_length(found[0])}
        for found in _COMMAND.finditer(text)
    ]
