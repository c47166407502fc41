"""All that the bot can ask. Each kind says what it accepts, and carries what its answer will need."""

from typing import Literal

from pydantic import Field

from bot.chat.question import Packed, Question
from bot.chat.said import Content, Said
from bot.chat.taps.booking import Choice, Times
from bot.chat.taps.review import TypeTime
from bot.chat.taps.sales import Board, NewDeal
from bot.chat.taps.schedule import Roster
from bot.chat.taps.series import Repeat
from bot.chat.taps.settings import OpenPage
from core.chat.prompts import Asked
from core.chat.talk import Remark
from core.exchange.spreadsheets.choices import Choices, Unknown
from core.parsing.contacts import contact_in, could_be_name
from core.parsing.counts import count_in
from core.parsing.weekly_off import WeeklyOff
from core.studio.document import Document
from core.studio.model import Studio
from core.studio.outside import links_in
from core.wishes.reader import Intent, Reading
from core.wishes.wish import Wish

_TEXT_OR_CONTACT = frozenset({Content.TEXT, Content.CONTACT})
_ANYTHING = frozenset(Content) - {Content.SERVICE}


# To a visitor


class Contact(Question, kind="contact"):
    """The phone without which an offer cannot be accepted."""

    accepts = _TEXT_OR_CONTACT
    booking: int

    def expects(self, said: Said) -> bool:
        return is_phone(said)


class Detail(Question, kind="detail"):
    """One detail of a hold or, with no booking, of the client."""

    stays = correctable = True
    booking: int
    field: Literal["comment", "guest", "name", "phone"]

    def takes(self, said: Said) -> bool:
        return said.content in (_TEXT_OR_CONTACT if self.field in ("guest", "phone") else self.accepts)

    def expects(self, said: Said) -> bool:
        if self.field == "phone":
            return is_phone(said)
        if self.field == "comment":
            return self.takes(said) and not is_phone(said)
        if said.contact:
            return self.takes(said)
        return self.takes(said) and could_be_name(said.text) and (self.field == "guest" or not is_phone(said))

    def recognises(self, said: Said) -> bool:
        return self.field in ("guest", "phone") and is_phone(said)


class ServiceQuestion(Question, kind="service-question"):
    stays = True
    booking: int
    place: int
    text: str


class SignedContract(Question, kind="signed"):
    accepts, stays = frozenset({Content.FILE}), True
    booking: int


class ForStudio(Question, kind="write-back"):
    accepts, stays = _ANYTHING, True


class Unsent(Question, kind="question-draft"):
    """Whether to pass these messages on. Only a button answers it."""

    accepts = frozenset()
    remarks: tuple[Remark, ...]
    or_answer: Asked | None = None
    """A question that a notice had overtaken, which they may have been answering."""

    def picked(self) -> Question:
        return Question.of(self.or_answer) if self.or_answer else self


class Wished(Unsent, kind="wish"):
    """What a sentence asked for, which the buttons under its answer need. It may have been passed on already."""

    remarks: tuple[Remark, ...] = ()
    readings: tuple[Reading, ...]
    move: int = 0
    """The booking that the talk is of."""
    program: int = 0
    staff: bool = False


class City(Wished, kind="city"):
    """Where a client is, for an online service. It keeps what they were after, which is shown next."""

    accepts = frozenset({Content.TEXT})
    then: Packed[Times] | None
    """With none, it was asked from their details."""

    @classmethod
    def before(cls, studio: Studio, choice: Choice) -> "City":
        wish = Wish(services=tuple(filter(None, map(studio.id_of, choice.services))))
        reading, then = Reading(Intent.MOVE if choice.move else Intent.BOOK, wish), choice.then(Times)
        return cls(studio=choice.studio, readings=(reading,), move=choice.move, then=then if choice.service else None)

    def expects(self, said: Said) -> bool:
        return self.takes(said) and len(said.text.split()) <= 6 and not is_phone(said)


class WhichFile(Unsent, kind="file-sent"):
    """What the file that was just sent is for. Only a button answers it."""


class MoreFiles(Question, kind="more-files"):
    """Asks nothing, but marks that a file has just gone as a message, so that the next may be no receipt either."""

    accepts = frozenset()


class WhosePhone(Question, kind="whose-phone"):
    """Whether the word beside a phone is the visitor's name, a guest's, or none. Only a button answers it."""

    accepts = frozenset()
    booking: int
    name: str
    number: str


class WhichUnit(Question, kind="unit"):
    stays = True
    board: Packed[Board]


class HowMany(Question, kind="how-many"):
    """The number of visits in a series."""

    repeat: Packed[Repeat]

    def expects(self, said: Said) -> bool:
        return self.takes(said) and (len(said.text.split()) == 1 or count_in(said.text) is not None)


class NearTimes(Question, kind="near-times"):
    """Asks nothing, but keeps the times that were picked for a series' dates, by their places, in Unix time."""

    accepts = frozenset()
    instead: dict[int, int]


class OtherCount(NearTimes, kind="other-count"):
    """Under the preview of a new series. It takes a number of visits, and lets anything else go its usual way."""

    stays = True
    repeat: Packed[Repeat]

    def takes(self, said: Said) -> bool:
        return said.content is Content.TEXT and count_in(said.text) is not None


# To staff


