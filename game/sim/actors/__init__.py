"""Players and enemies: how they move, and their abilities and effects."""
