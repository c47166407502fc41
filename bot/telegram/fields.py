"""Cuts what Telegram sends down to the fields that the bot reads, before aiogram validates it.

Whatever else Telegram sends can then neither fail the update, as an unknown variant does, nor take long to parse.
"""

from collections.abc import Mapping
from typing import Any

from aiogram.types import ChatMemberAdministrator, ChatMemberRestricted

from bot.chat.said import UNREAD_CONTENT
from core.chat.talk import MediaKind

Shape = Mapping[str, "Shape | None"]
"""The fields to keep, each with the shape of its own value. None keeps a plain value as it is."""


def _plain(names: str) -> dict[str, Shape | None]:
    return dict.fromkeys(names.split())


_USER = _plain("id is_bot first_name last_name language_code")
_CHAT = _plain("id type")
_FILE = _plain(
    "file_id file_unique_id file_name file_size mime_type width height length duration type is_animated is_video"
)
_ORDER = _plain("currency total_amount invoice_payload")
_FILES = {kind.value: _FILE for kind in MediaKind}
_QUOTED: Shape = {
    **_plain("message_id date"),
    **_FILES,
    "from": _USER,
    "chat": _CHAT,
    "reply_markup": {"inline_keyboard": _plain("text callback_data")},
}
_TAPPED = _plain("message_id date text message_thread_id is_topic_message") | {"chat": _CHAT}
_MESSAGE: Shape = {
    **_TAPPED,
    **_plain("edit_date caption media_group_id migrate_to_chat_id migrate_from_chat_id"),
    **_FILES,
    "from": _USER,
    "sender_chat": _CHAT,
    "contact": _plain("phone_number first_name last_name user_id"),
    "location": _plain("latitude longitude"),
    "venue": _plain("title address") | {"location": _plain("latitude longitude")},
    "left_chat_member": _USER,
    "successful_payment": _ORDER | _plain("telegram_payment_charge_id provider_payment_charge_id"),
    "reply_to_message": _QUOTED,
}
_UPDATE: Shape = {
    "update_id": None,
    "message": _MESSAGE,
    "edited_message": _MESSAGE,
    "callback_query": _plain("id chat_instance data") | {"from": _USER, "message": _TAPPED},
    "pre_checkout_query": _ORDER | _plain("id") | {"from": _USER},
    "my_chat_member": None,
    "chat_member": None,
}
_ANSWER = _plain("ok error_code description parameters") | {"result": _plain("message_id date") | {"chat": _CHAT}}
UPDATE_KINDS = [kind for kind in _UPDATE if kind != "update_id"]

_SPEECH = frozenset(
    {"poll", "dice", "game", "story", "checklist", "paid_media", "rich_message", "live_photo", UNREAD_CONTENT}
)
"""What people can send and the bot cannot read. Anything else that it does not know is a service message.

The bot's own mark is among them, as a stored update is cut a second time.
"""

_NO_RIGHTS = {
    name: False
    for kind in (ChatMemberAdministrator, ChatMemberRestricted)
    for name, field in kind.model_fields.items()
    if field.annotation is bool
}
"""aiogram requires each of these, and an older server omits the newer ones."""


def trimmed(update: Any) -> Any:
    kept = _cut(update, _UPDATE)
    if isinstance(update, dict) and isinstance(message := update.get("message"), dict) and _SPEECH & message.keys():
        kept["message"][UNREAD_CONTENT] = True
    for kind in "my_chat_member", "chat_member":
        if isinstance(kept, dict) and isinstance(change := kept.get(kind), dict):
            sides = (side for side in ("old_chat_member", "new_chat_member") if isinstance(change.get(side), dict))
            kept[kind] = change | {side: _NO_RIGHTS | change[side] for side in sides}
    return kept


def trimmed_answer(answer: Any) -> Any:
    """The answer to a call that has sent or edited messages."""
    return _cut(answer, _ANSWER)


def _cut(value: Any, shape: Shape | None) -> Any:
    if shape and isinstance(value, dict):
        return {name: _cut(item, shape[name]) for name, item in value.items() if name in shape}
    if shape and isinstance(value, list):
        return [_cut(item, shape) for item in value]
    return value
