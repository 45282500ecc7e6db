"""A run: waves, gold, the shop and lessons. It is driven by commands, like the world."""
