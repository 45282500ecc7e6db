"""The client of a player or a watcher. It needs no window. Start with `session.py`.

A `Session` reads messages from its `Connection` and keeps the room's state. In a fight, a player has
an `OnlineMatch`, which steps a `Prediction`, and a watcher's has a `WatchedMatch`, which plays back frames.
"""
