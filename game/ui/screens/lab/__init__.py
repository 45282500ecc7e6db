"""The turn-radius lab."""
