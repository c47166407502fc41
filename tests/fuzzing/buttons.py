"""The reader of a button's data, on every kind of button and on those of the first release."""

from pathlib import Path

import bot.chat.dispatcher  # noqa: F401 - which declares every kind of button
from bot.chat.taps import Tap, read_tap
from tests.fuzzing.inputs import any_piece, any_text
from tests.fuzzing.trial import Parser

_LONGEST = 64
_RELEASED = Path(__file__).parents[1] / "operations" / "format_1" / "buttons.tsv"
EXAMPLES = [line.partition("\t")[0] for line in _RELEASED.read_text("utf-8").splitlines()]
FIELDS = ["", "", "0", "1", "1", "739999", "1800000000", "true", "reject", "name", "week", "pick"]


def make(chance):
    if chance.random() < 0.4:
        data = any_text(chance, EXAMPLES, FIELDS)
    else:
        prefix = chance.choice(sorted(Tap.kinds))
        size = len(Tap.kinds[prefix].model_fields) + chance.choice([-1, 0, 0, 0, 1])
        fields = (chance.choice(FIELDS) if chance.random() < 0.8 else any_piece(chance, FIELDS) for _ in range(size))
        data = ":".join([prefix, *fields])
    return data.encode()[:_LONGEST].decode(errors="ignore")


def check(tap, _):
    assert all(abs(value) < 2**63 for value in tap.model_dump().values() if isinstance(value, int))
    try:
        data = tap.pack()
    except ValueError as error:  # the fields that it left out may not fit
        is_too_long = "too long" in str(error)
        assert is_too_long
    else:
        assert read_tap(data) == tap


BUTTONS = {"button": Parser(make, lambda data, _: read_tap(data), check)}
