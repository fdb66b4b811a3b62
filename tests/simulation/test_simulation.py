"""A whole server, at random. `python -m benchmarks.simulation` runs it for longer.

To repeat a run: `SIMULATION_SEEDS=7 SIMULATION_STEPS=400 pytest tests/simulation -k whole_server`.
Threads decide which of two requests wins a race, so a failure may take a few runs to repeat.
"""

import os

import pytest

SEEDS = [int(seed) for seed in os.environ.get("SIMULATION_SEEDS", "1").split()]
STEPS = int(os.environ.get("SIMULATION_STEPS", "60"))


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_whole_server(simulation):
    await simulation.run(STEPS)
    if simulation.problems:
        pytest.fail("\n\n".join(simulation.problems.values()), pytrace=False)
    assert simulation.requests_sent > STEPS
    assert simulation.server.rows("SELECT 1 FROM actions")
