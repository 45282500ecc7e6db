"""Compares a trace from another engine with the game's own run of the same scenario.

`reading.py` turns the file into checked lines, one at a time, so that a trace may be of any length.
`comparing.py` plays the scenario beside them, and `differences.py` lists what differs on one tick.
`hints.py` names the likely cause of the first difference, `report.py` words it, and `plot.py` draws it.
Start with `comparing.py`.
"""
