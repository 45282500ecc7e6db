"""Low-level drawing. `pixels.py` has the kernels, and `shapes.py` wraps them for use from Python."""
