"""What people do: tap what they see, answer what they are asked, and now and then what they should not."""

import re
from collections import Counter
from datetime import timedelta
from itertools import chain

from storage.chat import prompts
from tests.simulation.cast import CITIES
from tests.simulation.errands import Errands
from tests.simulation.speech import Speech
from tests.support.world import FILLER

_EAGERNESS = {"visitor": 6, "owner": 3, "admin": 5, "specialist": 2, "agent": 2, "newcomer": 1}
_VISITORS_SAY = ["/my"] * 12 + ["/start", "/language", "/forget", "/help", "/today"]
_STAFF_SAY = [
    *["/new", "/off", "/off", "/today"] * 2,
    *["/requests", "/waitlist", "/classes", "/units", "/deals", "/refunds", "/clients", "/figures", "/export"],
    *["/calendar", "/settings", "/link", "/help", "/forget"],
]
_NONSENSE = [
    "",
    "",
    "0",
    "-1",
    "<b>&amp;",
    "🙂" * 40,
    "x" * 3000,
    "99999999999999999999",
    "31.02",
    "25:61",
    "=1+1",
    "да",
]
_NONSENSE += ["A\u030a\u202eb\u2028c"]  # of which Telegram drops half
_WISHES = [
    "haircut on thursday after 5",
    "стрижка во вторник",
    "tomorrow morning",
    "yoga this week",
    "same as last time",
]
_WISHES += [
    "move it to saturday",
    "cancel my haircut",
    "отмените запись",
    "how much is colouring",
    "tuesday at 11 your time",
]
_SETTINGS = ["45m", "2h", "3d", "30", "2", "10:00-14:00", "mon-fri 9-18", "closed", "Massage", "Мария", "London"]
_VALUES = ("time", "time-off", "find-client", "unit", "setting", "new-item", "find-item", "wizard")
_VALUES += ("how-many", "other-count", "merge-with", "mailing", "sum", "discount", "city")
"""The questions whose answers cannot carry a mark, and only have to be answered in words."""


