"""What all screens share, such as settings, saved files and capture. Start reading at `services.py`."""
