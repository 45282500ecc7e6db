"""A player or a watcher, with no window."""
