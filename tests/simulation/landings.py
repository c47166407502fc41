"""The check that each message landed where it was meant or was answered in words, and never landed elsewhere."""

import re
from dataclasses import dataclass, field

from sqlalchemy import select

from bot.chat.taps import Pick, read_tap
from bot.chat.taps.clients import PassOn, SendTo
from bot.chat.taps.payments import FileFor
from bot.i18n import Html
from storage.db import tables
from tests.simulation import privacy
from tests.simulation.audit import Broken
from tests.simulation.purposes import ANY, asked_for, says

_MARK = re.compile(r"Zq[a-z]{4}|79461\d{3}|[0-9a-f]{16}")
"""What makes a message unique: a made-up word, the end of a phone, or a file's fingerprint."""
_COPIED = ("name", "guest", "phone", "comment", "answers")
"""What the bot carries over from one of a client's bookings to the next."""
_DONE = ("passed-on", "answer-sent", "doubt-taken")


@dataclass(eq=False)
class Traced:
    """One message or album, and what has become of it."""

    update: dict
    chat: int
    purpose: str | None
    meant: set
    marks: set
    quotes: bool
    """It replies to a message that no tap can turn into another prompt."""
    landed: set = field(default_factory=set)
    answers: list = field(default_factory=list)
    crossed: bool = False
    """The bot and the sender were at different points of their chat, so only a quote could tell what it was for."""
    reply_may_be_lost: bool = False
    accepted: bool = False
    """It has been seen in the outbox."""

    def __str__(self):
        message = _message(self.update)
        return f"{self.chat}/{message['message_id']} {message.get('text', 'a file')[:60]!r}, meant as {self.meant},"


