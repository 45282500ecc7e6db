"""A wand: a row of cards, evaluated into the projectiles of one cast."""
