"""Events: what happened on a tick, to be seen and heard. This table is the one place that declares them."""

from typing import Any, Literal, NamedTuple

import numpy as np

from game.sim.core.pool import Records

Index = Literal["elements", "looks"] | None


class EventType(NamedTuple):
    """How the trace shows one type of event, and what a reader of stored ones must check."""

    name: str
    keys: dict[str, str]  # Each key in the trace, with the field of `EVENT` that holds it.
    detail_indexes: Index  # The list of the snapshot's scenery that `detail` points into.


TYPES: list[EventType] = []


def _declare(name: str, fields: str, detail_indexes: Index = None, **renamed: str) -> int:
    """`fields` keep their names in the trace. Returns the type's number."""
    TYPES.append(EventType(name, {field: field for field in fields.split()} | renamed, detail_indexes))
    return len(TYPES) - 1


def bits_of(*types: int) -> int:
    """A set of types as one 64-bit number, which is quick to test."""
    return sum(1 << type_ for type_ in set(types))


# Recordings store these numbers: add to the end.
HIT = _declare("hit", "bullet enemy", "elements", damage="amount", head_on="flag")
BOUNCE = _declare("bounce", "bullet enemy", "elements")
KILL = _declare("kill", "enemy", "looks", intercepted="flag")
LEASH_BREAK = _declare("leash_break", "enemy")
HEAL = _declare("heal", "enemy amount")
HOME = _declare("home", "enemy")
DAMAGE = _declare("damage", "enemy", damage="amount")
END = _declare("end", "bullet x y", "elements")
BLAST = _declare("blast", "bullet x y", "elements", radius="amount")
HURT = _declare("hurt", "player", damage="amount")
DEATH = _declare("death", "player")
CAST = _declare("cast", "player")
NO_MANA = _declare("no_mana", "player", cost="amount")
DASH = _declare("dash", "player enemy")
WINDUP = _declare("windup", "player enemy")
SLAM = _declare("slam", "player enemy x y", radius="amount")
VOLLEY = _declare("volley", "player enemy")
SPAWN = _declare("spawn", "enemy", "looks")
WITHDRAW = _declare("withdraw", "enemy")
LOOT = _declare("loot", "x y")
BATTLE = _declare("battle", "", state="detail")
LEAVE = _declare("leave", "player")
SHRUG = _declare("shrug", "enemy player")
OVERLOAD = _declare("overload", "", waiting="detail")
GROW = _declare("grow", "enemy amount")
BLOCK = _declare("block", "bullet enemy")
FLAG_TAKEN = _declare("flag_taken", "player", flag="detail")
FLAG_DROPPED = _declare("flag_dropped", "player", flag="detail")
FLAG_HOME = _declare("flag_home", "", flag="detail")
PHASE = _declare("phase", "enemy", phase="detail")
RELIC = _declare("relic", "player", place="detail")  # Its place among that player's relics.
REACTION = _declare("reaction", "player enemy")  # `detail` is the effect's mark, or -1.
SPREAD = _declare("spread", "x y", radius="amount")  # `detail` is as for a reaction.
REJOIN = _declare("rejoin", "player")
REVIVE = _declare("revive", "player")
RICOCHET = _declare("ricochet", "bullet x y", "elements")
# A beam's start, and each point at which it bends. Its ricochets, bounces and end are its other corners.
BEAM = _declare("beam", "bullet x y", "elements", radius="amount", can_bounce="flag")
ENTRANCE = _declare("entrance", "enemy", "looks")  # A boss is shown, on the first tick of its wave.

EVENT = np.dtype(
    [
        ("type", "i4"),
        ("detail", "i4"),  # A bullet's element, a killed enemy's kind, the battle's state.
        ("bullet", "i8"),
        ("enemy", "i8"),
        ("player", "i4"),
        ("flag", "?"),
        ("x", "f8"),
        ("y", "f8"),
        ("amount", "f8"),
    ],
    align=True,
)


def describe(events: Records) -> list[dict[str, Any]]:
    """Events as the trace shows them."""
    described = []
    for row in events.tolist():
        fields = dict(zip(EVENT.names or (), row, strict=True))
        name, keys, _ = TYPES[fields["type"]]
        absent = [key for key in ("player", "enemy") if fields[key] < 0]
        described.append(
            {"type": name} | {key: fields[field] for key, field in keys.items() if key not in absent}
        )
    return described
