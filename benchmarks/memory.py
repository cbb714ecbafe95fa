"""Whether finished rounds leave anything behind. Run `python -m benchmarks.memory`.

The real cogs play in simcord, each round with two people never seen before. What is measured is every object
that the client or one of our modules can reach, leaving out the simulation's own records.
"""

import asyncio
import gc
import sys
from tempfile import TemporaryDirectory
from types import ModuleType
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


def reachable_megabytes(client: object) -> float:
    gc.collect()
    ours = [
        module for name, module in sys.modules.items() if name.partition(".")[0] in ("bot", "cogs", "engine")
    ]
    waiting, seen, size = [client, *map(vars, ours)], {id(vars(module)) for module in sys.modules.values()}, 0
    while waiting:
        for part in gc.get_referents(waiting.pop()):
            is_simulation = str(type(part).__module__).startswith(("simcord", "tests", "asyncio.unix_events"))
            if id(part) not in seen and not is_simulation and not isinstance(part, type | ModuleType):
                seen.add(id(part))
                size += sys.getsizeof(part)
                waiting.append(part)
    return size / 1e6


async def main() -> bool:
    sizes = {}
    with TemporaryDirectory() as folder:
        async with simulating(World(f"sqlite:///{folder}/games.db")) as world:
            for played in range(1, ROUNDS + 1):
                await play_round(world)
                if played % STEP == 0:
                    sizes[played] = reachable_megabytes(world.bot)
                    print(f"after {played} rounds: {sizes[played]:.2f} MB", flush=True)
    ratio = sizes[ROUNDS] / sizes[WARM_UP]
    print(f"{ratio:.2f}× the memory after {WARM_UP} rounds (goal: at most {GOAL})")
    return ratio <= GOAL


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
