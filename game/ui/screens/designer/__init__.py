"""The designer: spells, enemies and effects, edited through their schema."""
