"""The screens of a run, apart from the battle.

Start at `flow.py`, which opens them in turn: the setup, a shop and a battle for each wave, then the results.
The rules are in `game.campaign`. These screens only draw a `Run` and send commands to it.
"""
