"""A short run of the simulation. docs/guarantees.md says how to make a long one, and how to replay a seed."""

from tests.simulation.plants import PLANTS, ROOT
from tests.simulation.run import simulate
from tests.support.world import on_both


@on_both
def test_random_people_and_failures_break_no_promise(database_url):
    workers = 0 if database_url.startswith("sqlite") else 2
    outcome = simulate(seed=2, database_url=database_url, actions=200, workers=workers)
    assert outcome.broken is None
    for kind in ("booking.confirmed", "deaths", "checked decisions", "checked cards", "checked mentions"):
        assert outcome.counts[kind] > 0, f"the run was too tame to prove anything of {kind}"


def test_a_seed_replays_exactly(tmp_path):
    first, again = (simulate(2, f"sqlite:///{tmp_path / name}", actions=60) for name in ("first.db", "again.db"))
    assert first.digest == again.digest


def test_every_planted_fault_still_fits_the_source():
    edits = [edit for plant in PLANTS for edit in plant.edits]
    assert [(name, text) for name, text, _ in edits if text not in (ROOT / name).read_text()] == []
