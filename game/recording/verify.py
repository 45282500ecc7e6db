"""Plays a recording's commands again, and compares the hash of every tick."""

from collections.abc import Callable
from typing import Any

from game.content import limits
from game.content.catalog import Content
from game.errors import RunError
from game.recording import container
from game.recording.reader import Recording
from game.sim import commands as c
from game.sim.world import World

_LARGEST_ARENA = 1e8


def _step(recording: Recording, world: World, commands: list[Any]) -> None:
    with recording.reading():
        orders = [c.from_data(command) for command in commands]
    try:
        world.step(orders)
    except Exception as error:
        raise RunError(f"{recording.path}: tick {world.tick} crashes with {error!r}") from error


def verify(recording: Recording, progress: Callable[[int], object] = int) -> None:
    """Uses the content stored in the file. Raises `RunError` with the first tick that differs."""
    for chunk in recording.chunks:
        if chunk.kind == container.START:
            facts = recording.facts(chunk)
            with recording.reading():
                if chunk is recording.chunks[0] or facts["content"]:
                    content = Content.from_data(facts["content"], str(recording.path))
                if not max(facts["world"]["size"]) <= (
                    limits.ARENA_SIDE if facts["world"]["walls"] else _LARGEST_ARENA
                ):
                    raise ValueError("its arena is too large")
                world = World.restore(content, facts["world"])
        elif chunk.kind == container.TRACK:
            for take in recording.takes(chunk):
                _step(recording, world, take.commands)
                if (found := world.hash()) != take.hash:
                    raise RunError(
                        f"{recording.path}: tick {world.tick} differs: hash {found}, recorded {take.hash}"
                    )
            progress(chunk.frames)
        elif chunk.kind == container.END:
            with recording.reading():
                fatal = recording.facts(chunk)["fatal"]
            if fatal is not None:
                _step(recording, world, fatal)
