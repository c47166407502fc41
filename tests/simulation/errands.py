"""What regulars and their staff set out to do. Idle tapping hardly ever gets to the end of these."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain

from bot.chat.taps import booking, clients, moving_in, passes, read_tap, review, schedule, series, settings
from tests.simulation.purposes import ANY, booking_in

FORGED, TABLE = "send a made-up button", "send another program's export"
ANSWER, OWN_CARD, TO_CLASS = "answer what was asked", "share one's own contact", "wait until the class"
VISITOR, SPECIALIST, OWNER = ("visitor",), ("specialist",), ("owner",)
DESK = (*OWNER, "admin")
CONFIRMED, IN_SERIES = "🟢", "\n🔁"
LONGEST_WAIT = timedelta(days=2)


class Press:
    """Tap a button of this kind, with these values. If there is none the errand is over, unless it is `optional`."""

    def __init__(self, kind, *, optional=False, **values):
        self.kind, self.optional, self.values = kind, optional, values

    def fits(self, tap):
        def has(name, wanted):
            return wanted(getattr(tap, name)) if callable(wanted) else getattr(tap, name) == wanted

        return type(tap) is self.kind and all(has(*each) for each in self.values.items())


@dataclass(frozen=True)
class Errand:
    roles: tuple
    weight: float
    steps: tuple
    """Besides the named ones, a text to type. `{studio}`, `{name}`, `{phone}` and `{landline}` are a visitor's."""
    in_private: bool = True
    cue: str = ""
    """What the visitor has to have seen lately, for the errand to make sense."""


def maybe(kind, **values):
    return Press(kind, optional=True, **values)


_YES = (maybe(series.Instead), maybe(series.Instead, at=bool), Press(series.Plan, seen=bool))
_REPEAT = (Press(series.Repeat), Press(series.Plan, count=lambda count: count < 5), *_YES)
_OPEN = ("/my", maybe(booking.Open))
_ENTER = ("/new", Press(booking.Times, service=1), Press(review.Enter, start=bool), Press(review.NameClient))
_FIND = ("/clients {name}", maybe(clients.ClientCard))
_BOOK_FOR = (*_FIND, Press(review.BookFor), maybe(booking.Times, day=None), Press(review.Enter, start=bool))
_ROSTER = ("/classes", Press(schedule.Roster))
_ADD = (*_ROSTER, maybe(schedule.AddToClass), "{name} {phone}")
_CARD = (*_FIND, Press(review.Card))
_OFF = ("/off", maybe(schedule.Whose), maybe(schedule.When, typing=False), Press(schedule.When, typing=True))
_WRITE = ("/clients", Press(clients.Mail), Press(clients.Mail, months=0), "News <3", Press(clients.Mail, sure=True))

