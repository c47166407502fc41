"""Books a month with the same demand twice, with `snug` and without, and counts the hours that were sold."""

from datetime import UTC, date, datetime, timedelta
from random import Random
from statistics import mean

from core.schedule.availability import Availability, Search
from core.schedule.busy_times import BusyTimes
from core.studio.model import Studio
from core.times.spans import DAY, MINUTE, days, instant

FIRST = date(2027, 3, 1)
LENGTHS = (30, 45, 50, 70, 100)
PATIENCE = timedelta(hours=1)
"""How far from the hour that they wanted a client will still come."""
SEEDS = range(5)


def _salon(*, snug: bool) -> Studio:
    file = {
        "id": "salon",
        "name": "Salon",
        "timezone": "UTC",
        "hours": {"mon-sat": "09:00-19:00"},
        "rules": {"snug": snug},
        "resources": {key: {"name": key} for key in ("anna", "boris")},
        "services": {f"s{length}": {"name": str(length), "duration": length} for length in LENGTHS},
    }
    return Studio.model_validate(file | {"number": 1, "revision": ""})


def _hours_sold(studio: Studio, seed: int, clients_a_day: int, *, heed_order: bool) -> float:
    """Each client takes the start nearest to their wish. Those who `heed_order` look first at those listed first."""
    dice, busy, sold = Random(seed), BusyTimes(), timedelta()
    now = datetime.combine(FIRST - DAY, datetime.min.time(), UTC)
    for day in days(FIRST, FIRST + 29 * DAY):
        for _ in range(clients_a_day):
            service = studio.services[f"s{dice.choice(LENGTHS)}"]
            wanted = instant(day, 9 * 60, studio.zone) + dice.randrange(9 * 60) * MINUTE
            free = Availability(Search(studio, service, now), busy)
            last = free.loose(day) if heed_order else set()
            near = [
                (start in last, abs(start - wanted), start) for start in free.on(day) if abs(start - wanted) <= PATIENCE
            ]
            if near:
                start = min(near)[2]
                team = free.team_for(start)
                busy.add((key, *span) for key, span in studio.claims(service, team, service.visit(team, start)))
                sold += service.duration
    return sold / timedelta(hours=1)


def measure() -> list[str]:
    found = []
    for clients in (12, 20, 30):
        cases = ((False, False), (True, False), (True, True))
        plain, nearest, heeding = (
            mean(_hours_sold(_salon(snug=snug), seed, clients, heed_order=heed) for seed in SEEDS)
            for snug, heed in cases
        )
        found.append(
            f"{clients} clients a day: {plain:.0f} h without; with it {nearest:.0f} h ({nearest / plain - 1:+.1%}), "
            f"or {heeding:.0f} h ({heeding / plain - 1:+.1%}) if clients prefer the times listed first"
        )
    return found
