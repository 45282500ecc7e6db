"""Experiments that run the real simulation many times, with no window.

`trials` has single seeded fights. `sweep` repeats a trial over a grid of changes to the data, and `wands`
searches for the strongest wands. Both run their tasks on `game.workers`, and report through `results`.
"""
