"""Notices to a studio's owners, and about who its staff are."""

from bot.chat.notices.draft import Draft, Writer
from bot.chat.screen import Screen, button
from bot.chat.settings.screens import sharing
from bot.chat.staffing.screens import members
from bot.chat.taps.staffing import Group, Staff
from core.notices import Topic
from core.studio.model import Role


async def undelivered(draft: Draft) -> Screen:
    about = draft.data["about"]
    return Screen(draft.turn.words("undelivered", id=str(about), known=int(bool(about)), error=draft.data["error"]))


async def chat_lost(draft: Draft) -> Screen | None:
    studio = draft.turn.studio
    group = button(draft.turn.words.label("settings-group"), Group(studio=studio.number))
    rows = [[group if draft.turn.chat in studio.holders(Role.OWNER) else None]]
    return Screen(draft.turn.words("chat-lost", studio=studio.name), rows) if studio.staff_chat_lost else None


async def webhook(draft: Draft) -> Screen:
    """It goes by its place in the studio file, as no part of its address belongs in a chat."""
    words, failure = draft.turn.words, draft.data["failure"]
    cause = words("webhook-failure", failure=failure) if failure else ""
    about = {"studio": draft.turn.studio.name, "place": draft.data["place"], "cause": cause}
    return Screen(words(f"webhook-{draft.data['health']}", **about))


async def access_asked(draft: Draft) -> Screen | None:
    words, studio, person = draft.turn.words, draft.turn.studio, draft.data["person"]
    if studio.member(person):
        return None
    text = words("access-asked", name=draft.data["name"], person=str(person), studio=studio.name)
    return Screen(text, [members.admit_buttons(words, studio, person)])


async def staff_changed(draft: Draft) -> Screen | None:
    turn, words, studio = draft.turn, draft.turn.words, draft.turn.studio
    member = studio.member(draft.data.get("person"))
    match draft.data["change"]:
        case "linked":
            return sharing.link(words, studio, turn.bot_name).under(words("group-linked-private"))
        case "granted" if member:
            return members.welcome(words, studio, member)
        case "revoked" if not member:
            return Screen(words("staff-ended", studio=studio.name))
        case "joined" if member:
            role = members.role(words, studio, member.role, member.resource)
            text = words("staff-joined", name=draft.data["name"], role=role, studio=studio.name)
            return Screen(text, [[button(words.label("settings-staff"), Staff(studio=studio.number))]])
        case "left" if not member:
            text = words("staff-left", name=draft.data["name"], studio=studio.name)
            return Screen(text, [members.admit_buttons(words, studio, draft.data["person"])])
    return None  # it has been undone since


WRITERS: dict[Topic, Writer] = {
    Topic.UNDELIVERED: undelivered,
    Topic.CHAT_LOST: chat_lost,
    Topic.WEBHOOK: webhook,
    Topic.ACCESS_ASKED: access_asked,
    Topic.STAFF_CHANGED: staff_changed,
}