class Landings:
    def __init__(self, run):
        self._run = run
        self._by_mark, self._open, self._settled = {}, [], []
        self._busy, self._replied, self._upset, self._behind = set(), set(), set(), set()
        """Chats where, since the bot last rested, someone acted, it wrote, or a reply may have been lost or repeated.

        An upset chat is behind until someone there acts and is answered.
        """
        self._posted, self._warned = [], set()
        self.commits_go_unconfirmed = False
        """Until the next calm, the database may fail just after a commit. The second try then has nothing to say."""
        self.unanswered = {}
        """For each chat, the last (prompt, when it was shown) since anyone last did something there."""
        self.asked_at = {}

    def expect(self, updates, meant):
        """Follow a message, or the pages of an album. With no destination, any answer in words will do."""
        message = _message(updates[0])
        chat, marks = message["chat"]["id"], set()
        if meant:
            contents = (_message(page).get(key) for page in updates for key in ("text", "photo", "document", "voice"))
            marks = set(_MARK.findall(str(list(contents))))
        quoted = message.get("reply_to_message")
        if quoted and "forum_topic_created" in quoted:
            quoted = None
        quotes = bool(quoted) and ("reply_markup" not in quoted or quoted.get("text", "").startswith("💬"))
        quotes = quotes and not says(quoted.get("text", ""), "ask-contact")  # a crossing contact may have answered it
        traced = Traced(updates[0], chat, meant and meant[0], {meant}, marks, quotes)
        traced.crossed = chat in self._busy | self._upset | self._behind or self._is_delayed(chat)
        self._by_mark |= dict.fromkeys(marks, traced)
        self._open.append(traced)
        if traced.purpose != "studio":  # a refusal asks again
            self.asked_at[chat] = self._run.clock.now()

    def note_update(self, update, *, again=False):
        if not (chat := _chat_of(update)):
            return
        self._busy.add(chat)
        self.unanswered.pop(chat, None)
        for traced in self._open:
            traced.crossed |= traced.chat == chat and (again or traced.update is not update)
        if again:
            self._upset.add(chat)
        if tap := read_tap(update.get("callback_query", {}).get("data", "")):
            self._redirect(chat, tap)

    def note_call(self, call):
        method = call.method
        if not (chat := getattr(method, "chat_id", None)):
            return
        pages = getattr(method, "media", None) or [method]
        text = Html(getattr(method, "text", None) or getattr(pages[0], "caption", None) or "").plain()
        for traced in self._open:
            if traced.chat == chat:
                traced.reply_may_be_lost |= bool(call.error)
                traced.reply_may_be_lost |= self.commits_go_unconfirmed and bool(says(text, "please-wait"))
                traced.answers += [text] * bool(text and not call.error and not says(text, "please-wait"))
        if text[:1] in ("📵", "⚠"):
            self._warned.update(self._open, self._settled)
        if call.error:
            self._upset.add(chat)
            return
        self._replied.add(chat)
        if asked_for(text):
            shown, now = self._run.telegram.chat(chat), self._run.clock.now()
            self.unanswered[chat] = shown.find(getattr(method, "message_id", shown.last_id)), now
            self.asked_at[chat] = now
        elif self._leaves_prompt(chat, text):
            self.unanswered.pop(chat, None)
        if text.startswith("💬"):
            self._posted.append((chat, text.partition("\n")[2]))
        elif not text:  # files that are passed on have no caption
            files = [getattr(page, key, "") for page in pages for key in ("media", "photo", "document", "voice")]
            self._posted.append((chat, str(files)))

    async def note_death(self):
        """A direct reply dies with the process. Whatever has reached the outbox must not."""
        self._upset |= self._busy
        for traced in self._open:
            traced.reply_may_be_lost = True
        if self._open:
            queued = (await self._run.db.execute(select(tables.outbox.c.data))).scalars().all()
            for traced, _ in self._marks_in(queued):
                traced.accepted = True

    async def at_rest(self):
        """The bot has nothing left to do, so whatever it has heard has had its answer."""
        if self._open:
            await self._look()
            gathering = set((await self._run.db.execute(select(tables.album_pages.c.chat))).scalars())
            waiting = [each for each in self._open if each.chat in gathering or self._is_delayed(each.chat)]
            self._settled += [each for each in self._open if each not in waiting]
            self._open = waiting
        self._behind = (self._behind - (self._busy & self._replied)) | self._upset
        self._busy, self._replied, self._upset = set(), set(), set()

    async def when_calm(self):
        await self._look()
        for traced in self._settled:
            self._run.audit.checked[self._verdict(traced)] += 1
        self._settled, self._warned, self.commits_go_unconfirmed = [], set(), False

    def _leaves_prompt(self, chat, text):
        """Whether it is someone's message, or the answer to one that crossed the prompt."""
        is_answer = says(text, "passed-on-too") or says(text, "receipt-for-which")
        return text.startswith("💬") or is_answer or any(each.chat == chat and each.crossed for each in self._open)

    def _verdict(self, traced):
        if traced.marks and traced.landed == traced.marks:
            return f"landings as {traced.purpose}"
        if traced.crossed and not traced.quotes and (traced.answers or traced.reply_may_be_lost):
            return "crossed messages"
        said_done = not traced.crossed and any(says(text, key) for text in traced.answers for key in _DONE)
        if traced.marks and (traced.landed or traced.accepted or said_done):
            if traced not in self._warned:
                raise Broken("landings", f"{traced} was taken, but {traced.marks - traced.landed} never arrived")
            return "messages left to staff"
        if traced.answers:
            return "answers in words"
        if not traced.reply_may_be_lost:
            raise Broken("landings", f"{traced} went nowhere, and nothing was said")
        return "answers lost"

    async def _look(self):
        found = [(self._readers(chat), text, False) for chat, text in self._posted] + await self._stored()
        self._posted, astray = [], []
        for places, content, is_copy in found:
            for traced, mark in self._marks_in(content):
                if traced.meant & (places | {(kind, ANY) for kind, _ in places}):
                    traced.landed.add(mark)
                elif traced.quotes or not traced.crossed:
                    astray.append((traced, mark, places, is_copy))
        for traced, mark, places, is_copy in astray:
            if not (is_copy and mark in traced.landed):
                raise Broken("landings", f"{traced} landed as {places}")

    async def _stored(self):
        """What people have sent, as (the destinations that it counts as, the value, whether it may be a copy)."""
        db, found, owners = self._run.db, [], {}
        texts = "name", "phone", "comment", "answers", "reason_text"
        columns = *tables.bookings.c["id", "person", "replaces", "for_other", *texts], tables.payments.c.doubt
        with_doubts = tables.bookings.outerjoin(tables.payments, tables.payments.c.booking == tables.bookings.c.id)
        for row in await db.execute(select(*columns, tables.bookings.c.leader).select_from(with_doubts)):
            owners[row.id] = row
            name = "guest" if row.for_other else "name"
            for kind, value in zip((name, "phone", "comment", "answers", "reason", "doubt"), row[4:-1], strict=True):
                if value:
                    found.append(
                        ({(kind, row.id), (kind, row.person)}, value, kind in _COPIED or row.replaces or row.leader)
                    )
        for row in await db.execute(select(*tables.clients.c["person", "name", "known_as", "phone", "note"])):
            named = privacy.named_in(f"{row.name} {row.known_as}", self._run.people)  # the desk's record of them
            found.append(({("note", person) for person in (row.person, *named)}, row.note, True))
            found += [({(kind, row.person)}, getattr(row, kind), True) for kind in ("name", "phone")]
        for booking, kind, page in await db.execute(select(*tables.documents.c["booking", "kind", "fingerprint"])):
            if booking is None:  # a pass's receipt
                found.append(
                    ({(str(kind), ANY), *((str(kind), each.user.id) for each in self._run.people)}, page, True)
                )
                continue
            owner = owners[booking]  # who may have been erased since, with the file kept for a refund
            found.append(({(str(kind), booking), (str(kind), owner.person)}, page, owner.replaces or not owner.person))
        return found

    def _readers(self, chat):
        """Whom a message that is passed on to this chat has reached."""
        desks = [person.place for person in self._run.people if person.user.id == chat and person.role != "visitor"]
        group = self._run.telegram.chat(chat).migrated_to or chat
        desks += [place for place in self._run.places if place.group.id == group]
        return {("client", chat), *(("studio", place.id) for place in desks)}

    def _redirect(self, chat, tap):
        """Whoever is asked what a message was for may say something else than they first meant."""
        if not isinstance(tap, PassOn | SendTo | FileFor | Pick):
            return
        for traced in self._by_mark.values():
            if traced.chat != chat or traced.landed:
                continue
            if isinstance(tap, PassOn):
                traced.meant |= {("studio", place.id) for place in self._run.places if place.number == tap.studio}
            elif isinstance(tap, SendTo):
                traced.meant.add(("client", ANY))
            elif isinstance(tap, FileFor):
                traced.meant.add((tap.kind, tap.booking))
            else:
                traced.meant |= {(kind, ANY) for kind in ("reason", "doubt", "note", *_COPIED)}

    def _marks_in(self, content):
        return [(self._by_mark[mark], mark) for mark in _MARK.findall(str(content)) if mark in self._by_mark]

    def _is_delayed(self, chat):
        return any(_chat_of(update) == chat for update in self._run.delayed)


def _message(update):
    return update.get("message") or update.get("edited_message") or update.get("callback_query", {}).get("message")


def _chat_of(update):
    return (_message(update) or {}).get("chat", {}).get("id")
