"""The authority: a gateway, and rooms on worker processes."""
