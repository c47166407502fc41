"""Which records are one person's. A family may share a phone, so the first name has to agree as well."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from core.bookings.model import BLANK, Client
from core.clients.erasure import unerased
from core.errors import Refusal, RefusalCode
from core.parsing.folding import fold, latin
from core.parsing.phones import write_phone

Brought = Literal["passes", "visits", "both"]
"""What an account has gained with the records that it took over: open passes, upcoming visits or both."""

_SURNAME = re.compile(r".{3,}(?:[oe]va|skaya|enko)|.{4,}(?:[oe]v|skiy|sky)")
"""Russian lists put the surname first, and it is what a family shares."""
_MAY_BE_A_SURNAME = re.compile(".+ина?")
_NO_SURNAME = re.compile("(ал|альб|ангел|ар|валент|гал|д|екатер|ир|кар|крист|мар|н|пол|рег)ина|(валент|констант)ин")
_SPELLINGS = (("x", "ks"), ("kh", "h"), ("ph", "f"), ("w", "v"), ("c(?!h)", "k"), ("[jy]", "i"), ("^ie", "e"))
_SPELLINGS_AFTER = ((r"(.)\1", r"\1"), ("er$", "r"))
_TITLES = {"mr", "mrs", "ms", "miss", "mx", "dr", "prof", "sir", "madam", "mme", "herr", "frau", "госпожа", "господин"}


def first_name(name: str) -> str:
    """A name's first name, alike in any script: Юлия, Yulia and Julia give the same. Empty if it has no letters."""
    given = _given_names(name)
    is_unclear = given and _MAY_BE_A_SURNAME.fullmatch(given[0]) and not _NO_SURNAME.fullmatch(given[0])
    is_titled = given and given[0] in _TITLES  # Mr Smith is not Mrs Smith
    return _plainly(" ".join(given[: 2 if is_unclear or is_titled else 1]))


def _given_names(name: str) -> list[str]:
    """A name's words, without what can be told for a surname, or for a title before a full name."""
    words = [word for word in fold(name).split() if latin(word)]
    if len(words) > 2 and words[0] in _TITLES:
        words = words[1:]
    if words and words[0] in _TITLES:
        return words
    return [word for word in words if not _SURNAME.fullmatch(latin(word))] or words


def _plainly(words: str) -> str:
    spelt = latin(words)
    for pattern, plainer in (*_SPELLINGS, *_SPELLINGS_AFTER):
        spelt = re.sub(pattern, plainer, spelt)
    return spelt


def name_key(name: str) -> str:
    """What two names of one phone share if they are one person's."""
    return first_name(name) or fold(name)


def is_called(client: Client, name: str) -> bool:
    return name_key(name) in map(name_key, client.names)


def go_apart(one: str, other: str) -> bool:
    """Whether two names that begin alike have nothing else in common. In `Smith John`, the rest is the first name."""
    ours, theirs = ([_plainly(word) for word in _given_names(name)[1:]] for name in (one, other))
    return bool(ours and theirs) and not any(a.startswith(b) or b.startswith(a) for a in ours for b in theirs)


def could_be(client: Client, name: str) -> bool:
    """Whether the rest of a name fits a record. An account's name may go on with anything."""
    return bool(client.person) or not all(go_apart(name, known) for known in client.names)


def owner_of(records: Sequence[Client], name: str) -> Client | None:
    """Of the records with some phone, the one that staff mean by this name. Anyone can type a phone into an account."""
    theirs = [client for client in records if is_called(client, name) and (client.proven or not client.person)]
    theirs = [client for client in theirs if could_be(client, name)]
    return min(theirs, key=lambda client: (not client.person, client.id), default=None)


def joined(one: Client, other: Client) -> tuple[Client, Client]:
    """The record that two become, and the one that goes. An account's stays, with the name that its owner knows."""
    if unerased(one).id == unerased(other).id:
        raise Refusal(RefusalCode.NOT_FOUND)
    if one.person and other.person:
        raise Refusal(RefusalCode.TWO_ACCOUNTS)
    kept, gone = (other, one) if other.person else (one, other)
    names = {fold(name): name for name in (*kept.names, *gone.names) if name not in ("", BLANK)}
    names.pop(fold(kept.name), None)
    phone = other_phone(kept, gone)
    whole = replace(
        kept,
        phone=kept.phone or gone.phone,
        known_as=", ".join(list(names.values())[:10]),
        note="\n".join(dict.fromkeys(filter(None, (kept.note, gone.note, phone and f"☎️ {write_phone(phone)}")))),
        banned=kept.banned or gone.banned,
        opted_out=kept.opted_out or gone.opted_out,
        kept_for_money=kept.kept_for_money and gone.kept_for_money,
    )
    return whole, gone


def other_phone(kept: Client, gone: Client) -> str | None:
    """The number that a merge leaves beside the client's own."""
    return gone.phone if kept.phone not in (None, gone.phone) else None
