"""A track: about a second of frames, as its facts in JSON and then its tables."""

import json
import struct
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from game.recording import tables
from game.recording.facts import TrackFacts, storable, style_to_data
from game.recording.tables import TABLES
from game.sim.io.snapshot import Snapshot
from game.view import Camera, View

_LENGTH = struct.Struct("<I")
_MOST_TEXT = 32 * 2**20


class Frame(NamedTuple):
    """One tick, and how it is looked at."""

    snapshot: Snapshot
    view: View
    fresh: bool = False  # The first of a new world: no arc continues into it.


class Take(NamedTuple):
    """A frame, and what `--verify` needs to make it again."""

    frame: Frame
    commands: list[Any]
    hash: str
    # The columns of each table that the file holds, with the steps to a unit of each.
    stored: Mapping[str, Mapping[str, int]] = {}


def encode(takes: Sequence[Take]) -> bytes:
    """The takes share one scenery. Raises `ValueError` with the limit if `decode` would refuse them."""
    snapshots = [take.frame.snapshot for take in takes]
    views = [take.frame.view for take in takes]
    styles = {style: number for number, style in enumerate(dict.fromkeys(view[1:] for view in views))}
    encoded = {name: tables.encode(name, [getattr(each, name) for each in snapshots]) for name in TABLES}
    facts = {
        "stage": snapshots[0].scenery,
        "ticks": [each.tick for each in snapshots],
        "cameras": [storable(view.camera) for view in views],
        "styles": [style_to_data(View(views[0].camera, *style)) for style in styles],
        "style_of": [styles[view[1:]] for view in views],
        "commands": [take.commands for take in takes],
        "hashes": [take.hash for take in takes],
        "tables": {name: layout for name, (layout, _) in encoded.items()},
    }
    text = json.dumps(facts, separators=(",", ":")).encode()
    body = _LENGTH.pack(len(text)) + text + b"".join(planes for _, planes in encoded.values())
    decode(body, fresh=False)  # The reader's own checks, so that the two can never disagree.
    return body


def decode(body: bytes, fresh: bool) -> list[Take]:
    """Raises `ValueError` unless every value has its shape and its range."""
    offset = _LENGTH.size + _LENGTH.unpack_from(body)[0]
    if offset > _MOST_TEXT:
        raise ValueError(f"its commands and notes are over the limit of {_MOST_TEXT >> 20} MB")
    facts = TrackFacts.model_validate(json.loads(body[_LENGTH.size : offset]))
    if offset + sum(map(tables.size_of, facts.tables.values())) != len(body):
        raise ValueError("its tables are not the size that they declare")
    scenery, rows, stored = facts.stage.to_scenery(), {}, dict[str, dict[str, int]]()
    for name, layout in facts.tables.items():
        rows[name] = tables.decode(name, memoryview(body)[offset:], layout, scenery, len(facts.ticks))
        stored[name] = {column: steps for column, steps, _ in layout.columns}
        offset += tables.size_of(layout)
    takes = []
    for n, tick in enumerate(facts.ticks):
        shot = Snapshot(tick, scenery, **{name: frames[n] for name, frames in rows.items()})  # type: ignore[arg-type]
        view = facts.styles[facts.style_of[n]].seen_by(Camera(*facts.cameras[n]))
        takes.append(Take(Frame(shot, view, fresh and n == 0), facts.commands[n], facts.hashes[n], stored))
    return takes


def difference(take: Take, simulated: Snapshot, event_types: int) -> str:
    """What first differs between a stored frame and the same tick simulated again, if anything.

    Only what the file knows of is compared: its columns, to its precision, and its `event_types`.
    """
    for table, columns in take.stored.items():
        stored, found = getattr(take.frame.snapshot, table), getattr(simulated, table)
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
