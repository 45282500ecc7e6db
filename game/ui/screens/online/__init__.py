"""The screens of online play. A form in `entering.py` opens a `Lobby` or a `WatchScreen`.

Those two own the network session, and keep it running while shops, fights and menus are open above them.
"""
