"""Prints what `sweep run` does not: the cards, relics, losses and crowds of runs on the shipped data."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, median
from typing import Any, NamedTuple

from tqdm import tqdm

from game.bots.names import DEFAULT_TACTIC
from game.bots.policies import Playthrough
from game.bots.worth import Worth
from game.bots.worth_cache import adopt_worth, worth_of
from game.campaign.run import Run
from game.content.catalog import Content, load_content
from game.errors import BadInputError, RunError, suggestion
from game.sim.core.events import HIT, bits_of
from game.sim.core.maths import TICK_RATE
from game.workers import SentContent, Workers

STALL = 15  # In seconds. A bot may hold its fire for 10 s to intercept, so a longer pause is a stall.
_HITS = bits_of(HIT)


class Played(NamedTuple):
    result: dict[str, Any]  # As `simulate --bot --json` gives it.
    crowds: list[list[int]]  # For each wave, the enemies alive each second.
    longest_pause: float  # The most seconds of the last wave in which the bot hit nothing.


def watch(run: Run, policy: str = "skilled") -> Played:
    played, hit_at, pauses = Playthrough(run, hurry=0), 0, [0]
    for world in played.play(policy, DEFAULT_TACTIC):
        if len(played.crowds) > len(pauses):
            hit_at, pauses = 0, [*pauses, 0]
        pauses[-1] = max(pauses[-1], world.tick - hit_at)
        if world.log.has_any(_HITS):
            hit_at = world.tick
    return Played(played.to_data(), played.crowds, pauses[-1] / TICK_RATE)


def _play(task: tuple[SentContent, Worth, int]) -> Played:
    sent, worth, seed = task
    adopt_worth(sent.content, worth)
    return watch(Run.begin(sent.content, seed))


def play_runs(content: Content, seeds: range, workers: Workers) -> list[Played]:
    """Returns a run by `skilled` on `normal` for each seed."""
    sent, worth = SentContent(content), worth_of(content, workers)
    done = workers.map(_play, [(sent, worth, seed) for seed in seeds])
    runs = dict(tqdm(done, total=len(seeds), leave=False, unit="run", delay=1))
    return [runs[index] for index in sorted(runs)]


def shares_of_wins(runs: list[Played], key: str, ids: Iterable[str]) -> dict[str, float]:
    """Returns the share of the wins that hold each id in their "wand" or their "relics", largest first."""
    held = [set(run.result[key]) for run in runs if run.result["won"]]
    counts = Counter(id_ for each in held for id_ in each)
    return {id_: counts[id_] / max(len(held), 1) for id_ in sorted(ids, key=lambda id_: -counts[id_])}


def _builds(content: Content, runs: list[Played]) -> Iterator[str]:
    wins = [run.result for run in runs if run.result["won"]]
    yield f"`skilled` won {len(wins)} of {len(runs)} runs."
    if not wins:
        return
    offered = [id_ for id_, relic in content.relics.items() if relic.offered]
    for name, key, ids in (("Cards", "wand", list(content.spells)), ("Relics", "relics", offered)):
        shares = ", ".join(f"`{id_}` {share:.0%}" for id_, share in shares_of_wins(runs, key, ids).items())
        yield f"{name} in the wins, {fmean(len(result[key]) for result in wins):.1f} in each: {shares}."
    earned = sum(result["gold_earned"] for result in wins)
    unspent = sum(result["gold_unspent"] for result in wins) / max(earned, 1)
    yield f"A win earns {earned / len(wins):.0f} gold, and leaves {unspent:.0%} of it unspent."


def _losses(content: Content, runs: list[Played]) -> Iterator[str]:
    lost = [run for run in runs if not run.result["won"]]
    waves = sorted(Counter(run.result["wave"] for run in lost).items())
    yield f"Losses: {', '.join(f'{count} in wave {wave}' for wave, count in waves) or 'none'}."
    seeds = ", ".join(str(run.result["seed"]) for run in lost if run.longest_pause > STALL)
    yield f"Seeds lost in a wave with no hit for {STALL} s: {seeds or 'none'}."


def _crowds(content: Content, runs: list[Played]) -> Iterator[str]:
    lines = ["| wave | seconds | enemies alive | at the peak |", "|---|---|---|---|"]
    for wave in range(len(content.waves)):
        if fought := [seconds for run in runs for seconds in run.crowds[wave : wave + 1] if seconds]:
            alive = median(number for seconds in fought for number in seconds)
            figures = (wave + 1, median(map(len, fought)), alive, median(map(max, fought)))
            lines.append(f"| {' | '.join(f'{figure:.0f}' for figure in figures)} |")
    yield "\n".join(lines)


TABLES = {"builds": _builds, "losses": _losses, "crowds": _crowds}


def main(words: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m game.tools.bot.balance", description=__doc__)
    parser.add_argument(
        "tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(TABLES)} (default: all)"
    )
    parser.add_argument("--runs", type=int, default=20, metavar="N", help="how many runs (default: 20)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the first seed (default: 0)")
    parser.add_argument("--jobs", type=int, metavar="N", help="processes (default: one for each core)")
    args = parser.parse_args(words)
    for name in args.tables:
        if name not in TABLES:
            parser.error(f"there is no table {name!r}{suggestion(name, TABLES)}")
    if not 1 <= args.runs <= 10_000:
        parser.error("--runs should be from 1 to 10,000")
    if not 0 <= args.seed <= 10**18:
        parser.error("--seed should be from 0 to 10^18")
    try:
        content = load_content()
        with Workers(args.jobs) as workers:
            runs = play_runs(content, range(args.seed, args.seed + args.runs), workers)
    except (BadInputError, RunError) as error:
        print(f"balance: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadInputError) else 1
    except KeyboardInterrupt:
        return 130
    print("\n\n".join(text for name in args.tables or TABLES for text in TABLES[name](content, runs)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
