"""Puts a screen into a chat."""

from typing import Any

from aiogram import Bot
from aiogram.exceptions import ClientDecodeError, TelegramAPIError, TelegramBadRequest
from aiogram.methods import AnswerCallbackQuery, EditMessageText, Response, SendMediaGroup, SendMessage
from aiogram.types import BufferedInputFile, LabeledPrice, LinkPreviewOptions, ReplyParameters

from bot.chat.screen import Attachment, Invoice, Screen
from bot.i18n import clip, fitted

TEXT_LIMIT, CAPTION_LIMIT = 4096, 1024
TELEGRAM_FAILURES = (TelegramAPIError, ClientDecodeError)

# aiogram parses each answer with a class that pydantic holds only weakly, and would rebuild after every collection.
_ANSWER_CLASSES = [Response[method.__returning__] for method in (AnswerCallbackQuery, EditMessageText, SendMessage)]  # type: ignore[name-defined]
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_UNEDITABLE = ("message to edit not found", "message can't be edited", "there is no text", "MESSAGE_ID_INVALID")


class FilesBarred(Exception):
    """The group does not let the bot send files of this kind. It may still take text."""


async def send(
    bot: Bot, chat: int, screen: Screen, *, thread: int | None = None, reply_to: int | None = None, silent: bool = False
) -> list[int]:
    """Post a screen, and return the messages that it became: one, unless it is an album."""
    try:
        return await _send(bot, chat, screen, thread, reply_to, silent=silent)
    except TelegramBadRequest as error:
        if screen.files and chat < 0 and "not enough rights" in error.message:
            raise FilesBarred from None
        raise


async def _send(
    bot: Bot, chat: int, screen: Screen, thread: int | None, reply_to: int | None, *, silent: bool
) -> list[int]:
    if screen.invoice:
        return [await _send_invoice(bot, chat, screen.invoice, screen.text.plain(), silent=silent)]
    reply_to = screen.quotes or reply_to
    common: dict[str, Any] = {
        "message_thread_id": thread,
        "reply_parameters": reply_to and ReplyParameters(message_id=reply_to, allow_sending_without_reply=True),
        "disable_notification": silent or None,
    }
    caption: dict[str, Any] = (
        {"caption": fitted(screen.text, CAPTION_LIMIT), "parse_mode": "HTML"} if screen.text and screen.files else {}
    )
    if len(screen.files) > 1:
        pages: list[Any] = [{"type": file.kind, "media": _content(file)} for file in screen.files]
        album = await bot(SendMediaGroup(chat_id=chat, media=[pages[0] | caption, *pages[1:]], **common))
        return [message.message_id for message in album]
    common["reply_markup"] = screen.keyboard or screen.inline()
    if screen.files:
        [file] = screen.files
        message = await getattr(bot, f"send_{file.kind}")(chat, _content(file), **caption, **common)
    else:
        text = fitted(screen.text, TEXT_LIMIT)
        message = await bot.send_message(chat, text, parse_mode="HTML", link_preview_options=_NO_PREVIEW, **common)
    return [message.message_id]


async def _send_invoice(bot: Bot, chat: int, invoice: Invoice, description: str, *, silent: bool) -> int:
    title, wants_receipt = clip(invoice.title, 32), bool(invoice.provider_data) or None
    message = await bot.send_invoice(
        chat,
        title,
        clip(description, 255),
        invoice.payload,
        invoice.sum.currency,
        [LabeledPrice(label=title, amount=invoice.sum.units)],
        provider_token=invoice.token,
        start_parameter=invoice.link,  # without one, anyone could pay a forwarded copy
        provider_data=invoice.provider_data,
        need_email=wants_receipt,
        send_email_to_provider=wants_receipt,
        disable_notification=silent or None,
    )
    return message.message_id


async def edit(bot: Bot, chat: int, message: int, screen: Screen) -> bool:
    """False if that message cannot show the screen, which then has to be sent anew."""
    if screen.keyboard or screen.files:
        return False
    try:
        await bot.edit_message_text(
            fitted(screen.text, TEXT_LIMIT),
            chat_id=chat,
            message_id=message,
            parse_mode="HTML",
            reply_markup=screen.inline(),
            link_preview_options=_NO_PREVIEW,
        )
    except TelegramBadRequest as error:
        if any(complaint in error.message for complaint in _UNEDITABLE):
            return False
        if "message is not modified" not in error.message:
            raise
    return True


def cause(error: Exception) -> str:
    """A failure in one line, without the request, which holds people's details."""
    text = error.message if isinstance(error, TELEGRAM_FAILURES) else str(error)
    return text.partition("\n")[0] or type(error).__name__


def _content(file: Attachment) -> BufferedInputFile | str:
    return BufferedInputFile(file.content, file.name) if isinstance(file.content, bytes) else file.content
