"""A `Match` is how a screen or a bot plays a fight: it sends input and polls snapshots. See `match.py`."""
