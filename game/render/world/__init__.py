"""Draws what a snapshot holds, with one module per subject. `Renderer` calls them in order."""
