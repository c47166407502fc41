"""Shows that the simulation can fail: python -m tests.simulation.plants [WORD]

Each fault is planted in a temporary copy of the source, and has to be caught by the check that is meant for it.
"""

# ruff: noqa: T201

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
SEEDS = 10


class Plant:
    def __init__(self, promise, fault, *edits):
        """Each edit is (file, text, its replacement)."""
        self.promise, self.fault, self.edits = promise, fault, edits

    def apply(self, root):
        for name, old, new in self.edits:
            source = (root / name).read_text()
            if old not in source:
                raise SystemExit(f"{name} no longer has {old!r}: bring the plant up to date")
            (root / name).write_text(source.replace(old, new))


PLANTS = [
    Plant(
        "books",
        "claims reach into a neighbour's time, and the database does not object",
        ("storage/db/migrations/versions/0006_linear_writes.py", "RAISE(ABORT, 'claims_never_overlap')", "1"),
        (
            "storage/bookings/holds.py",
            '"starts_at": start, "ends_at": end}',
            '"starts_at": start, "ends_at": end if new.is_unit else end + (end - start)}',
        ),
    ),
    Plant(
        "books",
        "an ended booking keeps its seats",
        ("storage/transaction.py", '"count": booking.seats}', '"count": 0}'),
    ),
    Plant(
        "books",
        "the followers of a series stay pending when their leader is decided",
        ("storage/actions/action.py", "await series.follow(tx, change)", "pass"),
    ),
    Plant(
        "books",
        "a credit that a booking gives up does not go back on its pass",
        ("storage/money/passes.py", "gained.items() if change}", "gained.items() if change < 0}"),
    ),
    Plant(
        "books",
        "a credit is taken from a pass that has none, and the database does not object",
        ("core/money/passes.py", "self.remaining > 0 and ", ""),
        ("core/money/passes.py", " and taken[p.id] < p.remaining", ""),
        ("storage/money/passes.py", "passes.c.remaining + change >= 0", "passes.c.id > 0"),
        ("storage/db/migrations/versions/0011_money.py", '"remaining >= 0"', '"1 = 1"'),
    ),
    Plant(
        "books",
        "two bookings get the same credit",
        ("storage/transaction.py", "await passes.book(self,", "before.requested_at and await passes.book(self,"),
    ),
    Plant(
        "charges",
        "a second charge for one invoice is dropped as a repeat",
        ("storage/money/payments.py", "charge=charge.id,", "charge=charge.payload,"),
        ("storage/money/payments.py", "payments.c.charge == charge.id", "payments.c.charge == charge.payload"),
    ),
    Plant(
        "books",
        "money that pays for nothing is not owed back",
        ("storage/money/spares.py", "payment.owed_back()", "payment.settled(None, None)"),
        ("storage/db/migrations/versions/0011_money.py", '"NOT spare OR paid_at', '"1 = 1 OR paid_at'),
    ),
    Plant(
        "records",
        "a typed number joins records",
        ("storage/actions/hold.py", "if phone and is_shared else", "if phone else"),
    ),
    Plant(
        "opt-outs",
        "news goes to those who have opted out",
        ("storage/clients/outreach.py", "    ~clients.c.opted_out,\n", ""),
    ),
    Plant(
        "decisions",
        "an expiry is not announced",
        ("core/bookings/steps.py", "_PENDING, Status.EXPIRED, _DESK, _NEWS)", "_PENDING, Status.EXPIRED, _DESK)"),
    ),
    Plant(
        "decisions",
        "a notice is dropped when Telegram is down",
        (
            "bot/telegram/courier.py",
            "self._postpone(notice, backoff(notice.attempts))",
            "outbox.remove(self._db, notice)",
        ),
    ),
    Plant(
        "decisions",
        "a client's notice is forgotten before it is sent",
        (
            "bot/telegram/sender.py",
            "await self._courier.deliver(notice)",
            "notice.for_staff or await outbox.remove(self._db, notice); await self._courier.deliver(notice)",
        ),
    ),
    Plant(
        "decisions",
        "nobody is told to phone a client who has blocked the bot",
        ("bot/telegram/courier.py", "await chats.ask_to_phone(self._call(notice), notice.booking)", "pass"),
    ),
    Plant(
        "cards",
        "a deadline does not redraw the card",
        ("core/bookings/lifecycle.py", "if after.requested_at:", "if after.requested_at and by != SYSTEM:"),
    ),
    Plant(
        "cards",
        "cards do not catch up when the bot returns to the group",
        ("storage/studio/staff_chats.py", "cards.c.version != bookings.c.version", "cards.c.version < 0"),
    ),
    Plant(
        "privacy",
        "a client's button works for anyone",
        ("storage/views/viewer.py", "self.require(right, booking)", "pass"),
    ),
    Plant(
        "privacy",
        "a specialist sees colleagues' clients",
        ("core/access.py", "return member.resource in booking.resources", "return True"),
    ),
    Plant(
        "links",
        "a link is shown before its booking is confirmed",
        ("core/bookings/meetings.py", " or booking.status not in (Status.CONFIRMED, Status.COMPLETED)", ""),
    ),
    Plant(
        "calendars",
        "outside busy times are sold",
        ("storage/schedule/busy_times.py", "if not search.over_outside:", "if False:"),
    ),
    Plant(
        "calendars",
        "an event that is deleted stays busy",
        ("storage/schedule/outside_times.py", "in_batches(gone, tx)", "in_batches([], tx)"),
    ),
    Plant(
        "repeats",
        "idempotency keys are not kept",
        ("storage/actions/action.py", "if not (key and call.key):", "if True:"),
    ),
    Plant(
        "taps",
        "a tap whose answer fails once is left spinning",
        ("bot/telegram/replies.py", "ATTEMPTS = 3", "ATTEMPTS = 1"),
    ),
    Plant(
        "landings",
        "an update is acknowledged although the database was away",
        ("bot/telegram/inbox.py", "await self._clock.sleep(backoff(failures, 4))", "return []"),
    ),
    Plant(
        "landings",
        "a reply goes to the latest prompt instead of the quoted one",
        (
            "bot/chat/chain.py",
            "prompt = await prompts.on(turn.db, turn.chat, said.quoted.message)",
            "prompt = turn.prompt or await prompts.on(turn.db, turn.chat, said.quoted.message)",
        ),
    ),
    Plant(
        "landings",
        "a question stays open for ever",
        ("bot/chat/chain.py", " and turn.now - turn.prompt.asked_at < ANSWER_WITHIN", ""),
    ),
    Plant(
        "landings",
        "only the first page of an album is kept",
        ("bot/chat/payments/receipts.py", "for file in remark.files)", "for file in remark.files[:1])"),
    ),
    Plant(
        "malformed",
        "people's text is sent as HTML",
        ("bot/i18n.py", "Html(html.escape(text, quote=False))", "Html(text)"),
    ),
    Plant(
        "errors",
        "a refusal escapes as a crash",
        ("bot/chat/conversation.py", "except Refusal as refusal:", "except KeyError as refusal:"),
    ),
    Plant(
        "stuck",
        "a dead sender's lease never runs out",
        ("storage/chat/outbox.py", "LEASE = timedelta(seconds=10)", "LEASE = timedelta(days=999)"),
    ),
]


def is_caught(plant):
    with tempfile.TemporaryDirectory(prefix="slotkeeper-plant-") as folder:
        for package in ("bot", "core", "storage", "locales", "tests"):
            shutil.copytree(ROOT / package, Path(folder, package))
        plant.apply(Path(folder))
        command = [sys.executable, "-m", "tests.simulation", f"--runs={SEEDS}", f"--stop-at={plant.promise}"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    found = re.search(rf"^(seed \d+: \d+ actions).*BROKEN {plant.promise}:", done.stdout, re.MULTILINE)
    print(f"{plant.promise}: {plant.fault}: {f'caught at {found[1]}' if found else 'MISSED'}{done.stderr}", flush=True)
    return bool(found)


if __name__ == "__main__":
    wanted = [plant for plant in PLANTS if " ".join(sys.argv[1:]) in f"{plant.promise}: {plant.fault}"]
    sys.exit(sum(map(is_caught, wanted)) < len(wanted) or not wanted)
