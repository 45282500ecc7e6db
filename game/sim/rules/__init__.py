"""One wave's battle: its schedule, its score and what wins it."""
