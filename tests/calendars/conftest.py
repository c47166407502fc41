import pytest

from tests.calendars.outside import serving


@pytest.fixture
async def feed():
    async with serving() as running:
        yield running
