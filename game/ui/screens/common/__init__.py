"""Small controls that several screens share. Unlike those in `ui.kit`, these know about the game."""
