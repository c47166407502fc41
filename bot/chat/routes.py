"""Says which handler takes which tap, command or answer, and builds aiogram routers from that."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from aiogram import Router
from aiogram.filters import Command, CommandObject
from aiogram.types import CallbackQuery, Message

from bot.chat.taps import Tap
from bot.chat.turn import Reply, Turn

T = TypeVar("T", bound=Tap)
A = TypeVar("A")
Handler = Callable[[Turn, A], Awaitable[Reply]]


class Routes:
    """One module's handlers. Unless `in_groups`, they hear private chats only."""

    def __init__(self, *, in_groups: bool = False) -> None:
        self._in_groups = in_groups
        self.taps: dict[type[Tap], Handler[Any]] = {}
        self.commands: dict[str, Handler[str]] = {}
        self.answers: dict[str, Handler[Message]] = {}
        self.messages: dict[Callable[[Message], object], Handler[Message]] = {}

    def tap(self, kind: type[T]) -> Callable[[Handler[T]], Handler[T]]:
        return lambda handler: self.taps.setdefault(kind, handler)

    def command(self, name: str) -> Callable[[Handler[str]], Handler[str]]:
        """The handler gets the text after the command."""
        return lambda handler: self.commands.setdefault(name, handler)

    def answer(self, step: str) -> Callable[[Handler[Message]], Handler[Message]]:
        """The handler gets the message that answers a `Dialog` with this step."""
        return lambda handler: self.answers.setdefault(step, handler)

    def message(self, wanted: Callable[[Message], object]) -> Callable[[Handler[Message]], Handler[Message]]:
        """The handler gets such messages as answer no question. It may pass one on with aiogram's `SkipHandler`."""
        return lambda handler: self.messages.setdefault(wanted, handler)

    def hears(self, turn: Turn) -> bool:
        return self._in_groups or turn.in_private


def build_router(modules: list[Routes]) -> Router:
    """Commands come before answers, and answers before other messages. Within each, the first module wins.

    Every filter is a coroutine: aiogram would run any other kind in a thread.
    """
    router = Router()
    taps = {kind: (routes, handler) for routes in modules for kind, handler in routes.taps.items()}
    answers = {step: handler for routes in modules for step, handler in routes.answers.items()}

    async def is_known(_: CallbackQuery, turn: Turn, tap: Tap | None) -> bool:
        return type(tap) in taps and taps[type(tap)][0].hears(turn)  # type: ignore[index]

    @router.callback_query(is_known)
    async def on_tap(_: CallbackQuery, turn: Turn, tap: Tap) -> Reply:
        return await taps[type(tap)][1](turn, tap)

    for routes in modules:
        for name, handler in routes.commands.items():
            _add_command(router, routes, name, handler)

    async def is_awaited(_: Message, turn: Turn) -> bool:
        return turn.dialog is not None and turn.dialog.step in answers

    @router.message(is_awaited)
    async def on_answer(message: Message, turn: Turn) -> Reply:
        assert turn.dialog
        return await answers[turn.dialog.step](turn, message)

    for routes in modules:
        for wanted, on_message in routes.messages.items():
            _add_message(router, routes, wanted, on_message)
    return router


def _add_command(router: Router, routes: Routes, name: str, handler: Handler[str]) -> None:
    async def is_heard(_: Message, turn: Turn) -> bool:
        return routes.hears(turn)

    @router.message(is_heard, Command(name, ignore_case=True))
    async def on_command(_: Message, turn: Turn, command: CommandObject) -> Reply:
        return await handler(turn, (command.args or "").strip())


def _add_message(
    router: Router, routes: Routes, wanted: Callable[[Message], object], handler: Handler[Message]
) -> None:
    async def is_wanted(message: Message, turn: Turn) -> bool:
        return routes.hears(turn) and bool(wanted(message))

    @router.message(is_wanted)
    async def on_message(message: Message, turn: Turn) -> Reply:
        return await handler(turn, message)
