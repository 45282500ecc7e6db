"""How the bots fight. A pilot sees only snapshots, and reacts a quarter of a second late."""

from functools import partial
from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from game.bots.enemy_flights import EnemyFlights
from game.bots.flanking import Flanking
from game.bots.hazards import Danger, Hazard
from game.bots.navigation import DIRECTIONS, Navigator, distance, toward
from game.bots.perception import Perception, SeenEnemy
from game.bots.tactics import FOR_A_RELIC, FOR_GOLD, FOR_NOTHING, Situation, Tactic, head_off
from game.bots.volleys import effective_range, standoff
from game.content.schema.ranges import FARTHEST, unchecked
from game.match.match import Match
from game.sim.core.columns import ABSENT, NOBODY
from game.sim.core.maths import TICK_RATE, ticks
from game.sim.core.packing import packer_of
from game.sim.core.pool import Floats
from game.sim.io.commands import Point
from game.sim.io.input import Input
from game.sim.io.snapshot import PLAYER, Snapshot

REACTION_TICKS = 15
_REACTION = REACTION_TICKS / TICK_RATE  # In seconds.
_STALE = 1.5 * _REACTION  # The mean age of what the bot has seen, while it acts on one decision.
_NEAR_FIGHT = 200.0  # A bot that must stand nearer than this dares to come closer to enemies' bodies.
_ONE_STEP = np.array((0.1, _REACTION))  # It then judges bodies only at these times, as it will stop short.
_LOOK_AHEAD = np.array((0.1, 0.22, 0.36, 0.5))  # Each direction is judged at these times from now.
_LATE = 0.45 * REACTION_TICKS / TICK_RATE  # The bot predicts where hazards have moved in only so much time.
_HUNTERS_FIRST = 330.0  # A hunter nearer than this is shot before a camp.
_HUNTERS_FIRST_IN_A_RETURN = 130.0  # The same while the camp is returning home, when time is short.
# The bot aims short of the widest curve, because the enemy nears while the bolt flies. It starts with the
# first share of that curve, and tries the next one after `_MISSES` decisions in a row that did no harm.
_OF_THE_WIDEST, _MISSES = (0.85, 0.6, 0.4, 0.2, 0.0), 12
_LONGEST_CURVE = 1.25  # A beam or a boomerang is curved round a shield only with this much reach to spare.
_FLAG_ENEMIES, _FLAG_TICKS = 40, 35 * TICK_RATE  # The bot carries a flag while more than this is left.
_NO_TIME_TO_WAIT = 12 * TICK_RATE  # With less of the wave left, the bot never holds its fire for a reward.
_FLAG_MARGIN = 110.0  # How far inside the flag's leash the bot stays.
_KITING = 230.0  # The distance that the bot keeps from the nearest hunter when no camp is left.
# After so many decisions with no kill, it tries the next of these shares of that distance. From nearer, a
# forked volley no longer passes on both sides of its target, and a dodger has less time.
_OF_THE_KITING, _WITHOUT_A_KILL = (1.0, 0.5, 0.25), 16
_LEAD = 0.6  # The bot leads by only this share of the flight time, because targets change course.
_ALLY_MARGIN, _ALLY_WEIGHT = 90.0, 1.5  # A team-mate is avoided like a hazard.
_DASH_FROM = 5.0  # The bot dashes when even its best direction is more dangerous than this.
_PLACE_AND_HEALTH = packer_of(PLAYER, ("x", "y", "hp"))


class _Flag(NamedTuple):
    home: Point
    room: float  # How far from the flag's home the bot may carry it.
    held: bool


