"""Saves a world as plain data, hashes it, and restores it.

A saved world may come from an older release or from another person. `layout` reads its columns and fields by
name and checks their ranges, `first_format` migrates the oldest ones, and `validation` checks every index.
"""
