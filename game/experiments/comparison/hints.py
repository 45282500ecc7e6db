"""Names the likely cause of a difference, or else the rule that decides the value."""

from math import hypot, isclose, isfinite

from game.experiments.comparison.comparing import Divergence
from game.experiments.comparison.reading import Row
from game.sim.core.maths import TICK_RATE
from game.sim.rules.ability_kinds import MUZZLE

_NEAR = 0.5  # px. An offset this close to a well-known one is taken to be that one.
_BY_SHIFT = {
    -1: "The trace is one tick late here: each line fits the game's tick before. Count ticks from 1, print "
    "after the tick's work, and move a bullet on the tick that it is cast.",
    1: "The trace is one tick early here: each line fits the game's next tick. The first tick is 1, not 0.",
}
_TURNING = (
    f"A homing bullet first turns, the shorter way and by at most its rate / {TICK_RATE} radians, and then "
    "moves. It aims at where the {foe} stands after this tick's move."
)
_OTHER_WAY = (
    "Its vy has the other sign. Here y points down, and a bullet turns the shorter way, or clockwise if its "
    "target is exactly behind it."
)
_HOSTILE_TARGET = (
    "A hostile bullet's target is a player's id. It locks the nearest living player in range and in sight "
    "that it has not hit, and ties go to the lower id."
)
_LATE_LOCK = "It takes no lock until its age is above its homing_delay."
_ORBITING = (
    "It orbits: it moves straight out to its ring, and then steps clockwise along it, measured from where "
    "its caster stands after this tick's move."
)
_HOMEWARD = (
    "Its age is above its turn_back, so it has no lock and steers for its caster, on a radius of 10 px or a "
    "quarter of its distance from them, whichever is less."
)
_WEAVING = (
    "It weaves: x and y lie weave * sin(2 pi * age / period) to the right of its course, and vx and vy are "
    "those of the course."
)
_BY_KEY = {
    "bullets.target": "A bullet locks the nearest enemy in range and in sight that it has not hit, and ties "
    "go to the lower id. It keeps the lock until that enemy dies or it hits that enemy.",
    "enemies.target": "An enemy targets the player who has hurt it most, or else the nearest in sight. "
    "It forgets who has hurt it when it turns home.",
    "enemies.state": "A return starts on the tick that the enemy's own distance from home is above its "
    "leash, measured after it moves. It ends within arrive_radius of home.",
    "searches": "A bullet keeps its lock, and searches only while it has none. It never searches when no "
    "enemy is alive.",
    "hash": "Every other value agrees. Only Spellforge can compute the hash, so a port leaves it out.",
    "events": "A line that gives events must give all the events of that tick.",
}
_BY_EVENT = {
    "heal": "In the game it heals on this tick: after each full second of a return, and on arrival.",
    "shrug": "In the game it ignores this damage, because the player is too far away.",
    "hit": "In the game a bullet hits on this tick. Test its whole step against the sum of both radii.",
    "bounce": "In the game it bounces on this tick. It stops at the point of contact, points straight at the "
    "next enemy, and sets off on the next tick.",
    "ricochet": "In the game it ricochets on this tick. It is mirrored at the wall or the arena's edge, "
    "drops its lock, and flies the rest of its step.",
    "beam": "In the game it is a beam. It flies its whole length on the tick that it is cast, so only events "
    "show it.",
    "end": "In the game it ends on this tick without hitting an enemy: at a wall, at the arena's edge, on a "
    "player, or of old age.",
    "kill": "In the game it dies on this tick, and a dead enemy is not in that tick's line.",
}


def _body(line: Row, group: str, id_: object) -> Row:
    return next((body for body in line.get(group, ()) if body["id"] == id_), {})


def _from_events(first: Divergence, key: str, id_: object, *types: str) -> str:
    happened = {event["type"] for event in first.ours["events"] if event.get(key) == id_}
    return next((_BY_EVENT[type_] for type_ in types if type_ in happened), "")


