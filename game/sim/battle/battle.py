"""One wave's battle: PREPARE → RUNNING → SETTLEMENT → FINISHED, and no other move."""

from dataclasses import asdict, dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from game.content.schema.campaign import Wave
from game.sim.actors import effects
from game.sim.commands import Point, Spawn
from game.sim.core import events
from game.sim.core.maths import cos_sin_degrees, ticks
from game.sim.core.timers import Handle
from game.sim.space.terrain import stand_clear

if TYPE_CHECKING:
    from game.sim.world import World

_GROUP_RADIUS = 70.0
_OVERTIME_GROUP = 4


class Phase(IntEnum):
    PREPARE = 0  # Also a world that fights no wave, such as the sandbox.
    RUNNING = 1
    SETTLEMENT = 2
    FINISHED = 3


@dataclass
class Score:
    won: bool = False
    purse: int = 0  # Earned so far, and paid at settlement.
    paid: int = 0
    kills: int = 0
    interceptions: int = 0
    camps_looted: int = 0


@dataclass
class Plan:
    """What is still to come. It is copied from the wave, which may be edited meanwhile."""

    groups: list[tuple[int, str, int]]  # Tick from the start, kind, count.
    required_camps: list[int]
    vigour: float
    power: float
    pace: float
    reward: int
    deadline: int
    began: int
    group_timer: Handle = (0, 0)
    warnings: list[tuple[int, str, float, float, float]] = field(
        default_factory=list
    )  # Due, kind, x, y, vigour.
    overtime: int = 0


def camp_guard(wave: Wave, kind: str, at: Point, home: Point, camp: int) -> Spawn:
    return Spawn(kind, at, None, home, (0, 0), wave.camp_health, wave.camp_healing, wave.power, camp=camp)


