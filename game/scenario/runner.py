"""Turns a scenario into a world and the commands of each tick."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np

from game.content.catalog import Content, load_content
from game.content.schema.scenario import EnemyEntry, Scenario, Step
from game.sim.core.columns import NOBODY
from game.sim.io import commands as c
from game.sim.world import World


def _spawn(entry: EnemyEntry) -> c.Spawn:
    return c.Spawn(
        entry.kind,
        entry.at,
        hp=entry.hp,
        home=entry.home,
        velocity=entry.velocity,
        follows=NOBODY if entry.follows is None else entry.follows,
        home_ground=entry.home_ground or "",
    )


def _commands(step: Step) -> Iterator[c.Command]:
    player = NOBODY if step.player is None else step.player
    enemy = NOBODY if step.enemy is None else step.enemy
    if step.spawn:
        yield _spawn(step.spawn)
    if step.wand is not None:
        yield c.SetWand(player, step.wand)
    if step.move:
        yield c.Move(player, step.move)
    if step.dash:
        yield c.Dash(player, step.dash)
    if step.cast:
        yield c.Cast(player, step.cast)
    if step.damage is not None:
        yield c.Damage(enemy, step.damage, player)
    if step.effect:
        yield c.ApplyEffect(enemy, step.effect, player)
    if step.knockback:
        yield c.Knockback(enemy, step.knockback, player)
    if step.velocity:
        yield c.Steer(np.array([enemy]), np.array([step.velocity]))
    if step.home:
        yield c.MoveHome(enemy, step.home)
    if step.leash is not None:
        yield c.SetLeash(enemy, step.leash)
    if step.kill:
        yield c.Kill(enemy)


class Scene(Protocol):
    """A world, and the source of its commands for each tick."""

    world: World

    def next_commands(self) -> Sequence[c.Command]: ...


class ScenarioRunner:
    """Plays a scenario once."""

    def __init__(self, scenario: Scenario, content: Content, seed: int | None = None) -> None:
        self.scenario = scenario
        arena = content.arenas.get(scenario.arena) or load_content().arenas[scenario.arena]
        players = (
            c.AddPlayer(p.at, p.wand, p.invulnerable, p.infinite_mana, relics=p.relics)
            for p in scenario.players
        )
        flags = (c.PlantFlag(flag.at, flag.leash, flag.return_speed, flag.effects) for flag in scenario.flags)
        self.world = World(
            content,
            (arena.width, arena.height),
            (*arena.walls, *scenario.walls),
            scenario.seed if seed is None else seed,
            (*players, *map(_spawn, scenario.enemies), *flags),
            look=scenario.look or arena.look,
        )
        self._script: dict[int, list[c.Command]] = defaultdict(list)
        for step in scenario.script:
            self._script[step.tick].extend(_commands(step))

    def next_commands(self) -> list[c.Command]:
        return list(self._script.get(self.world.tick + 1, ()))

    def play(self) -> Iterator[list[c.Command]]:
        """Runs to the end, yielding each tick's commands after the tick."""
        while self.world.tick < self.scenario.ticks:
            commands = self.next_commands()
            self.world.step(commands)
            yield commands

    def hurry(self) -> Iterator[World]:
        """Runs to the end as `play` does, but in stretches. Yields the world after each."""
        world, end = self.world, self.scenario.ticks
        for scripted in [*sorted(tick for tick in self._script if world.tick < tick < end), end]:
            while world.tick < scripted:
                if world.tick + 1 < scripted:
                    world.step_until(scripted - 1)
                else:
                    world.step(self.next_commands())
                yield world
