"""Plays a recording's commands again, and compares every tick with what was recorded."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from game.content.catalog import Content
from game.errors import RunError
from game.recording import container, track
from game.recording.reader import Recording
from game.recording.track import Take
from game.sim import commands as c
from game.sim.world import RULES_VERSION, World


class _Start(BaseModel):
    """The opening of one world in a recording. The defaults are those of the first format."""

    rules: int = 1
    event_types: int = 21
    content: dict[str, Any] | None  # None: the same as in the world before.
    world: dict[str, Any]


def verify(recording: Recording, progress: Callable[[int], object] | None = None) -> None:
    """Uses the content stored in the file. Raises `RunError` with the first tick that differs."""
    for chunk in recording.chunks:
        if chunk.kind == container.START:
            with recording.reading():
                start = _Start.model_validate(recording.facts(chunk))
                if chunk is recording.chunks[0] or start.content:
                    content = Content.from_data(start.content or {}, str(recording.path))
                world = World.restore(content, start.world)
        elif chunk.kind == container.TRACK:
            for take in recording.takes(chunk):
                _step(recording, world, take.commands)
                if found := _difference(start, world, take):
                    raise RunError(f"{recording.path}: tick {world.tick} differs: {found}")
            if progress:
                progress(chunk.frames)
        elif chunk.kind == container.END:
            with recording.reading():
                fatal = recording.facts(chunk)["fatal"]
            if fatal is not None:
                _step(recording, world, fatal)


def _difference(start: _Start, world: World, take: Take) -> str:
    """A hash means nothing under other rules, so then it is the track that must match."""
    if start.rules == RULES_VERSION:
        found = world.hash()
        return "" if found == take.hash else f"hash {found}, recorded {str(take.hash)[:16]!r}"
    if not (found := track.difference(take, world.snapshot(), start.event_types)):
        return ""
    when = (
        "The rules have changed since it was made" if start.rules < RULES_VERSION else "Newer rules made it"
    )
    return f"{found}. {when} (version {start.rules}; these are {RULES_VERSION}). It still plays."


def _step(recording: Recording, world: World, commands: list[Any]) -> None:
    with recording.reading():
        orders = [c.from_data(command) for command in commands]
    try:
        world.step(orders)
    except Exception as error:
        raise RunError(f"{recording.path}: tick {world.tick} crashes with {error!r}") from error
