"""What the page can ask for: what a person does in a chat, and a move of the clock."""

from datetime import timedelta
from typing import Annotated, Literal

from pydantic import Base64Bytes, Field

from bot.demo.stage import Stage
from bot.fake_telegram import Answer, Chat, User
from bot.fake_telegram.files import ALBUM_SIZES, DOWNLOAD_LIMIT
from bot.fake_telegram.formatting import CAPTION_LIMIT, TEXT_LIMIT
from bot.fake_telegram.wire import Json
from core.studio.catalog import Value

Typed = Annotated[str, Field(max_length=TEXT_LIMIT, pattern=r"\S")]
Caption = Annotated[str, Field(max_length=CAPTION_LIMIT)]
FileData = Annotated[Base64Bytes, Field(max_length=DOWNLOAD_LIMIT)]


class Gone(Exception):
    """The page named a person, chat or message that is not there."""


class InChat(Value):
    person: int
    chat: int

    def speaker(self, stage: Stage) -> tuple[User, Chat]:
        user = stage.telegram.users.get(self.person)
        if user is None or self.chat not in (user.id, stage.group.id):
            raise Gone
        return user, stage.telegram.chat(self.chat)


class Say(InChat):
    act: Literal["say"]
    text: Typed
    reply_to: int | None = None

    async def play(self, stage: Stage) -> Json:
        user, chat = self.speaker(stage)
        return user.say(self.text, chat, self.reply_to)


class Edit(InChat):
    act: Literal["edit"]
    message: int
    text: Typed

    async def play(self, stage: Stage) -> Json:
        user, chat = self.speaker(stage)
        message = chat.find(self.message)
        if not message or message.author["id"] != user.id or message.file or not message.text:
            raise Gone
        if self.text.strip() == message.text:
            return {}
        return user.edit(message, self.text)


class Tap(InChat):
    act: Literal["tap"]
    message: int
    data: Annotated[str, Field(max_length=64)]

    async def play(self, stage: Stage) -> Json:
        user, chat = self.speaker(stage)
        if not (message := chat.find(self.message)):
            raise Gone
        return user.press(message, self.data)


class Pay(InChat):
    act: Literal["pay"]
    message: int

    async def play(self, stage: Stage) -> Json:
        user, chat = self.speaker(stage)
        if not (message := chat.find(self.message)) or not message.invoice:
            raise Gone
        checkout = user.check_out(message)
        await stage.settle()
        return user.be_charged(checkout) if checkout.ok else {"refused": checkout.error}


class ShareContact(InChat):
    act: Literal["contact"]

    async def play(self, stage: Stage) -> Json:
        user, _ = self.speaker(stage)
        if user not in stage.cast:
            raise Gone
        return user.share_contact(stage.cast[user].phone)


class Upload(InChat):
    act: Literal["photo", "video", "voice", "document"]
    name: Annotated[str, Field(max_length=255)]
    mime: Annotated[str, Field(max_length=255)]
    data: FileData
    caption: Caption = ""
    reply_to: int | None = None

    async def play(self, stage: Stage) -> Json:
        user, chat = self.speaker(stage)
        if self.act == "photo":
            return user.send_photo(self.data, self.caption, chat, self.reply_to)
        if self.act == "video":
            return user.send_video(self.data, self.caption, chat, self.reply_to)
        if self.act == "voice":
            return user.send_voice(self.data, chat, self.reply_to)
        return user.send_document(self.name, self.data, self.mime, self.caption, chat, self.reply_to)


class Album(InChat):
    act: Literal["album"]
    photos: Annotated[list[FileData], Field(min_length=min(ALBUM_SIZES), max_length=max(ALBUM_SIZES))]
    caption: Caption = ""
    reply_to: int | None = None

    async def play(self, stage: Stage) -> Json:
        user, chat = self.speaker(stage)
        return user.send_album(self.photos, self.caption, chat, self.reply_to)[-1]


class AddBot(InChat):
    """Follow a `?startgroup=` link, choosing the staff group."""

    act: Literal["add-bot"]
    payload: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{0,64}$")]

    async def play(self, stage: Stage) -> Json:
        user, _ = self.speaker(stage)
        if stage.group.has_bot:
            return user.say(f"/start@{stage.telegram.username} {self.payload}", stage.group)
        return user.add_bot(stage.group, self.payload)


class Wait(Value):
    act: Literal["wait"]
    minutes: Annotated[int, Field(gt=0, le=7 * 24 * 60)]

    async def play(self, stage: Stage) -> Json:
        await stage.advance(timedelta(minutes=self.minutes))
        return {}


Act = Annotated[Say | Edit | Tap | Pay | ShareContact | Upload | Album | AddBot | Wait, Field(discriminator="act")]


async def perform(stage: Stage, act: Act) -> Json:
    """Act, and wait for the bot. Returns its answer, if the act was a tap or a checkout."""
    update = await act.play(stage)
    await stage.settle()
    if "refused" in update:
        return vars(Answer(update["refused"], alert=True))
    answer = stage.telegram.answers.get(update.get("callback_query", {}).get("id"))
    return vars(answer) if answer else {}
