"""Prints, for each wave, how its camps fit the usual build, and how heading off compares with other tactics.

The usual build is the one that the `camp` experiment deals. After a change to the shop or to the cards, set
each wave's `camp_healing` so that the healing is near 0.5, and its `camp_health` so that `returns` is at
least 1.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from math import fsum
from statistics import fmean, median
from typing import NamedTuple

from game.bots.names import DEFAULT_TACTIC, TACTIC_NAMES
from game.bots.worth_cache import share_worth
from game.campaign.run import waves_in_order
from game.content.catalog import Content, load_content
from game.content.schema.campaign import Wave
from game.experiments.trials.experiments import experiment_for
from game.sim.core.columns import RETURNING
from game.sim.core.events import DAMAGE, HIT, HOME
from game.sim.core.maths import TICK_RATE

_HYBRID = "finish"  # It is compared on its own, because it also heads off.
RIVALS = tuple(name for name in TACTIC_NAMES if name not in (DEFAULT_TACTIC, _HYBRID))
_HEADING = (
    "wave",
    "damage a second",
    "healing",
    "returns",
    "`head-off` (s)",
    "best rival",
    "ratio",
    "to `finish`",
)


class Fit(NamedTuple):
    """One wave's figures."""

    damage: float  # What the median sniper deals in a second while no guard is returning.
    healing: float  # The guards' healing a second, as a share of `damage`.
    returns: float  # How many whole returns the median sniper sees.
    seconds: dict[str, float]  # Each tactic's mean time to clear the camps.

    @property
    def best_rival(self) -> str:
        return min(RIVALS, key=self.seconds.__getitem__)

    def ratio_to(self, tactic: str) -> float:
        """Returns the time that heading off takes, as a share of the time of that tactic."""
        return self.seconds[DEFAULT_TACTIC] / self.seconds[tactic]


def _regen_of(content: Content, wave: Wave) -> float:
    """Returns what all the wave's guards heal in a second of a return, on average over the camps' kinds."""
    regen = {id_: kind.regen if kind.leash else 0.0 for id_, kind in content.enemies.items()}
    guards = fsum(
        camp.count * fmean(regen[id_] for id_ in (camp.kind, *camp.or_kinds)) for camp in wave.camps
    )
    return wave.camp_healing * (guards + fsum(regen[id_] for camp in wave.camps for id_ in camp.escorts))


def _snipe(content: Content, wave: str, seed: int) -> tuple[float, int]:
    """Returns the damage a second during chases, from the first hit on, and the number of whole returns."""
    damage, ticks, returns = 0.0, 0, 0
    for world in experiment_for("camp", content, {"wave": wave, "tactic": "snipe"}).play(content, seed):
        events = world.events[["type", "amount"]].tolist()
        returns += sum(type_ == HOME for type_, _ in events)
        if not (world.enemies.pool.columns.tags[: world.enemies.pool.count] & RETURNING).any():
            damage += sum(amount for type_, amount in events if type_ in (HIT, DAMAGE))
            ticks += damage > 0
    return damage * TICK_RATE / max(ticks, 1), returns


def _mean_seconds(content: Content, wave: str, tactic: str, seeds: range) -> float:
    camp = experiment_for("camp", content, {"wave": wave, "tactic": tactic})
    column = [measure.name for measure in camp.measures].index("seconds")
    return fmean(camp.values(content, seed)[column] or 0.0 for seed in seeds)


def _without_shields(content: Content) -> Content:
    """A guard's shield is down while it heals, so its healing must be compared with unshielded damage."""
    enemies = {id_: kind.model_copy(update={"shield": 0.0}) for id_, kind in content.enemies.items()}
    return share_worth(replace(content, enemies=enemies), content)


def measure_fit(content: Content, wave_id: str, seeds: range) -> Fit:
    wave, unshielded = content.waves[wave_id], _without_shields(content)
    damages, returns = zip(*(_snipe(unshielded, wave_id, seed) for seed in seeds), strict=True)
    damage = median(damages)
    seconds = {tactic: _mean_seconds(content, wave_id, tactic, seeds) for tactic in TACTIC_NAMES}
    return Fit(damage, _regen_of(content, wave) / max(damage, 1.0), median(returns), seconds)


def main(words: Sequence[str] | None = None) -> None:
    content = load_content()
    guarded = [id_ for id_ in waves_in_order(content) if content.waves[id_].camps]
    parser = argparse.ArgumentParser(prog="python -m game.tools.bot.leash", description=__doc__)
    parser.add_argument("--wave", nargs="+", choices=guarded, default=guarded, metavar="ID")
    parser.add_argument(
        "--trials", type=int, default=30, metavar="N", help="seeds for each wave (default: 30)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the first seed (default: 0)")
    args = parser.parse_args(words)
    if args.trials < 1 or args.seed < 0:
        parser.error("--trials should be at least 1, and --seed at least 0")
    print(f"| {' | '.join(_HEADING)} |\n{'|---' * len(_HEADING)}|")
    for id_ in args.wave:
        fit = measure_fit(content, id_, range(args.seed, args.seed + args.trials))
        print(
            f"| {content.waves[id_].order} | {fit.damage:.0f} | {fit.healing:.2f} | {fit.returns:g} "
            f"| {fit.seconds[DEFAULT_TACTIC]:.1f} | `{fit.best_rival}` "
            f"| {fit.ratio_to(fit.best_rival):.2f} | {fit.ratio_to(_HYBRID):.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
