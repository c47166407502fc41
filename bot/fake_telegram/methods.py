"""The table of Bot API methods, and those of them that touch no message."""

import re
from collections.abc import Callable
from functools import partial

from bot.fake_telegram import messaging, payments
from bot.fake_telegram.accounts import describe_permissions
from bot.fake_telegram.failures import QUERY_TOO_OLD
from bot.fake_telegram.files import DOWNLOAD_LIMIT
from bot.fake_telegram.formatting import cleaned, utf16_length
from bot.fake_telegram.limits import Limit
from bot.fake_telegram.state import Menu, State
from bot.fake_telegram.webhook import check_webhook
from bot.fake_telegram.wire import BadRequest, Conflict, Json, Malformed, Params

_WIDE_SCOPES = {"default", "all_private_chats", "all_group_chats", "all_chat_administrators"}
_CHAT_SCOPES = {"chat", "chat_administrators", "chat_member"}
_GIFT_TYPES = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels")


def get_me(telegram: State, params: Params) -> Json:
    return telegram.me | {"can_join_groups": True, "can_read_all_group_messages": False}


async def get_updates(telegram: State, params: Params) -> list[Json]:
    if telegram.webhook.url:
        raise Conflict(
            "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first"
        )
    _choose_updates(telegram, params)
    return await telegram.updates.poll(params.number("offset"), params.number("limit", 100), params.number("timeout"))


async def set_webhook(telegram: State, params: Params) -> bool:
    url, secret = params.text("url"), params.text("secret_token")
    if not url:
        return await delete_webhook(telegram, params)
    check_webhook(url, secret)
    _choose_updates(telegram, params)
    telegram.updates.end_poll("terminated by setWebhook request")
    telegram.webhook.start(url, secret, params.number("max_connections", 40))
    return True


async def delete_webhook(telegram: State, params: Params) -> bool:
    _choose_updates(telegram, params)
    await telegram.webhook.stop()
    return True


def get_webhook_info(telegram: State, params: Params) -> Json:
    failed_at = telegram.webhook.last_error_at
    return {
        "url": telegram.webhook.url,
        "has_custom_certificate": False,
        "pending_update_count": len(telegram.updates.pending),
        "max_connections": telegram.webhook.max_connections,
        "allowed_updates": telegram.updates.allowed or None,
        "last_error_date": int(failed_at.timestamp()) if failed_at else None,
        "last_error_message": telegram.webhook.last_error or None,
    }


def answer_callback_query(telegram: State, params: Params) -> bool:
    if utf16_length(params.text("text")) > 200:
        raise Malformed("MESSAGE_TOO_LONG")
    if not telegram.answer(params.text("callback_query_id"), params.text("text"), alert=params.flag("show_alert")):
        raise BadRequest(QUERY_TOO_OLD)
    return True


def set_my_commands(telegram: State, params: Params) -> bool:
    commands = params.nested("commands") or []
    if len(commands) > 100:
        raise Malformed("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]):
            raise Malformed("BOT_COMMAND_INVALID")
        if not 1 <= len(command["description"].strip()) <= 256:
            raise Malformed("BOT_COMMAND_DESCRIPTION_INVALID")
    menu = _menu(telegram, params)
    telegram.limits.count(Limit.MENUS)
    telegram.commands[menu] = {command["command"]: command["description"] for command in commands}
    telegram.changed(None)
    return True


def delete_my_commands(telegram: State, params: Params) -> bool:
    menu = _menu(telegram, params)
    telegram.limits.count(Limit.MENUS)
    telegram.commands.pop(menu, None)
    telegram.changed(None)
    return True


def get_my_commands(telegram: State, params: Params) -> list[Json]:
    """The list of exactly this scope and language. No wider one stands in for it."""
    commands = telegram.commands.get(_menu(telegram, params), {})
    return [{"command": command, "description": description} for command, description in commands.items()]


def set_my_description(telegram: State, params: Params) -> bool:
    if utf16_length(params.text("description")) > 512:
        raise Malformed("BOT_DESC_INVALID")
    telegram.descriptions[_language(params)] = cleaned(params.text("description")).strip()
    return True


def get_my_description(telegram: State, params: Params) -> Json:
    return {"description": telegram.descriptions.get(_language(params), "")}


def set_my_short_description(telegram: State, params: Params) -> bool:
    if utf16_length(params.text("short_description")) > 120:
        raise Malformed("BOT_SHARETEXT_INVALID")
    telegram.short_descriptions[_language(params)] = cleaned(params.text("short_description")).strip()
    return True


def get_my_short_description(telegram: State, params: Params) -> Json:
    return {"short_description": telegram.short_descriptions.get(_language(params), "")}


def get_file(telegram: State, params: Params) -> Json:
    file = telegram.files.get(params.text("file_id"))
    if not file:
        raise BadRequest("invalid file_id")
    if telegram.local_files:  # of any size, and with the token in its path
        path = telegram.local_files.absolute() / telegram.token / f"{file.kind}s" / file.id
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.data)
        return file.identity() | {"file_path": str(path)}
    if len(file.data) > DOWNLOAD_LIMIT:
        raise BadRequest("file is too big")
    return file.identity() | {"file_path": file.id}


