"""Downloads an outside calendar. An address from a chat is held to https and to the public internet at every step."""

import asyncio
import socket
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from ipaddress import IPv4Address, IPv6Address, ip_address
from ssl import SSLContext
from typing import Any, NamedTuple

import aiohttp
from yarl import URL

from core.exchange.ical.outcomes import Failure, Unreadable
from core.exchange.ical.sieve import Sieve
from core.studio.outside import OutsideCalendar, is_public
from storage.pacing import Pace

MOST_REDIRECTS = 5
CHUNK = 32 * 1024
_DENIED = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


@dataclass(frozen=True)
class Network:
    """What counts as the public internet, whose certificates are believed, and how long a download may take."""

    is_public: Callable[[IPv4Address | IPv6Address], bool] = is_public
    tls: SSLContext | bool = True
    seconds: float = 60


class Validators(NamedTuple):
    """What a server says of a file's version, so that it need not send the same again."""

    etag: str | None = None
    modified: str | None = None


class _Guard:
    """Checks each request's scheme, and the very address that each socket is for, after any name has been resolved."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._has_allowed = self._has_refused = False

    @property
    def was_in_the_way(self) -> bool:
        """Whether the last request had nowhere to go but where it may not."""
        return self._has_refused and not self._has_allowed

    async def request(self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        if request.url.scheme != "https":
            raise Unreadable(Failure.NOT_HTTPS)
        self._has_allowed = self._has_refused = False
        return await send(request)

    def socket(self, target: tuple[Any, ...]) -> socket.socket:
        family, kind, protocol, _, (host, *_) = target
        if not self._network.is_public(ip_address(host)):
            self._has_refused = True
            raise PermissionError("not a public address")
        self._has_allowed = True
        return socket.socket(family, kind, protocol)


async def fetch(network: Network, calendar: OutsideCalendar, known: Validators, sieve: Sieve) -> Validators | None:
    """Pour a calendar into the sieve. None if it is still the `known` one. No failure quotes the URL."""
    guard = _Guard(network) if calendar.from_chat else None
    conditions = {"if-none-match": known.etag, "if-modified-since": known.modified}
    try:
        async with (
            asyncio.timeout(network.seconds),
            aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(ssl=network.tls, socket_factory=guard.socket if guard else None),
                middlewares=[guard.request] if guard else [],
                headers={"user-agent": "Slotkeeper"} | {name: value for name, value in conditions.items() if value},
                timeout=aiohttp.ClientTimeout(connect=network.seconds / 4),
                trust_env=False,  # a proxy would hide the address that is connected to
                requote_redirect_url=False,
            ) as session,
            session.get(
                URL(calendar.url, encoded=calendar.url.isascii()), max_redirects=MOST_REDIRECTS + 1
            ) as response,
        ):
            if response.status == HTTPStatus.NOT_MODIFIED and any(known):
                return None
            return await _receive(response, sieve)
    except TimeoutError:
        raise Unreadable(Failure.TIMEOUT) from None
    except aiohttp.ClientSSLError:
        raise Unreadable(Failure.TLS) from None
    except (aiohttp.TooManyRedirects, aiohttp.RedirectClientError):
        raise Unreadable(Failure.REDIRECTS) from None
    except aiohttp.ClientPayloadError:
        raise Unreadable(Failure.CUT_SHORT) from None
    except (aiohttp.ClientError, OSError, ValueError):
        raise Unreadable(Failure.NOT_PUBLIC if guard and guard.was_in_the_way else Failure.UNREACHABLE) from None


async def _receive(response: aiohttp.ClientResponse, sieve: Sieve) -> Validators:
    if response.status != HTTPStatus.OK:
        raise Unreadable(Failure.DENIED if response.status in _DENIED else Failure.SERVER)
    pace = Pace()
    async for chunk in response.content.iter_chunked(CHUNK):
        sieve.add(chunk)
        await pace.rest()
    sieve.close()
    values = (response.headers.get(name, "") for name in ("etag", "last-modified"))
    return Validators(
        *(each if 0 < len(each) < 500 and each.isascii() and each.isprintable() else None for each in values)
    )
