"""Accounts, and their standing in a chat, as the Bot API describes them."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.fake_telegram.wire import Json

ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
_ADMIN_RIGHTS = (
    "can_manage_chat",
    "can_delete_messages",
    "can_manage_video_chats",
    "can_restrict_members",
    "can_promote_members",
    "can_change_info",
    "can_invite_users",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
    "can_send_welcome_messages",
)
_OTHER_PERMISSIONS = (
    "can_send_polls",
    "can_add_web_page_previews",
    "can_react_to_messages",
    "can_edit_tag",
    "can_change_info",
    "can_invite_users",
    "can_pin_messages",
    "can_manage_topics",
)
_NEWER_FIELDS = {
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
    "can_send_welcome_messages",
    "can_react_to_messages",
    "can_edit_tag",
}
SENDING_RIGHTS = {  # for each kind of message, the permission that it needs and what a refusal calls it
    "text": ("can_send_messages", "text messages"),
    "photo": ("can_send_photos", "photos"),
    "document": ("can_send_documents", "documents"),
    "video": ("can_send_videos", "videos"),
    "video_note": ("can_send_video_notes", "video notes"),
    "voice": ("can_send_voice_notes", "voice notes"),
    "audio": ("can_send_audios", "music"),
    "sticker": ("can_send_other_messages", "stickers"),
    "animation": ("can_send_other_messages", "animations"),
}


@dataclass(eq=False)
class Account:
    id: int
    first_name: str
    language: str | None = "en"
    last_name: str | None = None
    username: str | None = None
    private_links: bool = False  # their privacy settings forbid tg://user buttons
    refuses_voice: bool = False  # their privacy settings forbid voice and video notes

    def describe(self) -> Json:
        optional = {"last_name": self.last_name, "username": self.username, "language_code": self.language}
        known = {key: value for key, value in optional.items() if value}
        return {"id": self.id, "is_bot": False, "first_name": self.first_name, **known}


def describe_permissions(forbidden: Collection[str]) -> Json:
    """The permissions of someone who may send all but these kinds of message."""
    denied = {SENDING_RIGHTS[kind][0] for kind in forbidden}
    sending = {permission: permission not in denied for permission, _ in SENDING_RIGHTS.values()}
    return sending | dict.fromkeys(_OTHER_PERMISSIONS, True)


def describe_member(user: Json, status: str, forbidden: Collection[str] = (), *, older_server: bool) -> Json:
    details: dict[str, Json] = {
        "kicked": {"until_date": 0},
        "restricted": {"until_date": 0, "is_member": True, **describe_permissions(forbidden)},
        "creator": {"is_anonymous": False},
        "administrator": {"is_anonymous": False, "can_be_edited": False, **dict.fromkeys(_ADMIN_RIGHTS, True)},
    }
    described = {"user": user, "status": status, **details.get(status, {})}
    if older_server:
        return {name: value for name, value in described.items() if name not in _NEWER_FIELDS}
    return described
