"""The title, the settings, the recordings and the replay screen."""
