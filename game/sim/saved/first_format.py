"""Brings a world of format 1 up to date. That format stored some fields by position, and a leash by kind."""

from typing import Any

import numpy as np

from game.content.catalog import Content
from game.sim.core.packing import pack, unpack

_ACTOR = ("id", "effects", "tags", "ready_at", "busy_until", "windup")
_EFFECT = ("stacks", "source", "expires", "next_pulse", "timer")
_WINDUP = ("ability", "began", "x", "y", "timer")
_GROUP = ("after", "kind", "count")
_ARRIVAL = ("due", "kind", "x", "y", "vigour")
_TIMERS = {
    "effect": ("kind", "side", "actor", "effect"),
    "resolve": ("kind", "side", "actor"),
    "battle": ("kind", "step"),
}


def migrated(old: dict[str, Any], content: Content) -> dict[str, Any]:
    try:
        pending = [(tick, n, _named(_TIMERS[data[0]], data)) for tick, n, data in old["timers"]["pending"]]
        bullets, enemies = old["bullets"], old["enemies"]
        names = ["hit_list" if name == "struck" else name for name in bullets["pool"]["names"]]
        return old | {
            "timers": old["timers"] | {"pending": pending},
            "players": _roster(old["players"]),
            "enemies": _roster(enemies) | {"pool": _with_leashes(enemies, content)},
            "bullets": bullets | {"pool": bullets["pool"] | {"names": names}, "hit_lists": bullets["struck"]},
            "battle": old["battle"] | {"plan": _plan(old["battle"]["plan"])},
        }
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"its world lacks a part ({error})") from None


def _named(names: tuple[str, ...], values: list[Any]) -> dict[str, Any]:
    return dict(zip(names, values, strict=True))


def _roster(old: dict[str, Any]) -> dict[str, Any]:
    actors = [_named(_ACTOR, actor) for actor in old["actors"]]
    for actor in actors:
        actor["effects"] = {id_: _named(_EFFECT, effect) for id_, effect in actor["effects"].items()}
        actor["windup"] = actor["windup"] and _named(_WINDUP, actor["windup"])
    return old | {"actors": actors}


def _with_leashes(enemies: dict[str, Any], content: Content) -> dict[str, Any]:
    pool: dict[str, Any] = enemies["pool"]
    rows = unpack(pool["rows"])
    by_kind = np.array(
        [content.enemies[id_].starting_leash if id_ in content.enemies else 0 for id_ in enemies["kinds"]],
        float,
    )
    leashes = by_kind[rows[pool["names"].index("kind")]].view(np.int64)
    return pool | {"names": ["leash", *pool["names"]], "rows": pack(np.vstack((leashes, rows)))}


def _plan(old: dict[str, Any] | None) -> dict[str, Any] | None:
    if old is None:
        return None
    return old | {
        "groups": [_named(_GROUP, group) for group in old["groups"]],
        "arrivals": [_named(_ARRIVAL, arrival) for arrival in old["warnings"]],
    }
