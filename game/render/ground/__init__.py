"""Draws an arena that has a look: its floor, walls, props and light, and the land beyond its edge.

None of that moves, so it is painted once, in square chunks, and a frame only copies the chunks in view.
`layer` keeps the chunks and picks their size. `chunk.paint_chunk` paints one from the bottom up,
with `paving`, `patches`, `props`, `walls` and `light`. Each of those takes a `Region`.

Every choice comes from `noise`, which depends only on a place in the world. So chunks join without a seam,
the floor never repeats, and everyone sees the same picture.
"""
