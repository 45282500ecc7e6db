"""Snapshot → Surface."""
