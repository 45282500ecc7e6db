"""Each screen is a small object with `handle`, `update` and `draw`."""
