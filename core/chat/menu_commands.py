"""The staff's commands: the right that each needs, and to whom it is worth suggesting."""

from collections.abc import Callable
from typing import NamedTuple

from core.access import Account, Right, may
from core.schedule.waitlist import keeps_waitlist
from core.studio.model import Studio


class Command(NamedTuple):
    right: Right
    applies: Callable[[Studio], bool] = lambda _: True
    """Whether a studio's menus suggest it."""
    in_group: bool = True


def _has_visits(studio: Studio) -> bool:
    return any(not service.is_unit for service in studio.services.values())


def _has_waitlist(studio: Studio) -> bool:
    return any(keeps_waitlist(studio, service) for service in studio.services.values())


def _has_classes(studio: Studio) -> bool:
    return any(service.is_class for service in studio.services.values())


def _has_units(studio: Studio) -> bool:
    return any(service.is_unit for service in studio.services.values())


def _takes_money(studio: Studio) -> bool:
    return bool(studio.passes) or any(program.price for program in studio.programs.values())


STAFF = {
    "today": Command(Right.SEE, _has_visits),
    "new": Command(Right.ENTER, _has_visits),
    "off": Command(Right.BLOCK, _has_visits),
    "requests": Command(Right.SEE),
    "waitlist": Command(Right.DECIDE, _has_waitlist),
    "classes": Command(Right.SEE, _has_classes),
    "units": Command(Right.DEAL, _has_units),
    "deals": Command(Right.DEAL, _has_units),
    "refunds": Command(Right.DECIDE, _takes_money),
    "clients": Command(Right.DECIDE, in_group=False),
    "figures": Command(Right.FIGURES, _has_visits, in_group=False),
    "export": Command(Right.DECIDE, in_group=False),
    "calendar": Command(Right.BELONG, in_group=False),
    "settings": Command(Right.CONFIGURE, in_group=False),
    "link": Command(Right.CONFIGURE, lambda _: False),
}


def for_chat(chat: int, studios: list[Studio]) -> list[str]:
    """For a person's private chat or a group, given the studios that they or it may belong to."""
    return [name for name, command in STAFF.items() if any(_suits(command, chat, studio) for studio in studios)]


def by_chat(studio: Studio) -> dict[int, tuple[str, list[str]]]:
    """What the studio puts in each chat's menu, and in which language."""
    group = [studio.staff_chat] if studio.staff_chat and not studio.staff_chat_lost else []
    return {chat: (studio.language, for_chat(chat, [studio])) for chat in (*(m.id for m in studio.staff), *group)}


def _suits(command: Command, chat: int, studio: Studio) -> bool:
    if chat < 0:
        return command.in_group and chat == studio.staff_chat and command.applies(studio)
    return may(studio, Account(chat), command.right) and command.applies(studio)
