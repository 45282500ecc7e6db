"""Experiments that run the real simulation many times, with no window.

`trials` has single seeded fights. `sweep` repeats a trial over a grid of changes to the data, `tune` finds
the values that meet a goal, and `expect` checks a design's intentions. `wands` searches for the strongest
wands and `builds` for whole builds, both with the parts in `search`. All run their tasks on `game.workers`,
and report through `results`. `comparison` checks another engine's trace against the game's.
"""
