"""The designer: the screen that edits a data folder.

Every edit goes to one `Document` (in `content.editing`), which checks it and keeps the undo history. Every
panel draws from that document each frame. `screen` lays out the `tabs`, the `entry_list` and the `form`,
whose `fields` come from the schema. Start reading at `screen`.

Most entries have a `preview_panel`, which plays and measures a small scene from `previews`. Arenas, waves and
scenes have an `Editor` instead, in which the user drags their parts on a `board`. Beside a number, `tuning`
finds the value that meets a goal.
"""
