"""The promises, checked against what Telegram saw. Most are due only once the bot has had time to catch up."""

import logging
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from zoneinfo import ZoneInfo

from sqlalchemy import func, select

from bot import facts
from bot.chat.review.screens import card
from bot.chat.taps import read_tap
from bot.chat.taps.booking import Again, Cancel
from bot.i18n import LANGUAGES, Html, Words, capital
from core.bookings.model import BLANK
from storage.bookings import queries
from storage.db import tables
from storage.maintenance import backlog
from storage.studio import studios
from tests.simulation import privacy
from tests.simulation.cast import CITIES
from tests.simulation.purposes import says
from tests.support.ledger import check_books, rows

_NEWS = {
    "booking.created": "🟡",
    "booking.approved": "💳📄🧾🔄",
    "booking.confirmed": "🟢",
    "booking.rejected": "🔴",
    "booking.cancelled": "🔴↩",
    "booking.expired": "⌛",
}
"""How a client's message begins, in any language, when it tells of each event."""
_DISPLACED = "😔"
_REFUSED_FOR_GOOD = "BUTTON_USER_PRIVACY_RESTRICTED"


class Broken(AssertionError):
    def __init__(self, promise, details):
        super().__init__(f"{promise}: {details}")
        self.promise = promise


@dataclass(frozen=True)
class Sent:
    chat: int
    text: str
    at: object
    refused: bool = False


