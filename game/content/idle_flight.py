"""Finds the numbers of a bullet that do nothing, because of its other numbers.

`check`, the designer and the wand screens all ask here. The answers hold while the bullet's caster lives.
"""

from collections.abc import Mapping
from enum import Enum
from math import inf

from game.i18n import N_, _

_STEPS_A_SECOND = 60  # The simulation's tick rate.
_SHORTEST_BEAM_STEP = 1.0  # px, as in the simulation.
_OF_A_LOCK = ("homing_range", "cone", "lead")
_TURNING = ("homing", "curve", "orbit", "turn_back")
_COUNTING_STEPS = (*_TURNING, "weave", "rehit", "timer")
_SPEEDS = ("speed", "speed_mult", "acceleration")


class Idle(Enum):
    """Why a number does nothing."""

    ORBITS = N_("does nothing on a bullet that circles its caster")
    ON_A_BEAM = N_("does nothing on a beam, which has a length in place of a lifetime")
    ON_A_STRAIGHT_BEAM = N_("does nothing on a straight beam, which arrives at once")
    ENDS_FIRST = N_("does nothing, because the bullet ends before that time")
    LOCKS_TOO_LATE = N_("does nothing, because the bullet ends or turns back before it may lock on")
    NO_HOMING = N_("does nothing on a bullet without homing")
    NO_BOUNCE = N_("does nothing on a bullet that cannot bounce")
    NO_PIERCE = N_("does nothing on a bullet that cannot pierce")
    NO_WEAVE = N_("does nothing on a bullet that does not weave")
    NO_TURN = N_("does nothing on a bullet that never turns")

    @property
    def cause(self) -> str:
        return _(self.value)


def idle_numbers(numbers: Mapping[str, float]) -> dict[str, Idle]:
    """Returns each key of `Meta` that would do nothing on this bullet, whether or not the bullet has it.

    `numbers` holds the bullet's totals, and "timer" if it has a timer trigger. An absent number is 0.
    """

    def has(*names: str) -> bool:
        return any(numbers.get(name) for name in names)

    idle: dict[str, Idle] = {}
    lasts, turn_back = _longest_flight(numbers), numbers.get("turn_back", 0)
    turns_back = 0 < turn_back < lasts
    if turn_back and not turns_back:
        idle["turn_back"] = Idle.ENDS_FIRST
    if not has("pierce"):
        idle["rehit"] = Idle.NO_PIERCE
    elif numbers.get("rehit", 0) >= lasts > 0:
        idle["rehit"] = Idle.ENDS_FIRST
    if not has("weave"):
        idle["weave_period"] = Idle.NO_WEAVE
    if not has("bounce"):
        idle["bounce_range"] = Idle.NO_BOUNCE
    if not has(*_TURNING):
        idle["arc_bonus"] = Idle.NO_TURN
    if not has("homing"):
        idle |= dict.fromkeys(_OF_A_LOCK, Idle.NO_HOMING)
        if not (has("bounce") and has("curve")):  # A bounce gives a lock too, and a lock stops a curve.
            idle["homing_delay"] = Idle.NO_HOMING
    elif numbers.get("homing_delay", 0) >= (turn_back if turns_back else lasts) > 0:
        idle |= dict.fromkeys(("homing", *_OF_A_LOCK), Idle.LOCKS_TOO_LATE)
    if has("orbit"):
        idle |= dict.fromkeys(("homing", *_OF_A_LOCK, "homing_delay", "curve", "bounce_range"), Idle.ORBITS)
        if not turns_back:
            idle["ricochet"] = Idle.ORBITS
    if has("beam"):
        idle["lifetime"] = Idle.ON_A_BEAM
        if not has(*_COUNTING_STEPS):
            idle |= dict.fromkeys(_SPEEDS, Idle.ON_A_STRAIGHT_BEAM)
    return idle


def _longest_flight(numbers: Mapping[str, float]) -> float:
    """The greatest age that the bullet can reach, in seconds. A beam's age counts its steps."""
    if not numbers.get("beam"):
        return numbers.get("lifetime", inf)
    least_speed = numbers.get("speed", 0) if numbers.get("acceleration", 0) >= 0 else 0
    whole_steps = numbers["beam"] / max(least_speed / _STEPS_A_SECOND, _SHORTEST_BEAM_STEP)
    cut_short = numbers.get("bounce", 0) + numbers.get("ricochet", 0) + 1
    return (whole_steps + cut_short) / _STEPS_A_SECOND
