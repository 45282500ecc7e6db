"""Spreads a slow job over many frames, so that the window never waits for it."""

from collections.abc import Iterator
from time import perf_counter

clock = perf_counter  # Tests replace this clock, so that a frame does the same work on every machine.


def run_for(seconds: float, steps: Iterator[None]) -> bool:
    """Advances `steps` at least once, and then until the time is up. Returns True if `steps` has ended."""
    deadline = clock() + seconds
    return all(clock() < deadline for _step in steps)
