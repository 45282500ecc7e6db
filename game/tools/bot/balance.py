"""Prints the tables of docs/balance.md: `python -m game.tools.bot.balance [runs] [dodger] [guardian]`."""

import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median
from typing import NamedTuple

from game.campaign.run import Run
from game.campaign.state import RunState
from game.content.catalog import Content, load_content
from game.match.local import LocalMatch
from game.sim import commands as c
from game.sim.battle.arrivals import camp_guard
from game.sim.core.events import HIT, HURT
from game.sim.core.maths import TICK_RATE, Generator, cos_sin
from game.sim.world import World
from game.tools.bot.fighter import play_tick
from game.tools.bot.pilot import Pilot
from game.tools.bot.policies import POLICIES, Playthrough, play_run
from game.tools.bot.tactics import TACTICS, Tactic
from game.tools.measure.damage import DamageTest

SEEDS = range(20)
_DUEL_SECONDS = 90
_CENTRE = (2000.0, 2000.0)


class Duel(NamedTuple):
    """How one fight with a guardian went."""

    seconds: float  # The limit, if the guardian outlived it or the player.
    damage_taken: float


def duel(run: Run, tactic: Tactic, angle: float) -> Duel:
    """The run's wand against its next wave's guardian, alone on open ground."""
    cos, sin = cos_sin(angle)
    guardian = camp_guard(run.wave, "guardian", _CENTRE, _CENTRE, 0)
    world = World(
        run.content,
        (4000, 4000),
        setup=[run.player(0, (_CENTRE[0] + 400 * cos, _CENTRE[1] + 400 * sin)), guardian],
    )
    match = LocalMatch(world)
    pilot, taken = Pilot(match, tactic), 0.0
    while world.enemies.pool.count and world.tick < _DUEL_SECONDS * TICK_RATE:
        play_tick(match, pilot)
        taken += world.events["amount"][world.events["type"] == HURT].sum()
    return Duel(world.tick / TICK_RATE, taken)


def dodger_hit_rate(content: Content, homing_cards: int, casts: int, trials: int = 200) -> float:
    """The share of bolts that hit a dodger, from a player who backs away and aims within 15° of it."""
    random, hits, fired = Generator(1), 0, 0
    wand = ("modifier_homing",) * homing_cards + ("spark_bolt",)
    for _ in range(trials):
        (dx, dy), distance = random.direction(), random.between(250, 400)
        dodger = c.Spawn("dodger", (_CENTRE[0] + dx * distance, _CENTRE[1] + dy * distance), hp=1e6)
        world = World(
            content,
            (4000, 4000),
            (),
            random.bits(),
            [c.AddPlayer(_CENTRE, wand, invulnerable=True, infinite_mana=True), dodger],
        )
        while world.bullets.pool.next_id < casts or world.bullets.pool.count:
            (x, y), at = world.players.position(0), world.enemies.position(0)
            near = (x - at[0]) ** 2 + (y - at[1]) ** 2 < distance**2
            commands: list[c.Command] = [c.Move(0, (x - at[0], y - at[1]) if near else (0, 0))]
            slip = random.between(-0.27, 0.27)
            aim = (at[0] - slip * (at[1] - y), at[1] + slip * (at[0] - x))
            world.step([*commands, c.Cast(0, aim)] if world.bullets.pool.next_id < casts else commands)
            hits += int((world.events["type"] == HIT).sum())
        fired += casts
    return hits / fired


def _play(policy: str, seed: int) -> tuple[dict[str, float], list[RunState]]:
    played: Playthrough = play_run(load_content(), policy, seed)
    return played.to_data(), played.before_waves


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _heading(*cells: object) -> str:
    return f"{_row(*cells)}\n{'|---' * len(cells)}|"


def _report_runs(pool: ProcessPoolExecutor) -> Iterator[str]:
    yield _heading("bot", "wins of 20", "median wave reached", "median fighting in a win", "longest run")
    for policy in POLICIES:
        runs = [data for data, _ in pool.map(partial(_play, policy), SEEDS)]
        wins = [run["ticks"] / 3600 for run in runs if run["won"]]
        wave, longest = median(run["wave"] for run in runs), max(run["ticks"] for run in runs) / 3600
        yield _row(
            f"`{policy}`",
            len(wins),
            f"{wave:g}",
            f"{median(wins):.1f} min" if wins else "",
            f"{longest:.1f} min",
        )


def _report_dodger(pool: ProcessPoolExecutor) -> Iterator[str]:
    yield _heading("homing cards", *range(4))
    for name, casts, trials in (("a single bolt", 1, 200), ("a stream of 18", 18, 50)):
        yield _row(name, *(f"{dodger_hit_rate(load_content(), n, casts, trials):.0%}" for n in range(4)))


def _report_guardian(pool: ProcessPoolExecutor) -> Iterator[str]:
    content, histories = load_content(), [states for _, states in pool.map(partial(_play, "skilled"), SEEDS)]
    yield _heading("wave", "damage a second", "its health", *TACTICS)
    for wave in range(len(content.waves) - 1):
        runs = [Run(content, states[wave]) for states in histories if len(states) > wave]
        rated = sorted((DamageTest(content, run.player(0)).finish(), n) for n, run in enumerate(runs))
        typical, cells = rated[len(rated) // 5 : len(rated) - len(rated) // 5], []
        for tactic in TACTICS.values():
            duels = [duel(runs[n], tactic, n) for _, n in typical]
            cells.append(
                f"{mean(d.seconds for d in duels):.1f} s, {mean(d.damage_taken for d in duels):.0f} hp"
            )
        health = content.enemies["guardian"].hp * runs[0].wave.camp_health
        yield _row(wave + 1, round(mean(rate for rate, _ in typical)), f"{health:,.0f}", *cells)


if __name__ == "__main__":
    reports = {"runs": _report_runs, "dodger": _report_dodger, "guardian": _report_guardian}
    with ProcessPoolExecutor() as processes:
        for report in sys.argv[1:] or reports:
            print(*reports[report](processes), "", sep="\n", flush=True)
