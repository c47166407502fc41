"""Keeps clients' histories and figures out of the group, which gets a link to the private chat instead."""

from bot.chat.permissions import allow
from bot.chat.screen import Button, Screen, button
from bot.chat.taps.clients import ClientCard, Merge
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.chat import links
from core.errors import Refusal, RefusalCode

SEPARATOR = "__"
CLIENT, MERGE, FIGURES = "c", "m", "f"
"""What a link opens. The first two are followed by a client's id, without which the search opens."""


def allow_in_private(turn: Turn, right: Right = Right.DECIDE) -> None:
    if not turn.in_private:
        raise Refusal(RefusalCode.NOT_ALLOWED)
    allow(turn, right)


def link(turn: Turn, label: str, target: str) -> Button:
    """It grants nothing: whoever opens it still needs the right."""
    return Button(text=turn.words.label(label), url=links.url(turn.bot_name, f"{turn.studio.id}{SEPARATOR}{target}"))


def elsewhere(turn: Turn, target: str) -> Reply:
    return Reply(Screen(turn.words("only-in-private"), [[link(turn, "open-in-private", target)]]))


def client_button(turn: Turn, client: int) -> Button:
    if turn.in_private:
        return button(turn.words.label("open-client"), ClientCard(studio=turn.studio.number, client=client, fresh=True))
    return link(turn, "open-client", f"{CLIENT}{client}")


def merge_button(turn: Turn, client: int) -> Button:
    if turn.in_private:
        return button(turn.words.label("merge"), Merge(studio=turn.studio.number, client=client))
    return link(turn, "merge", f"{MERGE}{client}")
