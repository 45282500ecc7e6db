"""The panels that show and edit a wand, shared by the shop and the sandbox.

`wand_row` draws cards that can be dragged. `inspector` shows what a wand does, using `cast_tree`,
`mana_budget` and `damage_meter`. `free_wand` is the sandbox's wand, and `editor` is its full screen.
"""
