"""The panels that show and edit a wand, shared by the shop and the sandbox.

`wand_row` draws cards that can be dragged. `inspector` shows what a wand does, using `cast_tree`,
`mana_budget` and `preview`, whose figures come from `damage_meter`. Players read `plain_words`, and the exact
numbers of `shot_words` are in the tips. `free_wand` is the sandbox's wand, and `editor` is its full screen.
"""