class Pilot:
    """Fights from one seat: picks a goal and a target, and moves in the best of nine directions."""

    def __init__(
        self, match: Match, tactic: Tactic = head_off, seat: int | None = None, is_last_wave: bool = False
    ) -> None:
        """`seat` defaults to the match's own seat. A host that plays several seats names each one."""
        self.seat = match.seat if seat is None else seat
        self._seen, self._tactic, self._body = match.snapshot, tactic, match.content.rules.player
        self._navigator = Navigator(self._seen.scenery, self._body.radius)
        self._hazards = Danger(self._body.radius, self._body.speed)
        volley = self._seen.loadouts[self.seat].wand.volley
        self._bolt_speed = max([100.0, *(shot.speed for _, shot in volley)])
        self._turn_radius = max((shot.turn_radius or inf for _, shot in volley), default=inf)
        self._wand_range, self._perception = effective_range(volley), Perception(match.content)
        self._standoff, self._has_beam = standoff(volley), any(shot.beam for _, shot in volley)
        self._unguided = max((shot.speed * shot.homing_delay for _, shot in volley), default=0.0)
        self._curves_tried, self._misses, self._shielded_health = 0, 0, 0.0
        self._enemies_left, self._without_a_kill = 0, 0
        self._flights = EnemyFlights(match.content, self._navigator, self.seat, _REACTION)
        dash = match.content.abilities[self._body.dash]
        self._flanking = Flanking(dash.distance, ticks(dash.cooldown))
        shop = match.content.rules.shop
        self._wants_relic = shop.relic_choices > 0 and not shop.relic_for_any_camp
        self._patience = FOR_GOLD if match.content.rules.battle.interception_bonus else FOR_NOTHING
        if is_last_wave:  # An interception earns nothing there.
            self._wants_relic, self._patience = False, FOR_NOTHING

    def decide(self, now: Snapshot) -> Input:
        """Call this every `REACTION_TICKS`. The party is read from `now`, the rest from the call before."""
        seen, self._seen = self._seen, now
        party = {}
        for seat, (x, y, hp) in enumerate(_PLACE_AND_HEALTH.iter_unpack(now.players.tobytes())):
            if hp > 0:
                party[seat] = (x, y)
        if self.seat not in party:
            return Input()
        self._wants_relic &= not (seen.battle and seen.battle.interceptions)  # A wave earns one relic.
        me, flag = party[self.seat], self._flag_to_hold(seen)
        goal, target = self._plan(seen, me, next(iter(party.values())), fights_camps=flag is None)
        if flanking := self._flanking.decide(seen, me, target, _REACTION):
            return flanking
        if target and self._standoff.distance < inf:
            goal = self._within_reach(goal, target)
        if fallen := self._fallen_to_help(now, me, party):
            goal = fallen
        elif flag:
            out = min(distance(flag.home, goal), flag.room)
            goal = toward(flag.home, goal, out) if flag.held else flag.home
        danger = self._danger(seen, party)
        best = self._navigator.best_direction(me, goal, danger)
        aim = self._aim(me, target) if target else None
        dash = best > 0 and danger.item(best) > _DASH_FROM
        if aim and not abs(aim[0]) + abs(aim[1]) <= FARTHEST:  # Nothing else can be out of range.
            return Input(move=DIRECTIONS[best], aim=aim, cast=True, dash=dash)
        cast = aim is not None
        return unchecked(
            Input, {"move": DIRECTIONS[best], "aim": aim, "cast": cast, "dash": dash, "move_on": False}
        )

    def _danger(self, seen: Snapshot, party: dict[int, Point]) -> Floats:
        """Returns a cost for each of `DIRECTIONS`."""
        me, danger, costs = party[self.seat], self._hazards, np.zeros(len(DIRECTIONS))
        comes_near = self._standoff.distance < _NEAR_FIGHT
        room = self._standoff.distance - 2 * self._body.radius if comes_near else inf
        bodies, bolts, end = danger.look(seen, self._perception, me, room)
        first, attacks = bodies if comes_near else 0, None
        if self._flights.are_in(seen) and (bolts > bodies or self._flights.has_beams):
            discs, attacks = self._flights.foresee(seen, me)
            danger.add_seen(costs, first, bodies, _LATE, _LOOK_AHEAD)
            danger.add(costs, discs, _LATE, _LOOK_AHEAD)
            first = bolts
        danger.add_seen(costs, first, end, _LATE, _LOOK_AHEAD)
        if self.seat:
            # Players keep apart, so that one volley does not hit them all. Only the later seat gives way.
            allies = [
                Hazard(*at, 0, 0, 0, _ALLY_MARGIN, _ALLY_WEIGHT) for n, at in party.items() if n < self.seat
            ]
            danger.add(costs, allies, _LATE, _LOOK_AHEAD)
        if comes_near:
            danger.add_seen(near := np.zeros(len(DIRECTIONS)), 0, bodies, _REACTION, _ONE_STEP)
            costs += near
        if attacks:
            costs += attacks
        return costs

    def _within_reach(self, goal: Point, target: SeenEnemy) -> Point:
        """Moves the goal to where the wand's ring, beam or boomerang touches the target."""
        at, (limit, is_ring) = target.after(_STALE), self._standoff
        if goal == target.at or (distance(at, goal) <= limit and not is_ring):
            return goal  # It is on its way to a target behind a wall, or it will be near enough.
        return self._navigator.clear_spot(at, toward(at, goal, limit))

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
        if not (battle and len(seen.flags)):
            return None
        if battle.enemies_left <= _FLAG_ENEMIES or battle.ticks_left <= _FLAG_TICKS:
            return None
        for flag in seen.flags:
            if flag["carrier"] in (NOBODY, self.seat):
                home = (flag["home_x"].item(), flag["home_y"].item())
                room = max(flag["leash"].item() - _FLAG_MARGIN, 0.0)
                return _Flag(home, room, held=flag["carrier"] == self.seat)
        return None

    def _plan(
        self, seen: Snapshot, me: Point, leader: Point, fights_camps: bool
    ) -> tuple[Point, SeenEnemy | None]:
        """Returns where to go and what to shoot. A whole party attacks the camp nearest to its leader."""
        navigator, perception, in_view = self._navigator, self._perception, None
        camp, hunters = perception.look(seen, me, leader, fights_camps)
        for row in hunters:
            if navigator.sees(me, (enemy := perception.enemy(seen, row)).at):
                in_view = enemy
                break
        if camp:
            patience = FOR_A_RELIC if self._wants_relic else self._patience
            if seen.battle and seen.battle.ticks_left < _NO_TIME_TO_WAIT:
                patience = FOR_NOTHING
            stance = self._tactic(Situation(me, camp, navigator, self._wand_range, patience))
            pressing = _HUNTERS_FIRST_IN_A_RETURN if camp.returning else _HUNTERS_FIRST
            if in_view and (distance(me, in_view.at) <= pressing or not navigator.sees(me, camp.at)):
                return stance.goal, in_view
            return stance.goal, camp if stance.fire else in_view
        if in_view:
            return toward(in_view.at, me, self._kiting(seen)), in_view
        hunter = perception.enemy(seen, hunters[0]) if hunters else None
        return (hunter.at if hunter else navigator.centre), hunter

    def _kiting(self, seen: Snapshot) -> float:
        """Returns the distance to keep from a hunter. Call it once in a decision."""
        left = seen.battle.enemies_left if seen.battle else len(seen.enemies)
        self._without_a_kill = self._without_a_kill + 1 if left == self._enemies_left else 0
        self._enemies_left = left
        return _KITING * _OF_THE_KITING[self._without_a_kill // _WITHOUT_A_KILL % len(_OF_THE_KITING)]

    def _share_of_curve(self, me: Point, target: SeenEnemy) -> float:
        """Some bolts, such as those that gain speed, turn wider than the bot expects and would never hit."""
        is_missed = target.health == self._shielded_health and self._navigator.sees(me, target.at)
        self._misses, self._shielded_health = self._misses + 1 if is_missed else 0, target.health
        if self._misses == _MISSES:
            self._curves_tried, self._misses = self._curves_tried + 1, 0
        return _OF_THE_WIDEST[self._curves_tried % len(_OF_THE_WIDEST)]

    def _aim(self, me: Point, target: SeenEnemy) -> Point:
        gap = distance(me, target.at)
        can_curve = self._turn_radius < inf and _LONGEST_CURVE * gap < self._standoff.distance
        if target.kind.shielded and not target.returning and can_curve:
            # Aim as far aside as the bolt can turn back from, so that it gets round the shield.
            guided = max(gap - self._unguided, 0.0)
            sin = min(self._share_of_curve(me, target) * guided / (2 * max(self._turn_radius, 1.0)), 1.0)
            dx, dy, cos = target.at[0] - me[0], target.at[1] - me[1], sqrt(1 - sin * sin)
            return me[0] + dx * cos - dy * sin, me[1] + dx * sin + dy * cos
        # A beam needs no lead, so the bot aims at where the target has got to since it was seen.
        return target.after(_STALE if self._has_beam else _LEAD * gap / self._bolt_speed)
