"""The checks that records are joined only on good grounds, and that an opt-out holds. Also counts what was reached."""

from collections import defaultdict
from itertools import chain

from sqlalchemy import select

from bot.chat.taps import read_tap
from bot.chat.taps.clients import Merge, OptOut
from bot.i18n import Html
from storage.db import tables
from tests.simulation.audit import Broken
from tests.simulation.purposes import says
from tests.support.ledger import rows

_COUNTED = (
    *("own-new", "own-moved", "own-cancelled", "own-morning", "note-added", "same-phone", "entered-told"),
    *("series-ends", "recall", "opted-out", "class-written", "new-teacher"),
)


class Regulars:
    def __init__(self, run):
        self._run, self._last_event = run, 0
        self._shared, self._mergers = defaultdict(set), set()
        """The phones that each account has shared as its own, and those who have tapped Merge."""
        self._phones, self._opted_out, self._unasked = {}, set(), []

    def note_update(self, update):
        message, query = update.get("message", {}), update.get("callback_query")
        if (contact := message.get("contact")) and contact.get("user_id") == message["from"]["id"]:
            self._shared[contact["user_id"]].add(f"+{contact['phone_number'].lstrip('+')}")
        if query and isinstance(read_tap(query["data"]), Merge):
            self._mergers.add(query["from"]["id"])

    def note_call(self, call):
        method, counts = call.method, self._run.counts
        text = Html(getattr(method, "text", None) or "").plain()
        if call.error or not text or not hasattr(method, "chat_id"):
            return
        counts.update(f"said {key}" for key in _COUNTED if says(text, key))
        if any(line.startswith("✓") and " → " in line for line in text.splitlines()):
            counts["near times picked"] += 1
        for button in chain(*getattr(method.reply_markup, "inline_keyboard", ())):
            if isinstance(tap := read_tap(button.callback_data or ""), OptOut) and tap.out:
                self._unasked.append((tap.studio, method.chat_id))

    async def after_each_action(self):
        clients = await self._clients()
        for each in clients:  # a merged record keeps its client's other phone
            if each.phone:
                self._phones[each.merged_into or each.id, each.id] = each.phone
        await self._check_joins()
        self._opted_out &= {(each.studio, each.person) for each in clients if each.opted_out}
        for reader in self._unasked:
            if reader in self._opted_out:
                raise Broken("opt-outs", f"{reader[1]} has opted out, and was written to unasked")
            self._run.audit.checked["unasked messages"] += 1
        self._unasked = []

    async def when_calm(self):
        """From here on, no message that was written before an opt-out is still on its way."""
        await self.after_each_action()
        self._opted_out = {(each.studio, each.person) for each in await self._clients() if each.opted_out}

    async def _check_joins(self):
        """At once, since an erasure takes a person out of their events."""
        new = select(tables.events).where(tables.events.c.id > self._last_event).order_by(tables.events.c.id)
        events = (await self._run.db.execute(new)).all()
        linked = {(event.actor, event.at) for event in events if event.type == "booking.attached"}
        for event in events:
            self._last_event = event.id
            if event.type == "client.merged":
                self._run.audit.checked[f"joins by {self._ground(event, linked)}"] += 1

    async def count_rows(self):
        counts = self._run.counts
        for booking in await rows(self._run.db, tables.bookings):
            if booking.leader and booking.replaces:
                counts[f"followers moved by {booking.origin}"] += 1
            elif booking.leader:
                counts[f"followers from {booking.origin} {booking.status}"] += 1
        counts["weekly time off"] += sum(bool(off.weekly) for off in await rows(self._run.db, tables.time_off))

    def _ground(self, event, linked):
        if (event.actor, event.at) in linked:
            return "link"
        if event.actor in self._mergers:
            return "the desk"
        shared = self._shared[event.actor]
        phones = {phone for (record, _), phone in self._phones.items() if record == event.data["merged"]}
        if phones & shared or (shared and not phones):  # a record that came and went within one action
            return "own contact"
        raise Broken("records", f"{event.actor} has shared {shared or 'no phone'}, and got the record with {phones}")

    async def _clients(self):
        columns = tables.clients.c["id", "studio", "person", "phone", "opted_out", "merged_into"]
        return (await self._run.db.execute(select(*columns))).all()
