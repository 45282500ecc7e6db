"""The previews of a spell, an enemy and an effect, and the base class of all previews."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import dist

import numpy as np

from game.content.catalog import Content, name_of
from game.content.schema.combat import Enemy
from game.content.schema.spell import ACTION, CIRCUIT
from game.dps.dummies import TARGET, UNKILLABLE, with_target
from game.dps.firing import POINT_BLANK, RANGES
from game.gfx import palette
from game.gfx.text import figure
from game.i18n import _, ngettext
from game.lab.turning import tightest_turn
from game.sim.core.events import describe
from game.sim.core.maths import TICK_RATE, ticks
from game.sim.core.pool import Floats
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.evaluator import usable_part
from game.view import Camera, Circle, Notes, View

PICTURE_SHAPE = 1.25  # The width over the height, for which the scenes are framed.
_X = _Y = 150_000.0  # The centre of the world, which leaves room for the longest leash.
_MUZZLE = 12  # How far from the caster's centre the simulation starts a bolt.
_CHASE_SECONDS = (6.0, 9.0)  # The advised length of a chase to the end of the leash.
_REGEN_SHARE = (0.35, 0.65)  # The advised regeneration, as a share of the starting wand's damage a second.
_LONGEST_TRIP = 120 * TICK_RATE
_LONGEST_FLIGHT = 6 * TICK_RATE
_LONGEST_CAST = 60 * TICK_RATE  # This includes the time that the cast's effects last.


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
        self._content, self._setup, self._script = content, setup, script
        self.view, self.ticks = view, length
        self.facts: dict[str, str] = {}
        self.advice: list[str] = []
        self.paths: list[Floats] = []

    def world(self) -> World:
        return World(self._content, self._size, setup=self._setup)

    def commands(self, world: World) -> list[c.Command]:
        return [self._script[world.tick + 1]] if world.tick + 1 in self._script else []

    def measure(self) -> Iterator[None]:
        raise NotImplementedError


class SpellPreview(Preview):
    """Shows one cast. A card that fires nothing by itself is followed by the starting wand's cards."""

    def __init__(self, content: Content, id_: str) -> None:
        spell, partners = content.spells[id_], list(content.rules.wand.cards)
        needs_partner = spell.type != ACTION or bool(spell.meta.trigger)
        count = (spell.meta.branches or 2) if spell.type == CIRCUIT else needs_partner
        self._wand = wand = usable_part([id_, *partners * count], content)
        self._shot = shot = wand.volley[0][1] if wand.volley else None
        radius = shot.turn_radius if shot else None
        self._layouts: list[Sequence[c.Point]] = [((190.0, 270.0), (340.0, 200.0))] if radius else []
        self._layouts += [((x, 0), (x + 80, 10), (x + 50, 130)) for x in (*RANGES, POINT_BLANK)]
        circles = (
            (Circle(_X + _MUZZLE - shot.speed / TICK_RATE / 2, _Y + radius, radius, palette.TEXT),)
            if shot and radius and radius < 1e5
            else ()
        )
        camera = Camera(_X + 135, _Y + (115 if radius else 30), 580)
        view = View(camera, Notes(circles=circles, scale_bar=True, whole_paths=True))
        script: dict[int, c.Command] = {1: c.Cast(0, (_X + 100, _Y))}
        super().__init__(with_target(content), self._scene(self._layouts[0]), script, view, _LONGEST_FLIGHT)

    def _scene(self, dummies: Sequence[c.Point]) -> list[c.Command]:
        targets = (c.Spawn(TARGET, (_X + x, _Y + y), UNKILLABLE) for x, y in dummies)
        return [c.AddPlayer((_X, _Y), self._wand.cards, True, True), *targets]

    def measure(self) -> Iterator[None]:
        for layout in self._layouts:  # The dummies come nearer in each layout, until the cast hits.
            self._setup, self.needs_restart = self._scene(layout), layout != self._layouts[0]
            world, paths, hits, over_time = self.world(), defaultdict(list), list[tuple[int, float]](), 0.0
            paths[0].append((_X + _MUZZLE, _Y))
            while world.tick < 12 or (_unfinished(world, bool(hits)) and world.tick < _LONGEST_CAST):
                world.step(self.commands(world))
                if world.tick <= _LONGEST_FLIGHT:
                    for id_, x, y in world.snapshot().bullets[["id", "x", "y"]].tolist():
                        paths[id_].append((x, y))
                for event in describe(world.events):
                    if event["type"] == "hit":
                        hits.append((world.tick, event["damage"]))
                    elif event["type"] == "damage":
                        over_time += event["damage"]
                yield
            if hits or not self._shot:
                break
        self.paths = [np.array(path) for path in paths.values()]
        self.ticks = min(world.tick, _LONGEST_FLIGHT) + 40
        if self._shot and (radius := self._shot.turn_radius):
            lone = len(self._wand.volley) == 1 and not self._shot.acceleration
            flown = tightest_turn(self.paths[0][: hits[0][0] if hits else None]) if lone else None
            words = _("{radius} px (flown: {flown} px)") if flown else _("{radius} px")
            self.facts[_("Turn radius")] = words.format(
                radius=figure(round(radius)), flown=figure(round(flown or 0))
            )
        else:
            self.facts[_("Turn radius")] = _("no homing")
        away = figure(round(dist(layout[0], (0, 0))))
        self.facts[_("First hit")] = (
            _("after {seconds:.2f} s, at {distance} px").format(seconds=hits[0][0] / TICK_RATE, distance=away)
            if hits
            else _("it misses")
        )
        direct = sum(damage for _tick, damage in hits)
        in_hits = ngettext("{damage} in {count} hit", "{damage} in {count} hits", len(hits)).format(
            damage=figure(direct), count=len(hits)
        )
        self.facts[_("Damage of the cast")] = figure(direct + over_time) if over_time else in_hits
        if over_time:
            self.facts[_("Made up of")] = _("{hits} + {damage} from {effect}").format(
                hits=in_hits, damage=figure(over_time), effect=self._harmful_effect()
            )
        if _unfinished(world, bool(hits)) and hits:
            words = _("It is not over after {seconds} s: only those are counted.")
            self.advice.append(words.format(seconds=_LONGEST_CAST // TICK_RATE))
        self.facts[_("Mana of the cast")] = figure(self._wand.mana_cost)
        if self._shot and self._shot.homing and self._shot.lifetime < 2 * np.pi / self._shot.homing:
            words = _("It expires before it can fly a full circle, so a dodged bolt never comes round.")
            self.advice.append(words)

    def _harmful_effect(self) -> str:
        """Returns the name of the cast's damaging effect, or the word "effects" if there are several."""
        effects, spells = self._content.effects, self._content.spells
        found, waiting = set[str](), [id_ for card in self._wand.cards for id_ in spells[card].meta.effects]
        while waiting:
            if (id_ := waiting.pop()) not in found:
                found.add(id_)
                waiting += effects[id_].then
        harmful = [id_ for id_ in found if effects[id_].damage]
        return name_of(effects, harmful[0]) if len(harmful) == 1 else _("effects")


def _unfinished(world: World, landed: bool) -> bool:
    """Returns True if the cast may still deal damage. A cast that has hit nothing is abandoned early."""
    flying = world.bullets.pool.count > 0 and (landed or world.tick < _LONGEST_FLIGHT)
    return flying or any(actor.effects for actor in world.enemies.actors.values())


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
