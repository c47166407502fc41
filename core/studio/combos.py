"""Several services in one visit. They become one service here, so that nothing else needs to know."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import reduce
from itertools import accumulate, product
from operator import add
from typing import Any

from core.studio.catalog import Catalog, Kind, Pauses, Rules, Service, Team, Variation

JOIN = "+"
"""Between the parts of a combined service's id. No id in a catalog can contain it."""
MOST = 4


class Joined(Service):
    members: tuple[Service, ...]

    @property
    def parts(self) -> tuple[Service, ...]:
        return self.members

    @property
    def pauses(self) -> Pauses:
        starts = accumulate((part.duration for part in self.members), initial=timedelta())
        placed = zip(starts, self.members, strict=False)
        return tuple((start + since, start + until) for start, part in placed for since, until in part.pauses)

    def with_team(self, team: Team) -> Service:
        members = tuple(part.with_team(team) for part in self.members)
        return super().with_team(team).model_copy(update={"members": members}) if self.by else self


def combine(studio: Catalog, parts: Sequence[Service]) -> Service | None:
    """Back to back, with one specialist, under the strictest rules. None if these cannot be combined."""
    ids = [part.id for part in parts]
    if len(ids) > MOST or not all(can_join(studio, part) for part in parts):
        return None
    if len({part.online for part in parts}) > 1:
        return None
    needs = [options for part in parts for options in studio.needs_of(part)]
    people = [options for options in needs if _has_specialist(studio, options)]
    specialists = tuple(key for key in people[0] if all(key in options for options in people))
    if not specialists:
        return None
    rooms = _shared_rooms([options for options in needs if options not in people])
    varied = [key for key in specialists if any(key in part.by for part in parts)]
    total = _total(parts)
    last_in_its_own_right = next((part for part in reversed(parts) if part.bookable != "addon"), parts[-1])
    bookable = {part.bookable for part in parts}
    combined = Joined.made_of(
        parts[0],
        {
            "members": tuple(parts),
            "bookable": next(each for each in ("staff", "always", "addon") if each in bookable),
            "id": JOIN.join(ids),
            "name": " + ".join(part.name for part in parts),
            "description": "",
            "note": "\n".join(dict.fromkeys(part.note for part in parts if part.note))[:1000],
            "link": next((part.link for part in parts if part.link), ""),
            "questions": tuple(dict.fromkeys(question for part in parts for question in part.questions))[:3],
            "recall": min((part.recall for part in parts if part.recall), default=None),
            "duration": total.duration,
            "price": total.price,
            "buffer_after": max(part.buffer_after for part in (parts[-1], last_in_its_own_right)),
            "rules": _strictest([studio.rules_of(part) for part in parts]),
            "needs": (specialists, *rooms),
            "by": {key: _total([part.with_team((key,)) for part in parts]) for key in varied},
        },
    )
    has_team = any(len(set(team)) == len(team) for team in product(*combined.needs))
    return combined if has_team else None


def additions(studio: Catalog, service: Service, specialist: str | None, *, by_staff: bool) -> Iterator[Service]:
    """The services that could follow this one, add-ons first. It can follow itself too, as for two children."""
    parts = [studio.services[key] for key in service.id.split(JOIN)]
    likeliest = sorted(
        studio.services.values(), key=lambda each: (each.bookable != "addon", each.category != service.category)
    )
    for other in likeliest:
        combined = combine(studio, [*parts, other])
        if combined and (by_staff or other.bookable != "staff") and specialist in (None, *combined.needs[0]):
            yield other


def can_join(studio: Catalog, service: Service) -> bool:
    one_specialist = sum(_has_specialist(studio, options) for options in studio.needs_of(service)) == 1
    return one_specialist and service.seats == 1 and not (service.starts or service.programs or service.lengths)


def _has_specialist(studio: Catalog, options: tuple[str, ...]) -> bool:
    return any(studio.resources[key].kind is Kind.SPECIALIST for key in options)


def _shared_rooms(needs: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Where one room would suit several parts, the visit stays in it. Every room is taken for the whole visit."""
    rooms: list[tuple[str, ...]] = []
    for options in needs:
        for place, earlier in enumerate(rooms):
            if common := tuple(key for key in earlier if key in options):
                rooms[place] = common
                break
        else:
            rooms.append(options)
    return rooms


def _strictest(all_rules: Sequence[Rules]) -> Rules:
    """So that adding a service to another is no way round its rules."""

    def each(name: str) -> list[Any]:
        return [getattr(rules, name) for rules in all_rules]

    strictest: dict[str, Any] = {
        "approval": min(each("approval"), key=["manual", "returning", "auto"].index),
        "waitlist": min(each("waitlist"), key=["off", "staff", "auto"].index),
        "reminders": tuple(sorted({lead for leads in each("reminders") for lead in leads}, reverse=True)),
        "quiet": max(each("quiet"), key=lambda ranges: sum(end - start for start, end in ranges)),
        **{name: max(each(name)) for name in ("notice", "step", "cancel_until")},
    }
    return Rules.model_construct(
        **{name: min(each(name)) for name in Rules.model_fields.keys() - strictest} | strictest
    )


def _total(parts: Sequence[Service]) -> Variation:
    """A part with no price leaves the total unknown, rather than too low."""
    prices = [part.price for part in parts if part.price is not None]
    return Variation.model_construct(
        duration=sum((part.duration for part in parts), timedelta()),
        price=reduce(add, prices) if len(prices) == len(parts) else None,
    )
