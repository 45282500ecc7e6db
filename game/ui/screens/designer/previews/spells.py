"""The preview of a card."""

from collections.abc import Iterator, Sequence
from math import dist

import numpy as np

from game import limits
from game.content.catalog import Content, name_of
from game.content.schema.spell import ACTION, CIRCUIT
from game.dps.dummies import TARGET, UNKILLABLE, with_target
from game.dps.firing import POINT_BLANK, RANGES
from game.gfx import palette
from game.gfx.text import figure
from game.i18n import _, ngettext
from game.lab.turning import tightest_turn
from game.sim.core.events import describe
from game.sim.core.maths import TICK_RATE
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.evaluator import usable_part
from game.spells.idle import homing_radius
from game.spells.shot import Shot
from game.ui.screens.designer.previews.entries import Preview
from game.ui.screens.designer.previews.flight import Trails, framing, has_own_scene, length_of, point_along
from game.view import Camera, Circle, Notes, View

_X = _Y = limits.ARENA_SIDE / 2  # Where the caster stands. It fits the largest world that may have walls.
_MUZZLE = 12  # How far from the caster's centre the simulation starts a bolt.
_LONGEST_FLIGHT = 6 * TICK_RATE
_LONGEST_CAST = 60 * TICK_RATE  # This includes the time that the cast's effects last.
_CORRIDOR = ((_X - 150, _Y - 110, 1200, 20), (_X - 150, _Y + 90, 1200, 20))  # Two walls, for a ricochet.
_BANK_AIM = (0.6, -0.8)  # A unit direction that meets the corridor's upper wall.
_WALK_TICKS = range(12, 48)  # The caster walks aside, so that the way back differs from the way out.
_LONGEST_SHOWN = 800.0  # px of a path. A dummy stands before that.
_EARLY, _LATE = 0.35, 0.8  # Where dummies stand, as shares of a path.


