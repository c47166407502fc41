"""One run: people act, things go wrong and time passes, all drawn from one seed."""

import asyncio
import hashlib
import logging
import math
import pickle
import re
from collections import Counter, defaultdict, deque
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain
from random import Random
from unittest.mock import patch

import aiosqlite

from bot import offload
from bot.chat.taps.clients import Erase, Forget, Merge
from bot.chat.taps.review import PickClient
from bot.chat.taps.schedule import Block, HandOver, Stranded
from bot.fake_telegram import Telegram
from bot.telegram.session import build_bot
from storage import pacing
from storage.db import tables, worker_locks
from storage.db.database import Database
from storage.db.schema import open_database
from tests.simulation import cast
from tests.simulation.acts import Acts
from tests.simulation.audit import Audit, Broken
from tests.simulation.cards import Cards
from tests.simulation.deliveries import Deliveries
from tests.simulation.landings import Landings
from tests.simulation.mishaps import MISHAPS
from tests.simulation.outside import Outside
from tests.simulation.process import Process
from tests.simulation.regulars import Regulars
from tests.simulation.turnstile import StillLoop, Turnstile
from tests.support.ledger import rows
from tests.support.workers import PUBLIC_URL
from tests.support.world import START, MovedClock

CALM_EVERY = 50
"""Actions between two full audits."""
ENDLESS = 5000
"""Steps, after which a bot that is still busy is taken to be going round in circles."""

_PAUSES = {timedelta(seconds=11): 4, timedelta(minutes=7): 4, timedelta(hours=2): 3, timedelta(hours=19): 2}
_CODES = re.compile(r"[0-9a-f]{20,}|127\.0\.0\.1:\d+|ch-\d+|OM:\d+:\w+:\d+")
"""What differs from run to run: links' codes, the port, charge ids and an import's stamps."""


@dataclass(frozen=True)
class Outcome:
    broken: Broken | None
    digest: str
    """Of everything that was done and sent, in order. The same seed gives the same one."""
    counts: Counter


def simulate(seed, database_url, actions, tell=lambda line: None, workers=0):
    """Run on an empty database, with so many webhook `workers` or else a poller. `tell` gets each line of the story."""
    with (
        patch.object(aiosqlite.Connection, "_execute", _without_a_thread),
        patch.object(offload, "_run", _without_a_process),
        patch.object(pacing, "_STEP", math.inf),  # its pauses follow the machine's speed
        patch.object(worker_locks, "PATIENCE_SECONDS", math.inf),
        patch.object(worker_locks, "_RETRY_SECONDS", 0),  # each try is a step
        asyncio.Runner(loop_factory=StillLoop) as runner,
    ):
        return runner.run(Run(seed, tell).play(database_url, actions, workers))


async def _without_a_thread(_connection, work, *args, **kwargs):
    """Nothing else runs during a step, so the trip to aiosqlite's thread would only take time."""
    return work(*args, **kwargs)


async def _without_a_process(call, _seconds, _megabytes):
    """A worker process would answer at a moment that no seed decides."""
    function, *arguments = pickle.loads(pickle.dumps(call))
    try:
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        return pickle.dumps((None, error))


class _Post(Telegram):
    """Keeps back an update when asked to, so that later ones overtake it."""

    delaying = False

    def push(self, update):
        return update if self.delaying else super().push(update)


