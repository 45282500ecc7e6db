"""`FollowCamera` follows a player, and keeps a boss in the same view.

With a boss, the camera stays as near to the player as it can while it shows the boss, and zooms out when
that is not enough. The player always wins: a boss that is too far for the widest view is let go.
"""

from math import exp, hypot, log

from game.sim.io.bosses import boss_rows, entrance_in
from game.sim.io.commands import Point
from game.sim.io.snapshot import Scenery, Snapshot
from game.view import ASPECT, Camera

USUAL_SPAN = Camera(0, 0).span
# The zoom rests at one of these widths. So it does not pump with each step, and cached pictures stay in use.
SPANS = (USUAL_SPAN, 1520.0, 1800.0)
_CLOSE_UP, _CLOSE_UP_RADII = 760.0, 15  # The width of an entrance: at least this many pixels, and radii.
_BEYOND_EDGE = 120  # How far the camera looks past the arena, so that the HUD never hides the player.
_RATE, _BOSS_RATE, _SCENE_RATE = 9.0, 6.0, 3.5  # Per second. At 9, half of the way takes 0.08 s.
_ZOOM_RATE, _SLOWEST_ZOOM = 3.0, 0.05  # Per second, on the logarithm of the span.
# How far from the middle the player and the boss's far edge may be, as shares of the view's width and height.
_PLAYER_ROOM, _BOSS_ROOM = (0.27, 0.28), (0.42, 0.38)
_BOSS_EXTENT = 2.0  # In radii, with its aura.
_ZOOM_IN_SLACK = 1.2  # The camera zooms in again only when both would fit this much over.
_LET_GO = (1.15, 1.45)  # Between these multiples of the widest span, the camera goes back to the player.
_BOSS_ABOVE_MIDDLE = 0.07  # In a close-up, as a share of the view's height. Its name stands below it.


class FollowCamera:
    def __init__(self) -> None:
        self._step = 0  # An index into SPANS.
        self._rate = _RATE
        self._last_boss: Point | None = None

    def move(self, now: Camera | None, snapshot: Snapshot, player: Point, seconds: float) -> Camera:
        """Returns the camera `seconds` after `now`. Without `now`, it starts where it wants to be."""
        wanted, rate = self._wanted(snapshot, player, now)
        if now is None:
            self._rate = rate
            return wanted
        # The rate rises slowly after a scene, or the camera would jerk back to the player.
        self._rate = min(rate, self._rate + _SCENE_RATE * seconds / 2)
        return eased(now, wanted, seconds, self._rate)._replace(span=_zoomed(now.span, wanted.span, seconds))

    def _wanted(self, snapshot: Snapshot, player: Point, now: Camera | None) -> tuple[Camera, float]:
        """Returns where the camera should be, and the rate at which it goes there."""
        bosses = snapshot.enemies[boss_rows(snapshot)]
        if not len(bosses):
            if self._last_boss and snapshot.battle and snapshot.battle.won:
                return _close_up(*self._last_boss, USUAL_SPAN), _SCENE_RATE
            self._step, self._last_boss = 0, None
            return _within(snapshot.scenery, Camera(*player)), _RATE
        if entrance := entrance_in(snapshot):
            radius = snapshot.scenery.looks[entrance.boss["kind"]].radius
            span = min(max(_CLOSE_UP, _CLOSE_UP_RADII * radius), SPANS[-1])
            return _close_up(float(entrance.boss["x"]), float(entrance.boss["y"]), span), _SCENE_RATE
        boss = min(bosses, key=lambda each: hypot(each["x"] - player[0], each["y"] - player[1]))
        self._last_boss = at = float(boss["x"]), float(boss["y"])
        extent = _BOSS_EXTENT * snapshot.scenery.looks[boss["kind"]].radius
        needed = max(
            (abs(at[axis] - player[axis]) + extent) * shape / (_PLAYER_ROOM[axis] + _BOSS_ROOM[axis])
            for axis, shape in enumerate((1, ASPECT))
        )
        hold = min(max((_LET_GO[1] - needed / SPANS[-1]) / (_LET_GO[1] - _LET_GO[0]), 0.0), 1.0)
        self._choose_span(needed)
        span = SPANS[self._step]
        shown = max(now.span if now else span, USUAL_SPAN)  # The player must fit while the zoom lags, too.
        usual, centre = _within(snapshot.scenery, Camera(*player, span)), []
        for axis, seen in enumerate((shown, shown / ASPECT)):
            with_boss = _near(usual[axis], at[axis], max(_BOSS_ROOM[axis] * seen - extent, 0.0))
            room = max(_PLAYER_ROOM[axis] * seen, abs(usual[axis] - player[axis]))
            centre.append(usual[axis] + (_near(with_boss, player[axis], room) - usual[axis]) * hold)
        return Camera(centre[0], centre[1], span), _BOSS_RATE

    def _choose_span(self, needed: float) -> None:
        while self._step < len(SPANS) - 1 and needed > SPANS[self._step]:
            self._step += 1
        while self._step and needed * _ZOOM_IN_SLACK < SPANS[self._step - 1]:
            self._step -= 1


def eased(now: Camera | None, wanted: Camera, seconds: float, rate: float = _RATE) -> Camera:
    """Moves the centre part of the way to `wanted`, and takes its span at once."""
    if now is None:
        return wanted
    pull = 1 - exp(-rate * seconds)
    return Camera(now.x + (wanted.x - now.x) * pull, now.y + (wanted.y - now.y) * pull, wanted.span)


def _near(value: float, to: float, most: float) -> float:
    return min(max(value, to - most), to + most)


def _close_up(x: float, y: float, span: float) -> Camera:
    return Camera(x, y + _BOSS_ABOVE_MIDDLE * span / ASPECT, span)


def _within(scenery: Scenery, camera: Camera) -> Camera:
    """Keeps the view near the arena. An arena that is smaller than the view is centred."""

    def clamp(at: float, seen: float, size: float) -> float:
        return _near(at, size / 2, max((size - seen) / 2 + _BEYOND_EDGE, 0.0))

    x, y, span = camera
    return Camera(clamp(x, span, scenery.width), clamp(y, span / ASPECT, scenery.height), span)


def _zoomed(span: float, wanted: float, seconds: float) -> float:
    """Eases towards the wanted span, and reaches it exactly."""
    gap = log(wanted / span)
    step = max(abs(gap) * (1 - exp(-_ZOOM_RATE * seconds)), _SLOWEST_ZOOM * seconds)
    return wanted if step >= abs(gap) else span * exp(step if gap > 0 else -step)
