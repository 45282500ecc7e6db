"""Declares every command and flag for argparse."""

import argparse
import re
from collections.abc import Callable
from math import isfinite
from pathlib import Path
from typing import Any

from game.bots.names import DEFAULT_TACTIC, POLICY_NAMES, TACTIC_NAMES
from game.experiments.trials.flags import add_experiment_flags
from game.i18n import LANGUAGES
from game.limits import ID_LENGTH
from game.net.protocol import limits
from game.version import __version__

DEMOS = ("turn-radius", "flights", "leash", "bounce", "territory", "escort", "flag", "stone-back", "shield")
_COMMANDS_THAT_DRAW = ("play", "lab", "design", "demo", "replay", "join")
LEAST_SIZE, MOST_SIZE = (800, 450), (2560, 1440)
_BENCH_SCENES = (
    "crowd",
    "flights",
    "out-of-range",
    "battle",
    "one-cell",
    "lost-locks",
    "growth",
    "triggers",
    "duel",
    "run",
    "rooms",
    "rollback",
)


def _between(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    """Returns an argparse type that accepts a number from `low` to `high`."""

    def parse(text: str) -> float:
        try:
            if isfinite(value := kind(text)) and low <= value <= high:
                return value
        except (ValueError, OverflowError):
            pass
        what = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"{text!r} should be {what} from {low:,} to {high:,}")

    return parse


def _id(text: str) -> str:
    if not 0 < len(text) <= ID_LENGTH or not text.isprintable():
        raise argparse.ArgumentTypeError(f"should be an id of 1 to {ID_LENGTH} printable characters")
    return text


def _add_bot_flags(add: Callable[..., Any]) -> None:
    """Adds the flags that choose which bots play a run. A flag that is not given is None."""
    add("--bot", metavar="POLICY", help=f"one of {', '.join(POLICY_NAMES)}")
    add(
        "--tactic",
        metavar="T",
        help=f"how the bot fights a camp: {', '.join(TACTIC_NAMES)} (default: {DEFAULT_TACTIC})",
    )
    add("--players", type=_between(int, 1, 4), metavar="N", help="bots in the party (default: 1)")
    add("--start", metavar="ID", help="from starts.json (default: the first)")
    add("--difficulty", metavar="D", help="easy, normal (the default) or hard")


