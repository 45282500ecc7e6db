"""Showing and editing a wand."""