class Acts:
    """Each act makes one update. Whoever acts tends to go on for a while, as they have something in mind."""

    def __init__(self, run):
        self._run, self._random = run, run.random
        self._person = self._chat = None
        self._tried, self._speech = Counter(), Speech(run)
        self._errands = Errands(run, self._speech)

    def rest(self):
        """Perhaps hand over to someone else. Few people walk away from a time that is held for them."""
        if self._errands.under_way:
            return False
        recent = self._chat.messages[-2:]
        midway = any("⏳" in message.text or message.force_reply for message in recent)
        done = recent and recent[-1].text.startswith(("🟡", "🟢"))
        leaves = 0.7 if done else 0.06 if midway else 0.2 if self._chat.private else 0.3
        if self._speech.left_open(self._chat):
            leaves = 0.3
        if self._random.random() < leaves:
            self._person = None
        return self._person is None

    async def next(self):
        random, cast = self._random, self._run.people
        if self._person is None and not self._errands.under_way and random.random() < self._run.errand_share:
            if decision := random.random() < 0.4 and self._decide():
                return decision
            self._errands.begin()
        if self._errands.under_way:
            self._person, self._chat = None, self._errands.chat
            if update := await self._errands.next():
                return update
        if self._person is None:
            if random.random() < 0.5 and (decision := self._decide()):
                return decision
            self._person = random.choices(cast, [_EAGERNESS[person.role] for person in cast])[0]
            in_group = random.random() < {"visitor": 0, "agent": 0.1}.get(self._person.role, 0.6)
            self._chat = self._person.place.group if in_group else self._person.user.chat
            if random.random() < 0.5 and self._chat.has_bot and not self._speech.left_open(self._chat):
                return self._command(self._person, self._chat, self._chat.sent)
        person, chat = self._person, self._chat
        if chat.private and chat.bot_status == "kicked":
            self._person = None
            return person.user.unblock()
        if chat.migrated_to:
            chat = self._chat = person.place.group
        shown = [message for message in chat.messages[-60:] if message.from_bot]
        speech = self._speech
        if random.random() < 0.4 and (edit := speech.correct_phone(person, chat)):
            return edit
        if random.random() < 0.8 and (answer := speech.answer_latest(person, chat)):
            return answer
        prompt = await prompts.current(self._run.db, chat.id, person.user.id)
        if shown and prompt and prompt.state == "latest" and prompt.asked.kind in _VALUES and random.random() < 0.8:
            return self._type_value(person, chat, prompt.asked.kind, shown[-1])
        acts = {
            self._tap: 86,
            self._command: 2,
            self._tap_old: 4,
            self._steal: 4,
            self._errands.forge: 3,
            speech.send_file: 0.5,
        }
        acts |= {self._follow_link: 1.5, self._ramble: 2, self._wish: 4, speech.stray: 2, speech.answer_older: 3}
        if shown and "keyboard" in shown[-1].markup and random.random() < 0.7:
            return speech.traced(person.user.share_contact(person.phone))
        if shown and shown[-1].text.startswith(("💳", "🧾")):
            acts[speech.send_file] = 150
        act = random.choices(list(acts), list(acts.values()))[0]
        return (shown and act(person, chat, shown)) or self._command(person, chat, shown)

    def _decide(self):
        """One of the desk turns to a card that waits for them."""
        waiting = [
            (person, message)
            for person in self._run.people
            if person.role in ("owner", "admin")
            for chat in (person.place.group, person.user.chat)
            for message in chat.messages[-25:]
            if any(button.style == "success" for button in _buttons(message)) or "\n📄" in message.text
        ]
        if not waiting:
            return None
        self._person, message = self._random.choice(waiting)
        self._chat = self._run.telegram.chat(message.chat_id)
        if not self._chat.has_bot:
            return None
        if "\n📄" in message.text and self._random.random() < 0.6:
            return self._speech.send_file(self._person, self._chat, [message])
        return self._press(self._person, message)

    def _tap(self, person, chat, shown):
        """On the message that got its buttons last."""
        latest = [message for message, _ in self._run.buttons[chat.id][-1:]]
        usable = [message for message in shown + latest if _buttons(message)]
        return usable and self._press(person, usable[-1])

    def _tap_old(self, person, chat, shown):
        """A button that was once in this chat, whatever its message shows now."""
        if seen := self._run.buttons[chat.id]:
            message, data = self._random.choice(seen[-300:])
            return person.user.press(message, data, inaccessible=not message.file and self._random.random() < 0.2)
        return None

    def _steal(self, person, chat, shown):
        """Someone else's button, as a modified app can send it."""
        own, seen = self._run.buttons[chat.id], self._run.buttons[self._random.choice(list(self._run.telegram.chats))]
        return own and seen and person.user.press(own[-1][0], self._random.choice(seen[-30:])[1])

    def _wish(self, person, chat, shown):
        """A sentence in place of a tap."""
        if person.role != "visitor" or self._speech.left_open(chat):
            return None
        return self._speech.traced(person.user.say(self._random.choice(_WISHES)))

    def _press(self, person, message):
        buttons = _buttons(message)
        curiosity = [_appeal(button) + 2 / (1 + self._tried[_kind(button)]) for button in buttons]
        [button] = self._random.choices(buttons, curiosity)
        self._tried[_kind(button)] += 1
        return person.user.press(message, button)

    def _command(self, person, chat, shown):
        random = self._random
        if person.role not in ("visitor", "newcomer") or not chat.private:
            text = random.choice(_STAFF_SAY)
        elif not shown or random.random() < 0.55:
            text = f"/start {(person.place if random.random() < 0.8 else random.choice(self._run.places)).id}"
        else:
            text = random.choice(_VISITORS_SAY)
        if chat.private:
            return person.user.say(text)
        thread = random.choice([None, 10**6]) if chat.forum else None  # no other message has a topic's id
        if random.random() < 0.7:  # picked from the menu, and not typed
            text = f"{text}@{self._run.telegram.username}"
        return person.user.say(text, chat, thread=thread, anonymous=random.random() < 0.03)

    def _follow_link(self, person, chat, shown):
        """Staff open a link themselves, or hand it to their newcomer."""
        urls = [f"{m.text} {[b.url for b in chain(*m.buttons)]}" for m in shown[-5:]]
        if not (payloads := re.findall(r"\?start=([\w-]+)", " ".join(urls))):
            return None
        if person.role != "visitor" and self._random.random() < 0.5:
            person = next(p for p in self._run.people if p.role == "newcomer" and p.place is person.place)
        return person.user.say(f"/start {payloads[-1]}") if person.user.chat.has_bot else None

    def _ramble(self, person, chat, shown):
        step = self._random.choice(["contact", "time", "nonsense", "nonsense"])
        return self._type_value(person, chat, step, self._random.choice(shown[-5:]))

    def _type_value(self, person, chat, step, question):
        random, user = self._random, person.user
        day = self._run.clock.now() + timedelta(days=random.randrange(6))
        hour = random.choice([10, 11, 12, 16, 17, 18])
        texts = {
            "contact": [person.phone],
            "time": [f"{hour}:15", f"{day:%d.%m} {hour}:00"],
            "time-off": [
                f"{day:%d.%m} - {day + timedelta(days=3):%d.%m}",
                f"{day:%d.%m}",
                f"{day:%d.%m} {hour}:00-{hour + 2}:00",
                f"{hour}:00-{hour + 1}:30",
                f"every {day:%A} {hour}:00-{hour + 1}:00",
            ],
            "find-client": ["Vera", "Лев", "Walker", "0946"],
            "merge-with": ["Vera", "Лев", "Walker", "0946"],
            "city": [*CITIES, "Nowhere"],
            "how-many": ["2", "3", "99"],
            "other-count": ["2", "3", "99"],
            "unit": ["12", "Квартира"],
            "nonsense": _NONSENSE,
        }.get(step, _SETTINGS)
        if not (text := random.choice(_NONSENSE if random.random() < 0.08 else texts)):
            return self._send_oddity(user, chat, question)
        update = user.say(text, chat, reply_to=None if chat.private else question)
        if chat.private or question.force_reply:  # in a group, the rest may be talk among the staff
            self._speech.traced(update)
        return update

    def _send_oddity(self, user, chat, question):
        """What the bot cannot read, and aiogram only slowly or not at all."""
        roll = self._random.random()
        if roll < 0.4:
            return user.send_rich("Hello", 16, chat, reply_to=None if chat.private else question)
        if roll < 0.6:
            return user.forward("=1+1", "something_new", chat)
        return user.send_sticker(chat)


def _buttons(message):
    return [button for button in chain(*message.buttons) if button.data]


def _kind(button):
    return re.sub(r"\d+", "", button.data)


def _appeal(button):
    if button.data == FILLER:
        return 0.02
    if button.style in ("success", "primary"):
        return 10
    if re.search(r"\d:\d\d|Квартира|Waitlist|ожидани|Move|Перен|Reject|Отклон|other times|замену", button.text):
        return 5
    if re.search(r"✏|Colouring|Бронь|договор", button.text):  # these lead to reasons, receipts and contracts
        return 12
    if re.search(r"[💬📝📄]|details|данные", button.text):
        return 2.5
    return 0.3 if re.search(r"[‹›📅🌐▾]|^\W*\w+ \d+$|^My |^Мои ", button.text) else 1
