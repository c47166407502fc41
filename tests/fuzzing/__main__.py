"""Fuzzes the parsers for longer than the tests do, and times them: python -m tests.fuzzing --help"""

# ruff: noqa: T201

import argparse
import gc
import signal
import sys
import traceback
from dataclasses import replace

from tests.fuzzing.parsers import PARSERS
from tests.fuzzing.trial import try_out


class Stuck(BaseException):
    """Not an `Exception`, so that no parser takes it for a bad input."""


def _interrupt(*_):
    raise Stuck


def watched(parser):
    """The parser, stopped where it has taken a second more than its bound, so that the run goes on."""

    def read(given, scene):
        signal.signal(signal.SIGVTALRM, _interrupt)
        signal.setitimer(signal.ITIMER_VIRTUAL, parser.seconds + 1)
        try:
            return parser.read(given, scene)
        except Stuck:
            raise TimeoutError("stopped") from None
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    return replace(parser, read=read)


def brief(given):
    return repr(given) if len(given) <= 120 else f"{given[:70]!r} … {given[-30:]!r} ({len(given)} long)"


def report(faults):
    """The shortest input for each line that raised."""
    by_line = {}
    for given, scene, fault in sorted(faults, key=lambda each: len(each[0])):
        frame = traceback.extract_tb(fault.__traceback__)[-1]
        by_line.setdefault(f"{frame.filename}:{frame.lineno}", (given, scene, fault))
    for line, (given, scene, fault) in by_line.items():
        print(f"  FAULT {repr(fault)[:200]} at {line}\n    for {brief(given)} on {scene.now}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzzing")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--inputs", type=int, default=2000, help="for each parser")
    parser.add_argument("--only", nargs="+", choices=PARSERS, default=PARSERS, metavar="PARSER", help="by name")
    options = parser.parse_args()
    gc.freeze()
    failed = False
    for name in options.only:
        outcome, bound = try_out(watched(PARSERS[name]), options.seed, options.inputs), PARSERS[name].seconds
        seconds, slowest = outcome.slowest
        counts = f"{outcome.read} read, {outcome.refused} refused, {len(outcome.faults)} faults"
        verdict = "TOO SLOW" if seconds > bound else "slowest"
        print(
            f"{name}: {counts}; {verdict} {seconds * 1000:.0f} ms of {bound * 1000:.0f}: {brief(slowest)}", flush=True
        )
        report(outcome.faults)
        failed = failed or seconds > bound or bool(outcome.faults)
    return failed


if __name__ == "__main__":
    sys.exit(main())
