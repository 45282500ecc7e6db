"""Exports scenes and recordings as GIF, MP4 and PNG.

Start with `film.py`. A `Film` is any source of frames that can be played again, such as a `Recording` or a
`SceneFilm`. `pictures` draws a film, and `files.py` encodes the pictures. `demos.py` and `comparisons.py`
build special films, and `clip.py` runs an export in another process for the game's window.
"""
