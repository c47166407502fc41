"""What staff are told of a client in passing: on a booking's card, or on a button."""

from bot.i18n import Html, Words, clip, dotted
from core.bookings.model import Client, History
from core.parsing.phones import write_phone


def past_visits(words: Words, past: History) -> Html:
    if past.visits or past.no_shows:
        return words("card-history", visits=past.visits, no_shows=past.no_shows)
    return words("card-first-visit")


def client_label(words: Words, client: Client) -> Html:
    """A client on a button. Anyone can type a name and a phone into Telegram, so it says when that is all there is."""
    kind = words.label("client-mark", telegram=int(bool(client.person)), banned=int(client.banned))
    doubt = words.label("client-unproven-mark") if client.person and client.phone and not client.proven else None
    return dotted(f"{kind} {clip(client.name, 24)}", client.phone and write_phone(client.phone), doubt)
