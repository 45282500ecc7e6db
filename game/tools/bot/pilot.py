"""How the bots fight. A pilot sees only snapshots, and reacts a quarter of a second late."""

from game.match.match import Match
from game.sim.commands import Point
from game.sim.core.maths import TICK_RATE
from game.sim.input import Input
from game.sim.snapshot import Snapshot
from game.tools.bot.appraisal import effective_range
from game.tools.bot.danger import dangers
from game.tools.bot.ground import WAYS, Ground, distance, toward
from game.tools.bot.sight import Eyes, Foe, Hazard, hazards_in
from game.tools.bot.tactics import Standoff, Tactic, head_off

REACTION_TICKS = 15
_FORESIGHT = 0.45  # How much of its own lateness it allows for.
_HUNTERS_FIRST = 330.0  # Nearer than this, a hunter is shot before a camp.
_LOOKED_AT = 4  # Of the nearest hunters, for one that no wall hides.
_KITING = 230.0  # How far it keeps from the nearest hunter, when no camp is left.
_LEAD = 0.6  # The share of a bolt's flight by which it aims ahead: a target seldom holds its course.
_APART, _GIVING_WAY = 90.0, 1.5  # The margin and the weight of a team-mate as a hazard.
_RESTING = 0.15  # What any way costs over standing still.
_DASH_FROM = 5.0  # The danger of its best way, past which it dashes.


class Pilot:
    """Fights from one seat: picks a place and a prey, and takes the least dangerous of nine ways there."""

    def __init__(self, match: Match, tactic: Tactic = head_off, seat: int | None = None) -> None:
        """`seat` is the match's own, unless the host plays another too."""
        self.seat = match.seat if seat is None else seat
        self._seen, self._tactic, self._body = match.snapshot, tactic, match.content.rules.player
        self._ground = Ground(self._seen.stage, self._body.radius)
        volley = self._seen.loadouts[self.seat].wand.volley
        self._bolt_speed = max([100.0, *(shot.speed for _, shot in volley)])
        self._wand_range, self._eyes = effective_range(volley), Eyes(match.content)

    def decide(self, now: Snapshot) -> Input:
        """Ask every `REACTION_TICKS`. It knows where the party stands, but acts on its last look."""
        seen, self._seen = self._seen, now
        places = zip(*(now.players[name].tolist() for name in ("x", "y", "hp")), strict=True)
        party = {seat: (x, y) for seat, (x, y, hp) in enumerate(places) if hp > 0}
        if self.seat not in party:
            return Input()
        me, foes = party[self.seat], self._eyes.foes(seen)
        goal, prey = self._plan(me, next(iter(party.values())), foes)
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

    def _plan(self, me: Point, leader: Point, foes: list[Foe]) -> tuple[Point, Foe | None]:
        """Where to go and what to shoot. A party takes on one camp together: the nearest to its leader."""
        ground = self._ground
        camp = min((foe for foe in foes if foe.leash), key=lambda foe: distance(leader, foe.at), default=None)
        hunters = sorted((foe for foe in foes if not foe.leash), key=lambda foe: distance(me, foe.at))
        in_view = next((foe for foe in hunters[:_LOOKED_AT] if ground.sees(me, foe.at)), None)
        hunter = in_view or next(iter(hunters), None)
        if camp:
            goal, fire = self._tactic(Standoff(me, camp, ground, self._wand_range))
            if in_view and (distance(me, in_view.at) <= _HUNTERS_FIRST or not ground.sees(me, camp.at)):
                return goal, in_view
            return goal, camp if fire else in_view
        if in_view:
            return toward(in_view.at, me, _KITING), in_view
        return (hunter.at if hunter else ground.centre), hunter

    def _aim(self, me: Point, prey: Foe) -> Point:
        ahead = _LEAD * distance(me, prey.at) / self._bolt_speed
        return prey.at[0] + prey.velocity[0] * ahead, prey.at[1] + prey.velocity[1] * ahead

    def _best_way(self, me: Point, goal: Point, danger: list[float]) -> int:
        to_x, to_y = self._ground.heading(me, goal)
        costs = [
            risk + obstacle - (dx * to_x + dy * to_y)
            for (dx, dy), risk, obstacle in zip(WAYS, danger, self._ground.obstacles(me), strict=True)
        ]
        costs[0] -= _RESTING
        return costs.index(min(costs))
