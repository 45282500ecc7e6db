"""The rules of a fight. Each rule is a function that takes the `State` and changes it.

`World` calls them in the order of a tick, and so do commands, kernels' requests and timers. Start at
`battle.py` for the course of a wave, at `abilities.py` for attacks, and at `effects.py` for buffs and
debuffs.
"""
