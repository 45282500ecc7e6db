"""The data files: their schemas, and the code that reads, checks and saves them.

Start at `catalog.py`. Its `Loader` reads the shipped data and then each mod folder, and a later entry
replaces an earlier one with the same id. For each folder, `folders.py` finds the files, `jsontext.py` parses
them, and `checking.py` validates them against `schema/`. The result is a `Content`, which never changes.

A problem is a `Fault` with a file, a line and a cause. Errors are collected and raised together. Data that is
valid but looks like a mistake loads with a warning (`warnings.py`). `editing/` serves the designer.
"""
