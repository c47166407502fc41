"""Where a studio's requests go."""

from collections.abc import Sequence

from bot.chat.screen import Button, Row, Screen, back, button
from bot.chat.taps.settings import Settings, Share
from bot.chat.taps.staffing import Group, LinkHere
from bot.i18n import Words, paragraphs
from core.studio.model import Studio


def first_offer(words: Words, studio: Studio, link: str) -> Screen:
    """The wizard's last question."""
    alone = button(words.label("group-skip"), Share(studio=studio.number))
    return Screen(words("wizard-group", studio=studio.name), [[_add(words, link)], [alone]])


def status(words: Words, studio: Studio, link: str, bot: str) -> Screen:
    state = "lost" if studio.staff_chat_lost else "linked" if studio.staff_chat else "none"
    unlink = button(words.label("group-unlink"), Group(studio=studio.number, unlink=True))
    rows: list[Row] = [
        [_add(words, link)],
        [unlink if studio.staff_chat else None],
        [back(words, Settings(studio=studio.number))],
    ]
    return Screen(paragraphs(words("group-status", state=state), words("group-how", bot=bot)), rows)


def greeting(words: Words, bot: str) -> Screen:
    """For a group that is no studio's. Anyone may have added the bot, so it names no studio."""
    return Screen(words("group-unlinked", bot=bot), [[_here(words)]])


def linked(words: Words, studio: Studio) -> Screen:
    return Screen(words("group-linked", studio=studio.name))


def which_studio(words: Words, owned: Sequence[Studio]) -> Screen:
    return Screen(words("group-which"), [[button(s.name, LinkHere(studio=s.number))] for s in owned[:50]])


def who_is_it(words: Words) -> Screen:
    """A tap names its sender, even where their messages do not."""
    return Screen(words("group-anonymous"), [[_here(words)]])


def _here(words: Words) -> Button:
    return button(words.label("group-here"), LinkHere(studio=0))


def _add(words: Words, link: str) -> Button:
    return Button(text=words.label("group-add"), url=link, style="primary")
