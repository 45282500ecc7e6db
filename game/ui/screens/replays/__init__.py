"""The list of recordings, and the screen that plays one."""
