"""Draws snapshots onto a pygame surface. Nothing here changes the world.

Start with `renderer.py`. A `Renderer` is fed one snapshot per tick and draws any moment between the last two.
It calls `ground/` for the arena's look, `world/` for what the snapshot holds, `effects/` for what recent
events left behind, `magic/` for spells, and `hud/` for panels. They draw with `raster/`, whose kernels write
pixels directly, so crowds are cheap.

Lengths are in world pixels, screen pixels, or design units (1/720 of the picture's height). `Lens.zoom` turns
world pixels into screen pixels, and `Lens.scale` turns units into screen pixels. A `share` is a fraction from
0 to 1, and `now` is a time in ticks that may lie between two ticks.
"""
