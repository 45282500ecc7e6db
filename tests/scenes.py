"""Short scenarios on frozen data, so that tuning `data/` breaks no test."""

import itertools
import json
import os
import subprocess
import sys
from math import atan2, hypot, remainder, tau
from pathlib import Path

import pytest

from game.content.catalog import Content, Loader
from game.content.schema.scenario import Scenario
from game.scenario.runner import ScenarioRunner

TESTS = Path(__file__).parent
FROZEN = TESTS / "frozen"
# In the one left out, a bolt locks an enemy behind a wall: a rule that has since been corrected.
VERIFYING = sorted(set((TESTS / "stored").glob("*/*.sfrec")) - {TESTS / "stored" / "1" / "play.sfrec"})
SOAK = pytest.mark.skipif(not os.environ.get("SPELLFORGE_SOAK"), reason="a long run; set SPELLFORGE_SOAK=1")
HOMING, BOUNCE, PIERCE, SPARK = "modifier_homing", "modifier_bounce", "modifier_pierce_plus", "spark_bolt"


def _frozen():
    loader = Loader()
    loader.add_folder(FROZEN)
    return loader.finish()


CONTENT = _frozen()


def content_with(**files):
    data = CONTENT.to_data()
    for name, entries in files.items():
        data[name] |= entries
    return Content.from_data(data)


CAMPS = content_with(rules={"camps": {"fight_as_one": True, "shrug_off": True, "shoves_intercept": False}})


def bolt(**meta):
    """Content that has one more action, `bolt`."""
    return content_with(spells={"bolt": {"type": 0, "meta": meta}})


def perform(content=CONTENT, **scenario):
    return ScenarioRunner(Scenario.model_validate({"ticks": 60} | scenario), content)


def trace(content=CONTENT, **scenario):
    """Line n is the state after tick n + 1."""
    runner = perform(content, **scenario)
    return [runner.world.snapshot().to_dict() for _ in runner.play()]


def shoot(wand, enemies, ticks=240, script=(), content=CONTENT, **more):
    """One cast to the right, from (1000, 1000)."""
    players = [{"at": [1000, 1000], "wand": wand, "infinite_mana": True, "invulnerable": True}]
    script = [{"tick": 1, "player": 0, "cast": [2000, 1000]}, *script]
    return trace(content, ticks=ticks, players=players, enemies=enemies, script=script, **more)


def dummy(x, y, **more):
    return {"kind": "dummy", "at": [x, y], **more}


def events(lines, *types):
    return [
        {"tick": line["tick"], **event}
        for line in lines
        for event in line["events"]
        if event["type"] in types
    ]


def flight(lines, id_=0):
    return [bullet for line in lines for bullet in line["bullets"] if bullet["id"] == id_]


def speed(bullet):
    return hypot(bullet["vx"], bullet["vy"])


def turns(bullets):
    headings = [0.0, *(atan2(bullet["vy"], bullet["vx"]) for bullet in bullets)]
    return [remainder(after - before, tau) for before, after in itertools.pairwise(headings)]


def save_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False), encoding="utf-8")
    return path


def python(*arguments, **environment):
    """A fresh process, with no display."""
    env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, env=env | environment, cwd=TESTS.parent, capture_output=True, text=True, check=False
    )


def kin(base, **changes):
    """An enemy like one of the frozen ones."""
    return CONTENT.to_data()["enemies"][base] | changes
