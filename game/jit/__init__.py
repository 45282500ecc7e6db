"""Compiles kernels with Numba, and keeps them on disk. A kernel is a function that runs as machine code."""
