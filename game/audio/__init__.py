"""Plays sounds. `Sound` maps each tick's events to sound files, and `files.py` reads and checks them."""
