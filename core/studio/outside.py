"""A specialist's or a room's outside calendar: its secret address, and where one that came from a chat may lead."""

import re
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from core.errors import Refusal, RefusalCode
from core.studio.addresses import is_http_url

MOST_EACH, MOST_IN_STUDIO = 5, 500

_LINK = re.compile(r"(?:https?|webcals?)://[^\s<>\"“”«»]+", re.IGNORECASE)
_OF_A_CALENDAR = re.compile(r"\.ics\b|/export/ics\.xml|/public-calendars/", re.IGNORECASE)
_SURELY_SECRET = re.compile(
    r"\bwebcals?://|/calendar/ical/|/owa/calendar/|icloud\.com(?:\.cn)?/published/", re.IGNORECASE
)
_TOKEN = re.compile(r"private|secret|token|[0-9a-zA-Z]{16}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}")
_PROVIDERS = {
    "Google": r"google\.com",
    "iCloud": r"icloud\.com(\.cn)?",
    "Outlook": r"(office|office365|live|outlook)\.com",
    "Yandex": r"yandex\.(ru|com)",
}
_GLOBAL_V6 = ip_network("2000::/3")
_CARRYING_V4 = ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96")
# What some versions of Python take for global: protocols' own ranges, tunnels, and Azure's address for its hosts.
_NOT_PUBLIC = [
    ip_network(each)
    for each in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "2002::/16", "3fff::/20")
]


@dataclass(frozen=True)
class OutsideCalendar:
    id: int
    resource: str
    url: str = field(repr=False)
    from_chat: bool
    """Nobody vouches for it, so it has to be https and public."""
    person: int | None = None
    """The specialist who has connected it as her own. It leaves the studio with her."""

    @property
    def provider(self) -> str:
        """A well-known one's name, or nothing. This is all of an address that is ever shown."""
        host = urlsplit(self.url).hostname or ""
        return next((name for name, domain in _PROVIDERS.items() if re.search(rf"(^|\.){domain}$", host)), "")


def links_in(text: str) -> list[str]:
    return list(dict.fromkeys(link.rstrip(".,;!)'") for link in _LINK.findall(text)))


def holds_address(text: str) -> bool:
    """Whether a text has what looks like a calendar's secret address, with or without its `https://`.

    A link to a course's or a ticket's `.ics` has no token in it, and is a link like any other.
    """
    paths = (word for word in text.split() if "/" in word)
    return any(_SURELY_SECRET.search(path) or (_OF_A_CALENDAR.search(path) and _TOKEN.search(path)) for path in paths)


def read_address(text: str) -> str:
    """An http(s) address, with `webcal` read as https. A refusal never quotes it."""
    text = re.sub(r"(?i)^webcals?://", "https://", text.strip())
    if not is_http_url(text):
        raise Refusal(RefusalCode.BAD_CALENDAR)
    return text


def check_from_chat(address: str) -> None:
    """Refuse what is plainly not https or not public. Where a name leads shows only on connecting."""
    url = urlsplit(address)
    if url.scheme != "https":
        raise Refusal(RefusalCode.CALENDAR_NOT_HTTPS)
    try:
        literal = ip_address(url.hostname or "")
    except ValueError:
        return
    if not is_public(literal):
        raise Refusal(RefusalCode.CALENDAR_NOT_PUBLIC)


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if any(address in network for network in _CARRYING_V4):
        address = IPv4Address(address.packed[-4:])
    if address.version == 6 and address not in _GLOBAL_V6:
        return False
    return address.is_global and not address.is_multicast and not any(address in each for each in _NOT_PUBLIC)
