"""What is drawn around and on top of the arena.

A fight is framed by two opaque bars (`bars.py`), so that nothing in them can cover it. The bottom bar holds
`panels.py` and `minimap.py`, and the screens fill the top bar. The little that does reach over the arena
fades when something is under it (`fading.py`). `notes.py` draws the notes of a lab or a demo.
"""
