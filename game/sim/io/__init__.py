"""The plain data that enters and leaves a world: `commands.py` and `input.py` in, and `snapshot.py` out."""
