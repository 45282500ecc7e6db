"""About a second of snapshots, to bytes and back.

Each table's rows are regrouped by entity, so that a column is one smooth series after another. Its values are
rounded to a step, stored as differences, and split into planes of bytes, which are then mostly zeros.
"""

import json
import struct
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, get_args

import numpy as np

from game.content.schema.combat import Sprite
from game.recording.view import LAYERS, Camera, Notes, View
from game.sim import snapshot
from game.sim.core import events
from game.sim.core.pool import Records
from game.sim.snapshot import Look, Snapshot, Stage

_TABLES = {
    "players": snapshot.PLAYER,
    "enemies": snapshot.ENEMY,
    "bullets": snapshot.BULLET,
    "telegraphs": snapshot.TELEGRAPH,
    "events": events.EVENT,
}
_STEPS_PER_UNIT = {
    "vx": 1,
    "vy": 1,
    **dict.fromkeys(("dx", "dy", "aim_x", "aim_y", "progress", "homing"), 256),
}
_DEFAULT_STEPS = 8
_LARGEST = 2.0**61
_LENGTH = struct.Struct("<I")
_MOST_TEXT = 32 * 2**20
_MOST_ROWS = 500_000


class Frame(NamedTuple):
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


def view_to_data(view: View) -> dict[str, Any]:
    return {"notes": view.notes.to_data(), "layers": sorted(view.layers)}


def view_from_data(data: dict[str, Any], camera: Sequence[float]) -> View:
    x, y, span = map(float, camera)
    if not (abs(x) < 1e8 and abs(y) < 1e8 and 1 <= span < 1e8):
        raise ValueError("its camera is nowhere")
    return View(Camera(x, y, span), Notes.from_data(data["notes"]), frozenset(data["layers"]) & set(LAYERS))


def encode(takes: Sequence[Take]) -> bytes:
    """The takes share one stage."""
    snapshots = [take.frame.snapshot for take in takes]
    views = [take.frame.view for take in takes]
    styles = {style: number for number, style in enumerate(dict.fromkeys(view[1:] for view in views))}
    tables = {name: _encode_table([getattr(each, name) for each in snapshots]) for name in _TABLES}
    facts = {
        "stage": snapshots[0].stage,
        "ticks": [each.tick for each in snapshots],
        "cameras": [[round(value, 1) for value in view.camera] for view in views],
        "styles": [view_to_data(View(views[0].camera, *style)) for style in styles],
        "style_of": [styles[view[1:]] for view in views],
        "commands": [take.commands for take in takes],
        "hashes": [take.hash for take in takes],
        "tables": {name: layout for name, (layout, _) in tables.items()},
    }
    text = json.dumps(facts, separators=(",", ":")).encode()
    return _LENGTH.pack(len(text)) + text + b"".join(body for _, body in tables.values())


def decode(body: bytes, fresh: bool) -> list[Take]:
    offset = _LENGTH.size + _LENGTH.unpack_from(body)[0]
    if offset > _MOST_TEXT:
        raise ValueError("its description is too long")
    facts = json.loads(body[_LENGTH.size : offset])
    count, stage, tables = len(facts["ticks"]), _stage(*facts["stage"]), {}
    stored = {
        table: {name: steps for name, steps, _ in layout["columns"]}
        for table, layout in facts["tables"].items()
    }
    for name, layout in facts["tables"].items():
        rows, frame_of, offset = _decode_table(body, offset, layout, _TABLES[name])
        _check_indexes(name, rows, stage)
        if name == "enemies" and "leash" not in stored[name]:
            rows["leash"] = np.array([look.leash for look in stage.looks])[rows["kind"]]  # The first format.
        tables[name] = [rows[a:b] for a, b in pairwise(np.searchsorted(frame_of, np.arange(count + 1)))]
    takes = []
    for n, tick in enumerate(facts["ticks"]):
        shot = Snapshot(int(tick), stage, *(tables[name][n] for name in _TABLES))  # type: ignore[arg-type]
        view = view_from_data(facts["styles"][facts["style_of"][n]], facts["cameras"][n])
        frame = Frame(shot, view, fresh and n == 0)
        takes.append(Take(frame, facts["commands"][n], facts["hashes"][n], stored))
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
                slack, most = (1 / steps if stored.dtype[name].kind == "f" else 0), _LARGEST / steps
                if not np.allclose(found[name].astype(float).clip(-most, most), stored[name], 1e-12, slack):
                    return f"the {table}' {name}"
    return ""


