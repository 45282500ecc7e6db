"""The window, the main loop, and the title screen, which is the one place that knows every screen."""
