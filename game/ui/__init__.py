"""The window, its loop, input and sound."""
