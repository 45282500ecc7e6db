"""Short-lived effects. `by_event.py` says what each event starts, and `Particles` keeps and draws it."""
