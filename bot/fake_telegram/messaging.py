"""The Bot API methods that send, edit and delete messages."""

import mimetypes
from datetime import timedelta

from bot.fake_telegram.chats import Chat, Message
from bot.fake_telegram.files import ALBUM_SIZES, PHOTO_LIMIT, UPLOAD_LIMIT, File
from bot.fake_telegram.formatting import Text, read_caption, read_text, unformatted
from bot.fake_telegram.keyboards import Rows, inline_buttons, is_inline, reply_buttons
from bot.fake_telegram.limits import Limit
from bot.fake_telegram.state import State
from bot.fake_telegram.wire import BadRequest, Json, Malformed, Params, Refusal

_DELETE_WITHIN = timedelta(hours=48)
_ALBUM_KINDS = {"photo", "video", "document", "audio"}
_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same "
    "as a current content and reply markup of the message"
)


def send_message(telegram: State, params: Params) -> Json:
    return post(telegram, params, read_text(params.text("text"), params.text("parse_mode")))


def send_file(kind: str, telegram: State, params: Params) -> Json:
    file = _file(telegram, params, kind, params.text(kind))
    account = telegram.accounts.get(params.chat_id or 0)
    if kind in {"voice", "video_note"} and account and account.refuses_voice:
        raise BadRequest("VOICE_MESSAGES_FORBIDDEN")
    if not file.takes_caption:  # like any parameter that a method lacks, a caption is dropped without a word
        return post(telegram, params, unformatted(""), file)
    return post(telegram, params, _caption(params), file)


def send_media_group(telegram: State, params: Params) -> list[Json]:
    """Send all the pages of an album, or none. The method has no keyboard, so one that is given is dropped."""
    items = params.nested("media") or []
    _check_album([item.get("type", "") for item in items])
    captions = [read_caption(item.get("caption") or "", item.get("parse_mode") or "") for item in items]
    files = [_file(telegram, params, item["type"], item.get("media", "")) for item in items]
    for file in files:
        open_chat(telegram, params).check_right(file.kind)
    if (params.chat_id or 0) < 0:
        telegram.limits.count(Limit.GROUP_MESSAGES, params.chat_id)
    bare = Params({name: value for name, value in params.fields.items() if name != "reply_markup"}, {})
    album = telegram.new_media_id()
    return [post(telegram, bare, caption, file, album) for caption, file in zip(captions, files, strict=True)]


def edit_message_text(telegram: State, params: Params) -> Json:
    text = read_text(params.text("text"), params.text("parse_mode"))
    chat, message = _editable(telegram, params)
    if message.file:
        raise Malformed("there is no text in the message to edit")
    return _edit(telegram, params, chat, message, text)


def edit_message_caption(telegram: State, params: Params) -> Json:
    caption = _caption(params)
    chat, message = _editable(telegram, params)
    if not (message.file and message.file.takes_caption) and not chat.forgot(message.id):
        raise Malformed("there is no caption in the message to edit")
    return _edit(telegram, params, chat, message, caption)


def edit_message_reply_markup(telegram: State, params: Params) -> Json:
    return _edit(telegram, params, *_editable(telegram, params), None)


def delete_message(telegram: State, params: Params) -> bool:
    chat = open_chat(telegram, params)
    message = _find(telegram, chat, params.number("message_id"))
    if not message:
        raise BadRequest("message to delete not found")
    allowed = message.from_bot or chat.private or chat.bot_status == "administrator"
    if not allowed or telegram.now() - message.date > _DELETE_WITHIN:
        raise BadRequest("message can't be deleted")
    chat.remove(message.id)
    telegram.changed(chat)
    return True


def known_chat(telegram: State, params: Params) -> Chat:
    if not params.text("chat_id"):
        raise Malformed("chat_id is empty")
    chat_id = params.chat_id or 0
    if chat_id <= 0 and chat_id not in telegram.chats:
        raise BadRequest("chat not found")
    return telegram.chat(chat_id)


def open_chat(telegram: State, params: Params) -> Chat:
    chat = known_chat(telegram, params)
    chat.check_access()
    return chat


def _check_album(kinds: list[str]) -> None:
    for kind in kinds:
        if kind not in _ALBUM_KINDS:
            raise Malformed(f'can\'t parse InputMedia: type "{kind}" is unsupported')
        if kind in {"document", "audio"} and set(kinds) != {kind}:
            raise Malformed(f"{kind} can't be mixed with other media types")
    if len(kinds) > max(ALBUM_SIZES):
        raise Malformed("too many messages to send as an album")
    if len(kinds) < min(ALBUM_SIZES):  # the documented rule, though the server may let a single item through
        raise Malformed("too few messages to send as an album")


