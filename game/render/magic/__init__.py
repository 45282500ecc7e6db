"""How spells look: bolts, trails, impacts, blasts, status effects and the celebration of an interception.

A *mote* is one decal that flies, turns and shrinks. A `Spray` describes some motes, and a *recipe* is a few
sprays that start together (`motes.py`). `elements.py` gives each element its bolt and its recipes, and
`recipes.py` has the others. Only the start of a recipe is stored: where a mote is follows from its age.

`Magic` in `layers.py` keeps what is running, and draws it in three layers: on the floor, under the arcs, and
over the creatures. `statuses.py` needs only the snapshot. The functions in `starts.py` start it from events,
as `effects/by_event.py` lists them.
"""