class Stray(Unsent, kind="stray"):
    """What the lines that one of the staff has typed to nobody are for. Only a button answers it."""

    prompts: tuple[int, ...] = ()
    """The messages that they may have been answering."""


class ForClient(Question, kind="answer-client"):
    reaches_client = True
    accepts, stays = _ANYTHING, True
    client: int
    sent: bool = False
    """Something has been sent already. Whatever comes next may be for the client too, or may not."""

    def expects(self, said: Said) -> bool:
        return self.takes(said) and not self.sent


class BesideButtons(Question, kind="beside-buttons"):
    """Asked both by a screen of buttons, and by the prompt behind its ✏️."""

    offhand: bool = False
    """They have not tapped ✏️, so what they type may be meant otherwise."""

    def needs_tap(self, said: Said) -> bool:
        return self.offhand and not said.is_tapped


class WhyEnd(BesideButtons, kind="reason"):
    reaches_client = True
    booking: int
    how: Literal["reject", "cancel"]
    seen: int | None = None
    following: bool = False


class WhyDoubt(BesideButtons, kind="doubt"):
    reaches_client = True
    booking: int
    seen: int | None = None


class FinalSum(Question, kind="sum"):
    stays = correctable = True
    booking: int
    credits: int | None = None
    """How many the visit had when this was asked. The sum leaves out what they pay for."""


class WhatDiscount(BesideButtons, kind="discount"):
    stays = correctable = True
    booking: int


class WhichTime(BesideButtons, kind="time"):
    choice: Packed[TypeTime]


class ClientName(Question, kind="client-name"):
    accepts = _TEXT_OR_CONTACT
    stays = correctable = True
    booking: int


class WhichClient(Question, kind="find-client"):
    accepts, stays = _TEXT_OR_CONTACT, True


class WhichOther(Question, kind="merge-with"):
    accepts, stays = _TEXT_OR_CONTACT, True
    client: int


class ClientNote(Question, kind="client-note"):
    stays = correctable = True
    client: int


class Buyer(Question, kind="buyer"):
    accepts = _TEXT_OR_CONTACT
    choice: Packed[NewDeal]


class WhenOff(Question, kind="time-off"):
    stays = True
    who: int


class WeeklyBlock(Question, kind="weekly-off"):
    """Whether to block these hours of every week. Only a button answers it."""

    accepts = frozenset()
    off: WeeklyOff


class WhichCalendar(Question, kind="outside-calendar"):
    """The secret address of an outside calendar. Whatever answers it is deleted."""

    stays = True
    resource: str

    def expects(self, said: Said) -> bool:
        return self.recognises(said)

    def recognises(self, said: Said) -> bool:
        return self.takes(said) and bool(links_in(said.text))


class VisitNote(Question, kind="visit-note"):
    booking: int


class NewInClass(Question, kind="new-in-class"):
    accepts = _TEXT_OR_CONTACT
    session: Packed[Roster]


class ToClass(Question, kind="to-class"):
    reaches_client = True
    session: Packed[Roster]


# To an owner


class Mailing(Question, kind="mailing"):
    """What to write to many clients. Under a preview it keeps that text, and typing again replaces it."""

    months: int
    text: str | None = None


class WizardStep(Question, kind="wizard"):
    stays = True
    step: str


class Setting(Question, kind="setting"):
    stays = True
    page: OpenPage
    field: str


class WhichToken(Question, kind="payment-token"):
    """Whatever answers it is deleted."""


class PendingChange(Question, kind="change"):
    """Whether to make a change that touches bookings. Only a button answers it."""

    accepts = frozenset()
    page: OpenPage
    field: str | None
    """Unset where the page's item is being removed."""
    document: Document
    base: int
    """The stamp of the catalog that it changes."""


class NewItem(Question, kind="new-item"):
    """The next field of a service, a resource or a program that is being added."""

    page: OpenPage
    item: Document


class WhichItem(Question, kind="find-item"):
    stays = True
    page: OpenPage


class StudioFile(Question, kind="file"):
    """The studio file. Under a preview, it keeps the file that was sent, and the revision that it was compared with."""

    accepts, stays = frozenset({Content.FILE}), True
    text: str | None = None
    revision: str | None = None

    def expects(self, said: Said) -> bool:
        return said.document is not None and not (said.document.mime_type or "").startswith(
            ("image/", "application/pdf")
        )


class SentFile(Question, kind="sent-file"):
    """A file of bookings, clients or prices on its way in. Only its buttons answer it, and Telegram keeps the file."""

    accepts = frozenset()
    file_id: str
    name: str
    choices: Choices = Choices()
    options: tuple[Choices, ...] = ()
    """The answers behind its buttons."""
    unknown: tuple[Unknown, ...] = ()
    """The file's words that are still to be matched."""
    columns: dict[str, str] = Field(default_factory=dict)
    """What each column was last read as."""
    seen: int = 0
    """A stamp of what its preview showed."""


class Greeting(Question, kind="greeting"):
    """Whether a group that the bot has joined is a staff group. Only its button answers it."""

    accepts = frozenset()


def is_phone(said: Said) -> bool:
    """Whether a message is a phone, with at most a name."""
    return said.content is Content.CONTACT or (said.content is Content.TEXT and contact_in(said.text) is not None)
