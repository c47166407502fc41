"""Runs seeds one after another: python -m tests.simulation --help"""

# ruff: noqa: T201

import argparse
import asyncio
import gc
import logging
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager

import asyncpg

from tests.simulation.run import simulate
from tests.support import postgres


@contextmanager
def empty_database(cluster):
    if cluster is None:
        with tempfile.TemporaryDirectory(prefix="slotkeeper-simulation-") as folder:
            yield f"sqlite:///{folder}/run.db"
    else:
        asyncio.run(_renew(cluster))
        yield cluster.url("run")


async def _renew(cluster):
    connection = await asyncpg.connect(cluster.url())
    await connection.execute("DROP DATABASE IF EXISTS run WITH (FORCE)")
    await connection.execute("CREATE DATABASE run")
    await connection.close()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation")
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--runs", type=int, default=1, help="how many seeds")
    parser.add_argument("--actions", type=int, default=1000, help="in each run")
    parser.add_argument("--postgresql", action="store_true", help="on a temporary server, instead of SQLite")
    parser.add_argument("--workers", type=int, default=0, help="so many take updates by webhook, with --postgresql")
    parser.add_argument("--story", action="store_true", help="print every action, mishap and Bot API call")
    parser.add_argument("--stop-at", metavar="CHECK", help="end at the first seed that fails this check")
    options = parser.parse_args()
    if options.workers > 1 and not options.postgresql:
        parser.error("several workers need --postgresql")
    logging.getLogger().addHandler(logging.NullHandler())
    gc.freeze()
    gc.set_threshold(50_000)
    total, failures, tell = Counter(), 0, print if options.story else lambda line: None
    with ExitStack() as stack:
        cluster = stack.enter_context(postgres.cluster()) if options.postgresql else None
        for seed in range(options.seed, options.seed + options.runs):
            with empty_database(cluster) as url:
                outcome = simulate(seed, url, options.actions, tell, options.workers)
            total += outcome.counts
            failures += bool(outcome.broken)
            verdict = f"BROKEN {outcome.broken}" if outcome.broken else "ok"
            print(f"seed {seed}: {outcome.counts['actions']} actions, digest {outcome.digest}, {verdict}", flush=True)
            if outcome.broken and outcome.broken.promise == options.stop_at:
                break
    print(", ".join(f"{name} {count}" for name, count in sorted(total.items())))
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