def get_chat(telegram: State, params: Params) -> Json:
    chat = messaging.known_chat(telegram, params)
    if not chat.started:
        raise BadRequest("chat not found")
    if not chat.private:
        chat.check_access()
    user = telegram.accounts.get(chat.id)
    described = chat.describe() | {
        "accent_color_id": 0,
        "max_reaction_count": 11,
        "has_private_forwards": True if user and user.private_links else None,
    }
    if not chat.private:
        described["permissions"] = describe_permissions(chat.forbidden)
    if not telegram.older_server:
        described["accepted_gift_types"] = dict.fromkeys(_GIFT_TYPES, False)
    return described


def get_chat_member(telegram: State, params: Params) -> Json:
    chat = messaging.open_chat(telegram, params)
    user_id = params.number("user_id")
    if user_id == telegram.me["id"]:
        return telegram.describe_bot_in(chat)
    if user_id not in telegram.accounts:
        raise BadRequest("member not found")
    return telegram.describe_member(chat, telegram.accounts[user_id])


def leave_chat(telegram: State, params: Params) -> bool:
    chat = messaging.open_chat(telegram, params)
    if chat.private:
        raise Malformed("chat member status can't be changed in private chats")
    telegram.set_bot_status(chat, "left", by=telegram.me)
    return True


def _choose_updates(telegram: State, params: Params) -> None:
    if (allowed := params.nested("allowed_updates")) is not None:
        telegram.updates.allowed = allowed
    if params.flag("drop_pending_updates"):
        telegram.updates.remove(*telegram.updates.pending)


def _language(params: Params) -> str | None:
    language = params.text("language_code") or None
    if language and not re.fullmatch(r"[a-z]{2}", language):
        raise Malformed("invalid language code specified")
    return language


def _menu(telegram: State, params: Params) -> Menu:
    scope, language = params.nested("scope") or {"type": "default"}, _language(params)
    if scope["type"] in _WIDE_SCOPES:
        return scope["type"], None, language
    if scope["type"] not in _CHAT_SCOPES:
        raise Malformed("can't parse BotCommandScope: Unsupported type specified")
    chat = messaging.known_chat(telegram, Params({"chat_id": str(scope.get("chat_id", ""))}, {}))
    if not chat.started:
        raise BadRequest("chat not found")
    if not chat.private:
        chat.check_access()
    elif scope["type"] != "chat":
        raise Malformed("can't use specified scope in private chats")
    return scope["type"], chat.id, language


METHODS: dict[str, Callable[[State, Params], object]] = {
    "answerCallbackQuery": answer_callback_query,
    "answerPreCheckoutQuery": payments.answer_pre_checkout_query,
    "deleteMessage": messaging.delete_message,
    "deleteMyCommands": delete_my_commands,
    "deleteWebhook": delete_webhook,
    "editMessageCaption": messaging.edit_message_caption,
    "editMessageReplyMarkup": messaging.edit_message_reply_markup,
    "editMessageText": messaging.edit_message_text,
    "getChat": get_chat,
    "getChatMember": get_chat_member,
    "getFile": get_file,
    "getMe": get_me,
    "getMyCommands": get_my_commands,
    "getMyDescription": get_my_description,
    "getMyShortDescription": get_my_short_description,
    "getUpdates": get_updates,
    "getWebhookInfo": get_webhook_info,
    "leaveChat": leave_chat,
    "sendAnimation": partial(messaging.send_file, "animation"),
    "sendAudio": partial(messaging.send_file, "audio"),
    "sendDocument": partial(messaging.send_file, "document"),
    "sendInvoice": payments.send_invoice,
    "sendMediaGroup": messaging.send_media_group,
    "sendMessage": messaging.send_message,
    "sendPhoto": partial(messaging.send_file, "photo"),
    "sendSticker": partial(messaging.send_file, "sticker"),
    "sendVideo": partial(messaging.send_file, "video"),
    "sendVideoNote": partial(messaging.send_file, "video_note"),
    "sendVoice": partial(messaging.send_file, "voice"),
    "setMyCommands": set_my_commands,
    "setMyDescription": set_my_description,
    "setMyShortDescription": set_my_short_description,
    "setWebhook": set_webhook,
}
