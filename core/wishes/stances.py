"""Tells which mentions are wished for, and which are refused, taken back or only told of.

Where it is unclear how far a refusal reaches, it takes in more: a message with no wish goes to a person, while a
refused time that is offered is a mistake. No walk passes another refusal, so the work stays in proportion to the text.
"""

from collections.abc import Iterator
from itertools import islice

from core.parsing.tokens import Token
from core.parsing.vocabulary import Word
from core.wishes.mentions import Item, Mention, Stance, has
from core.wishes.names import Named
from core.wishes.times import Times
from core.wishes.words import Cue

_TURNS = (Cue.NOT, Cue.CANNOT, Cue.EXCEPT, Cue.INSTEAD, Cue.TOLD, Cue.NO, Cue.RATHER)
_ASKS = (Cue.YES, Cue.BOOK, Cue.MOVE, Cue.CANCEL, Cue.AGAIN)
_ENDS = (Word.COMMA, Word.STOP, Cue.BUT, *_ASKS)
_CONTRASTS = {"but", "though", "however", "но", "а"}
_DENIABLE = {"able", "want", "work", "good", "make it", "possible", "available", "free", "come in", "cancel", "move"}
_DENIABLE |= {
    "suit",
    "ok",
    "great",
    "need",
    "anything",
    "попасть",
    "смогу",
    "получится",
    "выйдет",
    "удобно",
    "отменять",
}
"""What `not` denies from a few words away: `won't be able to make it`."""


def mark_stances(items: list[Item]) -> list[Item]:
    """Set each mention's stance. What is returned lacks the words that are denied, as in `don't cancel`."""
    items = list(_without_denied(items))
    for at, item in enumerate(items):
        if has(item, Cue.EXCEPT, Cue.INSTEAD):
            _mark(onward(items, at, takes_list=has(item, Cue.EXCEPT)), Stance.REFUSED)
        elif has(item, Cue.NOT) and leads_mention(items, at):
            _mark(onward(items, at, takes_list=False), Stance.REFUSED)
        elif has(item, Cue.NOT, Cue.CANNOT):
            _mark(_around(items, at), Stance.REFUSED)
        elif has(item, Cue.TOLD):
            _mark([*clause_from(items, at, -1)[0], *clause_from(items, at, 1)[0]], Stance.TOLD)
        elif has(item, Cue.NO, Cue.RATHER):
            _correct(items, at)
    return items


def gives_up(items: list[Item]) -> bool:
    """`can't do friday` and `instead of friday` may give up a visit. `except friday` and `not friday` only narrow."""
    return any(
        has(item, Cue.CANNOT, Cue.INSTEAD) or (has(item, Cue.NOT) and not leads_mention(items, at))
        for at, item in enumerate(items)
    )


def _without_denied(items: list[Item]) -> Iterator[Item]:
    reach, follows_not = 0, False
    for item in items:
        if has(item, Cue.CANNOT) and reach == 4:  # `никак не могу` is one refusal
            continue
        if has(item, Cue.NOT, Cue.CANNOT):
            reach = 4
        elif isinstance(item, Mention) or has(item, Word.COMMA, Word.STOP, Cue.BUT):
            reach = 0
        elif reach > 0 and has(item, *_ASKS) and word_of(item) != "?" and (follows_not or word_of(item) in _DENIABLE):
            continue
        else:
            reach -= 1
        follows_not = has(item, Cue.NOT) and reach == 4
        yield item


def _mark(mentions: list[Mention], stance: Stance) -> None:
    """A service is wanted even where its day is refused, so a name is refused only on its own."""
    times = [mention for mention in mentions if mention.kind is not Named]
    for mention in times or mentions:
        if mention.stance is Stance.WISHED:
            mention.stance = stance


def _walk(items: list[Item], at: int, step: int, until: tuple[Cue, ...] = _TURNS) -> Iterator[tuple[int, Item]]:
    for place in range(at + step, len(items) if step > 0 else -1, step):
        if has(items[place], *until):
            return
        yield place, items[place]


def item_at(items: list[Item], at: int) -> Item | None:
    return items[at] if 0 <= at < len(items) else None


def word_of(item: Item | None) -> str:
    return item.text if isinstance(item, Token) else ""


def clause_from(items: list[Item], at: int, step: int) -> tuple[list[Mention], int]:
    """The mentions from here to one end of the clause, nearest first, and where it ends."""
    found: list[Mention] = []
    end = at
    for end, item in _walk(items, at, step):
        if has(item, *_ENDS):
            return found, end
        if isinstance(item, Mention) and item.stance is Stance.WISHED:
            found.append(item)
    return found, end + step


def leads_mention(items: list[Item], at: int) -> bool:
    for _, item in islice(_walk(items, at, 1), 2):
        if not has(item, Word.AT, Cue.ONTO, Word.FROM) and word_of(item) != "with":
            return isinstance(item, Mention)
    return False


