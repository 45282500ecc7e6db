"""Hosting, joining, the lobby, and a run's screens for a party or a watcher."""
