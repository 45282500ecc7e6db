"""The command line.

`arguments.py` declares the commands and their flags. `main.py` calls the chosen command's function, and turns
errors into exit codes. A command imports slow modules (Numba, pygame, QUIC) inside its function, so that
--help and errors in the input are quick, and commands with no window never load pygame.
"""

from game.cli.main import main

__all__ = ["main"]
