"""Finds the visit that a request to cancel or to move spares: `keep saturday, cancel the rest`."""

import re
from itertools import takewhile

from core.parsing.tokens import Token
from core.wishes.days import Days
from core.wishes.mentions import Item, Mention, Stance, has
from core.wishes.stances import clause_from, item_at, leads_mention, onward, word_of
from core.wishes.words import Cue

_KEEP = re.compile(r"keep(ing)?|leave|stays|остав(ь|ьте|ить|им|ляем|ляю)|остается|сохрани(те|ть)?|в силе|трогайте")
_ALL = re.compile(r"all|everything|both|все")
_REST = re.compile(r"rest|others?|остальн\w+|друг(ую|ой|ие)")
_MOST_CUES = 6
"""So that the work stays in proportion to the text."""
_SEE_YOU = {"see you", "see u", "see ya", "увидимся", "до встречи", "приду", "придем"}
_WILL = {"will", "ll", "am", "m", "i m", "i am", "im", "re", "are"}
_IT = ("it", "ее", "его")


def mark_kept(items: list[Item]) -> None:
    said = [at for at, item in enumerate(items) if has(item, Cue.CANCEL, Cue.MOVE)]
    if not (verbs := [at for at in said if not _is_denied(items, at)]):
        for at in said[:_MOST_CUES]:  # `вторник не отменяйте` does not refuse Tuesday
            for mention in _objects(items, at):
                mention.stance = Stance.WITHDRAWN
        return
    verb = Cue.MOVE if any(has(item, Cue.MOVE, Cue.BOOK) for item in items[verbs[0] :]) else Cue.CANCEL
    for at in [at for at in range(len(items)) if _may_spare(items, at)][:_MOST_CUES]:
        for mention in _spared(items, at, verb, verbs[0]):
            mention.stance = Stance.KEPT if _is_of_a_visit(items, at, mention) else Stance.WITHDRAWN
        if verb is Cue.CANCEL and _is_the_rest(items, at, verbs[0]):
            _forget_after(items, clause_from(items, max(at, verbs[0]), 1)[1])


def _is_of_a_visit(items: list[Item], at: int, mention: Mention) -> bool:
    """`I leave on friday` and `see you next week` may only say when they are gone or back."""
    is_vague = isinstance(mention.what, Days) and mention.what.mask.bit_count() > 1
    return word_of(items[at]) != "leave" and not (is_vague and _promises_to_come(items, at))


def _may_spare(items: list[Item], at: int) -> bool:
    item, word = items[at], word_of(items[at])
    is_cue = has(item, Cue.EXCEPT, Cue.NOT, Cue.CANCEL, Cue.MOVE)
    return (
        is_cue or word == "but" or _promises_to_come(items, at) or bool(_KEEP.fullmatch(word) or _REST.fullmatch(word))
    )


def _promises_to_come(items: list[Item], at: int) -> bool:
    """`see you` and `I will still come`, unlike `I don't think I will come` and `I'm coming home late`."""
    if word_of(items[at]) in ("come", "come in", "coming"):
        lead, following = at - 1 - (word_of(item_at(items, at - 1)) == "still"), item_at(items, at + 1)
        if word_of(item_at(items, lead)) not in _WILL or (isinstance(following, Token) and not following.meanings):
            return False
    elif word_of(items[at]) not in _SEE_YOU:
        return False
    return not has(item_at(items, clause_from(items, at, -1)[1]), Cue.NOT, Cue.CANNOT)


def _is_the_rest(items: list[Item], at: int, verb_at: int) -> bool:
    is_new_time = has(item_at(items, at - 1), Cue.ONTO)
    return bool(_REST.fullmatch(word_of(items[at]))) and abs(at - verb_at) <= 2 and not is_new_time


def _forget_after(items: list[Item], end: int) -> None:
    """In `cancel the other one, friday…`, Friday may be that visit or the one that stays, so it names neither."""
    for item in items[end:]:
        if isinstance(item, Mention) and item.stance is Stance.WISHED:
            item.stance = Stance.WITHDRAWN


def _spared(items: list[Item], at: int, verb: Cue, verb_at: int) -> list[Mention]:
    """What one word spares. In a move, `except` and `not` more often narrow the new time."""
    item, earlier = items[at], [each for each in items[:at] if isinstance(each, Mention)]
    is_of_all = not earlier and any(_ALL.fullmatch(word_of(each)) for each in items[verb_at:at])
    if has(item, Cue.EXCEPT) or (word_of(item) == "but" and is_of_all):
        excepted = takewhile(lambda each: verb is Cue.CANCEL or not each.is_target, onward(items, at, takes_list=True))
        return list(excepted) if verb is Cue.CANCEL or is_of_all else []
    if has(item, Cue.NOT) and verb is Cue.CANCEL and leads_mention(items, at):
        return onward(items, at, takes_list=False)
    if _is_the_rest(items, at, verb_at):
        return [each for each in items[:verb_at] if isinstance(each, Mention)]
    following = item_at(items, verb_at + 1)
    if word_of(following) in _IT or (verb is Cue.MOVE and has(following, Cue.ONTO)):  # `keep friday, but move it to 5`
        return []
    if _promises_to_come(items, at):  # in a move, that is the new time
        return _objects(items, at) if verb is Cue.CANCEL else []
    is_denied = _is_denied(items, at)
    is_keeping = bool(_KEEP.fullmatch(word_of(item))) and is_denied == (word_of(item) == "трогайте")
    found = _objects(items, at) if is_keeping or (has(item, verb) and is_denied) else []
    is_of_new_time = any(each.is_target for each in earlier) and all(each.kind is not Days for each in found)
    return [] if verb is Cue.MOVE and is_of_new_time else found


def _is_denied(items: list[Item], at: int) -> bool:
    """`don't cancel`, `don't want to cancel`, `не надо отменять`."""
    while word_of(item_at(items, at - 1)) in ("to", "want", "want to", "need", "надо", "нужно", "хочу"):
        at -= 1
    before = item_at(items, at - 1)
    return has(before, Cue.NOT) or (has(before, Cue.CANNOT) and word_of(items[at]) == "keep")


def _objects(items: list[Item], at: int) -> list[Mention]:
    """Those of `keep saturday` and of `субботу оставьте`."""
    start = at
    while start and not isinstance(items[start - 1], Mention) and _is_denied(items, start):
        start -= 1
    (before, edge), after = clause_from(items, start, -1), onward(items, at, takes_list=True)
    if has(item_at(items, edge), Cue.CANCEL, Cue.MOVE):  # the first is that verb's
        return after or before[:-1]
    return before or after