class Audit(logging.Handler):
    def __init__(self, run):
        super().__init__(logging.ERROR)
        self._run, self._db = run, run.db
        self._errors, self._unread, self._readers = [], [], set()
        self._sent, self._refused = [], []
        self._tappers, self._failed_answers, self._excused_taps = {}, Counter(), set()
        self._last_event, self._had_telegram = 0, set()
        self._theirs, self._offered, self._uploaders = set(), [], set()
        self._catalogs, self._previews = defaultdict(dict), []
        self.checked, self.failed_downloads = Counter(), 0

    def emit(self, record):
        self._errors.append(self.format(record))

    def note_update(self, update):
        if query := update.get("callback_query"):
            self._tappers[query["id"]] = query["from"]["id"]

    def note_upload(self, chat, text):
        """Whoever sends a file may be shown what is in it."""
        self._uploaders |= {(person, chat) for person in privacy.named_in(text, self._run.people)}

    def note_death(self):
        """A direct reply lives in memory, so a tap that is acknowledged and not yet answered stays so."""
        self._excused_taps |= self._run.telegram.unanswered - self._queued_taps(lambda pending: True)

    def note_time(self):
        updates = self._run.telegram.updates
        self._excused_taps |= self._queued_taps(lambda pending: updates.expired(pending))

    def note_call(self, call):
        method, now = call.method, self._run.clock.now()
        text = Html(getattr(method, "text", None) or getattr(method, "caption", None) or "").plain()
        self.failed_downloads += bool(call.error) and method.__api_method__ == "getFile"
        if query := getattr(method, "callback_query_id", None):
            self._unread.append((self._tappers[query], text))
            self._failed_answers[query] += bool(call.error)
            if self._failed_answers[query] >= 3 or "BadRequest" in (call.error or ""):
                self._excused_taps.add(query)
        elif chat := getattr(method, "chat_id", None):
            buttons = list(chain(*getattr(getattr(method, "reply_markup", None), "inline_keyboard", ())))
            taps = (read_tap(button.callback_data) for button in buttons if button.callback_data)
            self._offered += [(chat, tap.booking) for tap in taps if isinstance(tap, Cancel | Again)]
            if chat > 0 and (heading := re.match(r"\W.* · #(\d+)\n", text)):
                self._offered.append((chat, int(heading[1])))
            file = getattr(getattr(method, "document", None), "data", b"").decode(errors="replace").replace("\r\n ", "")
            self._previews += [text] * says(text, "mail-sure")
            is_mailing = text.startswith("💬") and any(f"\n{text}\n" in each for each in self._previews)
            if not is_mailing:  # whose words the owner has seen, and chosen to send to all
                self._unread.append((chat, "\n".join([text, file, *(button.text for button in buttons)])))
            if _REFUSED_FOR_GOOD in (call.error or ""):
                self._refused.append(Sent(chat, text, now))
            elif not call.error and method.__api_method__.startswith("send"):
                self._sent.append(Sent(chat, text, now))

    async def look_at_the_staff(self):
        """Called before whatever may end someone's right to read, as a message can be on its way."""
        self._readers |= self._uploaders | await privacy.readers(self._db, self._run.people)
        self._theirs |= await privacy.bookings_had(self._db)
        for place in self._run.places:
            studio = await studios.load(self._db, place.number)
            self._catalogs[place.number][studio.timezone, studio.country] = studio
            self._theirs |= await privacy.links_given(self._db, studio, self._run.clock.now())

    async def after_each_action(self):
        if self._errors:
            raise Broken("errors", self._errors[0])
        if self._run.telegram.malformed:
            raise Broken("malformed", self._run.telegram.malformed[0])
        unread, self._unread = self._unread, []
        visitors = {person.user.id for person in self._run.people if person.role == "visitor"}
        offered, self._offered = self._offered, []
        for chat, booking in offered:
            if not await self._is_theirs(chat, booking):
                raise Broken("privacy", f"chat {chat} was shown booking #{booking}")
        for chat, text in unread:
            for link in re.findall(r"https://meet\.example/\w+", text) if chat in visitors else ():
                self.checked["links"] += 1
                if not await self._is_theirs(chat, link):
                    raise Broken("links", f"{chat} has no confirmed booking with this link:\n{text}")
            for person in privacy.named_in(text, self._run.people):
                self.checked["mentions"] += 1
                if person != chat and (person, chat) not in self._readers:
                    await self.look_at_the_staff()
                    if (person, chat) not in self._readers:
                        raise Broken("privacy", f"chat {chat} was shown this about {person}:\n{text}")

    async def _is_theirs(self, person, booking_or_link):
        if (person, booking_or_link) not in self._theirs:
            await self.look_at_the_staff()
        return (person, booking_or_link) in self._theirs

    async def count_events(self):
        """Without those of visits that complete by themselves, as one entered for last week does at any moment."""
        events = tables.events.c
        by_someone = (events.type != "booking.completed") | events.actor.is_not(None)
        return (await self._db.execute(select(func.count()).where(by_someone))).scalar()

    async def when_calm(self):
        await self.after_each_action()
        try:
            await check_books(self._db)
        except AssertionError as error:
            raise Broken("books", error) from error
        telegram, now = self._run.telegram, self._run.clock.now()
        if telegram.updates.pending or (await backlog.notices(self._db, now))[0]:
            raise Broken("stuck", f"{telegram.updates.pending}, {await rows(self._db, tables.outbox)}")
        if waiting := telegram.unanswered - self._excused_taps:
            raise Broken("taps", f"no answer for {sorted(self._tappers[query] for query in waiting)}")
        self._readers = set()
        await self.look_at_the_staff()
        events = (await self._db.execute(select(tables.events).where(tables.events.c.id > self._last_event))).all()
        events.sort(key=lambda event: event.id)
        cards = await rows(self._db, tables.cards)
        paced = {row.data.get("card_of") for row in await rows(self._db, tables.outbox)}  # many take over a minute
        for place in self._run.places:
            studio = await studios.load(self._db, place.number)
            bookings = {b.id: b for b in await queries.bookings_where(self._db, studio, now) if b.requested_at}
            self._check_decisions(studio, bookings, events)
            self._check_cards(studio, bookings, [row for row in cards if row.studio == studio.number], paced)
            self._had_telegram |= {booking.id for booking in bookings.values() if booking.person}
        self._last_event, self._sent = max([self._last_event, *(event.id for event in events)]), []

    def _check_decisions(self, studio, bookings, events):
        """Each booking's latest news reached its client. If it could not, staff heard of that."""
        latest = {event.booking: event for event in events if event.type in _NEWS and event.booking in bookings}
        resized = {event.booking for event in events if event.type == "booking.resized"}
        adjusted = {event.booking for event in events if event.type == "booking.adjusted"}
        erased = {event.data["client"]: event.id for event in events if event.type == "client.erased"}
        for event in latest.values():
            booking = bookings[event.booking]
            if event.id < erased.get(event.data["client"], 0):
                continue  # there was nobody to tell, though they may have come back since
            linked_since = booking.origin in ("staff", "agent") and self._had_telegram.isdisjoint(
                (booking.id, booking.replaces)
            )
            was_theirs = event.data["client"] == booking.client and booking.starts_at > event.at
            if not booking.person or (linked_since and not was_theirs) or booking.status != event.data["status"]:
                continue
            if booking.id in adjusted and datetime.fromisoformat(event.data["start"]) != booking.starts_at:
                continue  # it was told with the time that its class had then
            since = [sent for sent in self._sent if sent.at >= event.at and sent.text]
            names = [booking.terms.unit] if booking.is_unit else [facts.when(w, booking) for w in self._voices(studio)]
            if booking.id in resized:  # it was told with the end that it had then
                names = [capital(words.moment(booking.starts_at)) for words in self._voices(studio)]
            is_move_called_off = booking.replaces and booking.status == "cancelled"  # which is told with no mark
            marks = _NEWS[event.type] + _DISPLACED + ("⌛" if booking.was_left_displaced else "")
            told = any(
                sent.chat == booking.person
                and (sent.text[0] in marks or (is_move_called_off and sent.text[0].isalpha()))
                and (any(name in sent.text for name in names) or self._lists(sent.text, studio, booking))
                for sent in since
            )
            leader = [bookings[booking.leader]] if booking.leader else []
            # Closed time gives a visit a new leader, and its earlier news went with another.
            fellows = [b for b in bookings.values() if booking.rescue and leader and b.series == booking.series]
            warned = any(
                sent.text[:1] in "📵⚠" and any(_mentions(sent.text, each) for each in (booking, *leader, *fellows))
                for sent in chain(since, (sent for sent in self._refused if sent.at >= event.at))
            )
            if not (told or warned):
                raise Broken("decisions", f"{booking.person} never heard of {event.type} for #{booking.id}")
            self.checked["decisions" if told else "decisions left to staff"] += 1
            self.checked["decisions on followers"] += len(leader)

    def _lists(self, text, studio, booking):
        """Whether news of another visit of its series names a booking among those that it also goes for."""
        along = "".join(line for line in text.partition("\n🔁")[2].splitlines() if ": " in line)
        for words in self._voices(studio) if booking.series else ():
            day = words.dated(booking.starts_at.astimezone(words.zone).date(), "d MMM")
            if f" {day}" in along or words.moment(booking.starts_at) in along:
                return True
        return False

    def _check_cards(self, studio, bookings, cards, paced):
        """Each request has a card at the desk, or follows one that has. Each card says how its booking stands."""
        telegram, voices = self._run.telegram, self._voices(studio)
        chats = map(telegram.chat, studio.card_chats)
        card_chats = [chat for chat in chats if chat.started and chat.has_bot and not chat.migrated_to]
        posted = {(row.booking, row.chat): row.message for row in cards}
        for chat in card_chats:
            for booking in bookings.values():
                if any(sent.chat == chat.id and _mentions(sent.text, booking) for sent in self._refused):
                    continue
                if (booking.id, chat.id) not in posted:
                    if booking.status == "pending" and not booking.leader:
                        raise Broken("cards", f"#{booking.id} has no card in {chat.id}")
                    continue
                message = chat.find(posted[booking.id, chat.id])
                if not message or not re.match(rf"\W.* · #{booking.id}\n(?!.*\n\n)", message.text):
                    continue  # deleted, or someone has opened another screen in its place
                if not any(message.text.startswith(card.title(words, booking)) for words in voices):
                    raise Broken("cards", f"#{booking.id} is {booking.status}, but {chat.id} shows:\n{message.text}")
                if (
                    booking.name == BLANK
                    and booking.id not in paced
                    and privacy.named_in(message.text, self._run.people)
                ):
                    raise Broken("cards", f"#{booking.id} is erased, but {chat.id} shows:\n{message.text}")
                self.checked["cards"] += 1

    def _voices(self, studio):
        spoken = [Words(language, seen) for language in LANGUAGES for seen in self._catalogs[studio.number].values()]
        return [words.at(zone) for words in spoken for zone in (None, *map(ZoneInfo, CITIES.values()))]

    def _queued_taps(self, wanted):
        queued = [pending.update for pending in self._run.telegram.updates.pending.values() if wanted(pending)]
        return {update["callback_query"]["id"] for update in queued if "callback_query" in update}


def _mentions(text, booking):
    return re.search(rf"[#№]\s?{booking.id}\b", text)
