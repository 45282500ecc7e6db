"""A scene with every way of flying, each cast by its own player, and an enemy that fires missiles."""

from tests.scenes import content_with, dummy, kin

# Each action's element and keys, where its caster stands, and where they aim.
_ACTIONS = {
    "bank": ("spark", {"speed": 300, "ricochet": 3}, (520, 800), (640, 660)),
    "glaive": ("earth", {"speed": 600, "turn_back": 0.45, "lifetime": 3}, (520, 920), (900, 880)),
    "snake": ("arcane", {"speed": 500, "weave": 30, "copies": 1}, (520, 1040), (900, 1040)),
    "ward": ("frost", {"speed": 500, "orbit": 80, "copies": 2, "spread": 240}, (560, 1230), (900, 1230)),
    "ray": ("fire", {"beam": 700, "ricochet": 2}, (1000, 800), (1150, 660)),
    "chain": ("frost", {"beam": 900, "bounce": 3}, (1000, 1000), (1200, 1000)),
}
_MISSILES = {"kind": "volley", "range": 900, "speed": 300, "lifetime": 3, "count": 2, "spread": 120}
BEAM_TICK = 36

FLIGHTS = content_with(
    spells={name: {"type": 0, "element_tags": [row[0]], "meta": row[1]} for name, row in _ACTIONS.items()},
    abilities={
        "missiles": _MISSILES | {"cooldown": 9, "radius": 8, "meta": {"homing": 3, "homing_range": 900}}
    },
    enemies={"launcher": kin("shooter", abilities=["missiles"], speed=0)},
)
EVERY_FLIGHT = {
    "ticks": 40,
    "walls": [[400, 640, 1200, 30]],
    "players": [{"at": row[2], "wand": [name]} for name, row in _ACTIONS.items()],
    "enemies": [
        {"kind": "launcher", "at": [1360, 1160]},  # The first enemy fires on tick 30.
        dummy(1200, 1000),
        dummy(1320, 920),
        dummy(1420, 1040),
    ],
    "script": [
        {"tick": 1, "player": 3, "move": [1, 0]},
        *(
            {"tick": BEAM_TICK if "beam" in meta else 1, "player": seat, "cast": aim}
            for seat, (_, meta, _, aim) in enumerate(_ACTIONS.values())
        ),
    ],
}
