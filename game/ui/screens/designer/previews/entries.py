"""The previews of an enemy and an effect, and the base class of all previews."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import dist

from game.content.catalog import Content
from game.content.schema.combat import Enemy
from game.gfx.text import figure
from game.i18n import _
from game.sim.core.events import describe
from game.sim.core.maths import TICK_RATE, ticks
from game.sim.core.pool import Floats
from game.sim.io import commands as c
from game.sim.world import World
from game.view import Camera, Notes, View

PICTURE_SHAPE = 1.25  # The width over the height, for which the scenes are framed.
_X = _Y = 150_000.0  # The centre of the world, which leaves room for the longest leash.
_CHASE_SECONDS = (6.0, 9.0)  # The advised length of a chase to the end of the leash.
_REGEN_SHARE = (0.35, 0.65)  # The advised regeneration, as a share of the starting wand's damage a second.
_LONGEST_TRIP = 120 * TICK_RATE


class Preview:
    """A small scene for one entry. `measure` fills in `facts`, `advice` and `paths`, yielding each tick."""

    speed = 1.0
    needs_restart = False  # Set when measuring changes the scene, so that the panel restarts its playback.

    def __init__(
        self,
        content: Content,
        setup: Sequence[c.Command],
        script: dict[int, c.Command],
        view: View,
        length: int,
        size: c.Point = (2 * _X, 2 * _Y),
    ) -> None:
        self._size = size
        self._walls: Sequence[Sequence[float]] = ()
        self._content, self._setup, self._script = content, setup, script
        self.view, self.ticks = view, length
        self.facts: dict[str, str] = {}
        self.advice: list[str] = []
        self.paths: list[Floats] = []

    def world(self) -> World:
        return World(self._content, self._size, self._walls, setup=self._setup)

    def commands(self, world: World) -> list[c.Command]:
        return [self._script[world.tick + 1]] if world.tick + 1 in self._script else []

    def measure(self) -> Iterator[None]:
        raise NotImplementedError


class EnemyPreview(Preview):
    """The enemy chases a player who stands still. It starts nearly dead, so that all its healing shows."""

    speed = 2.0

    def __init__(self, content: Content, id_: str, player_damage: float) -> None:
        self._kind = kind = content.enemies[id_]
        self._player_damage = player_damage
        away = max(kind.leash, 200) + kind.keep_distance + kind.radius + 60
        setup: list[c.Command] = [
            c.AddPlayer((_X - min(away, _X), _Y), (), True),
            c.Spawn(id_, (_X, _Y), min(kind.hp, 1.0)),
        ]
        left, right = _X - away - 50, _X + max(kind.leash, 60) + 30
        camera = Camera.framing(left, _Y - kind.leash - 30, right, _Y + kind.leash + 30, PICTURE_SHAPE)
        provoke = c.Damage(0, 1e-9, 0)  # Any damage from the player starts the chase.
        super().__init__(content, setup, {1: provoke}, View(camera, Notes(scale_bar=True)), 8 * TICK_RATE)

    def measure(self) -> Iterator[None]:
        kind = self._kind
        if not kind.leash or kind.passive:
            words = _("none: it is a target") if kind.passive else _("none: it hunts for ever")
            self.facts[_("Leash")] = words
            return
        world, when, healed = self.world(), dict[str, int](), 0.0
        while "home" not in when and world.tick < _LONGEST_TRIP:
            world.step(self.commands(world))
            for event in describe(world.events):
                when.setdefault(event["type"], world.tick)
                healed += event["amount"] if event["type"] == "heal" else 0
            yield
        self.ticks, limit = world.tick + TICK_RATE, _LONGEST_TRIP // TICK_RATE
        chase = when.get("leash_break", _LONGEST_TRIP) / TICK_RATE
        self.facts[_("Chase to the line")] = (
            _("{seconds:.1f} s").format(seconds=chase)
            if "leash_break" in when
            else _("over {seconds} s").format(seconds=limit)
        )
        self.facts[_("Walk home")] = (
            _("{seconds:.1f} s").format(seconds=when["home"] / TICK_RATE - chase)
            if "home" in when
            else _("the trip takes over {seconds} s").format(seconds=limit)
        )
        self.facts[_("Health regained")] = _("{healed} of {health}").format(
            healed=figure(round(healed, 1)), health=figure(kind.hp)
        )
        if not _CHASE_SECONDS[0] <= chase <= _CHASE_SECONDS[1]:
            low, high = (figure(round(kind.speed * seconds)) for seconds in _CHASE_SECONDS)
            words = _("A leash plays best at 6 to 9 s of chase: {low} to {high} px at this speed.")
            self.advice.append(words.format(low=low, high=high))
        if not _REGEN_SHARE[0] <= kind.regen / max(self._player_damage, 1e-9) <= _REGEN_SHARE[1]:
            words = _("Regen plays best near half the player's damage a second: about {regen}.")
            self.advice.append(words.format(regen=figure(round(self._player_damage / 2))))


class EffectPreview(Preview):
    """The effect is applied once to a walking enemy that has half its health."""

    _WALK_SPEED, _START_TICK = 60.0, TICK_RATE // 2

    def __init__(self, content: Content, id_: str) -> None:
        self._duration = min(ticks(content.effects[id_].duration), 20 * TICK_RATE)
        content = replace(
            content, enemies={**content.enemies, "subject": Enemy(hp=2000, speed=self._WALK_SPEED)}
        )
        setup: list[c.Command] = [c.AddPlayer((_X - 1500, _Y), (), True), c.Spawn("subject", (_X, _Y), 1000)]
        length = self._START_TICK + self._duration + TICK_RATE
        view = View(Camera(_X - length / 2, _Y, length + 220), Notes(scale_bar=True))
        super().__init__(content, setup, {self._START_TICK: c.ApplyEffect(0, id_)}, view, length)

    def measure(self) -> Iterator[None]:
        world, totals, place = self.world(), {"damage": 0.0, "heal": 0.0}, (_X, _Y)
        while world.tick < self.ticks:
            world.step(self.commands(world))
            for event in describe(world.events):
                if event["type"] in totals:
                    totals[event["type"]] += event["damage" if "damage" in event else "amount"]
            place = world.enemies.position(0) if world.enemies.ids else place
            yield
        lost = self.ticks * self._WALK_SPEED / TICK_RATE - dist(place, (_X, _Y))
        self.facts = {
            _("Damage"): figure(totals["damage"]),
            _("Healing"): figure(totals["heal"]),
            _("Ground lost at 60 px/s"): _("{distance} px").format(distance=round(lost)),
        }
