"""Reads `reply_markup`, refusing the keyboards that Telegram refuses."""

import re
from dataclasses import dataclass

from bot.fake_telegram.formatting import cleaned
from bot.fake_telegram.wire import Json, Malformed

# Telegram documents no limits and silently cuts a little above these. Refusing makes the loss visible.
ROW_LIMIT = 8
BUTTON_LIMIT = 100

_ACTIONS = {
    "callback_data",
    "copy_text",
    "disabled",
    "login_url",
    "pay",
    "switch_inline_query",
    "switch_inline_query_chosen_chat",
    "switch_inline_query_current_chat",
    "url",
    "web_app",
}
_URL = re.compile(r"https?://[^\s/]+\.[^\s/]+\S*|tg://\S+")


@dataclass(frozen=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    disabled: bool = False
    request_contact: bool = False


Rows = list[list[Button]]


def inline_buttons(markup: Json, *, older_server: bool = False) -> Rows:
    known = _ACTIONS - {"disabled"} if older_server else _ACTIONS
    rows = [[_inline_button(button, known) for button in row] for row in markup.get("inline_keyboard", []) if row]
    if any(len(row) > ROW_LIMIT for row in rows) or sum(map(len, rows)) > BUTTON_LIMIT:
        raise Malformed("reply markup is too long")
    return rows


def reply_buttons(markup: Json, *, private: bool) -> Rows:
    rows = [[_reply_button(button) for button in row] for row in markup.get("keyboard", []) if row]
    if not private and any(button.request_contact for row in rows for button in row):
        raise Malformed("phone number can be requested in private chats only")
    return rows


def is_inline(markup: Json) -> bool:
    """Whether a message with this markup can be edited. No markup at all counts."""
    return not markup or "inline_keyboard" in markup


def _inline_button(button: Json, known_actions: set[str]) -> Button:
    if not button.get("text"):
        raise Malformed('can\'t parse inline keyboard button: Field "text" must be non-empty')
    actions = known_actions & button.keys()
    if not actions:
        raise Malformed("can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard")
    if len(actions) > 1:
        raise Malformed("BUTTON_TYPE_INVALID")
    data, url = button.get("callback_data"), button.get("url")
    if data is not None and not 1 <= len(data.encode()) <= 64:
        raise Malformed("BUTTON_DATA_INVALID")
    if url is not None and not _URL.fullmatch(url):
        raise Malformed(f"inline keyboard button URL '{url}' is invalid: Wrong HTTP URL")
    return Button(cleaned(button["text"]), data, url, _style(button), disabled="disabled" in actions)


def _reply_button(button: Json | str) -> Button:
    if isinstance(button, str):
        return Button(button)
    return Button(button["text"], style=_style(button), request_contact=button.get("request_contact", False))


def _style(button: Json) -> str | None:
    style: str | None = button.get("style")
    if style not in {None, "success", "danger", "primary"}:
        raise Malformed("can't parse keyboard button: invalid button style specified")
    return style
