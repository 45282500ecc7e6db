"""A run: shops and waves in turn, for one to four players. `lesson.py` judges the tutorials.

`RunState` is the saved data, and `Run` holds the rules over it. Between waves, commands change a seat through
its `Shop`. A `Fight` builds a wave's world, and writes the result back to the run. Start with `run.py`.
"""
