"""How the bots fight. A pilot sees only snapshots, and reacts a quarter of a second late."""

from functools import partial
from math import inf, sqrt
from typing import NamedTuple

from game.bots.appraisal import effective_range
from game.bots.navigation import DIRECTIONS, Navigator, distance, toward
from game.bots.perception import Hazard, Perception, SeenEnemy, danger_costs, hazards_in
from game.bots.tactics import Situation, Tactic, head_off
from game.match.match import Match
from game.sim.core.columns import ABSENT, NOBODY
from game.sim.core.maths import TICK_RATE
from game.sim.io.commands import Point
from game.sim.io.input import Input
from game.sim.io.snapshot import Snapshot

REACTION_TICKS = 15
_FORESIGHT = 0.45  # The share of its reaction time by which the bot predicts where hazards have moved.
_HUNTERS_FIRST = 330.0  # A hunter nearer than this is shot before a camp.
_HUNTERS_FIRST_IN_A_RETURN = 130.0  # The same while the camp is returning home, when time is short.
_SHIELDS_LAST = 120.0  # In choosing a target, a shielded hunter counts as this much farther away.
_OF_THE_WIDEST = 0.85  # The bot aims short of the widest curve, because the enemy nears while the bolt flies.
_FLAG_ENEMIES, _FLAG_TICKS = 40, 35 * TICK_RATE  # The bot carries a flag while more than this is left.
_FLAG_MARGIN = 110.0  # How far inside the flag's leash the bot stays.
_SIGHT_CHECKS = 4  # How many of the nearest hunters are checked for a line of sight.
_KITING = 230.0  # The distance that the bot keeps from the nearest hunter when no camp is left.
_LEAD = 0.6  # The bot leads by only this share of the flight time, because targets change course.
_ALLY_MARGIN, _ALLY_WEIGHT = 90.0, 1.5  # A team-mate is avoided like a hazard.
_MOVING_COST = 0.15  # What any direction costs more than standing still.
_DASH_FROM = 5.0  # The bot dashes when even its best direction is more dangerous than this.


class _Flag(NamedTuple):
    home: Point
    room: float  # How far from the flag's home the bot may carry it.
    held: bool


