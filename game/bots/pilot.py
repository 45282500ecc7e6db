"""How the bots fight. A pilot sees only snapshots, and reacts a quarter of a second late."""

from functools import partial
from math import inf, sqrt
from typing import NamedTuple

from game.bots.appraisal import effective_range
from game.bots.danger import dangers
from game.bots.ground import WAYS, Ground, distance, toward
from game.bots.sight import Eyes, Foe, Hazard, hazards_in
from game.bots.tactics import Standoff, Tactic, head_off
from game.match.match import Match
from game.sim.core.columns import ABSENT, NOBODY
from game.sim.core.maths import TICK_RATE
from game.sim.io.commands import Point
from game.sim.io.input import Input
from game.sim.io.snapshot import Snapshot

REACTION_TICKS = 15
_FORESIGHT = 0.45  # How much of its own lateness it allows for.
_HUNTERS_FIRST = 330.0  # Nearer than this, a hunter is shot before a camp.
_HUNTERS_AT_HAND = 130.0  # The same, while the camp is returning and there is no time to lose.
_SHIELDS_LAST = 120.0  # A shielded hunter is shot as if it were so much farther off.
_OF_THE_WIDEST = 0.85  # A shield is walking nearer while the bolt flies.
_THICK, _FOR_CAMPS = 40, 35 * TICK_RATE  # It holds a flag while so many enemies and ticks are left.
_OFF_THE_LINE = 110.0
_LOOKED_AT = 4  # Of the nearest hunters, for one that no wall hides.
_KITING = 230.0  # How far it keeps from the nearest hunter, when no camp is left.
_LEAD = 0.6  # The share of a bolt's flight by which it aims ahead: a target seldom holds its course.
_APART, _GIVING_WAY = 90.0, 1.5  # The margin and the weight of a team-mate as a hazard.
_RESTING = 0.15  # What any way costs over standing still.
_DASH_FROM = 5.0  # The danger of its best way, past which it dashes.


class _Flag(NamedTuple):
    """One that the bot means to carry."""

    home: Point
    room: float  # How far from home it dares to go.
    held: bool


