"""Puts what there is to say of a file into its reader's words, as plain text."""

from bot.i18n import Words, clip
from core.exchange.spreadsheets.problems import Line, Problem

_LONGEST = 200


def say(words: Words, problem: Problem, longest_list: int | None = _LONGEST) -> str:
    """A problem, a question or a note, with its row if it has one."""
    text = cause(words, problem, longest_list)
    return f"{row(words, problem.line)}: {text}" if problem.line else text


def cause(words: Words, problem: Problem, longest_list: int | None = _LONGEST) -> str:
    def write(name: str, value: object) -> object:
        if isinstance(value, Line):
            return row(words, value)
        if name in ("field", "missing"):
            return ", ".join(field(words, each) for each in (value if isinstance(value, tuple) else [str(value)]))
        if not isinstance(value, str):
            return value
        longest = longest_list if name == "names" else _LONGEST
        return clip(" ".join(value.split()), longest or len(value) * 2)

    return words.label(problem.key, **{name: write(name, value) for name, value in problem.details.items()})


def row(words: Words, line: Line) -> str:
    return clip(line.event, 80) or words.label(
        "import-line", sheet=line.sheet, named=len(line.sheet), number=str(line.number)
    )


def field(words: Words, name: str) -> str:
    return words.label("import-field", field=name)
