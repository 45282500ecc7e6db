"""The search for the strongest wands, and what it says of each card."""