ERRANDS = {
    "repeat": Errand(VISITOR, 4, (*_OPEN, *_REPEAT), cue=CONFIRMED),
    "move the rest": Errand(
        VISITOR, 8, (*_OPEN, Press(booking.Move), Press(booking.Hold), Press(series.Plan), *_YES), cue=IN_SERIES
    ),
    "cancel the rest": Errand(
        VISITOR, 3, (*_OPEN, Press(booking.Cancel), Press(booking.Cancel, following=True)), cue=IN_SERIES
    ),
    "prove a phone": Errand(VISITOR, 2, ("/start {studio}", OWN_CARD)),
    "type a phone": Errand(
        VISITOR, 3, ("/start {studio}", Press(booking.Times, service=1), Press(booking.Hold), "{landline}")
    ),
    "change a phone": Errand(
        VISITOR, 2, ("/my", Press(booking.Profile), Press(booking.Detail, field="phone"), "{landline}"), cue=CONFIRMED
    ),
    "book by a sentence": Errand(
        VISITOR,
        4,
        (
            "/start {studio}",
            "a haircut this week",
            maybe(booking.StudioTime),
            Press(booking.Hold),
            maybe(booking.Confirm),
        ),
    ),
    "change a city": Errand(VISITOR, 2, ("/my", Press(booking.Profile), Press(booking.ChangeCity), "Tokyo")),
    "opt out": Errand(VISITOR, 8, (Press(clients.OptOut, out=True),), cue="🔕"),
    "enter by phone": Errand(DESK + SPECIALIST, 3, (*_ENTER, "{name} {phone}", *_REPEAT), in_private=False),
    "enter by landline": Errand(DESK, 3, (*_ENTER, "{name} {landline}"), in_private=False),
    "pick a client": Errand(DESK + SPECIALIST, 1, (*_ENTER, "{name}", Press(review.PickClient)), in_private=False),
    "book for a client": Errand(DESK, 3, (*_BOOK_FOR, *_REPEAT)),
    "merge": Errand(
        DESK,
        2,
        (*_FIND, Press(clients.Merge), "{name}", Press(clients.Merge, other=bool), Press(clients.Merge, sure=True)),
    ),
    "move a client's rest": Errand(
        DESK,
        3,
        (*_CARD, Press(review.Reschedule), Press(review.Enter, start=bool), Press(series.Plan), *_YES),
        cue=IN_SERIES,
    ),
    "cancel a client's rest": Errand(
        DESK,
        3,
        (*_CARD, Press(review.End), Press(review.End, following=True), Press(review.End, reason=bool)),
        cue=IN_SERIES,
    ),
    "pry": Errand(SPECIALIST, 3, ("/today", FORGED, FORGED)),
    "add a note": Errand(SPECIALIST, 2, (maybe(clients.Brief), Press(clients.AddNote), ANSWER)),
    "write to a class": Errand(
        DESK + SPECIALIST, 1.5, (*_ADD, *_ROSTER, Press(schedule.WriteToClass), ANSWER), in_private=False
    ),
    "check in": Errand(
        DESK + SPECIALIST, 1.5, (*_ADD, "/classes", TO_CLASS, Press(schedule.CheckIn)), in_private=False
    ),
    "hand over": Errand(
        DESK, 1, (*_ROSTER, Press(schedule.HandOver), Press(schedule.HandOver, who=bool)), in_private=False
    ),
    "weekly time off": Errand(
        DESK + SPECIALIST,
        1.2,
        (*_OFF, "every tuesday 10:00-11:00 meeting", Press(schedule.Block, sure=True)),
        in_private=False,
    ),
    "buy a pass": Errand(VISITOR, 3, ("/start {studio}", Press(passes.Passes), Press(passes.BuyPass))),
    "sell a pass": Errand(DESK, 3, (*_FIND, Press(passes.SellPass), Press(passes.SellPass, seen=bool))),
    "extend a pass": Errand(
        DESK, 1, (*_FIND, Press(passes.OpenPass), Press(passes.ExtendPass), Press(passes.ExtendPass, until=bool))
    ),
    "cancel a pass": Errand(
        DESK, 0.7, (*_FIND, Press(passes.OpenPass), Press(passes.CancelPass), Press(passes.CancelPass, sure=True))
    ),
    "change a length": Errand(
        DESK, 2, (*_CARD, Press(review.More), Press(review.Resize), Press(review.Resize, minutes=bool)), cue=CONFIRMED
    ),
    "give a discount": Errand(
        DESK, 2, (*_CARD, maybe(review.Mark, came=True), Press(review.Discount), Press(review.Discount, percent=bool))
    ),
    "move in": Errand(
        DESK,
        2,
        (TABLE, *[maybe(moving_in.MoveIn, do="pick")] * 2, Press(moving_in.MoveIn, do="apply")),
    ),
    "write to clients": Errand(OWNER, 2, _WRITE),
    "write after an opt-out": Errand(OWNER, 8, _WRITE, cue="🔔 "),
    "a sick day": Errand(
        DESK + SPECIALIST, 2, (*_OFF, "{day}", Press(schedule.Block, rescue=True)), in_private=False, cue=CONFIRMED
    ),
    "take an offer": Errand(VISITOR, 12, (Press(booking.Confirm),), cue="😔"),
    "move the class": Errand(
        OWNER,
        1,
        (
            *("/settings", Press(settings.Items, section="service"), Press(settings.OpenPage, item=3)),
            *(Press(settings.OpenPage, section="extras"), Press(settings.Edit, field="starts")),
            *("thu {class_time}", maybe(settings.Agree)),
        ),
    ),
}


