"""A sweep repeats an experiment over a grid of changes to the data. Start at `running.run_sweep`.

`grid` makes a point for each combination of values, and `paths` changes the data for that point. Each trial
(`experiments`) gives one value for each measure. `journal` stores the values, and `report` summarises them.
"""