class Battle:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.phase = Phase.PREPARE
        self.score = Score()
        self.plan: Plan | None = None

    @property
    def is_over(self) -> bool:
        return self.phase >= Phase.SETTLEMENT

    def begin(self, wave_id: str) -> None:
        world = self._world
        if self.plan or (wave := world.content.waves.get(wave_id)) is None:
            return
        began = world.tick + max(ticks(world.content.rules.battle.prepare), 1)
        groups = sorted((ticks(group.time), group.kind, group.count) for group in wave.hunters)
        required = [number for number, camp in enumerate(wave.camps) if camp.required]
        deadline = began + ticks(wave.time_limit)
        self.plan = Plan(
            groups,
            required,
            float(wave.hunter_health),
            float(wave.power),
            float(wave.hunter_pace),
            wave.reward,
            deadline,
            began,
        )
        sites = list(world.content.arenas[wave.arena].camps)
        for number, camp in enumerate(wave.camps):
            home = sites.pop(world.random.below(len(sites))) if sites else self._far_place()
            for index in range(camp.count):
                cos, sin = cos_sin_degrees(360 * index / camp.count)
                off = world.content.enemies[camp.kind].radius if camp.count > 1 else 0.0
                at = (home[0] + cos * off, home[1] + sin * off)
                order = camp_guard(wave, camp.kind, at, home, number)
                world.enemies.spawn(order, began)
        world.timers.add(began, "battle", "start")

    def on_timer(self, step: str) -> None:
        if step == "finish":
            self._advance(Phase.FINISHED)
        elif self.plan and not self.is_over:
            steps = {"start": self._start, "group": self._group, "arrive": self._arrive, "late": self._late}
            steps[step](self.plan)

    def note_kill(self, slot: int, intercepted: bool) -> None:
        if self.is_over:
            return
        enemies, score = self._world.enemies, self.score
        bonus = self._world.content.rules.battle.interception_bonus if intercepted else 0
        score.kills += 1
        score.interceptions += intercepted
        score.purse += round(enemies.kind(slot).gold * (1 + bonus))
        columns, count = enemies.pool.columns, enemies.pool.count
        if (camp := columns.camp.item(slot)) >= 0:
            columns.camp[slot] = -1  # So that of two who die together, only the second opens the chest.
            if not (columns.camp[:count] == camp).any():
                score.camps_looted += 1
                self._world.log.emit(events.LOOT, columns.home_x[slot], columns.home_y[slot])

    def settle(self) -> None:
        """The end of a tick."""
        world, plan = self._world, self.plan
        if plan is None or self.phase != Phase.RUNNING:
            return
        alive = any(world.players.living(player) is not None for player in world.players.ids)
        if alive and (world.enemies.pool.count or plan.warnings):
            return
        if alive and plan.groups:  # Nothing to fight: do not keep the player waiting.
            world.timers.cancel(plan.group_timer)
            self._group(plan)
            return
        self._advance(Phase.SETTLEMENT)
        plan.warnings.clear()
        self.score.won = alive
        self.score.paid = self.score.purse + (plan.reward if alive else 0)
        world.timers.add(world.tick + max(ticks(world.content.rules.battle.settle), 1), "battle", "finish")

    def state(self) -> dict[str, Any]:
        return {"phase": int(self.phase), "score": asdict(self.score), "plan": self.plan and vars(self.plan)}

    def restore(self, state: dict[str, Any]) -> None:
        self.phase, self.score = Phase(state["phase"]), Score(**state["score"])
        self.plan = state["plan"] and Plan(**state["plan"])

    def _advance(self, phase: Phase) -> None:
        assert phase == self.phase + 1
        self.phase = phase
        self._world.log.emit(events.BATTLE, 0.0, 0.0, detail=phase)

    def _start(self, plan: Plan) -> None:
        world = self._world
        self._advance(Phase.RUNNING)
        for player in world.players.ids:
            for effect in world.content.rules.battle.start_effects:
                effects.apply(world, world.players, player, effect)
        if plan.groups:
            plan.group_timer = world.timers.add(world.tick + plan.groups[0][0], "battle", "group")
        world.timers.add(plan.deadline, "battle", "late")

    def _group(self, plan: Plan) -> None:
        due, kind, count = plan.groups.pop(0)
        self._warn(plan, kind, count, plan.vigour)
        if plan.groups:
            plan.group_timer = self._world.timers.add(
                self._world.tick + plan.groups[0][0] - due, "battle", "group"
            )

    def _warn(self, plan: Plan, kind: str, count: int, vigour: float) -> None:
        world = self._world
        due = world.tick + max(ticks(world.content.rules.battle.spawn_warning), 1)
        for index in range(count):
            if index % 6 == 0:  # A large group comes from several sides.
                x, y = self._far_place()
            dx, dy = (world.random.between(-_GROUP_RADIUS, _GROUP_RADIUS) for _ in "xy")
            at_x, at_y = stand_clear(world.terrain, x + dx, y + dy, 20.0)
            plan.warnings.append((due, kind, float(at_x), float(at_y), vigour))
        world.timers.add(due, "battle", "arrive")

    def _arrive(self, plan: Plan) -> None:
        world = self._world
        for due, kind, x, y, vigour in plan.warnings:
            if due <= world.tick:
                world.enemies.spawn(
                    Spawn(kind, (x, y), vigour=vigour, power=plan.power, pace=plan.pace), world.tick
                )
        plan.warnings = [warning for warning in plan.warnings if warning[0] > world.tick]

    def _late(self, plan: Plan) -> None:
        """Time is up. Camps leave with their loot, and overtime forces the rest to an end."""
        world, rules = self._world, self._world.content.rules.battle
        camps = world.enemies.pool.columns.camp[: world.enemies.pool.count].tolist()
        for slot, camp in enumerate(camps):
            if camp >= 0 and camp not in plan.required_camps:
                world.enemies.withdraw(slot)
        if plan.overtime:
            self._warn(plan, rules.overtime_enemy, _OVERTIME_GROUP, plan.vigour * plan.overtime)
            # What cannot be reached or outrun is ended by the forge itself.
            for player in world.players.ids:
                share = rules.overtime_burn * plan.overtime
                world.players.drain(player, share * world.players.bodies.max_hp.item(player))
        plan.overtime += 1
        world.timers.add(world.tick + ticks(rules.overtime_interval), "battle", "late")

    def _far_place(self) -> tuple[float, float]:
        """Somewhere in view of a player, but not on top of any."""
        world, terrain = self._world, self._world.terrain
        least = world.content.rules.battle.spawn_distance
        players = [world.players.position(player) for player in world.players.ids]
        around = (
            players[world.random.below(len(players))] if players else (terrain.width / 2, terrain.height / 2)
        )
        for _ in range(24):
            (dx, dy), distance = world.random.direction(), world.random.between(least, 1.4 * least)
            x, y = stand_clear(terrain, around[0] + dx * distance, around[1] + dy * distance, _GROUP_RADIUS)
            if all((x - px) * (x - px) + (y - py) * (y - py) >= least * least for px, py in players):
                break
        return float(x), float(y)
