"""The buttons of clients' cards, their questions and their erasure."""

from aiogram.types import Message

from bot.chat.taps import Number, Small, Tap, read_tap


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


class PassOn(Tap, prefix="DQ"):
    """A visitor's: send what they typed to the studio."""

    message: Number


class WriteBack(Tap, prefix="DW"):
    """A visitor's, under the studio's answer."""


class Answer(Tap, prefix="DA"):
    client: Number


def question_behind(message: Message) -> Answer | None:
    """A question is known by its first button, so nothing has to be stored about the message."""
    markup = message.reply_to_message.reply_markup if message.reply_to_message else None
    tap = read_tap(markup.inline_keyboard[0][0].callback_data or "") if markup and markup.inline_keyboard else None
    return tap if isinstance(tap, Answer) else None


class Forget(Tap, prefix="Xf"):
    newest: Number
    """The person's latest booking when they were asked."""


class Stay(Tap, prefix="Xs"):
    pass
