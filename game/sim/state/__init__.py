"""The data of a fight, with no rules: `state.py` holds all of it, including the battle in `battle.py`."""
