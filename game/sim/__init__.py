"""The simulation: one fight, advanced 60 ticks a second, with the same bits on every machine.

Commands go into `World.step`, and a `Snapshot` with that tick's events comes out. Both are in `io`. Nothing
here draws, plays a sound or reads a clock. Start with `world.py`, which gives the order of a tick.

From the top down:

- `rules` are plain Python functions that change the state: abilities, effects, relics and the battle.
- `state` holds all of a fight: the managers, the timers, the random generator and the battle's plan.
- `actors` and `bullets` hold the managers. Each keeps its entities in a pool of NumPy columns, and moves them
  all with kernels, which are functions compiled by Numba. A kernel leaves rare work as a request, and
  `requests` passes that to a rule.
- `space` has the walls, the routes round them, and the grid that finds enemies near a point.
- `core` has the pools, events, timers and maths that all of these use.
"""
