"""Compiles the kernels before they are needed: `kernels.py` in this process, `compilers.py` in others."""
