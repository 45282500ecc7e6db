"""Bullets: their flight, their homing and their hits."""
