"""The settings that are ticked off a list: who and where, programs, services and units."""

import re
from collections.abc import Mapping, Sequence

from bot.chat.settings.screens import values
from bot.chat.settings.screens.editors import Editor, Option, Spot
from bot.i18n import clip
from core.errors import Refusal, RefusalCode
from core.studio.catalog import Kind

MOST_TICKS = 40
"""With more units than this, a service's are only typed."""


def resources(kind: Kind) -> Editor:
    """Ticks off, in a service's `needs`, the list that is made of this kind."""

    def show(spot: Spot, _: object) -> str:
        lists = ([r.name for key in need if (r := spot.studio.resources[key]).kind is kind] for need in needs(spot))
        return " + ".join(" / ".join(names) for names in lists if names) or "—"

    def needs(spot: Spot) -> list[list[str]]:
        return list(map(list, spot.studio.needs_of(spot.studio.services[spot.item or ""])))

    def options(spot: Spot) -> list[Option]:
        lists, mine = needs(spot), [r for r in spot.studio.resources.values() if r.kind is kind]
        ids = [resource.id for resource in mine]
        spare = 0 if kind is Kind.SPECIALIST else len(lists)
        place = next((n for n, need in enumerate(lists) if set(need) <= set(ids)), None)
        chosen = [] if place is None else lists.pop(place)

        def leaving(keys: list[str]) -> list[list[str]] | None:
            at = spare if place is None else place
            new = [need for need in (*lists[:at], keys, *lists[at:]) if need]
            if kind is Kind.SPECIALIST and new == [ids]:
                return None  # which also takes in whoever joins later
            return new or [chosen]  # someone has to do it

        return [
            (f"✓ {r.name}", leaving([key for key in chosen if key != r.id]))
            if r.id in chosen
            else (r.name, leaving([key for key in ids if key in chosen or key == r.id]))
            for r in mine
        ]

    def check(spot: Spot, value: object) -> None:
        if value == needs(spot):  # only the last tick leaves them as they are
            raise Refusal(RefusalCode.DOES_NOT_FIT, why=spot.words.label("needs-someone"))

    return Editor(show, options=options, width=2, check=check)


def _ticks(names: Mapping[str, str], chosen: Sequence[str]) -> list[tuple[str, list[str]]]:
    """A button for each name, and what is chosen once it is tapped."""
    return [
        (f"✓ {name}", [other for other in chosen if other != key])
        if key in chosen
        else (name, [other for other in names if other in chosen or other == key])
        for key, name in names.items()
    ]


def _show_programs(spot: Spot, keys: list[str]) -> str:
    return ", ".join(spot.studio.programs[key].name for key in keys) or spot.words.label("unset-none")


def _program_options(spot: Spot) -> list[Option]:
    return list(_ticks({key: program.name for key, program in spot.studio.programs.items()}, spot.value))


def _show_services(spot: Spot, keys: list[str]) -> str:
    return ", ".join(spot.studio.services[key].name for key in keys)


def _service_options(spot: Spot) -> list[Option]:
    return list(
        _ticks({key: each.name for key, each in spot.studio.services.items() if not each.is_unit}, spot.value or ())
    )


def _needs_a_service(spot: Spot, keys: list[str]) -> None:
    if not keys:
        raise Refusal(RefusalCode.DOES_NOT_FIT, why=spot.words.label("needs-a-service"))


def _unit_names(spot: Spot) -> dict[str, str]:
    return {key: unit.name for key, unit in spot.studio.resources.items() if unit.kind is Kind.UNIT}


def _show_units(spot: Spot, needs: list[list[str]]) -> str:
    return ", ".join(spot.studio.resources[key].name for need in needs for key in need)


def _unit_options(spot: Spot) -> list[Option]:
    names, chosen = _unit_names(spot), [key for need in spot.value for key in need]
    return [(label, [keys]) for label, keys in _ticks(names, chosen)] if len(names) <= MOST_TICKS else []


def _read_units(spot: Spot, text: str) -> list[list[str]]:
    names, chosen = _unit_names(spot), set()
    for part in filter(str.strip, re.split("[\n,;]", text)):
        if not (found := values.named(names, part)):
            raise Refusal(RefusalCode.DOES_NOT_FIT, why=spot.words.label("no-such-name", text=clip(part.strip(), 100)))
        chosen.update(found)
    return [[key for key in names if key in chosen]]


PROGRAMS = Editor(_show_programs, options=_program_options, width=1)
SERVICES = Editor(_show_services, options=_service_options, width=1, check=_needs_a_service)
UNITS = Editor(_show_units, _read_units, options=_unit_options, width=2)
