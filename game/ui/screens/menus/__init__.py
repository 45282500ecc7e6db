"""The settings screen, the list of recordings, and the replay screen."""
