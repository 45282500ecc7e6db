"""`PlayerManager` owns the players: their bodies, wands, mana and relics."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import AfterValidator, Field, GetPydanticSchema, PlainSerializer, ValidationInfo

from game import limits
from game.content.catalog import Content
from game.content.schema.ranges import LARGEST, Amount, Cards, Count, Name, Names, Point, Share, Tick
from game.jit.decorators import inlined
from game.sim.actors.listeners import Listeners
from game.sim.actors.roster import PLAYER, Actor, Roster
from game.sim.core import events
from game.sim.core.columns import ABSENT, INVULNERABLE, STUNNED, PlayerBodies, Players
from game.sim.core.event_log import EventLog
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Pool, SavedPool
from game.sim.io.cause import Cause
from game.sim.io.commands import AddPlayer
from game.sim.space.terrain import Terrain, slide, take_push
from game.spells.evaluator import Wand, usable_part

_MANA_ROUNDING = 1e-9


@inlined
def move_players(players: Players, number: int, terrain: Terrain, tick: int) -> None:
    for i in range(number):
        if players.hp[i] > 0:
            held = players.tags[i] & STUNNED != 0 or tick < players.rooted_until[i]
            step = 0.0 if held else players.speed[i] / TICK_RATE
            dx, dy = take_push(players, i, tick)
            dx, dy = dx + players.move_x[i] * step, dy + players.move_y[i] * step
            players.x[i], players.y[i] = slide(terrain, players.x[i], players.y[i], dx, dy, players.radius[i])


@inlined
def regained(mana: float, a_tick: float, most: float) -> float:
    return mana + a_tick if mana + a_tick <= most else most


@inlined
def can_pay(mana: float, cost: float) -> bool:
    return mana >= cost - _MANA_ROUNDING


def _wand_of(cards: Cards, info: ValidationInfo) -> Wand:
    assert isinstance(info.context, Content)
    return usable_part(cards, info.context)


_STORED_AS_CARDS = GetPydanticSchema(
    lambda _, schema_of: schema_of(Annotated[Cards, AfterValidator(_wand_of)])
)


@dataclass
class RelicCharge:
    """One relic's progress: the occasions counted since it last triggered, and the end of its cooldown."""

    count: Count = 0
    ready_at: Tick = 0


@dataclass
class Caster:
    """The state of a player that is not in the pool's columns. Its fields are stored in saved worlds."""

    wand: Annotated[Wand, _STORED_AS_CARDS, PlainSerializer(lambda wand: wand.cards)]
    mana: Annotated[float, Field(ge=0, le=LARGEST)]
    extra_mana: Amount
    extra_regen: Amount
    invulnerable: bool
    infinite_mana: bool
    aim: Point = (1.0, 0.0)  # A direction.
    last_move: Point = (0.0, 0.0)  # The `move` of the player's last input.
    moving_on: bool = False
    extra_health: Amount = 0.0
    extra_power: Share = 0.0
    relics: Names = ()
    charges: dict[Name, RelicCharge] = field(default_factory=dict)
    hurt_by: Cause | None = None  # The cause of the last damage.
    revival: Count = 0  # While the player is down: the ticks of reviving so far.
    left_with: Annotated[float, Field(ge=0, le=LARGEST)] = 0.0  # The health to restore on a rejoin.
    left_at: Tick | None = None  # While the player is away: the tick on which their effects were paused.

    def copy(self) -> "Caster":
        copied = Caster(**vars(self))
        copied.charges = {id_: RelicCharge(**vars(charge)) for id_, charge in self.charges.items()}
        return copied


@dataclass
class SavedPlayers:
    pool: SavedPool
    actors: list[Actor]
    casters: Annotated[list[Caster], Field(max_length=limits.PLAYERS)]