def _for_ids(first: Divergence) -> str:
    group, _, _, ours, theirs = first.differences[0]
    if ours and theirs == [id_ + 1 for id_ in ours]:
        return "Ids count from 0, in order of creation, and are never used again."
    extra = min(set(theirs) - set(ours), default=None)
    if group == "enemies" and extra is not None:
        return _from_events(first, "enemy", extra, "kill")
    if group == "bullets" and extra is not None:
        return _from_events(first, "bullet", extra, "beam", "hit", "end")
    missing = min(set(ours) - set(theirs), default=None)
    return _from_events(first, "bullet", missing, "ricochet", "bounce") if group == "bullets" else ""


def _for_a_new_bullet(ours: Row, theirs: Row) -> str:
    speed = hypot(ours["vx"], ours["vy"])
    dx, dy = (ours[key] - theirs.get(key, ours[key]) for key in ("x", "y"))
    if dx * ours["vx"] + dy * ours["vy"] <= 0 or ours["hostile"]:
        return ""
    behind, step = hypot(dx, dy), speed / TICK_RATE
    muzzle = f"A bolt starts {MUZZLE:g} px from its caster's centre, along its heading: the muzzle offset."
    first_step = "A bullet already moves on the tick that it is cast."
    causes = ((MUZZLE, muzzle), (step, first_step), (MUZZLE + step, f"{muzzle} {first_step}"))
    offset, cause = min(causes, key=lambda each: abs(each[0] - behind))
    return f"It is {behind:.1f} px behind. {cause}" if abs(offset - behind) <= _NEAR else ""


def _for_a_tied_bullet(first: Divergence, id_: object) -> str:
    flight = first.flight_of(id_)
    return _ORBITING if flight["orbit"] else _HOMEWARD if flight["caster"] >= 0 else ""


def _for_a_lock(first: Divergence, id_: object) -> str:
    if cause := _from_events(first, "bullet", id_, "ricochet") or _for_a_tied_bullet(first, id_):
        return cause
    ours = _body(first.ours, "bullets", id_)
    rule = _HOSTILE_TARGET if ours["hostile"] else _BY_KEY["bullets.target"]
    return f"{rule} {_LATE_LOCK}" if ours["target"] is None else rule


def _for_a_flight(first: Divergence) -> str:
    id_ = first.differences[0].member
    ours, theirs = _body(first.ours, "bullets", id_), _body(first.line.given, "bullets", id_)
    is_new = not (first.agreed and _body(first.agreed.given, "bullets", id_))
    if is_new and (cause := _for_a_new_bullet(ours, theirs)):
        return cause
    if cause := _from_events(first, "bullet", id_, "ricochet", "bounce") or _for_a_tied_bullet(first, id_):
        return cause
    if {"vx", "vy"} <= theirs.keys():
        speed, their_speed = hypot(ours["vx"], ours["vy"]), hypot(theirs["vx"], theirs["vy"])
        if isclose(speed, their_speed * TICK_RATE, rel_tol=0.01):
            return "vx and vy are in pixels a second, not pixels a tick."
        if not isclose(speed, their_speed, rel_tol=0.001):
            return f"Its speed is {their_speed:.1f}, and should be {speed:.1f}. Turning never changes speed."
        if ours["vy"] and isclose(ours["vy"], -theirs["vy"], rel_tol=0.01):
            return _OTHER_WAY
    causes = [_WEAVING] if first.flight_of(id_)["weave"] else []
    if ours["homing"] and ours["target"] is not None:
        causes.append(_TURNING.format(foe="player" if ours["hostile"] else "enemy"))
    return " ".join(causes)


def hint_for(first: Divergence) -> str:
    """Returns a sentence or two about the first difference, or "" if nothing is known."""
    group, member, key, _, theirs = first.differences[0]
    if isinstance(theirs, float) and not isfinite(theirs):
        return "Look for a division by zero, such as the direction of a vector whose length is 0."
    if len(first.shifts) == 1:
        return _BY_SHIFT[min(first.shifts)]
    if group in _BY_KEY:
        return _BY_KEY[group] if key is None else ""
    if key is None:
        return _for_ids(first)
    if group == "bullets" and key in ("x", "y", "vx", "vy"):
        return _for_a_flight(first)
    if group == "bullets" and key == "target":
        return _for_a_lock(first, member)
    if group == "enemies" and key == "hp":
        return _from_events(first, "enemy", member, "hit", "heal", "shrug")
    return _BY_KEY.get(f"{group}.{key}", "")
