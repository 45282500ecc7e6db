"""The players: their bodies, wands and mana."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from game.content.catalog import Content
from game.kernel import tick_kernel
from game.sim.actors.roster import PLAYER, Roster
from game.sim.bullets.flight import PlayerBodies
from game.sim.commands import AddPlayer
from game.sim.core import events
from game.sim.core.columns import INVULNERABLE, STUNNED, Players
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Pool
from game.sim.space.terrain import Terrain, slide, take_push
from game.spells.evaluator import Wand, usable_part


@tick_kernel
def _move(players: Players, count: int, terrain: Terrain, tick: int) -> None:
    for i in range(count):
        if players.hp[i] > 0:
            held = players.tags[i] & STUNNED != 0 or tick < players.rooted_until[i]
            step = 0.0 if held else players.speed[i] / TICK_RATE
            dx, dy = take_push(players, i, tick)
            dx, dy = dx + players.move_x[i] * step, dy + players.move_y[i] * step
            players.x[i], players.y[i] = slide(terrain, players.x[i], players.y[i], dx, dy, players.radius[i])


@dataclass
class Caster:
    wand: Wand
    mana: float
    extra_mana: float
    extra_regen: float
    invulnerable: bool
    infinite_mana: bool
    aim: Sequence[float] = (1.0, 0.0)


class PlayerManager(Roster):
    pool: Pool[Players]

    def __init__(self, content: Content, log: events.EventLog) -> None:
        super().__init__(PLAYER, Pool(Players))
        self._content = content
        self._log = log
        self.casters: list[Caster] = []
        self._share_marks()

    def add(self, order: AddPlayer) -> None:
        rules = self._content.rules.player
        x, y = order.at
        slot = self.pool.add_one(
            x=x, y=y, radius=rules.radius, hp=rules.hp, max_hp=rules.hp, speed=rules.speed, damage_taken=1
        )
        self.ids.append(slot)
        wand = usable_part(
            self._content.rules.wand.cards if order.wand is None else order.wand, self._content
        )
        extras = (float(order.extra_mana), float(order.extra_regen))
        self.casters.append(
            Caster(wand, rules.mana + extras[0], *extras, order.invulnerable, order.infinite_mana)
        )
        self._share_marks()

    def max_mana(self, slot: int) -> float:
        return self._content.rules.player.mana + self.casters[slot].extra_mana

    def regain_mana(self) -> None:
        rules = self._content.rules.player
        for caster in self.casters:
            regained = (rules.mana_regen + caster.extra_regen) / TICK_RATE
            caster.mana = min(caster.mana + regained, rules.mana + caster.extra_mana)

    def pay(self, slot: int, cost: float) -> bool:
        caster = self.casters[slot]
        if caster.infinite_mana:
            return True
        if caster.mana < cost - 1e-9:
            self._log.emit(events.NO_MANA, *self.position(slot), player=slot, amount=cost)
            return False
        caster.mana = max(caster.mana - cost, 0.0)
        return True

    def move(self, terrain: Terrain, tick: int) -> None:
        if self.ids:
            _move(self.pool.columns, self.pool.count, terrain, tick)

    def base_speed(self, slot: int) -> float:
        return self._content.rules.player.speed

    def can_be_hurt(self, slot: int) -> bool:
        shielded = self.casters[slot].invulnerable or self.bodies.tags.item(slot) & INVULNERABLE
        return self.bodies.hp.item(slot) > 0 and not shielded

    def hurt(self, slot: int, amount: float, source: int) -> None:
        if self.can_be_hurt(slot):
            self.drain(slot, amount * self.bodies.damage_taken.item(slot))

    def drain(self, slot: int, amount: float) -> None:
        """Takes health that no effect can protect."""
        bodies = self.bodies
        if bodies.hp[slot] > 0 and not self.casters[slot].invulnerable:
            bodies.hp[slot] = max(bodies.hp[slot] - amount, 0.0)
            self._log.emit(events.HURT, *self.position(slot), player=slot, amount=amount)
            if bodies.hp[slot] == 0:
                self._log.emit(events.DEATH, *self.position(slot), player=slot)

    def heal(self, slot: int, amount: float) -> None:
        self.bodies.hp[slot] = min(self.bodies.hp[slot] + amount, self.bodies.max_hp[slot])

    def adopt(self, content: Content) -> None:
        self._content = content
        bodies, rules = self.bodies, content.rules.player
        for slot, caster in enumerate(self.casters):
            caster.wand = usable_part(caster.wand.cards, self._content)
            bodies.hp[slot] *= rules.hp / bodies.max_hp[slot]
            bodies.max_hp[slot], bodies.radius[slot] = rules.hp, rules.radius

    def state(self) -> dict[str, Any]:
        return super().state() | {"casters": [vars(c) | {"wand": c.wand.cards} for c in self.casters]}

    def restore(self, state: dict[str, Any]) -> None:
        super().restore(state)
        self.casters = [
            Caster(**c | {"wand": usable_part(c["wand"], self._content)}) for c in state["casters"]
        ]
        self._share_marks()

    def _share_marks(self) -> None:
        players = self.pool.columns
        self.marks = PlayerBodies(
            players.x, players.y, players.radius, players.hp, players.tags, self.pool.count
        )
