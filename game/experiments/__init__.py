"""Experiments on the real simulation, and the figures that they give."""
