"""Finds the values of some numbers at which an experiment's measures meet their goals.

`problem` checks what was asked. A search then proposes values: `one_number` closes in on the place where the
measure crosses its goal, and `several` uses CMA-ES. Both read the trials through a `probe`, and both refine
their guess with a local linear `fit`. `solving` tries each guess on fresh seeds until one is confirmed.
Start reading there.

The searches see only samples, never the game, so the tests check them on functions whose truth is known.
`running` connects them to the shared runner, `report` words the result, and `folder` writes `--out`.
"""