class Run:
    def __init__(self, seed, tell):
        self.random, self._tell = Random(seed), tell
        self.errand_share = 0.6 if seed % 3 else 0
        """How often someone sets out on an errand. These crowd out the rest, so every third seed has none."""
        self.counts, self._digest = Counter(), hashlib.sha256()
        self.recent, self.delayed = deque(maxlen=20), []
        self.buttons = defaultdict(list)
        """Every (message, data) that each chat has shown."""
        self._retry_at = START
        """Until when Telegram has told the bot to wait."""

    async def play(self, database_url, actions, workers):
        self._loop, self._turnstile = asyncio.get_running_loop(), Turnstile(self.random)
        began = START + timedelta(days=self.random.choice([0, 65, 280]))  # the last two run into a change of clocks
        self.clock = MovedClock(began)
        self.telegram = _Post(now=self.clock.now)
        self.telegram.older_server = self.random.random() < 0.5
        if workers:
            self.telegram.webhook = Deliveries(self.telegram.updates, self.random)
        async with open_database(database_url) as self.db, self.telegram, AsyncExitStack() as stack:
            self.outside = await stack.enter_async_context(Outside(self))
            self.places, self.people = await cast.gather(self.db, self.telegram, self.random, began, self.outside.url)
            self.audit, broken = Audit(self), None
            self.landings, self.regulars, self.cards = Landings(self), Regulars(self), Cards(self)
            self.processes = [await self._process(stack, database_url, workers) for _ in range(workers or 1)]
            logging.getLogger().addHandler(self.audit)
            try:
                await self._live(actions)
            except Broken as error:
                broken = error
            finally:
                logging.getLogger().removeHandler(self.audit)
                for process in self.processes:
                    await process.kill()
                self._loop.still = False
            await self.regulars.count_rows()
            await self.cards.count_rows()
            self.counts.update(event.type for event in await rows(self.db, tables.events))
            self.counts.update(f"from {booking.origin}" for booking in await rows(self.db, tables.bookings))
        self.counts.update({f"checked {what}": count for what, count in self.audit.checked.items()})
        self.counts.update(steps=self._turnstile.steps, days=(self.clock.now() - began).days)
        return Outcome(broken, self._digest.hexdigest()[:16], self.counts)

    async def _process(self, stack, database_url, by_webhook):
        db = Database(database_url)
        stack.push_async_callback(db.close)
        bot = await stack.enter_async_context(build_bot(self.telegram.token, self.telegram.url))
        public_url = PUBLIC_URL if by_webhook else None
        return Process(db, bot, self.telegram, self.clock, self._turnstile, self._note_call, public_url)

    async def restart(self, processes, downtime=timedelta()):
        for process in processes:
            await process.kill()
        self.audit.note_death()
        await self.landings.note_death()
        self.counts["deaths"] += 1
        self.clock.moment += downtime
        self.audit.note_time()
        for process in processes:
            process.start()
            process.beat()

    async def wait(self, time):
        """Someone lets the bot catch up, and perhaps some time pass, before they act."""
        delaying, self.telegram.delaying = self.telegram.delaying, False
        if time:
            self._note(f"wait {time}")
            self._pass(time)
        await self._work()
        self.telegram.delaying = delaying

    def hears(self, update):
        """Whether an update that has just been made will reach the bot."""
        return "update_id" not in update or update["update_id"] in self.telegram.updates.pending

    def deliver(self, update):
        """Deliver an update out of its turn: late, or once more."""
        self.landings.note_update(self.telegram.push(update), again=True)

    async def _live(self, actions):
        for process in self.processes:
            process.start()
        await self._calm()
        acts = Acts(self)
        for number in range(1, actions + 1):
            if self.random.random() < 0.1:
                mishap = self.random.choices(list(MISHAPS), list(MISHAPS.values()))[0]
                self._note(f"! {mishap.__name__}: {await mishap(self)}")
                self.counts[mishap.__name__] += 1
            await self._act(number, acts)
            if self.random.random() < (0.55 if acts.rest() else 0.02):
                self._pass(self.random.choices(list(_PAUSES), list(_PAUSES.values()))[0])
                await self._work(self.random.randrange(30) if self.random.random() < 0.3 else None)
            await self.audit.after_each_action()
            await self.regulars.after_each_action()
            await self.outside.after_each_action()
            if number % CALM_EVERY == 0 or number == actions:
                await self._calm()

    async def _act(self, number, acts):
        fate = self.random.choices(["plain", "race", "double", "late", "echo", "death"], [74, 12, 4, 3, 4, 3])[0]
        self.processes[0].acknowledges_at_once = fate in ("race", "death")
        if fate == "echo":
            await self._work()
        self.telegram.delaying = fate == "late"
        update = self.cards.act() or await acts.next()
        self.telegram.delaying = False
        self.counts["actions"] += 1
        self._note(f"{number} {self.clock.now():%a %d %b %H:%M:%S} {fate}: {_describe(update)}")
        self.audit.note_update(update)
        self.landings.note_update(update)
        self.regulars.note_update(update)
        query = update.get("callback_query")
        if query["data"].startswith(_MAY_END_RIGHTS) if query else _is_typed_by_staff(update, self.people):
            await self.audit.look_at_the_staff()
        heard, failed_downloads = self.hears(update), self.audit.failed_downloads
        if fate == "late":
            self.delayed += [update] if heard and "update_id" not in update else []
            return
        if heard:
            self.recent.append(update)
        if fate == "double" and query:
            self.audit.note_update(self.telegram.push({"callback_query": query | {"id": self.telegram.new_query_id()}}))
        if self.delayed and self.random.random() < 0.3:
            self.deliver(self.delayed.pop(self.random.randrange(len(self.delayed))))
        await self._work(self.random.randrange(25) if fate in ("race", "death") else None)
        if "media_group_id" in update.get("message", ()) and fate not in ("race", "death"):
            self._pass(timedelta(seconds=2))  # nothing but a pause ends an album
            await self._work()
        if fate == "death":
            await self.restart([self.random.choice(self.processes)])
            await self._work()
        elif fate == "echo" and heard and failed_downloads == self.audit.failed_downloads:  # or nothing was done yet
            await self._echo(update)

    async def _echo(self, update):
        """Deliver again an update that has just been dealt with."""
        self.telegram.heal()
        before = await self.audit.count_events()
        self.telegram.push(update)
        await self._work()
        if await self.audit.count_events() != before:
            raise Broken("repeats", f"{_describe(update)} took effect again")
        self.audit.checked["repeats"] += 1

    def _pass(self, time):
        self.clock.moment += time
        self.audit.note_time()
        for process in self.processes:
            process.beat(chores=time >= timedelta(minutes=5))

    async def _work(self, steps=None):
        """Let the bot take so many steps, or else all that it has to."""
        for _ in range(ENDLESS if steps is None else steps):
            if self.random.random() < 0.01:
                self._loop.elapsed += 2.5  # that step was slow, and whoever waits for it with a timeout goes on
            busy = await self._turnstile.turn()
            if stopped := [process for process in self.processes if process.has_stopped()]:
                await self.restart(stopped, timedelta(seconds=5))
            elif not busy:
                await self.landings.at_rest()
                return
        if steps is None:
            raise Broken("stuck", f"still busy after {ENDLESS} steps")

    async def _calm(self):
        """End the failures, wait out every lease and pause, and audit."""
        self._note("calm")
        self.telegram.heal()
        self.outside.heal()
        for process in self.processes:
            process.db_failures, process.acknowledges_at_once = [], True
        while self.delayed:
            self.deliver(self.delayed.pop())
        await self._work()
        self._pass(max(self._retry_at - self.clock.now(), timedelta()) + timedelta(seconds=61))
        await self._work()
        await self.audit.when_calm()
        await self.landings.when_calm()
        await self.regulars.when_calm()
        await self.cards.when_calm()
        await self.outside.when_calm()
        if self.random.random() < 0.1:
            self.telegram.updates.next_id = 1  # as after an idle week

    def _note_call(self, call):
        self.audit.note_call(call)
        self.landings.note_call(call)
        self.regulars.note_call(call)
        self.outside.note_call(call)
        if wait := re.search(r"Retry in (\d+) seconds", call.error or ""):
            self._retry_at = max(self._retry_at, self.clock.now() + timedelta(seconds=int(wait[1])))
        method = call.method
        chat, text = getattr(method, "chat_id", ""), getattr(method, "text", None) or getattr(method, "caption", "")
        buttons = list(chain(*getattr(getattr(method, "reply_markup", None), "inline_keyboard", ())))
        place = f"{chat}/{method.message_id}" if hasattr(method, "message_id") else chat
        labels = " ".join(f"[{button.text}|{button.callback_data}]" for button in buttons)
        error = (call.error or "").partition(" - ")[0 if "Network" in (call.error or "") else 2] or call.error
        self._note(f"    {method.__api_method__} {place} {text or ''!r} {labels}{f' FAILED {error}' if error else ''}")
        if buttons and not call.error:
            shown = self.telegram.chat(chat)
            message = shown.find(getattr(method, "message_id", shown.last_id))
            self.buttons[chat] += [(message, button.callback_data) for button in buttons if button.callback_data]

    def _note(self, line):
        line = _CODES.sub("…", line)
        self._digest.update(line.encode())
        self._tell(line)