class Errands:
    """Takes one errand at a time step by step. Each step is an action like any other, and can go wrong like one."""

    def __init__(self, run, speech):
        self._run, self._random, self._speech = run, run.random, speech
        self._name, self._steps = None, []
        self.person = self.chat = self._about = None

    @property
    def under_way(self):
        return bool(self._steps)

    def begin(self):
        """Mostly in the salon, and about one of its few regulars, so that one errand builds on another."""
        random, run = self._random, self._run
        place = run.places[random.random() < 0.1]
        locals_ = [person for person in run.people if person.place is place]
        self._about = random.choice([person for person in locals_ if person.role == "visitor"][:3])
        seen = "".join(f"{message.text}{message.buttons}" for message in self._about.user.chat.messages[-12:])
        [self._name] = random.choices(list(ERRANDS), [each.weight * (each.cue in seen) for each in ERRANDS.values()])
        errand = ERRANDS[self._name]
        if errand.roles == VISITOR:
            self.person = self._about
        else:
            self.person = random.choice([person for person in locals_ if person.role in errand.roles] or locals_[:1])
        in_group = not errand.in_private and random.random() < 0.5
        self.chat, self._steps = place.group if in_group else self.person.user.chat, list(errand.steps)

    async def next(self):
        """The next step's update, or None if the errand cannot go on."""
        while self._steps and self.chat.has_bot and not self.chat.migrated_to:
            step = self._steps.pop(0)
            if update := await self._take(step):
                if not self._steps:
                    self._run.counts[f"errand: {self._name}"] += 1
                return update
            if not getattr(step, "optional", False):
                break
        self._steps = []
        return None

    def forge(self, person, chat, _shown=None):
        """A button for one of the latest bookings, whoever's it is, as a modified app can send it."""
        cards = [found for message in person.place.group.messages[-30:] if (found := booking_in(message)) != ANY]
        if not (cards and (own := self._run.buttons[chat.id])):
            return None
        kind = booking.Open if person.role == "visitor" else review.Card
        return person.user.press(
            own[-1][0], kind(studio=person.place.number, booking=self._random.choice(cards)).pack()
        )

    async def _take(self, step):
        person, chat, about = self.person, self.chat, self._about
        if isinstance(step, Press):
            if not self._buttons(step):  # the screen may still be on its way
                await self._run.wait(timedelta())
            found = chat.has_bot and self._buttons(step)
            return found and person.user.press(*self._random.choice(found))
        if step == TO_CLASS:
            return await self._go_to_class()
        if step == FORGED:
            return self.forge(person, chat)
        if step == TABLE:
            self._run.audit.note_upload(chat.id, (table := self._table(about)).decode())
            return self._speech.traced(person.user.send_document("export.csv", table, "text/csv"))
        if step == ANSWER:
            return self._speech.answer_latest(person, chat)
        if step == OWN_CARD:
            return self._speech.traced(person.user.share_contact(person.phone))
        name = f"{about.user.first_name} {about.user.last_name}"
        day = self._random.choice(["tuesday", "thursday", "saturday"])
        times = {"day": day, "class_time": self._random.choice(["16:00", "17:30", "17:45", "18:00"])}
        text = step.format(studio=about.place.id, name=name, phone=about.phone, landline=about.landline, **times)
        if text.startswith("/"):
            return person.user.say(text if chat.private else f"{text}@{self._run.telegram.username}", chat)
        prompt = chat.messages[-1]
        if chat.private:
            return self._speech.traced(person.user.say(text))
        return prompt.force_reply and self._speech.traced(person.user.say(text, chat, prompt))

    def _table(self, about):
        """Clients, or visits of which some are over, clash or were cancelled."""
        random, name = self._random, f"{about.user.first_name} {about.user.last_name}"
        people = [f"{name};{random.choice([about.phone, about.landline])}", "Pat Walker;+442079460991"]
        if random.random() < 0.3:
            return "\n".join(["Name;Phone;Notes", *(f"{each};likes tea" for each in people)]).encode()
        rows = ["Client;Mobile;Date;Start;Service;Staff;Status"]
        for who in random.choices(people, k=3):
            day = self._run.clock.now() + timedelta(days=random.randrange(-3, 6))
            what = "Haircut" if about.place.id == "lotus" else "Просмотр"
            staff = random.choice(["Anna", "Boris"]) if about.place.id == "lotus" else "Анна"
            status = random.choice(["Booked", "Booked", "Cancelled"])
            rows.append(f"{who};{day:%Y-%m-%d};{random.choice([10, 11, 16, 17])}:00;{what};{staff};{status}")
        return "\r\n".join(rows).encode("utf-8-sig")

    def _buttons(self, wanted):
        """Those that fit, on the newest message that has any. Notices may have come on top of it."""
        shown = [message for message, _ in self._run.buttons[self.chat.id][-1:]] + self.chat.messages[:-7:-1]
        for message in shown:
            if message and (found := [b for b in chain(*message.buttons) if b.data and wanted.fits(read_tap(b.data))]):
                return [(message, button) for button in found]
        return []

    async def _go_to_class(self):
        """Open the first roster on the list when its class begins."""
        for message, button in self._buttons(Press(schedule.Roster))[:1]:
            wait = datetime.fromtimestamp(read_tap(button.data).start, UTC) - self._run.clock.now()
            if wait < LONGEST_WAIT:
                await self._run.wait(max(wait, timedelta()))
                return self.chat.has_bot and self.chat.find(message.id) and self.person.user.press(message, button)
        return None
