"""Scenarios: checking one, running it, and summing up what happened."""
