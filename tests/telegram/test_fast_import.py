"""The fast import of aiogram leaves all of it usable, and keeps off versions that it is not tested with."""

import os
import subprocess
import sys

import pytest

from bot.telegram.fast_import import TESTED_WITH
from tests.support.workers import ROOT

LOAD = """
from bot.telegram.fast_import import load_aiogram
load_aiogram()
from aiogram import methods, types
print("plain" if types.Poll.__pydantic_complete__ else "fast")
"""

BUILD_EVERYTHING = """
from pydantic import BaseModel
exported = [getattr(package, name) for package in (methods, types) for name in package.__all__]
models = [item for item in exported if isinstance(item, type) and issubclass(item, BaseModel)]
calls = [model for model in models if isinstance(getattr(model, "__api_method__", None), str)]
answers = [methods.Response[call.__returning__] for call in calls]
for model in models + answers:
    model.model_rebuild()
print(len(models), len(answers))
print(type(methods.SetChatMenuButton(menu_button={"type": "commands"}).menu_button).__name__)
"""


def printed_by(script, *folders):
    """The words that a new process prints, where no other test has built anything."""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (*folders, ROOT)))}
    result = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


def test_every_type_method_and_answer_builds():
    way, models, answers, button = printed_by(LOAD + BUILD_EVERYTHING)
    assert (way, button) == ("fast", "MenuButtonCommands")
    assert int(models) > 500
    assert int(answers) > 150


def test_it_applies_to_the_pinned_versions():
    pins = dict(line.split("==") for line in (ROOT / "constraints.txt").read_text().splitlines() if "==" in line)
    assert pins["aiogram"] in TESTED_WITH["aiogram"]
    assert pins["pydantic"] in TESTED_WITH["pydantic"]


@pytest.mark.parametrize("package", ["aiogram", "pydantic"])
def test_another_version_gets_a_plain_import(package, tmp_path):
    record = tmp_path / f"{package}-99.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Name: {package}\nVersion: 99.0\n")
    assert printed_by(LOAD, tmp_path) == ["plain"]
