"""SQLite's guard refuses exactly the claims that overlap another family's, at a cost that no other claim adds to."""

import random
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import timedelta
from itertools import combinations
from typing import NamedTuple

import pytest

from core.times.spans import FOREVER
from storage.db.columns import utc_text
from tests.support.world import START

ADD = "INSERT INTO claims (studio, resource, family, starts_at, ends_at, id, slot) VALUES (?, ?, ?, ?, ?, ?, 1)"
CHANGE = "UPDATE claims SET studio = ?, resource = ?, family = ?, starts_at = ?, ends_at = ? WHERE id = ?"


class Claim(NamedTuple):
    studio: int
    resource: str
    family: int
    start: str
    end: str


@pytest.fixture
def connection(blank_sqlite, tmp_path):
    """Foreign keys are off, so a claim needs no slot."""
    with closing(sqlite3.connect(shutil.copy(blank_sqlite, tmp_path / "claims.db"))) as opened:
        yield opened


def hour(number):
    return utc_text(START + timedelta(hours=number))


def any_claim(chance):
    start = chance.randrange(24)
    end = hour(start + chance.choice([1, 1, 1, 2, 3, 8, 20]))
    if chance.random() < 0.1:
        end = utc_text(FOREVER)
    return Claim(chance.choice([1, 1, 1, 2]), chance.choice("aaab"), chance.randrange(3), hour(start), end)


def sells_twice(claims):
    return any(
        (one.studio, one.resource) == (other.studio, other.resource)
        and one.family != other.family
        and max(one.start, other.start) < min(one.end, other.end)
        for one, other in combinations(claims, 2)
    )


def is_refused(connection, statement, values):
    try:
        connection.execute(statement, values)
    except sqlite3.IntegrityError as error:
        if str(error) != "claims_never_overlap":
            raise
        return True
    return False


def test_the_guard_agrees_with_comparing_every_pair(connection):
    chance, outcomes = random.Random(6), Counter()
    for _ in range(400):
        kept = {}
        for new in range(40):
            statement, key, claim = ADD, new, any_claim(chance)
            if kept and chance.random() < 0.4:
                statement, key = CHANGE, chance.choice(list(kept))
                claim = chance.choice([claim, kept[key]._replace(family=claim.family)])
            refused = is_refused(connection, statement, (*claim, key))
            assert refused == sells_twice((kept | {key: claim}).values()), (kept, key, claim)
            outcomes[statement, refused] += 1
            if not refused:
                kept[key] = claim
            if chance.random() < 0.1:
                connection.execute("DELETE FROM claims WHERE id = ?", [gone := chance.choice(list(kept))])
                del kept[gone]
        connection.rollback()
    assert len(outcomes) == 4
    assert min(outcomes.values()) > 1000


def test_a_claim_costs_the_same_among_thousands_as_among_a_few(connection):
    def steps(others):
        hours = [*range(-others, 0), *range(10, others + 10)]
        connection.executemany(ADD, [(1, "a", n, hour(n), hour(n + 1), None) for n in hours])
        taken = []
        connection.set_progress_handler(lambda: taken.append(1), 1)
        assert not is_refused(connection, ADD, (1, "a", 1, hour(1), hour(2), 0))
        assert not is_refused(connection, CHANGE, (1, "a", 1, hour(2), hour(3), 0))
        assert is_refused(connection, ADD, (1, "a", 5, hour(5), utc_text(FOREVER), None))
        connection.set_progress_handler(None, 1)
        connection.rollback()
        return len(taken)

    few = steps(3)
    assert 0 < steps(2000) <= few
