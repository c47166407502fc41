"""The scene is set once, and each test gets a copy of its database."""

import asyncio
import shutil

import pytest

from storage.db.schema import open_database
from tests.boundary.stage import Stage, set_scene
from tests.support.roles import taping


@pytest.fixture(scope="session")
def scene(blank_sqlite, tmp_path_factory):
    return asyncio.run(set_scene(shutil.copy(blank_sqlite, tmp_path_factory.mktemp("scene") / "scene.db")))


@pytest.fixture
async def stage(scene, tmp_path):
    path = shutil.copy(scene.path, tmp_path / "stage.db")
    async with open_database(f"sqlite:///{path}") as db:
        with taping(path) as tape:
            yield Stage(scene, db, tape)
