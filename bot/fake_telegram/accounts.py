"""Accounts, and their standing in a chat, as the Bot API describes them."""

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


def describe_member(user: Json, status: str) -> Json:
    details: dict[str, Json] = {
        "kicked": {"until_date": 0},
        "creator": {"is_anonymous": False},
        "administrator": {"is_anonymous": False, "can_be_edited": False, **dict.fromkeys(_ADMIN_RIGHTS, True)},
    }
    return {"user": user, "status": status, **details.get(status, {})}
