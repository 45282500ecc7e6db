from types import SimpleNamespace

import numpy as np

from game.sim.space.spatial_grid import SpatialGrid, rebuild


def empty_grid(count):
    grid = SpatialGrid(300, 200)
    grid.fit(count, 10.0)
    return grid.grid


def test_moving_single_entries_gives_the_grid_that_a_full_sort_gives():
    random, kept = np.random.default_rng(0), empty_grid(12)
    x, y = random.uniform(0, 300, 12), random.uniform(0, 200, 12)
    for step in range(60):
        x, y = (np.clip(each + random.normal(0, 40, 12), -20, 320) for each in (x, y))
        fresh, count = empty_grid(12), 12 - step // 20
        for grid in (kept, fresh):
            rebuild(grid, SimpleNamespace(x=x, y=y, radius=np.ones(12), id=np.arange(12)), count)
        assert kept.start.tolist() == fresh.start.tolist()
        assert kept.slot[:count].tolist() == fresh.slot[:count].tolist()
