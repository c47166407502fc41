"""What several readings of one sentence agree on."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from core.wishes.reader import Intent, Reading
from core.wishes.wish import When, Wish

T = TypeVar("T")


def shared_by(readings: Sequence[Reading]) -> Reading:
    return Reading(
        _same((each.intent for each in readings), Intent.BOOK),
        _shared([each.wish for each in readings]),
        _shared([each.about for each in readings]),
        _same((each.among for each in readings), ()),
        _shared([each.kept for each in readings]),
    )


def _shared(wishes: list[Wish]) -> Wish:
    whens = [when for wish in wishes for when in wish.times or (When(),)]
    when = When(**{name: _same((getattr(each, name) for each in whens), ()) for name in When.model_fields})
    fields = {name: _same((getattr(each, name) for each in wishes), blank) for name, blank in Wish()}
    return Wish(**fields).but(times=fields["times"] or (() if when == When() else (when,)))


def _same(values: Iterable[T], otherwise: T) -> T:
    first, *others = values
    return first if all(each == first for each in others) else otherwise
