"""The languages agree with each other, and with the code."""

import ast
import re
from collections import Counter
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from fluent.syntax import ast as ftl
from fluent.syntax import parse
from fluent.syntax.visitor import Visitor

from bot.chat.notices import WRITERS
from bot.i18n import LANGUAGES, Words
from core.bookings.model import Reason
from core.errors import RefusalCode
from core.notices import Topic

ROOT = Path(__file__).parents[2]
ENTRIES = {
    language: [
        entry
        for path in sorted((ROOT / "locales" / language).glob("*.ftl"))
        for entry in parse(path.read_text("utf-8")).body
    ]
    for language in LANGUAGES
}
MESSAGES = {
    language: {entry.id.name: entry for entry in entries if isinstance(entry, ftl.Message)}
    for language, entries in ENTRIES.items()
}
CODE = [
    node
    for package in ("bot", "core", "storage")
    for path in (ROOT / package).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]


def nodes(entry, kind):
    found = []

    class Collector(Visitor):
        def visit(self, node):
            if isinstance(node, kind):
                found.append(node)
            super().visit(node)

    Collector().visit(entry)
    return found


def arguments(message):
    return {reference.id.name for reference in nodes(message, ftl.VariableReference)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_parses_and_none_is_defined_twice(language):
    assert [entry.content for entry in ENTRIES[language] if isinstance(entry, ftl.Junk)] == []
    defined = Counter(entry.id.name for entry in ENTRIES[language] if isinstance(entry, ftl.Message))
    assert [key for key, times in defined.items() if times > 1] == []


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))
def test_a_translation_has_the_same_keys_and_arguments(language):
    ours, theirs = ({key: arguments(m) for key, m in MESSAGES[code].items()} for code in ("en", language))
    assert theirs == ours


def test_no_message_is_unused():
    used = {node.value for node in CODE if isinstance(node, ast.Constant)}
    used |= {reference.id.name for m in MESSAGES["en"].values() for reference in nodes(m, ftl.MessageReference)}
    built = [
        "".join(re.escape(part.value) if isinstance(part, ast.Constant) else r"[\w-]+" for part in node.values)
        for node in CODE
        if isinstance(node, ast.JoinedStr)
    ]
    families = re.compile("|".join(pattern for pattern in built if pattern[:1].isalpha()))
    used |= {key for key in MESSAGES["en"] if used.issuperset(key.rsplit("-", 1))}  # as f"{kind}-{choice}"
    assert [key for key in MESSAGES["en"] if key not in used and not families.fullmatch(key)] == []


def test_every_message_that_the_code_names_exists_and_is_given_its_arguments():
    calls = [
        node
        for node in CODE
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant)
        if re.search(r"\b(words(\.label)?|Words\(.*\)\.label)$", ast.unparse(node.func))
    ]
    assert len(calls) > 50
    for call in calls:
        given = {keyword.arg for keyword in call.keywords}
        wanted = arguments(MESSAGES["en"][call.args[0].value])
        assert None in given or wanted <= given, ast.unparse(call)


def test_every_refusal_has_its_words_and_is_raised_with_their_arguments():
    assert {key for key in MESSAGES["en"] if key.startswith("refusal-")} == {f"refusal-{code}" for code in RefusalCode}
    for call in (node for node in CODE if isinstance(node, ast.Call) and ast.unparse(node.func) == "Refusal"):
        given = {keyword.arg for keyword in call.keywords}
        for name in re.findall(r"RefusalCode\.(\w+)", ast.unparse(call.args[0])):
            assert None in given or arguments(MESSAGES["en"][f"refusal-{RefusalCode[name]}"]) <= given, ast.unparse(
                call
            )


def test_every_reason_has_its_words():
    assert {f"reason-{reason}" for reason in Reason} <= set(MESSAGES["en"])


def test_every_topic_has_its_writer():
    assert set(Topic) - set(WRITERS) == {Topic.MENU, Topic.STARTING}  # which are no messages themselves


def test_a_russian_date_is_declined_after_a_preposition():
    words = Words("ru")
    assert words("outcome-pending", deadline=datetime(2027, 1, 12, 18, tzinfo=UTC)) == "Ответить до 12 января, 18:00"
    assert words.label("waitlist-day", day=date(2027, 5, 3)) == "🔔 Лист ожидания на 3 мая"


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))
def test_a_translation_has_the_same_files_with_the_same_keys_in_the_same_order(language):
    def layout(code):
        return {
            path.name: [
                entry.id.name for entry in parse(path.read_text("utf-8")).body if isinstance(entry, ftl.Message)
            ]
            for path in (ROOT / "locales" / code).glob("*.ftl")
        }

    assert layout(language) == layout("en")
