"""A stage as the page draws it, in JSON."""

from bot.demo.stage import Stage
from bot.fake_telegram import Chat, File, Message, Telegram, User
from bot.fake_telegram.wire import Json
from core.money.invoices import Sum


def describe(stage: Stage) -> Json:
    sample, chats = stage.sample, [stage.group, *(user.chat for user in stage.cast)]
    return {
        "run": stage.id,
        "language": sample.language,
        "words": sample.words,
        "hints": sample.owner_hints if stage.owner_link else sample.hints,
        "ownerLink": stage.owner_link,
        "now": stage.clock.now().isoformat(),
        "zone": stage.zone.key,
        "bot": stage.telegram.username,
        "visitors": [_person(stage, user, "visitor") for user in stage.visitors],
        "staff": [_person(stage, user, stage.cast[user].role or "stranger") for user in stage.staff],
        "group": stage.group.id,
        "chats": {chat.id: _chat(stage, chat) for chat in chats},
    }


def _person(stage: Stage, user: User, role: str) -> Json:
    role = "manager" if role == "owner" and stage.cast[user].in_office else role
    # In a studio of their own, the owner hands out the roles.
    known = not stage.owner_link or role in ("visitor", "owner")
    return {
        "id": user.id,
        "name": user.first_name,
        "role": role if known else None,
        "inGroup": not stage.cast[user].in_office,
    }


def _chat(stage: Stage, chat: Chat) -> Json:
    return {
        "title": chat.title,
        "hasBot": chat.has_bot,
        "messages": _bubbles(chat),
        "keyboard": [[vars(button) for button in row] for row in chat.reply_keyboard or []],
        "commands": _menu(stage.telegram, chat, stage.sample.language),
    }


def _bubbles(chat: Chat) -> list[Json]:
    """The chat's messages, with each album drawn as one."""
    bubbles: dict[int | str, list[Message]] = {}
    for message in chat.messages:
        bubbles.setdefault(message.media_group_id or message.id, []).append(message)
    return [_bubble(pages) for pages in bubbles.values()]


def _bubble(pages: list[Message]) -> Json:
    message = pages[0]
    captioned = [page for page in pages if page.text]
    return {
        "pages": [page.id for page in pages],
        "id": message.id,
        "author": {"id": message.author["id"], "name": message.author["first_name"], "bot": message.from_bot},
        "date": message.date.isoformat(),
        "text": "\n".join(page.text for page in captioned),
        "html": "\n".join(page.html for page in captioned),
        "edited": "edit_date" in message.extra and not message.from_bot,  # a bot's screens change without a mark
        "buttons": message.markup.get("inline_keyboard", []),
        "forceReply": message.force_reply,
        "silent": message.silent,
        "replyTo": message.reply_to,
        "paid": _amount(message.extra.get("successful_payment")),
        "price": _amount(message.invoice),
        "contact": message.extra.get("contact"),
        "files": [_file(page.file) for page in pages if page.file],
    }


def _amount(order: Json | None) -> Json | None:
    return order and {
        "amount": float(Sum(order["total_amount"], order["currency"]).amount),
        "currency": order["currency"],
    }


def _file(file: File) -> Json:
    return {"kind": file.kind, "name": file.name, "size": len(file.data), "url": f"/files/{file.id}"}


def _menu(telegram: Telegram, chat: Chat, language: str) -> dict[str, str]:
    """The narrowest list of commands that the bot has set for this chat."""
    alike = "all_private_chats" if chat.private else "all_group_chats"
    scopes = {"chat": chat.id, alike: None, "default": None}
    menus = (
        telegram.commands.get((scope, where, code)) for scope, where in scopes.items() for code in (language, None)
    )
    return next(filter(None, menus), {}) if chat.has_bot else {}
