"""Asks a client for their phone, and reads a phone or a guest from a message."""

from bot.chat.booking.screens import hold as screens
from bot.chat.said import Said
from bot.chat.screen import Screen
from bot.chat.turn import Turn
from bot.i18n import Html
from core.parsing.contacts import contact_in
from core.parsing.phones import Phone, example_phone, read_phone, read_shared_phone, split_phone
from core.parsing.texts import NAME_LIMIT, Name, read_name
from storage.chat import people
from storage.views import own


async def offer_to_prove(turn: Turn) -> Screen | None:
    """The one tap that proves a phone, for someone who has not. It never hints at what the studio has on it."""
    if not turn.known_studio or turn.studio.member(turn.person.id) or (await own.profile(turn.viewer)).is_proven:
        return None
    return await _ask_for_phone(turn, turn.words("prove-phone"))


async def ask_missing_phone(turn: Turn, why: str) -> Screen | None:
    """The contact step, for someone who has given no phone. `why` is the key of its words."""
    if (await own.profile(turn.viewer)).phone:
        return None
    return await _ask_for_phone(turn, turn.words(why, example=example_phone(turn.studio.country)))


async def _ask_for_phone(turn: Turn, why: Html) -> Screen:
    """A phone that no hold waits for goes to the studio that they are in, which an old button may not be of."""
    if turn.person.studio != turn.studio.number:
        await people.remember(turn.db, turn.person.id, studio=turn.studio.number)
    return screens.ask_contact(turn.words, turn.studio, why)


def read_contact(turn: Turn, said: Said) -> Phone:
    """The phone in a message. Only the sender's own card is sure to have a country code."""
    if said.contact:
        number = said.contact.phone_number
        return read_shared_phone(number) if said.is_own_card else read_phone(number, turn.studio.country)
    return read_phone((contact_in(said.text) or ("", said.text))[1], turn.studio.country)


def read_guest(turn: Turn, said: Said) -> tuple[Name, Phone | None]:
    """Someone else's name and, if given, phone."""
    if said.contact:
        return read_name(said.contact.full_name[:NAME_LIMIT]), read_contact(turn, said)
    name, phone = split_phone(said.text, turn.studio.country)
    return read_name(name), phone
