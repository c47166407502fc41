"""The reader of studio files, on the samples with slips in their text or with odd values in their places."""

import tomllib
from pathlib import Path

import tomlkit

from core.studio.catalog import Catalog, Rules, Service
from core.studio.mistakes import BadStudioFile
from core.studio.model import Studio
from core.studio.studio_file import StudioFile, read_file, write_file
from tests.fuzzing.inputs import any_text, mutated
from tests.fuzzing.trial import Parser
from tests.settings.test_studio_file import FULL

_ROOT = Path(__file__).parents[2]
_FILES = sorted([*_ROOT.glob("examples/*.toml"), *_ROOT.glob("bot/demo/samples/*/studios/*.toml")])
EXAMPLES = [FULL, FULL, *(path.read_text("utf-8") for path in _FILES)]
KEYS = sorted({*StudioFile.model_fields, *Service.model_fields, *Rules.model_fields, "kind", "rota", "share", "[key]"})
ODD = [
    *("[]", "[[]]", "{}", "{ a = [1] }", "[{}]", "[1, 1]", '["anna"]', '[["anna"]]', "true", '""', '" "', '"\\u0000"'),
    *("0", "-1", "-0.0", "0.001", "1e-9", "1e11", "999999999999.999", "1e400", "nan", "0xff", "9" * 17, "9" * 30),
    *("09:00:00", "2027-01-01", "9999-12-31T23:59:59Z", '"2/2 from 2027-01-04"', '"from 35"', '"50%"', '"24:00"'),
    *('{ mon = "10:00" }', '{ mon = "," }', '{ mon = "closed" }', '{ after = "10m", for = "10m" }', '"off"', '"30d"'),
]
_MAY_LACK_KEY = {f"mistake-{name}" for name in ("encoding", "syntax", "values", "deep-at", "digits-at", "unknown-key")}
"""The mistakes of a whole file, and a key that is itself empty."""
_MARK = "put the value here"


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


def with_odd_value(chance):
    """Sound TOML, in which one key or value is new."""
    document = tomllib.loads(chance.choice(EXAMPLES))
    spots = list(places(document))
    node, key = chance.choice(spots)
    kind = chance.random()
    if kind < 0.4 and isinstance(node[key], str):
        node[key] = any_text(chance, [node[key]], KEYS)
    elif kind < 0.5 and isinstance(node, dict):
        node[mutated(chance, key, KEYS)] = node.pop(key)
    elif kind < 0.75 and isinstance(node, dict):
        node[chance.choice(KEYS)] = _MARK
    else:
        node[key] = _MARK
    return "\n".join(f"{_spelt(key)} = {_spelt(value)}" for key, value in document.items()).replace(
        f'"{_MARK}"', chance.choice(ODD)
    )


def _spelt(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_spelt(key)} = {_spelt(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_spelt, value))}]"
    return tomlkit.item(value).as_string()


def make(chance):
    text = with_odd_value(chance) if chance.random() < 0.7 else any_text(chance, EXAMPLES, KEYS + ODD, 100_000)
    return text.encode(chance.choice(["utf-8"] * 30 + ["utf-8-sig", "utf-16", "cp1251"]), "replace")


def read(data, _):
    try:
        return read_file(data)
    except BadStudioFile as bad:
        for mistake in bad.mistakes:
            assert mistake.key or mistake.message in _MAY_LACK_KEY, mistake
        raise


def check(file, _):
    given = {name: value for name in file.model_fields_set if (value := getattr(file, name)) is not None}
    studio = Studio.model_construct(number=1, revision="", **given | {"digest": file.digest})
    again = read_file(write_file(studio).encode())
    for name in Catalog.model_fields:
        assert getattr(again, name) == getattr(file, name), name


STUDIO_FILES = {"studio file": Parser(make, read, check, seconds=1)}
