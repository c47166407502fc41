"""What a handler is given, and what it gives back. It never calls Telegram, so no commit waits for a slow chat."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar
from zoneinfo import ZoneInfo

from aiogram import Bot

from bot.chat.question import Question
from bot.chat.questions import ForStudio
from bot.chat.screen import Screen
from bot.i18n import Words, clip
from core.access import SYSTEM, Account, Actor, require_sender
from core.bookings.model import Booking
from core.chat.people import Person
from core.chat.prompts import Heard, Prompt, PromptState
from core.errors import Refusal, RefusalCode
from core.studio.model import Studio
from storage.actions.action import Call
from storage.db.database import Database
from storage.db.idempotency import Key
from storage.studio import studios
from storage.views import account
from storage.views.account import Plans
from storage.views.viewer import Viewer

TOAST_LIMIT = 200
Q = TypeVar("Q", bound=Question)


@dataclass(frozen=True)
class Turn:
    """One person's tap or message."""

    db: Database
    now: datetime
    person: Person
    actor: Actor
    """The person or, for a notice to a group, the system."""
    chat: int
    message: int | None
    """The message that was tapped, or sent."""
    key: Key
    bot_name: str
    known_studio: Studio | None = None
    """The button's studio, or the question's, or the group's, or the one that the person opened last."""
    prompt: Prompt | None = None
    """The prompt that was tapped or, for a message, the one that the person has not moved on from."""
    heard: Heard | None = None
    """What became of this message before, if it is an edit or has been delivered again."""
    thread: int | None = None
    """The topic, in a forum."""
    anonymous: bool = False
    """The message was sent in the name of a group or a channel, so `person` is nobody in particular."""
    public_url: str | None = None
    """Where the bot's web server is reached, if it has one."""
    bot: Bot | None = None
    """Only for fetching a file that was sent earlier."""
    zone: ZoneInfo | None = None
    """The clock that times are written by, where that is not the studio's."""
    known_plans: Plans | None = None
    """Read once, for a turn that asks for them several times and changes none."""

    @property
    def studio(self) -> Studio:
        if self.known_studio is None:
            raise Refusal(RefusalCode.NOT_FOUND)
        return self.known_studio

    @property
    def in_private(self) -> bool:
        return self.chat == self.person.id

    @property
    def own_zone(self) -> ZoneInfo | None:
        """The person's clock for online visits, once they have been asked."""
        return self.person.zone_in(self.studio)

    @property
    def words(self) -> Words:
        in_staff_chat = not self.in_private and self.known_studio
        return Words.of(None if in_staff_chat else self.person, self.known_studio).at(self.zone)

    @property
    def account(self) -> Account:
        return require_sender(self.actor)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.db, self.studio, self.actor, self.now)

    @property
    def system_call(self) -> Call:
        """For what the bot itself has observed in this update, whoever caused it."""
        return Call(self.db, self.studio.number, self.now, SYSTEM)

    @property
    def call(self) -> Call:
        return Call(self.db, self.studio.number, self.now, self.actor, self.key)

    def asked(self, kind: type[Q]) -> Q | None:
        """The prompt's question, if it is of this kind."""
        question = self.prompt and Question.of(self.prompt.asked)
        return question if isinstance(question, kind) else None

    @property
    def just_wrote(self) -> int | None:
        """The studio whose own message is the last thing in a client's chat."""
        question = self.asked(ForStudio)
        return question.studio if question and self.prompt and self.prompt.state is PromptState.NOTICE else None

    def about(self, booking: Booking) -> "Turn":
        """For speaking to a client of this booking."""
        return replace(self, zone=booking.client_zone)

    async def plans(self) -> Plans:
        """What the person has booked or waits for, in every studio."""
        return self.known_plans or await account.plans(self.db, self.account, self.now)

    async def with_plans(self) -> "Turn":
        return replace(self, known_plans=await self.plans())

    def within(self, studio: Studio) -> "Turn":
        return replace(self, known_studio=studio)

    async def at(self, studio: int) -> "Turn":
        """Within the studio of this number, as it now stands."""
        return self.within(await studios.load(self.db, studio))

    async def reloaded(self) -> "Turn":
        """After an action that has changed the studio."""
        return await self.at(self.studio.number)


class Reply:
    """After a tap, the first screen replaces the tapped message, unless `fresh`. All others are new messages."""

    def __init__(
        self,
        *screens: Screen | None,
        toast: str = "",
        alert: bool = False,
        fresh: bool = False,
        onto: int | None = None,
        redraw: tuple[int, Screen] | None = None,
        supersedes: Question | None = None,
        taken: bool = True,
        correction: Question | None = None,
        closes: Question | None = None,
        deletes: bool = False,
    ) -> None:
        self.screens = [screen for screen in screens if screen]
        self.toast = clip(toast, TOAST_LIMIT)
        self.alert, self.fresh = alert, fresh
        self.onto = onto
        """The message that the first screen replaces."""
        self.redraw = redraw
        """An earlier message that is no longer true, and what to put in its place."""
        self.supersedes = supersedes
        """A question whose message the first screen replaces. That message may still be on its way."""
        self.taken = taken
        """Something was done about the message. Otherwise an edit of it counts as the message itself."""
        self.correction = correction
        """The question that an edit of the message answers."""
        self.closes = closes
        """A question that can no longer be answered."""
        self.deletes = deletes
        """The message that it answers holds a secret, and is deleted."""
        self.answered: Question | None = None
        self.words = Words("en")
        """The reader's, for whatever has to be said about the reply's delivery."""
        self.prompts: dict[int, int] = {}
        """The stored prompt of each screen that asks, by the screen's place."""

    def under(self, headline: str) -> "Reply":
        self.screens[:1] = [screen.under(headline) for screen in self.screens[:1]]
        return self
