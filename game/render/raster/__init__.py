"""Low-level drawing. `pixels.py` has the kernels, and `shapes.py` wraps them for use from Python.

`overdraw.py` limits what a layer paints, and `bands.py` shares a crowd's layers among the cores.
"""