def _size(text: str) -> tuple[int, int]:
    (least_width, least_height), (most_width, most_height) = LEAST_SIZE, MOST_SIZE
    if found := re.fullmatch(r"([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})", text.strip()):
        width, height = int(found[1]), int(found[2])
        if least_width <= width <= most_width and least_height <= height <= most_height:
            return width, height
    raise argparse.ArgumentTypeError(
        f"{text!r} should be WIDTHxHEIGHT in pixels, from {least_width}x{least_height} "
        f"to {most_width}x{most_height}, such as 1920x1080"
    )


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(prog="spellforge", description="An arena game about building wands.")
    main.add_argument("--version", action="version", version=f"Spellforge {__version__}")
    commands = main.add_subparsers(dest="command", title="commands", metavar="COMMAND", required=True)

    def command(name: str, does: str) -> Callable[..., Any]:
        sub = commands.add_parser(name, help=does, description=does)
        sub.add_argument(
            "--data",
            type=Path,
            action="append",
            default=[],
            metavar="DIR",
            help="data files that replace or add to the shipped ones; each DIR is laid over the last",
        )
        sub.add_argument(
            "--set",
            action="append",
            default=[],
            metavar="PATH=VALUE",
            help="change one value after all folders, as enemies.guardian.leash=350. Repeat for more",
        )
        if name in _COMMANDS_THAT_DRAW:
            sub.add_argument(
                "--language",
                choices=LANGUAGES,
                help="of what is drawn (default: the setting in a window, and en in an export)",
            )
        return sub.add_argument

    seed = _between(int, -(2**63), 2**64 - 1)  # Any 64-bit integer, signed or not.
    add = command("play", "open the game, or a scenario live (the default)")
    add("scenario", nargs="?", type=Path, metavar="SCENARIO")
    add("--seed", type=seed, metavar="N", help="seed of the run or the scenario")
    add("--wave", metavar="ID", help="fight just that wave, with a wand that fits it")

    add = command("simulate", "run a scenario, or let a bot play a run, with no window")
    add("scenario", nargs="?", type=Path, metavar="SCENARIO")
    _add_bot_flags(add)
    add("--endless", action="store_true", help="after a win, go on through ever harder waves")
    add("--json", action="store_true", help="print the summary as JSON")
    add("--trace", action="store_true", help="print each tick as a line of JSON")
    add("--seed", type=seed, metavar="N", help="seed of the run or the scenario")
    add("--record", type=Path, metavar="FILE", help="also write a recording")

    def add_export_flags(add: Callable[..., Any]) -> None:
        add("--out", type=Path, metavar="FILE", help="a .gif, an .mp4, or a .png of the whole paths")
        add("--from", dest="start", type=_between(float, 0, 10**6), metavar="SECONDS", help="where to begin")
        add("--to", dest="end", type=_between(float, 0, 10**6), metavar="SECONDS", help="where to end")
        add("--size", type=_size, metavar="WxH", help="in pixels (default: 1280x720, and 960x540 for a GIF)")

    def add_worker_flags(add: Callable[..., Any]) -> None:
        add("--jobs", type=_between(int, 1, 256), metavar="N", help="processes (default: one for each core)")
        add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster there instead")

    add = command("sweep", "vary numbers in the data over many trials, and measure what changes")
    add_experiment_flags(add)
    add(
        "--vary",
        action="append",
        default=[],
        metavar="PATH=V,V",
        help="as enemies.guardian.leash=200,250 or =200:400:50, or data, or a flag. Repeat for a grid",
    )
    add(
        "--trials",
        type=_between(int, 1, 1_000_000),
        metavar="N",
        help="at each point (default: 200 duels, else 20). With --precision, the most",
    )
    add(
        "--precision",
        type=float,
        metavar="X",
        help="add trials until the first measure is within X everywhere",
    )
    add("--seed", type=seed, default=0, metavar="N", help="of the first trial; the next has N + 1")
    add_worker_flags(add)
    add(
        "--out", type=Path, metavar="DIR", help="write CSV files and a plot there, and go on there if stopped"
    )
    add("--json", action="store_true", help="print the table as JSON")

    add = command("tune", "find the values in the data that meet a goal, and say how sure that is")
    add_experiment_flags(add)
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add("--find", **several, required=True, metavar="PATH=LOW:HIGH", help="as enemies.guardian.leash=150:400")
    add("--goal", **several, required=True, metavar="MEASURE=VALUE", help="as hit_rate=0.5 or seconds=20")
    add(
        "--precision",
        **several,
        metavar="[MEASURE=]X",
        help="how near is near enough (default: 0.03 for a share, else 2%%; with bots 0.1 and 5%%)",
    )
    add(
        "--trials",
        type=_between(int, 10, 1_000_000),
        metavar="N",
        help="the most in one try of a value (default: 4000 duels, else 400)",
    )
    add("--seed", type=seed, default=0, metavar="N", help="of the first trial; the next has N + 1")
    add_worker_flags(add)
    add("--out", type=Path, metavar="DIR", help="write a plot there, and in data/ a mod with the values")
    add("--json", action="store_true", help="print the result as JSON")

    add = command("expect", "check that the design still does what a file of expectations says")
    add("file", nargs="?", type=Path, metavar="FILE", help="(default: the game's data/expectations.json)")
    add("--only", nargs="+", action="extend", default=[], metavar="ID", help="run just these, even if slow")
    add("--all", action="store_true", help="also run the slow ones")
    add("--seed", type=seed, default=0, metavar="N", help="of the first trial; the next has N + 1")
    add_worker_flags(add)
    add("--junit", type=Path, metavar="FILE", help="also write the verdicts as JUnit XML")
    add("--json", action="store_true", help="print the verdicts as JSON")

    add = command("wands", "search for the strongest wands, and price every card")
    add("--slots", type=_between(int, 1, 12), metavar="N", help="the most cards in a wand (default: 6)")
    add("--gold", type=_between(int, 0, 10**9), metavar="N", help="the most that they cost (default: any)")
    add("--without", nargs="+", action="extend", default=[], metavar="CARD", help="cards to leave out")
    add(
        "--effort",
        type=_between(float, 0, 100),
        default=1.0,
        metavar="X",
        help="multiplies the number of wands that are bred (default: 1)",
    )
    add("--seed", type=seed, default=0, metavar="N", help="of the search")
    add_worker_flags(add)
    add("--out", type=Path, metavar="DIR", help="also write best.csv, best-crowd.csv and cards.csv")
    add("--json", action="store_true", help="print the findings as JSON")

    add = command("builds", "search for the strongest whole builds by making them fight, and find exploits")
    add("--wave", nargs="+", action="extend", default=[], metavar="ID", help="(default: the late waves)")
    add("--gold", type=_between(int, 0, 10**9), metavar="N", help="(default: what a winning run earns)")
    add("--relics", type=_between(int, 0, 60), metavar="N", help="(default: what a run earns with that gold)")
    add(
        "--effort",
        type=_between(float, 0, 100),
        default=1.0,
        metavar="X",
        help="multiplies the number of fights (default: 1)",
    )
    add("--seed", type=seed, default=0, metavar="N", help="of the search")
    add_worker_flags(add)
    add("--out", type=Path, metavar="DIR", help="also write a recording of each best build and each finding")
    add("--json", action="store_true", help="print the findings as JSON")

    add = command("compare", "check another engine's trace of a scenario against the game's")
    add("scenario", type=Path, metavar="SCENARIO")
    add("trace", type=Path, metavar="TRACE", help="a file with a line of JSON for each tick")
    add(
        "--tolerance",
        type=_between(float, 0, 10**6),
        default=0.5,
        metavar="PX",
        help="how far a position may be off, and a velocity in px/s (default: %(default)s)",
    )
    add("--seed", type=seed, metavar="N", help="seed of the scenario")
    add("--out", type=Path, metavar="PNG", help="draw both paths there")
    add("--json", action="store_true", help="print the verdict as JSON")

    command("lab", "open the turn-radius lab")

    add = command("demo", "render a scene with no window")
    add("scene", metavar="SCENE", help=f"{', '.join(DEMOS)}, or a scenario file")
    add(
        "--homing",
        nargs="+",
        type=_between(float, 0, 10**9),
        metavar="RATE",
        help="in rad/s (default: 2 3 6 12)",
    )
    add("--speed", type=_between(float, 1, 100_000), metavar="V", help="in px/s (default: 350)")
    add("--json", action="store_true", help="print the radii as JSON")
    add(
        "--against",
        action="append",
        default=[],
        metavar="DIR|PATH=VALUE",
        help="show it twice: as it is, and with that folder or value. Repeat for more",
    )
    add_export_flags(add)

    add = command("replay", "play, export or verify a recording")
    add("file", type=Path, metavar="FILE")
    add("--verify", action="store_true", help="simulate its commands again and compare every tick")
    add_export_flags(add)

    add = command("bench", "time a scene")
    add("--scene", choices=_BENCH_SCENES, default="crowd")
    add("--scale", type=_between(int, 1, 100), default=1, metavar="N", help="multiplies counts and area")
    add("--ticks", type=_between(int, 1, 10_000_000), default=600, metavar="N", help="ticks to time")
    add("--rooms", type=_between(int, 1, limits.ROOMS), metavar="N", help="for that scene (default: 10)")
    add(
        "--workers",
        type=_between(int, 1, limits.ROOMS),
        default=1,
        metavar="N",
        help="processes that share those rooms; with the default, 1, the server is kept on one core",
    )
    add("--draw", action="store_true", help="time whole frames")
    add("--size", type=_size, metavar="WxH", help="of those frames, in pixels (default: 1280x720)")
    add("--json", action="store_true", help="print the figures as JSON")

    add = command("serve", "run a server for online co-op, with no window")
    add("--bind", default="127.0.0.1", metavar="ADDRESS", help="of this machine (default: %(default)s)")
    add(
        "--port",
        type=_between(int, 0, 65535),
        default=limits.DEFAULT_PORT,
        metavar="N",
        help="UDP; 0 takes a free one (default: %(default)s)",
    )
    add("--rooms", type=_between(int, 1, limits.ROOMS), default=1, metavar="N", help="(default: 1)")
    add(
        "--players",
        type=_between(int, 1, 4),
        metavar="N",
        help="seats in a room, which starts once they are all ready (default: whoever has come, up to 4)",
    )
    add("--workers", type=_between(int, 1, 60), metavar="N", help="processes (default: one for each core)")
    add("--record", type=Path, metavar="DIR", help="write a recording of each run there")
    add("--seed", type=seed, metavar="N", help="of every run (default: a new one each time)")
    add("--fresh", action="store_true", help="new rooms and codes, instead of this port's last ones")
    add("--until-eof", action="store_true", help="also stop when standard input closes")
    add("--json", action="store_true", help="print the address and the codes as a line of JSON")

    add = command("join", "play or watch in a server's room")
    add("code", metavar="CODE")
    add("--address", metavar="HOST:PORT", help="instead of the code's own, as for a forwarded port")
    add("--name", metavar="NAME", help=f"what the others see, up to {limits.NAME_LENGTH} characters")
    add("--bot", metavar="POLICY", help=f"let a bot play, with no window: {', '.join(POLICY_NAMES)}")
    add("--tactic", metavar="T", help=f"how the bot fights a camp (default: {DEFAULT_TACTIC})")
    add("--start", type=_id, metavar="ID", help="the bot's, from the server's starts.json")
    add("--seconds", type=_between(float, 0, 10**6), metavar="N", help="the bot leaves after so long")
    add("--json", action="store_true", help="print the bot's figures as JSON")

    command("design", "open the designer")

    add = command("check", "validate a data file, a data folder, a scenario or expectations")
    add("path", nargs="?", type=Path, metavar="PATH")
    return main
