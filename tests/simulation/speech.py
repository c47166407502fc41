"""What people type and send. Each message has a purpose, and a mark by which it can be traced."""

from datetime import timedelta
from itertools import count, product
from string import ascii_lowercase

from tests.simulation.cast import DEPOSIT
from tests.simulation.purposes import ANY, asked_for, booking_in, destination

A_WHILE = timedelta(hours=1)
"""After this, nobody expects the bot to remember what it asked."""
_BILLS = ("💳", "🧾")


class Speech:
    """Each method sends one message or album and returns its first update, or None if there is no occasion."""

    def __init__(self, run):
        self._run, self._random, self._landings = run, run.random, run.landings
        self._words = ("Zq" + "".join(letters) for letters in product(ascii_lowercase, repeat=4))
        self._phones = (f"+442079461{number % 1000:03}" for number in count())
        self._typed_phone = {}

    def answer_latest(self, person, chat):
        """Answer what was just asked. Hours later, people mostly have something else on their mind."""
        if not (left := self.left_open(chat)):
            return None
        prompt, is_stale = left
        if is_stale and chat.private and self._random.random() < 0.8:
            return self.stray(person, chat, None)
        if self._random.random() < 0.25 and (older := self.answer_older(person, chat, chat.messages[-30:])):
            return older
        must_quote = is_stale or not chat.private or prompt.text.startswith("💬")
        return self._answer(person, chat, prompt, quote=must_quote or self._random.random() < 0.3)

    def left_open(self, chat):
        """The prompt that has come since anyone last acted in a chat, and whether that was a while ago."""
        prompt, shown_at = self._landings.unanswered.get(chat.id, (None, None))
        if prompt and chat.find(prompt.id) and asked_for(prompt.text):
            return prompt, self._run.clock.now() - shown_at >= A_WHILE
        return None

    def answer_older(self, person, chat, shown):
        """Reply to any of today's prompts, whatever else is open."""
        today = self._run.clock.now() - timedelta(days=1)
        prompts = [
            m for m in shown if m.from_bot and m.date > today and asked_for(m.text) and "keyboard" not in m.markup
        ]
        return prompts and self._answer(person, chat, self._random.choice(prompts), quote=True)

    def stray(self, person, chat, _shown):
        """Write unasked, which can only be for the studio. Some of these lines could pass for a name or a reason."""
        asked_at = self._landings.asked_at.get(chat.id)
        if not chat.private or (asked_at and self._run.clock.now() - asked_at < A_WHILE):
            return None
        if person.role != "visitor" or self._random.random() < 0.6:
            return self.traced(person.user.say(f"Parking {next(self._words)}"), ("studio", ANY))
        return self._talk(person, chat, None, ("studio", ANY))

    def correct_phone(self, person, chat):
        """Edit the phone that they have only just typed."""
        typed, at = self._typed_phone.pop(chat.id, (None, None))
        if not typed or self._run.clock.now() - at >= A_WHILE or not chat.find(typed["message"]["message_id"]):
            return None
        return self.traced(person.user.edit(typed, next(self._phones)), ("phone", person.user.id))

    def send_file(self, person, chat, shown):
        """A visitor's receipt, or a contract on a card. Any other file is sent just to see what happens."""
        if person.role == "visitor":
            if shown[-1].text.startswith(_BILLS) and self._random.random() < 0.85:
                return self._pages(person, chat, None, ("receipt", person.user.id))
            return person.user.send_photo(f"used before {self._random.randrange(5)}".encode())  # so it has no mark
        if cards := [message for message in shown if "\n📄" in message.text and booking_in(message) != ANY]:
            return self._pages(person, chat, cards[-1], ("contract", booking_in(cards[-1])))
        return self.traced(person.user.send_document("scan.pdf", b"scan", "application/pdf", "", chat, shown[-1]))

    def traced(self, update, meant=None):
        updates = update if isinstance(update, list) else [update]
        if self._run.hears(updates[0]):
            self._landings.expect(updates, meant)
        return updates[0]

    def _answer(self, person, chat, prompt, quote):
        user, kind, meant = person.user, asked_for(prompt.text), destination(self._run, person, prompt)
        quoted = prompt if quote else None
        if kind == "signed":
            return self._pages(person, chat, quoted, meant)
        if kind in ("studio", "client"):
            return self._talk(person, chat, quoted, meant)
        if kind == "phone":
            if self._random.random() < 0.5:
                return self.traced(user.share_contact(person.phone[1:], own=self._random.random() < 0.95))
            update = user.say(next(self._phones)[: self._random.choice([None, None, -2])], chat, quoted)
            self._typed_phone[chat.id] = update, self._run.clock.now()
            return self.traced(update, meant)
        text = f"{next(self._words)} {user.last_name or 'Walker'}"
        if kind in ("walk-in", "buyer", "seat", "guest"):
            text += self._random.choice(["", f" +44 20 7946 099{self._random.randrange(10)}"])
        elif kind != "name":
            text = f"A few words from {text} <3"
        return self.traced(user.say(text, chat, quoted), meant)

    def _talk(self, person, chat, quoted, meant):
        """From a visitor who has had a bill, a photo would fairly be taken for the receipt."""
        user, word, roll = person.user, next(self._words), self._random.random()
        if roll < 0.2:
            return self.traced(user.send_voice(word.encode(), chat, quoted), meant)
        has_had_a_bill = any(text.startswith((*_BILLS, "📄")) or DEPOSIT["pay_to"] in text for text in chat.shown)
        if roll < 0.4 and not (meant[0] == "studio" and has_had_a_bill):
            return self._pages(person, chat, quoted, meant)
        return self.traced(user.say(f"Is {word} there, asks {user.last_name or 'Walker'} <3", chat, quoted), meant)

    def _pages(self, person, chat, quoted, meant):
        pages = [next(self._words).encode() for _ in range(self._random.choice([1, 1, 2, 3]))]
        if self._run.telegram.delaying or len(pages) == 1:
            return self.traced(person.user.send_photo(pages[0], "", chat, quoted), meant)
        kind = self._random.choice(["photo", "document"])
        return self.traced(person.user.send_album(pages, "", chat, quoted, kind), meant)
