"""Points a camera at a whole scene."""

from collections.abc import Iterable

import numpy as np

from game.sim.core.events import END
from game.sim.io.snapshot import Snapshot, camps
from game.view import ASPECT, Camera

_MARGIN, _LEAST_HEIGHT = 70.0, 400.0


def framing(snapshots: Iterable[Snapshot], aspect: float = ASPECT) -> Camera:
    """Returns a camera that shows all players, enemies, leashes and bolts, with room for the notes."""
    low, high = np.full(2, np.inf), np.full(2, -np.inf)
    for snapshot in snapshots:
        bullets, events = snapshot.bullets, snapshot.events
        ours = np.array([element != "hostile" for element in snapshot.scenery.elements], bool)
        ends = events[events["type"] == END]
        tables = (
            snapshot.players,
            snapshot.enemies,
            bullets[bullets["hostile"] == 0],
            ends[ours[ends["detail"]]],
        )
        lines = (*camps(snapshot), *snapshot.flags[["home_x", "home_y", "leash"]].tolist())
        rings = [(x + way * leash, y + way * leash) for x, y, leash in lines for way in (-0.9, 0.9)]
        points = np.vstack(
            [*(np.column_stack((table["x"], table["y"])) for table in tables), np.reshape(rings, (-1, 2))]
        )
        low = np.minimum(low, points.min(0, initial=np.inf))
        high = np.maximum(high, points.max(0, initial=-np.inf))
    if not np.isfinite(low).all():
        return Camera(640, 360)
    (x, y), (width, height) = (low + high).tolist(), (high - low + 2 * _MARGIN).tolist()
    return Camera(x / 2, y / 2, max(width * 1.05, max(height * 1.14, _LEAST_HEIGHT) * aspect))