class Pilot:
    """Fights from one seat: picks a place and a prey, and takes the least dangerous of nine ways there."""

    def __init__(self, match: Match, tactic: Tactic = head_off, seat: int | None = None) -> None:
        """`seat` is the match's own, unless the host plays another too."""
        self.seat = match.seat if seat is None else seat
        self._seen, self._tactic, self._body = match.snapshot, tactic, match.content.rules.player
        self._ground = Ground(self._seen.scenery, self._body.radius)
        volley = self._seen.loadouts[self.seat].wand.volley
        self._bolt_speed = max([100.0, *(shot.speed for _, shot in volley)])
        self._turn_radius = max((shot.turn_radius or inf for _, shot in volley), default=inf)
        self._wand_range, self._eyes = effective_range(volley), Eyes(match.content)
        self._wants_relic = match.content.rules.shop.relic_choices > 0

    def decide(self, now: Snapshot) -> Input:
        """Ask every `REACTION_TICKS`. It knows where the party stands, but acts on its last look."""
        seen, self._seen = self._seen, now
        places = zip(*(now.players[name].tolist() for name in ("x", "y", "hp")), strict=True)
        party = {seat: (x, y) for seat, (x, y, hp) in enumerate(places) if hp > 0}
        if self.seat not in party:
            return Input()
        self._wants_relic &= not (seen.battle and seen.battle.interceptions)  # A wave earns only one.
        me, foes = party[self.seat], self._eyes.foes(seen, party[self.seat])
        flag = self._flag_to_hold(seen)
        goal, prey = self._plan(me, next(iter(party.values())), foes, minds_camps=flag is None)
        if fallen := self._fallen_to_help(now, me, party):
            goal = fallen
        elif flag:
            goal = (
                toward(flag.home, goal, min(distance(flag.home, goal), flag.room)) if flag.held else flag.home
            )
        late = _FORESIGHT * REACTION_TICKS / TICK_RATE
        hazards = list(hazards_in(seen, foes, me))
        # So that one volley does not hit them all. Only the later seat gives way, or both would step alike.
        hazards += (
            Hazard(*at, 0, 0, 0, _APART, _GIVING_WAY) for seat, at in party.items() if seat < self.seat
        )
        danger = dangers(hazards, me, self._body.radius, self._body.speed, late)
        best = self._best_way(me, goal, danger)
        aim = self._aim(me, prey) if prey else None
        return Input(
            move=WAYS[best], aim=aim, cast=aim is not None, dash=best > 0 and danger[best] > _DASH_FROM
        )

    def _fallen_to_help(self, now: Snapshot, me: Point, party: dict[int, Point]) -> Point | None:
        """One to whom it is the nearest of those who stand."""
        if len(party) < len(now.players) and now.scenery.revive_reach:
            for x, y, hp, tags in now.players[["x", "y", "hp", "tags"]].tolist():
                if hp <= 0 and not tags & ABSENT and min(party.values(), key=partial(distance, (x, y))) == me:
                    return x, y
        return None

    def _flag_to_hold(self, seen: Snapshot) -> _Flag | None:
        """It fights the thick of a wave under a flag, and leaves the camps until after."""
        battle = seen.battle
        if not (
            len(seen.flags) and battle and battle.enemies_left > _THICK and battle.ticks_left > _FOR_CAMPS
        ):
            return None
        for flag in seen.flags:
            if flag["carrier"] in (NOBODY, self.seat):
                home = (flag["home_x"].item(), flag["home_y"].item())
                return _Flag(
                    home, max(flag["leash"].item() - _OFF_THE_LINE, 0.0), flag["carrier"] == self.seat
                )
        return None

    def _plan(self, me: Point, leader: Point, foes: list[Foe], minds_camps: bool) -> tuple[Point, Foe | None]:
        """Where to go and what to shoot. A party takes on one camp together: the nearest to its leader."""
        ground = self._ground
        camps = (foe for foe in foes if foe.leash and minds_camps)
        camp = min(camps, key=lambda foe: (not foe.returning, distance(leader, foe.at)), default=None)
        hunters = sorted(
            (foe for foe in foes if not foe.leash and not (foe.in_a_camp and camp)),
            key=lambda foe: distance(me, foe.at) + _SHIELDS_LAST * foe.kind.shielded,
        )
        in_view = next((foe for foe in hunters[:_LOOKED_AT] if ground.sees(me, foe.at)), None)
        hunter = in_view or next(iter(hunters), None)
        if camp:
            goal, fire = self._tactic(Standoff(me, camp, ground, self._wand_range, self._wants_relic))
            pressing = _HUNTERS_AT_HAND if camp.returning else _HUNTERS_FIRST
            if in_view and (distance(me, in_view.at) <= pressing or not ground.sees(me, camp.at)):
                return goal, in_view
            return goal, camp if fire else in_view
        if in_view:
            return toward(in_view.at, me, _KITING), in_view
        return (hunter.at if hunter else ground.centre), hunter

    def _aim(self, me: Point, prey: Foe) -> Point:
        gap = distance(me, prey.at)
        if prey.kind.shielded and not prey.returning and self._turn_radius < inf:
            # As wide as the bolt can still turn back from, so that it comes in from the side.
            sin = min(_OF_THE_WIDEST * gap / (2 * max(self._turn_radius, 1.0)), 1.0)
            dx, dy, cos = prey.at[0] - me[0], prey.at[1] - me[1], sqrt(1 - sin * sin)
            return me[0] + dx * cos - dy * sin, me[1] + dx * sin + dy * cos
        ahead = _LEAD * gap / self._bolt_speed
        return prey.at[0] + prey.velocity[0] * ahead, prey.at[1] + prey.velocity[1] * ahead

    def _best_way(self, me: Point, goal: Point, danger: list[float]) -> int:
        to_x, to_y = self._ground.heading(me, goal)
        costs = [
            risk + obstacle - (dx * to_x + dy * to_y)
            for (dx, dy), risk, obstacle in zip(WAYS, danger, self._ground.obstacles(me), strict=True)
        ]
        costs[0] -= _RESTING
        return costs.index(min(costs))