def _encode_table(frames: list[Records]) -> tuple[dict[str, Any], bytes]:
    rows = np.concatenate(frames)
    names = rows.dtype.names or ()
    order = np.argsort(rows["id"], kind="stable") if "id" in names else np.arange(len(rows))
    columns = {"frame": np.repeat(np.arange(len(frames)), [len(frame) for frame in frames])}
    layout, planes = [], []
    for name, values in (columns | {name: rows[name] for name in names}).items():
        steps = _STEPS_PER_UNIT.get(name, _DEFAULT_STEPS) if values.dtype.kind == "f" else 1
        whole = np.rint(values * steps).clip(-_LARGEST, _LARGEST) if values.dtype.kind == "f" else values
        deltas = whole[order].astype(np.int64)
        deltas[1:] -= deltas[:-1].copy()
        folded = ((deltas << 1) ^ (deltas >> 63)).astype("<u8")  # Small either side of zero stays small.
        width = (int(folded.max(initial=0)).bit_length() + 7) // 8
        layout.append((name, steps, width))
        planes.append(folded.view(np.uint8).reshape(-1, 8)[:, :width].T.tobytes())
    return {"rows": len(rows), "columns": layout}, b"".join(planes)


def _decode_table(
    body: bytes, offset: int, layout: dict[str, Any], dtype: np.dtype[Any]
) -> tuple[Records, Records, int]:
    """A column that this version does not know is skipped, and one that the file lacks stays zero."""
    count = layout["rows"]
    if not 0 <= count <= _MOST_ROWS or len(layout["columns"]) > 64:
        raise ValueError("a table is too large")
    rows, frame_of = np.zeros(count, dtype), np.zeros(count, np.int64)
    for name, steps, width in layout["columns"]:
        planes = np.zeros((count, 8), np.uint8)
        planes[:, :width] = np.frombuffer(body, np.uint8, count * width, offset).reshape(width, count).T
        offset += count * width
        folded = planes.view("<u8").ravel()
        values = np.cumsum((folded >> 1).astype(np.int64) ^ -(folded & 1).astype(np.int64))
        if name == "frame":
            frame_of = values
        elif name in (dtype.names or ()):
            rows[name] = values / max(steps, 1) if dtype[name].kind == "f" else values
    order = np.argsort(frame_of, kind="stable")
    return rows[order], frame_of[order], offset


def _stage(width: float, height: float, walls: list[Any], looks: list[Any], elements: list[str]) -> Stage:
    stage = Stage(
        float(width),
        float(height),
        tuple((float(x), float(y), float(w), float(h)) for x, y, w, h in walls),
        tuple(
            Look(str(i), str(name), sprite, float(radius), float(leash))
            for i, name, sprite, radius, leash in looks
        ),
        tuple(map(str, elements)),
    )
    sizes = [
        stage.width,
        stage.height,
        *(v for wall in stage.walls for v in wall),
        *(v for k in stage.looks for v in k[3:]),
    ]
    if (
        not (np.abs(sizes) < 1e8).all()
        or min(sizes[:2]) < 1
        or any(k.sprite not in get_args(Sprite) for k in stage.looks)
    ):
        raise ValueError("its arena makes no sense")
    return stage


def _check_indexes(name: str, rows: Records, stage: Stage) -> None:
    """The renderer's kernels trust these."""
    checks = []
    if name == "enemies":
        checks = [(rows["kind"], len(stage.looks))]
    elif name == "bullets":
        checks = [(rows["element"], len(stage.elements))]
    elif name == "events":
        checks = [(rows["type"], len(events.TYPES))]
        for number, declared in enumerate(events.TYPES):
            if declared.detail_indexes:
                indexed = getattr(stage, declared.detail_indexes)
                checks.append((rows["detail"][rows["type"] == number], len(indexed)))
    if any(((values < 0) | (values >= limit)).any() for values, limit in checks):
        raise ValueError(f"its {name} refer to nothing")
