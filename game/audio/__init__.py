"""Plays the effects and the music. The world knows nothing of them.

Screens talk to `Sound`, in `sound.py`. It gives each snapshot to `cues.py`, which picks the effects and their
sides, and to `danger.py`, which rates the fight. `effects.py` decides which cues get a channel and how loud
they are. `music.py` streams one piece at a time, and adds its layers as the danger rises. `files.py` reads
and checks the files. The effects and the music each have a share of full scale, so their sum cannot clip.
"""