def post(telegram: State, params: Params, text: Text, file: File | None = None, album: str | None = None) -> Json:
    markup = params.nested("reply_markup") or {}
    buttons = _buttons(telegram, markup)
    keyboard = reply_buttons(markup, private=(params.chat_id or 0) > 0)
    chat = open_chat(telegram, params)
    chat.check_right(file.kind if file else "text")
    original = _replied_to(telegram, chat, params)
    thread = params.number("message_thread_id")
    if thread and (thread == 1 or not chat.forum or thread not in chat.topics):
        raise BadRequest("message thread not found")
    if not (chat.private or album):
        telegram.limits.count(Limit.GROUP_MESSAGES, chat.id)
    message = Message(
        chat.next_id(),
        chat.id,
        telegram.me,
        telegram.now(),
        from_bot=True,
        text=text.plain,
        html=text.html,
        buttons=buttons,
        markup=markup,
        silent=params.flag("disable_notification"),
        reply_to=original.id if original else None,
        thread=thread or (original.thread if original else None),
        file=file,
        media_group_id=album,
    )
    if keyboard or markup.get("remove_keyboard"):
        chat.reply_keyboard = keyboard or None
    telegram.post(chat, message)
    return chat.describe_message(message)


def _edit(telegram: State, params: Params, chat: Chat, message: Message, text: Text | None) -> Json:
    markup = params.nested("reply_markup") or {}
    if not is_inline(markup):
        raise Malformed("inline keyboard expected")
    buttons = _buttons(telegram, markup)
    if not chat.private:
        telegram.limits.count(Limit.GROUP_EDITS, chat.id)
    if buttons == message.buttons and (text is None or text.html == message.html) and not chat.forgot(message.id):
        raise BadRequest(_NOT_MODIFIED)
    prompt = {"force_reply": True} if message.force_reply else {}  # an edit cannot change it
    message.markup = {"inline_keyboard": markup.get("inline_keyboard", []), **prompt}
    message.buttons = buttons
    message.extra["edit_date"] = int(telegram.now().timestamp())
    if text:
        message.text, message.html = text.plain, text.html
        if chat.history:
            chat.shown.append(text.plain)
    telegram.changed(chat)
    return chat.describe_message(message)


def _editable(telegram: State, params: Params) -> tuple[Chat, Message]:
    chat = open_chat(telegram, params)
    message = _find(telegram, chat, params.number("message_id"))
    if not message:
        raise BadRequest("message to edit not found")
    if not message.from_bot or message.invoice or not is_inline(message.markup):
        raise Malformed("message can't be edited")
    return chat, message


def _find(telegram: State, chat: Chat, message_id: int) -> Message | None:
    if chat.forgot(message_id):  # keeping no history must not look to the bot like deleting its messages
        return Message(message_id, chat.id, telegram.me, telegram.now(), from_bot=True)
    return chat.find(message_id)


def _replied_to(telegram: State, chat: Chat, params: Params) -> Message | None:
    reply = params.nested("reply_parameters") or {}
    message_id = reply.get("message_id") or params.number("reply_to_message_id")
    if not message_id:
        return None
    original = _find(telegram, chat, message_id)
    if not (original or reply.get("allow_sending_without_reply") or params.flag("allow_sending_without_reply")):
        raise BadRequest("message to be replied not found")
    return original


def _buttons(telegram: State, markup: Json) -> Rows:
    rows = inline_buttons(markup, older_server=telegram.older_server)
    for user_id in (button.url.removeprefix("tg://user?id=") for row in rows for button in row if button.url):
        if user_id.isdecimal() and (user := telegram.accounts.get(int(user_id))) and user.private_links:
            raise BadRequest("BUTTON_USER_PRIVACY_RESTRICTED")
    return rows


def _caption(params: Params) -> Text:
    return read_caption(params.text("caption"), params.text("parse_mode"))


def _file(telegram: State, params: Params, kind: str, reference: str) -> File:
    if upload := params.uploads.get(reference.removeprefix("attach://") or kind):
        if not upload.data:
            raise Malformed("file must be non-empty")
        if len(upload.data) > (PHOTO_LIMIT if kind == "photo" else UPLOAD_LIMIT):
            raise Refusal(413, "Request Entity Too Large")
        return File(kind, upload.name, upload.data, mimetypes.guess_type(upload.name)[0] or File.mime)
    if not reference:
        raise Malformed(f"there is no {kind} in the request")
    file = telegram.files.get(reference)
    if not file:
        raise BadRequest("wrong file identifier/HTTP URL specified")
    if file.kind != kind:
        given, wanted = (name.title().replace("_", "") for name in (file.kind, kind))
        raise Malformed(f"can't use file of type {given} as {wanted}")
    return file
