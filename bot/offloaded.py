"""The process that `bot.offload` starts: it limits itself, reads one call from stdin, and answers on stdout."""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress
from math import ceil


def main(parts: int, seconds: float, megabytes: int) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):  # sent to the bot's whole group, they would pass for a limit
        signal.signal(number, signal.SIG_IGN)
    _limit(seconds, megabytes)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        function, *arguments = (pickle.load(sys.stdin.buffer) for _ in range(parts))
        threading.Thread(target=_end_with_parent, daemon=True).start()
        answer = pickle.dumps((function(*arguments), None))
    except MemoryError:
        os._exit(1)
    except Exception as error:
        error.add_note("".join(traceback.format_tb(error.__traceback__)))  # which pickling would lose
        answer = pickle.dumps((None, error))
    answers.write(answer)
    answers.flush()
    os._exit(0)


def _limit(seconds: float, megabytes: int) -> None:
    """Windows has none of these, and macOS refuses or ignores the one on memory. The parent keeps the time anyway."""
    if sys.platform != "win32":
        import resource

        os.nice(5)
        limits = {
            resource.RLIMIT_DATA: megabytes * 2**20,
            resource.RLIMIT_CPU: ceil(seconds),  # for an orphan that is stuck where no other thread gets to run
            resource.RLIMIT_CORE: 0,
        }
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, limit))


def _end_with_parent() -> None:
    """Stdin closes when the parent ends, however that happens."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]))
