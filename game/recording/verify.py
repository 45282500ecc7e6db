"""Plays a recording's commands again, and compares every tick with what was recorded."""

from collections.abc import Callable, Iterator
from typing import Any

from game.content.catalog import Content
from game.errors import RunError
from game.recording import container, track
from game.recording.older_data import data_as_played
from game.recording.reader import Recording
from game.recording.schema import End, Start
from game.recording.track import RecordedTick
from game.sim.io import commands as c
from game.sim.world import RULES_VERSION, World


def _starts(recording: Recording) -> Iterator[Start]:
    for chunk in recording.chunks:
        if chunk.kind == container.START:
            with recording.reading():
                start = Start.model_validate(recording.read_json(chunk))
            yield start


def _worlds(recording: Recording) -> Iterator[tuple[Start, World]]:
    """Yields each world of the recording at its start, using the content stored in the file."""
    for number, start in enumerate(_starts(recording)):
        with recording.reading():
            if number == 0 or start.content:
                content = Content.from_data(data_as_played(start), str(recording.path))
            world = World.restore(content, start.world)
        yield start, world


def check_worlds(recording: Recording) -> None:
    """Raises `BadInputError` if a stored world is invalid. Files made under newer rules are not checked."""
    if all(start.rules <= RULES_VERSION for start in _starts(recording)):
        for _ in _worlds(recording):
            pass


def verify(recording: Recording, progress: Callable[[int], object] | None = None) -> None:
    """Uses the content stored in the file. Raises `RunError` with the first tick that differs."""
    worlds = _worlds(recording)
    for chunk in recording.chunks:
        if chunk.kind == container.START:
            start, world = next(worlds)
        elif chunk.kind == container.TRACK:
            for recorded in recording.recorded_ticks(chunk):
                _step(recording, world, recorded.commands)
                if found := _difference(start, world, recorded):
                    raise RunError(f"{recording.path}: tick {world.tick} differs: {found}")
            if progress:
                progress(chunk.frames)
        elif chunk.kind == container.END:
            with recording.reading():
                fatal = End.model_validate(recording.read_json(chunk)).fatal
            if fatal is not None:
                _step(recording, world, fatal)


def _difference(start: Start, world: World, recorded: RecordedTick) -> str:
    """Describes how the world differs, or returns "". Under other rules, only the track can be compared."""
    if start.rules == RULES_VERSION:
        found = world.hash()
        return "" if found == recorded.hash else f"hash {found}, recorded {recorded.hash[:16]!r}"
    if not (found := track.difference(recorded, world.snapshot(), start.event_types)):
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