class Pilot:
    """Fights from one seat: picks a goal and a target, and moves in the best of nine directions."""

    def __init__(self, match: Match, tactic: Tactic = head_off, seat: int | None = None) -> None:
        """`seat` defaults to the match's own seat. A host that plays several seats names each one."""
        self.seat = match.seat if seat is None else seat
        self._seen, self._tactic, self._body = match.snapshot, tactic, match.content.rules.player
        self._navigator = Navigator(self._seen.scenery, self._body.radius)
        volley = self._seen.loadouts[self.seat].wand.volley
        self._bolt_speed = max([100.0, *(shot.speed for _, shot in volley)])
        self._turn_radius = max((shot.turn_radius or inf for _, shot in volley), default=inf)
        self._wand_range, self._perception = effective_range(volley), Perception(match.content)
        self._wants_relic = match.content.rules.shop.relic_choices > 0

    def decide(self, now: Snapshot) -> Input:
        """Call this every `REACTION_TICKS`. The party is read from `now`, the rest from the call before."""
        seen, self._seen = self._seen, now
        places = zip(*(now.players[name].tolist() for name in ("x", "y", "hp")), strict=True)
        party = {seat: (x, y) for seat, (x, y, hp) in enumerate(places) if hp > 0}
        if self.seat not in party:
            return Input()
        self._wants_relic &= not (seen.battle and seen.battle.interceptions)  # A wave earns one relic.
        me, enemies = party[self.seat], self._perception.enemies(seen, party[self.seat])
        flag = self._flag_to_hold(seen)
        goal, target = self._plan(me, next(iter(party.values())), enemies, fights_camps=flag is None)
        if fallen := self._fallen_to_help(now, me, party):
            goal = fallen
        elif flag:
            out = min(distance(flag.home, goal), flag.room)
            goal = toward(flag.home, goal, out) if flag.held else flag.home
        late = _FORESIGHT * REACTION_TICKS / TICK_RATE
        hazards = list(hazards_in(seen, enemies, me))
        # Players keep apart, so that one volley does not hit them all. Only the later seat gives way.
        allies = (at for seat, at in party.items() if seat < self.seat)
        hazards += (Hazard(*at, 0, 0, 0, _ALLY_MARGIN, _ALLY_WEIGHT) for at in allies)
        danger = danger_costs(hazards, me, self._body.radius, self._body.speed, late)
        best = self._best_direction(me, goal, danger)
        aim = self._aim(me, target) if target else None
        dash = best > 0 and danger[best] > _DASH_FROM
        return Input(move=DIRECTIONS[best], aim=aim, cast=aim is not None, dash=dash)

    def _fallen_to_help(self, now: Snapshot, me: Point, party: dict[int, Point]) -> Point | None:
        """Returns the position of a fallen player, if this bot is the nearest living player to them."""
        if len(party) < len(now.players) and now.scenery.revive_reach:
            for x, y, hp, tags in now.players[["x", "y", "hp", "tags"]].tolist():
                if hp <= 0 and not tags & ABSENT and min(party.values(), key=partial(distance, (x, y))) == me:
                    return x, y
        return None

    def _flag_to_hold(self, seen: Snapshot) -> _Flag | None:
        """Returns a flag to carry while the wave is crowded. The bot leaves the camps until later."""
        battle = seen.battle
        if not battle or battle.enemies_left <= _FLAG_ENEMIES or battle.ticks_left <= _FLAG_TICKS:
            return None
        for flag in seen.flags:
            if flag["carrier"] in (NOBODY, self.seat):
                home = (flag["home_x"].item(), flag["home_y"].item())
                room = max(flag["leash"].item() - _FLAG_MARGIN, 0.0)
                return _Flag(home, room, held=flag["carrier"] == self.seat)
        return None

    def _plan(
        self, me: Point, leader: Point, enemies: list[SeenEnemy], fights_camps: bool
    ) -> tuple[Point, SeenEnemy | None]:
        """Returns where to go and what to shoot. A whole party attacks the camp nearest to its leader."""
        navigator = self._navigator
        camps = (enemy for enemy in enemies if enemy.leash and fights_camps)
        camp = min(camps, key=lambda enemy: (not enemy.returning, distance(leader, enemy.at)), default=None)
        hunters = sorted(
            (enemy for enemy in enemies if not enemy.leash and not (enemy.in_a_camp and camp)),
            key=lambda enemy: distance(me, enemy.at) + _SHIELDS_LAST * enemy.kind.shielded,
        )
        in_view = next((enemy for enemy in hunters[:_SIGHT_CHECKS] if navigator.sees(me, enemy.at)), None)
        hunter = in_view or next(iter(hunters), None)
        if camp:
            goal, fire = self._tactic(Situation(me, camp, navigator, self._wand_range, self._wants_relic))
            pressing = _HUNTERS_FIRST_IN_A_RETURN if camp.returning else _HUNTERS_FIRST
            if in_view and (distance(me, in_view.at) <= pressing or not navigator.sees(me, camp.at)):
                return goal, in_view
            return goal, camp if fire else in_view
        if in_view:
            return toward(in_view.at, me, _KITING), in_view
        return (hunter.at if hunter else navigator.centre), hunter

    def _aim(self, me: Point, target: SeenEnemy) -> Point:
        gap = distance(me, target.at)
        if target.kind.shielded and not target.returning and self._turn_radius < inf:
            # Aim as far aside as the bolt can turn back from, so that it gets round the shield.
            sin = min(_OF_THE_WIDEST * gap / (2 * max(self._turn_radius, 1.0)), 1.0)
            dx, dy, cos = target.at[0] - me[0], target.at[1] - me[1], sqrt(1 - sin * sin)
            return me[0] + dx * cos - dy * sin, me[1] + dx * sin + dy * cos
        ahead = _LEAD * gap / self._bolt_speed
        return target.at[0] + target.velocity[0] * ahead, target.at[1] + target.velocity[1] * ahead

    def _best_direction(self, me: Point, goal: Point, danger: list[float]) -> int:
        to_x, to_y = self._navigator.heading(me, goal)
        costs = [
            risk + obstacle - (dx * to_x + dy * to_y)
            for (dx, dy), risk, obstacle in zip(
                DIRECTIONS, danger, self._navigator.obstacles(me), strict=True
            )
        ]
        costs[0] -= _MOVING_COST
        return costs.index(min(costs))