_MAY_END_RIGHTS = (*(tap.__prefix__ for tap in (Forget, Erase, Merge, PickClient, HandOver, Block, Stranded)), "O")
"""Erasure, a visit that goes to another client or teacher, and the owner's buttons."""


def _is_typed_by_staff(update, people):
    """Which may give a booking to another client."""
    message = update.get("message") or update.get("edited_message") or {}
    typist = next((person for person in people if person.user.id == message.get("from", {}).get("id")), None)
    return typist and typist.role != "visitor" and not message.get("text", "").startswith("/")


def _describe(update):
    if query := update.get("callback_query"):
        message = query["message"]
        return f"{query['from']['id']} taps {query['data']} on {message['chat']['id']}/{message['message_id']}"
    if checkout := update.get("pre_checkout_query"):
        return f"{checkout['from']['id']} checks out {checkout['invoice_payload']}"
    if paid := update.get("message", {}).get("successful_payment"):
        return f"{update['message']['from']['id']} is charged for {paid['invoice_payload']}"
    if message := update.get("message") or update.get("edited_message"):
        content = message.get("text") or next(
            key for key in ("contact", "photo", "document", "voice", "sticker", "rich_message") if key in message
        )
        verb, place = "sends" if "message" in update else "edits", f"{message['chat']['id']}/{message['message_id']}"
        quoted = f" in reply to {message['reply_to_message']['message_id']}" if "reply_to_message" in message else ""
        return f"{message['from']['id']} {verb} {content[:60]!r} as {place}{quoted}"
    return f"{update['my_chat_member']['from']['id']} unblocks the bot"
