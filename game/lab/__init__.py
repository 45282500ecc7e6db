"""The turn-radius lab's experiments, without any screen. Start at `turning`; `hit_map` builds on it."""
