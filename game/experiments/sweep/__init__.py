"""A sweep repeats an experiment over a grid of changes to the data. Start at `running.run_sweep`.

`grid` makes a point for each combination of values, and the shared `Runner` runs their trials. `journal`
stores the trials in a folder, and `stored` reads a folder from any release. A `Report` needs only the sweep's
`Outline` and a sample for each point, so it is the same for new and stored trials. `table` and `plot`
show it.
"""
