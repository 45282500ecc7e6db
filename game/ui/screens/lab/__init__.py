"""The screen of the turn-radius lab. The experiments themselves are in `game.lab`.

`panel` and `table` edit the `LabModel`, which runs the experiment again after each change. `hit_map` and
`hit_rates` are slow, so they fill in over many frames. `screen` plays the result. Start at `model`.
"""
