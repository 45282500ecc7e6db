"""The dialog that finds the value of one number for a goal, with `experiments.tune`.

`suggestions` picks the experiments, bounds and goals that suit an entry. `dialog` lets the user change them,
and `job` runs the search in the background and words what it found.
"""
