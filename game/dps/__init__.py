"""Measures a wand's damage per second by firing it at dummies in a real world.

`firing` runs one test, `measuring` gives the figures that are reported, and `estimating` is a quick estimate.
"""
