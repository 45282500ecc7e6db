"""Which effects a tick's events ask for. To give an event a sound, add a row to `_BY_EVENT`."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.content.media import shipped_names
from game.sim.core import events as e
from game.sim.core.columns import NOBODY
from game.sim.core.pool import Ints, Record, Records
from game.sim.io.bosses import arriving_bosses
from game.sim.io.looks import Look
from game.sim.io.snapshot import Snapshot
from game.view import Camera

_BY_EVENT = {
    e.HIT: "hit", e.BOUNCE: "bounce", e.KILL: "kill", e.LEASH_BREAK: "leash_break", e.HEAL: "heal",
    e.BLAST: "blast", e.HURT: "hurt", e.CAST: "cast", e.NO_MANA: "no_mana", e.DASH: "dash",
    e.WINDUP: "windup", e.SLAM: "slam", e.VOLLEY: "enemy_shot", e.LOOT: "buy", e.SHRUG: "bounce",
    e.GROW: "grow", e.BLOCK: "block", e.FLAG_TAKEN: "flag_taken", e.FLAG_DROPPED: "flag_dropped",
    e.PHASE: "phase", e.REACTION: "reaction", e.REVIVE: "flag_taken", e.RICOCHET: "ricochet",
    e.BEAM: "beam", e.ENTRANCE: "boss_entrance",
}  # fmt: skip
# The sounds for a head-on hit and an interception. The "flag" field of the event marks those.
_HEAD_ON_SOUNDS = {e.HIT: "head_on", e.KILL: "intercept"}
# A teammate's events of these types make no sound, or players would think that they were hurt or casting.
_LOCAL_PLAYER_ONLY = (e.HURT, e.NO_MANA, e.CAST, e.DASH)
_NEWEST_BULLETS = 64  # A cast's element is looked for among this many.
COIN_TICKS = 46  # How long a drawn coin takes from the kill to the player.
_CHIME_TICKS, _MOST_CHIMES = 5, 6  # A stream of coins has one chime for every two.
_FAINTEST = 0.4  # The gain of what is far outside the view.


class Cue(NamedTuple):
    name: str
    side: float = 0.0  # From -1 at the left edge of the view to 1 at the right edge.
    gain: float = 1.0


def cues_of(snapshot: Snapshot, seat: int, camera: Camera) -> Iterator[Cue]:
    """Yields the cues as the player in `seat` hears them. Of many like events, the nearest stands for all."""
    events = snapshot.events
    if not len(events):
        return
    types = events["type"]
    distances = np.hypot(events["x"] - camera.x, events["y"] - camera.y) / (camera.span / 2)
    for type_ in np.flatnonzero(np.bincount(types)).tolist():
        if type_ == e.SPAWN and len(arriving_bosses(snapshot)):
            yield Cue("boss_entrance")
        if type_ not in _BY_EVENT:
            continue
        rows = np.flatnonzero(types == type_)
        if type_ in _LOCAL_PLAYER_ONLY:
            players = events["player"][rows]
            rows = rows[(players == seat) | (players == NOBODY)]
        if type_ == e.KILL and any(look.boss for look in _looks_of(events["detail"][rows], snapshot)):
            yield Cue("boss_death")
        # A flagged event, or a player's, has another sound than the rest of its type.
        is_special = events["player"][rows] != NOBODY if type_ == e.SLAM else events["flag"][rows]
        for group in (rows[is_special], rows[~is_special]):
            if len(group):
                row = group[distances[group].argmin()]
                side = min(max((events["x"][row] - camera.x) / (camera.span / 2), -1), 1)
                gain = max(1 / max(distances[row], 1), _FAINTEST)
                yield Cue(_name_of(events[row], snapshot), float(side), float(gain))


def has_a_boss(snapshot: Snapshot) -> bool:
    return any(look.boss for look in _looks_of(snapshot.enemies["kind"], snapshot))


class GoldChimes:
    """Rings as the coins of a kill reach the player."""

    def __init__(self) -> None:
        self._tick, self._gold = 0, 0
        self._due: set[int] = set()  # Ticks.

    def rings(self, snapshot: Snapshot) -> bool:
        """Call this for each snapshot, in order."""
        tick, gold = snapshot.tick, snapshot.gold or 0
        if not 0 <= tick - self._tick <= COIN_TICKS:  # This is another fight.
            self._due.clear()
        elif gold > self._gold and (snapshot.events["type"] == e.KILL).any():
            chimes = min((gold - self._gold + 1) // 2, _MOST_CHIMES)
            self._due.update(tick + COIN_TICKS + _CHIME_TICKS * number for number in range(chimes))
        self._tick, self._gold = tick, gold
        arrived = {due for due in self._due if due <= tick}
        self._due -= arrived
        return bool(arrived)


def _looks_of(kinds: Ints, snapshot: Snapshot) -> list[Look]:
    return [snapshot.scenery.looks[kind] for kind in np.flatnonzero(np.bincount(kinds)).tolist()]


def _name_of(event: Record, snapshot: Snapshot) -> str:
    type_ = int(event["type"])
    if event["flag"] and type_ in _HEAD_ON_SOUNDS:
        return _HEAD_ON_SOUNDS[type_]
    if type_ == e.SLAM and event["player"] != NOBODY:  # A relic's slam must not sound like a danger.
        return _of_element("blast", event["detail"], snapshot)
    if type_ in (e.HIT, e.BLAST):
        return _of_element(_BY_EVENT[type_], event["detail"], snapshot)
    if type_ == e.CAST:
        return _of_element("cast", _element_cast(event, snapshot), snapshot)
    return _BY_EVENT[type_]


def _of_element(name: str, element: int, snapshot: Snapshot) -> str:
    """Returns a name such as "hit_fire", or the plain name for an element that has no sound of its own."""
    elements = snapshot.scenery.elements
    own = f"{name}_{elements[element]}" if 0 <= element < len(elements) else name
    return own if own in shipped_names("sounds") else name


def _element_cast(cast: Record, snapshot: Snapshot) -> int:
    """A cast's event names no element, so this returns that of the nearest new bullet or beam, or -1."""

    def nearest(table: Records, column: str) -> int:
        return int(table[column][np.hypot(table["x"] - cast["x"], table["y"] - cast["y"]).argmin()])

    events, bullets = snapshot.events, snapshot.bullets[-_NEWEST_BULLETS:]
    if len(beams := events[(events["type"] == e.BEAM) & (events["player"] == cast["player"])]):
        return nearest(beams, "detail")
    friendly = bullets[bullets["hostile"] == 0]
    return nearest(friendly, "element") if len(friendly) else -1
