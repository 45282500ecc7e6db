"""What `simulate` prints: the trace of each tick, or totals of the whole."""

import json
from collections import Counter
from typing import Any, TextIO

from game.sim.core.events import describe
from game.sim.world import World

_COUNTED = {
    "casts": "cast",
    "hits": "hit",
    "bounces": "bounce",
    "ricochets": "ricochet",
    "kills": "kill",
    "interceptions": "interception",
    "leash_breaks": "leash_break",
    "arrivals": "home",
}


def as_json(value: Any) -> str:
    """Returns the value as JSON. NaN and infinity, which JSON lacks, become null."""
    try:
        return json.dumps(value, allow_nan=False)
    except ValueError:
        return json.dumps(json.loads(json.dumps(value), parse_constant=lambda _: None))


def write_trace_line(world: World, out: TextIO) -> None:
    line = {"tick": world.tick, "hash": world.hash(), **world.snapshot().to_dict()}
    out.write(as_json(line) + "\n")


class Summary:
    """The totals of a scenario, added up tick by tick."""

    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._damage = self._healing = 0.0

    def add(self, world: World) -> None:
        for event in describe(world.events):
            self._counts[event["type"]] += 1
            self._counts["interception"] += event.get("intercepted", False)
            self._damage += event["damage"] if event["type"] in ("hit", "damage") else 0
            self._healing += event["amount"] if event["type"] == "heal" else 0

    def to_data(self, world: World) -> dict[str, Any]:
        counted = {name: self._counts[event] for name, event in _COUNTED.items()}
        left = {"enemies_left": world.enemies.pool.count, "bullets_left": world.bullets.pool.count}
        late = {"overloaded_ticks": count} if (count := self._counts["overload"]) else {}
        amounts = {"damage": round(self._damage, 6), "healed": round(self._healing, 6)}
        return {"ticks": world.tick, **counted, **amounts, **left, **late, "hash": world.hash()}

    def text(self, world: World) -> str:
        return as_table(self.to_data(world))


def as_table(figures: dict[str, Any]) -> str:
    shown = {name: f"{value:.10g}" if isinstance(value, float) else value for name, value in figures.items()}
    return "\n".join(f"{name.replace('_', ' '):<14} {value}" for name, value in shown.items())
