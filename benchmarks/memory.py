"""Whether finished rounds leave anything behind. Run `python -m benchmarks.memory`.

The real cogs play in simcord, each round with two people never seen before. What is counted is the live
Python memory that was allocated outside simcord, so the simulation's own records are left out.
"""

import asyncio
import gc
import sys
import tracemalloc
from tempfile import TemporaryDirectory
from typing import Any

from tests.cogs.rounds import write_in_order
from tests.cogs.simulation import simulating
from tests.cogs.world import World

WARM_UP, ROUNDS, STEP, GOAL = 1000, 3000, 500, 1.1
SECONDS_BETWEEN_ROUNDS = 30


async def play_round(world: Any) -> None:
    players = world.people("Ana", "Beto")
    board = await world.open_round(*players, board=None, language="en", seconds=10)
    await write_in_order(world, board, *players)
    await world.finish_round(SECONDS_BETWEEN_ROUNDS)
    backend = world.env.backend
    for player in players:
        world.guild.remove_member(player)
    for records in (
        backend.http_requests,
        backend.transcript,
        backend.interactions,
        *backend.messages.values(),
    ):
        records.clear()
    backend.cdn = type(backend.cdn)()


def live_megabytes() -> float:
    gc.collect()
    others = [tracemalloc.Filter(False, pattern) for pattern in ("*/simcord/*", "*/tests/*", "<string>")]
    return sum(trace.size for trace in tracemalloc.take_snapshot().filter_traces(others).traces) / 1e6


async def main() -> bool:
    sizes = {}
    with TemporaryDirectory() as folder:
        tracemalloc.start()
        async with simulating(World(f"sqlite:///{folder}/games.db")) as world:
            for played in range(1, ROUNDS + 1):
                await play_round(world)
                if played % STEP == 0:
                    sizes[played] = live_megabytes()
                    print(f"after {played} rounds: {sizes[played]:.2f} MB", flush=True)
    ratio = sizes[ROUNDS] / sizes[WARM_UP]
    print(f"{ratio:.2f}× the memory after {WARM_UP} rounds (goal: at most {GOAL})")
    return ratio <= GOAL


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
