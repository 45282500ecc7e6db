"""Recordings outlive the code that made them."""

import shutil

import pytest

from game.cli import main
from game.recording import verify
from game.sim.rules import ability_kinds
from tests.scenes import TESTS, VERIFYING, python

GROWTH = [
    ("sim/core/columns.py", "    touch_at: Ticks\n", "    mood: Factors\n"),
    ("spells/shot.py", "    pierce: Count = 0\n", "    sparkle: float = 2.0\n"),
    ("sim/actors/roster.py", "    busy_until: Tick = 0\n", "    grudge: int = 3\n"),
    ("sim/world.py", "\nRULES_VERSION = ", "100 + "),
]


def test_stored_recordings_verify_in_a_world_with_a_column_and_fields_more(tmp_path):
    grown = shutil.copytree(TESTS.parent / "game", tmp_path / "game")
    for name, after, added in GROWTH:
        source = (grown / name).read_text(encoding="utf-8")
        assert source.count(after) == 1
        (grown / name).write_text(source.replace(after, after + added), encoding="utf-8")
    script = f"""
import sys
sys.path.insert(0, {str(tmp_path)!r})
from game.cli import main
from game.sim.core.columns import Enemies
assert "mood" in Enemies._fields
sys.exit(max(main(["replay", path, "--verify"]) for path in sys.argv[1:]))
"""
    result = python("-c", script, *VERIFYING, NUMBA_DISABLE_JIT="1", SPELLFORGE_CACHE=str(tmp_path))
    assert (result.returncode, result.stdout.count("verified")) == (0, len(VERIFYING)), result.stderr
    assert {path.parent.name for path in VERIFYING} >= {"1", "2"}


@pytest.mark.parametrize("path", VERIFYING, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_one_that_a_changed_rule_touches_names_the_tick_and_is_not_called_damaged(path, monkeypatch, capsys):
    monkeypatch.setattr(verify, "RULES_VERSION", 100)
    monkeypatch.setattr(ability_kinds, "_MUZZLE", 11.0)
    assert main(["replay", str(path), "--verify"]) == 1
    words = capsys.readouterr().err
    assert "differs: the bullets'" in words and "The rules have changed since" in words
    assert ": tick " in words and "damaged" not in words
