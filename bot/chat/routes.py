"""Says which handler takes which tap, command or answer."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

from bot.chat.question import Question
from bot.chat.said import Said
from bot.chat.taps import Tap
from bot.chat.turn import Reply, Turn

T = TypeVar("T", bound=Tap)
Q = TypeVar("Q", bound=Question)
A = TypeVar("A")
Handler = Callable[[Turn, A], Awaitable[Reply]]
AnswerHandler = Callable[[Turn, Q, Said], Awaitable[Reply]]


class Routes:
    """One module's handlers. Unless `in_groups`, they hear private chats only."""

    def __init__(self, *, in_groups: bool = False) -> None:
        self.in_groups = in_groups
        self.taps: dict[type[Tap], Handler[Any]] = {}
        self.commands: dict[str, Handler[str]] = {}
        self.answers: dict[type[Question], AnswerHandler[Any]] = {}

    def tap(self, kind: type[T]) -> Callable[[Handler[T]], Handler[T]]:
        return lambda handler: self.taps.setdefault(kind, handler)

    def command(self, name: str) -> Callable[[Handler[str]], Handler[str]]:
        """Route a command. Its handler gets the text after it."""
        return lambda handler: self.commands.setdefault(name, handler)

    def answer(self, kind: type[Q]) -> Callable[[AnswerHandler[Q]], AnswerHandler[Q]]:
        return lambda handler: self.answers.setdefault(kind, handler)


def heard_in(modules: Iterable[Routes], *, groups: bool) -> Routes:
    """The handlers of all these modules that hear groups, or private chats."""
    merged = Routes(in_groups=groups)
    for routes in modules:
        if routes.in_groups or not groups:
            merged.taps |= routes.taps
            merged.commands |= routes.commands
            merged.answers |= routes.answers
    return merged
