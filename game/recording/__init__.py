"""Writes, reads and verifies recordings (.sfrec files).

A recording holds a saved world and each tick's commands, so that `verify.py` can simulate it again. It also
holds a track of rounded snapshots, so that it plays without the simulation, even after the rules change.

Start with `writer.py` and `reader.py`. They use `container.py` for chunks and checksums, and `track.py` for a
second of frames: JSON that `schema.py` checks, then the columns that `tables.py` packs. `history.py` keeps
the last seconds of play for clips, and `scene_film.py` makes frames by running a scene.
"""
