"""The buttons of clients' cards, their questions and their erasure."""

from bot.chat.taps import Number, Small, Tap


class FindClient(Tap, prefix="DS"):
    pass


class ClientCard(Tap, prefix="DC"):
    client: Number
    page: Small = 0
    fresh: bool = False


class Note(Tap, prefix="DN"):
    client: Number
    erase: bool = False


class Ban(Tap, prefix="DB"):
    client: Number
    banned: bool


class Erase(Tap, prefix="DX"):
    client: Number
    newest: Number | None = None
    """On the Yes: their latest booking when staff were asked."""


class Merge(Tap, prefix="DM"):
    """With no other record, ask which. With one, first show what the two become."""

    client: Number
    other: Number = 0
    sure: bool = False


class Brief(Tap, prefix="DV"):
    """A visit with its client's note and last visit, in private."""

    booking: Number


class AddNote(Tap, prefix="DVN"):
    booking: Number


class Mail(Tap, prefix="DL"):
    """Write to the clients who have not come for so many months: to all with 0. Without any, ask to whom."""

    months: Small | None = None
    sure: bool = False


class OptOut(Tap, prefix="DO"):
    """A visitor's: stop invitations and news, or have them again."""

    out: bool


class PassOn(Tap, prefix="DQ"):
    """A visitor's: send what they typed to the studio."""

    message: Number


class SendTo(Tap, prefix="DU"):
    """Send what one of the staff has typed to this client or, with none, to nobody."""

    client: Number


class WriteBack(Tap, prefix="DW"):
    """A visitor's, under the studio's answer."""


class Answer(Tap, prefix="DA"):
    client: Number


class Forget(Tap, prefix="Xf"):
    newest: Number
    """The person's latest booking when they were asked."""


class Stay(Tap, prefix="Xs"):
    pass


class WriteTo(Answer, prefix="DT"):
    """The same, on a message that is not the client's, so that a reply to it does not reach them."""