class SpellPreview(Preview):
    """Shows one cast. A card that fires nothing by itself is followed by the starting wand's cards.

    A bolt that would miss the usual dummies, such as an orbit, first flies alone to find them a place.
    """

    def __init__(self, content: Content, id_: str) -> None:
        spell, partners = content.spells[id_], list(content.rules.wand.cards)
        needs_partner = spell.type != ACTION or bool(spell.meta.trigger)
        count = (spell.meta.branches or 2) if spell.type == CIRCUIT else needs_partner
        self._wand = wand = usable_part([id_, *partners * count], content)
        self._shot = shot = wand.volley[0][1] if wand.volley else None
        radius = homing_radius(shot) if shot else None
        self._layouts: list[Sequence[c.Point]] = [((190.0, 270.0), (340.0, 200.0))] if radius else []
        self._layouts += [((x, 0), (x + 80, 10), (x + 50, 130)) for x in (*RANGES, POINT_BLANK)]
        self._is_on_path = bool(shot and (shot.ricochet or shot.needs_caster or (shot.weave and not radius)))
        circles = (
            (Circle(_X + _MUZZLE - shot.speed / TICK_RATE / 2, _Y + radius, radius, palette.TEXT),)
            if shot and radius and radius < 1e5 and not has_own_scene(shot)
            else ()
        )
        camera = Camera(_X + 135, _Y + (115 if radius else 30), 580)
        view = View(camera, Notes(circles=circles, scale_bar=True, whole_paths=True))
        banks = bool(shot and shot.ricochet and not shot.orbit)
        self._aim = aim_x, aim_y = _BANK_AIM if banks else (1.0, 0.0)
        script: dict[int, c.Command] = {1: c.Cast(0, (_X + 100 * aim_x, _Y + 100 * aim_y))}
        if shot and shot.turn_back:
            script |= {_WALK_TICKS.start: c.Move(0, (0, 1)), _WALK_TICKS.stop: c.Move(0, (0, 0))}
        super().__init__(with_target(content), self._scene(self._layouts[0]), script, view, _LONGEST_FLIGHT)
        if banks:
            self._walls, self._size = _CORRIDOR, (2 * _X, 2 * _Y)

    def _scene(self, dummies: Sequence[c.Point]) -> list[c.Command]:
        targets = (c.Spawn(TARGET, (_X + x, _Y + y), UNKILLABLE) for x, y in dummies)
        return [c.AddPlayer((_X, _Y), self._wand.cards, True, True), *targets]

    def _new_trails(self) -> Trails:
        trails = Trails()
        trails.points[0].append((_X + _MUZZLE * self._aim[0], _Y + _MUZZLE * self._aim[1]))
        return trails

    def _stand_dummies_on_the_path(self, shot: Shot) -> Iterator[None]:
        self._setup = self._scene(())
        world, trails = self.world(), self._new_trails()
        while world.tick < 12 or (world.bullets.pool.count and world.tick < _LONGEST_FLIGHT):
            world.step(self.commands(world))
            trails.follow(world)
            yield
        path = trails.points[0]
        length = length_of(path)
        if not shot.turn_back:
            length = min(length, 2 * np.pi * shot.orbit or _LONGEST_SHOWN)
        shares = (_EARLY, _LATE) if shot.pierce or shot.bounce else (_LATE,)
        places = (point_along(path, share * length) for share in shares)
        self._layouts.insert(0, [(round(x - _X), round(y - _Y)) for x, y in places])

    def measure(self) -> Iterator[None]:
        if self._shot and self._is_on_path:
            yield from self._stand_dummies_on_the_path(self._shot)
        for layout in self._layouts:  # The dummies come nearer in each layout, until the cast hits.
            self._setup, self.needs_restart = self._scene(layout), layout != self._layouts[0]
            world, trails, hits, over_time = self.world(), self._new_trails(), list[tuple[int, float]](), 0.0
            while world.tick < 12 or (_unfinished(world, bool(hits)) and world.tick < _LONGEST_CAST):
                world.step(self.commands(world))
                if world.tick <= _LONGEST_FLIGHT:
                    trails.follow(world)
                for event in describe(world.events):
                    if event["type"] == "hit":
                        hits.append((world.tick, event["damage"]))
                    elif event["type"] == "damage":
                        over_time += event["damage"]
                yield
            if hits or not self._shot:
                break
        self.paths = trails.paths()
        self.ticks = min(world.tick, _LONGEST_FLIGHT) + 40
        if self._shot and has_own_scene(self._shot):
            dummies = [(_X + x, _Y + y) for x, y in layout]
            self.view = self.view._replace(camera=framing(self._shot, (_X, _Y), self.paths, dummies))
            self.needs_restart = True
        self._describe_flight(trails, hits[0][0] if hits else None)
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
        shot = self._shot
        if shot and homing_radius(shot) and not shot.beam and shot.lifetime < 2 * np.pi / shot.homing:
            words = _("It expires before it can fly a full circle, so a dodged bolt never comes round.")
            self.advice.append(words)

    def _describe_flight(self, trails: Trails, first_hit: int | None) -> None:
        """Adds the turn radius. For a bolt that does not home, adds what its own way of flying did."""
        shot = self._shot
        if shot and (radius := homing_radius(shot)):
            lone = len(self._wand.volley) == 1 and not shot.acceleration and not has_own_scene(shot)
            flown = tightest_turn(self.paths[0][:first_hit]) if lone else None
            words = _("{radius} px (flown: {flown} px)") if flown else _("{radius} px")
            self.facts[_("Turn radius")] = words.format(
                radius=figure(round(radius)), flown=figure(round(flown or 0))
            )
        elif shot and has_own_scene(shot):
            length = figure(round(length_of(trails.points[0])))
            if trails.ricochets:
                words = ngettext(
                    "{length} px, {count} ricochet", "{length} px, {count} ricochets", trails.ricochets
                )
            else:
                words = _("{length} px")
            self.facts[_("Path flown")] = words.format(length=length, count=trails.ricochets)
        else:
            self.facts[_("Turn radius")] = _("no homing")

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
