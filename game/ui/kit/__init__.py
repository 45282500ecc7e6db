"""Screens, controls and text entry. It knows nothing of the game."""
