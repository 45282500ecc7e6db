"""Players, enemies and flags: where their state is kept, and the kernels that move them.

Each manager owns a pool of NumPy columns. A *slot* is a row of the pool, and changes when earlier rows are
removed; an *id* never changes. Start at `roster.py`, the interface that players and enemies share. `chase.py`
is the enemy AI, and calls `leash.py` and `shields.py`. Kernels leave requests for `sim/rules/`.
"""
