"""Drawing tools that the renderer and the interface share. Nothing here knows the world or uses a kernel.

Start with `Painter`, which draws text, panels and icons in design units, in rectangles that `layout.py` cuts.
Below it, everything is in screen pixels. Text goes through `line_breaks.py`, `fonts.py` and `text.py`. Images
are loaded by `art.py`, and turned, tinted and cached by `sprites.py`.
"""
