import pytest

from tests.cogs.simulation import simulating
from tests.cogs.world import World


@pytest.fixture
async def world(database_url):
    async with simulating(World(database_url)) as running:
        yield running
