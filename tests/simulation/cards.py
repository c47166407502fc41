"""People pay invoices, old ones too. Each charge has to be stored once, and to pay for something or be owed back."""

from collections import Counter

from storage.db import tables
from tests.simulation.audit import Broken
from tests.support.ledger import rows


class Cards:
    def __init__(self, run):
        self._run, self._under_way, self._charges = run, [], set()

    def act(self):
        """Perhaps someone opens an invoice, or a provider gets round to charging a card."""
        random, telegram = self._run.random, self._run.telegram
        self._under_way = [each for each in self._under_way if each[1].ok is not False and each[0].chat.has_bot]
        agreed = [each for each in self._under_way if each[1].ok]
        if agreed and random.random() < 0.08:
            self._under_way.remove(paying := random.choice(agreed))
            update = paying[0].be_charged(paying[1])
            self._charges.add(update["message"]["successful_payment"]["telegram_payment_charge_id"])
            return update
        users = (person.user for person in self._run.people if person.user.chat.has_bot)
        invoices = [(user, message) for user in users for message in user.chat.messages[-3:] if message.invoice]
        if not invoices or telegram.delaying or random.random() > 0.1:
            return None
        user, invoice = random.choice(invoices)
        self._under_way.append((user, user.check_out(invoice)))
        return telegram.updates.pending[telegram.updates.next_id - 1].update

    async def when_calm(self):
        payments = [payment for payment in await rows(self._run.db, tables.payments) if payment.charge]
        stored = Counter(payment.charge for payment in payments)
        if stored != Counter(self._charges):
            raise Broken("charges", f"{sorted(self._charges)} were made, and {stored} stored")
        for payment in payments:
            if payment.payer:
                raise Broken("charges", f"{payment} was never looked at")

    async def count_rows(self):
        for payment in await rows(self._run.db, tables.payments):
            self._run.counts[f"payments by {payment.method}{' spare' * payment.spare}"] += 1
        for entry in await rows(self._run.db, tables.ledger):
            if entry.booking:
                self._run.counts["credits taken" if entry.change < 0 else "credits returned"] += abs(entry.change)