class PlayerManager(Roster):
    pool: Pool[Players]
    bodies: Players

    def __init__(self, content: Content, log: EventLog) -> None:
        super().__init__(PLAYER, Pool(Players))
        self._content = content
        self._log = log
        self.casters: list[Caster] = []
        self._rebuild_caches()

    def add(self, order: AddPlayer) -> None:
        rules = self._content.rules.player
        x, y = order.at
        hp, power = rules.hp + order.extra_health, 1 + order.extra_power
        slot = self.pool.add_one(
            x=x, y=y, radius=rules.radius, hp=hp, max_hp=hp, speed=rules.speed, power=power
        )
        self.ids.append(slot)
        cards = self._content.rules.wand.cards if order.wand is None else order.wand
        caster = Caster(
            wand=usable_part(cards, self._content, order.relics),
            relics=order.relics,
            extra_health=order.extra_health,
            extra_power=order.extra_power,
            mana=rules.mana + order.extra_mana,
            extra_mana=order.extra_mana,
            extra_regen=order.extra_regen,
            invulnerable=order.invulnerable,
            infinite_mana=order.infinite_mana,
        )
        self.casters.append(caster)
        self._rebuild_caches()

    def living(self, id_: int) -> int | None:
        """A player's id is also their slot."""
        return id_ if 0 <= id_ < self.pool.count and self.bodies.hp[id_] > 0 else None

    def alive(self) -> list[int]:
        hp = self.bodies.hp
        if self.pool.count == 1:  # The usual case, in half the time.
            return [0] if hp[0] > 0 else []
        return [slot for slot in self.ids if hp[slot] > 0]

    def can_fight_on(self, slot: int) -> bool:
        """Whether the player is standing, or is away and would come back standing."""
        is_away = self.bodies.tags[slot] & ABSENT
        return (self.casters[slot].left_with if is_away else self.bodies.hp[slot]) > 0

    def max_mana(self, slot: int) -> float:
        return self._content.rules.player.mana + self.casters[slot].extra_mana

    def regain_mana(self) -> None:
        for _slot, caster, a_tick, most in self.mana_rates:
            caster.mana = regained(caster.mana, a_tick, most)

    def give_mana(self, slot: int, amount: float) -> None:
        self.casters[slot].mana = min(self.casters[slot].mana + amount, self.max_mana(slot))

    def pay(self, slot: int, cost: float) -> bool:
        """Spends mana and returns True, or emits NO_MANA and returns False."""
        caster = self.casters[slot]
        if caster.infinite_mana:
            return True
        if not can_pay(caster.mana, cost):
            self._log.emit(events.NO_MANA, *self.position(slot), player=slot, amount=cost)
            return False
        caster.mana = max(caster.mana - cost, 0.0)
        return True

    def base_speed(self, slot: int) -> float:
        return self._content.rules.player.speed

    def power(self, slot: int) -> float:
        return float(self.bodies.power[slot])

    def can_be_hurt(self, slot: int) -> bool:
        shielded = self.casters[slot].invulnerable or self.bodies.tags[slot] & INVULNERABLE
        return self.bodies.hp[slot] > 0 and not shielded

    def hurt(self, slot: int, amount: float, source: int) -> None:
        if self.can_be_hurt(slot):
            self.drain(slot, amount * self.bodies.damage_taken[slot])

    def drain(self, slot: int, amount: float) -> None:
        """Takes health directly. No effect can reduce or block this."""
        bodies = self.bodies
        if bodies.hp[slot] > 0 and not self.casters[slot].invulnerable:
            bodies.hp[slot] = max(bodies.hp[slot] - amount, 0.0)
            self._log.emit(events.HURT, *self.position(slot), player=slot, amount=amount)
            if bodies.hp[slot] == 0:
                self._log.emit(events.DEATH, *self.position(slot), player=slot)

    def heal(self, slot: int, amount: float) -> None:
        self.bodies.hp[slot] = min(self.bodies.hp[slot] + amount, self.bodies.max_hp[slot])

    def adopt(self, content: Content) -> None:
        """Switches to reloaded content. Each player keeps the same share of full health."""
        self._content = content
        bodies, rules = self.bodies, content.rules.player
        for slot, caster in enumerate(self.casters):
            caster.wand = usable_part(caster.wand.cards, self._content, caster.relics)
            full = rules.hp + caster.extra_health
            bodies.hp[slot] *= full / bodies.max_hp[slot]
            bodies.max_hp[slot], bodies.radius[slot] = full, rules.radius
        self._rebuild_caches()

    def save(self) -> SavedPlayers:
        return SavedPlayers(self.pool.save(), list(self.actors.values()), self.casters)

    def restore(self, saved: SavedPlayers) -> None:
        self._restore_bodies(saved.pool, saved.actors, limits.PLAYERS)
        self.casters = saved.casters
        for caster in self.casters:
            caster.wand = usable_part(caster.wand.cards, self._content, caster.relics)
        self._rebuild_caches()

    def become(self, other: "PlayerManager") -> None:
        self._become_bodies(other)
        self.casters = [caster.copy() for caster in other.casters]
        self._rebuild_caches()

    def _rebuild_caches(self) -> None:
        self._log.arguments.drop()
        players = self.pool.columns
        columns = {name: getattr(players, name) for name in PlayerBodies._fields if name != "number"}
        self.as_targets = PlayerBodies(**columns, number=self.pool.count)
        rules = self._content.rules.player
        regen, self.cast, self.dash = rules.mana_regen, rules.cast, rules.dash  # The last two are abilities.
        self.mana_rates = [  # Each slot, its caster, the mana that it gains in a tick, and its most.
            (slot, caster, (regen + caster.extra_regen) / TICK_RATE, self.max_mana(slot))
            for slot, caster in enumerate(self.casters)
        ]
        self.listeners = Listeners(self._content, [caster.relics for caster in self.casters])
