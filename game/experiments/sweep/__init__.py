"""Sweeps: an experiment, repeated over a grid of changes to the data."""
