"""Encodes and decodes a track: about a second of frames, stored as a JSON header and then its tables."""

import json
import struct
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from game.recording import tables
from game.recording.schema import TrackHeader, storable, style_to_data
from game.recording.tables import TABLES
from game.sim.io.snapshot import Snapshot
from game.view import Camera, View

_LENGTH = struct.Struct("<I")
_MOST_TEXT = 32 * 2**20


class Frame(NamedTuple):
    """One tick's snapshot, and the view that it is drawn with."""

    snapshot: Snapshot
    view: View
    fresh: bool = False  # Whether this is the first frame of a new world, where the old arcs are dropped.


class RecordedTick(NamedTuple):
    """A frame, with the commands and the hash that `--verify` needs to check it."""

    frame: Frame
    commands: list[Any]
    hash: str
    # For each table, the columns that the file holds, and the steps per unit of each.
    stored: Mapping[str, Mapping[str, int]] = {}


def encode(ticks: Sequence[RecordedTick]) -> bytes:
    """All ticks must have the same scenery. Raises `ValueError` if `decode` would refuse the result."""
    snapshots = [recorded.frame.snapshot for recorded in ticks]
    views = [recorded.frame.view for recorded in ticks]
    styles = {style: number for number, style in enumerate(dict.fromkeys(view[1:] for view in views))}
    encoded = {name: tables.encode(name, [getattr(each, name) for each in snapshots]) for name in TABLES}
    header = {
        "stage": snapshots[0].scenery,
        "ticks": [each.tick for each in snapshots],
        "cameras": [storable(view.camera) for view in views],
        "styles": [style_to_data(View(views[0].camera, *style)) for style in styles],
        "style_of": [styles[view[1:]] for view in views],
        "commands": [recorded.commands for recorded in ticks],
        "hashes": [recorded.hash for recorded in ticks],
        "tables": {name: layout for name, (layout, _) in encoded.items()},
    }
    if any(each.gold is not None for each in snapshots):
        header["gold"] = [each.gold for each in snapshots]
    text = json.dumps(header, separators=(",", ":")).encode()
    body = _LENGTH.pack(len(text)) + text + b"".join(planes for _, planes in encoded.values())
    decode(body, fresh=False)  # Runs the reader's checks, so that nothing unreadable is ever written.
    return body


def decode(body: bytes, fresh: bool) -> list[RecordedTick]:
    """Raises `ValueError` unless every value has its shape and its range."""
    offset = _LENGTH.size + _LENGTH.unpack_from(body)[0]
    if offset > _MOST_TEXT:
        raise ValueError(f"its commands and notes are over the limit of {_MOST_TEXT >> 20} MB")
    header = TrackHeader.model_validate(json.loads(body[_LENGTH.size : offset]))
    if offset + sum(map(tables.size_of, header.tables.values())) != len(body):
        raise ValueError("its tables are not the size that they declare")
    scenery, rows, stored = header.stage.to_scenery(), {}, dict[str, dict[str, int]]()
    for name, layout in header.tables.items():
        rows[name] = tables.decode(name, memoryview(body)[offset:], layout, scenery, len(header.ticks))
        stored[name] = {column: steps for column, steps, _ in layout.columns}
        offset += tables.size_of(layout)
    ticks = []
    for n, tick in enumerate(header.ticks):
        of_tick: dict[str, Any] = {name: frames[n] for name, frames in rows.items()}
        shot = Snapshot(tick, scenery, **of_tick, recorded_gold=header.gold[n])
        view = header.styles[header.style_of[n]].seen_by(Camera(*header.cameras[n]))
        frame = Frame(shot, view, fresh and n == 0)
        ticks.append(RecordedTick(frame, header.commands[n], header.hashes[n], stored))
    return ticks


def difference(recorded: RecordedTick, simulated: Snapshot, event_types: int) -> str:
    """Describes the first difference between a stored frame and the tick simulated again, or returns "".

    It compares only what the file holds: its columns at their precision, and its first `event_types` types.
    """
    for table, columns in recorded.stored.items():
        stored, found = getattr(recorded.frame.snapshot, table), getattr(simulated, table)
        if table == "events":
            found = found[found["type"] < event_types]
        if len(stored) != len(found):
            return f"{len(found)} {table}, recorded {len(stored)}"
        for name, steps in columns.items():
            if name in stored.dtype.names:
                slack = 1 / steps if stored.dtype[name].kind == "f" else 0
                expected = tables.storable(found[name].astype(float), name, steps)
                if not np.allclose(expected, stored[name], 1e-12, slack):
                    return f"the {table}' {name}"
    return ""
