"""A scenario is a scripted fight in a JSON file. `checks` reads it, and `runner` plays it in a world."""
