"""The title, the settings and the replay screen."""