def onward(items: list[Item], at: int, takes_list: bool) -> list[Mention]:
    """What is refused after a word. `not thursday, friday` ends at the comma, and `not mon, tue or wed` does not."""
    found, end = clause_from(items, at, 1)
    while found and has(item_at(items, end), Word.COMMA):
        more, further = clause_from(items, end, 1)
        if not more or more[0].kind is not found[-1].kind or has(item_at(items, further), *_ASKS):
            break
        found, end = found + more, further
    kinds: set[type] = set()
    for place, mention in enumerate(found):
        is_new = mention.kind in kinds and not mention.is_other
        is_listed = any(later.is_other for later in found[place:]) or len(found) - place > 2
        if is_new and not is_listed and (not takes_list or has(item_at(items, end), *_ASKS)):
            return found[:place]
        if kinds and mention.kind not in kinds and _closes_exception(items, at, found[0], mention):
            return found[:place]
        kinds.add(mention.kind)
    return found


def _closes_exception(items: list[Item], at: int, first: Mention, mention: Mention) -> bool:
    """In `not with Anna on friday` and `any day except friday after 6`, the second mention is wished for."""
    is_part = isinstance(mention.what, Times) and mention.what.is_part
    return not has(items[at], Cue.CANNOT) and (first.kind is Named or (has(items[at], Cue.EXCEPT) and not is_part))


def _around(items: list[Item], at: int) -> list[Mention]:
    """What `can't` refuses, which may stand on either side of it."""
    (before, start), (after, end) = clause_from(items, at, -1), clause_from(items, at, 1)
    before = [mention for mention in before if mention.kind is not Named] or before
    if before and has(item_at(items, start), *_ASKS) and word_of(items[start]) != "?":
        if after:  # `I want friday can't do thursday`
            return onward(items, at, takes_list=True)
        return before[:1] if len(before) > 1 and before[0].kind is before[1].kind else before
    if before and any(mention.kind is not Named for mention in before):
        before += _listed_before(items, start, before[-1])
        if after and has(item_at(items, end), *_ASKS):  # `завтра не могу в четверг могу`
            return before
        return before + after
    if after or before:
        return before + onward(items, at, takes_list=True)
    if not has(items[at], Cue.CANNOT):
        return []
    is_bare = all(has(word, Cue.PLAIN, Cue.CANNOT) for word in items[start + 1 : end])
    follows_request = any(has(word, Cue.MOVE, Cue.QUESTION) for word in items[:at])
    is_reason = follows_request and word_of(item_at(items, start)) not in _CONTRASTS
    return _beyond_commas(items, at, is_bare, takes_back=is_bare and not is_reason)


def _listed_before(items: list[Item], start: int, first: Mention) -> list[Mention]:
    """The first days of `mon, tue and wed I can't`."""
    found: list[Mention] = []
    while has(item_at(items, start), Word.COMMA) and isinstance(item_at(items, start - 1), Mention):
        more, start = clause_from(items, start, -1)
        if len(more) != 1 or more[0].kind is not first.kind or has(item_at(items, start), *_ASKS):
            break
        found += more
    return found


def _beyond_commas(items: list[Item], at: int, is_bare: bool, *, takes_back: bool) -> list[Mention]:
    """The day of `on friday, sadly, I can't`, or of `I can't, sadly, on friday`.

    `I'd like friday but I can't` takes back a day that was asked for. `Move it to friday, I can't` gives a reason.
    """
    for step in (-1, 1):
        for place, item in _walk(items, at, step, until=(Cue.CANNOT,)):
            if (has(item, Cue.BUT) and not is_bare) or (step > 0 and has(item, Word.STOP, *_ASKS)):
                break
            if isinstance(item, Mention):
                found, end = clause_from(items, place - step, step)
                if (takes_back and step < 0) or not has(item_at(items, end), *_ASKS):
                    return found
                break
    return []


def _correct(items: list[Item], at: int) -> None:
    """`friday, I mean saturday` takes Friday back. `friday no` and `no mornings` refuse."""
    item, following = items[at], item_at(items, at + 1)
    if has(item, Cue.NO) and isinstance(item_at(items, at - 1), Mention) and word_of(following) != "?":
        _mark(clause_from(items, at, -1)[0], Stance.REFUSED)
    elif word_of(item) == "no" and isinstance(following, Mention) and not _is_answer(items, at):
        _mark(onward(items, at, takes_list=False), Stance.REFUSED)
    else:
        kinds = {later.kind for _, later in _walk(items, at, 1) if isinstance(later, Mention)}
        for _, earlier in _walk(items, at, -1):
            if isinstance(earlier, Mention) and earlier.kind in kinds:
                _mark([earlier], Stance.WITHDRAWN)


def _is_answer(items: list[Item], at: int) -> bool:
    """Whether a `no` only lacks its comma, as in `no thursday at 4 please`."""
    return at == 0 and any(isinstance(m.what, Times) and not m.what.is_part for m in clause_from(items, at, 1)[0])
