"""Experiments: seeded fights that are repeated many times, and what is measured in each.

Start at `experiments.experiment_for`, which makes an `Experiment` from a name and the `flags` that the
command line, the Python API and data files share. Each kind has a file: `duel`, `runs`, `waves` and
`scenarios`. A trial gives one value for each of its experiment's `measures`, and that depends only on the
experiment, the content and the seed.
"""
