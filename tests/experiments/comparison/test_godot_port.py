"""The example of docs/porting.md, run by Godot itself."""

import os
import shutil
import subprocess

import pytest

from game.cli import main
from tests.scenes import TESTS

GODOT = shutil.which("godot3-server")
FOLDER = TESTS.parent / "docs" / "porting"
PAGE = FOLDER.with_suffix(".md").read_text(encoding="utf-8")

pytestmark = pytest.mark.skipif(not GODOT, reason="needs godot3-server, from Debian's package of that name")


@pytest.fixture
def compare_port(tmp_path, capsys):
    def compare_port(scene, *flags, right="", wrong=""):
        script = (FOLDER / "port.gd").read_text(encoding="utf-8")
        assert right in script
        (tmp_path / "port.gd").write_text(script.replace(right, wrong), encoding="utf-8")
        # Godot writes logs and settings, so it gets a folder and a home of its own.
        environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
        command = [GODOT, "-s", "port.gd", f"--trace={scene}"]
        ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, timeout=120)
        assert b"SCRIPT ERROR" not in ran.stderr
        (tmp_path / "trace.jsonl").write_bytes(ran.stdout)
        words = ["compare", FOLDER / f"{scene}.json", tmp_path / "trace.jsonl", "--data", FOLDER / "data"]
        return main([*map(str, words), *flags]), *capsys.readouterr()

    return compare_port


@pytest.mark.parametrize("scene", sorted(path.stem for path in FOLDER.glob("*.json")))
def test_the_port_plays_each_scenario_to_its_end_as_the_game_does(compare_port, scene):
    status, out, err = compare_port(scene, "--tolerance", "0.05")
    assert status == 0, out + err
    assert "the trace stops" not in err
    assert f"| `{scene}` |" in PAGE


def test_a_port_with_no_muzzle_offset_gets_the_report_that_the_page_shows(compare_port):
    status, out, _ = compare_port("arc", right="MUZZLE = 12.0", wrong="MUZZLE = 0.0")
    assert status == 1
    assert out[out.index("  x of bullet 0") : out.index("Ticks given")] in PAGE


@pytest.mark.parametrize(
    ("scene", "right", "wrong", "words"),
    [
        ("turn-cap", "HOMING_RATE = 3.0", "HOMING_RATE = 3.1", "at most its rate"),
        ("shortest-turn", "cross(wanted) >= 0", "cross(wanted) != 0", "other sign"),
        ("ties", "distance < least", "distance <= least", "ties go"),
        ("ties", "cross(wanted) >= 0", "cross(wanted) > 0", "other sign"),
        ("lock-dies", " or enemies[bolt.target].hp <= 0", "", "on tick 25 "),
        ("empty-field", "living().size() == 0", "false", "searches is 0 in the game, and 1"),
        ("bounce-homing", "bolt.at += step * earliest", "bolt.at += step", "point of contact"),
        ("wall", "return wall == NEVER and ", "return ", "at a wall"),
        ("leash", "> GUARDIAN.leash", ">= GUARDIAN.leash", "on tick 500 "),
        ("leash", "(tick - enemy.turned_on)", "tick", "hp of enemy 0"),
    ],
)
def test_each_scenario_catches_a_port_that_breaks_its_rule(compare_port, scene, right, wrong, words):
    status, out, _ = compare_port(scene, right=right, wrong=wrong)
    assert status == 1
    assert words in " ".join(out.split())
