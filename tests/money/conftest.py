import pytest

from storage.maintenance import invariants
from tests.support.ledger import check_books


@pytest.fixture(autouse=True)
async def sound_books(world):
    yield
    await check_books(world.db)
    assert await invariants.breaches(world.db) == []
