"""Measures a wand's damage per second by firing it at dummies in a real world.

For designers, the dummies stand still: `firing` runs one test, `measuring` gives the figures that are
reported, and `estimating` is a quick estimate. For players, `drills` has dummies that move as enemies do.
`pace` works out how often a wand casts.
"""
