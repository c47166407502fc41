"""What every question is: something that a screen asks, that is stored, and that says what can answer it."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer

from bot.chat.said import Content, Said
from bot.chat.taps import Tap, read_tap
from core.chat.prompts import Asked
from core.errors import Refusal, RefusalCode

T = TypeVar("T", bound=Tap)
Packed = Annotated[
    T, BeforeValidator(lambda tap: read_tap(tap) if isinstance(tap, str) else tap), PlainSerializer(Tap.pack)
]
"""A button's data, kept as it is on the button."""


class Question(BaseModel):
    """Its `kind` and its fields are stored, so a change to either needs a migration."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    kinds: ClassVar[dict[str, type["Question"]]] = {}
    kind: ClassVar[str]
    accepts: ClassVar[frozenset[Content]] = frozenset({Content.TEXT})
    stays: ClassVar[bool] = False
    """It can be answered again, by a reply."""
    correctable: ClassVar[bool] = False
    """An answer only sets a value, so an edit of the answer sets it anew."""
    reaches_client: ClassVar[bool] = False
    """A client reads what staff answer."""

    studio: int | None

    def __init_subclass__(cls, kind: str) -> None:
        super().__init_subclass__()
        cls.kind = kind
        if Question.kinds.setdefault(kind, cls) is not cls:
            raise TypeError(f"two kinds of question are called {kind!r}")

    @staticmethod
    def of(asked: Asked) -> "Question":
        return Question.kinds[asked.kind].model_validate(asked.data | {"studio": asked.studio})

    def stored(self) -> Asked:
        return Asked(self.kind, self.studio, self.model_dump(mode="json", exclude={"studio"}))

    def picked(self) -> "Question":
        """The question that the `Pick` buttons under this one answer."""
        return self

    def takes(self, said: Said) -> bool:
        """Whether a reply to it has the right kind of content."""
        return said.content in self.accepts

    def expects(self, said: Said) -> bool:
        """Whether a message that merely comes next can be taken for its answer."""
        return self.takes(said)

    def recognises(self, said: Said) -> bool:
        """Whether a message can only be its answer, even if a notice has come in between."""
        return False


class Unclear(Refusal):
    """An answer with several readings. Each becomes a button, and has to read back as just that one."""

    def __init__(self, readings: Sequence[str]) -> None:
        super().__init__(RefusalCode.UNCLEAR)
        self.readings = tuple(readings)
