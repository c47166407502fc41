"""Any input is read or refused in words, and what is read and written out reads back the same."""

import pytest

from tests.fuzzing.parsers import PARSERS
from tests.fuzzing.trial import Parser, try_out

INPUTS = {"wish": 600, "button": 600, "place": 80, "studio file": 200, "table": 100, "calendar": 60, "workbook": 40}


@pytest.mark.parametrize("name", PARSERS)
def test_any_input_is_read_or_refused_in_words(name):
    inputs = INPUTS.get(name, 200)
    outcome = try_out(PARSERS[name], seed=1, inputs=inputs)
    assert outcome.faults == []
    assert outcome.read > inputs // 30


def test_a_parser_that_trusts_any_digits_is_caught():
    careless = Parser(PARSERS["price"].make, lambda text, _: [int(word) for word in text.split() if word.isdigit()])
    assert {type(fault) for _, _, fault in try_out(careless, seed=1, inputs=600).faults} == {ValueError}
