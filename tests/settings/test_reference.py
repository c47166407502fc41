"""The studio file's reference and examples agree with the code."""

import re
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from core.studio.catalog import PassOffer, Program, Resource, Rules, Service
from core.studio.model import Member
from core.studio.studio_file import StudioFile, document_of, parse, read_document, read_file

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "docs" / "studio-file.md").read_text("utf-8")
SECTIONS = {
    "The studio": StudioFile,
    "Rules": Rules,
    "Resources": Resource,
    "Services": Service,
    "Programs": Program,
    "Passes": PassOffer,
    "Staff": Member,
}


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.toml")), ids=lambda path: path.name)
def test_an_example_loads_and_is_linked(path):
    studio = read_file(path.read_bytes())
    assert document_of(read_document(document_of(studio))) == document_of(studio)
    assert f"(../examples/{path.name})" in REFERENCE


def test_the_shortest_file_loads():
    [text] = re.findall(r"```toml\n(.*?)```", REFERENCE, re.DOTALL)
    assert list(read_file(text.encode()).services) == ["haircut"]


@pytest.mark.parametrize(("heading", "model"), SECTIONS.items())
def test_every_key_is_listed_with_its_real_default(heading, model):
    section = REFERENCE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (`.*?`) \| ?(.*?) ?\|", section, re.MULTILINE)
    listed = {key: default for keys, default in rows for key in re.findall(r"\w+", keys)}
    implied = {"id", "rules"} if model in (Resource, Service) else set()  # by where they stand in the file
    secrets = {"calendars"} if model is Resource else set()  # which are kept apart from the catalog
    assert set(listed) == set(model.model_fields) - implied | secrets
    for key, default in listed.items():
        if re.fullmatch("`[^`]*`", default):
            field, value = model.model_fields[key], parse(f"value = {default.strip('`')}".encode())["value"]
            assert TypeAdapter(field.rebuild_annotation()).validate_python(value) == field.default, key
