"""Recordings outlive the code that made them."""

import shutil

import pytest

from game.cli import main
from game.recording import verify
from game.sim.rules import ability_kinds
from tests.scenes import TESTS, VERIFYING, python

ADDITIONS = [
    ("sim/core/columns.py", "    touch_at: Ticks\n", "    mood: Factors\n"),
    ("sim/core/columns.py", "    pierces: Counts\n", "    spin: Factors\n"),
    ("spells/shot.py", "    pierce: Count = 0\n", "    sparkle: float = 0.0\n    glow: float = 2.0\n"),
    ("sim/actors/roster.py", "    busy_until: Tick = 0\n", "    grudge: int = 3\n"),
    ("sim/actors/player_manager.py", "    moving_on: bool = False\n", "    luck: float = 0.5\n"),
]
CHECKSUMS = """
from game.bench.scenes import LateBattle
from tests.scenes import CONTENT
scene, checksums = LateBattle(CONTENT, 1), []
for _ in range(40):
    scene.world.step(scene.next_commands())
    checksums.append((scene.world.checksum(), scene.world.hash()))
"""


def test_new_columns_and_fields_change_no_hash_and_no_checksum_while_they_hold_their_defaults(tmp_path):
    today, here = tmp_path / "today.sfrec", {}
    assert main(["simulate", str(TESTS / "scenarios/bounce-handoff.json"), "--record", str(today)]) == 0
    exec(CHECKSUMS, here)
    grown = shutil.copytree(TESTS.parent / "game", tmp_path / "game")
    shutil.copytree(TESTS.parent / "assets", tmp_path / "assets")
    for name, after, added in ADDITIONS:
        source = (grown / name).read_text(encoding="utf-8")
        assert source.count(after) == 1
        (grown / name).write_text(source.replace(after, after + added), encoding="utf-8")
    script = f"""
import sys
sys.path.insert(0, {str(tmp_path)!r})
from game.cli import main
from game.sim.core.columns import Enemies
assert "mood" in Enemies._fields
{CHECKSUMS}
assert checksums == {here["checksums"]}
sys.exit(max(main(["replay", path, "--verify"]) for path in sys.argv[1:]))
"""
    result = python("-c", script, today, *VERIFYING, NUMBA_DISABLE_JIT="1")
    assert (result.returncode, result.stdout.count("verified")) == (0, 1 + len(VERIFYING)), result.stderr
    assert {path.parent.name for path in VERIFYING} >= {"1", "2"}


@pytest.mark.parametrize("path", VERIFYING, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_one_that_a_changed_rule_touches_names_the_tick_and_is_not_called_damaged(path, monkeypatch, capsys):
    monkeypatch.setattr(verify, "RULES_VERSION", 100)
    monkeypatch.setattr(ability_kinds, "MUZZLE", 11.0)
    assert main(["replay", str(path), "--verify"]) == 1
    words = capsys.readouterr().err
    assert "differs: the bullets'" in words and "The rules have changed since" in words
    assert ": tick " in words and "damaged" not in words
